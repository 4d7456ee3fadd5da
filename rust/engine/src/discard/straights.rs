//! The odds of a straight after one draw, by inclusion-exclusion (a Möbius transform over ranks).
//!
//! This serves the general search and the simulation, which unlike `runs` must allow for jokers and
//! for a pile that runs out.
//!
//! Ranks are not interchangeable for a straight, so the last discard has too many positions to
//! store. Instead, the draws that fail are summed over the sets of ranks that a draw avoids. The
//! terms depend only on the ranks kept, and are worked out once.
//!
//! Keep `Ah Kd Qs`, and draw two from a pile of 44 with four jacks and four tens. A draw fails if
//! it avoids the jacks or the tens: C(40, 2) + C(40, 2) - C(36, 2) = 930 of 946. The other 16
//! succeed.

use std::ops::{Range, SubAssign};

use everyhand_runtime::binomial;

use super::MAX_THROWN;
use super::abstraction::{Abstraction, BLANK};
use super::position::HandAndPile;
use crate::category::PLAY;
use crate::job::MAX_CARDS;
use crate::{Category, Rank};

/// The tables have an entry for each set of ranks. With more, the search does without them.
const MAX_RANKS: usize = 15;
/// Sets of ranks are looked up in two halves, of a byte each.
const HALF_SETS: usize = 1 << u8::BITS;
/// The terms that count for one step of the budget.
const TERMS_PER_STEP: u64 = 32;

const _: () = assert!(MAX_RANKS <= 2 * u8::BITS as usize);
// A coefficient is at most half the number of sets in size.
const _: () = assert!(1 << (MAX_RANKS - 1) <= i16::MAX as usize);
// The draws after one discard are counted exactly in an `f64`.
const _: () = assert!(binomial(MAX_CARDS, MAX_THROWN).unwrap() < 1 << f64::MANTISSA_DIGITS);

/// The low and the high ranks avoided, and the coefficient.
type Terms = Box<[([u8; 2], i16)]>;

/// What is kept of a hand.
#[derive(Clone, Copy)]
struct Kept {
    ranks: usize,
    jokers: usize,
}

pub struct Straights {
    ranks: usize,
    /// By kind: the bit of its rank, if it has one.
    bits: Vec<usize>,
    joker: Option<usize>,
    /// By set of ranks: the jokers that it needs to be a straight.
    lacking: Vec<usize>,
    /// By jokers and set of ranks kept.
    terms: Vec<Option<Terms>>,
    /// By `k` and `n`. Those of a single draw are below 2^53, so its sums are exact.
    binomials: Vec<Vec<f64>>,
    /// The pile's jokers, its other cards, and its cards in each set of low and of high ranks.
    jokers: usize,
    others: usize,
    in_ranks: [[u16; HALF_SETS]; 2],
}

impl Straights {
    /// `None` unless the target is a straight, and the ranks are few enough.
    pub fn of(abstraction: &Abstraction) -> Option<Self> {
        let Abstraction { target, ranks, ref kinds, ref evaluator, joker, .. } = *abstraction;
        if target.only() != Some(Category::Straight) || ranks > MAX_RANKS {
            return None;
        }
        let bit = |rank: Rank| 1 << rank.index();
        Some(Self {
            ranks,
            bits: kinds.iter().map(|kind| kind.seen_as.rank().map_or(0, bit)).collect(),
            joker,
            lacking: (0..1 << ranks).map(|set| evaluator.jokers_for_straight(set)).collect(),
            terms: vec![None; PLAY << ranks],
            binomials: vec![vec![1.0; abstraction.pile.len() + 1]],
            jokers: 0,
            others: 0,
            in_ranks: [[0; HALF_SETS]; 2],
        })
    }

    /// The odds of a straight if `size` cards are drawn and all are kept.
    pub fn keeping_all(&mut self, position: &HandAndPile, size: usize, steps: &mut u64) -> f64 {
        let kept = self.load(position, size);
        self.odds(kept, size, steps)
    }

    /// The odds after the best discard, when it is the last.
    pub fn best_last_discard(&mut self, position: &HandAndPile, steps: &mut u64) -> f64 {
        let room = MAX_THROWN.min(position.pile_size);
        let kept = self.load(position, room);
        let blanks = usize::from(position.hand[BLANK]).min(room);
        let mut best = self.odds(kept, blanks, steps);
        self.throw_more(kept, kept.ranks, blanks..room, &mut best, steps);
        best
    }

    /// Tries throwing further ranks out of `spare`. A joker is as good as any card drawn for it.
    fn throw_more(
        &mut self,
        kept: Kept,
        mut spare: usize,
        thrown: Range<usize>,
        best: &mut f64,
        steps: &mut u64,
    ) {
        while spare != 0 && !thrown.is_empty() {
            let fewer = Kept { ranks: kept.ranks ^ 1 << spare.trailing_zeros(), ..kept };
            spare &= spare - 1;
            // Whatever else goes, no more is kept than this, and no more drawn than there is room.
            let most = thrown.end.min(thrown.start + 1 + spare.count_ones() as usize);
            let upper_bound = self.odds(fewer, most, steps);
            if upper_bound > *best {
                let odds = if most == thrown.start + 1 {
                    upper_bound
                } else {
                    self.odds(fewer, thrown.start + 1, steps)
                };
                *best = best.max(odds);
                self.throw_more(fewer, spare, thrown.start + 1..thrown.end, best, steps);
            }
        }
    }

    /// Reads the pile, and prepares for draws of up to `size` cards.
    fn load(&mut self, position: &HandAndPile, size: usize) -> Kept {
        while self.binomials.len() <= size {
            let sums = self.binomials[self.binomials.len() - 1]
                .iter()
                .scan(0.0, |sum, ways| Some(std::mem::replace(sum, *sum + ways)));
            self.binomials.push(sums.collect());
        }
        let (mut copies, mut ranks) = ([0; MAX_RANKS], 0);
        for (kind, &bit) in self.bits.iter().enumerate().filter(|&(_, &bit)| bit != 0) {
            copies[bit.trailing_zeros() as usize] = position.pile[kind];
            if position.hand[kind] > 0 {
                ranks |= bit;
            }
        }
        let halves = copies[..self.ranks].chunks(self.ranks.div_ceil(2));
        for (sums, copies) in self.in_ranks.iter_mut().zip(halves) {
            for (rank, copies) in copies.iter().enumerate() {
                let (without, with) = sums.split_at_mut(1 << rank);
                with.iter_mut().zip(without).for_each(|(with, without)| *with = *without + copies);
            }
        }
        self.jokers = self.joker.map_or(0, |kind| position.pile[kind].into());
        self.others = position.pile_size - self.jokers;
        Kept { ranks, jokers: self.joker.map_or(0, |kind| position.hand[kind].into()) }
    }

    fn odds(&mut self, kept: Kept, size: usize, steps: &mut u64) -> f64 {
        let lacking = self.lacking[kept.ranks].saturating_sub(kept.jokers);
        if lacking > size {
            return 0.0;
        }
        let mut failures = 0.0;
        for drawn in 0..lacking.min(self.jokers + 1) {
            let jokers = kept.jokers + drawn;
            let terms = self.terms[jokers << self.ranks | kept.ranks].get_or_insert_with(|| {
                *steps += 1 + (1 << self.ranks >> kept.ranks.count_ones()) / 4;
                terms(&self.lacking, self.ranks, Kept { jokers, ..kept })
            });
            *steps += 1 + terms.len() as u64 / TERMS_PER_STEP;
            let ([low, high], binomials) = (&self.in_ranks, &self.binomials[size - drawn]);
            let term = |&(halves, coefficient): &([u8; 2], i16)| {
                let avoided = low[usize::from(halves[0])] + high[usize::from(halves[1])];
                f64::from(coefficient) * binomials[self.others - usize::from(avoided)]
            };
            failures += self.binomials[drawn][self.jokers] * terms.iter().map(term).sum::<f64>();
        }
        let total = self.binomials[size][self.others + self.jokers];
        (total - failures) / total
    }
}

/// The Möbius transform of failure, as a function of the ranks that a draw avoids.
fn terms(lacking: &[usize], ranks: usize, kept: Kept) -> Terms {
    let all = (1 << ranks) - 1;
    let missing = all ^ kept.ranks;
    let mut sets = vec![0_u16];
    for rank in (0..ranks).filter(|rank| missing >> rank & 1 == 1) {
        sets.extend_from_within(..);
        let half = sets.len() / 2;
        sets[half..].iter_mut().for_each(|set| *set |= 1 << rank);
    }
    let fails = |&avoided: &u16| i16::from(lacking[all ^ usize::from(avoided)] > kept.jokers);
    let mut coefficients: Vec<_> = sets.iter().map(fails).collect();
    mobius_transform(&mut coefficients);
    let low_ranks = ranks.div_ceil(2);
    let halves =
        |set: u16| [set % (1 << low_ranks), set >> low_ranks].map(|half| half.to_le_bytes()[0]);
    let terms = sets.into_iter().zip(coefficients).filter(|&(_, coefficient)| coefficient != 0);
    terms.map(|(set, coefficient)| (halves(set), coefficient)).collect()
}

/// Takes a value for each set, with sets as indices. Each becomes the coefficient of its set, so
/// that the coefficients of a set's subsets add up to its value.
pub fn mobius_transform<T: Copy + SubAssign>(values: &mut [T]) {
    for stride in (0..values.len().ilog2()).map(|member| 1 << member) {
        for pair in values.chunks_exact_mut(2 * stride) {
            let (without, with) = pair.split_at_mut(stride);
            with.iter_mut().zip(without).for_each(|(with, without)| *with -= *without);
        }
    }
}
