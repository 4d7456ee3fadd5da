//! Unranking: the counts on the paths number the draws, so any number can be turned into its draw.
//!
//! That gives random examples, and every matching draw without a search.

use everyhand_runtime::Pascal;
use smallvec::SmallVec;

use super::paths::slots;
use crate::{Distribution, Kind};

/// An edge, which takes `copies` of the `free` cards of its kind.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Edge {
    pub to: u32,
    pub from: u32,
    pub copies: u32,
    pub free: u32,
}

/// A level's edges by where they lead, and the draws that reach each state before it.
pub(super) struct Step {
    pub edges: Vec<Edge>,
    pub draws: Vec<u128>,
}

/// The draws for each answer, in a fixed order.
pub struct Listing {
    pub rows: Distribution,
    pub(super) kinds: Vec<Kind>,
    pub(super) history: Vec<Step>,
    /// For each row, its final states and their draws.
    pub(super) ends: Vec<Vec<(u32, u128)>>,
    /// Saturates, so that each column stays in order.
    pub(super) pascal: Pascal<u128>,
}

impl Listing {
    /// Appends the positions of a row's draw with this number: each part in turn, ascending.
    ///
    /// # Panics
    ///
    /// If the row has no draw with this number.
    pub fn draw(&self, row: usize, mut number: u128, positions: &mut Vec<u16>) {
        let mut state = pick(self.ends[row].iter().copied(), &mut number);
        let mut choices = SmallVec::<[(usize, u128); 64]>::new();
        for step in self.history.iter().rev() {
            let ways = |edge: &Edge| self.pascal.choose(edge.free as usize, edge.copies as usize);
            let arriving = &step.edges[step.edges.partition_point(|edge| edge.to < state)..];
            let weighed = arriving.iter().map(|e| (e, step.draws[e.from as usize] * ways(e)));
            let edge = pick(weighed, &mut number);
            choices.push((edge.copies as usize, number % ways(edge)));
            (state, number) = (edge.from, number / ways(edge));
        }
        let mut cards = SmallVec::<[(usize, u16); 16]>::new();
        let mut free = Vec::new();
        for ((kind, part), (copies, mut number)) in
            slots(&self.kinds).zip(choices.into_iter().rev())
        {
            if part == 0 {
                free.clone_from(&kind.positions);
            }
            // The combinatorial number system gives the subset, from its last member down.
            let mut member = free.len();
            for lacking in (1..=copies).rev().filter(|_| !kind.is_held) {
                member = self.last_member(member, lacking, number);
                number -= self.pascal.choose(member, lacking);
                cards.push((part, free.remove(member)));
            }
        }
        cards.sort_unstable();
        positions.extend(cards.iter().map(|&(_, position)| position));
    }

    /// The largest `n` below `end` for which C(n, size) is at most `number`.
    fn last_member(&self, mut end: usize, size: usize, number: u128) -> usize {
        let mut member = size - 1;
        while end - member > 1 {
            let middle = member.midpoint(end);
            if self.pascal.choose(middle, size) <= number {
                member = middle;
            } else {
                end = middle;
            }
        }
        member
    }
}

/// The item whose weight holds `number`, which becomes a number within that weight.
fn pick<T>(weighed: impl Iterator<Item = (T, u128)>, number: &mut u128) -> T {
    for (item, weight) in weighed {
        if *number < weight {
            return item;
        }
        *number -= weight;
    }
    panic!("the number is below the row's count")
}
