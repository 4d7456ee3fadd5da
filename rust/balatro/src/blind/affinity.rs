//! How well cards go together, which decides what a move should leave in hand.
//!
//! A hand's promise is fitted, by least squares on sample hands, to sums over its pairs (of one
//! suit, of one rank, of one straight) and over its cards (their worth, suits and ranks). Each part
//! of a hand then has its share of those sums.

use std::ops::Range;

use smallvec::SmallVec;

use super::goals::{Mask, places};
use crate::card::{ACE, Id};
use crate::real;
use crate::score::{Hand, Scorer};

const RANKS: usize = ACE as usize + 1;
const OF_PAIRS: usize = 5;
/// Those that are amounts. The rest count the cards of each suit and rank.
const AMOUNTS: usize = OF_PAIRS + 3;
const FEATURES: usize = AMOUNTS + 4 + RANKS;
/// Most suits and ranks are no better than the others, so it takes many hands to show that one is.
const RIDGE: f64 = 80.0;
const SWEEPS: usize = 30;

#[derive(Default)]
pub struct Affinity {
    /// By id.
    worth: Vec<f64>,
    /// The share of a rank's straights that have another rank too.
    linked: [[f64; RANKS]; RANKS],
    /// In standard deviations of the promise.
    weights: [f64; OF_PAIRS],
    /// What a random pair of cards adds.
    usual: f64,
    /// By id: what the card adds over a random one.
    own: Vec<f64>,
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
        Self { own: vec![0.0; worth.len()], worth, linked, ..Self::default() }
    }

    #[inline]
    fn pair(&self, scorer: &Scorer, a: Id, b: Id) -> [f64; OF_PAIRS] {
        let worth = self.worth[usize::from(a)] + self.worth[usize::from(b)];
        let (a, b) = (scorer.card(a), scorer.card(b));
        let linked =
            self.linked[usize::from(a.card.shown_rank())][usize::from(b.card.shown_rank())];
        let suited = f64::from(a.shape.suits & b.shape.suits != 0);
        let paired = f64::from(a.shape.rank & b.shape.rank != 0);
        [suited, paired, linked, suited * worth, paired * worth]
    }

    /// Each sample is a hand and its promise. Only the order of the promises is used.
    ///
    /// `traits` has, by id, two more measures of a card's worth.
    pub fn fit(&mut self, scorer: &Scorer, traits: &[[f32; 2]], mut samples: Vec<(Hand, f64)>) {
        let add_card = |sums: &mut [f64; FEATURES], id: Id| {
            let ([a, b], card) = (traits[usize::from(id)].map(f64::from), scorer.card(id));
            let amounts = [self.worth[usize::from(id)], a, b];
            sums[OF_PAIRS..].iter_mut().zip(amounts).for_each(|(sum, x)| *sum += x);
            for suit in 0..4 {
                sums[AMOUNTS + suit] += f64::from(card.shape.suits >> (4 * suit) & 1);
            }
            sums[AMOUNTS + 4 + usize::from(card.card.shown_rank())] += 1.0;
        };
        samples.sort_by(|a, b| a.1.total_cmp(&b.1));
        let (number, size) = (real(samples.len()), real(samples[0].0.len()));
        let sums = |hand: &[Id]| {
            let mut sums = [0.0; FEATURES];
            for (at, &card) in hand.iter().enumerate() {
                add_card(&mut sums, card);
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
        // Gauss-Seidel.
        let mut weights = [0.0; FEATURES];
        for at in (0..FEATURES).cycle().take(SWEEPS * FEATURES) {
            let others: f64 =
                (0..FEATURES).filter(|&b| b != at).map(|b| products[at][b] * weights[b]).sum();
            let ridge = if at < AMOUNTS { 2.0 } else { RIDGE };
            weights[at] = (targets[at] - others) / (products[at][at] + ridge);
        }
        let weighed = |sums: &[f64; FEATURES], part: Range<usize>| -> f64 {
            part.map(|at| weights[at] * sums[at]).sum()
        };
        let own = |id: Id| {
            let mut sums = [0.0; FEATURES];
            add_card(&mut sums, id);
            weighed(&sums, OF_PAIRS..FEATURES) - weighed(&means, OF_PAIRS..FEATURES) / size.max(1.0)
        };
        self.own = (0..).take(traits.len()).map(own).collect();
        self.usual = weighed(&means, 0..OF_PAIRS) / (size * (size - 1.0) / 2.0).max(1.0);
        self.weights = std::array::from_fn(|at| weights[at]);
    }

    pub fn ties(&self, scorer: &Scorer, hand: &[Id]) -> Ties {
        let size = hand.len();
        let mut cells = SmallVec::from_elem(0.0, size * size);
        for (a, &card) in hand.iter().enumerate() {
            cells[a * size + a] = self.own[usize::from(card)];
            for (b, &other) in hand[..a].iter().enumerate() {
                let added: f64 = self
                    .pair(scorer, card, other)
                    .iter()
                    .zip(self.weights)
                    .map(|(x, weight)| x * weight)
                    .sum();
                (cells[a * size + b], cells[b * size + a]) =
                    (added - self.usual, added - self.usual);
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
        let (pairs, cards) = self.promise(kept);
        pairs + cards
    }

    /// What these cards add as pairs, and on their own.
    #[inline]
    pub fn promise(&self, kept: Mask) -> (f64, f64) {
        places(kept).fold((0.0, 0.0), |(pairs, cards), at| {
            (pairs + self.added(at, kept & ((1 << at) - 1)), cards + self.added(at, 1 << at))
        })
    }
}
