//! What every long computation needs: progress, cancellation, a memory cap, threads, random
//! numbers, binomials, and [`rows`] of positions, read into the [`lanes`] of a SIMD register.
//!
//! Design decisions:
//!
//! - **No cards.** The crates above share this one, and so need not depend on each other.
//! - **No global state.** One [`Control`] holds a job's limits, progress and cancellation flag.
//!   Threads last for one call, because a lasting pool would hang in a forked child.
//! - **Stopping is cooperative.** A job polls [`Control::check`], and updates a [`Reservation`]
//!   before it allocates. It then ends with [`Stopped`] instead of being killed.
//! - **A seed is a promise.** [`Random`] is written out here, so that no upgrade of a dependency
//!   can change a seeded result.
//! - **Inner loops call into this crate**, so the small functions are `#[inline]`.

mod combinations;
mod control;
pub mod lanes;
mod random;
pub mod rows;

pub use combinations::{Pascal, binomial, next_combination, ratio};
pub use control::{Control, HAS_THREADS, POLL, Queue, Reservation, Stopped, new_thread};
pub use random::{GOLDEN_GAMMA, Random, extract_below, mix};
