//! `SplitMix64`: seeded random numbers, the same on every machine and in every release.
//!
//! The state goes up by a fixed odd number, and each output is a hash of the state. Seed 0 first
//! gives `0xE220_A839_7B1D_CDAF`, which is 0.883 of 2^64, so a pick from 52 cards is card 45.

/// The step of the state: 2^64 divided by the golden ratio.
pub const GOLDEN_GAMMA: u64 = 0x9E37_79B9_7F4A_7C15;

/// The finalizer of `SplitMix64`.
#[inline]
pub fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}

/// A number below `bound`, by multiply and shift. What is left in `bits` can give another.
#[inline]
#[expect(clippy::cast_possible_truncation, reason = "takes the two halves of a product")]
pub fn extract_below(bits: &mut u64, bound: usize) -> usize {
    let product = u128::from(*bits) * bound as u128;
    *bits = product as u64;
    (product >> 64) as usize
}

#[derive(Clone)]
pub struct Random(u64);

impl Random {
    /// Neighbouring seeds give unrelated streams.
    #[inline]
    pub fn new(seed: u64) -> Self {
        Self(mix(seed))
    }

    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN_GAMMA);
        mix(self.0)
    }

    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        extract_below(&mut self.bits(), bound)
    }

    /// At least 0 and below 1.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        f64::from_bits(1.0_f64.to_bits() | self.bits() >> 12) - 1.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seed_zero_gives_the_usual_splitmix64_stream() {
        let mut random = Random::new(0);
        let expected = [0xE220_A839_7B1D_CDAF, 0x6E78_9E6A_A1B9_65F4, 0x06C4_5D18_8009_454F];
        assert_eq!(expected.map(|_| random.bits()), expected);
        assert_eq!(Random::new(0).below(52), 45);
    }
}
