//! The draws that complete a run, as a short polynomial in the pile's copies of each rank.
//!
//! By inclusion-exclusion (a Möbius transform), they are a signed sum over sets of missing ranks of
//! the draws that *cover* the set, with a card of each rank. Sets larger than the draw drop out.
//! Keep 5-6-7-8: the sum is cover(4) + cover(9) - cover(4, 9).

use std::collections::BTreeMap;
use std::sync::OnceLock;

use everyhand_runtime::Pascal;

use super::{Copies, MAX_RANKS, RankSet, members, rank_count, subsets};
use crate::discard::straights::mobius_transform;
use crate::discard::{MAX_HAND, MAX_THROWN};

/// Places in `Copies` that pad a term: one always holds 0, and the other 1.
pub const ZERO: usize = MAX_RANKS;
pub const ONE: usize = MAX_RANKS + 1;

pub struct Formula {
    drawn: usize,
    /// Each set to cover, and its coefficient.
    pub covers: Vec<(RankSet, i32)>,
    /// The ranks whose copies matter.
    pub relevant: RankSet,
    /// Covering a set with no card to spare is the product of its copies, and with one card nearly
    /// so. These have the ranks, and a coefficient for either case.
    products: Vec<([u8; MAX_THROWN], i32, i32)>,
    /// Smaller sets are expanded into the draws that avoid their subsets.
    avoided: Vec<([u8; MAX_THROWN - 2], i32)>,
}

impl Formula {
    pub fn terms(&self) -> u64 {
        (self.products.len() + self.avoided.len()) as u64
    }
}

pub struct Formulas {
    /// By set of ranks.
    pub is_run: Vec<bool>,
    /// By the ranks kept. They are worked out on first use.
    covers: Vec<OnceLock<Vec<(RankSet, i32)>>>,
    /// By the cards drawn and the ranks kept.
    compiled: Vec<OnceLock<Box<Formula>>>,
    ways: Pascal<f64>,
}

impl Formulas {
    pub fn new(is_run: Vec<bool>, cards: usize) -> Self {
        Self {
            covers: is_run.iter().map(|_| OnceLock::new()).collect(),
            compiled: (0..is_run.len() * (MAX_THROWN + 1)).map(|_| OnceLock::new()).collect(),
            is_run,
            ways: Pascal::new(cards, MAX_HAND + 1, |left, right| left + right),
        }
    }

    /// A binomial. Those that are used are below 2^53, so sums of them are exact.
    #[inline]
    pub fn ways(&self, cards: usize, drawn: usize) -> f64 {
        self.ways.choose(cards, drawn)
    }

    #[inline]
    pub fn get(&self, kept: RankSet, drawn: usize) -> &Formula {
        let place = &self.compiled[drawn * self.is_run.len() + kept];
        place.get_or_init(|| Box::new(self.compile(kept, drawn)))
    }

    /// The draws from a pile of `size` cards that complete a run.
    #[inline]
    #[expect(clippy::cast_precision_loss, clippy::cast_possible_wrap, reason = "all below 2^53")]
    pub fn wins(&self, formula: &Formula, copies: &Copies, size: usize) -> f64 {
        let of = |rank: u8| copies[usize::from(rank) % copies.len()];
        // Twice the choices for a spare card, once the term's padded copies are taken off.
        let spare = (2 * size + MAX_THROWN + 2) as i64 - 2 * formula.drawn as i64;
        let mut twice = 0;
        for (ranks, if_none_spare, if_one_spare) in &formula.products {
            let (mut sum, mut product) = (0, 1);
            for &rank in ranks {
                sum += i64::from(of(rank));
                product *= i64::from(of(rank));
            }
            twice += product
                * (2 * i64::from(*if_none_spare) + i64::from(*if_one_spare) * (spare - sum));
        }
        let mut wins = (twice / 2) as f64;
        for &([first, second, third], coefficient) in &formula.avoided {
            let avoided = usize::from(of(first) + of(second) + of(third));
            wins += f64::from(coefficient) * self.ways(size - avoided, formula.drawn);
        }
        wins
    }

    #[cold]
    fn compile(&self, kept: RankSet, drawn: usize) -> Formula {
        let all = self.covers[kept].get_or_init(|| self.transform(kept));
        let covers: Vec<_> =
            all.iter().copied().filter(|&(set, _)| rank_count(set) <= drawn).collect();
        let (mut products, mut avoided) = (Vec::new(), BTreeMap::new());
        for &(set, coefficient) in &covers {
            match drawn - rank_count(set) {
                0 => products.push((padded(set, ONE), coefficient, 0)),
                1 => products.push((padded(set, ONE), 0, coefficient)),
                _ => subsets(set).for_each(|part| {
                    let sign = if rank_count(part).is_multiple_of(2) { 1 } else { -1 };
                    *avoided.entry(part).or_insert(0) += sign * coefficient;
                }),
            }
        }
        avoided.retain(|_, coefficient| *coefficient != 0);
        Formula {
            drawn,
            relevant: covers.iter().fold(0, |relevant, &(set, _)| relevant | set),
            covers,
            products,
            avoided: avoided.into_iter().map(|(set, times)| (padded(set, ZERO), times)).collect(),
        }
    }

    /// The Möbius transform of success, as a function of the ranks drawn.
    fn transform(&self, kept: RankSet) -> Vec<(RankSet, i32)> {
        let missing = (self.is_run.len() - 1) ^ kept;
        let sets: Vec<_> = subsets(missing).collect();
        let mut values: Vec<_> =
            sets.iter().map(|set| i32::from(self.is_run[kept | set])).collect();
        mobius_transform(&mut values);
        let counts = |&(set, value): &(RankSet, i32)| value != 0 && rank_count(set) <= MAX_THROWN;
        sets.into_iter().zip(values).filter(counts).collect()
    }
}

fn padded<const LENGTH: usize>(set: RankSet, padding: usize) -> [u8; LENGTH] {
    let mut ranks = members(set);
    std::array::from_fn(|_| ranks.next().unwrap_or(padding).to_le_bytes()[0])
}
