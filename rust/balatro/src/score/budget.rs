//! The work that a job may spend on plays with many outcomes.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use everyhand_runtime::Control;

use crate::to_usize;

/// Shared by the job's threads. Only the sum counts, so their number cannot change if it runs out.
pub struct LuckBudget<'a> {
    allowance: usize,
    spent: AtomicUsize,
    /// Whether the allowance is for following every roll, or only for means by moments.
    is_exact: bool,
    control: &'a Control,
}

impl<'a> LuckBudget<'a> {
    pub fn exact(work: f64, control: &'a Control) -> Self {
        let allowance = to_usize(work).min(usize::MAX / 2);
        Self { allowance, spent: AtomicUsize::new(0), is_exact: true, control }
    }

    pub(crate) fn approximate(work: f64, control: &'a Control) -> Self {
        Self { is_exact: false, ..Self::exact(work, control) }
    }

    pub(crate) fn spend(&self, work: usize) {
        self.spent.fetch_add(work, Relaxed);
    }

    /// Whether any play has had too many outcomes to follow quickly.
    pub(crate) fn is_used(&self) -> bool {
        self.spent.load(Relaxed) > 0
    }

    pub(crate) fn has_run_out(&self) -> bool {
        self.spent.load(Relaxed) > self.allowance
    }

    /// For a job that is to be exact or else not done at all.
    pub(crate) fn end_unless(&self, is_exact: bool) {
        if self.is_exact && !is_exact {
            self.spent.fetch_max(self.allowance + 1, Relaxed);
        }
    }

    pub(crate) fn allows_exact(&self) -> bool {
        self.is_exact && self.allowance > 0 && !self.has_run_out() && self.control.check().is_ok()
    }
}
