//! How well cards go together, which decides what a move should leave in hand.
//!
//! A hand's promise is fitted, by least squares on sample hands, to four sums: its pairs of one
//! suit, of one rank and of one straight, and its cards' own worth. Each part of a hand then has
//! its share of those sums.

use smallvec::SmallVec;

use super::goals::{Mask, places};
use crate::card::{ACE, Id};
use crate::real;
use crate::score::Scorer;

const FEATURES: usize = 4;
const RANKS: usize = ACE as usize + 1;
const SWEEPS: usize = 30;

#[derive(Default)]
pub struct Affinity {
    /// By id.
    worth: Vec<f64>,
    /// The share of a rank's straights that have another rank too.
    linked: [[f64; RANKS]; RANKS],
    /// In standard deviations of the promise.
    weights: [f64; FEATURES],
    /// What a random pair of cards adds, and a random card.
    usual: (f64, f64),
}

/// For one hand: what each pair of places adds over a random pair, and each place on the diagonal.
pub struct Ties {
    cells: SmallVec<[f64; 96]>,
    size: usize,
}

impl Affinity {
    pub fn new(worth: Vec<f64>, straights: &[u16]) -> Self {
        let with = |ranks: u16| real(straights.iter().filter(|&&all| all & ranks == ranks).count());
        let link =
            |a: usize, b: usize| f64::from(a != b) * with(1 << a | 1 << b) / with(1 << 8).max(1.0);
        let linked = std::array::from_fn(|a| std::array::from_fn(|b| link(a, b)));
        Self { worth, linked, ..Self::default() }
    }

    #[inline]
    fn pair(&self, scorer: &Scorer, a: Id, b: Id) -> [f64; FEATURES - 1] {
        let (a, b) = (scorer.card(a), scorer.card(b));
        let linked =
            self.linked[usize::from(a.card.shown_rank())][usize::from(b.card.shown_rank())];
        [
            f64::from(a.shape.suits & b.shape.suits != 0),
            f64::from(a.shape.rank & b.shape.rank != 0),
            linked,
        ]
    }

    /// Each sample is a hand and its promise. Only the order of the promises is used.
    pub fn fit(&mut self, scorer: &Scorer, mut samples: Vec<(Vec<Id>, f64)>) {
        samples.sort_by(|a, b| a.1.total_cmp(&b.1));
        let (number, size) = (real(samples.len()), real(samples[0].0.len()));
        let sums = |hand: &[Id]| {
            let mut sums = [0.0; FEATURES];
            for (at, &card) in hand.iter().enumerate() {
                sums[FEATURES - 1] += self.worth[usize::from(card)];
                for &other in &hand[..at] {
                    sums.iter_mut()
                        .zip(self.pair(scorer, card, other))
                        .for_each(|(sum, x)| *sum += x);
                }
            }
            sums
        };
        let rows: Vec<_> = samples.iter().map(|sample| sums(&sample.0)).collect();
        let means: [f64; FEATURES] =
            std::array::from_fn(|at| rows.iter().map(|row| row[at]).sum::<f64>() / number);
        let place = |promise: f64| {
            real(
                samples.partition_point(|s| s.1 < promise)
                    + samples.partition_point(|s| s.1 <= promise),
            ) / (2.0 * number)
        };
        let (mut products, mut targets) = ([[0.0; FEATURES]; FEATURES], [0.0; FEATURES]);
        for (row, sample) in rows.iter().zip(&samples) {
            // An even spread from 0 to 1 has a variance of a twelfth.
            let standard = (place(sample.1) - 0.5) * 12_f64.sqrt();
            for a in 0..FEATURES {
                targets[a] += (row[a] - means[a]) * standard;
                (0..FEATURES)
                    .for_each(|b| products[a][b] += (row[a] - means[a]) * (row[b] - means[b]));
            }
        }
        // Gauss-Seidel, with a ridge for sums that hardly vary.
        for at in (0..FEATURES).cycle().take(SWEEPS * FEATURES) {
            let others: f64 =
                (0..FEATURES).filter(|&b| b != at).map(|b| products[at][b] * self.weights[b]).sum();
            self.weights[at] = (targets[at] - others) / (products[at][at] + 1.0);
        }
        let of_pairs: f64 = (0..FEATURES - 1).map(|at| self.weights[at] * means[at]).sum();
        let of_cards = self.weights[FEATURES - 1] * means[FEATURES - 1];
        self.usual = (of_pairs / (size * (size - 1.0) / 2.0).max(1.0), of_cards / size.max(1.0));
    }

    pub fn ties(&self, scorer: &Scorer, hand: &[Id]) -> Ties {
        let size = hand.len();
        let mut cells = SmallVec::from_elem(0.0, size * size);
        for (a, &card) in hand.iter().enumerate() {
            cells[a * size + a] =
                self.weights[FEATURES - 1] * self.worth[usize::from(card)] - self.usual.1;
            for (b, &other) in hand[..a].iter().enumerate() {
                let added: f64 = self
                    .pair(scorer, card, other)
                    .iter()
                    .zip(self.weights)
                    .map(|(x, weight)| x * weight)
                    .sum();
                (cells[a * size + b], cells[b * size + a]) =
                    (added - self.usual.0, added - self.usual.0);
            }
        }
        Ties { cells, size }
    }
}

impl Ties {
    /// What the card at `place` adds to `kept`, which has it.
    #[inline]
    pub fn added(&self, place: usize, kept: Mask) -> f64 {
        places(kept).map(|other| self.cells[place * self.size + other]).sum()
    }

    /// The promise of the best that is left of `kept` once so many more cards have gone.
    pub fn after_dropping(&self, mut kept: Mask, number: usize) -> f64 {
        for _ in 0..number {
            let least = places(kept)
                .map(|at| (self.added(at, kept), at))
                .min_by(|a, b| a.0.total_cmp(&b.0));
            kept ^= least.map_or(0, |least| 1 << least.1);
        }
        places(kept).map(|at| self.added(at, kept & ((2 << at) - 1))).sum()
    }
}
