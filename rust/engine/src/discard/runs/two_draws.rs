//! The exact odds of a straight after a draw and then the best last discard.
//!
//! Draws are grouped by the new ranks that they bring, which settle the keeps worth trying. Further
//! copies of a rank in hand matter only if a keep throws that rank and could use it again. So only
//! those copies are told apart, and the others are counted together.

#![expect(clippy::range_plus_one, reason = "inclusive ranges make slower loops")]

use super::bounds::KeepRanking;
use super::formula::Formula;
use super::lattice::Lattice;
use super::{Copies, RankSet, members, total};
use crate::discard::{MAX_HAND, MAX_THROWN};

/// Work is counted in the terms of formulas, so many to a step of the budget.
const TERMS_PER_STEP: u64 = 32;
const TERMS_PER_HAND: u64 = 64;
const TERMS_PER_FORMULA: u64 = 8;

/// By the number of further copies drawn.
type WaysByCopies = [f64; MAX_HAND + 1];

/// A keep at the last discard.
#[derive(Clone, Copy)]
struct Keep<'a> {
    formula: &'a Formula,
    /// The chance of one draw.
    each: f64,
    bound: f64,
}

pub struct TwoDraws<'a> {
    lattice: &'a Lattice,
    last: &'a KeepRanking,
    lane: usize,
    kept: RankSet,
    pile: Copies,
    /// The pile less the cards drawn so far, and its size at the end of the draw.
    left: Copies,
    size: usize,
    /// The pile's cards that bring no new rank.
    idle: usize,
    /// By the size of the last draw: the chance of one.
    each: [f64; MAX_THROWN + 1],
    keeps: Vec<Keep<'a>>,
    /// The draws that lack a straight, and the sums of their odds and their bounds.
    misses: f64,
    odds: f64,
    bounds: f64,
    /// How far the odds may fall short of their bounds before they cease to matter.
    slack: f64,
    terms: u64,
}

impl<'a> TwoDraws<'a> {
    /// The odds and the steps taken. The keeps at the last discard are ranked in a lane of `last`.
    ///
    /// There are no odds if they prove to be more than `slack` below the bounds in `last`.
    pub fn odds(
        lattice: &'a Lattice,
        (last, lane): (&'a KeepRanking, usize),
        (pile, size): (&Copies, usize),
        (kept, drawn): (RankSet, usize),
        slack: f64,
    ) -> (Option<f64>, u64) {
        let formulas = &lattice.formulas;
        let all = formulas.ways(size, drawn);
        let mut this = Self {
            lattice,
            last,
            lane,
            kept,
            pile: *pile,
            left: *pile,
            size: size - drawn,
            idle: size - total(pile) + copies_of(kept, pile),
            each: std::array::from_fn(|last| 1.0 / formulas.ways(size - drawn, last)),
            keeps: Vec::new(),
            misses: 0.0,
            odds: 0.0,
            bounds: 0.0,
            slack: slack * all,
            terms: 0,
        };
        let others = members((formulas.is_run.len() - 1) ^ kept).filter(|&rank| pile[rank] > 0);
        let is_complete =
            this.extend(kept, others.fold(0, |set, rank| set | 1 << rank), drawn, 1.0);
        (is_complete.then(|| (all - this.misses + this.odds) / all), this.terms / TERMS_PER_STEP)
    }

    /// Adds the hands that have these ranks, and perhaps `others`. There are so many `ways` to draw
    /// one card of each new rank.
    fn extend(&mut self, hand: RankSet, mut others: RankSet, to_draw: usize, ways: f64) -> bool {
        self.add(hand, to_draw, ways);
        while others != 0 && to_draw > 0 {
            let rank = others.trailing_zeros() as usize;
            others &= others - 1;
            if !self.lattice.formulas.is_run[hand | 1 << rank] {
                self.left[rank] -= 1;
                let ways = ways * f64::from(self.pile[rank]);
                if !self.extend(hand | 1 << rank, others, to_draw - 1, ways) {
                    return false;
                }
                self.left[rank] += 1;
            }
        }
        self.bounds - self.odds <= self.slack
    }

    /// Adds the draws that leave just these ranks in hand, with `further` cards that bring none.
    fn add(&mut self, hand: RankSet, further: usize, ways: f64) {
        self.terms += TERMS_PER_HAND;
        let (first, bound) = self.last.best(hand, self.lane);
        let sum = if further == 0 {
            let mut sum = OddsSum::EMPTY;
            sum.add(ways, self.best_last_discard(hand, first, bound));
            sum
        } else {
            self.sum_over_copies(hand, further, first, bound)
        };
        self.misses += sum.ways;
        self.odds += sum.odds;
        self.bounds += sum.ways * bound;
    }

    /// With the pile as it is `left`. `first` is the keep with the highest `bound`.
    #[inline]
    fn best_last_discard(&mut self, hand: RankSet, first: RankSet, bound: f64) -> f64 {
        let mut best = self.chance(self.keep(first, bound), self.size);
        self.last.above(self.lattice, (hand, self.lane), best, |kept, bound| {
            if kept != first && bound > best {
                best = best.max(self.chance(self.keep(kept, bound), self.size));
            }
        });
        best
    }

    /// The same over every draw of the `further` cards. The `first` keep is summed alone, and the
    /// sum is only done again if another keep could beat it in some draw.
    #[inline]
    fn sum_over_copies(
        &mut self,
        hand: RankSet,
        further: usize,
        first: RankSet,
        bound: f64,
    ) -> OddsSum {
        let (keep, mut sum) = (self.keep(first, bound), OddsSum::EMPTY);
        self.keeps.clear();
        self.keeps.push(keep);
        let mut relevant = keep.formula.relevant & hand;
        self.spread_over(hand, relevant, further, &mut sum);
        self.last.above(self.lattice, (hand, self.lane), sum.least, |kept, bound| {
            if kept != first {
                // As in the bounds, the pile grows if it must, to hold the copies not yet drawn.
                let mut keep = self.keep(kept, bound);
                let others = total(&self.left) - copies_of(kept, &self.left);
                keep.bound = self.chance(keep, self.size.max(others));
                if keep.bound > sum.least {
                    relevant |= keep.formula.relevant & hand;
                    self.keeps.push(keep);
                }
            }
        });
        if self.keeps.len() > 1 {
            self.keeps.sort_unstable_by(|left, right| right.bound.total_cmp(&left.bound));
            sum = OddsSum::EMPTY;
            self.spread_over(hand, relevant, further, &mut sum);
        }
        sum
    }

    #[inline]
    fn keep(&self, kept: RankSet, bound: f64) -> Keep<'a> {
        let drawn = self.lattice.drawn(kept);
        Keep { formula: self.lattice.formulas.get(kept, drawn), each: self.each[drawn], bound }
    }

    #[inline]
    fn chance(&mut self, keep: Keep, size: usize) -> f64 {
        self.terms += TERMS_PER_FORMULA + keep.formula.terms();
        keep.each * self.lattice.formulas.wins(keep.formula, &self.left, size)
    }

    /// The ways to draw so many `further` copies of a rank in hand.
    #[inline]
    fn ways(&self, rank: usize, further: usize) -> f64 {
        let first = usize::from(self.kept >> rank & 1 == 0);
        self.lattice.formulas.ways(self.pile[rank].into(), first + further)
    }

    /// Sums the best of the keeps over the `further` cards, of which the `relevant` ranks matter.
    fn spread_over(&mut self, hand: RankSet, relevant: RankSet, further: usize, sum: &mut OddsSum) {
        let idle = self.idle - copies_of(relevant & self.kept, &self.pile);
        let mut rest = [0.0; MAX_HAND + 1];
        for (cards, ways) in rest[..=further].iter_mut().enumerate() {
            *ways = self.lattice.formulas.ways(idle, cards);
        }
        for rank in members(hand & !self.kept & !relevant) {
            for cards in (0..=further).rev() {
                let mut ways = 0.0;
                for own in 0..cards + 1 {
                    ways += self.ways(rank, own) * rest[cards - own];
                }
                rest[cards] = ways;
            }
        }
        self.spread(relevant, further, 1.0, &rest, sum);
    }

    /// Takes each number of copies of each of `ranks`. `rest` has the ways to draw the other cards.
    fn spread(
        &mut self,
        ranks: RankSet,
        further: usize,
        ways: f64,
        rest: &WaysByCopies,
        sum: &mut OddsSum,
    ) {
        if ranks == 0 || further == 0 {
            let mut ways = ways * rest[further];
            for rank in members(ranks & !self.kept) {
                ways *= f64::from(self.pile[rank]);
            }
            if ways > 0.0 {
                let mut best = 0.0_f64;
                for at in 0..self.keeps.len() {
                    if self.keeps[at].bound > best {
                        best = best.max(self.chance(self.keeps[at], self.size));
                    }
                }
                sum.add(ways, best);
            }
            return;
        }
        let rank = ranks.trailing_zeros() as usize;
        let before = self.left[rank];
        for taken in 0..further.min(before.into()) + 1 {
            let ways = ways * self.ways(rank, taken);
            self.spread(ranks & (ranks - 1), further - taken, ways, rest, sum);
            self.left[rank] = self.left[rank].wrapping_sub(1);
        }
        self.left[rank] = before;
    }
}

#[inline]
fn copies_of(ranks: RankSet, pile: &Copies) -> usize {
    let mut copies = 0;
    for rank in members(ranks) {
        copies += usize::from(pile[rank]);
    }
    copies
}

/// Over some draws: their number, the sum of their odds, and the lowest odds.
struct OddsSum {
    ways: f64,
    odds: f64,
    least: f64,
}

impl OddsSum {
    const EMPTY: Self = Self { ways: 0.0, odds: 0.0, least: f64::INFINITY };

    #[inline]
    fn add(&mut self, ways: f64, odds: f64) {
        self.ways += ways;
        self.odds += ways * odds;
        self.least = self.least.min(odds);
    }
}
