//! Chooses the instruction set at run time, so that one build suits every processor.

#[cfg(target_arch = "x86_64")]
mod x86;

use super::lanes::{Double, Portable};
use super::sweep::{Shift, sweep};
use crate::{Result, Tally};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Simd {
    Avx512,
    Avx2,
    Portable,
}

impl Simd {
    /// The paths that this processor can take, fastest first.
    pub fn available() -> Vec<Self> {
        let mut paths = Vec::new();
        #[cfg(target_arch = "x86_64")]
        {
            paths.extend(x86::has_avx512().then_some(Self::Avx512));
            paths.extend(x86::has_avx2().then_some(Self::Avx2));
        }
        paths.push(Self::Portable);
        paths
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Avx512 => "avx512",
            Self::Avx2 => "avx2",
            Self::Portable => "portable",
        }
    }

    pub(super) fn lanes(self) -> usize {
        match self {
            Self::Avx512 => 2 * 512,
            Self::Avx2 => 2 * 256,
            Self::Portable => 2 * 128,
        }
    }

    /// A nominal figure, so that no clock decides what a job may do.
    pub(super) fn seconds_per_pass(self) -> f64 {
        match self {
            Self::Avx512 => 35e-9,
            Self::Avx2 => 45e-9,
            Self::Portable => 70e-9,
        }
    }

    /// The options become constants of the circuit here.
    pub(super) fn sweep(self, shift: Shift) -> Result<Tally> {
        let rules = shift.plan.rules;
        match (rules.four_fingers, rules.shortcut, shift.plan.jokers > 0) {
            (false, false, false) => self.sweep_with::<0, false, false>(shift),
            (false, true, false) => self.sweep_with::<0, true, false>(shift),
            (true, false, false) => self.sweep_with::<1, false, false>(shift),
            (true, true, false) => self.sweep_with::<1, true, false>(shift),
            (false, false, true) => self.sweep_with::<0, false, true>(shift),
            (false, true, true) => self.sweep_with::<0, true, true>(shift),
            (true, false, true) => self.sweep_with::<1, false, true>(shift),
            (true, true, true) => self.sweep_with::<1, true, true>(shift),
        }
    }

    /// Kept apart, since one function with every variant in it takes minutes to compile.
    #[inline(never)]
    fn sweep_with<const STRAYS: usize, const SHORTCUT: bool, const JOKERS: bool>(
        self,
        shift: Shift,
    ) -> Result<Tally> {
        match self {
            Self::Portable => sweep::<Double<Portable>, STRAYS, SHORTCUT, JOKERS>(shift),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => x86::sweep_avx2::<STRAYS, SHORTCUT, JOKERS>(shift),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => x86::sweep_avx512::<STRAYS, SHORTCUT, JOKERS>(shift),
            #[cfg(not(target_arch = "x86_64"))]
            Self::Avx2 | Self::Avx512 => Err(crate::Error::UnsupportedSimd),
        }
    }
}
