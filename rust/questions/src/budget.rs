//! The limit on the work that one question may take.

use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use everyhand_runtime::Control;

use crate::program::ExprId;
use crate::{Error, Result};

/// Work is counted in *steps* of about 100 nanoseconds, so the clock never decides an answer.
pub struct Budget<'a> {
    pub control: &'a Control,
    limit: u64,
    spent: AtomicU64,
    /// The most steps that one expression has taken, and that expression.
    costliest: Mutex<Option<(u64, ExprId)>>,
}

impl<'a> Budget<'a> {
    pub fn new(control: &'a Control, limit: u64) -> Self {
        Self { control, limit, spent: AtomicU64::new(0), costliest: Mutex::new(None) }
    }

    pub fn spend(&self, steps: usize) -> Result<()> {
        self.control.check()?;
        let spent = self.spent.fetch_add(steps as u64, Relaxed).saturating_add(steps as u64);
        if spent > self.limit { Err(Error::TooCostly) } else { Ok(()) }
    }

    pub fn spent(&self) -> u64 {
        self.spent.load(Relaxed)
    }

    /// Does the work for one expression, and notes what was spent meanwhile.
    pub(crate) fn for_expression<T>(&self, id: ExprId, work: impl FnOnce() -> T) -> T {
        let before = self.spent();
        let outcome = work();
        if let Ok(mut costliest) = self.costliest.lock() {
            *costliest = (*costliest).max(Some((self.spent() - before, id)));
        }
        outcome
    }

    /// The expression that took a third or more of the work, if any did.
    pub fn costliest(&self) -> Option<ExprId> {
        let (steps, id) = (*self.costliest.lock().ok()?)?;
        (steps > 0 && steps >= self.spent() / 3).then_some(id)
    }
}
