//! Draws as rows of positions in a deck: listing them, and judging them.

use crate::combinations::advance;
use crate::judge::Face;
use crate::{Category, Control, Error, Job, Judge, Result};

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
            if advance(chosen, self.deck).is_none() {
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
    let judge = Judge::new(&job.rules);
    let faces: Vec<Face> = job.deck.iter().copied().map(Face::new).collect();
    let best_of = best_by_set(&job.rules.order);
    let rows = CHUNK.div_ceil(width);
    let chunks = positions.chunks(rows * width).zip(best.chunks_mut(rows)).enumerate();
    let faults = control.share(chunks, |queue| {
        let mut last_seen_in = vec![usize::MAX; faces.len()];
        while let Some((chunk, (positions, best))) = queue.take() {
            control.check()?;
            for ((row, positions), best) in
                (chunk * rows..).zip(positions.chunks_exact(width)).zip(best)
            {
                if let Err(fault) = check_row(row, positions, &mut last_seen_in) {
                    return Ok(Some((row, fault)));
                }
                let found = judge
                    .faces_contain(&positions.iter().map(|&position| faces[usize::from(position)]));
                *best = best_of[usize::from(found.bits())];
            }
        }
        Ok(None)
    })?;
    // Chunks are taken in order, so the first bad row is among these on any thread count.
    faults.into_iter().flatten().min_by_key(|&(row, _)| row).map_or(Ok(()), |(_, fault)| Err(fault))
}

#[inline]
fn check_row(row: usize, positions: &[u16], last_seen_in: &mut [usize]) -> Result<()> {
    let deck = last_seen_in.len();
    for position in positions.iter().copied().map(usize::from) {
        let Some(seen) = last_seen_in.get_mut(position) else {
            return Err(Error::NoSuchPosition { row, position, deck });
        };
        if std::mem::replace(seen, row) == row {
            return Err(Error::RepeatedPosition { row, position });
        }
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
