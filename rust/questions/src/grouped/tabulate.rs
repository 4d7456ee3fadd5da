//! Writes a diagram out as a table with an entry for every hand.

use everyhand_decisions::Poll;

use super::diagram::{Diagram, Node, Space};
use super::multisets::Multisets;
use super::with_diagrams;
use crate::{Budget, Pile, Program, Query, Result, Value};

/// The `entry` for each hand's first answer, in the order of `multisets`.
///
/// Their kinds are those of the merged pile, from its last to its first. None may be held.
pub(crate) fn tabulate(
    (program, pile, query): (&Program, &Pile, &Query),
    (multisets, size): (&Multisets, usize),
    budget: &Budget,
    entry: impl FnMut(Value) -> u8,
) -> Result<Vec<u8>> {
    with_diagrams(program, pile, std::slice::from_ref(query), &[vec![size]], budget, |whole| {
        let diagram = &whole.diagrams[&query.answers[0]];
        let (table, poll) = (vec![0; multisets.count(size)], Poll::new(budget.control));
        let mut walk = Walk { diagram, space: whole.space, multisets, poll, entry, table };
        walk.fill(diagram.roots[0], 0, size, 0)?;
        Ok(walk.table)
    })
}

struct Walk<'a, F> {
    diagram: &'a Diagram<'a>,
    space: &'a Space,
    multisets: &'a Multisets,
    poll: Poll<'a>,
    entry: F,
    table: Vec<u8>,
}

impl<F: FnMut(Value) -> u8> Walk<'_, F> {
    /// Fills in the hands that lead from `node`, which lack `left` cards and start at `first`.
    fn fill(&mut self, node: Node, level: usize, left: usize, first: usize) -> Result<()> {
        let kinds = self.space.levels.len() - level;
        if let Some(value) = self.diagram.value(node) {
            let hands = if left == 0 { 1 } else { self.multisets.term(kinds, left - 1) };
            self.table[first..first + hands].fill((self.entry)(value));
            return Ok(());
        }
        self.poll.check()?;
        for at in self.space.moves(level, left) {
            let taken: usize = (at.left..left).map(|p| self.multisets.term(kinds - 1, p)).sum();
            self.fill(self.diagram.child(node, at), level + 1, at.left, first + taken)?;
        }
        Ok(())
    }
}
