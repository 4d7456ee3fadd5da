//! What a running job shares with its caller: limits, progress and cancellation.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicIsize, AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex, PoisonError};
use std::{panic, thread};

use crate::{Error, Result};

/// Progress is kept in fixed point, so that threads can add to it.
const WHOLE: f64 = 1e18;

#[derive(Debug)]
pub struct Control {
    shared: Arc<Shared>,
    /// The share of the whole job that the holder's own progress stands for.
    scale: f64,
}

#[derive(Debug)]
struct Shared {
    /// Threads that may still be started. Below zero while one waits to get its place back.
    spare_threads: AtomicIsize,
    max_memory: usize,
    memory: AtomicUsize,
    progress: AtomicU64,
    cancelled: AtomicBool,
}

impl Control {
    pub fn new(threads: usize, max_memory: usize) -> Self {
        let shared = Shared {
            spare_threads: AtomicIsize::new(
                isize::try_from(threads).unwrap_or(isize::MAX).max(1) - 1,
            ),
            max_memory,
            memory: AtomicUsize::new(0),
            progress: AtomicU64::new(0),
            cancelled: AtomicBool::new(false),
        };
        Self { shared: Arc::new(shared), scale: 1.0 }
    }

    /// The control for a job within this one, which is a `share` of the work.
    #[must_use]
    pub fn part(&self, share: f64) -> Self {
        Self { shared: Arc::clone(&self.shared), scale: self.scale * share }
    }

    /// Makes the job stop soon with [`Error::Cancelled`].
    pub fn cancel(&self) {
        self.shared.cancelled.store(true, Relaxed);
    }

    /// The share of the work that is done, from 0 to 1.
    #[expect(clippy::cast_precision_loss, reason = "only shown on a progress bar")]
    pub fn progress(&self) -> f64 {
        (self.shared.progress.load(Relaxed) as f64 / WHOLE).min(1.0)
    }

    #[expect(
        clippy::cast_possible_truncation,
        clippy::cast_sign_loss,
        reason = "a share is 0 to 1"
    )]
    pub fn advance(&self, share: f64) {
        self.shared.progress.fetch_add((share * self.scale * WHOLE) as u64, Relaxed);
    }

    #[inline]
    pub fn check(&self) -> Result<()> {
        if self.shared.cancelled.load(Relaxed) { Err(Error::Cancelled) } else { Ok(()) }
    }

    /// Opens an account against the memory limit, to be settled when it is dropped.
    pub(crate) fn claim(&self) -> Claim<'_> {
        Claim { control: self, bytes: 0 }
    }

    /// Runs `worker` on this thread and any spare ones, which take `items` from one queue.
    ///
    /// Calls may nest: an inner one gets the threads that an outer one has finished with.
    /// The threads end with the call: a lasting pool would hang in a forked child.
    pub fn share<I, T>(
        &self,
        items: I,
        worker: impl Fn(&Queue<I>) -> Result<T> + Sync,
    ) -> Result<Vec<T>>
    where
        I: Iterator + Send,
        T: Send,
    {
        let wanted = items.size_hint().1.unwrap_or(usize::MAX);
        let queue = Queue(Mutex::new(items));
        let take_place = || {
            self.shared
                .spare_threads
                .fetch_update(Relaxed, Relaxed, |spare| (spare > 0).then(|| spare - 1))
        };
        let work = || {
            let outcome = worker(&queue).inspect_err(|_| self.cancel());
            self.shared.spare_threads.fetch_add(1, Relaxed);
            outcome
        };
        let outcomes: Vec<Result<T>> = thread::scope(|scope| {
            // If the system refuses a thread, the others do its share.
            let start = |_| {
                take_place()
                    .ok()
                    .and_then(|_| thread::Builder::new().spawn_scoped(scope, work).ok())
            };
            let helpers: Vec<_> = (1..wanted).map_while(start).collect();
            let own = work();
            let joined = helpers
                .into_iter()
                .map(|helper| helper.join().unwrap_or_else(|p| panic::resume_unwind(p)));
            joined.chain([own]).collect()
        });
        self.shared.spare_threads.fetch_sub(1, Relaxed);
        // One worker's failure cancels the rest, and it is the one to report.
        match outcomes
            .iter()
            .filter_map(|outcome| outcome.as_ref().err())
            .find(|&error| *error != Error::Cancelled)
        {
            Some(cause) => Err(cause.clone()),
            None => outcomes.into_iter().collect(),
        }
    }

    /// Applies `work` to each item in parallel, costliest first, and keeps the order.
    pub fn map<I: Sync, T: Send>(
        &self,
        items: &[I],
        cost: impl Fn(&I) -> usize,
        work: impl Fn(&I) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let mut items: Vec<_> = items.iter().enumerate().collect();
        items.sort_by_cached_key(|(_, item)| Reverse(cost(item)));
        let shares = self.share(items.into_iter(), |queue| {
            let mut done = Vec::new();
            while let Some((index, item)) = queue.take() {
                self.check()?;
                done.push((index, work(item)?));
            }
            Ok(done)
        })?;
        let mut done: Vec<_> = shares.into_iter().flatten().collect();
        done.sort_unstable_by_key(|&(index, _)| index);
        Ok(done.into_iter().map(|(_, outcome)| outcome).collect())
    }
}

#[expect(clippy::cast_precision_loss, reason = "both are counts of cards or of tasks")]
pub fn share_of(part: usize, whole: usize) -> f64 {
    part as f64 / whole as f64
}

pub struct Queue<I>(Mutex<I>);

impl<I: Iterator> Queue<I> {
    pub fn take(&self) -> Option<I::Item> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).next()
    }
}

pub(crate) struct Claim<'a> {
    control: &'a Control,
    bytes: usize,
}

impl Claim<'_> {
    /// Call this before allocating, so that the job stops short of the limit.
    pub fn set(&mut self, bytes: usize) -> Result<()> {
        self.control.check()?;
        let change = bytes.wrapping_sub(std::mem::replace(&mut self.bytes, bytes));
        let in_use = self.control.shared.memory.fetch_add(change, Relaxed).wrapping_add(change);
        if in_use > self.control.shared.max_memory { Err(Error::OutOfMemory) } else { Ok(()) }
    }
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.control.shared.memory.fetch_sub(self.bytes, Relaxed);
    }
}
