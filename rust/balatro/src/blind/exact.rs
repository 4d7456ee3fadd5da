//! Expectimax over every move, draw and roll, with a memo of positions.

use std::ops::ControlFlow;

use everyhand_runtime::{Control, Reservation, Stopped};
use rustc_hash::FxHashMap;

use super::round::{ExactTurn, NODE_WORK, Scorers, selections};
use super::{Move, MoveChances};
use crate::best::{Objective, PlayFinder};
use crate::build::{Boss, RoundState};
use crate::card::Id;
use crate::draws::{Deals, deals_by_size, joined, kinds_in, ways, without};
use crate::score::{Hand, LARGEST_PLAY, LuckBudget, PlayOutcome};
use crate::to_f64;

const ENTRY_BYTES: usize = 2 * size_of::<(RoundPosition, f64)>();
/// The memo can make a search about this much smaller than its tree, for each move but the last.
const MEMO_SAVING: f64 = 400.0;
/// What plays with many outcomes may take, whatever the budget.
const LEAST_LUCK_WORK: f64 = 2e8;

#[derive(Clone, PartialEq, Eq, Hash)]
struct RoundPosition {
    state: RoundState,
    hand: Hand,
    pile: Hand,
    /// The bits of the score that is still needed.
    needed: u64,
    /// The cards about to be drawn. With none, the player is to move.
    draw: usize,
}

enum GaveUp {
    TooCostly,
    Stopped(Stopped),
}

type ExactChance = Result<f64, GaveUp>;

/// Is shown each move, which it need not build, and its chance.
type MoveVisitor<'a> = &'a mut dyn FnMut(&dyn Fn() -> Move, f64) -> ControlFlow<()>;

struct Expectimax<'a, 'b> {
    scorers: &'b Scorers<'a>,
    memo: FxHashMap<RoundPosition, f64>,
    work_left: f64,
    memory: Reservation<'b>,
    luck: &'b LuckBudget<'b>,
    control: &'b Control,
}

/// Each move with its chance, or `None` if that takes more than so much `work`.
pub fn chances(
    scorers: &Scorers,
    work: f64,
    control: &Control,
) -> Result<Option<MoveChances>, Stopped> {
    let round = scorers.round;
    let root = RoundPosition {
        state: round.state.clone(),
        hand: round.hand[..].into(),
        pile: round.unseen[..].into(),
        needed: round.needed.to_bits(),
        draw: if round.is_dealt() { 0 } else { round.hand_size.min(round.pile()) },
    };
    let moves = usize::from(root.state.hands + root.state.discards);
    let luck = &LuckBudget::exact((work / 2.0).max(LEAST_LUCK_WORK), control);
    // A last hand that is already dealt is never too costly, unless its luck is.
    let work_left = if moves == 1 && root.draw == 0 { f64::INFINITY } else { work };
    if least_work(&root, moves) > work_left {
        return Ok(None);
    }
    let (memo, memory) = (FxHashMap::default(), control.reserve());
    match (Expectimax { scorers, memo, work_left, memory, luck, control }).first_moves(&root) {
        Ok(found) => Ok(Some(found)),
        Err(GaveUp::TooCostly | GaveUp::Stopped(Stopped::OutOfMemory)) => Ok(None),
        Err(GaveUp::Stopped(stopped)) => Err(stopped),
    }
}

/// A low guess, so that a search that cannot end is not begun.
fn least_work(root: &RoundPosition, moves: usize) -> f64 {
    let (size, mut pile) = (root.hand.len() + root.draw, root.pile.len() - root.draw);
    let different = |cards: &[Id], size| deals_by_size(&kinds_in(cards), size)[size];
    let mut positions = different(&root.pile, root.draw);
    for depth in 0..moves - 1 {
        let thrown = size.min(LARGEST_PLAY).min(pile);
        let choices = different(&root.hand, thrown.min(root.hand.len()));
        let branches = choices * different(&root.pile, thrown).min(ways(pile, thrown));
        positions *= if depth == 0 { branches } else { (branches / MEMO_SAVING).max(1.0) };
        pile -= thrown;
    }
    positions * to_f64(NODE_WORK)
}

impl Expectimax<'_, '_> {
    fn first_moves(&mut self, root: &RoundPosition) -> Result<MoveChances, GaveUp> {
        let round = self.scorers.round;
        if !round.is_dealt() {
            return Ok(vec![(Move::default(), self.first_deal(root)?)]);
        }
        let mut found = Vec::new();
        self.each_move(root, round.forced, &mut |choice, chance| {
            found.push((choice(), chance));
            ControlFlow::Continue(())
        })?;
        Ok(found)
    }

    /// Crimson Heart debuffs a joker before the deal too, which may change the hand's size.
    fn first_deal(&mut self, root: &RoundPosition) -> ExactChance {
        let debuffs = self.scorers.first_debuffs();
        if debuffs.is_empty() {
            return self.value(root);
        }
        let mut sum = 0.0;
        for &debuffed in &debuffs {
            let state = RoundState { debuffed, ..root.state.clone() };
            let is_changed = debuffed != root.state.debuffed;
            let draw = if is_changed {
                self.scorers.refill(&state, 0, root.pile.len())
            } else {
                root.draw
            };
            sum += self.value(&RoundPosition { state, draw, ..root.clone() })?;
        }
        Ok(sum / to_f64(debuffs.len()))
    }

    /// The chance of winning with best play.
    fn value(&mut self, position: &RoundPosition) -> ExactChance {
        self.spend(NODE_WORK)?;
        if let Some(&chance) = self.memo.get(position) {
            return Ok(chance);
        }
        let RoundPosition { state, hand, pile, draw, .. } = position;
        let chance = if *draw > 0 {
            self.mean_over_draws(position)?
        } else if (state.hands, state.discards) == (1, 0) {
            self.chance_at_once(position, |finder| finder.best(hand))?
        } else if self.scorers.of(state).boss == Some(Boss::Bell) {
            self.mean_over_forced_cards(position)?
        } else {
            self.best_move(position, None)?
        };
        let bytes = self.memo.len() * (ENTRY_BYTES + 4 * pile.len());
        self.memory.set(bytes).map_err(GaveUp::Stopped)?;
        self.memo.insert(position.clone(), chance);
        Ok(chance)
    }

    #[expect(clippy::cast_precision_loss, reason = "a chance is a double")]
    fn mean_over_draws(&mut self, position: &RoundPosition) -> ExactChance {
        let RoundPosition { ref state, ref hand, ref pile, needed, draw } = *position;
        let mut sum = 0.0;
        for (cards, weight) in Deals::new(&kinds_in(pile), draw) {
            let (hand, pile) = (joined(hand, &cards), without(pile, &cards));
            let next = RoundPosition { state: state.clone(), hand, pile, needed, draw: 0 };
            sum += weight as f64 * self.value(&next)?;
        }
        Ok(sum / ways(pile.len(), draw).round())
    }

    fn mean_over_forced_cards(&mut self, position: &RoundPosition) -> ExactChance {
        let (size, mut chance) = (to_f64(position.hand.len()), 0.0);
        for (card, copies) in kinds_in(&position.hand) {
            chance += self.best_move(position, Some(card))? * to_f64(copies) / size;
        }
        Ok(chance)
    }

    fn best_move(&mut self, position: &RoundPosition, forced: Option<Id>) -> ExactChance {
        let hand = &position.hand;
        let mut best = self.chance_at_once(position, |finder| finder.best_with(hand, forced))?;
        if best < 1.0 {
            self.each_move(position, forced, &mut |_, chance| {
                best = best.max(chance);
                if best >= 1.0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })?;
        }
        Ok(best)
    }

    /// The chance that the hand's best play wins at once. `best` finds it.
    fn chance_at_once(
        &mut self,
        position: &RoundPosition,
        best: impl FnOnce(&mut PlayFinder) -> f64,
    ) -> ExactChance {
        let RoundPosition { state, pile, needed, .. } = position;
        let (scorer, objective) =
            (self.scorers.of(state), Objective::Chance(f64::from_bits(*needed)));
        let mut finder =
            PlayFinder::new(&scorer, state, pile.len(), objective).with_budget(self.luck);
        let chance = best(&mut finder);
        self.spend(finder.work)?;
        if finder.is_exact { Ok(chance) } else { Err(GaveUp::TooCostly) }
    }

    fn each_move(
        &mut self,
        position: &RoundPosition,
        forced: Option<Id>,
        visit: MoveVisitor,
    ) -> Result<(), GaveUp> {
        let RoundPosition { state, hand, pile, needed, .. } = position;
        let (scorer, needed) = (&self.scorers.of(state), f64::from_bits(*needed));
        let turn = ExactTurn { scorer, state, pile: pile.len(), needed, luck: self.luck };
        for (cards, held) in selections(hand, forced).into_iter().rev() {
            for choice in turn.plays_of(&cards, &held) {
                let results = turn.results_of(&choice).ok_or(GaveUp::TooCostly)?;
                self.spend(results.work)?;
                let mut chance = results.won;
                for (p, PlayOutcome { score, state, held }) in results.going_on {
                    chance += p * self.after_move(state, &held, pile, needed - score)?;
                }
                if visit(&|| choice.clone(), chance).is_break() {
                    return Ok(());
                }
            }
            if let Some(state) = turn.after_discard(&cards) {
                let chance = self.after_move(state, &held, pile, needed)?;
                if visit(&|| Move::discard(cards.clone(), held.clone()), chance).is_break() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn after_move(
        &mut self,
        state: RoundState,
        held: &[Id],
        pile: &Hand,
        needed: f64,
    ) -> ExactChance {
        let draw = self.scorers.refill(&state, held.len(), pile.len());
        let (hand, pile, needed) = (joined(held, &[]), pile.clone(), needed.to_bits());
        self.value(&RoundPosition { state, hand, pile, needed, draw })
    }

    fn spend(&mut self, work: usize) -> Result<(), GaveUp> {
        self.control.check().map_err(GaveUp::Stopped)?;
        self.work_left -= to_f64(work);
        if self.work_left < 0.0 || self.luck.has_run_out() {
            Err(GaveUp::TooCostly)
        } else {
            Ok(())
        }
    }
}
