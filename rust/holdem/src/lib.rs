//! Texas Hold'em hand strengths and equity.
//!
//! Design decisions:
//!
//! - **A hand is a sum.** Cards are added up, and the sum is looked up in tables that the build
//!   script computes from the rules. None is built at run time.
//! - **Exact equity visits no board.** See [`exact`] for how boards and matchups are grouped.
//! - **Simulation deals afresh.** Each trial is independent and unbiased, so the usual interval
//!   holds. Trials are seeded in batches, so threads cannot change the outcome.
//! - **Separate from the counting engine.** The deck here is always the standard 52 cards, which
//!   lets a hand fit two words. The two crates share only `everyhand_runtime`.

mod card;
mod error;
pub mod exact;
mod hand;
mod hash;
mod lanes;
mod rows;
pub mod simulate;
mod spot;

#[allow(clippy::unreadable_literal, reason = "generated")]
mod tables {
    include!(concat!(env!("OUT_DIR"), "/tables.rs"));
}

pub use card::Card;
pub use error::{Error, Result};
pub use hand::{Strength, strength, strengths};
pub use rows::rank_rows;
pub use spot::{Holding, Player, Shares, Spot};
/// The lowest strength of each category, from high card to royal flush.
pub use tables::FLOORS;
