//! The states at one level, kept apart by the number of cards that they have yet to take.
//!
//! That is how threads share a wide level without locks. Each fills the table for one number of
//! cards left, from the tables whose moves lead there, which nobody changes meanwhile.

use everyhand_runtime::Control;

use crate::Result;

/// With fewer states than this, starting a thread would not pay.
const FEWEST_SHARED: usize = 1 << 11;
/// Work and memory are reported once in so many states.
pub const BATCH: usize = 1 << 10;

/// Applies `work` to each number of cards left, where `sizes` has the states that it will read.
pub fn for_each_left<T: Send>(
    sizes: &[usize],
    control: &Control,
    work: impl Fn(usize) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    if sizes.iter().sum::<usize>() < FEWEST_SHARED {
        let mut done = Vec::with_capacity(sizes.len());
        for left in 0..sizes.len() {
            done.push(work(left)?);
        }
        return Ok(done);
    }
    let lefts: Vec<_> = (0..sizes.len()).collect();
    control.map(&lefts, |&left| sizes[left], |&left| work(left))
}

/// Room for the states that so many reads may make. Small diagrams come by the hundred, and
/// growing their tables step by step would cost more than filling them.
pub fn room_for(reads: usize) -> usize {
    reads.min(64)
}

/// Where each table starts when the states are numbered through them all.
pub fn starts(sizes: impl Iterator<Item = usize>) -> Vec<usize> {
    sizes.scan(0, |next, size| Some(std::mem::replace(next, *next + size))).collect()
}

/// A state in a large table costs more than one in a small one, since it is seldom in the cache.
pub fn steps_for(states: usize, table: usize) -> u64 {
    let states = states as u64;
    match table {
        0..50_000 => states,
        50_000..500_000 => 2 * states,
        _ => 3 * states,
    }
}
