//! Answers a question for given hands: from a `table` of every hand if that is small, and
//! otherwise by a `tree` that grows as the hands come.

mod table;
mod tree;

use everyhand_runtime::Control;
use everyhand_runtime::rows::Rows;

use self::table::HandTable;
use crate::program::ExprId;
use crate::{Error, Pile, Program, Result, Value};

/// The value of `id` for each row of positions in the pile, which holds the `parts` in order.
///
/// Gives distinct values, of which some may be no row's, and for each row the index of its own.
pub fn classify(
    program: &Program,
    pile: &Pile,
    id: ExprId,
    (rows, parts): (Rows, &[usize]),
    control: &Control,
) -> Result<(Vec<Value>, Vec<u32>)> {
    if parts.len() == 1
        && let Some(table) = HandTable::new(program, pile, id, rows, control)
    {
        let indices = rows.answers::<_, Error>(pile.size(), control, || &table)?;
        return Ok((table.values, indices));
    }
    tree::classify(program, pile, id, (rows, parts), control)
}
