//! Exact counts of hand categories over every draw from any deck.
//!
//! Design decisions:
//!
//! - **Rules are data.** A [`Category`] names a pattern, and [`Rules`] holds the few numbers that
//!   bend the patterns. No variant has an engine of its own.
//! - **Two methods check each other.** [`enumerate`] judges every draw with a bit-sliced circuit.
//!   [`grouped`] walks the ranks with automata and never visits a draw. They share the cards and
//!   the rules, and none of the logic that matches a pattern.
//! - **Integers only.** A job has fewer than 10^38 draws, so every count fits a `u128`.
//! - **No global state.** Threads live for one call, so the crate works after a fork. A
//!   [`Control`] carries the limits in, and progress and cancellation across.
//! - **No Python, text or files.** Those belong to the layers above.

mod card;
mod category;
pub mod discard;
pub mod enumerate;
mod error;
pub mod grouped;
mod job;
mod judge;
mod rows;
mod rules;

pub use card::{Card, Rank, Suit};
pub use category::{Category, CategorySet};
pub use error::{Error, Result};
pub use job::{Job, Tally};
pub use judge::Judge;
pub use rows::{Draws, classify};
pub use rules::{LowAce, Rules};
