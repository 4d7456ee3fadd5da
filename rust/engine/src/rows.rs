//! Draws as rows of positions in a deck: listing them, and judging them.

use std::array::from_fn;

use everyhand_runtime::{Control, next_combination};

use crate::job::MAX_CARDS;
use crate::judge::Face;
use crate::{Card, Category, Error, Job, Judge, Result};

/// Positions handed to a thread at a time.
const CHUNK: usize = 1 << 17;

/// Every draw once, in dictionary order.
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
/// If `width` is zero.
pub fn classify(
    job: &Job,
    positions: &[u16],
    width: usize,
    best: &mut [u8],
    control: &Control,
) -> Result<()> {
    let table = Table {
        judge: Judge::new(&job.rules),
        deck: job.deck.len(),
        faces: from_fn(|position| Face::new(*job.deck.get(position).unwrap_or(&Card::Stone))),
        bits: from_fn(|position| 1 << (position % 54)),
        best_of: best_by_set(&job.rules.order),
    };
    let rows = CHUNK.div_ceil(width);
    let chunks = positions.chunks(rows * width).zip(best.chunks_mut(rows)).enumerate();
    let faults = control.run_workers(chunks, |queue| -> Result<_> {
        while let Some((chunk, (positions, best))) = queue.take() {
            control.check()?;
            // A literal width unrolls the loops over a row.
            let fault = match width {
                5 => table.classify(positions, 5, best),
                6 => table.classify(positions, 6, best),
                7 => table.classify(positions, 7, best),
                8 => table.classify(positions, 8, best),
                _ => table.classify(positions, width, best),
            };
            if let Some(row) = fault {
                return Ok(Some(chunk * rows + row));
            }
        }
        Ok(None)
    })?;
    // Chunks are taken in order, so the first bad row is among these on any thread count.
    let first = faults.into_iter().flatten().min();
    first.map_or(Ok(()), |row| check_row(row, &positions[row * width..][..width], job.deck.len()))
}

struct Table<'a> {
    judge: Judge<'a>,
    deck: usize,
    /// By position. The length lets a mask stand in for a bounds check.
    faces: [Face; 1024],
    /// One of 54 bits for each position, so that the sum of a row cannot wrap.
    bits: [u64; 1024],
    best_of: Vec<u8>,
}

impl Table<'_> {
    /// Stops at the first bad row, and returns its number.
    #[expect(clippy::inline_always, reason = "specialised for each width")]
    #[inline(always)]
    fn classify(&self, positions: &[u16], width: usize, best: &mut [u8]) -> Option<usize> {
        let deck = self.deck;
        let highest = positions.iter().fold(0, |highest, &position| position.max(highest));
        let plausible = usize::from(highest) < deck && width <= deck;
        for (row, best) in best.iter_mut().enumerate() {
            let positions = &positions[row * width..][..width];
            // Distinct bits add up without a carry, which clears most rows at once.
            let bits = positions.iter().map(|&position| self.bits[usize::from(position % 1024)]);
            let (sum, union) =
                bits.fold((0, 0), |(sum, union), bit| (bit.wrapping_add(sum), union | bit));
            if (sum != union || !plausible) && check_row(row, positions, deck).is_err() {
                return Some(row);
            }
            let faces = positions.iter().map(|&position| self.faces[usize::from(position % 1024)]);
            *best = self.best_of[usize::from(self.judge.faces_contain(&faces).bits())];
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
