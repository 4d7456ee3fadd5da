//! Wrapping arithmetic.
//!
//! Terms of a walk may be negative or huge, but the final counts fit the type. Sums and products
//! that wrap therefore still end on the exact value.

pub trait Ring: Copy + Eq + From<u8> + Into<u128> + Send + Sync {
    fn plus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
    fn negated(self) -> Self;
}

macro_rules! wrapping_ring {
    ($($integer:ty),*) => {$(
        impl Ring for $integer {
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
