//! A typical play of each category, which tells how a move or a card changes the build's scores.
//!
//! A move can grow a joker, raise a level or use up a category. Scoring the typical plays again
//! after it gives the *scale*: what plays now score, as a multiple of their score at the first
//! move.

use everyhand_runtime::Random;
use smallvec::SmallVec;

use super::network::rough_log2;
use crate::blind::goals::{HandOptions, cards_at};
use crate::build::{Boss, RoundState};
use crate::card::Id;
use crate::category::{CATEGORIES, Category};
use crate::score::{Hand, Play, Scorer};
use crate::{LARGEST_SCORE, to_f32, to_f64};

/// The sample hands that say how much each category matters.
const WEIGHING_HANDS: usize = 24;
/// The plays that are rolled to find a card's variance.
const ROLLED_PLAYS: usize = 24;
const LEAST_SCALE: f32 = 0.02;

pub struct SampleHand {
    pub cards: Hand,
    pub options: HandOptions,
}

#[derive(Clone, Copy)]
pub struct ScoreScale {
    pub by_category: [f32; CATEGORIES],
    /// For a new hand, which goes for whichever category now pays best.
    pub mean: f32,
}

/// What a card multiplies a typical play's score by, played in it and held beside it.
#[derive(Clone, Copy)]
pub struct CardFactors {
    pub played: f32,
    pub held: f32,
    /// What its luck adds to the variance of a score, as a share of the score's square.
    pub variance: f32,
}

impl CardFactors {
    const NEUTRAL: Self = Self { played: 1.0, held: 1.0, variance: 0.0 };

    /// Of the played and the held factor.
    #[inline]
    pub fn logs(&self) -> [f32; 2] {
        [self.played, self.held].map(|factor| rough_log2(factor.clamp(0.1, 100.0)))
    }
}

pub struct TypicalPlays {
    /// At most one for each category.
    plays: Vec<ScoredPlay>,
    /// For some hands, the expected score in each category, as a share of `usual_score`.
    hands: Vec<[f32; CATEGORIES]>,
    /// Their `total_score` at the first move.
    first_total: f32,
    /// The expected score of the median hand.
    pub usual_score: f64,
    /// That of the hand at the ninth decile, as a multiple of it.
    pub spread: f32,
    /// By id.
    pub factors: Vec<CardFactors>,
    /// The variance that every play has, whatever its cards.
    shared_variance: f32,
}

/// With its score at the first move.
struct ScoredPlay {
    cards: Hand,
    score: f64,
}

/// Scores plays in one state of the round.
#[derive(Clone, Copy)]
struct TrialScorer<'a> {
    scorer: &'a Scorer<'a>,
    state: &'a RoundState,
    pile: usize,
}

impl TrialScorer<'_> {
    fn play(self, cards: &[Id]) -> Play {
        let mut play = self.scorer.play(self.state, cards, self.pile);
        // Kickers would be added to satisfy The Psychic.
        play.is_refused &= self.scorer.boss != Some(Boss::Psychic);
        play
    }

    fn score(self, play: &Play, held: &[Id]) -> f64 {
        self.scorer.quick_mean(self.state, play, held).0.min(LARGEST_SCORE)
    }

    /// The median of the hands' best plays, in one category or in any, unless it scores nothing.
    fn median_play(self, hands: &[SampleHand], category: Option<Category>) -> Option<ScoredPlay> {
        let mut best = Vec::new();
        for hand in hands {
            let mut made = hand.options.made.iter();
            if let Some(made) = made.find(|made| category.is_none_or(|c| c == made.category)) {
                best.push((&hand.cards, made));
            }
        }
        best.sort_by(|(_, a), (_, b)| a.score.total_cmp(&b.score));
        let (hand, made) = best.get(best.len() / 2)?;
        let cards = cards_at(hand, made.cards);
        let score = self.score(&self.play(&cards), &[]);
        (score > 0.0).then_some(ScoredPlay { cards, score })
    }

    /// Tries the card beside the `usual` play, and then in the place of its first card.
    fn factors(self, card: Id, usual: &ScoredPlay) -> CardFactors {
        let mut play = self.play(&usual.cards);
        let held = to_f32(self.score(&play, &[card]) / usual.score).max(1.0);
        play.scoring_mut()[0] = card;
        let (mean, rolls) = self.scorer.quick_mean(self.state, &play, &[]);
        let mean = mean.clamp(1.0, LARGEST_SCORE);
        let variance = if rolls > 0 { self.variance(&play, mean) } else { 0.0 };
        CardFactors { played: to_f32(mean / usual.score), held, variance }
    }

    /// As a share of the square of the `mean`.
    fn variance(self, play: &Play, mean: f64) -> f32 {
        let (mut random, mut squares) = (Random::new(0), 0.0);
        for _ in 0..ROLLED_PLAYS {
            let (outcome, _) = self.scorer.roll(self.state, play, &[], &mut random);
            let error = (outcome.score / mean - 1.0).min(1.0);
            squares += error * error;
        }
        to_f32(squares / to_f64(ROLLED_PLAYS))
    }
}

impl TypicalPlays {
    pub fn new(scorer: &Scorer, state: &RoundState, pile: usize, hands: &[SampleHand]) -> Self {
        let trial = TrialScorer { scorer, state, pile };
        let plays = (0..CATEGORIES).filter_map(|category| trial.median_play(hands, Some(category)));

        let usual = trial.median_play(hands, None);
        let of_card = |id| usual.as_ref().map_or(CardFactors::NEUTRAL, |u| trial.factors(id, u));
        let mut factors: Vec<_> = (0..).take(scorer.cards.len()).map(of_card).collect();
        let shared_variance = factors.iter().map(|card| card.variance).fold(1.0, f32::min);
        for card in &mut factors {
            card.variance -= shared_variance;
        }

        let mut scores: Vec<_> = hands.iter().map(|hand| hand.options.expected_score()).collect();
        scores.sort_by(f64::total_cmp);
        let usual_score = scores[scores.len() / 2].clamp(1.0, LARGEST_SCORE);
        let good_score = scores[scores.len() * 9 / 10].min(LARGEST_SCORE);
        let shares = |hand: &SampleHand| {
            hand.options.expected_by_category().map(|score| to_f32((score / usual_score).min(4.0)))
        };
        let shares: Vec<_> = hands.iter().take(WEIGHING_HANDS).map(shares).collect();
        Self {
            plays: plays.collect(),
            first_total: total_score(&shares, [1.0; CATEGORIES]).max(1e-6),
            hands: shares,
            usual_score,
            spread: to_f32(good_score / usual_score),
            factors,
            shared_variance,
        }
    }

    /// How far luck takes the score of these cards from its mean, as a share of it.
    #[inline]
    pub fn luck(&self, cards: impl Iterator<Item = Id>) -> f32 {
        let own: f32 = cards.map(|id| self.factors[usize::from(id)].variance).sum();
        (self.shared_variance + own).min(0.8).sqrt()
    }

    pub fn scale(&self, scorer: &Scorer, state: &RoundState, pile: usize) -> ScoreScale {
        let trial = TrialScorer { scorer, state, pile };
        let rescored = |typical: &ScoredPlay| {
            let play = trial.play(&typical.cards);
            (play.category, to_f32((trial.score(&play, &[]) / typical.score).min(1e6)))
        };
        let mut known: SmallVec<[_; CATEGORIES]> = self.plays.iter().map(rescored).collect();
        known.sort_unstable_by(|a, b| a.1.total_cmp(&b.1));
        // A category that has no typical play gets the median.
        let median = known.get(known.len() / 2).map_or(1.0, |&(_, scale)| scale);
        let mut by_category = [median; CATEGORIES];
        if known.first().map(|least| least.1) == known.last().map(|most| most.1) {
            return ScoreScale { by_category, mean: median.max(LEAST_SCALE) };
        }
        for (category, scale) in known {
            by_category[category] = scale;
        }
        let mean = total_score(&self.hands, by_category) / self.first_total;
        ScoreScale { by_category, mean: mean.max(LEAST_SCALE) }
    }
}

/// The sum over the hands of their best category's score, at these scales.
fn total_score(hands: &[[f32; CATEGORIES]], scales: [f32; CATEGORIES]) -> f32 {
    let best = |scores: &[f32; CATEGORIES]| {
        scores.iter().zip(scales).map(|(score, scale)| score * scale).fold(0.0, f32::max)
    };
    hands.iter().map(best).sum()
}
