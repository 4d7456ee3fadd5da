//! A seeded random order of the numbers below a bound, which takes no memory.
//!
//! A Feistel network permutes the numbers of some even width in bits. Applying it again until the
//! result is below the bound ("cycle walking") leaves a permutation of those numbers alone.

use everyhand_runtime::{Random, mix};

/// Narrow halves mix slowly, so both are generous.
const ROUNDS: usize = 12;
const NARROWEST_HALF: u32 = 5;

pub struct Shuffle {
    bound: u128,
    half_bits: u32,
    keys: [u64; ROUNDS],
}

impl Shuffle {
    pub fn new(bound: u128, seed: u64) -> Self {
        let mut random = Random::new(seed);
        let bits = u128::BITS - bound.leading_zeros();
        let half_bits = bits.div_ceil(2).max(NARROWEST_HALF);
        Self { bound, half_bits, keys: std::array::from_fn(|_| random.bits()) }
    }

    /// The number at a place, which must be below the bound.
    pub fn at(&self, place: u128) -> u128 {
        let mut number = self.permuted(place);
        while number >= self.bound {
            number = self.permuted(number);
        }
        number
    }

    #[expect(clippy::cast_possible_truncation, reason = "takes the two halves of a number")]
    fn permuted(&self, number: u128) -> u128 {
        let mask = u64::MAX >> (u64::BITS - self.half_bits);
        let (mut high, mut low) = ((number >> self.half_bits) as u64, number as u64 & mask);
        for key in self.keys {
            (high, low) = (low, high ^ (mix(low ^ key) & mask));
        }
        u128::from(high) << self.half_bits | u128::from(low)
    }
}
