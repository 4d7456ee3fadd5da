//! What a hand's best play is worth.

use super::Pick;
use crate::build::{Boss, State};
use crate::card::Id;
use crate::draws::kinds_in;
use crate::real;
use crate::score::{Hand, Play, Scorer};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Measure {
    Mean,
    /// The score if every roll gave its mean, which is quick and near the mean.
    Average,
    /// The chance of at least this score, once Cerulean Bell has chosen a card.
    Chance(f64),
}

/// Finds the best orders of plays, and counts the work.
#[derive(Clone)]
pub struct Search<'a> {
    pub scorer: &'a Scorer<'a>,
    state: &'a State,
    pile: usize,
    measure: Measure,
    pub work: usize,
    /// Whether all luck so far was followed exactly.
    pub is_exact: bool,
    is_bounded: bool,
}

impl<'a> Search<'a> {
    pub fn new(scorer: &'a Scorer, state: &'a State, pile: usize, measure: Measure) -> Self {
        let is_bounded = measure == Measure::Mean && scorer.is_bounded_by_average();
        Self { scorer, state, pile, measure, work: 0, is_exact: true, is_bounded }
    }

    pub fn is_forced(&self) -> bool {
        matches!(self.measure, Measure::Chance(_)) && self.scorer.boss == Some(Boss::Bell)
    }

    /// Of a sorted hand.
    pub fn best(&mut self, hand: &[Id]) -> f64 {
        if !self.is_forced() {
            return self.best_with(hand, None);
        }
        let worth = |(card, copies)| real(copies) * self.best_with(hand, Some(card));
        kinds_in(hand).into_iter().map(worth).sum::<f64>() / real(hand.len().max(1))
    }

    pub fn best_with(&mut self, hand: &[Id], forced: Option<Id>) -> f64 {
        let (scorer, mut best) = (self.scorer, 0.0);
        let most = if let Measure::Chance(_) = self.measure { 1.0 } else { f64::INFINITY };
        scorer.each_play_with(hand, forced, &mut |pick| {
            if best < most {
                self.improve(&pick.ids(hand), &self.held(hand, pick), &mut best, |_, _| {});
            }
        });
        best
    }

    /// The cards that a pick leaves, or none if they change no score.
    #[inline]
    pub fn held(&self, hand: &[Id], pick: Pick) -> Hand {
        if self.scorer.hook_matters || self.scorer.reads_held {
            pick.rest(hand)
        } else {
            Hand::new()
        }
    }

    /// Raises `best` to the worth of these cards, and visits each order that raises it.
    #[inline]
    pub fn improve(
        &mut self,
        played: &[Id],
        held: &[Id],
        best: &mut f64,
        visit: impl FnMut(&Play, &[Id]),
    ) {
        self.improve_play(&self.scorer.play(self.state, played, self.pile), held, best, visit);
    }

    #[inline]
    pub fn improve_play(
        &mut self,
        play: &Play,
        held: &[Id],
        best: &mut f64,
        mut visit: impl FnMut(&Play, &[Id]),
    ) {
        let scorer = self.scorer;
        scorer.each_held_order(held, &mut |held| {
            scorer.each_played_order(play, &mut |play| {
                let worth = self.worth(play, held, *best);
                if worth > *best {
                    *best = worth;
                    visit(play, held);
                }
            });
        });
    }

    /// It may be too low if it is no more than `bar`.
    #[inline]
    fn worth(&mut self, play: &Play, held: &[Id], bar: f64) -> f64 {
        self.work += self.scorer.work + 25 * held.len();
        let (average, is_random) = self.scorer.average(self.state, play, held);
        let needed = match self.measure {
            Measure::Chance(needed) if !is_random => return f64::from(average >= needed),
            Measure::Chance(needed) => needed,
            Measure::Mean if is_random && !(self.is_bounded && average + 1.0 <= bar) => 0.0,
            _ => return average,
        };
        let summary = self.scorer.summary(self.state, play, held, needed);
        self.work += summary.work;
        self.is_exact &= summary.is_exact;
        if self.measure == Measure::Mean { summary.score } else { summary.chance }
    }
}
