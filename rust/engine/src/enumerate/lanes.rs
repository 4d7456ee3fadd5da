//! A register of one-bit lanes, and its portable form.

use std::ops::{BitAnd, BitOr};

/// The widest set of lanes, in memory.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Words(pub [u64; 16]);

impl Words {
    /// Lanes `start` up to `end`.
    #[inline(always)]
    pub fn range(start: usize, end: usize) -> Self {
        let below = |lane: usize, word: usize| match lane.saturating_sub(64 * word) {
            bits @ ..64 => (1 << bits) - 1,
            _ => u64::MAX,
        };
        Self(std::array::from_fn(|word| below(end, word) & !below(start, word)))
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize) {
        self.0[lane / 64] |= 1 << (lane % 64);
    }

    #[inline(always)]
    pub fn include(&mut self, other: &Self) {
        for (word, other) in self.0.iter_mut().zip(other.0) {
            *word |= other;
        }
    }
}

pub trait Lanes: Copy + BitAnd<Output = Self> + BitOr<Output = Self> {
    const COUNT: usize;

    /// Takes the first `COUNT` lanes.
    fn load(words: &[u64]) -> Self;
    fn is_empty(self) -> bool;
    /// The number of lanes set in up to 31 registers, spread over the 64-bit words of one.
    fn count_ones<const N: usize>(registers: [Self; N]) -> Self;
    fn add_words(self, other: Self) -> Self;
    fn sum_words(self) -> u64;

    #[inline(always)]
    fn none() -> Self {
        Self::load(&[0; 16])
    }

    #[inline(always)]
    fn all() -> Self {
        Self::load(&[u64::MAX; 16])
    }
}

/// Two words, which compilers map to the 128-bit registers that every 64-bit processor has.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub struct Portable([u64; 2]);

impl Portable {
    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self([combine(self.0[0], other.0[0]), combine(self.0[1], other.0[1])])
    }
}

impl BitAnd for Portable {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, u64::bitand)
    }
}

impl BitOr for Portable {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, u64::bitor)
    }
}

impl Lanes for Portable {
    const COUNT: usize = 128;

    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        Self([words[0], words[1]])
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0[0] | self.0[1] == 0
    }

    #[inline(always)]
    fn count_ones<const N: usize>(registers: [Self; N]) -> Self {
        let add = |sum: Self, &register| {
            sum.zip(register, |sum, word| sum + u64::from(word.count_ones()))
        };
        registers.iter().fold(Self::none(), add)
    }

    #[inline(always)]
    fn add_words(self, other: Self) -> Self {
        self.zip(other, |left, right| left + right)
    }

    #[inline(always)]
    fn sum_words(self) -> u64 {
        self.0[0] + self.0[1]
    }
}

/// Two registers as one, which halves the cost of finding planes and of mispredicted branches.
#[derive(Clone, Copy)]
pub struct Double<V>(V, V);

impl<V: Lanes> BitAnd for Double<V> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0, self.1 & other.1)
    }
}

impl<V: Lanes> BitOr for Double<V> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0, self.1 | other.1)
    }
}

impl<V: Lanes> Lanes for Double<V> {
    const COUNT: usize = 2 * V::COUNT;

    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        Self(V::load(words), V::load(&words[V::COUNT / 64..]))
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        (self.0 | self.1).is_empty()
    }

    #[inline(always)]
    fn count_ones<const N: usize>(registers: [Self; N]) -> Self {
        let (mut first, mut second) = ([V::none(); N], [V::none(); N]);
        for index in 0..N {
            Self(first[index], second[index]) = registers[index];
        }
        Self(V::count_ones(first), V::count_ones(second))
    }

    #[inline(always)]
    fn add_words(self, other: Self) -> Self {
        Self(self.0.add_words(other.0), self.1.add_words(other.1))
    }

    #[inline(always)]
    fn sum_words(self) -> u64 {
        self.0.sum_words() + self.1.sum_words()
    }
}
