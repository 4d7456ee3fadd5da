//! Counts many edits of one deck together.
//!
//! A count is a product of sparse matrices, one for each *layer* of cards, such as a rank. Which
//! entries a matrix has depends on the question. The deck only decides their values, and an edit
//! changes those of a few layers. So the states are explored once, and the edits share products.
//!
//! 1. `stocks` lists what each layer holds in the edited decks.
//! 2. A [`Machine`] reads a draw layer by layer. `categories` has the one for the usual categories.
//! 3. `trellis` unrolls it into lists of edges.
//! 4. `sweep` multiplies from both ends, and meets in the middle of each edit.

mod categories;
mod stocks;
mod sweep;
mod trellis;

use everyhand_runtime::{Control, Stopped};

pub use self::categories::count_containing;
pub use self::stocks::{Edit, Place, Stocks};
pub use self::trellis::Machine;
use self::trellis::Trellis;

/// The share of the progress bar that unrolling takes.
const UNROLLING: f64 = 0.3;

/// The most work allowed.
#[derive(Debug, Clone, Copy)]
pub struct Limits {
    pub edges: usize,
    pub products: u64,
}

/// For each edit, the draws that the machine accepts. Nothing if that would pass a limit.
///
/// No edited deck has more than `most_draws` draws.
pub fn count(
    machine: &impl Machine,
    stocks: &Stocks,
    most_draws: u128,
    limits: Limits,
    control: &Control,
) -> Result<Option<Vec<u128>>, Stopped> {
    let unrolling = control.subtask(UNROLLING);
    let Some(trellis) = Trellis::new(machine, stocks, limits.edges, &unrolling)? else {
        return Ok(None);
    };
    let count =
        if u64::try_from(most_draws).is_ok() { sweep::count::<u64> } else { sweep::count::<u128> };
    count(&trellis, &stocks.changes, limits.products, &control.subtask(1.0 - UNROLLING))
}
