//! Weighted model counting: the draws that follow each path through the diagrams.
//!
//! An edge that takes `k` of a kind's `n` cards stands for C(n, k) draws. In two cards from four
//! aces and 48 others, the path "one ace, then one other" has 4 × 48 = 192 draws.
//!
//! With the edges kept, the same counts number the draws, and *unranking* turns any number into
//! its draw. That gives random examples, and every matching draw without a search.

use everyhand_runtime::Pascal;
use smallvec::SmallVec;

use super::Diagrams;
use super::diagram::{BATCH, Budget, Node, Space};
use crate::{Distribution, IndexMap, Kind, Pile, Query, Result, UNDEFINED, Value, narrow};

pub struct Paths<'a> {
    pub pile: &'a Pile,
    pub space: &'a Space,
    pub diagrams: &'a Diagrams<'a>,
    pub budget: &'a Budget<'a>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    /// The condition's node, then each answer's.
    nodes: SmallVec<[Node; 4]>,
    /// The cards that each part lacks.
    room: SmallVec<[u32; 4]>,
    /// The cards of the current kind that earlier parts took.
    used: u32,
}

/// An edge, which takes `copies` of the `free` cards of its kind.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Edge {
    to: u32,
    from: u32,
    copies: u32,
    free: u32,
}

/// A level's edges by where they lead, and the draws that reach each state before it.
struct Step {
    edges: Vec<Edge>,
    draws: Vec<u128>,
}

/// The draws for each answer, in a fixed order.
pub struct Listing {
    pub rows: Distribution,
    kinds: Vec<Kind>,
    history: Vec<Step>,
    /// For each row, its final states and their draws.
    ends: Vec<Vec<(u32, u128)>>,
    /// Saturates, so that each column stays in order.
    pascal: Pascal<u128>,
}

impl Paths<'_> {
    pub fn count(&self, query: &Query, root: usize, deal: &[usize]) -> Result<Distribution> {
        Ok(self.walk(query, root, deal, false)?.rows)
    }

    pub fn list(&self, query: &Query, deal: &[usize]) -> Result<Listing> {
        self.walk(query, 0, deal, true)
    }

    fn walk(&self, query: &Query, root: usize, deal: &[usize], keep: bool) -> Result<Listing> {
        let diagrams: Vec<_> = query.roots().map(|id| &self.diagrams[&id]).collect();
        let is_wanted = |state: &State| diagrams[0].value(state.nodes[0]) != Some(0);
        // Counts may wrap on a path that cannot be completed, but never on one that can.
        let copies = self.pile.0.iter().map(|kind| kind.positions.len()).max().unwrap_or(0);
        let pascal = Pascal::new(copies, self.space.sizes[root], u128::wrapping_add);
        let start = State {
            nodes: diagrams.iter().map(|diagram| diagram.roots[root]).collect(),
            room: deal.iter().map(|&size| narrow(size)).collect(),
            used: 0,
        };
        let mut states: IndexMap<_, u128> =
            is_wanted(&start).then_some((start, 1)).into_iter().collect();
        let (mut history, mut memory, mut kept) = (Vec::new(), self.budget.control.reserve(), 0);
        let mut held = self.pile.held().len();
        for (level, (kind, part)) in slots(&self.pile.0).enumerate() {
            let (mut next, mut edges) = (IndexMap::<_, u128>::default(), Vec::new());
            for (from, (state, &draws)) in states.iter().enumerate() {
                let free = kind.positions.len() - state.used as usize;
                let left = held + state.room.iter().sum::<u32>() as usize;
                let most = if kind.is_held { free } else { free.min(state.room[part] as usize) };
                for at in self.space.moves(level, left).take_while(|at| at.copies <= most) {
                    let (mut after, copies) = (state.clone(), narrow(at.copies));
                    for (node, diagram) in after.nodes.iter_mut().zip(&diagrams) {
                        *node = diagram.child(*node, at);
                    }
                    after.room[part] -= if kind.is_held { 0 } else { copies };
                    after.used = if part + 1 < kind.forms.len() { state.used + copies } else { 0 };
                    if is_wanted(&after) {
                        let entry = next.entry(after);
                        let (to, from, free) = (narrow(entry.index()), narrow(from), narrow(free));
                        edges.extend(keep.then_some(Edge { to, from, copies, free }));
                        let more = draws.wrapping_mul(pascal.choose(free as usize, at.copies));
                        let total = entry.or_default();
                        *total = total.wrapping_add(more);
                    }
                }
                if (from + 1).is_multiple_of(BATCH) {
                    self.budget.spend(2 * BATCH)?;
                    memory.set(kept + 32 * edges.len() + 256 * (states.len() + next.len()))?;
                }
            }
            held -= if kind.is_held { kind.positions.len() } else { 0 };
            if keep {
                edges.sort_unstable();
                kept += 16 * (edges.capacity() + states.len());
                history.push(Step { edges, draws: states.values().copied().collect() });
            }
            states = next;
        }
        let mut rows = std::collections::BTreeMap::<Vec<Value>, Vec<(u32, u128)>>::new();
        for (index, (state, &draws)) in states.iter().enumerate() {
            let value = |at: usize| diagrams[at].value(state.nodes[at]).expect("the hand is full");
            let answer = |at| if value(0) == UNDEFINED { UNDEFINED } else { value(at) };
            let answers = (1..diagrams.len()).map(answer).collect();
            rows.entry(answers).or_default().push((narrow(index), draws));
        }
        let total = |ends: &[(u32, u128)]| ends.iter().map(|&(_, draws)| draws).sum();
        Ok(Listing {
            rows: rows.iter().map(|(answers, ends)| (answers.clone(), total(ends))).collect(),
            kinds: self.pile.0.clone(),
            history,
            ends: rows.into_values().collect(),
            pascal: Pascal::new(
                if keep { copies } else { 0 },
                self.space.sizes[root],
                u128::saturating_add,
            ),
        })
    }
}

/// The kind and the part of each level.
fn slots(kinds: &[Kind]) -> impl DoubleEndedIterator<Item = (&Kind, usize)> {
    kinds.iter().flat_map(|kind| (0..kind.forms.len()).map(move |part| (kind, part)))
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
