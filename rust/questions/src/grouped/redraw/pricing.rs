//! The best hold of every deal, and the categories that those holds end as.
//!
//! Holds of different sizes have different numbers of draws, so each is scaled to their least
//! common multiple. All is then whole numbers, and equal holds are exactly equal.

use std::iter::successors;
use std::ops::{Add, AddAssign, Mul, Neg, Sub};

use everyhand_runtime::{Control, binomial, ratio};

use super::Tables;
use crate::{Error, Result};

/// Threads take runs of hands that have about so many holds.
const CHUNK: usize = 1 << 21;

/// 64 bits are much faster than 128, and enough for most games.
trait Number:
    Copy
    + Default
    + Ord
    + Send
    + Sync
    + AddAssign
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Neg<Output = Self>
    + TryFrom<i128>
    + Into<i128>
{
    fn of(value: i128) -> Self {
        Self::try_from(value).ok().expect("the bound in `price` covers every number")
    }
}

impl Number for i64 {}
impl Number for i128 {}

impl Tables {
    /// The weight of each category under best holds. Pays are whole numbers, at least 0.
    ///
    /// Of equal holds, the one likelier to end as the first category is taken, then the second.
    pub fn price(&self, pays: &[i128], control: &Control) -> Result<Vec<i128>> {
        let deck: usize = self.copies.iter().sum();
        let choose = |n, k| binomial(n, k).and_then(|ways| i128::try_from(ways).ok());
        let plan = || {
            let draws = (0..=self.size).map(|held| choose(deck - self.size, self.size - held));
            let draws: Vec<_> = draws.collect::<Option<_>>()?;
            let mut possible = draws.iter().filter(|&&ways| ways > 0);
            let common =
                possible.try_fold(1, |all, &ways| (all / gcd(all, ways)).checked_mul(ways))?;
            let deals = choose(deck, self.size)?;
            let largest_value = pays.iter().max()?.checked_mul(common.max(deals))?;
            let bound = largest_value.max(deals.checked_mul(common)?.checked_mul(1 << self.size)?);
            let scales = draws.iter().map(|&ways| common.checked_div(ways).unwrap_or(0));
            Some((bound, scales.collect::<Vec<_>>()))
        };
        let (bound, scales) = plan().ok_or(Error::TooCostly)?;
        if i64::try_from(bound).is_ok() {
            self.price_in::<i64>(pays, &scales, control)
        } else {
            self.price_in::<i128>(pays, &scales, control)
        }
    }

    fn price_in<N: Number>(
        &self,
        pays: &[i128],
        scales: &[i128],
        control: &Control,
    ) -> Result<Vec<i128>> {
        let rows = || self.containing.chunks(self.categories);
        let paid = |row: &[u64]| row.iter().zip(pays).map(|(&n, pay)| i128::from(n) * pay).sum();
        // A whole hand has no row. Its category takes the place of one, after the others.
        let paid: Vec<_> = rows().map(paid).chain(pays.iter().copied()).map(N::of).collect();
        let scale = |hold: usize| N::of(scales[hold.count_ones() as usize]);
        let scales: Vec<_> = (0..1 << self.size).map(scale).collect();
        let (hands, chunk) = (self.hands.len(), CHUNK >> self.size);
        let found = control.run_workers((0..hands).step_by(chunk), |queue| -> Result<_> {
            let mut worker = Worker::new(self, &paid, &scales);
            while let Some(first) = queue.take() {
                control.check()?;
                let mut cards = self.multisets.at(first, self.size);
                let end = hands.min(first + chunk);
                for index in (first..end).filter(|&index| self.orbits[index] > 0) {
                    self.multisets.advance_to(index, &mut cards);
                    // The usual size, as a literal, unrolls the loops over the holds.
                    match self.size {
                        5 => worker.play(&cards[..5], index),
                        _ => worker.play(&cards, index),
                    }
                }
                control.advance(ratio(chunk, hands));
            }
            let by_category = &worker.weights[rows().len()..];
            let mut totals: Vec<i128> = by_category.iter().map(|&weight| weight.into()).collect();
            for (&weight, row) in worker.weights.iter().zip(rows()) {
                // The terms have both signs, and only their sum is sure to fit.
                for (total, &hands) in totals.iter_mut().zip(row) {
                    *total = total.wrapping_add(weight.into().wrapping_mul(hands.into()));
                }
            }
            Ok(totals)
        })?;
        Ok((0..self.categories).map(|c| found.iter().map(|totals| totals[c]).sum()).collect())
    }
}

fn gcd(a: i128, b: i128) -> i128 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The cards that a hold keeps.
#[derive(Clone, Copy, Default)]
struct Kept {
    size: usize,
    /// Among the subsets of that size.
    index: usize,
    row: usize,
}

/// A hold is a mask over the cards of the deal.
struct Worker<'a, N> {
    tables: &'a Tables,
    /// By row: the pays of all the hands that contain the subset.
    paid: &'a [N],
    /// By row: what it counts for in the result.
    weights: Vec<N>,
    /// By hold. 0 where the deck is too small to replace the other cards.
    scales: &'a [N],
    /// Where the subsets of each size start among the tables' rows.
    firsts: Vec<usize>,
    holds: Vec<Kept>,
    values: Vec<N>,
}

impl<'a, N: Number> Worker<'a, N> {
    fn new(tables: &'a Tables, paid: &'a [N], scales: &'a [N]) -> Self {
        let zeros = |length| vec![N::default(); length];
        let mut holds = vec![Kept::default(); scales.len()];
        holds[0].row = tables.rows[0] as usize;
        Self {
            tables,
            paid,
            weights: zeros(paid.len()),
            scales,
            firsts: (0..tables.size).map(|size| tables.multisets.first(size)).collect(),
            holds,
            values: zeros(scales.len()),
        }
    }

    #[expect(clippy::inline_always, reason = "specialised for five cards")]
    #[inline(always)]
    fn play(&mut self, cards: &[usize], index: usize) {
        let Tables { multisets, rows, hands, orbits, copies, .. } = self.tables;
        let (whole, row) = ((1 << cards.len()) - 1, self.row_of_category(hands[index].into()));
        let (holds, values) = (&mut self.holds[..=whole], &mut self.values[..=whole]);
        for (top, &card) in cards.iter().enumerate() {
            for rest in 0..(1 << top).min(whole - (1 << top)) {
                let Kept { size, index, .. } = holds[rest];
                let (size, index) = (size + 1, index + multisets.term(card, size));
                let row = rows[self.firsts[size] + index] as usize;
                holds[rest + (1 << top)] = Kept { size, index, row };
            }
        }
        holds[whole] = Kept { size: cards.len(), index, row };
        for (value, kept) in values.iter_mut().zip(&*holds) {
            *value = self.paid[kept.row];
        }
        exclude_supersets(values);
        let (mut hold, mut best, mut second) = (0, N::default(), N::default());
        for (at, (value, &scale)) in values.iter_mut().zip(self.scales).enumerate() {
            *value = *value * scale;
            second = second.max(best.min(*value));
            (hold, best) = if *value > best { (at, *value) } else { (hold, best) };
        }
        if second == best {
            hold = self.settle(best);
        }
        let ways = |run: &[usize]| match (copies[run[0]], run.len()) {
            (copies, 1) => copies as i128,
            (copies, taken) => binomial(copies, taken).map_or(0, u128::cast_signed),
        };
        let deals: i128 = cards.chunk_by(|a, b| a == b).map(ways).product();
        let weight = N::of(deals * i128::from(orbits[index])) * self.scales[hold];
        for (row, is_odd) in supersets(&self.holds, hold) {
            self.weights[row] += if is_odd { -weight } else { weight };
        }
    }

    /// The row of any whole hand of this category.
    fn row_of_category(&self, category: usize) -> usize {
        self.paid.len() - self.tables.categories + category
    }

    /// How many hands of this category contain the row's cards.
    fn hands_containing(&self, row: usize, category: usize) -> i128 {
        match self.tables.containing.get(row * self.tables.categories + category) {
            Some(&hands) => hands.into(),
            None if row == self.row_of_category(category) => 1,
            None => 0,
        }
    }

    /// The hold to take, of those that are worth `best`.
    fn settle(&self, best: N) -> usize {
        let chance = |hold: usize, category: usize| {
            let term = |(row, is_odd): (usize, bool)| {
                let hands = self.hands_containing(row, category);
                if is_odd { -hands } else { hands }
            };
            supersets(&self.holds, hold).map(term).sum::<i128>() * self.scales[hold].into()
        };
        let chances =
            |hold| (0..self.tables.categories).map(move |category| chance(hold, category));
        (0..self.scales.len())
            .filter(|&hold| self.values[hold] == best && self.scales[hold] != N::default())
            .max_by(|&a, &b| chances(a).cmp(chances(b)))
            .expect("holding every card is always possible")
    }
}

/// The row of each part of the deal that contains `hold`, and whether it has an odd number more.
fn supersets(holds: &[Kept], hold: usize) -> impl Iterator<Item = (usize, bool)> {
    let next = move |&part: &usize| (part + 1 < holds.len()).then_some((part + 1) | hold);
    successors(Some(hold), next)
        .map(move |part| (holds[part].row, (holds[part].size - holds[hold].size) % 2 == 1))
}

/// The Möbius transform: from the hands that contain each mask to those that have no more of it.
#[inline]
fn exclude_supersets<N: Number>(values: &mut [N]) {
    for bit in 0..values.len().ilog2() {
        for block in values.chunks_exact_mut(2 << bit) {
            let (without, with) = block.split_at_mut(1 << bit);
            without.iter_mut().zip(with).for_each(|(value, more)| *value = *value - *more);
        }
    }
}
