//! A byte for each of 32 hands, side by side in the *lanes* of a SIMD register.

#![expect(clippy::inline_always, reason = "vector code must be inlined into its dispatch")]

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32};

pub const LANES: usize = 32;
/// One card of each hand.
pub type Column = [u8; LANES];

/// Those of the first `lanes` whose bits are set, lowest first.
#[inline]
pub fn lanes_in(bits: u64, lanes: usize) -> impl Iterator<Item = usize> {
    let mut bits = bits & ((1 << lanes.min(LANES)) - 1);
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lane)
    })
}

/// Each lane's entry in a table of sixteen.
#[inline(always)]
pub fn look_up<S: Simd>(simd: S, table: &[u8; 16], indices: u8x32<S>) -> u8x32<S> {
    u8x32::block_splat(u8x16::load_array_ref(simd, table)).swizzle_dyn_within_blocks(indices)
}

/// Up to 256 bytes, to be looked up in each lane.
pub enum ByteTable {
    /// One term for an index's low four bits, and one for its high four. A sorted deck is like this.
    Sum([u8; 16], [u8; 16]),
    Blocks(Vec<[u8; 16]>),
}

impl ByteTable {
    pub fn new(entries: &[u8]) -> Self {
        let mut blocks = vec![[0_u8; 16]; entries.len().div_ceil(16).max(1)];
        blocks.as_flattened_mut()[..entries.len()].copy_from_slice(entries);
        let (low, mut high) = (blocks[0], [0; 16]);
        for (term, block) in high.iter_mut().zip(&blocks) {
            *term = block[0].wrapping_sub(low[0]);
        }
        let sums = (0..entries.len()).map(|index| low[index % 16].wrapping_add(high[index / 16]));
        if sums.eq(entries.iter().copied()) { Self::Sum(low, high) } else { Self::Blocks(blocks) }
    }

    #[inline(always)]
    pub fn look_up_all<S: Simd>(&self, simd: S, columns: &[Column], entries: &mut [u8x32<S>]) {
        // Each kind has a loop of its own, which is short enough to be unrolled.
        if let Self::Sum(low, high) = *self {
            for (entries, column) in entries.iter_mut().zip(columns) {
                *entries = Self::sum(simd, (&low, &high), u8x32::load_array_ref(simd, column));
            }
        } else {
            for (entries, column) in entries.iter_mut().zip(columns) {
                *entries = self.look_up(simd, u8x32::load_array_ref(simd, column));
            }
        }
    }

    #[inline(always)]
    fn sum<S: Simd>(simd: S, (low, high): (&[u8; 16], &[u8; 16]), indices: u8x32<S>) -> u8x32<S> {
        look_up(simd, low, indices & 15) + look_up(simd, high, indices >> 4)
    }

    #[inline(always)]
    pub fn look_up<S: Simd>(&self, simd: S, indices: u8x32<S>) -> u8x32<S> {
        let (within, mut block) = (indices & 15, indices >> 4);
        match self {
            Self::Sum(low, high) => Self::sum(simd, (low, high), indices),
            Self::Blocks(blocks) => {
                let mut entries = u8x32::splat(simd, 0);
                for table in blocks {
                    entries = block.simd_eq(0).select(look_up(simd, table, within), entries);
                    block -= 1;
                }
                entries
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    #[test]
    fn a_table_gives_its_entries() {
        let sorted: Vec<u8> = (0..52).map(|position| position % 4 * 16 + position / 4).collect();
        let scattered: Vec<u8> = (0..=255_u8).map(|index| index.wrapping_mul(index)).collect();
        assert!(matches!(ByteTable::new(&sorted), ByteTable::Sum(..)));
        for entries in [&sorted[..], &scattered, &scattered[..50], &scattered[..3]] {
            let table = ByteTable::new(entries);
            for (index, &entry) in (0..=255).zip(entries) {
                let found = dispatch!(Level::new(), simd => {
                    table.look_up(simd, u8x32::splat(simd, index)).to_array()
                });
                assert_eq!(found, [entry; LANES]);
            }
        }
    }
}
