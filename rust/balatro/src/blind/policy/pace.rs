//! How much better or worse a build scores as the round changes it, and with each of its cards.
//!
//! A move can grow a joker, raise a level or use up a category. Each category has a typical play,
//! which is scored again after the move.

use everyhand_runtime::Random;
use smallvec::SmallVec;

use super::network::log;
use super::single;
use crate::blind::goals::{Prospects, cards_at};
use crate::build::{Boss, State};
use crate::card::Id;
use crate::category::CATEGORIES;
use crate::real;
use crate::score::{Hand, Play, Scorer};

/// The sample hands that say how much each category matters.
const HANDS: usize = 24;
const ROLLS: usize = 24;
const SLOWEST: f32 = 0.02;

/// What plays score, as multiples of what they did at the first move.
#[derive(Clone, Copy)]
pub struct Pace {
    pub by_category: [f32; CATEGORIES],
    /// For a new hand, which goes for whichever category now pays best.
    pub mean: f32,
}

/// What a card multiplies a typical play's score by, played in it and held beside it.
#[derive(Clone, Copy)]
pub struct Factors {
    pub played: f32,
    pub held: f32,
    /// What playing it adds to the variance of that factor, by luck.
    pub variance: f32,
}

#[derive(Default)]
pub struct Typical {
    /// With their scores at the first move.
    plays: Vec<(Hand, f64)>,
    /// For each sample hand, its promise in each category, as a share of `promise`.
    promises: Vec<[f32; CATEGORIES]>,
    total: f32,
    /// What a middling hand may expect to score with a draw or two.
    pub promise: f64,
    /// The same for a hand that nine in ten are worse than, as a multiple of it.
    pub spread: f32,
    /// By id.
    pub factors: Vec<Factors>,
    /// The variance that every play has, as a share of the square of its score.
    variance: f32,
}

fn play_of(scorer: &Scorer, state: &State, cards: &[Id], pile: usize) -> Play {
    let mut play = scorer.play(state, cards, pile);
    // Kickers would be added.
    play.is_refused &= scorer.boss != Some(Boss::Psychic);
    play
}

fn score_of(scorer: &Scorer, state: &State, play: &Play, held: &[Id]) -> f64 {
    scorer.average(state, play, held).0.min(1e300)
}

fn middle<T>(mut items: Vec<T>, key: impl Fn(&T) -> f64) -> Option<T> {
    items.sort_by(|a, b| key(a).total_cmp(&key(b)));
    (!items.is_empty()).then(|| items.swap_remove(items.len() / 2))
}

/// The sum of the hands' promises, when each category's are multiplied by its ratio.
fn total(promises: &[[f32; CATEGORIES]], ratios: [f32; CATEGORIES]) -> f32 {
    let best = |own: &[f32; CATEGORIES]| {
        own.iter().zip(ratios).fold(0.0, |best: f32, (own, ratio)| best.max(own * ratio))
    };
    promises.iter().map(best).sum()
}

impl Factors {
    #[inline]
    pub fn logs(&self) -> [f32; 2] {
        [self.played, self.held].map(|factor| log(factor.clamp(0.1, 100.0)))
    }
}

impl Typical {
    pub fn new(scorer: &Scorer, state: &State, pile: usize, hands: &[(Hand, Prospects)]) -> Self {
        let usual = |category: Option<usize>| {
            let best = |(cards, hand): &(Hand, Prospects)| {
                let made = hand.made.iter().find(|m| category.is_none_or(|c| c == m.category))?;
                Some((cards_at(cards, made.cards), made.score))
            };
            let (cards, _) = middle(hands.iter().filter_map(best).collect(), |play| play.1)?;
            let score = score_of(scorer, state, &play_of(scorer, state, &cards, pile), &[]);
            (score > 0.0).then_some((cards, score))
        };
        let plays = (0..CATEGORIES).filter_map(|category| usual(Some(category))).collect();
        let usual = usual(None);
        let mut promises: Vec<_> = hands.iter().map(|hand| hand.1.promise()).collect();
        promises.sort_by(f64::total_cmp);
        let promise = promises[promises.len() / 2].clamp(1.0, 1e300);
        let factors = |id: Id| {
            let Some((cards, score)) = &usual else {
                return Factors { played: 1.0, held: 1.0, variance: 0.0 };
            };
            let mut play = play_of(scorer, state, cards, pile);
            let held = score_of(scorer, state, &play, &[id]);
            play.scoring_mut()[0] = id;
            let ((mean, rolls), dice) = (scorer.average(state, &play, &[]), &mut Random::new(0));
            let (played, rolls) = (mean.clamp(1.0, 1e300), if rolls > 0 { ROLLS } else { 0 });
            let miss = |_| (scorer.roll(state, &play, &[], dice).0.score / played - 1.0).min(1.0);
            let squares: f64 = (0..rolls).map(miss).map(|miss| miss * miss).sum();
            let (held, variance) = (single(held / score).max(1.0), single(squares / real(ROLLS)));
            Factors { played: single(played / score), held, variance }
        };
        let mut factors: Vec<_> = (0..).take(scorer.cards.len()).map(factors).collect();
        let variance = factors.iter().map(|card| card.variance).fold(1.0, f32::min);
        for card in &mut factors {
            card.variance -= variance;
        }
        let shares = |hand: &Prospects| hand.promises().map(|own| single((own / promise).min(4.0)));
        let shares: Vec<_> = hands.iter().take(HANDS).map(|hand| shares(&hand.1)).collect();
        Self {
            plays,
            total: total(&shares, [1.0; CATEGORIES]).max(1e-6),
            promises: shares,
            promise,
            spread: single(promises[promises.len() * 9 / 10].min(1e300) / promise),
            factors,
            variance,
        }
    }

    /// How far luck takes the score of these cards from its mean, as a share of it.
    #[inline]
    pub fn luck(&self, cards: impl Iterator<Item = Id>) -> f32 {
        let own: f32 = cards.map(|id| self.factors[usize::from(id)].variance).sum();
        (self.variance + own).min(0.8).sqrt()
    }

    pub fn pace(&self, scorer: &Scorer, state: &State, pile: usize) -> Pace {
        let ratio = |(cards, first): &(Hand, f64)| {
            let play = play_of(scorer, state, cards, pile);
            (play.category, single((score_of(scorer, state, &play, &[]) / first).min(1e6)))
        };
        let mut known: SmallVec<[_; CATEGORIES]> = self.plays.iter().map(ratio).collect();
        known.sort_unstable_by(|a, b| a.1.total_cmp(&b.1));
        let mut by_category = [known.get(known.len() / 2).map_or(1.0, |ratio| ratio.1); CATEGORIES];
        if known.first().map(|least| least.1) == known.last().map(|most| most.1) {
            return Pace { by_category, mean: by_category[0].max(SLOWEST) };
        }
        known.iter().for_each(|&(category, ratio)| by_category[category] = ratio);
        Pace { by_category, mean: (total(&self.promises, by_category) / self.total).max(SLOWEST) }
    }
}
