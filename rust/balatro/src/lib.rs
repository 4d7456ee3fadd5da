//! Balatro 1.0.1: what a play scores, the best play of every hand, and how to beat a blind.
//!
//! Design decisions:
//!
//! - **Jokers are data.** Each is a row of [`JOKERS`] over the small set of [`Effect`]s.
//! - **A build is compiled.** A [`Scorer`] works out once what each kind of card does under its
//!   jokers and boss, so that scoring a play is a few short lists of additions and multiplications.
//! - **One scorer.** Averages, whole distributions, dice and explanations are each a way to keep
//!   the tally of the same steps.
//! - **Doubles, in the game's order**, since the order decides how a score rounds.
//! - **Budgets count work, not time**, so a result is the same on every machine.

#![expect(clippy::similar_names, reason = "score, scorer and scored are the words of the game")]
#![expect(clippy::float_cmp, reason = "scores are whole numbers, and equal steps round alike")]

pub mod best;
pub mod blind;
mod build;
mod card;
mod category;
pub mod count;
mod draws;
pub mod edits;
mod effect;
mod jokers;
mod score;

pub use build::{Aim, Boss, Build, Joker, Level, MOST_JOKERS, State};
pub use card::{Card, Edition, Enhancement, Id, Kinds, Seal};
pub use category::{CATEGORIES, Category, Rules};
pub use effect::{Cards, Effect, Event, Gain, Row, Rule, Setup};
pub use jokers::JOKERS;
pub use score::{Explained, Meter, Scorer, Source, Summary};

/// The work of about one second on one core. A unit is roughly a nanosecond.
const WORK_A_SECOND: f64 = 1e9;

#[inline]
#[expect(clippy::cast_precision_loss, reason = "small counts, or estimates of work")]
fn real(count: usize) -> f64 {
    count as f64
}

/// Rounds down, and saturates.
#[inline]
#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "as documented")]
fn whole(number: f64) -> usize {
    number as usize
}
