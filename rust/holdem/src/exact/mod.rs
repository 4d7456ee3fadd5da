//! Exact equity by decomposition over suits, without visiting a board.
//!
//! Five board cards give flushes in at most one suit. So the outcome of a *matchup* (one holding
//! for each player) over all boards is a sum of five *terms*: what it would be if flushes did not
//! count, and for each suit the change that its flushes make. For `Ah Kh` against `Qs Qd` on
//! `2h 7h 9c`:
//!
//! ```text
//! without flushes       Ah Kh wins  237 of the 990 runouts
//! hearts                           +299
//! each other suit                    +0
//! in all                            536
//! ```
//!
//! The first term depends only on the ranks. Each other term depends on the ranks and on which
//! cards are of its suit, so `Qs Qc` and `Qd Qc` have the same term for hearts as `Qs Qd`. Each
//! distinct term is worked out once, for the weight of all its matchups. That covers every suit
//! isomorphism, and still helps where weights or dead cards leave no symmetry.

mod cost;
mod matchups;
mod projection;
mod runouts;
mod showdown;
mod starting;
mod totals;

use everyhand_runtime::{Control, ratio};

use crate::{Result, Shares, Spot};
use matchups::Matchups;
use projection::Projection;

pub use cost::seconds;
pub use starting::starting_hands;

/// Each player's shares, and the number of deals: compatible holdings times boards.
pub fn equity(spot: &Spot, control: &Control) -> Result<(Vec<Shares>, u128)> {
    let (projections, matchups) = (Projection::all(spot), Matchups::new(spot));
    let subtask = control.subtask(ratio(1, projections.len()));
    let sums = control.map(&projections, Projection::lanes, |projection| {
        matchups.sum_terms(projection, &subtask)
    })?;
    matchups.shares(sums.into_iter().sum())
}
