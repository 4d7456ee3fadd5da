//! What a running job shares with its caller: limits, progress and cancellation.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicIsize, AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{fmt, panic, thread};

/// Progress is kept in fixed point, so that threads can add to it.
const WHOLE: f64 = 1e18;

/// A search recurses for each turn of a game. The system gives a stack its pages only as needed.
const STACK_BYTES: usize = 32 << 20;

/// How often a job's caller hears of its progress, and can cancel it.
pub const POLL: Duration = Duration::from_millis(50);

/// A browser's worker cannot start any, so there a job has to [poll](Control::polling) its caller.
pub const HAS_THREADS: bool = !cfg!(target_family = "wasm");

/// A thread with room for any job.
pub fn new_thread() -> thread::Builder {
    thread::Builder::new().stack_size(STACK_BYTES)
}

/// Why a job ended early.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Stopped {
    #[error("the job was cancelled")]
    Cancelled,
    #[error("the job needs more memory than it is allowed")]
    OutOfMemory,
}

#[derive(Debug)]
pub struct Control {
    shared: Arc<Shared>,
    /// The share of the whole job that this control's work stands for.
    scale: f64,
}

#[derive(Debug)]
struct Shared {
    /// Threads that may still be started. Negative when a caller resumes after its nested call
    /// has lent its thread to another.
    spare_threads: AtomicIsize,
    max_memory: usize,
    memory: AtomicUsize,
    progress: AtomicU64,
    cancelled: AtomicBool,
    caller: Option<Caller>,
}

struct Caller {
    /// Is told the progress, and says whether to go on.
    hear: Box<dyn Fn(f64) -> bool + Send + Sync>,
    next_poll: Mutex<Instant>,
}

impl fmt::Debug for Caller {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("Caller")
    }
}

impl Control {
    pub fn new(threads: usize, max_memory: usize) -> Self {
        Self::with_caller(threads, max_memory, None)
    }

    /// For a job on its caller's own thread. `hear` is told the progress, and says whether to go on.
    pub fn polling(max_memory: usize, hear: impl Fn(f64) -> bool + Send + Sync + 'static) -> Self {
        let caller = Caller { hear: Box::new(hear), next_poll: Mutex::new(Instant::now() + POLL) };
        Self::with_caller(1, max_memory, Some(caller))
    }

    fn with_caller(threads: usize, max_memory: usize, caller: Option<Caller>) -> Self {
        let shared = Shared {
            spare_threads: AtomicIsize::new(
                isize::try_from(threads).unwrap_or(isize::MAX).max(1) - 1,
            ),
            max_memory,
            memory: AtomicUsize::new(0),
            progress: AtomicU64::new(0),
            cancelled: AtomicBool::new(false),
            caller,
        };
        Self { shared: Arc::new(shared), scale: 1.0 }
    }

    /// The control for a job within this one, which is a `share` of the work.
    #[must_use]
    pub fn subtask(&self, share: f64) -> Self {
        Self { shared: Arc::clone(&self.shared), scale: self.scale * share }
    }

    /// Makes the job stop soon with [`Stopped::Cancelled`].
    pub fn cancel(&self) {
        self.shared.cancelled.store(true, Relaxed);
    }

    /// The share of the work that is done, from 0 to 1.
    #[expect(clippy::cast_precision_loss, reason = "only shown on a progress bar")]
    pub fn progress(&self) -> f64 {
        (self.shared.progress.load(Relaxed) as f64 / WHOLE).min(1.0)
    }

    /// Adds a `share` of this control's own work to the progress.
    #[inline]
    #[expect(
        clippy::cast_possible_truncation,
        clippy::cast_sign_loss,
        reason = "a share is 0 to 1"
    )]
    pub fn advance(&self, share: f64) {
        // A job may outlast its forecast by any amount.
        if self.progress() < 1.0 {
            self.shared.progress.fetch_add((share * self.scale * WHOLE).min(WHOLE) as u64, Relaxed);
        }
    }

    #[inline]
    pub fn check(&self) -> Result<(), Stopped> {
        if let Some(caller) = &self.shared.caller {
            self.poll(caller);
        }
        if self.shared.cancelled.load(Relaxed) { Err(Stopped::Cancelled) } else { Ok(()) }
    }

    #[cold]
    fn poll(&self, caller: &Caller) {
        let mut next_poll = caller.next_poll.lock().unwrap_or_else(PoisonError::into_inner);
        if Instant::now() >= *next_poll && !self.shared.cancelled.load(Relaxed) {
            if !(caller.hear)(self.progress()) {
                self.cancel();
            }
            *next_poll = Instant::now() + POLL;
        }
    }

    pub fn max_memory(&self) -> usize {
        self.shared.max_memory
    }

    /// An empty reservation against the memory cap.
    #[inline]
    pub fn reserve(&self) -> Reservation<'_> {
        Reservation { control: self, bytes: 0 }
    }

    /// Runs `worker` on this thread and any spare ones, which take `items` from one queue.
    ///
    /// Calls may nest: an inner one gets the threads that an outer one has finished with.
    pub fn run_workers<I, T, E>(
        &self,
        items: I,
        worker: impl Fn(&Queue<I>) -> Result<T, E> + Sync,
    ) -> Result<Vec<T>, E>
    where
        I: Iterator + Send,
        T: Send,
        E: From<Stopped> + Clone + PartialEq + Send,
    {
        let wanted = items.size_hint().1.unwrap_or(usize::MAX);
        let queue = Queue(Mutex::new(items));
        let take_thread = || {
            self.shared
                .spare_threads
                .fetch_update(Relaxed, Relaxed, |spare| (spare > 0).then(|| spare - 1))
        };
        let work = || {
            let outcome = worker(&queue).inspect_err(|_| self.cancel());
            self.shared.spare_threads.fetch_add(1, Relaxed);
            outcome
        };
        let outcomes: Vec<Result<T, E>> = thread::scope(|scope| {
            // If the system refuses a thread, the others do its share.
            let start =
                |_| take_thread().ok().and_then(|_| new_thread().spawn_scoped(scope, work).ok());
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
            .find(|&error| *error != Stopped::Cancelled.into())
        {
            Some(cause) => Err(cause.clone()),
            None => outcomes.into_iter().collect(),
        }
    }

    /// Applies `work` to each item in parallel, costliest first, and keeps the order.
    pub fn map<I: Sync, T: Send, E: From<Stopped> + Clone + PartialEq + Send>(
        &self,
        items: &[I],
        cost: impl Fn(&I) -> usize,
        work: impl Fn(&I) -> Result<T, E> + Sync,
    ) -> Result<Vec<T>, E> {
        let mut items: Vec<_> = items.iter().enumerate().collect();
        items.sort_by_cached_key(|(_, item)| Reverse(cost(item)));
        let by_worker = self.run_workers(items.into_iter(), |queue| -> Result<_, E> {
            let mut done = Vec::new();
            while let Some((index, item)) = queue.take() {
                self.check()?;
                done.push((index, work(item)?));
            }
            Ok(done)
        })?;
        let mut done: Vec<_> = by_worker.into_iter().flatten().collect();
        done.sort_unstable_by_key(|&(index, _)| index);
        Ok(done.into_iter().map(|(_, outcome)| outcome).collect())
    }
}

/// The items that the workers of [`Control::run_workers`] have yet to take.
pub struct Queue<I>(Mutex<I>);

impl<I: Iterator> Queue<I> {
    pub fn take(&self) -> Option<I::Item> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).next()
    }
}

/// Bytes that count against the memory cap until this is dropped.
pub struct Reservation<'a> {
    control: &'a Control,
    bytes: usize,
}

impl Reservation<'_> {
    /// Call this before allocating, so that the job stops short of the limit.
    #[inline]
    pub fn set(&mut self, bytes: usize) -> Result<(), Stopped> {
        self.control.check()?;
        // A forecast that has saturated would wrap the total round to a small one.
        if bytes > self.control.shared.max_memory {
            return Err(Stopped::OutOfMemory);
        }
        let change = bytes.wrapping_sub(std::mem::replace(&mut self.bytes, bytes));
        let in_use = self.control.shared.memory.fetch_add(change, Relaxed).wrapping_add(change);
        if in_use > self.control.shared.max_memory { Err(Stopped::OutOfMemory) } else { Ok(()) }
    }
}

impl Drop for Reservation<'_> {
    #[inline]
    fn drop(&mut self) {
        // Many are never used, and threads would contend for the total.
        if self.bytes > 0 {
            self.control.shared.memory.fetch_sub(self.bytes, Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn map_keeps_the_order_of_the_items() {
        let items: Vec<usize> = (0..100).collect();
        let same = Control::new(3, 0).map(&items, |item| item % 7, |&item| Ok::<_, Stopped>(item));
        assert_eq!(same, Ok(items));
    }

    #[test]
    fn a_failure_is_reported_instead_of_the_cancellation_that_it_causes() {
        let control = Control::new(3, 0);
        let work = |&bytes: &usize| control.reserve().set(bytes);
        assert_eq!(control.map(&[0, 0, 1, 0, 0], |_| 0, work), Err(Stopped::OutOfMemory));
    }

    #[test]
    fn a_polled_caller_hears_the_progress_and_can_cancel() {
        let control = Control::polling(0, |share| share < 0.5);
        for (share, outcome) in [(0.25, Ok(())), (0.5, Err(Stopped::Cancelled))] {
            control.advance(share);
            thread::sleep(POLL);
            assert_eq!(control.check(), outcome);
        }
    }

    #[test]
    fn reservations_share_the_cap_until_they_are_dropped() {
        let control = Control::new(1, 100);
        let (mut first, mut second) = (control.reserve(), control.reserve());
        assert_eq!(first.set(60), Ok(()));
        assert_eq!(second.set(usize::MAX), Err(Stopped::OutOfMemory));
        assert_eq!(second.set(41), Err(Stopped::OutOfMemory));
        drop(first);
        assert_eq!(second.set(100), Ok(()));
    }
}
