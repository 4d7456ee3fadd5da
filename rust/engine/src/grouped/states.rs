//! The table of the dynamic program for one context: for each key, a polynomial in the cards drawn.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use everyhand_runtime::{Control, Reservation};
use rustc_hash::FxHashMap;

use super::automaton::State;
use super::transfers::Transfer;
use crate::Result;

/// The integers modulo 2^64 or 2^128.
///
/// Terms of an inclusion-exclusion sum may be negative or huge, but the final counts fit the type.
/// Sums and products that wrap therefore still end on the exact value.
pub trait Ring: Copy + Eq + From<u8> + Into<u128> + Send + Sync {
    fn wrapped(value: u128) -> Self;
    fn plus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
    fn negated(self) -> Self;
}

macro_rules! wrapping_ring {
    ($($integer:ty),*) => {$(
        impl Ring for $integer {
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

/// Hashes four 16-bit fields at a time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Fields<const SLOTS: usize>(pub [u16; SLOTS]);

impl<const SLOTS: usize> Hash for Fields<SLOTS> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        const { assert!(SLOTS.is_multiple_of(4)) };
        for fields in self.0.as_chunks::<4>().0 {
            let word = fields.iter().rev().fold(0, |word, &field| word << 16 | u64::from(field));
            hasher.write_u64(word);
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
    keys: Vec<(Key<SLOTS>, u16)>,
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

    /// Adds `source` times `transfer` times `factor` to the key's polynomial, without degrees above
    /// `highest`.
    #[inline]
    pub fn add(
        &mut self,
        key: Key<SLOTS>,
        source: &Polynomial<N>,
        transfer: &Transfer<N>,
        factor: N,
        highest: usize,
    ) -> Result<()> {
        let (start, width) = (self.start_of(key, transfer.width)?, usize::from(transfer.width));
        let first = source.lowest.max(self.degrees.start);
        let mut from =
            &source.ways[source.ways.len().min((first - source.lowest) * source.width)..];
        for degree in first..self.degrees.end.min(highest + 1) {
            let Some((row, rest)) = from.split_at_checked(source.width) else { break };
            let sums = &mut self.ways[start + (degree - self.degrees.start) * width..];
            for &(assignment, ways) in transfer.ways {
                let sum = &mut sums[usize::from(transfer.to[usize::from(assignment)])];
                *sum = sum.plus(row[usize::from(assignment)].times(ways).times(factor));
            }
            from = rest;
        }
        Ok(())
    }

    /// As `add`, where each key has one assignment.
    #[inline]
    pub fn add_multiple(
        &mut self,
        key: Key<SLOTS>,
        source: &Polynomial<N>,
        factor: N,
        highest: usize,
    ) -> Result<()> {
        let start = self.start_of(key, 1)?;
        let end = self.degrees.end.min(highest + 1).min(source.lowest + source.ways.len());
        for degree in source.lowest.max(self.degrees.start)..end {
            let sum = &mut self.ways[start + degree - self.degrees.start];
            *sum = sum.plus(source.ways[degree - source.lowest].times(factor));
        }
        Ok(())
    }

    /// Where the key's polynomial starts. A new one is zero.
    #[expect(clippy::inline_always, reason = "a call costs about as much as the look-up")]
    #[inline(always)]
    fn start_of(&mut self, key: Key<SLOTS>, width: u16) -> Result<usize> {
        if let Some(&start) = self.starts.get(&Fields(key)) {
            return Ok(start);
        }
        self.insert(key, width)
    }

    fn insert(&mut self, key: Key<SLOTS>, width: u16) -> Result<usize> {
        let (start, size) = (self.ways.len(), self.degrees.len() * usize::from(width));
        if start + size > self.ways.capacity() {
            self.grow(size)?;
        }
        self.starts.insert(Fields(key), start);
        self.keys.push((key, width));
        self.ways.resize(start + size, N::from(0));
        Ok(start)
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

    /// Drops the states whose terms have cancelled out, and frees all spare room. Nothing more may
    /// be added.
    pub fn sealed(mut self) -> Result<Self> {
        self.starts = FxHashMap::default();
        let (mut read, mut written) = (0, 0);
        self.keys.retain(|&(_, width)| {
            let ways = read..read + usize::from(width) * self.degrees.len();
            read = ways.end;
            let is_live = self.ways[ways.clone()].iter().any(|&ways| ways != N::from(0));
            if is_live {
                self.ways.copy_within(ways.clone(), written);
                written += ways.len();
            }
            is_live
        });
        self.ways.truncate(written);
        if self.ways.capacity() > FEW * FEW {
            self.keys.shrink_to_fit();
            self.ways.shrink_to_fit();
            self.memory.set(self.bytes())?;
        }
        Ok(self)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.keys[..]) + size_of_val(&self.ways[..])
    }

    pub fn len(&self) -> usize {
        self.keys.len()
    }

    /// The states of a sealed table, without the zeros at either end of their polynomials.
    pub fn iter(&self) -> impl Iterator<Item = (&Key<SLOTS>, Polynomial<'_, N>)> {
        let mut rest = &self.ways[..];
        self.keys.iter().map(move |&(ref key, width)| {
            let (width, mut lowest) = (usize::from(width), self.degrees.start);
            let mut ways;
            (ways, rest) = rest.split_at(width * self.degrees.len());
            let is_zero = |row: &[N]| row.iter().all(|&ways| ways == N::from(0));
            while ways.len() > width && is_zero(&ways[..width]) {
                (ways, lowest) = (&ways[width..], lowest + 1);
            }
            while ways.len() > width && is_zero(&ways[ways.len() - width..]) {
                ways = &ways[..ways.len() - width];
            }
            (key, Polynomial { lowest, width, ways })
        })
    }
}
