//! Quasi-reduced multi-valued decision diagrams (MDDs).
//!
//! A diagram has a level for each kind of card. From a node, one edge for each number of copies
//! drawn leads to a node of the next level, or to a terminal that holds the answer. For
//! `count(A) + count(K) >= 1` on two cards:
//!
//! ```text
//! aces:    0 -> n1       1, 2 -> true
//! kings:   n1: 0 -> false    1, 2 -> true
//! ```
//!
//! A diagram is built in two passes. The first runs an [`Automaton`] forwards, with a node for each
//! state that it reaches. The second goes backwards and merges the nodes that have the same edges,
//! so that the result keeps only what can still change the answer.

use std::hash::Hash;
use std::ops::RangeInclusive;
use std::sync::{Mutex, PoisonError};

use everyhand_runtime::Reservation;
use rustc_hash::FxBuildHasher;

use super::frontier::{self, BATCH, for_each_left, room_for};
use crate::program::Form;
use crate::{Budget, IndexMap, IndexSet, Result, Value, narrow};

#[derive(Debug, Clone)]
pub struct Level {
    pub form: Form,
    pub copies: RangeInclusive<usize>,
}

/// The hands that a set of diagrams is about.
pub struct Space {
    pub levels: Vec<Level>,
    /// A diagram has a root for each of these numbers of cards.
    pub sizes: Vec<usize>,
    /// The fewest and the most cards that the levels after each one can give.
    later: Vec<(usize, usize)>,
}

impl Space {
    pub fn new(levels: Vec<Level>, sizes: Vec<usize>) -> Self {
        let mut later = vec![(0, 0); levels.len()];
        for index in (1..levels.len()).rev() {
            let copies = &levels[index].copies;
            later[index - 1] = (later[index].0 + copies.start(), later[index].1 + copies.end());
        }
        Self { levels, sizes, later }
    }

    /// One of the [`Self::moves`].
    #[inline]
    pub fn taking(&self, copies: usize, level: usize, left: usize) -> Move {
        let least =
            left.saturating_sub(self.later[level].1).max(*self.levels[level].copies.start());
        Move { level, copies, edge: copies - least, left: left - copies }
    }

    /// The moves at a level that leave `left` cards to come, each with the cards to come before it.
    pub fn moves_to(&self, level: usize, left: usize) -> impl Iterator<Item = (usize, Move)> {
        let (fewest, most) = self.later[level];
        let copies =
            self.levels[level].copies.clone().filter(move |_| (fewest..=most).contains(&left));
        copies.map(move |copies| (left + copies, self.taking(copies, level, left + copies)))
    }

    /// The moves at a level, with `left` cards to come, after which the hand can still be filled.
    pub fn moves(&self, level: usize, left: usize) -> impl Iterator<Item = Move> + use<> {
        let (copies, (fewest, most)) = (&self.levels[level].copies, self.later[level]);
        let least = left.saturating_sub(most).max(*copies.start());
        (least..=(left - fewest).min(*copies.end())).map(move |copies| Move {
            level,
            copies,
            edge: copies - least,
            left: left - copies,
        })
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Move {
    pub level: usize,
    pub copies: usize,
    /// Its place among the node's edges.
    pub edge: usize,
    /// The cards to come after it.
    pub left: usize,
}

pub enum Step<S> {
    Go(S),
    Done(Value),
}

/// Reads a hand one kind at a time. A state is never asked to step once no cards are left.
pub trait Automaton: Sync {
    type State: Eq + Hash + Send + Sync;

    fn start(&self, root: usize) -> Self::State;
    fn step(&self, state: &Self::State, at: Move) -> Step<Self::State>;
    fn finish(&self, state: &Self::State) -> Value;

    /// The bytes that a state has on the heap.
    fn weight(_state: &Self::State) -> usize {
        0
    }
}

/// An index in its level or, with the top bit set, in the terminals.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Node(u32);

impl Node {
    const TERMINAL: u32 = 1 << 31;
    /// Stands for a branch that no longer matters.
    pub const IGNORED: Self = Self(Self::TERMINAL);

    fn terminal(self) -> Option<usize> {
        (self.0 >= Self::TERMINAL).then(|| (self.0 - Self::TERMINAL) as usize)
    }
}

#[derive(Default)]
struct Layer {
    /// Where each node's edges start.
    starts: Vec<u32>,
    edges: Vec<Node>,
}

impl Layer {
    fn with_capacity(nodes: usize, edges: usize) -> Self {
        Self { starts: Vec::with_capacity(nodes), edges: Vec::with_capacity(edges) }
    }

    fn bytes(&self) -> usize {
        4 * (self.starts.capacity() + self.edges.capacity())
    }
}

/// The edges that lead to one number of cards left: for each number of copies, one from each state.
struct Arrivals<'a> {
    by_copies: Vec<Vec<Node>>,
    _memory: Reservation<'a>,
}

/// The states of a level that have one number of cards left.
struct States<'a, S> {
    all: IndexSet<S>,
    _memory: Reservation<'a>,
}

/// A level as the first pass leaves it. An edge is an index among the states that it leads to.
struct Unreduced<'a> {
    /// How many states have each number of cards left.
    sizes: Vec<usize>,
    /// By the cards that are left after the level.
    arrivals: Vec<Arrivals<'a>>,
}

/// The first pass.
struct Expansion<'a, 'b, A> {
    automaton: &'a A,
    space: &'a Space,
    budget: &'a Budget<'b>,
    terminals: Mutex<IndexSet<Value>>,
}

impl<'b, A: Automaton> Expansion<'_, 'b, A> {
    /// `recent` spares the threads from meeting at the few terminals.
    #[inline]
    fn node(
        &self,
        (step, left): (Step<A::State>, usize),
        states: &mut IndexSet<A::State>,
        recent: &mut IndexMap<Value, Node>,
    ) -> Node {
        let value = match step {
            Step::Go(state) if left > 0 => return Node(narrow(states.insert_full(state).0)),
            Step::Go(state) => self.automaton.finish(&state),
            Step::Done(value) => value,
        };
        *recent.entry(value).or_insert_with(|| {
            let mut terminals = self.terminals.lock().unwrap_or_else(PoisonError::into_inner);
            Node(Node::TERMINAL + narrow(terminals.insert_full(value).0))
        })
    }

    /// The states after a level that have `left` cards to come, and the edges that lead to them.
    fn arrive(
        &self,
        level: usize,
        (left, reads): (usize, usize),
        before: &[States<A::State>],
    ) -> Result<(States<'b, A::State>, Arrivals<'b>)> {
        let control = self.budget.control;
        let mut states = IndexSet::with_capacity_and_hasher(room_for(reads), FxBuildHasher);
        let mut recent = IndexMap::default();
        let (mut by_copies, mut edge_bytes) = (Vec::new(), 0);
        let (mut for_states, mut for_edges) = (control.reserve(), control.reserve());
        for (source, at) in self.space.moves_to(level, left) {
            let Some(sources) = before.get(source).map(|states| &states.all) else { break };
            if sources.is_empty() {
                continue;
            }
            edge_bytes += 4 * sources.len();
            for_edges.set(edge_bytes)?;
            let mut edges = Vec::with_capacity(sources.len());
            for start in (0..sources.len()).step_by(BATCH) {
                let batch = &sources[start..sources.len().min(start + BATCH)];
                let mut heap = 0;
                for state in batch {
                    heap += A::weight(state);
                    let step = self.automaton.step(state, at);
                    edges.push(self.node((step, left), &mut states, &mut recent));
                }
                self.budget
                    .spend(frontier::steps_for(batch.len(), states.len()) + heap as u64 / 16)?;
                // A table that grows holds its old and new entries at once.
                for_states
                    .set(states.len() * (2 * (size_of::<A::State>() + 20) + heap / batch.len()))?;
            }
            by_copies.resize(at.copies, Vec::new());
            by_copies.push(edges);
        }
        Ok((
            States { all: states, _memory: for_states },
            Arrivals { by_copies, _memory: for_edges },
        ))
    }

    fn level(
        &self,
        level: usize,
        before: &[States<A::State>],
    ) -> Result<(Vec<States<'b, A::State>>, Unreduced<'b>)> {
        let sizes: Vec<_> = before.iter().map(|states| states.all.len()).collect();
        let read =
            |left| self.space.moves_to(level, left).map_while(|(from, _)| sizes.get(from)).sum();
        let reads: Vec<_> = (0..sizes.len()).map(read).collect();
        let arrive = |left| self.arrive(level, (left, reads[left]), before);
        let after = for_each_left(&reads, self.budget.control, arrive)?;
        let (states, arrivals) = after.into_iter().unzip();
        Ok((states, Unreduced { sizes, arrivals }))
    }
}

impl Unreduced<'_> {
    /// The second pass. `below` has what each state of the next level became, by its cards left.
    /// Returns the same for this level.
    fn reduce(
        &self,
        (space, level): (&Space, usize),
        below: &[Vec<Node>],
        budget: &Budget,
    ) -> Result<(Layer, Vec<Vec<Node>>)> {
        let merged = |left: usize| Ok(self.merge(left, space.moves(level, left), below));
        let merged = for_each_left(&self.sizes, budget.control, |left| {
            if self.sizes[left] == 0 { Ok(Default::default()) } else { merged(left) }
        })?;
        let nodes = merged.iter().map(|(own, _)| own.starts.len()).sum();
        let edges = merged.iter().map(|(own, _)| own.edges.len()).sum();
        let mut layer = Layer::with_capacity(nodes, edges);
        let mut became = Vec::with_capacity(merged.len());
        for (own, mut nodes) in merged {
            let (first_node, first_edge) = (narrow(layer.starts.len()), narrow(layer.edges.len()));
            nodes
                .iter_mut()
                .filter(|node| node.terminal().is_none())
                .for_each(|n| n.0 += first_node);
            layer.starts.extend(own.starts.iter().map(|start| first_edge + start));
            layer.edges.extend(own.edges);
            became.push(nodes);
        }
        Ok((layer, became))
    }

    /// Merges the states with `left` cards to come that have the same edges.
    fn merge(
        &self,
        left: usize,
        moves: impl Iterator<Item = Move>,
        below: &[Vec<Node>],
    ) -> (Layer, Vec<Node>) {
        let moves: Vec<_> = moves.collect();
        let mut rows = vec![Node::IGNORED; self.sizes[left] * moves.len()];
        for at in &moves {
            let edges = &self.arrivals[at.left].by_copies[at.copies];
            for (row, &edge) in rows.chunks_mut(moves.len()).zip(edges) {
                row[at.edge] =
                    if edge.terminal().is_some() { edge } else { below[at.left][edge.0 as usize] };
            }
        }
        let room = room_for(self.sizes[left]);
        let mut distinct = IndexSet::with_capacity_and_hasher(room, FxBuildHasher);
        let mut layer = Layer::with_capacity(room, room * moves.len());
        let mut nodes = Vec::with_capacity(self.sizes[left]);
        for row in rows.chunks(moves.len()) {
            if row[0].terminal().is_some() && row.iter().all(|&edge| edge == row[0]) {
                nodes.push(row[0]);
                continue;
            }
            let (index, is_new) = distinct.insert_full(row);
            if is_new {
                layer.starts.push(narrow(layer.edges.len()));
                layer.edges.extend(row);
            }
            nodes.push(Node(narrow(index)));
        }
        (layer, nodes)
    }
}

pub struct Diagram<'a> {
    pub roots: Vec<Node>,
    layers: Vec<Layer>,
    terminals: IndexSet<Value>,
    _memory: Reservation<'a>,
}

impl<'a> Diagram<'a> {
    pub fn build<A: Automaton>(automaton: &A, space: &Space, budget: &Budget<'a>) -> Result<Self> {
        let control = budget.control;
        let expansion = Expansion { automaton, space, budget, terminals: Mutex::default() };
        let none = |_| States { all: IndexSet::default(), _memory: control.reserve() };
        let largest = space.sizes.iter().copied().max().unwrap_or(0);
        let (mut states, mut recent) =
            ((0..=largest).map(none).collect::<Vec<_>>(), IndexMap::default());
        let start = |(root, &size): (usize, &usize)| {
            expansion.node(
                (Step::Go(automaton.start(root)), size),
                &mut states[size].all,
                &mut recent,
            )
        };
        let mut roots: Vec<_> = space.sizes.iter().enumerate().map(start).collect();
        let mut unreduced = Vec::new();
        while states.iter().any(|states| !states.all.is_empty()) {
            let level;
            (states, level) = expansion.level(unreduced.len(), &states)?;
            unreduced.push(level);
        }
        let (mut layers, mut below) = (Vec::new(), Vec::new());
        while let Some(level) = unreduced.pop() {
            control.check()?;
            let layer;
            (layer, below) = level.reduce((space, unreduced.len()), &below, budget)?;
            layers.push(layer);
        }
        layers.reverse();
        for (root, &size) in roots.iter_mut().zip(&space.sizes) {
            if root.terminal().is_none() {
                *root = below[size][root.0 as usize];
            }
        }
        let mut memory = control.reserve();
        memory.set(layers.iter().map(Layer::bytes).sum())?;
        let terminals = expansion.terminals.into_inner().unwrap_or_else(PoisonError::into_inner);
        Ok(Self { roots, layers, terminals, _memory: memory })
    }

    /// A terminal stays as it is.
    pub fn child(&self, node: Node, at: Move) -> Node {
        if node.terminal().is_some() {
            return node;
        }
        let layer = &self.layers[at.level];
        layer.edges[layer.starts[node.0 as usize] as usize + at.edge]
    }

    /// The answer, once the node is a terminal.
    pub fn value(&self, node: Node) -> Option<Value> {
        node.terminal().map(|index| self.terminals[index])
    }
}
