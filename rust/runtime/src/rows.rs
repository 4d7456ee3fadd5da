//! Rows of distinct positions in a deck, as users pass them in arrays.
//!
//! Rows are read in *batches* of 32, and turned on their side: a *column* holds one position of
//! each row, a row to each *lane* of a SIMD register. Comparing every two columns then finds the
//! repeats of all those rows at once, and a [`BatchJudge`] can answer them side by side too.
//!
//! ```text
//! rows   3 9 4      columns   3 7 0
//!        7 2 7                9 2 5      the first and last columns
//!        0 5 1                4 7 1      are equal in the second lane
//! ```

#![expect(clippy::inline_always, reason = "vector code must be inlined into its dispatch")]

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x32, u8x16, u8x32, u16x8, u16x16};

use crate::lanes::{Column, LANES, lanes_in};
use crate::{Control, Stopped, ratio};

/// About so many positions are handed to a thread at a time.
const CHUNK: usize = 1 << 16;
/// Positions are asked for from memory so many before they are needed.
const AHEAD: usize = 1024;
/// Wider rows are quicker to check one by one than by comparing every two columns.
const MOST_COMPARED: usize = 40;
/// One transposition makes so many columns, of twice as many rows.
const TRANSPOSED: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum BadRow {
    #[error("row {row} names position {position}, but the deck has {deck} cards")]
    NoSuchPosition { row: usize, position: i64, deck: usize },
    #[error("row {row} names position {position} twice")]
    RepeatedPosition { row: usize, position: i64 },
}

/// The rows end to end, in each type that is read without converting the whole array.
#[derive(Clone, Copy)]
pub enum Positions<'a> {
    Bytes(&'a [u8]),
    Words(&'a [u16]),
    Integers(&'a [i64]),
}

#[derive(Clone, Copy)]
pub struct Rows<'a> {
    pub positions: Positions<'a>,
    /// The positions in a row, and at least one.
    pub width: usize,
}

/// Up to 32 rows that have been checked.
#[derive(Clone, Copy)]
pub struct Batch<'a> {
    /// Each position's lowest byte. The lanes past the last row hold any bytes.
    pub columns: &'a [Column],
    positions: &'a [u16],
}

impl<'a> Batch<'a> {
    #[inline]
    pub fn row(self, lane: usize) -> &'a [u16] {
        &self.positions[lane * self.columns.len()..][..self.columns.len()]
    }
}

/// What one thread answers its batches with.
pub trait BatchJudge {
    type Answer: Clone + Default + Send;

    /// Writes an answer for each row. To use the instruction set of `simd`, it must be inlined.
    fn judge<S: Simd>(&mut self, simd: S, batch: Batch, answers: &mut [Self::Answer]);
}

impl Rows<'_> {
    pub fn count(self) -> usize {
        let positions = match self.positions {
            Positions::Bytes(all) => all.len(),
            Positions::Words(all) => all.len(),
            Positions::Integers(all) => all.len(),
        };
        positions / self.width
    }

    /// An answer for each row, or the first row that does not hold distinct positions below `deck`.
    pub fn answers<J: BatchJudge, E: From<Stopped> + From<BadRow>>(
        self,
        deck: usize,
        control: &Control,
        new_judge: impl Fn() -> J + Sync,
    ) -> Result<Vec<J::Answer>, E> {
        if self.width > deck {
            // Any row is bad. An array that was passed on its side may have millions of columns.
            self.check(0..self.count(), &mut vec![None; deck])?;
            return Ok(Vec::new());
        }
        let mut answers = vec![J::Answer::default(); self.count()];
        let rows = CHUNK.div_ceil(self.width).next_multiple_of(LANES);
        let chunks = (0..self.count()).step_by(rows).zip(answers.chunks_mut(rows));
        let bad_rows = control.run_workers(chunks, |queue| -> Result<_, Stopped> {
            let (mut reader, mut judge) = (Reader::new(self, deck), new_judge());
            while let Some((first, answers)) = queue.take() {
                control.check()?;
                // A literal width unrolls the loops over a row.
                let outcome = dispatch!(Level::new(), simd => match self.width {
                    5 => reader.read(simd, 5, first, &mut judge, answers),
                    7 => reader.read(simd, 7, first, &mut judge, answers),
                    width => reader.read(simd, width, first, &mut judge, answers),
                });
                if let Err(bad_row) = outcome {
                    return Ok(Some((first, bad_row)));
                }
                control.advance(ratio(answers.len(), self.count()));
            }
            Ok(None)
        })?;
        control.check()?;
        // Chunks are taken in order, so the first bad row is among these on any thread count.
        match bad_rows.into_iter().flatten().min_by_key(|&(first, _)| first) {
            Some((_, bad_row)) => Err(bad_row.into()),
            None => Ok(answers),
        }
    }

    #[cold]
    fn check(
        self,
        rows: impl Iterator<Item = usize>,
        last_rows: &mut [Option<usize>],
    ) -> Result<(), BadRow> {
        for row in rows {
            let span = row * self.width..(row + 1) * self.width;
            match self.positions {
                Positions::Bytes(all) => check_row(row, &all[span], last_rows)?,
                Positions::Words(all) => check_row(row, &all[span], last_rows)?,
                Positions::Integers(all) => check_row(row, &all[span], last_rows)?,
            }
        }
        Ok(())
    }
}

struct Reader<'a> {
    rows: Rows<'a>,
    /// For each position in the deck, the latest row that was checked alone and held it.
    last_rows: Vec<Option<usize>>,
    /// A batch that cannot be read in place, and room to load a register from its last position.
    copy: Vec<u16>,
    /// Padded to whole transpositions.
    columns: Vec<Column>,
}

impl<'a> Reader<'a> {
    fn new(rows: Rows<'a>, deck: usize) -> Self {
        let copy = vec![0; LANES * rows.width + TRANSPOSED];
        let columns = vec![[0; LANES]; rows.width.next_multiple_of(TRANSPOSED)];
        Self { rows, last_rows: vec![None; deck], copy, columns }
    }

    /// Checks and judges a row for each of `answers`, from the `first` on.
    #[inline(always)]
    fn read<S: Simd, J: BatchJudge>(
        &mut self,
        simd: S,
        width: usize,
        first: usize,
        judge: &mut J,
        answers: &mut [J::Answer],
    ) -> Result<(), BadRow> {
        let columns = &mut self.columns[..width.next_multiple_of(TRANSPOSED)];
        for (first, answers) in (first..).step_by(LANES).zip(answers.chunks_mut(LANES)) {
            let (start, length) = (first * width, LANES * width + TRANSPOSED);
            let positions = match self.rows.positions {
                Positions::Words(all) if start + length <= all.len() => &all[start..],
                Positions::Words(all) => copied(&all[start..], &mut self.copy),
                Positions::Bytes(all) => copied(&all[start..], &mut self.copy),
                Positions::Integers(all) => copied(&all[start..], &mut self.copy),
            };
            if let Some(later) = positions.get(AHEAD..AHEAD + LANES * width) {
                prefetch(later);
            }
            let positions = &positions[..length];
            transpose(simd, positions, width, columns);
            let columns = &columns[..width];
            let is_past_deck = reaches(simd, &positions[..LANES * width], self.last_rows.len());
            // In a large deck, two positions may only share their lowest byte.
            let suspects = if is_past_deck || width > MOST_COMPARED {
                u64::MAX
            } else {
                repeats(simd, columns)
            };
            if suspects != 0 {
                let lanes = lanes_in(suspects, answers.len());
                self.rows.check(lanes.map(|lane| first + lane), &mut self.last_rows)?;
            }
            judge.judge(simd, Batch { columns, positions }, answers);
        }
        Ok(())
    }
}

#[inline(always)]
fn copied<'c, P: Position>(positions: &[P], copy: &'c mut [u16]) -> &'c [u16] {
    for (word, position) in copy.iter_mut().zip(positions) {
        *word = position.saturated();
    }
    copy
}

/// Fetches rows past the larger caches, where they would push out the judge's tables.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
fn prefetch(positions: &[u16]) {
    #[cfg(target_arch = "x86_64")]
    for line in positions.chunks(32) {
        use std::arch::x86_64::{_MM_HINT_NTA, _mm_prefetch};
        #[expect(unsafe_code, reason = "a measured gain")]
        // SAFETY: every x86-64 processor has this instruction, and it is only a hint.
        unsafe {
            _mm_prefetch::<_MM_HINT_NTA>(line.as_ptr().cast());
        }
    }
}

#[inline(always)]
fn reaches<S: Simd>(simd: S, positions: &[u16], limit: usize) -> bool {
    let mut highest = u16x16::splat(simd, 0);
    for positions in positions.as_chunks().0 {
        highest = highest.max(u16x16::load_array_ref(simd, positions));
    }
    highest.simd_ge(u16::try_from(limit).unwrap_or(u16::MAX)).any_true()
}

#[inline(always)]
fn transpose<S: Simd>(simd: S, positions: &[u16], width: usize, columns: &mut [Column]) {
    let starts = (0..width).step_by(TRANSPOSED);
    for (start, columns) in starts.zip(columns.as_chunks_mut::<TRANSPOSED>().0) {
        let low = transposed(simd, &positions[start..], width);
        let high = transposed(simd, &positions[start + 2 * TRANSPOSED * width..], width);
        for index in 0..TRANSPOSED {
            columns[index] = low[index].combine(high[index]).to_array();
        }
    }
}

/// The first eight columns of sixteen rows. Four perfect shuffles swap rows and columns.
#[inline(always)]
fn transposed<S: Simd>(simd: S, positions: &[u16], width: usize) -> [u8x16<S>; TRANSPOSED] {
    let mut registers = [u8x16::splat(simd, 0); TRANSPOSED];
    // The first shuffle also drops the high bytes.
    for (row, register) in registers.iter_mut().enumerate() {
        let [first, second] = [row, row + TRANSPOSED].map(|row| row * width);
        let first = u16x8::from_slice(simd, &positions[first..][..TRANSPOSED]);
        let second = u16x8::from_slice(simd, &positions[second..][..TRANSPOSED]);
        *register = (first & 0xFF | second << 8).bitcast();
    }
    for _ in 0..3 {
        let before = registers;
        for index in 0..TRANSPOSED / 2 {
            (registers[2 * index], registers[2 * index + 1]) =
                before[index].interleave(before[index + TRANSPOSED / 2]);
        }
    }
    registers
}

/// A bit for each lane in which two columns are equal.
#[inline(always)]
fn repeats<S: Simd>(simd: S, columns: &[Column]) -> u64 {
    let mut are_equal = mask8x32::splat(simd, false);
    for (index, column) in columns.iter().enumerate() {
        let column = u8x32::load_array_ref(simd, column);
        for earlier in &columns[..index] {
            are_equal |= column.simd_eq(u8x32::load_array_ref(simd, earlier));
        }
    }
    are_equal.to_bitmask()
}

fn check_row<P: Position>(
    row: usize,
    positions: &[P],
    last_rows: &mut [Option<usize>],
) -> Result<(), BadRow> {
    let deck = last_rows.len();
    for &own in positions {
        let position = own.into();
        let Some(last_row) = last_rows.get_mut(usize::from(own.saturated())) else {
            return Err(BadRow::NoSuchPosition { row, position, deck });
        };
        if last_row.replace(row) == Some(row) {
            return Err(BadRow::RepeatedPosition { row, position });
        }
    }
    Ok(())
}

trait Position: Copy + Eq + Into<i64> + TryInto<u16> {
    /// A position that does not fit is past any deck.
    #[inline]
    fn saturated(self) -> u16 {
        self.try_into().unwrap_or(u16::MAX)
    }
}

impl Position for u8 {}
impl Position for u16 {}
impl Position for i64 {}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;

    #[derive(Debug, PartialEq, thiserror::Error)]
    #[error(transparent)]
    enum Error {
        Stopped(#[from] Stopped),
        BadRow(#[from] BadRow),
    }

    /// Answers with the row as the columns spell it.
    struct Speller;

    impl BatchJudge for Speller {
        type Answer = Vec<u8>;

        fn judge<S: Simd>(&mut self, _: S, batch: Batch, answers: &mut [Vec<u8>]) {
            for (lane, answer) in answers.iter_mut().enumerate() {
                *answer = batch.columns.iter().map(|column| column[lane]).collect();
            }
        }
    }

    fn read(positions: &[i64], width: usize, deck: usize) -> Result<Vec<Vec<u8>>, Error> {
        let rows = Rows { positions: Positions::Integers(positions), width };
        rows.answers(deck, &Control::new(2, 0), || Speller)
    }

    #[test]
    fn columns_and_checks_agree_with_reading_row_by_row() {
        let mut random = Random::new(0);
        for (width, deck) in
            [(1, 1), (5, 52), (7, 52), (8, 256), (9, 300), (17, 1000), (40, 52), (41, 52)]
        {
            let mut cards: Vec<i64> = (0..).take(deck).collect();
            let mut positions = Vec::new();
            for _ in 0..2_001 {
                for place in 0..width {
                    cards.swap(place, place + random.below(deck - place));
                }
                positions.extend(&cards[..width]);
            }
            let bytes = |row: &[i64]| row.iter().map(|at| at.to_le_bytes()[0]).collect();
            assert_eq!(
                read(&positions, width, deck),
                Ok(positions.chunks(width).map(bytes).collect())
            );

            for _ in 0..40 {
                let (mut spoilt, at) = (positions.clone(), random.below(positions.len()));
                let neighbour = spoilt[at - at % width + random.below(width)];
                spoilt[at] = [neighbour, neighbour, -1, 1_000, 1 << 16][random.below(5)];
                let row = at / width;
                let expected =
                    check_row(row, &spoilt[row * width..][..width], &mut vec![None; deck]).err();
                assert_eq!(read(&spoilt, width, deck).err(), expected.map(Error::BadRow));
            }
        }
    }
}
