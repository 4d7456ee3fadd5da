//! What a hand's best play is worth.

use super::Pick;
use crate::build::{Boss, State};
use crate::card::Id;
use crate::draws::kinds_in;
use crate::real;
use crate::score::{Hand, Meter, Play, Scorer};

const ROLL_WORK: usize = 4;
/// The work on one lucky play after which its other orders are passed over: all of them where only
/// averages are compared, and otherwise those whose average is not the best so far.
const AVERAGE_PATIENCE: usize = 200_000;
const PATIENCE: usize = 1_000_000;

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
    meter: Option<&'a Meter<'a>>,
}

impl<'a> Search<'a> {
    pub fn new(scorer: &'a Scorer, state: &'a State, pile: usize, measure: Measure) -> Self {
        let is_bounded = measure == Measure::Mean && scorer.is_bounded_by_average();
        Self { scorer, state, pile, measure, work: 0, is_exact: true, is_bounded, meter: None }
    }

    /// Without a meter, a play with many outcomes is always estimated.
    #[must_use]
    pub fn metered(self, meter: &'a Meter) -> Self {
        Self { meter: Some(meter), ..self }
    }

    /// Whether its meter has run out, for a job that then gives up.
    pub fn is_in_vain(&self) -> bool {
        self.meter.is_some_and(|meter| {
            meter.end_unless(self.is_exact);
            meter.has_run_out()
        })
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
        let (scorer, start) = (self.scorer, self.work);
        // Among the orders that had luck.
        let mut best_average = None;
        scorer.each_held_order(held, &mut |held| {
            scorer.each_played_order(play, &mut |play| {
                let is_rough = self.measure == Measure::Average;
                if best_average.is_some() && is_rough && self.work - start > AVERAGE_PATIENCE {
                    return;
                }
                let (average, rolls) = scorer.average(self.state, play, held);
                self.work += scorer.work + 25 * held.len() + ROLL_WORK * rolls;
                let worth = if rolls > 0 {
                    let is_promising = best_average.is_none_or(|best| average > best);
                    best_average = if is_promising { Some(average) } else { best_average };
                    let is_tried = is_promising || self.work - start <= PATIENCE;
                    self.lucky_worth((play, held), average, *best, is_tried)
                } else if let Measure::Chance(needed) = self.measure {
                    f64::from(average >= needed)
                } else {
                    average
                };
                if worth > *best {
                    *best = worth;
                    visit(play, held);
                }
            });
        });
    }

    /// It may be wrong if it is no more than `bar`. Unless it `is_tried` in any case, the order is
    /// worth 0 once luck can no longer be followed closely.
    fn lucky_worth(
        &mut self,
        (play, held): (&Play, &[Id]),
        average: f64,
        bar: f64,
        is_tried: bool,
    ) -> f64 {
        let made = (self.state, play, held);
        let figure = match self.measure {
            Measure::Average => return average,
            Measure::Mean if self.is_bounded && average + 1.0 <= bar => return average,
            Measure::Chance(_) if bar >= 1.0 => return 0.0,
            _ if !is_tried && !self.meter.is_some_and(Meter::follows_closely) => {
                self.is_exact = false;
                return 0.0;
            }
            Measure::Mean => self.scorer.mean(made, bar, self.meter),
            Measure::Chance(needed) => self.scorer.chance(made, needed, self.meter),
        };
        self.work += figure.work;
        self.is_exact &= figure.is_exact;
        figure.value
    }
}
