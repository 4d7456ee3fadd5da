//! Acyclic deterministic automata, built breadth first and minimised from the last layer back.
//!
//! An automaton reads a hand one rank at a time, and accepts if the hand makes a pattern. Two
//! states of a layer are equivalent when their transitions are equal, once the next layer is
//! minimal.
//!
//! For a flush in spades from the standard deck, the state is the number of spades so far, 0 to 4.
//! With only the queen, king and ace left, 0 and 1 cannot reach five and merge into `REJECT`. That
//! layer keeps the states 2, 3 and 4.

use std::hash::Hash;

use super::columns::Columns;
use super::interner::Interner;
use crate::category::PLAY;

/// A state's number within its layer.
pub type State = u16;

/// In every layer: the pattern cannot be made any more.
pub const REJECT: State = 0;
/// In every layer: the pattern is made, whatever follows.
pub const ACCEPT: State = 1;

/// The input for one rank: how many cards the hand has of it, and how many in the tracked suit.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Symbol {
    pub cards: u8,
    pub suited: u8,
}

/// The successor of one state, by cards and by suited cards.
type Row = [[State; PLAY + 1]; PLAY + 1];

/// A place in a row.
#[derive(Clone, Copy)]
pub struct Input(usize);

impl Input {
    pub fn new(cards: usize, suited: usize) -> Self {
        Self(cards.min(PLAY) * (PLAY + 1) + suited.min(PLAY))
    }
}

const fn sink(state: State) -> Row {
    [[state; PLAY + 1]; PLAY + 1]
}

#[derive(Clone)]
pub struct Automaton {
    pub start: State,
    layers: Vec<Vec<Row>>,
}

impl Automaton {
    /// Explores `step`, which gives `None` once the pattern is made, then merges the states that
    /// no later cards of this deck can tell apart. Counts above those of `cap` read as `cap`.
    pub fn build<S: Clone + Eq + Hash>(
        columns: &Columns,
        cap: Symbol,
        start: S,
        step: impl Fn(usize, &S, Symbol) -> Option<S>,
    ) -> Self {
        let mut states = vec![start];
        let mut layers = Vec::new();
        for (layer, column) in columns.layers.iter().enumerate() {
            let most = |cap: u8, available: usize| {
                u8::try_from(available).map_or(cap, |count| count.min(cap))
            };
            let cap = Symbol {
                cards: most(cap.cards, column.most()),
                suited: most(cap.suited, column.most_suited()),
            };
            let mut next = Interner::default();
            let explore = |state| {
                tabulate(cap, |symbol| {
                    step(layer, state, symbol).map_or(ACCEPT, |to| state_numbered(next.intern(to)))
                })
            };
            layers.push(states.iter().map(explore).collect());
            states = next.into_items();
        }
        Self::minimise(layers, states.len())
    }

    /// Merges equal rows, from the last layer back. The `unfinished` final states all fail.
    fn minimise(mut layers: Vec<Vec<Row>>, unfinished: usize) -> Self {
        let mut merged = vec![REJECT; unfinished];
        for rows in layers.iter_mut().rev() {
            let mut distinct = Interner::default();
            let merge = |row: &Row| {
                let row = row.map(|cells| {
                    cells.map(|to| if to == ACCEPT { ACCEPT } else { merged[usize::from(to) - 2] })
                });
                [REJECT, ACCEPT]
                    .into_iter()
                    .find(|&state| row == sink(state))
                    .unwrap_or_else(|| state_numbered(distinct.intern(row)))
            };
            merged = rows.iter().map(merge).collect();
            *rows = [sink(REJECT), sink(ACCEPT)].into_iter().chain(distinct.into_items()).collect();
        }
        Self { start: merged[0], layers }
    }

    pub fn constant(state: State, columns: &Columns) -> Self {
        Self { start: state, layers: vec![vec![sink(REJECT), sink(ACCEPT)]; columns.layers.len()] }
    }

    /// The automaton that accepts when any of `members` does, by the product construction.
    pub fn union<'a>(mut members: impl Iterator<Item = &'a Self>, columns: &Columns) -> Self {
        let first = members.next().map_or_else(|| Self::constant(REJECT, columns), Self::clone);
        members.fold(first, |left, right| {
            let cap = Symbol { cards: u8::MAX, suited: u8::MAX };
            Self::build(columns, cap, [left.start, right.start], |layer, states, symbol| {
                let (cards, suited) = (symbol.cards.into(), symbol.suited.into());
                let next = [
                    left.next(layer, states[0], cards, suited),
                    right.next(layer, states[1], cards, suited),
                ];
                (!next.contains(&ACCEPT)).then_some(next)
            })
        })
    }

    /// The automaton that accepts when this one does not.
    pub fn complement(mut self) -> Self {
        let rows = self.layers.iter_mut().flat_map(|rows| &mut rows[2..]);
        for state in rows.flatten().flatten().chain([&mut self.start]) {
            *state = match *state {
                REJECT => ACCEPT,
                ACCEPT => REJECT,
                undecided => undecided,
            };
        }
        self
    }

    #[inline]
    pub fn next(&self, layer: usize, state: State, cards: usize, suited: usize) -> State {
        self.layers[layer][usize::from(state)][cards.min(PLAY)][suited.min(PLAY)]
    }

    /// The successors of one state, for a loop over many inputs.
    #[inline]
    pub fn row(&self, layer: usize, state: usize) -> impl Fn(Input) -> usize {
        let row = self.layers[layer][state].as_flattened();
        |input| row[input.0].into()
    }

    /// How many states there are before `layer` is read; past the last, only the two outcomes.
    pub fn states(&self, layer: usize) -> usize {
        self.layers.get(layer).map_or(2, Vec::len)
    }
}

/// Fills a row, calling `successor` once for each symbol up to `cap`.
fn tabulate(cap: Symbol, mut successor: impl FnMut(Symbol) -> State) -> Row {
    let mut row = sink(REJECT);
    for (cards, line) in (0..).zip(0..=PLAY) {
        if cards > cap.cards {
            row[line] = row[line - 1];
            continue;
        }
        for (suited, cell) in (0..).zip(0..=PLAY) {
            let is_new = suited <= cap.suited.min(cards);
            row[line][cell] =
                if is_new { successor(Symbol { cards, suited }) } else { row[line][cell - 1] };
        }
    }
    row
}

/// The state that comes `number`th after the two outcomes.
pub fn state_numbered(number: usize) -> State {
    // The largest value is kept free as a marker.
    let state = State::try_from(number + 2).ok().filter(|&state| state < State::MAX);
    state.expect("patterns of five cards have few states, whatever the deck")
}
