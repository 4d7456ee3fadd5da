//! Draws as rows of positions in a deck: listing them, and classifying them.

use std::array::from_fn;

use everyhand_runtime::{Control, next_combination};

use crate::evaluator::Evaluator;
use crate::job::MAX_CARDS;
use crate::packed::{NARROW, PackedCard, WIDE, is_narrow};
use crate::{Category, Error, Job, Kind, Result};

/// Positions handed to a thread at a time.
const CHUNK: usize = 1 << 17;
/// A power of two, so that a mask replaces the bounds check.
const TABLE_LEN: usize = MAX_CARDS.next_power_of_two();
/// The quick test for repeats gives each position one of this many bits.
const REPEAT_BITS: usize = 54;

// The sum of a row's bits must not wrap.
const _: () = assert!(MAX_CARDS <= 1 << (u64::BITS as usize - REPEAT_BITS));

/// Every draw once, in lexicographic order.
pub struct Draws {
    deck: usize,
    next: Option<Vec<usize>>,
}

impl Draws {
    pub fn new(deck: u16, size: u16) -> Self {
        Self { deck: deck.into(), next: (size <= deck).then(|| (0..size.into()).collect()) }
    }

    /// The next `rows` draws, or as many as are left, end to end.
    pub fn take(&mut self, rows: usize) -> Vec<u16> {
        let Some(chosen) = &mut self.next else {
            return Vec::new();
        };
        let mut positions = Vec::with_capacity(rows * chosen.len());
        for _ in 0..rows {
            #[expect(clippy::cast_possible_truncation, reason = "the deck's size came as a u16")]
            positions.extend(chosen.iter().map(|&position| position as u16));
            if next_combination(chosen, self.deck).is_none() {
                self.next = None;
                break;
            }
        }
        positions
    }
}

/// Writes to `best` the index of the best category of each row of `width` positions in the deck.
///
/// # Panics
///
/// If `width` is zero, or `best` does not have one entry for each row.
pub fn classify(
    job: &Job,
    positions: &[u16],
    width: usize,
    best: &mut [u8],
    control: &Control,
) -> Result<()> {
    assert!(width > 0 && positions.len() == width * best.len(), "one result for each row");
    let classify = if is_narrow(job) { classify_in::<NARROW> } else { classify_in::<WIDE> };
    classify(job, positions, width, best, control)
}

fn classify_in<const WORDS: usize>(
    job: &Job,
    positions: &[u16],
    width: usize,
    best: &mut [u8],
    control: &Control,
) -> Result<()> {
    let mut kinds = job.deck_kinds();
    let table = Table::<WORDS> {
        evaluator: Evaluator::new(&job.rules),
        deck: job.deck.len(),
        packed_cards: from_fn(|_| PackedCard::new(kinds.next().unwrap_or(Kind::Stone))),
        bits: from_fn(|position| 1 << (position % REPEAT_BITS)),
        best_of: best_by_set(&job.rules.order),
    };
    let rows = CHUNK.div_ceil(width);
    let chunks = positions.chunks(rows * width).zip(best.chunks_mut(rows)).enumerate();
    let bad_rows = control.run_workers(chunks, |queue| -> Result<_> {
        while let Some((chunk, (positions, best))) = queue.take() {
            control.check()?;
            // A literal width unrolls the loops over a row.
            let bad_row = match width {
                _ if WORDS == WIDE => table.classify(positions, width, best),
                5 => table.classify(positions, 5, best),
                6 => table.classify(positions, 6, best),
                7 => table.classify(positions, 7, best),
                8 => table.classify(positions, 8, best),
                _ => table.classify(positions, width, best),
            };
            if let Some(row) = bad_row {
                return Ok(Some(chunk * rows + row));
            }
        }
        Ok(None)
    })?;
    // Chunks are taken in order, so the first bad row is among these on any thread count.
    let first = bad_rows.into_iter().flatten().min();
    first.map_or(Ok(()), |row| check_row(row, &positions[row * width..][..width], job.deck.len()))
}

struct Table<'a, const WORDS: usize> {
    evaluator: Evaluator<'a>,
    deck: usize,
    /// By position.
    packed_cards: [PackedCard<WORDS>; TABLE_LEN],
    /// A bit for each position, to find repeats.
    bits: [u64; TABLE_LEN],
    best_of: Vec<u8>,
}

impl<const WORDS: usize> Table<'_, WORDS> {
    /// Stops at the first bad row, and returns its number.
    #[expect(clippy::inline_always, reason = "specialised for each width")]
    #[inline(always)]
    fn classify(&self, positions: &[u16], width: usize, best: &mut [u8]) -> Option<usize> {
        let deck = self.deck;
        let highest = positions.iter().fold(0, |highest, &position| position.max(highest));
        let is_in_range = usize::from(highest) < deck && width <= deck;
        for (row, best) in best.iter_mut().enumerate() {
            let positions = &positions[row * width..][..width];
            // Distinct bits add up without a carry, which clears most rows at once.
            let bits =
                positions.iter().map(|&position| self.bits[usize::from(position) % TABLE_LEN]);
            let (sum, union) =
                bits.fold((0, 0), |(sum, union), bit| (bit.wrapping_add(sum), union | bit));
            if (sum != union || !is_in_range) && check_row(row, positions, deck).is_err() {
                return Some(row);
            }
            let packed_cards = positions
                .iter()
                .map(|&position| &self.packed_cards[usize::from(position) % TABLE_LEN]);
            *best = self.best_of[usize::from(self.evaluator.contains_packed(&packed_cards).bits())];
        }
        None
    }
}

#[inline(never)]
fn check_row(row: usize, positions: &[u16], deck: usize) -> Result<()> {
    let mut seen = [0_u64; MAX_CARDS.div_ceil(64)];
    for position in positions.iter().copied().map(usize::from) {
        if position >= deck {
            return Err(Error::NoSuchPosition { row, position, deck });
        }
        let (word, bit) = (&mut seen[position / 64], 1 << (position % 64));
        if *word & bit != 0 {
            return Err(Error::RepeatedPosition { row, position });
        }
        *word |= bit;
    }
    Ok(())
}

/// The best member of every set of categories, indexed by the set's bits.
fn best_by_set(order: &[Category]) -> Vec<u8> {
    let mut best = vec![0; 1 << Category::COUNT];
    for &category in order.iter().rev() {
        let bit = 1 << category.index();
        for sets in best.chunks_exact_mut(2 * bit) {
            sets[bit..].fill(category as u8);
        }
    }
    best
}
