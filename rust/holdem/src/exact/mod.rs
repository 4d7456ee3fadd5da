//! Exact equity, without visiting a board or judging a matchup on its own.
//!
//! Five board cards give flushes in at most one suit. So the outcome of a matchup over all boards
//! is a sum of five *terms*: what it would be if flushes did not count, and for each suit the
//! change that its flushes make. The first term sees only the ranks of the cards. The others see
//! the ranks and which cards are of their suit, and weigh at most 36,608 kinds of board.
//!
//! Many matchups share a term, so each term is worked out once, for all their weight. That takes
//! in every symmetry of the suits, and gains as much where weights or dead cards leave none.

mod cost;
mod lens;
mod matchups;
mod runouts;
mod showdown;
mod starting;
mod totals;

use everyhand_runtime::{Control, ratio};

use crate::{Result, Shares, Spot};
use lens::Lens;
use matchups::Seats;
use totals::Totals;

pub use cost::seconds;
pub use starting::starting_hands;

/// Each player's shares, and the number of deals: compatible holdings times boards.
pub fn equity(spot: &Spot, control: &Control) -> Result<(Vec<Shares>, u128)> {
    let (lenses, seats) = (Lens::all(spot), Seats::new(spot));
    let part = control.subtask(ratio(1, lenses.len()));
    let sums = control.map(&lenses, Lens::lanes, |lens| seats.sum_terms(lens, &part))?;
    sums.into_iter().sum::<Totals>().shares(spot.players.len())
}
