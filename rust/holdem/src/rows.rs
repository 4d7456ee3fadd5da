//! Strengths of many hands, given as rows of positions in the standard deck.

use everyhand_runtime::Control;

use crate::hand::{CARDS, Hand};
use crate::{Card, Error, Result, Strength};

/// Rows handed to a thread at a time.
const CHUNK: usize = 1 << 15;

/// Writes to `strengths` that of each row of `width` positions.
///
/// # Panics
///
/// If `strengths` does not have one entry for each row.
pub fn rank_rows<P: Copy + Sync + TryInto<u8>>(
    positions: &[P],
    width: usize,
    strengths: &mut [Strength],
    control: &Control,
) -> Result<()> {
    let rank = match width {
        5 => rank_chunk::<P, 5>,
        6 => rank_chunk::<P, 6>,
        7 => rank_chunk::<P, 7>,
        _ => return Err(Error::HandSize(width)),
    };
    assert_eq!(positions.len(), width * strengths.len(), "one result for each row");
    let chunks = positions.chunks(CHUNK * width).zip(strengths.chunks_mut(CHUNK)).enumerate();
    let bad_rows = control.run_workers(chunks, |queue| -> Result<_> {
        while let Some((chunk, (positions, strengths))) = queue.take() {
            control.check()?;
            if let Some(row) = rank(positions, strengths) {
                return Ok(Some(chunk * CHUNK + row));
            }
        }
        Ok(None)
    })?;
    // Chunks are taken in order, so the first bad row is among these on any thread count.
    let first = bad_rows.into_iter().flatten().min();
    first.map_or(Ok(()), |row| Err(error_in(row, &positions[row * width..][..width])))
}

/// Stops at the first bad row, and returns its number.
fn rank_chunk<P: Copy + TryInto<u8>, const WIDTH: usize>(
    positions: &[P],
    strengths: &mut [Strength],
) -> Option<usize> {
    let (rows, _) = positions.as_chunks::<WIDTH>();
    for (row, (positions, strength)) in rows.iter().zip(strengths).enumerate() {
        let hand: Hand = positions.iter().map(|&position| CARDS[byte(position)]).sum();
        // A repeated card carries, and a position past the deck adds nothing: either loses a bit.
        if hand.len() != WIDTH {
            return Some(row);
        }
        *strength = hand.strength();
    }
    None
}

#[inline]
fn byte(position: impl TryInto<u8>) -> usize {
    position.try_into().unwrap_or(u8::MAX).into()
}

fn error_in<P: Copy + TryInto<u8>>(row: usize, positions: &[P]) -> Error {
    let positions: Vec<usize> = positions.iter().map(|&position| byte(position)).collect();
    let repeat = (1..positions.len()).find(|&at| positions[..at].contains(&positions[at]));
    match repeat.map(|at| positions[at]) {
        Some(position) if position < Card::COUNT => Error::RepeatedPosition { row, position },
        _ => Error::NoSuchPosition(row),
    }
}
