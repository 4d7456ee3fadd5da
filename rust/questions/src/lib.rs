//! The exact distribution of any question about a draw.
//!
//! Design decisions:
//!
//! - **No ranks, suits or text.** Python works out what a question says of each single card. A
//!   [`Program`] has only columns of numbers and lists of cards, so every deck is alike here.
//! - **Four measures.** Sums, group sizes, and whether and in how many ways a pattern can be made
//!   are enough for the whole language. No question has a special case.
//! - **Two methods check each other.** [`grouped`] compiles a question to a decision diagram, and
//!   counts its paths. [`enumerate`] gives every draw a bit lane, and finds its answers with the
//!   backtracking [`Judge`]. They share only the program and its arithmetic.
//! - **Any yes-or-no question is a target** for [`discard`].
//! - **Errors are values.** A division by zero gives [`UNDEFINED`], which matters only if some
//!   draw ends with it.

pub mod discard;
pub mod enumerate;
pub mod grouped;
mod judge;
mod pile;
mod program;

use everyhand_runtime::Stopped;
pub use judge::{Judge, classify};
pub use pile::{Kind, Pile};
pub use program::{Alternative, Expr, Measure, Op, Program, Query, Statistic, UNDEFINED, Value};

/// How many draws give each list of answers, in ascending order of the answers.
pub type Distribution = Vec<(Vec<Value>, u128)>;

type IndexSet<T> = indexmap::IndexSet<T, rustc_hash::FxBuildHasher>;
type IndexMap<K, V> = indexmap::IndexMap<K, V, rustc_hash::FxBuildHasher>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Stopped(#[from] Stopped),
    #[error("the question needs more work than it is allowed")]
    TooCostly,
    #[error("the question has no value for some hand")]
    Undefined,
    #[error("row {row} names position {position} twice, or the deck has no such card")]
    BadPosition { row: usize, position: usize },
}

pub type Result<T> = std::result::Result<T, Error>;

/// An index as it is stored. The limit on work keeps every table far below 2^31 entries.
fn narrow(index: usize) -> u32 {
    u32::try_from(index).expect("an index fits 32 bits")
}
