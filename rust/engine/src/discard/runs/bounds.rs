//! Upper bounds on the odds of a straight, for every set of ranks at once.
//!
//! The bounds come from an easier game, in which the next draw leaves the pile's ranks as they were
//! and only makes it smaller. That errs only where a rank is drawn, thrown and then wanted again,
//! which is rare. A position is then just the ranks in hand, so the tables are dense. Eight piles
//! are worked on side by side, in the lanes of a vector.

use std::array;

use super::formula::Formulas;
use super::{Copies, MAX_RANKS, Ranks, members, size_of, subsets, total};
use crate::discard::MAX_THROWN;

pub const LANES: usize = 8;
/// More than the rounding error that each term of a sum can add.
const ROUNDING: f32 = 1e-6;
/// The low bits of a bound name its keep, so that a maximum carries its own argument.
const KEEP_BITS: u32 = (1 << MAX_RANKS) - 1;
/// The operations on vectors that count for one step of the budget.
const VECTORS_PER_STEP: usize = 48;

type Lanes = [f32; LANES];

/// A plain loop, which the compiler turns into vector instructions.
#[inline]
fn lanes<T: Copy + Default>(of: impl Fn(usize) -> T) -> [T; LANES] {
    let mut all = [T::default(); LANES];
    for (at, value) in all.iter_mut().enumerate() {
        *value = of(at);
    }
    all
}

/// The straight's sets of ranks, for one deck and size of hand.
pub struct Lattice {
    pub formulas: Formulas,
    hand_size: usize,
    all: Ranks,
    /// The sets that a hand can hold without a straight, smallest first.
    open: Vec<Ranks>,
    /// The sets that their formulas cover and all subsets of those, each with the size of its draw.
    covered: Vec<(usize, Ranks)>,
    /// The Möbius transform from avoiding to covering: each place in `covered`, and one with a rank
    /// fewer.
    transform: Vec<(usize, usize)>,
    /// The formulas of the open sets end to end, as places in `covered` and coefficients, and where
    /// each ends.
    terms: Vec<(u16, i16)>,
    ends: Vec<usize>,
}

impl Lattice {
    /// The deck has cards of `all` these ranks.
    pub fn new(formulas: Formulas, hand_size: usize, all: Ranks) -> Self {
        let is_open = |&set: &Ranks| size_of(set) <= hand_size && !formulas.is_run[set];
        let mut open: Vec<_> = subsets(all).filter(is_open).collect();
        open.sort_by_key(|&set| size_of(set));
        let (mut covered, mut terms, mut ends) = (Vec::new(), Vec::new(), Vec::new());
        let mut places = vec![vec![None; formulas.is_run.len()]; MAX_THROWN + 1];
        for &kept in &open {
            let drawn = MAX_THROWN.min(hand_size - size_of(kept));
            for &(set, coefficient) in &formulas.get(kept, drawn).covers {
                if places[drawn][set].is_none() {
                    for part in subsets(set) {
                        places[drawn][part].get_or_insert_with(|| {
                            covered.push((drawn, part));
                            covered.len() - 1
                        });
                    }
                }
                let place = places[drawn][set].and_then(|place| u16::try_from(place).ok());
                let term = place.zip(i16::try_from(coefficient).ok());
                terms.push(term.expect("sets of up to five ranks are few, with few subsets"));
            }
            ends.push(terms.len());
        }
        let mut transform = Vec::new();
        for bit in (0..MAX_RANKS).map(|rank| 1 << rank) {
            let with = covered.iter().enumerate().filter(|(_, (_, set))| set & bit != 0);
            transform.extend(with.filter_map(|(at, &(n, set))| Some((at, places[n][set ^ bit]?))));
        }
        Self { formulas, hand_size, all, open, covered, transform, terms, ends }
    }

    /// The cards drawn to these ranks, when all others go that can.
    #[inline]
    pub fn drawn(&self, kept: Ranks) -> usize {
        MAX_THROWN.min(self.hand_size - size_of(kept))
    }

    /// Whether throwing one of these ranks would draw a further card.
    #[inline]
    fn can_shrink(&self, kept: Ranks) -> bool {
        size_of(kept) + MAX_THROWN > self.hand_size
    }

    fn table(&self, value: f32) -> Vec<Lanes> {
        vec![[value; LANES]; self.formulas.is_run.len()]
    }
}

/// A bound for each keep, and for each hand the highest of its keeps.
pub struct Ranking {
    of_keep: Vec<Lanes>,
    of_hand: Vec<Lanes>,
}

impl Ranking {
    pub fn new(lattice: &Lattice) -> Self {
        Self { of_keep: lattice.table(0.0), of_hand: lattice.table(0.0) }
    }

    /// The most promising keep, and its bound.
    #[inline]
    pub fn best(&self, hand: Ranks, lane: usize) -> (Ranks, f64) {
        let bound = self.of_hand[hand][lane];
        ((bound.to_bits() & KEEP_BITS) as Ranks, bound.into())
    }

    /// Visits each keep of the hand whose bound is above the `floor`.
    #[inline]
    pub fn above(
        &self,
        lattice: &Lattice,
        (hand, lane): (Ranks, usize),
        floor: f64,
        mut visit: impl FnMut(Ranks, f64),
    ) {
        self.descend(lattice, hand, hand, lane, floor, &mut visit);
    }

    fn descend(
        &self,
        lattice: &Lattice,
        kept: Ranks,
        spare: Ranks,
        lane: usize,
        floor: f64,
        visit: &mut impl FnMut(Ranks, f64),
    ) {
        let bound = f64::from(self.of_keep[kept][lane]);
        if bound > floor {
            visit(kept, bound);
        }
        if lattice.can_shrink(kept) {
            let mut worth = 0;
            for rank in members(spare) {
                let bound = f64::from(self.of_hand[kept ^ 1 << rank][lane]);
                worth |= Ranks::from(bound > floor) << rank;
            }
            for rank in members(worth) {
                let lower = worth & ((1 << rank) - 1);
                self.descend(lattice, kept ^ 1 << rank, lower, lane, floor, visit);
            }
        }
    }

    /// Ranks the keeps, once they have their bounds. Each set's subsets must come before it.
    #[expect(clippy::cast_possible_truncation, reason = "a set has 13 bits")]
    fn rank(&mut self, lattice: &Lattice, sets: &[Ranks]) {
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
    copies: [Lanes; MAX_RANKS],
    size: usize,
    /// By place in `Lattice::covered`: the chance that a draw covers the set, as it is worked out
    /// and as it is used.
    precise: Vec<[f64; LANES]>,
    covers: Vec<Lanes>,
    /// By set: its copies, and its odds part of the way through a draw.
    in_set: Vec<[u16; LANES]>,
    odds: Vec<Lanes>,
    vectors: usize,
}

impl<'a> Bounds<'a> {
    /// With the rankings that go with it.
    pub const BYTES: usize = 12 * (std::mem::size_of::<Lanes>() << MAX_RANKS);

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
            odds: lattice.table(1.0),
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
    pub fn last_discard(&mut self, gone: usize, ranking: &mut Ranking) {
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
                self.mend(kept, size, &mut ranking.of_keep[kept]);
            }
        }
        ranking.rank(lattice, &lattice.open);
        self.vectors += lattice.terms.len() + MAX_RANKS * lattice.open.len();
    }

    /// The other ranks' cards may not all fit in a pile of this `size`. Its winning draws are then
    /// among those of a pile that has them all.
    #[cold]
    fn mend(&mut self, kept: Ranks, size: usize, odds: &mut Lanes) {
        let (formulas, drawn) = (&self.lattice.formulas, self.lattice.drawn(kept));
        let formula = formulas.get(kept, drawn);
        for ((odds, pile), in_kept) in odds.iter_mut().zip(&self.piles).zip(self.in_set[kept]) {
            let others = total(pile) - usize::from(in_kept);
            if others > size {
                let wins = formulas.wins(formula, pile, others);
                *odds = narrowed(wins / formulas.ways(size, drawn)).min(1.0) + ROUNDING;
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
            *cover = lanes(|at| narrowed(precise[at]));
        }
        self.vectors += 16 * covered.len();
    }

    /// Bounds the keeps that draw `drawn` cards with a discard to follow, as ranked in `last`.
    /// Only those are wanted that have at least `fewest` ranks, all of them `held`.
    pub fn draw(
        &mut self,
        drawn: usize,
        (held, fewest): (Ranks, usize),
        last: &Ranking,
        next: &mut Ranking,
    ) {
        let (lattice, odds) = (self.lattice, &mut self.odds[..]);
        let most = lattice.hand_size - drawn;
        // Without a branch, which would be hard to predict.
        let (mut sets, mut count) = (vec![0; lattice.open.len()], 0);
        for &set in &lattice.open {
            sets[count] = set;
            count += usize::from(size_of(set & held) >= fewest.min(most));
        }
        sets.truncate(count);
        for &set in &sets {
            odds[set] = last.of_hand[set];
        }
        // A set is updated before its supersets, so one table holds both layers.
        for before in (0..drawn).rev() {
            sets.truncate(sets.partition_point(|&set| size_of(set) <= most + before));
            let each = narrowed(everyhand_runtime::ratio(1, self.size - before));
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
    pub fn rank(&self, (held, fewest): (Ranks, usize), next: &mut Ranking) {
        let lattice = self.lattice;
        let fewest = fewest.min(lattice.hand_size.saturating_sub(MAX_THROWN));
        let is_wanted = |&set: &Ranks| {
            (fewest..=lattice.hand_size).contains(&size_of(set)) && !lattice.formulas.is_run[set]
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
fn sum_terms(terms: &[(u16, i16)], covers: &[Lanes], sum: &mut Lanes) {
    let mut odds = [ROUNDING; LANES];
    for &(place, coefficient) in terms {
        let (times, cover) = (f32::from(coefficient), &covers[usize::from(place)]);
        odds = lanes(|at| odds[at] + (times * cover[at] + ROUNDING));
    }
    *sum = odds;
}

#[expect(clippy::cast_possible_truncation, reason = "`ROUNDING` allows for it")]
#[inline]
fn narrowed(value: f64) -> f32 {
    value as f32
}
