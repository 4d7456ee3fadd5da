//! AVX2 and AVX-512 registers.
//!
//! Invariant behind every `unsafe` here: the two register types are private to this module, and
//! are named only by the functions that first detect their instruction set.

#![expect(unsafe_code, reason = "SIMD dispatch")]

#[allow(clippy::wildcard_imports, reason = "intrinsics carry their own prefix")]
use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{BitAnd, BitOr};

use crate::enumerate::kernel::{Task, run_kernel};
use crate::enumerate::lanes::{Double, Lanes};
use crate::{Error, Result, Tally};

/// Defines a register type, the test for its features, and the kernel that is compiled with them.
macro_rules! instruction_set {
    ($register:ident($inner:ty), $and:ident, $or:ident, $detect:ident, $run:ident, $($feature:tt),+) => {
        #[derive(Clone, Copy)]
        struct $register($inner);

        pub fn $detect() -> bool {
            $(is_x86_feature_detected!($feature))&&+
        }

        pub fn $run<
            const OFF_SUIT: usize,
            const SHORTCUT: bool,
            const JOKERS: bool,
            const USUAL: bool,
        >(task: Task) -> Result<Tally> {
            $(#[target_feature(enable = $feature)])+
            fn enabled<
                const OFF_SUIT: usize,
                const SHORTCUT: bool,
                const JOKERS: bool,
                const USUAL: bool,
            >(task: Task) -> Result<Tally> {
                run_kernel::<Double<$register>, OFF_SUIT, SHORTCUT, JOKERS, USUAL>(task)
            }
            if !$detect() {
                return Err(Error::UnsupportedSimd);
            }
            // SAFETY: the features were detected just above.
            unsafe { enabled::<OFF_SUIT, SHORTCUT, JOKERS, USUAL>(task) }
        }

        impl BitAnd for $register {
            type Output = Self;

            #[inline(always)]
            fn bitand(self, other: Self) -> Self {
                // SAFETY: the module's invariant.
                Self(unsafe { $and(self.0, other.0) })
            }
        }

        impl BitOr for $register {
            type Output = Self;

            #[inline(always)]
            fn bitor(self, other: Self) -> Self {
                // SAFETY: the module's invariant.
                Self(unsafe { $or(self.0, other.0) })
            }
        }
    };
}

instruction_set!(Avx2(__m256i), _mm256_and_si256, _mm256_or_si256, has_avx2, run_avx2, "avx2");
instruction_set!(
    Avx512(__m512i),
    _mm512_and_si512,
    _mm512_or_si512,
    has_avx512,
    run_avx512,
    "avx512f",
    "avx512bw",
    "avx512vpopcntdq"
);

impl Lanes for Avx2 {
    const COUNT: usize = 256;

    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        // SAFETY: any four words are a valid register.
        Self(unsafe { transmute::<[u64; 4], __m256i>(words.as_chunks().0[0]) })
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        // SAFETY: the module's invariant.
        unsafe { _mm256_testz_si256(self.0, self.0) == 1 }
    }

    /// Looks up each half byte. A byte gains at most 8 from each of 31 registers, so it fits.
    #[inline(always)]
    fn count_ones<const N: usize>(registers: [Self; N]) -> Self {
        const { assert!(8 * N <= u8::MAX as usize) };
        // SAFETY: the module's invariant.
        unsafe {
            let ones_in = _mm256_broadcastsi128_si256(_mm_setr_epi8(
                0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4,
            ));
            let low = _mm256_set1_epi8(0x0F);
            let mut bytes = _mm256_setzero_si256();
            for register in registers {
                for half in [register.0, _mm256_srli_epi16(register.0, 4)] {
                    bytes = _mm256_add_epi8(
                        bytes,
                        _mm256_shuffle_epi8(ones_in, _mm256_and_si256(half, low)),
                    );
                }
            }
            Self(_mm256_sad_epu8(bytes, _mm256_setzero_si256()))
        }
    }

    #[inline(always)]
    fn add_words(self, other: Self) -> Self {
        // SAFETY: the module's invariant.
        Self(unsafe { _mm256_add_epi64(self.0, other.0) })
    }

    #[inline(always)]
    fn sum_words(self) -> u64 {
        // SAFETY: any register is four valid words.
        unsafe { transmute::<__m256i, [u64; 4]>(self.0) }.iter().sum()
    }
}

impl Lanes for Avx512 {
    const COUNT: usize = 512;

    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        // SAFETY: any eight words are a valid register.
        Self(unsafe { transmute::<[u64; 8], __m512i>(words.as_chunks().0[0]) })
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        // SAFETY: the module's invariant.
        unsafe { _mm512_test_epi64_mask(self.0, self.0) == 0 }
    }

    #[inline(always)]
    fn count_ones<const N: usize>(registers: [Self; N]) -> Self {
        let mut sum = Self::none();
        for register in registers {
            // SAFETY: the module's invariant.
            sum = sum.add_words(Self(unsafe { _mm512_popcnt_epi64(register.0) }));
        }
        sum
    }

    #[inline(always)]
    fn add_words(self, other: Self) -> Self {
        // SAFETY: the module's invariant.
        Self(unsafe { _mm512_add_epi64(self.0, other.0) })
    }

    #[inline(always)]
    fn sum_words(self) -> u64 {
        // SAFETY: any register is eight valid words.
        unsafe { transmute::<__m512i, [u64; 8]>(self.0) }.iter().sum()
    }
}
