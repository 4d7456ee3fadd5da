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
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use everyhand_runtime::{Control, Reservation};

use crate::program::Form;
use crate::{Error, IndexSet, Result, Value, narrow};

/// Work is reported in batches of so many states.
pub const BATCH: usize = 1 << 12;

/// What all the work on one question shares.
pub struct Budget<'a> {
    pub control: &'a Control,
    limit: u64,
    spent: AtomicU64,
}

impl<'a> Budget<'a> {
    pub fn new(control: &'a Control, limit: u64) -> Self {
        Self { control, limit, spent: AtomicU64::new(0) }
    }

    pub fn spend(&self, steps: usize) -> Result<()> {
        self.control.check()?;
        let spent = self.spent.fetch_add(steps as u64, Relaxed) + steps as u64;
        if spent > self.limit { Err(Error::TooCostly) } else { Ok(()) }
    }
}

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
pub trait Automaton {
    type State: Eq + Hash;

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
    fn bytes(&self) -> usize {
        4 * (self.starts.capacity() + self.edges.capacity())
    }

    /// Merges equal nodes, given what each node of the next layer became. Returns the same for this.
    fn reduce(&mut self, below: &[Node]) -> Vec<Node> {
        let Self { mut starts, mut edges } = std::mem::take(self);
        for edge in edges.iter_mut().filter(|edge| edge.terminal().is_none()) {
            *edge = below[edge.0 as usize];
        }
        starts.push(narrow(edges.len()));
        let mut distinct = IndexSet::default();
        let merged = |range: &[u32]| {
            let own = &edges[range[0] as usize..range[1] as usize];
            if own[0].terminal().is_some() && own.iter().all(|&edge| edge == own[0]) {
                return own[0];
            }
            let (index, is_new) = distinct.insert_full(own);
            if is_new {
                self.starts.push(narrow(self.edges.len()));
                self.edges.extend(own);
            }
            Node(narrow(index))
        };
        starts.windows(2).map(merged).collect()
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
        let mut memory = budget.control.reserve();
        let mut terminals = IndexSet::default();
        let mut node = |step, left: usize, states: &mut IndexSet<(u32, A::State)>| {
            let value = match step {
                Step::Go(state) if left > 0 => {
                    return Node(narrow(states.insert_full((narrow(left), state)).0));
                }
                Step::Go(state) => automaton.finish(&state),
                Step::Done(value) => value,
            };
            Node(Node::TERMINAL + narrow(terminals.insert_full(value).0))
        };
        let mut states = IndexSet::default();
        let start = |(root, &size)| node(Step::Go(automaton.start(root)), size, &mut states);
        let mut roots: Vec<_> = space.sizes.iter().enumerate().map(start).collect();
        let (mut layers, mut kept) = (Vec::new(), 0);
        for level in 0..space.levels.len() {
            let (mut layer, mut next) = (Layer::default(), IndexSet::default());
            let (mut steps, mut heap) = (0, 0);
            for (index, (left, state)) in states.iter().enumerate() {
                layer.starts.push(narrow(layer.edges.len()));
                heap += A::weight(state);
                for at in space.moves(level, *left as usize) {
                    layer.edges.push(node(automaton.step(state, at), at.left, &mut next));
                    steps += 1 + A::weight(state) / 16;
                }
                if steps >= BATCH || index + 1 == states.len() {
                    budget.spend(std::mem::take(&mut steps))?;
                    // A table that grows holds its old and new entries at once.
                    let each = 2 * (size_of::<A::State>() + 24) + heap / (index + 1);
                    memory.set(kept + 2 * layer.bytes() + each * (states.len() + next.len()))?;
                }
            }
            kept += layer.bytes();
            layers.push(layer);
            states = next;
        }
        let mut below = Vec::new();
        for layer in layers.iter_mut().rev() {
            budget.control.check()?;
            below = layer.reduce(&below);
        }
        for root in roots.iter_mut().filter(|root| root.terminal().is_none()) {
            *root = below[root.0 as usize];
        }
        memory.set(layers.iter().map(Layer::bytes).sum())?;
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
