//! The exact distribution of any question about a draw.
//!
//! Design decisions:
//!
//! - **No text, and hardly any ranks or suits.** Python works out what a question says of each
//!   single card. A [`Program`] has columns of numbers and lists of cards, so every deck is alike
//!   here. Only a showdown and suit symmetry look at a card's face.
//! - **Five measures.** Sums, group sizes, whether and in how many ways a pattern can be made, and
//!   strength are enough for the whole language. No question has a special case.
//! - **Three exact methods check each other.** [`grouped`] compiles a question to decision
//!   diagrams, and counts their paths kind by kind. [`hands`] goes part by part, and judges each
//!   different hand once. [`enumerate`] gives every draw a bit lane, with no weights or symmetry.
//!   The last two find their answers with the backtracking [`Judge`].
//! - **An estimate is another function**, [`sample`], so that no count is ever one by mistake.
//! - **Any yes-or-no question is a target** for [`discard`].
//! - **Errors are values.** A division by zero gives [`UNDEFINED`], which matters only if some
//!   draw ends with it.

mod budget;
mod deal;
pub mod discard;
pub mod enumerate;
mod flushes;
pub mod forecast;
pub mod grouped;
pub mod hands;
mod judge;
pub mod keys;
mod memo;
mod partial;
mod partition;
mod pile;
mod program;
mod rows;
pub mod sample;
mod signature;

pub use budget::Budget;
use everyhand_runtime::Stopped;
pub use flushes::FlushView;
pub use hands::suits::swapped;
pub use judge::Judge;
pub use memo::{Memo, MemoViews};
pub use partial::{Case, cases};
pub use pile::{Kind, Pile};
pub use program::{
    Alternative, Among, Expr, Faces, Measure, Op, Program, Query, Statistic, UNDEFINED, Value,
};
pub use rows::classify;
pub use signature::signature;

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
    #[error(transparent)]
    BadRow(#[from] everyhand_runtime::rows::BadRow),
}

pub type Result<T> = std::result::Result<T, Error>;

/// An index as it is stored. The limit on work keeps every table far below 2^31 entries.
fn narrow(index: usize) -> u32 {
    u32::try_from(index).expect("an index fits 32 bits")
}
