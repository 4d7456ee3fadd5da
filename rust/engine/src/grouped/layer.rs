//! The states of a walk between two ranks, each with a polynomial in the number of cards drawn.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::automaton::State;
use super::ring::Ring;
use crate::control::Claim;
use crate::{Control, Result, Suit};

/// All that the remaining ranks need to know of a partial draw.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Key {
    /// Each suit on its way to a banned pattern; `MADE` if it is there, or is not watched.
    pub suits: [State; Suit::COUNT],
    /// The banned patterns that ignore suits.
    pub ranks: State,
    /// The wilds, as a suit of their own.
    pub wilds: State,
    pub wilds_to_come: u16,
}

impl Hash for Key {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let pack = |fields: &[u16]| {
            fields.iter().rev().fold(0, |word, &field| word << 16 | u64::from(field))
        };
        hasher.write_u64(pack(&self.suits[..4]));
        hasher.write_u64(pack(&self.suits[4..]));
        hasher.write_u64(pack(&[self.ranks, self.wilds, self.wilds_to_come]));
    }
}

/// Consecutive coefficients: the ways to have drawn `lowest` cards, one more, and so on.
#[derive(Clone, Copy)]
pub struct Polynomial<'a, N> {
    pub lowest: usize,
    pub ways: &'a [N],
}

pub struct Layer<'a, N> {
    /// The numbers of cards drawn that can still lead to a wanted size.
    pub degrees: Range<usize>,
    slots: FxHashMap<Key, usize>,
    keys: Vec<Key>,
    ways: Vec<N>,
    claim: Claim<'a>,
}

impl<'a, N: Ring> Layer<'a, N> {
    pub fn new(degrees: Range<usize>, control: &'a Control) -> Self {
        Self {
            degrees,
            slots: FxHashMap::default(),
            keys: Vec::new(),
            ways: Vec::new(),
            claim: control.claim(),
        }
    }

    /// Adds `factor` times `source` to the state's polynomial, leaving out degrees above `highest`.
    #[inline]
    pub fn add(
        &mut self,
        key: Key,
        source: Polynomial<N>,
        factor: N,
        highest: usize,
    ) -> Result<()> {
        let start = source.lowest.max(self.degrees.start);
        let end = (source.lowest + source.ways.len()).min(highest + 1).min(self.degrees.end);
        if start >= end {
            return Ok(());
        }
        if self.keys.len() == self.keys.capacity() {
            self.grow()?;
        }
        let slot = *self.slots.entry(key).or_insert_with(|| {
            let slot = self.ways.len();
            self.keys.push(key);
            self.ways.resize(slot + self.degrees.len(), N::from(0));
            slot
        });
        let target = &mut self.ways[slot + start - self.degrees.start..][..end - start];
        for (sum, ways) in target.iter_mut().zip(&source.ways[start - source.lowest..]) {
            *sum = sum.plus(ways.times(factor));
        }
        Ok(())
    }

    #[cold]
    fn grow(&mut self) -> Result<()> {
        let more = (self.keys.len() / 2).max(64);
        // A hash table may be under half full, and stands twice in memory while it grows.
        let each =
            4 * size_of::<(Key, usize)>() + size_of::<Key>() + self.degrees.len() * size_of::<N>();
        self.claim.grow_to((self.keys.len() + more) * each)?;
        self.keys.reserve_exact(more);
        self.ways.reserve_exact(more * self.degrees.len());
        Ok(())
    }

    /// The states whose terms have not cancelled out.
    pub fn states(&self) -> impl Iterator<Item = (&Key, Polynomial<'_, N>)> {
        self.keys.iter().zip(self.ways.chunks_exact(self.degrees.len().max(1))).filter_map(
            |(key, ways)| {
                let is_live = |ways: &N| *ways != N::from(0);
                let (first, last) =
                    (ways.iter().position(is_live)?, ways.iter().rposition(is_live)?);
                Some((
                    key,
                    Polynomial { lowest: self.degrees.start + first, ways: &ways[first..=last] },
                ))
            },
        )
    }
}
