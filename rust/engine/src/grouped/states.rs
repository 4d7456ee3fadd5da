//! The table of the dynamic program for one context: for each key, a polynomial in the cards drawn.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use everyhand_runtime::{Control, Reservation};
use rustc_hash::FxHashMap;

use super::automaton::State;
use super::symmetry::Transfer;
use crate::Result;

/// The integers modulo 2^64 or 2^128.
///
/// Terms of an inclusion-exclusion sum may be negative or huge, but the final counts fit the type.
/// Sums and products that wrap therefore still end on the exact value.
pub trait Ring: Copy + Eq + From<u8> + Into<u128> + Send + Sync {
    fn widened(value: u16) -> Self;
    fn wrapped(value: u128) -> Self;
    fn plus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
    fn negated(self) -> Self;
}

macro_rules! wrapping_ring {
    ($($integer:ty),*) => {$(
        impl Ring for $integer {
            fn widened(value: u16) -> Self {
                value.into()
            }

            #[allow(clippy::cast_possible_truncation, reason = "the ring wraps")]
            fn wrapped(value: u128) -> Self {
                value as Self
            }

            #[inline]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline]
            fn times(self, other: Self) -> Self {
                self.wrapping_mul(other)
            }

            #[inline]
            fn negated(self) -> Self {
                self.wrapping_neg()
            }
        }
    )*};
}

wrapping_ring!(u64, u128);

/// Room for this many states is taken at once, and is not worth giving back.
const FEW: usize = 16;

/// The suit state in each slot. A suit that is not tracked counts as `ACCEPT`.
pub type Key<const SLOTS: usize> = [State; SLOTS];

/// Hashes eight 16-bit fields at a time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Fields<const SLOTS: usize>(pub [u16; SLOTS]);

impl<const SLOTS: usize> Hash for Fields<SLOTS> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        const { assert!(SLOTS.is_multiple_of(8)) };
        for fields in self.0.as_chunks::<8>().0 {
            let word = fields.iter().rev().fold(0, |word, &field| word << 16 | u128::from(field));
            hasher.write_u128(word);
        }
    }
}

/// The ways to have drawn `lowest` cards, one more, and so on: `width` numbers for each of these
/// degrees, one for each assignment.
#[derive(Clone, Copy)]
pub struct Polynomial<'a, N> {
    pub lowest: usize,
    pub width: usize,
    pub ways: &'a [N],
}

pub struct States<'a, N, const SLOTS: usize> {
    /// The numbers of cards drawn that occur here, and can still lead to a wanted size.
    pub degrees: Range<usize>,
    starts: FxHashMap<Fields<SLOTS>, usize>,
    /// Each key with its width.
    keys: Vec<(Key<SLOTS>, usize)>,
    ways: Vec<N>,
    memory: Reservation<'a>,
}

impl<'a, N: Ring, const SLOTS: usize> States<'a, N, SLOTS> {
    pub fn new(degrees: Range<usize>, control: &'a Control) -> Self {
        Self {
            degrees,
            starts: FxHashMap::default(),
            keys: Vec::new(),
            ways: Vec::new(),
            memory: control.reserve(),
        }
    }

    /// Adds `source` times `transfer` to the key's polynomial, without degrees above `highest`.
    #[inline]
    pub fn add(
        &mut self,
        key: Key<SLOTS>,
        source: Polynomial<N>,
        transfer: &Transfer<N>,
        highest: usize,
    ) -> Result<()> {
        let size = self.degrees.len() * transfer.width;
        if self.ways.len() + size > self.ways.capacity() {
            self.grow(size)?;
        }
        let start = *self.starts.entry(Fields(key)).or_insert_with(|| {
            let start = self.ways.len();
            self.keys.push((key, transfer.width));
            self.ways.resize(start + size, N::from(0));
            start
        });
        let first = source.lowest.max(self.degrees.start);
        let mut from =
            &source.ways[source.ways.len().min((first - source.lowest) * source.width)..];
        for degree in first..self.degrees.end.min(highest + 1) {
            let Some((row, rest)) = from.split_at_checked(source.width) else { break };
            let sums = &mut self.ways[start + (degree - self.degrees.start) * transfer.width..];
            for ((ways, &factor), &to) in row.iter().zip(transfer.ways).zip(transfer.to) {
                let sum = &mut sums[usize::from(to)];
                *sum = sum.plus(ways.times(factor));
            }
            from = rest;
        }
        Ok(())
    }

    #[cold]
    fn grow(&mut self, size: usize) -> Result<()> {
        // The keys may double meanwhile, and a hash table stands twice in memory while it grows.
        let key_bytes = 6 * (self.keys.len() + 1) * size_of::<(Key<SLOTS>, usize)>();
        let more = (self.ways.len() / 2).max(FEW * size);
        self.memory.set(key_bytes + (self.ways.len() + more) * size_of::<N>())?;
        self.ways.reserve_exact(more);
        self.keys.reserve(FEW);
        self.starts.reserve(FEW);
        Ok(())
    }

    /// Frees all spare room, once nothing more will be added.
    pub fn sealed(mut self) -> Result<Self> {
        self.starts = FxHashMap::default();
        if self.keys.len() < FEW {
            return Ok(self);
        }
        self.keys.shrink_to_fit();
        self.ways.shrink_to_fit();
        self.memory.set(size_of_val(&self.keys[..]) + size_of_val(&self.ways[..]))?;
        Ok(self)
    }

    pub fn len(&self) -> usize {
        self.keys.len()
    }

    /// The states whose terms have not cancelled out.
    pub fn live(&self) -> impl Iterator<Item = (&Key<SLOTS>, Polynomial<'_, N>)> {
        let mut rest = &self.ways[..];
        self.keys.iter().filter_map(move |&(ref key, width)| {
            let ways = rest.split_off(..width * self.degrees.len())?;
            let is_live = |ways: &N| *ways != N::from(0);
            let (first, last) =
                (ways.iter().position(is_live)? / width, ways.iter().rposition(is_live)? / width);
            let ways = &ways[first * width..(last + 1) * width];
            Some((key, Polynomial { lowest: self.degrees.start + first, width, ways }))
        })
    }
}
