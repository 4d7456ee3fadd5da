//! Draw poker: hold any cards of a hand, and replace the rest once.
//!
//! 1. The question's diagram gives the category of every hand, once.
//! 2. These are added down to every subset: how many hands of each category contain it. Hands and
//!    subsets that differ by a swap of suits are alike, so one of each orbit is enough.
//! 3. A hold ends as the hands that contain it and none of the cards thrown. Inclusion and
//!    exclusion over the subsets of the deal gives that for all its holds at once.
//!
//! Only step 3 depends on the pays. It is in `pricing`. One hand needs no tables, and is in `holds`.

mod holds;
mod pricing;
mod symmetry;

use everyhand_runtime::{Control, binomial};

pub use self::holds::holds;
use self::symmetry::Symmetry;
use super::multisets::Multisets;
use super::tabulate::tabulate;
use crate::{Budget, Error, Pile, Program, Query, Result, narrow};

/// The category of a hand that has no answer, such as one that divides by zero.
const UNDEFINED: u8 = u8::MAX;

/// What a game is about. The query's one answer is a category, from 0 to below `categories`.
pub struct Game<'a> {
    pub program: &'a Program,
    pub pile: &'a Pile,
    pub query: &'a Query,
    pub categories: usize,
    pub size: usize,
}

/// All that pricing needs to know of the cards.
pub struct Tables {
    /// Of each kind, from the diagram's last level to its first.
    copies: Vec<usize>,
    categories: usize,
    size: usize,
    multisets: Multisets,
    /// The category of each whole hand.
    hands: Vec<u8>,
    /// For one hand of each orbit, the size of that orbit. 0 for the others.
    orbits: Vec<u8>,
    /// For each smaller subset, its orbit's row in `containing`.
    rows: Vec<u32>,
    /// For each category, the hands that contain the subset.
    containing: Vec<u64>,
}

impl Tables {
    /// `swaps` is a group of permutations of the pile that may leave the categories as they are.
    ///
    /// Gives nothing if the question is undefined for some hand.
    pub fn new(
        game: &Game,
        swaps: &[Vec<u16>],
        (limit, control): (u64, &Control),
    ) -> Result<Option<Self>> {
        let Game { program, pile, query, categories, size } = *game;
        let merged = pile.merged(program, &query.roots().collect::<Vec<_>>());
        let kinds: Vec<_> = merged.0.iter().rev().collect();
        let copies: Vec<_> = kinds.iter().map(|kind| kind.positions.len()).collect();
        binomial(copies.iter().sum(), size)
            .and_then(|deals| u64::try_from(deals).ok()?.checked_mul(size as u64))
            .ok_or(Error::TooCostly)?;
        let (multisets, mut symmetry) =
            (Multisets::new(copies.len(), size), Symmetry::new(&kinds, swaps));
        let (hands, orbits, rows, containing) = Default::default();
        let mut tables =
            Self { copies, categories, size, multisets, hands, orbits, rows, containing };
        let mut memory = control.reserve();
        memory.set(tables.bytes(&symmetry))?;
        let compiling = control.subtask(0.3);
        let budget = Budget::new(&compiling, limit);
        let category = |value| u8::try_from(value).unwrap_or(UNDEFINED);
        tables.hands =
            tabulate((program, pile, query), (&tables.multisets, size), &budget, category)?;
        if tables.hands.contains(&UNDEFINED) {
            return Ok(None);
        }
        while !tables.find_orbits(&mut symmetry, control)? {
            memory.set(tables.bytes(&symmetry))?;
        }
        control.advance(0.5);
        tables.add_down(&symmetry, control)?;
        control.advance(0.2);
        Ok(Some(tables))
    }

    /// With room for pricing, so that a job that cannot finish does not start.
    fn bytes(&self, symmetry: &Symmetry) -> usize {
        let (subsets, hands) = (self.multisets.first(self.size), self.multisets.count(self.size));
        let (subsets, hands) = (subsets as u64, hands as u64);
        // Where `usize` has 32 bits, this is also where the counts saturate.
        if hands.max(subsets) >= u32::MAX.into() {
            return usize::MAX;
        }
        // Subsets that some swap leaves as they are make for up to twice as many orbits.
        let rows = subsets.min(2 * subsets / symmetry.order() as u64);
        let bytes = 2 * hands + hands / 8 + 4 * subsets + 8 * (self.categories as u64 + 3) * rows;
        usize::try_from(bytes).unwrap_or(usize::MAX)
    }

    /// Returns false, after dropping them, if some of the swaps change a category.
    fn find_orbits(&mut self, symmetry: &mut Symmetry, control: &Control) -> Result<bool> {
        let Self { multisets, copies, hands, orbits, size, .. } = self;
        *orbits = vec![0; hands.len()];
        let mut uneven = Vec::new();
        symmetry.orbits(
            (multisets, copies),
            *size,
            control,
            |cards, index, images, different| {
                orbits[index] = different;
                if uneven.is_empty() && images.iter().any(|&image| hands[image] != hands[index]) {
                    uneven = cards.to_vec();
                }
            },
        )?;
        if !uneven.is_empty() {
            symmetry.keep_categories_around(&uneven, |sorted| hands[multisets.index(sorted)]);
        }
        Ok(uneven.is_empty())
    }

    /// A hand that contains a subset contains it with one card more, once for each card it lacks.
    fn add_down(&mut self, symmetry: &Symmetry, control: &Control) -> Result<()> {
        let (multisets, width) = (&self.multisets, self.categories);
        let (mut rows, mut containing) = (vec![0; multisets.first(self.size)], Vec::new());
        let mut sums = vec![0; width];
        for size in (0..self.size).rev() {
            let (first, larger) = (multisets.first(size), multisets.first(size + 1));
            let lacking = (self.size - size) as u64;
            symmetry.orbits((multisets, &self.copies), size, control, |cards, _, images, _| {
                sums.fill(0);
                self.each_larger(cards, |index, ways| {
                    if lacking == 1 {
                        sums[usize::from(self.hands[index])] += ways;
                    } else {
                        let row: &[u64] = &containing[rows[larger + index] as usize * width..];
                        sums.iter_mut().zip(row).for_each(|(sum, hands)| *sum += ways * hands);
                    }
                });
                let row = narrow(containing.len() / width);
                for image in images {
                    rows[first + image] = row;
                }
                containing.extend(sums.iter().map(|sum| sum / lacking));
            })?;
        }
        (self.rows, self.containing) = (rows, containing);
        Ok(())
    }

    /// Visits the index of each multiset with one card more, and the cards that can be that one.
    fn each_larger(&self, cards: &[usize], mut visit: impl FnMut(usize, u64)) {
        let term = |kind, place| self.multisets.term(kind, place);
        let mut others: usize = cards.iter().zip(1..).map(|(&kind, at)| term(kind, at)).sum();
        let mut place = 0;
        for (kind, &copies) in self.copies.iter().enumerate() {
            let below = place;
            while cards.get(place) == Some(&kind) {
                others = others - term(kind, place + 1) + term(kind, place);
                place += 1;
            }
            visit(others + term(kind, place), (copies - (place - below)) as u64);
        }
    }
}
