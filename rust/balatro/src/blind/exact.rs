//! Expectimax over every move, draw and roll, with a memo of positions.

use everyhand_runtime::{Control, Reservation, Stopped};
use rustc_hash::FxHashMap;

use super::{Move, Scorers, selections};
use crate::best::{Measure, Search};
use crate::build::{Boss, State};
use crate::card::Id;
use crate::draws::{Deals, deals_by_size, joined, kinds_in, ways, without};
use crate::real;
use crate::score::{Hand, LARGEST_PLAY, Meter, Outcome, Scorer};

/// The work of a step in the search, and the bytes of a position in the memo.
const STEP_WORK: usize = 250;
const POSITION_BYTES: usize = 2 * size_of::<(Position, f64)>();
/// The memo can make a search about this much smaller than its tree, for each move but the last.
const SAVING: f64 = 400.0;
/// What plays with many outcomes may take, whatever the budget.
const LEAST_LUCKY_WORK: f64 = 2e8;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Position {
    state: State,
    hand: Hand,
    pile: Hand,
    /// The bits of the score that is still needed.
    needed: u64,
    /// The cards about to be drawn. With none, the player is to move.
    draw: usize,
}

enum Halt {
    TooMuch,
    Stopped(Stopped),
}

type Chance = Result<f64, Halt>;

struct Expectimax<'a, 'b> {
    scorers: &'b Scorers<'a>,
    memo: FxHashMap<Position, f64>,
    work: f64,
    memory: Reservation<'b>,
    meter: &'b Meter<'b>,
    control: &'b Control,
}

/// Each move with its chance, or nothing if that is more than so much `work`.
pub fn chances(
    scorers: &Scorers,
    work: f64,
    control: &Control,
) -> Result<Option<Vec<(Move, f64)>>, Stopped> {
    let round = scorers.round;
    let (hand, pile) = (round.hand[..].into(), round.unseen[..].into());
    let draw = if round.is_dealt() { 0 } else { round.hand_size.min(round.pile()) };
    let root =
        Position { state: round.state.clone(), hand, pile, needed: round.needed.to_bits(), draw };
    let moves = usize::from(root.state.hands + root.state.discards);
    let meter = &Meter::close((work / 2.0).max(LEAST_LUCKY_WORK), control);
    // A last hand that is already dealt is never too much, unless its luck is.
    let work = if moves == 1 && draw == 0 { f64::INFINITY } else { work };
    if least_work(&root, moves) > work {
        return Ok(None);
    }
    let (memo, memory) = (FxHashMap::default(), control.reserve());
    let mut search = Expectimax { scorers, memo, work, memory, meter, control };
    let mut found = Vec::new();
    let outcome = if round.is_dealt() {
        let mut note = |choice: &dyn Fn() -> Move, chance| {
            found.push((choice(), chance));
            false
        };
        search.moves(&root, round.forced, &mut note)
    } else {
        search.first_deal(&root).map(|chance| found.push((Move::default(), chance)))
    };
    match outcome {
        Ok(()) => Ok(Some(found)),
        Err(Halt::TooMuch | Halt::Stopped(Stopped::OutOfMemory)) => Ok(None),
        Err(Halt::Stopped(stopped)) => Err(stopped),
    }
}

/// A low guess, so that a search that cannot end is not begun.
fn least_work(root: &Position, moves: usize) -> f64 {
    let (size, mut pile) = (root.hand.len() + root.draw, root.pile.len() - root.draw);
    let different = |cards: &[Id], size| deals_by_size(&kinds_in(cards), size)[size];
    let mut positions = different(&root.pile, root.draw);
    for depth in 0..moves - 1 {
        let thrown = size.min(LARGEST_PLAY).min(pile);
        let choices = if root.hand.is_empty() {
            1.0
        } else {
            different(&root.hand, thrown.min(root.hand.len()))
        };
        let branches = choices * different(&root.pile, thrown).min(ways(pile, thrown));
        positions *= if depth == 0 { branches } else { (branches / SAVING).max(1.0) };
        pile -= thrown;
    }
    positions * real(STEP_WORK)
}

impl Expectimax<'_, '_> {
    fn spend(&mut self, work: usize) -> Result<(), Halt> {
        self.control.check().map_err(Halt::Stopped)?;
        self.work -= real(work);
        if self.work < 0.0 || self.meter.has_run_out() { Err(Halt::TooMuch) } else { Ok(()) }
    }

    /// The chance that the hand's best play wins at once. `best` finds it.
    fn at_once(&mut self, position: &Position, best: impl FnOnce(&mut Search) -> f64) -> Chance {
        let Position { state, pile, needed, .. } = position;
        let (scorer, measure) = (self.scorers.of(state), Measure::Chance(f64::from_bits(*needed)));
        let mut search = Search::new(&scorer, state, pile.len(), measure).metered(self.meter);
        let chance = best(&mut search);
        self.spend(search.work)?;
        if search.is_exact { Ok(chance) } else { Err(Halt::TooMuch) }
    }

    /// Crimson Heart debuffs a joker before the deal too, which may change the hand's size.
    fn first_deal(&mut self, root: &Position) -> Chance {
        let mut debuffs = self.scorers.of(&root.state).next_debuffed(&root.state);
        if debuffs.is_empty() || root.state.debuffed != self.scorers.round.build.perished() {
            debuffs = vec![root.state.debuffed];
        }
        let chance = |&debuffed: &u64| {
            let state = State { debuffed, ..root.state.clone() };
            let draw = self.scorers.refill(&state, 0, root.pile.len());
            let draw = if debuffed == root.state.debuffed { root.draw } else { draw };
            self.value(&Position { state, draw, ..root.clone() })
        };
        Ok(debuffs.iter().map(chance).sum::<Chance>()? / real(debuffs.len()))
    }

    fn value(&mut self, position: &Position) -> Chance {
        self.spend(STEP_WORK)?;
        if let Some(&chance) = self.memo.get(position) {
            return Ok(chance);
        }
        let Position { state, hand, pile, needed, draw } = position;
        let (scorer, mut chance) = (self.scorers.of(state), 0.0);
        if *draw > 0 {
            for (cards, weight) in Deals::new(&kinds_in(pile), *draw) {
                let (hand, pile) = (joined(hand, &cards), without(pile, &cards));
                #[expect(clippy::cast_precision_loss, reason = "a chance is a double")]
                let weight = weight as f64;
                chance += weight
                    * self.value(&Position {
                        state: state.clone(),
                        hand,
                        pile,
                        needed: *needed,
                        draw: 0,
                    })?;
            }
            chance /= ways(pile.len(), *draw).round();
        } else if (state.hands, state.discards) == (1, 0) {
            chance = self.at_once(position, |search| search.best(hand))?;
        } else if scorer.boss == Some(Boss::Bell) {
            for (card, copies) in kinds_in(hand) {
                chance += self.best(position, Some(card))? * real(copies) / real(hand.len());
            }
        } else {
            chance = self.best(position, None)?;
        }
        self.memory
            .set(self.memo.len() * (POSITION_BYTES + 4 * pile.len()))
            .map_err(Halt::Stopped)?;
        self.memo.insert(position.clone(), chance);
        Ok(chance)
    }

    fn best(&mut self, position: &Position, forced: Option<Id>) -> Chance {
        let mut best = self.at_once(position, |search| search.best_with(&position.hand, forced))?;
        if best < 1.0 {
            self.moves(position, forced, &mut |_, chance| {
                best = best.max(chance);
                best >= 1.0
            })?;
        }
        Ok(best)
    }

    /// Visits each move with its chance, until `visit` says that it has seen enough.
    fn moves(
        &mut self,
        position: &Position,
        forced: Option<Id>,
        visit: &mut dyn FnMut(&dyn Fn() -> Move, f64) -> bool,
    ) -> Result<(), Halt> {
        let Position { state, hand, pile, needed, .. } = position;
        let (scorer, needed) = (self.scorers.of(state), f64::from_bits(*needed));
        for (cards, held) in selections(hand, forced).into_iter().rev() {
            for choice in orders(&scorer, state, &cards, &held, pile.len()) {
                let ends = ends(&scorer, state, (&choice, needed), pile.len(), self.meter);
                let Ends { won: mut chance, open, work } = ends.ok_or(Halt::TooMuch)?;
                self.spend(work)?;
                for (p, Outcome { score, state, held }) in open {
                    chance += p * self.after(state, &held, pile, needed - score)?;
                }
                if visit(&|| choice.clone(), chance) {
                    return Ok(());
                }
            }
            if state.discards > 0 {
                let mut state = state.clone();
                scorer.discard(&mut state, &cards);
                let chance = self.after(state, &held, pile, needed)?;
                if visit(&|| Move::discard(cards.clone(), held.clone()), chance) {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn after(&mut self, state: State, held: &[Id], pile: &Hand, needed: f64) -> Chance {
        let draw = self.scorers.refill(&state, held.len(), pile.len());
        self.value(&Position {
            state,
            hand: joined(held, &[]),
            pile: pile.clone(),
            needed: needed.to_bits(),
            draw,
        })
    }
}

/// A play of these cards in each order that may be best.
pub fn orders(
    scorer: &Scorer,
    state: &State,
    played: &[Id],
    held: &[Id],
    pile: usize,
) -> Vec<Move> {
    let (play, mut found) = (scorer.play(state, played, pile), Vec::new());
    scorer.each_held_order(held, &mut |held| {
        scorer.each_played_order(&play, &mut |play| found.push(Move::play(play, played, held)));
    });
    found
}

/// How a play can end.
pub struct Ends {
    /// The chance that it wins.
    pub won: f64,
    /// The outcomes after which the round goes on, with their chances.
    pub open: Vec<(f64, Outcome)>,
    work: usize,
}

/// Nothing if there are too many.
pub fn ends(
    scorer: &Scorer,
    state: &State,
    (choice, needed): (&Move, f64),
    pile: usize,
    meter: &Meter,
) -> Option<Ends> {
    let play = scorer.play(state, &choice.cards, pile);
    if state.hands == 1 {
        let chance = scorer.chance((state, &play, &choice.held), needed, Some(meter));
        let (won, work) = (chance.value, STEP_WORK + chance.work);
        return chance.is_exact.then_some(Ends { won, open: Vec::new(), work });
    }
    let mut ends = Ends { won: 0.0, open: Vec::new(), work: 0 };
    let is_whole = scorer.each_outcome(state, &play, &choice.held, meter, |p, outcome| {
        ends.work += STEP_WORK;
        if outcome.score >= needed {
            ends.won += p;
        } else {
            ends.open.push((p, outcome));
        }
    });
    is_whole.then_some(ends)
}
