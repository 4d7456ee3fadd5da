//! What a running job shares with its caller: limits, progress and cancellation.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Mutex, PoisonError};
use std::{panic, thread};

use crate::{Error, Result};

/// Progress is kept in fixed point, so that threads can add to it.
const WHOLE: f64 = 1e18;

#[derive(Debug)]
pub struct Control {
    threads: usize,
    max_memory: usize,
    memory: AtomicUsize,
    progress: AtomicU64,
    cancelled: AtomicBool,
}

impl Control {
    pub fn new(threads: usize, max_memory: usize) -> Self {
        Self {
            threads: threads.max(1),
            max_memory,
            memory: AtomicUsize::new(0),
            progress: AtomicU64::new(0),
            cancelled: AtomicBool::new(false),
        }
    }

    /// Makes the job stop soon with [`Error::Cancelled`].
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// The share of the work that is done, from 0 to 1.
    #[expect(clippy::cast_precision_loss, reason = "only shown on a progress bar")]
    pub fn progress(&self) -> f64 {
        (self.progress.load(Relaxed) as f64 / WHOLE).min(1.0)
    }

    #[expect(
        clippy::cast_possible_truncation,
        clippy::cast_sign_loss,
        reason = "a share is 0 to 1"
    )]
    pub(crate) fn advance(&self, share: f64) {
        self.progress.fetch_add((share * WHOLE) as u64, Relaxed);
    }

    #[inline]
    pub(crate) fn check(&self) -> Result<()> {
        if self.cancelled.load(Relaxed) { Err(Error::Cancelled) } else { Ok(()) }
    }

    /// Opens an account against the memory limit, to be settled when it is dropped.
    pub(crate) fn claim(&self) -> Claim<'_> {
        Claim { control: self, bytes: 0 }
    }

    /// Runs `worker` on up to `threads` threads, which take `items` from one queue.
    ///
    /// The threads end with the call: a lasting pool would hang in a forked child.
    pub(crate) fn share<I, T>(
        &self,
        items: I,
        worker: impl Fn(&Queue<I>) -> Result<T> + Sync,
    ) -> Result<Vec<T>>
    where
        I: Iterator + Send,
        T: Send,
    {
        let threads = self.threads.min(items.size_hint().1.unwrap_or(usize::MAX));
        let queue = Queue(Mutex::new(items));
        let work = || worker(&queue).inspect_err(|_| self.cancel());
        let outcomes: Vec<Result<T>> = thread::scope(|scope| {
            // If the system refuses a thread, the others do its share.
            let helpers: Vec<_> = (1..threads)
                .map_while(|_| thread::Builder::new().spawn_scoped(scope, work).ok())
                .collect();
            let own = work();
            let joined = helpers
                .into_iter()
                .map(|helper| helper.join().unwrap_or_else(|p| panic::resume_unwind(p)));
            joined.chain([own]).collect()
        });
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

    /// Applies `work` to each item in parallel, and keeps the order.
    pub(crate) fn map<I: Sync, T: Send>(
        &self,
        items: &[I],
        work: impl Fn(&I) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let shares = self.share(items.iter().enumerate(), |queue| {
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

pub(crate) struct Queue<I>(Mutex<I>);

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
    pub fn grow_to(&mut self, bytes: usize) -> Result<()> {
        let more = bytes.saturating_sub(self.bytes);
        self.bytes += more;
        let in_use = self.control.memory.fetch_add(more, Relaxed) + more;
        if in_use > self.control.max_memory { Err(Error::OutOfMemory) } else { Ok(()) }
    }
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.control.memory.fetch_sub(self.bytes, Relaxed);
    }
}
