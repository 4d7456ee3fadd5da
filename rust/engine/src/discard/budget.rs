//! The steps that one search may take, shared by its threads.
//!
//! A piece of work costs the same on any thread, and a search fails if and only if the sum passes
//! the allowance. So the number of threads cannot change what is exact.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use everyhand_runtime::{Control, Stopped};

/// One item in so many goes first, to forecast the cost of the rest.
const SAMPLE_STRIDE: usize = 37;
const MIN_SAMPLE: usize = 8;

pub enum SearchStop {
    /// With the steps that the search would need, as far as it can tell.
    OverBudget(u64),
    Failed(Stopped),
}

impl From<Stopped> for SearchStop {
    fn from(stopped: Stopped) -> Self {
        Self::Failed(stopped)
    }
}

pub type SearchResult<T> = Result<T, SearchStop>;

pub struct StepBudget<'a> {
    pub control: &'a Control,
    allowance: u64,
    spent: AtomicU64,
    progress_per_step: f64,
}

impl<'a> StepBudget<'a> {
    pub fn new(allowance: u64, progress_per_step: f64, control: &'a Control) -> Self {
        Self { control, allowance, spent: AtomicU64::new(0), progress_per_step }
    }

    /// Threads may overshoot by different amounts, which are not counted.
    pub fn spent(&self) -> u64 {
        self.spent.load(Relaxed).min(self.allowance)
    }

    #[expect(clippy::cast_precision_loss, reason = "only shown on a progress bar")]
    pub fn spend(&self, steps: u64) -> SearchResult<()> {
        self.control.check()?;
        self.control.advance(steps as f64 * self.progress_per_step);
        self.spent.fetch_add(steps, Relaxed);
        self.check()
    }

    /// Gives up before work that cannot fit.
    pub fn expect(&self, steps: u64) -> SearchResult<()> {
        let needed = self.spent().saturating_add(steps);
        if needed > self.allowance { Err(SearchStop::OverBudget(needed)) } else { Ok(()) }
    }

    fn check(&self) -> SearchResult<()> {
        let is_over = self.spent.load(Relaxed) > self.allowance;
        if is_over { Err(SearchStop::OverBudget(self.allowance)) } else { Ok(()) }
    }

    /// Applies `work`, which spends its own steps, to each item in parallel, and keeps the order.
    /// Each thread has its own `scratch`.
    pub fn map<I: Sync, S, T: Send>(
        &self,
        items: &[I],
        scratch: impl Fn() -> SearchResult<S> + Sync,
        work: impl Fn(&mut S, &I) -> SearchResult<T> + Sync,
    ) -> SearchResult<Vec<T>> {
        let stride = if items.len() < SAMPLE_STRIDE * MIN_SAMPLE { 1 } else { SAMPLE_STRIDE };
        let (sample, rest): (Vec<_>, Vec<_>) = (0..items.len()).partition(|at| at % stride == 0);
        let before = self.spent();
        let mut done = self.run(&sample, &scratch, |own, at| work(own, &items[at]))?;
        let each = (self.spent() - before) / sample.len().max(1) as u64;
        self.expect(each * rest.len() as u64)?;
        done.extend(self.run(&rest, &scratch, |own, at| work(own, &items[at]))?);
        done.sort_unstable_by_key(|&(index, _)| index);
        Ok(done.into_iter().map(|(_, result)| result).collect())
    }

    /// Each of the `indices` with its result, in any order.
    fn run<S, T: Send>(
        &self,
        indices: &[usize],
        scratch: &(impl Fn() -> SearchResult<S> + Sync),
        work: impl Fn(&mut S, usize) -> SearchResult<T> + Sync,
    ) -> SearchResult<Vec<(usize, T)>> {
        let by_worker = self.control.run_workers(indices.iter(), |queue| {
            let (mut done, mut own) = (Vec::new(), None);
            let mut drain = || {
                while let Some(&index) = queue.take() {
                    let own = match &mut own {
                        Some(own) => own,
                        None => own.insert(scratch()?),
                    };
                    done.push((index, work(own, index)?));
                }
                Ok(())
            };
            // A worker's error would cancel the whole job, and not just this search.
            if let Err(SearchStop::Failed(stopped)) = drain() { Err(stopped) } else { Ok(done) }
        })?;
        self.check()?;
        Ok(by_worker.into_iter().flatten().collect())
    }
}
