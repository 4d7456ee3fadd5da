//! Chooses the instruction set at run time, so that one build suits every processor.

#[cfg(target_arch = "x86_64")]
mod x86;

use super::kernel::{Task, run_kernel};
use super::lanes::{Double, Portable};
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
    pub(super) fn run_kernel(self, task: Task) -> Result<Tally> {
        let rules = task.plan.rules;
        match (rules.four_fingers, rules.shortcut) {
            (false, false) => self.run_kernel_under::<0, false>(task),
            (false, true) => self.run_kernel_under::<0, true>(task),
            (true, false) => self.run_kernel_under::<1, false>(task),
            (true, true) => self.run_kernel_under::<1, true>(task),
        }
    }

    /// With jokers the circuit is full of loops anyway, so it is never unrolled.
    fn run_kernel_under<const OFF_SUIT: usize, const SHORTCUT: bool>(
        self,
        task: Task,
    ) -> Result<Tally> {
        if task.plan.jokers > 0 {
            self.run_kernel_with::<OFF_SUIT, SHORTCUT, true, false>(task)
        } else if task.plan.layout.is_usual() {
            self.run_kernel_with::<OFF_SUIT, SHORTCUT, false, true>(task)
        } else {
            self.run_kernel_with::<OFF_SUIT, SHORTCUT, false, false>(task)
        }
    }

    /// Not inlined, since one function with every variant in it takes minutes to compile.
    #[inline(never)]
    fn run_kernel_with<
        const OFF_SUIT: usize,
        const SHORTCUT: bool,
        const JOKERS: bool,
        const USUAL: bool,
    >(
        self,
        task: Task,
    ) -> Result<Tally> {
        match self {
            Self::Portable => {
                run_kernel::<Double<Portable>, OFF_SUIT, SHORTCUT, JOKERS, USUAL>(task)
            }
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => x86::run_avx2::<OFF_SUIT, SHORTCUT, JOKERS, USUAL>(task),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => x86::run_avx512::<OFF_SUIT, SHORTCUT, JOKERS, USUAL>(task),
            #[cfg(not(target_arch = "x86_64"))]
            Self::Avx2 | Self::Avx512 => Err(crate::Error::UnsupportedSimd),
        }
    }
}
