//! Seeded random numbers, the same on every machine.

pub(crate) const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;

/// The finalizer of `SplitMix64`.
#[inline]
pub fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}

/// A number below `bound` from the top of `bits`, which keeps the rest for another.
#[inline]
#[expect(clippy::cast_possible_truncation, reason = "takes the two halves of a product")]
pub fn scale(bits: &mut u64, bound: usize) -> usize {
    let product = u128::from(*bits) * bound as u128;
    *bits = product as u64;
    (product >> 64) as usize
}

/// `SplitMix64`, written out so that a seed gives the same games whatever crate is current.
pub struct Random(u64);

impl Random {
    /// Neighbouring seeds give unrelated streams.
    pub fn new(seed: u64) -> Self {
        Self(mix(seed))
    }

    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN_RATIO);
        mix(self.0)
    }

    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        scale(&mut self.bits(), bound)
    }

    /// From 0 up to 1.
    pub(crate) fn fraction(&mut self) -> f64 {
        f64::from_bits(1.0_f64.to_bits() | self.bits() >> 12) - 1.0
    }
}
