//! Upper bounds on the odds of a straight, for every set of ranks at once.
//!
//! The bounds come from an easier game, in which the next draw leaves the pile's ranks as they were
//! and only makes it smaller. That errs only where a rank is drawn, thrown and then wanted again,
//! which is rare. A position is then just the ranks in hand, so the tables are dense. Eight piles
//! are worked on side by side, in the lanes of a vector.

use std::array;

use super::lattice::Lattice;
use super::{Copies, MAX_RANKS, RankSet, members, rank_count, subsets, total};
use crate::discard::MAX_THROWN;

pub const LANES: usize = 8;
/// More than the rounding error that each term of a sum can add.
const ROUNDING: f32 = 1e-6;
/// The low bits of a bound name its keep, so that a maximum carries its own argument.
const KEEP_BITS: u32 = (1 << MAX_RANKS) - 1;
/// The operations on vectors that count for one step of the budget.
const VECTORS_PER_STEP: usize = 48;

type PileLanes = [f32; LANES];

/// A plain loop, which the compiler turns into vector instructions.
#[inline]
fn lanes<T: Copy + Default>(of: impl Fn(usize) -> T) -> [T; LANES] {
    let mut all = [T::default(); LANES];
    for (at, value) in all.iter_mut().enumerate() {
        *value = of(at);
    }
    all
}

/// With an entry for each set of ranks.
fn table(lattice: &Lattice, value: f32) -> Vec<PileLanes> {
    vec![[value; LANES]; lattice.formulas.is_run.len()]
}

/// A bound for each keep, and for each hand the highest of its keeps.
pub struct KeepRanking {
    of_keep: Vec<PileLanes>,
    of_hand: Vec<PileLanes>,
}

impl KeepRanking {
    pub fn new(lattice: &Lattice) -> Self {
        Self { of_keep: table(lattice, 0.0), of_hand: table(lattice, 0.0) }
    }

    /// The most promising keep, and its bound.
    #[inline]
    pub fn best(&self, hand: RankSet, lane: usize) -> (RankSet, f64) {
        let bound = self.of_hand[hand][lane];
        ((bound.to_bits() & KEEP_BITS) as RankSet, bound.into())
    }

    /// Visits each keep of the hand whose bound is above the `floor`.
    #[inline]
    pub fn above(
        &self,
        lattice: &Lattice,
        (hand, lane): (RankSet, usize),
        floor: f64,
        mut visit: impl FnMut(RankSet, f64),
    ) {
        self.descend(lattice, hand, hand, lane, floor, &mut visit);
    }

    fn descend(
        &self,
        lattice: &Lattice,
        kept: RankSet,
        spare: RankSet,
        lane: usize,
        floor: f64,
        visit: &mut impl FnMut(RankSet, f64),
    ) {
        let bound = f64::from(self.of_keep[kept][lane]);
        if bound > floor {
            visit(kept, bound);
        }
        if lattice.can_shrink(kept) {
            let mut promising = 0;
            for rank in members(spare) {
                let bound = f64::from(self.of_hand[kept ^ 1 << rank][lane]);
                promising |= RankSet::from(bound > floor) << rank;
            }
            for rank in members(promising) {
                let lower = promising & ((1 << rank) - 1);
                self.descend(lattice, kept ^ 1 << rank, lower, lane, floor, visit);
            }
        }
    }

    /// Ranks the keeps, once they have their bounds. Each set's subsets must come before it.
    #[expect(clippy::cast_possible_truncation, reason = "a set has 13 bits")]
    fn rank(&mut self, lattice: &Lattice, sets: &[RankSet]) {
        let (of_keep, of_hand) = (&mut self.of_keep[..], &mut self.of_hand[..]);
        for &kept in sets {
            let (bounds, name) = (of_keep[kept], 1 + kept as u32);
            let mut best = lanes(|at| f32::from_bits((bounds[at].to_bits() | KEEP_BITS) + name));
            of_keep[kept] = best;
            for rank in members(if lattice.can_shrink(kept) { kept } else { 0 }) {
                let other = &of_hand[kept ^ 1 << rank];
                best = lanes(|at| if best[at] > other[at] { best[at] } else { other[at] });
            }
            of_hand[kept] = best;
        }
    }
}

/// Fills in rankings for some piles of one size.
pub struct Bounds<'a> {
    lattice: &'a Lattice,
    piles: [Copies; LANES],
    /// By rank.
    copies: [PileLanes; MAX_RANKS],
    size: usize,
    /// By place in `Lattice::covered`: the chance that a draw covers the set, as it is worked out
    /// and as it is used.
    precise: Vec<[f64; LANES]>,
    covers: Vec<PileLanes>,
    /// By set: its copies, and its odds part of the way through a draw.
    in_set: Vec<[u16; LANES]>,
    odds: Vec<PileLanes>,
    vectors: usize,
}

impl<'a> Bounds<'a> {
    /// With the rankings that go with it.
    pub const BYTES: usize = 12 * (size_of::<PileLanes>() << MAX_RANKS);

    pub fn new(lattice: &'a Lattice) -> Self {
        let sets = lattice.formulas.is_run.len();
        Self {
            lattice,
            piles: [[0; _]; _],
            copies: [[0.0; _]; _],
            size: 0,
            precise: vec![[0.0; LANES]; lattice.covered.len()],
            covers: vec![[0.0; LANES]; lattice.covered.len()],
            in_set: vec![[0; LANES]; sets],
            odds: table(lattice, 1.0),
            vectors: 0,
        }
    }

    /// The steps taken since the last call.
    pub fn take_steps(&mut self) -> u64 {
        (std::mem::take(&mut self.vectors) / VECTORS_PER_STEP) as u64
    }

    pub fn load(&mut self, piles: [Copies; LANES], size: usize) {
        (self.piles, self.size) = (piles, size);
        self.copies = array::from_fn(|rank| piles.map(|pile| pile[rank].into()));
        for rank in 0..self.in_set.len().ilog2() as usize {
            let (copies, (without, with)) =
                (piles.map(|pile| pile[rank]), self.in_set.split_at_mut(1 << rank));
            for (with, without) in with.iter_mut().zip(without) {
                *with = lanes(|at| without[at] + copies[at]);
            }
        }
    }

    /// Ranks the keeps at the last discard, when at most `gone` more cards have left the pile.
    pub fn last_discard(&mut self, gone: usize, ranking: &mut KeepRanking) {
        let (lattice, size) = (self.lattice, self.size - gone);
        self.cover(size);
        let surplus =
            lanes(|at| u16::try_from(total(&self.piles[at]).saturating_sub(size)).unwrap_or(0));
        let mut start = 0;
        for (&kept, &end) in lattice.open.iter().zip(&lattice.ends) {
            sum_terms(&lattice.terms[start..end], &self.covers, &mut ranking.of_keep[kept]);
            start = end;
            let mut excess = 0;
            for (surplus, in_kept) in surplus.iter().zip(&self.in_set[kept]) {
                excess |= surplus.saturating_sub(*in_kept);
            }
            if excess != 0 {
                self.raise_for_small_pile(kept, size, &mut ranking.of_keep[kept]);
            }
        }
        ranking.rank(lattice, &lattice.open);
        self.vectors += lattice.terms.len() + MAX_RANKS * lattice.open.len();
    }

    /// The other ranks' cards may not all fit in a pile of this `size`. Its winning draws are then
    /// among those of a pile that has them all.
    #[cold]
    fn raise_for_small_pile(&mut self, kept: RankSet, size: usize, odds: &mut PileLanes) {
        let (formulas, drawn) = (&self.lattice.formulas, self.lattice.drawn(kept));
        let formula = formulas.get(kept, drawn);
        for ((odds, pile), in_kept) in odds.iter_mut().zip(&self.piles).zip(self.in_set[kept]) {
            let others = total(pile) - usize::from(in_kept);
            if others > size {
                let wins = formulas.wins(formula, pile, others);
                *odds = to_f32(wins / formulas.ways(size, drawn)).min(1.0) + ROUNDING;
                self.vectors += 2 * formula.covers.len();
            }
        }
    }

    fn cover(&mut self, size: usize) {
        let Lattice { formulas, covered, transform, .. } = self.lattice;
        for (avoids, &(drawn, set)) in self.precise.iter_mut().zip(covered) {
            let (each, copies) = (1.0 / formulas.ways(size, drawn), &self.in_set[set]);
            *avoids =
                lanes(|at| each * formulas.ways(size.saturating_sub(copies[at].into()), drawn));
        }
        for &(with, without) in transform {
            self.precise[with] = lanes(|at| self.precise[without][at] - self.precise[with][at]);
        }
        for (cover, precise) in self.covers.iter_mut().zip(&self.precise) {
            *cover = lanes(|at| to_f32(precise[at]));
        }
        self.vectors += 16 * covered.len();
    }

    /// Bounds the keeps that draw `drawn` cards with a discard to follow, as ranked in `last`.
    /// Only those are wanted that have at least `fewest` ranks, all of them `held`.
    pub fn draw(
        &mut self,
        drawn: usize,
        (held, fewest): (RankSet, usize),
        last: &KeepRanking,
        next: &mut KeepRanking,
    ) {
        let (lattice, odds) = (self.lattice, &mut self.odds[..]);
        let most = lattice.hand_size - drawn;
        // Without a branch, which would be hard to predict.
        let (mut sets, mut count) = (vec![0; lattice.open.len()], 0);
        for &set in &lattice.open {
            sets[count] = set;
            count += usize::from(rank_count(set & held) >= fewest.min(most));
        }
        sets.truncate(count);
        for &set in &sets {
            odds[set] = last.of_hand[set];
        }
        // A set is updated before its supersets, so one table holds both layers.
        for before in (0..drawn).rev() {
            sets.truncate(sets.partition_point(|&set| rank_count(set) <= most + before));
            let each = to_f32(everyhand_runtime::ratio(1, self.size - before));
            for &set in &sets {
                let (own, mut gain) = (odds[set], [0.0; LANES]);
                for rank in members(lattice.all ^ set) {
                    let (with, copies) = (&odds[set | 1 << rank], &self.copies[rank]);
                    gain = lanes(|at| gain[at] + copies[at] * (with[at] - own[at]));
                }
                odds[set] = lanes(|at| own[at] + each * gain[at] + ROUNDING);
            }
            self.vectors += MAX_RANKS * sets.len();
        }
        for &kept in sets.iter().filter(|&&set| lattice.drawn(set) == drawn) {
            next.of_keep[kept] = odds[kept];
        }
        self.vectors += 2 * lattice.open.len();
    }

    /// Ranks the keeps that `draw` has bounded.
    pub fn rank(&self, (held, fewest): (RankSet, usize), next: &mut KeepRanking) {
        let lattice = self.lattice;
        let fewest = fewest.min(lattice.hand_size.saturating_sub(MAX_THROWN));
        let is_wanted = |&set: &RankSet| {
            (fewest..=lattice.hand_size).contains(&rank_count(set)) && !lattice.formulas.is_run[set]
        };
        let sets: Vec<_> = subsets(held).filter(is_wanted).collect();
        // A hand that is all kept draws nothing. Any other keep has a bound by now.
        for &kept in sets.iter().filter(|&&set| lattice.drawn(set) == 0) {
            next.of_keep[kept] = [ROUNDING; LANES];
        }
        next.rank(lattice, &sets);
    }
}

/// Inlined, this is split into vectors of odd sizes, and takes twice as long.
#[inline(never)]
fn sum_terms(terms: &[(u16, i16)], covers: &[PileLanes], sum: &mut PileLanes) {
    let mut odds = [ROUNDING; LANES];
    for &(place, coefficient) in terms {
        let (times, cover) = (f32::from(coefficient), &covers[usize::from(place)]);
        odds = lanes(|at| odds[at] + (times * cover[at] + ROUNDING));
    }
    *sum = odds;
}

#[expect(clippy::cast_possible_truncation, reason = "`ROUNDING` allows for it")]
#[inline]
fn to_f32(value: f64) -> f32 {
    value as f32
}
