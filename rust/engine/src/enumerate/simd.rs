//! Chooses the instruction set at run time, so that one build suits every processor.

#[cfg(target_arch = "x86_64")]
mod x86;

use super::lanes::{Lanes, Portable};
use super::plan::{Plan, Portions};
use super::sweep::sweep;
use crate::control::Queue;
use crate::{Control, Result, Tally};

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
            Self::Avx512 => 512,
            Self::Avx2 => 256,
            Self::Portable => Portable::COUNT,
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

    pub(super) fn sweep(
        self,
        plan: &Plan,
        queue: &Queue<Portions>,
        share: f64,
        control: &Control,
    ) -> Result<Tally> {
        match self {
            Self::Portable => sweep::<Portable>(plan, queue, share, control),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => x86::sweep_avx2(plan, queue, share, control),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => x86::sweep_avx512(plan, queue, share, control),
            #[cfg(not(target_arch = "x86_64"))]
            Self::Avx2 | Self::Avx512 => Err(crate::Error::UnsupportedSimd),
        }
    }
}
