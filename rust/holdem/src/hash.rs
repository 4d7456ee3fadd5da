//! From the summed keys of a hand's ranks to its slot in a table. The build script shares this.

pub const BUCKETS: usize = 1 << 13;
pub const SLOTS: usize = 1 << 17;

const _: () = assert!(BUCKETS.is_power_of_two() && SLOTS.is_power_of_two());

#[inline]
pub const fn bucket(key: u32) -> usize {
    (key >> (u32::BITS - BUCKETS.ilog2())) as usize
}

#[inline]
pub const fn slot(key: u32, pilot: u16) -> usize {
    (key as usize ^ pilot as usize) % SLOTS
}
