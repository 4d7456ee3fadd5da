//! Exact counts of hand categories over every draw from any deck.
//!
//! Design decisions:
//!
//! - **One card model.** A [`Card`] is an index into its job's table of [`Kind`]s, of up to 32
//!   ranks and 16 suits. Each method merges the kinds that it cannot tell apart, and compiles the
//!   same code a second time, with narrower fields, for the usual numbers of ranks and suits.
//! - **Rules are data.** A [`Category`] names a pattern, and [`Rules`] holds the few numbers that
//!   change the patterns. No variant has an engine of its own.
//! - **Two methods check each other.** [`enumerate`] evaluates every draw by bit slicing.
//!   [`grouped`] counts by dynamic programming over the ranks, and never visits a draw. They share
//!   the cards and the rules, and each has its own logic to match a pattern.
//! - **Discards are a search.** [`discard`] runs expectimax, and simulates where that is too slow.
//! - **Counts are integers.** A job has fewer than 10^38 draws, so every count fits a `u128`.
//! - **Sizes are checked once.** [`Job::new`] limits the cards, and the types limit the ranks and
//!   suits. Each packed field asserts at compile time that those limits fit it.
//! - **No global state.** A [`Control`](everyhand_runtime::Control) brings the limits on threads
//!   and memory, and carries progress and cancellation.
//! - **No Python, text or files.** Those belong to the layers above.

mod card;
mod category;
pub mod discard;
pub mod enumerate;
mod error;
mod evaluator;
pub mod grouped;
mod job;
mod packed;
mod rows;
mod rules;
pub mod strength;

pub use card::{Card, Kind, Rank, Suit};
pub use category::{Category, CategorySet};
pub use error::{Error, Result};
pub use job::{Job, Tally};
pub use rows::{Draws, classify};
pub use rules::Rules;
