//! Turns plans into moves, weighs them, and tries changing a card of the best.

use smallvec::SmallVec;

use super::network::{INPUTS, Network, chance_of, log_odds};
use super::pace::Pace;
use super::position::{Position, Rest};
use super::{CONSOLATION, GOAL_WORK, Left, MOVE_WORK, PLAYS_WEIGHED, Plan, Policy, single};
use crate::best::{Measure, Search};
use crate::blind::Move;
use crate::blind::game::Game;
use crate::blind::goals::{Mask, cards_at, padded, places, size};
use crate::build::State;
use crate::draws::{joined, without};
use crate::score::{LARGEST_PLAY, Scorer};

/// The work of weighing one move, apart from scoring it.
const CHOICE_WORK: usize = 2_500;
/// How many of the table's best plans are weighed.
const PLANS: usize = 14;
/// The network's small preferences are mostly noise, so it must beat the table's move by these log odds.
const MARGIN: f32 = 0.1;
/// Luck is followed exactly for a play that averages this share of what is needed.
const NEAR: f64 = 0.4;

/// How many moves are weighed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Care {
    /// Only the table's, which takes a quarter of the time.
    Quick,
    Full,
    /// More, to be tried in games.
    Wide,
}

#[derive(Clone, Copy)]
pub struct Choice {
    cards: Mask,
    plan: Plan,
    is_varied: bool,
    face_down: usize,
    /// Infinite for a sure win.
    pub log_odds: f32,
}

impl Choice {
    fn is_tables(&self, best_worth: f32) -> bool {
        self.plan.worth == best_worth && !self.is_varied
    }

    fn rank(&self, best_worth: f32) -> f32 {
        self.log_odds + MARGIN * f32::from(self.is_tables(best_worth))
    }
}

pub struct Chooser<'a, 'b> {
    position: Position<'a, 'b>,
    scorer: &'a Scorer<'a>,
    network: &'a Network,
    search: Search<'a>,
    /// The states that moves have led to, and the last lucky score with its chance of winning.
    paces: SmallVec<[(State, Pace); 2]>,
    lucky: SmallVec<[(f64, f64); 4]>,
    best_worth: f32,
    pub choices: SmallVec<[Choice; 64]>,
}

impl Policy {
    /// The move, and the work of choosing it.
    pub fn choose(&self, game: &Game, care: Care) -> (Move, usize) {
        self.weigh(game, care, |chooser| (chooser.carry_out(chooser.choices[0]), chooser.work()))
    }

    /// The different moves with the network's chances, in the order in which they are worth trying.
    pub fn candidates(&self, game: &Game) -> Vec<(Move, f32)> {
        let cards = |choice: &Move| (choice.is_play, joined(&choice.cards, &[]), choice.face_down);
        self.weigh(game, Care::Wide, |chooser| {
            let (all, mut moves) = (&chooser.choices, Vec::<(Move, f32)>::new());
            let tables = all.iter().find(|c| c.is_tables(chooser.best_worth));
            let best = if chooser.is_hopeless() { tables } else { all.first() };
            // The network can be wrong about a whole kind of move, so each kind gets an early try.
            let kinds = [true, false].map(|kind| all.iter().find(|c| c.plan.is_play == kind));
            let (varied, plain): (Vec<_>, Vec<_>) = all.iter().partition(|c| c.is_varied);
            let in_turn = (0..all.len()).flat_map(|at| [plain.get(at), varied.get(at)]).flatten();
            let first = [best, tables].into_iter().chain(kinds).flatten();
            for &choice in first.chain(in_turn.copied()) {
                let (made, rank) = (chooser.carry_out(choice), choice.rank(chooser.best_worth));
                if moves.iter().all(|other| cards(&other.0) != cards(&made)) {
                    moves.push((made, if chooser.is_hopeless() { 0.0 } else { chance_of(rank) }));
                }
            }
            moves
        })
    }

    pub fn weigh<T>(&self, game: &Game, care: Care, read: impl FnOnce(&mut Chooser) -> T) -> T {
        let scorer = &*game.scorers.of(&game.state);
        let mut chooser = Chooser {
            position: Position::new(self, game),
            scorer,
            network: &self.network,
            search: Search::new(scorer, &game.state, game.pile.len(), Measure::Average),
            paces: SmallVec::new(),
            lucky: SmallVec::new(),
            best_worth: 0.0,
            choices: SmallVec::new(),
        };
        chooser.run(care);
        read(&mut chooser)
    }
}

impl Chooser<'_, '_> {
    fn work(&self) -> usize {
        let hand = &self.position.hand;
        let weighing = self.search.work + CHOICE_WORK * self.choices.len();
        hand.work + MOVE_WORK + 2 * GOAL_WORK * hand.goals.len() + weighing
    }

    /// The network never saw such a round. The table plays it for the highest score.
    fn is_hopeless(&self) -> bool {
        self.best_worth < 1.5 * single(CONSOLATION)
    }

    fn run(&mut self, care: Care) {
        let mut plans = self.plans();
        plans.sort_by(|a, b| b.worth.total_cmp(&a.worth));
        let best = plans[0];
        self.best_worth = best.worth.max(0.0);
        self.follow(best);
        let is_settled = |first: &Choice| {
            care == Care::Quick || self.is_hopeless() || first.log_odds == f32::INFINITY
        };
        if care != Care::Wide && self.choices.first().is_some_and(is_settled) {
            return;
        }
        let varied = if care == Care::Wide { 3 } else { 1 };
        // The table has no opinion of the plans that it did not make.
        let is_followed = |&(at, plan): &(usize, &Plan)| at < varied * PLANS || plan.worth < 0.0;
        plans
            .iter()
            .enumerate()
            .skip(1)
            .filter(is_followed)
            .for_each(|(_, &plan)| self.follow(plan));
        self.sort();
        for at in 0..varied.min(self.choices.len()) {
            self.vary(self.choices[at]);
        }
        self.sort();
    }

    fn sort(&mut self) {
        let best = self.best_worth;
        self.choices.sort_by(|a, b| b.rank(best).total_cmp(&a.rank(best)));
    }

    /// Those of the table, the best play of each category, and a discard that raises a level.
    fn plans(&self) -> SmallVec<[Plan; 32]> {
        let (Position { policy, game, hand, .. }, mut plans) = (&self.position, SmallVec::new());
        let mut note = |plan: Plan| {
            let outline = |plan: &Plan| (plan.is_play, plan.cards, plan.keep);
            match plans.iter_mut().find(|other| outline(other) == outline(&plan)) {
                None => plans.push(plan),
                Some(other) => other.worth = other.worth.max(plan.worth),
            }
        };
        policy.each_plan(hand, policy.left(game), &mut note);
        let (can_discard, mut seen) = (game.state.discards > 0, 0_u16);
        for (at, made) in hand.made.iter().enumerate() {
            if seen >> made.category & 1 == 1 {
                continue;
            }
            seen |= 1 << made.category;
            if at >= PLAYS_WEIGHED && game.state.hands > 1 {
                note(Plan { is_play: true, cards: made.cards, keep: 0, worth: -1.0 });
            }
            if can_discard && !game.state.has_discarded {
                let mut state = game.state.clone();
                self.scorer.discard(&mut state, &cards_at(&game.hand, made.cards));
                if state.raised != game.state.raised {
                    note(Plan { is_play: false, cards: made.cards, keep: 0, worth: -1.0 });
                }
            }
        }
        if can_discard || hand.made.is_empty() {
            note(Plan { is_play: !can_discard, cards: 0, keep: 0, worth: -1.0 });
        }
        plans
    }

    /// Fills a plan in with the spare cards.
    fn follow(&mut self, plan: Plan) {
        let (Position { policy, game, ties, hand, .. }, scorer) = (&self.position, self.scorer);
        let (cards, own, is_play) = (&game.hand[..], size(plan.cards), plan.is_play);
        let mut spare = policy.deck.spare_order(game, scorer, ties, plan.cards, plan.keep);
        let is_free = is_play && own > 0 && !scorer.kickers_matter;
        spare.retain(|at| game.forced == Some(cards[*at]) || !is_free || hand.held >> *at & 1 == 0);
        // Face-down cards go first, since nothing can be planned with them.
        let is_risky = is_play && own > 0 && scorer.counts_kickers();
        let room = LARGEST_PLAY - own;
        let is_forced = spare.first().is_some_and(|&at| game.forced == Some(cards[at]));
        let room_left = room.saturating_sub(usize::from(is_forced));
        let face_down = if is_risky { 0 } else { game.face_down.len().min(room_left) };
        // A kicker that the pile cannot replace leaves the hand smaller.
        if is_free && game.state.hands > 1 {
            let replaced = game.pile.len().saturating_sub(own + face_down);
            spare.truncate(replaced.max(usize::from(is_forced)));
        }
        if !is_play || own == 0 || face_down > 0 {
            spare.truncate(room - face_down);
        } else {
            let ids = cards_at(cards, plan.cards);
            let rest = cards_at(cards, self.position.all() ^ plan.cards);
            let offered = spare.iter().map(|&at| cards[at]);
            let (_, played) = padded(&mut self.search, game, &ids, offered, &rest);
            let mut kickers = played[own..].iter().peekable();
            spare.retain(|at| kickers.next_if_eq(&&cards[*at]).is_some());
        }
        let cards = spare.iter().fold(plan.cards, |mask, at| mask | 1 << at);
        self.consider(Choice { cards, plan, is_varied: false, face_down, log_odds: 0.0 });
    }

    /// One card fewer, one more, or one of those most worth keeping for one of the least.
    fn vary(&mut self, choice: Choice) {
        let (ties, kept) = (&self.position.ties, self.position.all() ^ choice.cards);
        let by_worth = |cards: Mask| {
            let mut cards: SmallVec<[_; 16]> =
                places(cards).map(|at| (ties.added(at, kept | 1 << at), at)).collect();
            cards.sort_by(|a, b| a.0.total_cmp(&b.0));
            cards.into_iter().map(|card| 1 << card.1).collect::<SmallVec<[Mask; 16]>>()
        };
        let (going, staying) = (by_worth(choice.cards ^ choice.plan.cards), by_worth(kept));
        let swaps =
            going.iter().rev().take(2).flat_map(|a| staying.iter().take(3).map(move |b| a | b));
        for change in going.iter().chain(staying.iter().take(3)).copied().chain(swaps) {
            self.consider(Choice { cards: choice.cards ^ change, is_varied: true, ..choice });
        }
    }

    fn consider(&mut self, choice: Choice) {
        let (game, same) =
            (self.position.game, |c: &Choice| (c.plan.is_play, c.cards, c.face_down));
        let is_legal = (1..=LARGEST_PLAY).contains(&(size(choice.cards) + choice.face_down))
            && game.forced.is_none_or(|card| places(choice.cards).any(|at| game.hand[at] == card));
        if is_legal && self.choices.iter().all(|other| same(other) != same(&choice)) {
            let log_odds = match self.inputs(choice) {
                Ok(inputs) => self.network.log_odds(&inputs),
                Err(1.0) => f32::INFINITY,
                Err(chance) => log_odds(chance),
            };
            self.choices.push(Choice { log_odds, ..choice });
        }
    }

    /// What the network is told of a move, or else the chance of winning, if it ends the round.
    pub fn inputs(&mut self, choice: Choice) -> Result<[f32; INPUTS], f32> {
        let (Position { policy, game, .. }, scorer) = (&self.position, self.scorer);
        let (kept, pile) = (self.position.all() ^ choice.cards, game.pile.len());
        let cards = cards_at(&game.hand, choice.cards);
        let (mut state, mut needed, mut chance) = (game.state.clone(), game.needed, 0.0);
        if choice.plan.is_play && !cards.is_empty() {
            let (play, mut score, mut order) = (scorer.play(&state, &cards, pile), 0.0, None);
            self.search.improve_play(
                &play,
                &cards_at(&game.hand, kept),
                &mut score,
                |play, held| {
                    order = Some((*play, SmallVec::<[_; 16]>::from_slice(held)));
                },
            );
            if let Some((play, held)) = order.filter(|_| score >= NEAR * needed) {
                let known = self.lucky.iter().find(|known| known.0 == score).map(|known| known.1);
                chance = known.unwrap_or_else(|| {
                    let chance = scorer.chance((&state, &play, &held), needed, None);
                    self.search.work += chance.work;
                    self.lucky.push((score, chance.value));
                    chance.value
                });
            }
            if state.hands == 1 || chance > 1.0 - 1e-9 {
                return Err(single(chance.max(CONSOLATION * (score / needed).min(1.0))));
            }
            needed = (needed - score).max(if chance > 0.0 { 0.2 * needed } else { 0.0 });
            state = scorer.after_play(&state, &play);
        } else if choice.plan.is_play && state.hands == 1 {
            return Err(0.0);
        } else if choice.plan.is_play {
            state.hands -= 1;
        } else {
            scorer.discard(&mut state, &cards);
        }
        let face_down = game.face_down.len() - choice.face_down;
        let drawn = game.scorers.refill(&state, size(kept) + face_down, pile);
        let (hands, discards) = (state.hands.into(), state.discards.into());
        let known = self.paces.iter().find(|known| known.0 == state).map(|known| known.1);
        let pace = known.unwrap_or_else(|| {
            let pace = policy.typical.pace(&game.scorers.of(&state), &state, pile);
            self.search.work += 8 * scorer.work;
            self.paces.push((state.clone(), pace));
            pace
        });
        let left = Left { hands, discards, needed: policy.steps(needed) };
        let (is_play, chance_now) = (choice.plan.is_play, single(chance));
        let (worths, is_varied) = ([choice.plan.worth, self.best_worth], choice.is_varied);
        Ok(self.position.inputs(&Rest {
            state,
            is_play,
            kept,
            face_down,
            drawn,
            left,
            pace,
            chance_now,
            worths,
            is_varied,
        }))
    }

    pub fn carry_out(
        &self,
        Choice { plan: Plan { is_play, .. }, cards, face_down, .. }: Choice,
    ) -> Move {
        let cards = cards_at(&self.position.game.hand, cards);
        let held = without(&self.position.game.hand, &cards);
        let mut choice = Move { is_play, cards: cards.clone(), face_down, held: held.clone() };
        if is_play && !cards.is_empty() {
            self.search.clone().improve(&cards, &held, &mut -1.0, |play, held| {
                choice = Move { face_down, ..Move::play(play, &cards, held) };
            });
        }
        choice
    }
}
