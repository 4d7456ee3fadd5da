//! The chance of beating a blind, and the move that gives it.
//!
//! There are three methods, and the first that fits the budget answers:
//!
//! 1. `last_draw`: one draw is left before the last hand, so each move is a count of draws.
//! 2. `exact`: a search of every move, draw and roll, for small piles.
//! 3. `simulate`: each promising move is followed by whole games of the `policy`.

mod affinity;
mod exact;
mod game;
mod goals;
mod last_draw;
mod players;
mod policy;
mod simulate;
mod training;

use std::cell::RefCell;
use std::rc::Rc;

use everyhand_runtime::{Control, Stopped};

pub use self::players::{Player, play_rounds};
pub use self::training::examples;
use crate::best::{Measure, Pick, Places, Search};
use crate::build::{Boss, Build, State};
use crate::card::{Id, Kinds};
use crate::draws::{joined, without};
use crate::score::{Hand, LARGEST_PLAY, Meter, Play, Scorer};
use crate::{WORK_A_SECOND, count, real, whole};

const SERPENT_DRAW: usize = 3;
/// Sets of places in a hand are the bits of a `u64`.
const LARGEST_HAND: usize = 56;
const SCORE_SAMPLES: usize = 1024;

/// A round as the player sees it.
#[derive(Clone)]
pub struct Round<'a> {
    pub build: &'a Build,
    pub kinds: &'a Kinds,
    pub state: State,
    /// The face-up cards, sorted. Before the deal there are none, and none face down.
    pub hand: Vec<Id>,
    pub face_down: usize,
    /// The pile and the face-down cards, sorted.
    pub unseen: Vec<Id>,
    pub hand_size: usize,
    pub needed: f64,
    pub forced: Option<Id>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Move {
    pub is_play: bool,
    /// For a play, in order.
    pub cards: Hand,
    pub face_down: usize,
    /// The face-up cards that stay. For a play, in order.
    pub held: Hand,
}

#[derive(Debug, Clone)]
pub struct Advice {
    /// Empty before the deal.
    pub choice: Move,
    pub chance: f64,
    /// The games played, if the chance is an estimate.
    pub games: Option<usize>,
    /// Whether it cannot be told from the first move.
    pub is_tied: bool,
    /// A play's mean score. For a discard, an estimate of the next hand's best.
    pub score: Option<f64>,
    pub category: Option<usize>,
}

#[derive(Clone, Copy)]
pub struct Effort {
    /// In seconds of one core.
    pub budget: f64,
    pub seed: u64,
    pub top: usize,
}

impl Effort {
    /// The seconds for a simulation, or a count of last hands. Four times as many games only halve
    /// an interval, so past a second they get a sixth of what a search may take.
    fn brief(self) -> f64 {
        self.budget.min((self.budget / 6.0).max(1.0))
    }
}

/// The jokers that are debuffed, and those that are destroyed.
type Lineup = (u64, u64);

/// The jokers' order and debuffs change within a round, and each needs its own scorer.
struct Scorers<'a> {
    round: &'a Round<'a>,
    made: RefCell<Vec<(Lineup, Rc<Scorer<'a>>)>>,
    /// The hand's size without what jokers add.
    plain_size: f64,
}

impl<'a> Scorers<'a> {
    fn new(round: &'a Round) -> Self {
        let mut scorers = Self { round, made: RefCell::default(), plain_size: 0.0 };
        scorers.plain_size =
            real(round.hand_size) - scorers.of(&round.state).extra_cards(&round.state);
        scorers
    }

    fn of(&self, state: &State) -> Rc<Scorer<'a>> {
        let (key, mut made) = ((state.debuffed, state.destroyed), self.made.borrow_mut());
        let at = made.iter().position(|(other, _)| *other == key).unwrap_or_else(|| {
            made.push((key, Rc::new(Scorer::new(self.round.build, self.round.kinds, state))));
            made.len() - 1
        });
        Rc::clone(&made[at].1)
    }

    /// The cards drawn after a move that leaves so many in hand.
    fn refill(&self, state: &State, kept: usize, pile: usize) -> usize {
        let scorer = self.of(state);
        let size = match scorer.boss {
            Some(Boss::Serpent) => kept + SERPENT_DRAW,
            Some(Boss::Heart) => whole(self.plain_size + scorer.extra_cards(state)),
            _ => self.round.hand_size,
        };
        size.min(LARGEST_HAND).saturating_sub(kept).min(pile)
    }
}

/// Each different set of up to five cards of a sorted hand, and the cards that it leaves.
fn selections(hand: &[Id], forced: Option<Id>) -> Vec<(Hand, Hand)> {
    let mut found = Vec::new();
    let mut note = |pick: Pick| {
        // Of alike cards, the first are taken first.
        let is_first = |&place: &u16| {
            let at = usize::from(place);
            at == 0 || hand[at - 1] != hand[at] || pick.places().contains(&(place - 1))
        };
        let cards = pick.ids(hand);
        if pick.places().iter().all(is_first) && forced.is_none_or(|card| cards.contains(&card)) {
            found.push((Hand::from_slice(&cards), pick.rest(hand)));
        }
    };
    Pick::default().extend(&(0..).take(hand.len()).collect::<Places>(), 1, LARGEST_PLAY, &mut note);
    found
}

impl Move {
    fn play(play: &Play, played: &[Id], held: &[Id]) -> Self {
        Self { is_play: true, cards: play.ordered(played), face_down: 0, held: held.into() }
    }

    fn discard(cards: Hand, held: Hand) -> Self {
        Self { is_play: false, cards, face_down: 0, held }
    }
}

impl Round<'_> {
    /// The best moves, best first. Before the deal there is one, with no cards.
    pub fn advise(&self, effort: Effort, control: &Control) -> Result<Vec<Advice>, Stopped> {
        let (scorers, work) = (Scorers::new(self), effort.budget * WORK_A_SECOND);
        let scorer = scorers.of(&self.state);
        let mut chances = self.sure_plays(&scorer, control)?;
        if chances.is_none() && self.sees_all(&scorer) {
            chances = last_draw::chances(self, effort, control)?;
        }
        if chances.is_none() && self.sees_all(&scorer) {
            chances = exact::chances(&scorers, work, control)?;
        }
        let mut advice = match chances {
            Some(chances) => self.ranked(&scorer, chances, effort.top, control)?,
            None => simulate::advise(self, effort, control)?,
        };
        let meter = Meter::close(work / 10.0, control);
        for Advice { choice, score, .. } in &mut advice {
            if !choice.is_play {
                *score = Some(self.next_best(&scorers, choice, effort, control)?);
            } else if choice.face_down == 0 {
                let play = scorer.play(&self.state, &choice.cards, self.pile());
                *score = Some(scorer.summary(&self.state, &play, &choice.held, Some(&meter)).score);
            }
        }
        Ok(advice)
    }

    fn is_dealt(&self) -> bool {
        self.hand.len() + self.face_down > 0
    }

    fn pile(&self) -> usize {
        self.unseen.len() - self.face_down
    }

    /// Whether the player will know every card in hand at every move.
    fn sees_all(&self, scorer: &Scorer) -> bool {
        let draws_again = self.state.hands + self.state.discards > 1 || !self.is_dealt();
        self.face_down == 0
            && match scorer.boss {
                Some(Boss::House) => self.is_dealt(),
                Some(Boss::Fish) => self.state.hands == 1,
                Some(Boss::Wheel | Boss::Mark) => !draws_again,
                _ => true,
            }
    }

    /// The plays that win at once whatever the luck, if there are any.
    fn sure_plays(
        &self,
        scorer: &Scorer,
        control: &Control,
    ) -> Result<Option<Vec<(Move, f64)>>, Stopped> {
        // A face-down card that stays in hand can lower a score.
        if self.face_down > 0 && (scorer.sees_all_held || scorer.hook_matters) {
            return Ok(None);
        }
        let mut sure = Vec::new();
        let mut search =
            Search::new(scorer, &self.state, self.pile(), Measure::Chance(self.needed));
        scorer.each_play_with(&self.hand, self.forced, &mut |pick| {
            if control.check().is_err() {
                return;
            }
            let (played, mut chance, mut best) = (pick.ids(&self.hand), 0.0, Move::default());
            search.improve(&played, &pick.rest(&self.hand), &mut chance, |play, held| {
                best = Move::play(play, &played, held);
            });
            if chance == 1.0 {
                sure.push((best, 1.0));
            }
        });
        control.check()?;
        Ok(Some(sure).filter(|sure| !sure.is_empty()))
    }

    /// Of equal moves, plays come first, by their scores. The same cards are listed once.
    fn ranked(
        &self,
        scorer: &Scorer,
        chances: Vec<(Move, f64)>,
        top: usize,
        control: &Control,
    ) -> Result<Vec<Advice>, Stopped> {
        let described =
            |(choice, chance)| control.check().map(|()| self.described(scorer, choice, chance));
        let mut all = chances.into_iter().map(described).collect::<Result<Vec<_>, _>>()?;
        let level = |advice: &Advice| (advice.chance * 1e12).round();
        all.sort_by(|a, b| {
            let by_chance = level(b).total_cmp(&level(a));
            by_chance
                .then(b.score.unwrap_or(-1.0).total_cmp(&a.score.unwrap_or(-1.0)))
                .then(a.choice.cards.len().cmp(&b.choice.cards.len()))
        });
        let (best, mut seen) = (all.first().map(level), Vec::new());
        all.retain(|advice| {
            let key = (advice.choice.is_play, joined(&advice.choice.cards, &[]));
            seen.len() < top && !seen.contains(&key) && {
                seen.push(key);
                true
            }
        });
        all.iter_mut().skip(1).for_each(|advice| advice.is_tied = Some(level(advice)) == best);
        Ok(all)
    }

    fn described(&self, scorer: &Scorer, choice: Move, chance: f64) -> Advice {
        let is_known = choice.is_play && choice.face_down == 0;
        let play = is_known.then(|| scorer.play(&self.state, &choice.cards, self.pile()));
        let score = play.map(|play| scorer.summary(&self.state, &play, &choice.held, None).score);
        let category = play.map(|play| play.category);
        Advice { choice, chance: chance.min(1.0), games: None, is_tied: false, score, category }
    }

    /// The mean best score of the hand after a discard, or of the first deal, from a sample.
    fn next_best(
        &self,
        scorers: &Scorers,
        discard: &Move,
        effort: Effort,
        control: &Control,
    ) -> Result<f64, Stopped> {
        let (mut state, kept) = (self.state.clone(), without(&self.hand, &discard.cards));
        if !discard.cards.is_empty() {
            scorers.of(&state).discard(&mut state, &discard.cards);
        }
        let draw = if self.is_dealt() {
            scorers.refill(&state, kept.len() + self.face_down - discard.face_down, self.pile())
        } else {
            self.hand_size.min(self.pile())
        };
        let scorer = &scorers.of(&state);
        let job = count::Job {
            scorer,
            state: &state,
            kept: &kept,
            pile: &self.unseen,
            draw,
            measure: Measure::Average,
        };
        let hands = whole(real(SCORE_SAMPLES) * effort.budget.min(4.0));
        let budget = effort.budget / real(effort.top);
        Ok(job.sample_within((hands, budget), effort.seed, &control.subtask(0.0))?.mean())
    }
}
