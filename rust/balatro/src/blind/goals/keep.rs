//! Which cards are worth leaving in hand together.
//!
//! Ridge regression on sample hands predicts how good a hand is from sums over its pairs of cards
//! (of one suit, of one rank, of one straight) and over its single cards. The *keep value* of some
//! cards is their part of that prediction, less what as many random cards would have. Its unit is
//! the standard deviation of a hand's percentile by expected score.

use std::ops::Range;

use smallvec::SmallVec;

use super::{PlaceSet, RANKS, SUITS, places};
use crate::card::Id;
use crate::score::{Hand, Scorer};
use crate::to_f64;

// The features of a hand, in order: those of pairs; the cards' worth and their two factors; the
// cards of each suit; and those of each rank.
const PAIR_FEATURES: usize = 5;
const FIRST_SUIT: usize = PAIR_FEATURES + 3;
const FIRST_RANK: usize = FIRST_SUIT + SUITS;
const FEATURES: usize = FIRST_RANK + RANKS;

const RIDGE: f64 = 2.0;
/// Most suits and ranks are no better than the others, so it takes many hands to show that one is.
const SUIT_AND_RANK_RIDGE: f64 = 80.0;
const SOLVER_SWEEPS: usize = 30;
/// A rank that is in as many straights as any.
const MIDDLE_RANK: usize = 8;

type HandFeatures = [f64; FEATURES];

/// Until it is fitted, every keep value is 0.
#[derive(Default)]
pub struct KeepModel {
    /// By id.
    worth: Vec<f64>,
    /// The straights that two ranks share, as a share of those of a middle rank.
    connection: [[f64; RANKS]; RANKS],
    pair_weights: [f64; PAIR_FEATURES],
    /// What a random pair of cards adds.
    usual_pair: f64,
    /// By id: what the card adds over a random one.
    card_values: Vec<f64>,
}

impl KeepModel {
    pub fn new(worth: Vec<f64>, straights: &[u16]) -> Self {
        let having = |ranks: u16| to_f64(straights.iter().filter(|&&s| s & ranks == ranks).count());
        let most = having(1 << MIDDLE_RANK).max(1.0);
        let shared = |a: usize, b: usize| if a == b { 0.0 } else { having(1 << a | 1 << b) / most };
        let connection = std::array::from_fn(|a| std::array::from_fn(|b| shared(a, b)));
        Self { card_values: vec![0.0; worth.len()], worth, connection, ..Self::default() }
    }

    /// Each sample is a hand and its expected score. `factors` has, by id, the logarithms of what a
    /// card multiplies a score by when it is played and when it is held.
    pub fn fit(&mut self, scorer: &Scorer, factors: &[[f32; 2]], mut samples: Vec<(Hand, f64)>) {
        samples.sort_by(|a, b| a.1.total_cmp(&b.1));
        let (hands, scores): (Vec<_>, Vec<_>) = samples.into_iter().unzip();
        let rows: Vec<_> = hands.iter().map(|hand| self.features(scorer, factors, hand)).collect();
        let means: HandFeatures = std::array::from_fn(|at| {
            rows.iter().map(|row| row[at]).sum::<f64>() / to_f64(rows.len())
        });
        let weights = ridge_regression(&rows, &means, &standard_percentiles(&scores));

        let predicted = |features: &HandFeatures, part: Range<usize>| -> f64 {
            part.map(|at| weights[at] * features[at]).sum()
        };
        let size = to_f64(hands[0].len());
        let usual_card = predicted(&means, PAIR_FEATURES..FEATURES) / size.max(1.0);
        let card_value = |id: Id| {
            predicted(&self.features(scorer, factors, &[id]), PAIR_FEATURES..FEATURES) - usual_card
        };
        self.card_values = (0..).take(factors.len()).map(card_value).collect();
        self.usual_pair =
            predicted(&means, 0..PAIR_FEATURES) / (size * (size - 1.0) / 2.0).max(1.0);
        self.pair_weights = std::array::from_fn(|at| weights[at]);
    }

    fn features(&self, scorer: &Scorer, factors: &[[f32; 2]], hand: &[Id]) -> HandFeatures {
        let mut sums = [0.0; FEATURES];
        for (at, &id) in hand.iter().enumerate() {
            for &other in &hand[..at] {
                for (sum, feature) in sums.iter_mut().zip(self.pair_features(scorer, id, other)) {
                    *sum += feature;
                }
            }
            let (card, [played, held]) = (scorer.card(id), factors[usize::from(id)]);
            sums[PAIR_FEATURES] += self.worth[usize::from(id)];
            sums[PAIR_FEATURES + 1] += f64::from(played);
            sums[PAIR_FEATURES + 2] += f64::from(held);
            for suit in (0..SUITS).filter(|&suit| card.shape.has_suit(suit)) {
                sums[FIRST_SUIT + suit] += 1.0;
            }
            sums[FIRST_RANK + card.rank()] += 1.0;
        }
        sums
    }

    #[inline]
    fn pair_features(&self, scorer: &Scorer, a: Id, b: Id) -> [f64; PAIR_FEATURES] {
        let worth = self.worth[usize::from(a)] + self.worth[usize::from(b)];
        let (a, b) = (scorer.card(a), scorer.card(b));
        let suited = f64::from(a.shape.suits & b.shape.suits != 0);
        let paired = f64::from(a.shape.rank & b.shape.rank != 0);
        // The last two are the regression's interaction terms.
        [suited, paired, self.connection[a.rank()][b.rank()], suited * worth, paired * worth]
    }

    pub fn values(&self, scorer: &Scorer, hand: &[Id]) -> KeepValues {
        let size = hand.len();
        let mut cells = SmallVec::from_elem(0.0, size * size);
        for (a, &card) in hand.iter().enumerate() {
            cells[a * size + a] = self.card_values[usize::from(card)];
            for (b, &other) in hand[..a].iter().enumerate() {
                let features = self.pair_features(scorer, card, other);
                let terms = features.iter().zip(self.pair_weights).map(|(x, weight)| x * weight);
                let value = terms.sum::<f64>() - self.usual_pair;
                cells[a * size + b] = value;
                cells[b * size + a] = value;
            }
        }
        KeepValues { cells, size }
    }
}

/// The percentile of each of the sorted scores, scaled to a mean of 0 and a variance of 1.
fn standard_percentiles(scores: &[f64]) -> Vec<f64> {
    let standard = |&score: &f64| {
        let below = scores.partition_point(|&other| other < score);
        let up_to = scores.partition_point(|&other| other <= score);
        // An even spread from 0 to 1 has a variance of a twelfth.
        (to_f64(below + up_to) / (2.0 * to_f64(scores.len())) - 0.5) * 12_f64.sqrt()
    };
    scores.iter().map(standard).collect()
}

/// The weights, from the normal equations by Gauss-Seidel.
fn ridge_regression(rows: &[HandFeatures], means: &HandFeatures, targets: &[f64]) -> HandFeatures {
    let (mut products, mut with_target) = ([[0.0; FEATURES]; FEATURES], [0.0; FEATURES]);
    for (row, target) in rows.iter().zip(targets) {
        let centred: HandFeatures = std::array::from_fn(|at| row[at] - means[at]);
        for a in 0..FEATURES {
            with_target[a] += centred[a] * target;
            for b in 0..FEATURES {
                products[a][b] += centred[a] * centred[b];
            }
        }
    }
    let mut weights = [0.0; FEATURES];
    for _ in 0..SOLVER_SWEEPS {
        for at in 0..FEATURES {
            let others: f64 =
                (0..FEATURES).filter(|&b| b != at).map(|b| products[at][b] * weights[b]).sum();
            let ridge = if at < FIRST_SUIT { RIDGE } else { SUIT_AND_RANK_RIDGE };
            weights[at] = (with_target[at] - others) / (products[at][at] + ridge);
        }
    }
    weights
}

/// For one hand, a square with the value of each pair of places, and of each place on the diagonal.
pub struct KeepValues {
    cells: SmallVec<[f64; 96]>,
    size: usize,
}

/// The keep value of some cards, in its two parts.
pub struct KeepParts {
    pub pairs: f64,
    pub cards: f64,
}

impl KeepValues {
    /// What the card at `place` adds with each of `others`, and alone if it is among them.
    #[inline]
    pub fn added_by(&self, place: usize, others: PlaceSet) -> f64 {
        places(others).map(|other| self.cells[place * self.size + other]).sum()
    }

    #[inline]
    pub fn of(&self, kept: PlaceSet) -> KeepParts {
        let mut parts = KeepParts { pairs: 0.0, cards: 0.0 };
        for at in places(kept) {
            parts.pairs += self.added_by(at, kept & ((1 << at) - 1));
            parts.cards += self.added_by(at, 1 << at);
        }
        parts
    }

    /// The keep value of `kept` once the `number` of its cards that add least have gone.
    pub fn after_dropping(&self, mut kept: PlaceSet, number: usize) -> f64 {
        for _ in 0..number {
            let values = places(kept).map(|at| (self.added_by(at, kept), at));
            if let Some((_, least)) = values.min_by(|a, b| a.0.total_cmp(&b.0)) {
                kept ^= 1 << least;
            }
        }
        let parts = self.of(kept);
        parts.pairs + parts.cards
    }
}
