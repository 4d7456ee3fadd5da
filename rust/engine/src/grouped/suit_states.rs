//! Minimises the suit automaton again within each context.
//!
//! The automaton tells apart any two states that some later cards could. A context allows far fewer
//! later cards, so most states merge, or are already certain to reject or accept. A *suit state* is
//! such a class of automaton states, numbered within its context.
//!
//! Exclude flushes from a two-deck shoe, with only the kings and aces left to read. Four more
//! spades may come, so the automaton tells apart hands with 1, 2, 3 and 4 spades. If pairs are
//! excluded too, at most two can come: 1 and 2 become `REJECT`, and two suit states remain, which
//! *need* two cards and one card.

use std::iter::repeat_n;

use everyhand_runtime::{Control, Reservation};

use super::automaton::{ACCEPT, Automaton, REJECT, State, state_numbered};
use super::columns::{Column, Columns};
use super::contexts::{Contexts, Move};
use super::interner::Interner;
use crate::Result;
use crate::category::PLAY;
use crate::job::MAX_CARDS;

/// More cards than any deck has.
const IMPOSSIBLE: u16 = 10_000;

const _: () =
    assert!(MAX_CARDS < IMPOSSIBLE as usize && IMPOSSIBLE as usize + PLAY <= u16::MAX as usize);

/// The transition table of one context, with a row for each suit state.
pub struct Transitions {
    /// Where each move starts in a row. It has a cell for each number of the suit's plain cards.
    offsets: Vec<usize>,
    width: usize,
    rows: Vec<State>,
    /// The fewest plain cards of its own that a suit needs in each state, held or drawn.
    needs: Vec<u16>,
}

impl Transitions {
    /// A table with only the two outcomes, and room for this many `suit_states`.
    fn new(offsets: Vec<usize>, width: usize, suit_states: usize) -> Self {
        let mut rows = Vec::with_capacity((2 + suit_states) * width);
        rows.extend(repeat_n(REJECT, width).chain(repeat_n(ACCEPT, width)));
        Self { offsets, width, rows, needs: vec![IMPOSSIBLE, 0] }
    }

    /// The suit state in the next context, after the move of this index brings `own` plain cards.
    #[inline]
    pub fn next(&self, suit_state: State, step: usize, own: usize) -> State {
        self.rows[usize::from(suit_state) * self.width + self.offsets[step] + own.min(PLAY)]
    }

    #[inline]
    pub fn need(&self, suit_state: State) -> usize {
        self.needs[usize::from(suit_state)].into()
    }

    fn push(&mut self, row: &[State], moves: &[Move], column: &Column, later: &[Self]) {
        let mut need = IMPOSSIBLE;
        for (step, &offset) in moves.iter().zip(&self.offsets) {
            let suit_states = &row[offset..=offset + column.most_own(step.plain)];
            for (&suit_state, cost) in suit_states.iter().zip(0..) {
                need = need.min(cost + later[step.to].needs[usize::from(suit_state)]);
            }
        }
        self.rows.extend(row);
        self.needs.push(need);
    }
}

pub struct SuitStates<'a> {
    /// By layer and context. One more layer holds the outcomes.
    pub tables: Vec<Vec<Transitions>>,
    /// The first suit state, by context of the first layer.
    pub starts: Vec<State>,
    _memory: Reservation<'a>,
}

impl<'a> SuitStates<'a> {
    pub fn new(
        columns: &Columns,
        automaton: &Automaton,
        contexts: &Contexts,
        control: &'a Control,
    ) -> Result<Self> {
        let marks = |(layer, contexts): (usize, &Vec<_>)| contexts.len() * automaton.states(layer);
        let marks =
            contexts.layers.iter().enumerate().map(marks).sum::<usize>() * size_of::<State>();
        let (mut memory, mut bytes) = (control.reserve(), 0);
        memory.set(marks)?;
        let mut suit_states = reachable(columns, automaton, contexts, control)?;
        let mut tables = vec![vec![Transitions::new(Vec::new(), 0, 0)]];
        let mut row = Vec::new();
        for (layer, column) in columns.layers.iter().enumerate().rev() {
            let ([.., here], [later, ..]) = suit_states.split_at_mut(layer + 1) else {
                unreachable!()
            };
            let mut layer_tables = Vec::new();
            for (moves, merged) in contexts.layers[layer].iter().zip(here) {
                control.check()?;
                let mut distinct = Interner::default();
                for (state, suit_state) in
                    (0..).zip(merged).filter(|(_, suit_state)| **suit_state == REACHED)
                {
                    row.clear();
                    for step in moves {
                        let states = successors(automaton, layer, column, state, step);
                        row.extend(states.map(|state| later[step.to][usize::from(state)]));
                    }
                    let outcome = [REJECT, ACCEPT]
                        .into_iter()
                        .find(|&outcome| row.iter().all(|&cell| cell == outcome));
                    *suit_state =
                        outcome.unwrap_or_else(|| state_numbered(distinct.intern_ref(&row)));
                }
                let mut width = 0;
                let offset = |step: &Move| {
                    let start = width;
                    width += column.most_own(step.plain) + 1;
                    start
                };
                let offsets = moves.iter().map(offset).collect();
                let rows = distinct.into_items();
                let mut table = Transitions::new(offsets, width, rows.len());
                for row in rows {
                    table.push(&row, moves, column, &tables[tables.len() - 1]);
                }
                bytes += size_of_val(&table.rows[..]) + size_of_val(&table.needs[..]);
                memory.set(marks + 2 * bytes)?;
                layer_tables.push(table);
            }
            tables.push(layer_tables);
        }
        tables.reverse();
        memory.set(2 * bytes)?;
        let starts =
            suit_states[0].iter().map(|merged| merged[usize::from(automaton.start)]).collect();
        Ok(Self { tables, starts, _memory: memory })
    }
}

/// Marks a state that occurs in a context, until its suit state is known.
const REACHED: State = State::MAX;

/// By layer, context and state: `REACHED` where a suit can be in that state, and not yet at an
/// outcome.
fn reachable(
    columns: &Columns,
    automaton: &Automaton,
    contexts: &Contexts,
    control: &Control,
) -> Result<Vec<Vec<Vec<State>>>> {
    let unmarked = |layer| {
        let mut states = vec![REJECT; automaton.states(layer)];
        states[usize::from(ACCEPT)] = ACCEPT;
        vec![states; contexts.layers.get(layer).map_or(1, Vec::len)]
    };
    let mark = |states: &mut Vec<State>, state: State| {
        if state > ACCEPT {
            states[usize::from(state)] = REACHED;
        }
    };
    let mut layers = vec![unmarked(0)];
    layers[0].iter_mut().for_each(|states| mark(states, automaton.start));
    for (layer, column) in columns.layers.iter().enumerate() {
        let mut next = unmarked(layer + 1);
        for (moves, states) in contexts.layers[layer].iter().zip(&layers[layer]) {
            control.check()?;
            for (state, _) in (0..).zip(states).filter(|(_, suit_state)| **suit_state == REACHED) {
                for step in moves {
                    successors(automaton, layer, column, state, step)
                        .for_each(|to| mark(&mut next[step.to], to));
                }
            }
        }
        layers.push(next);
    }
    Ok(layers)
}

/// A suit's next state, for each number of its plain cards that a move may leave in the hand.
#[inline]
fn successors(
    automaton: &Automaton,
    layer: usize,
    column: &Column,
    state: State,
    step: &Move,
) -> impl Iterator<Item = State> {
    let (cards, wilds) = (column.held.len() + step.wild + step.plain, column.held.wild + step.wild);
    (0..=column.most_own(step.plain))
        .map(move |own| automaton.next(layer, state, cards, wilds + own))
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;
    use crate::Category::{Flush, Pair, ThreeOfAKind, TwoPair};
    use crate::grouped::patterns;
    use crate::{Job, Kind, Rules, Suit};

    /// The examples of `automaton`, `contexts` and this module.
    #[test]
    fn the_examples_in_the_documentation_hold() {
        let (rules, control) = (Rules::default(), Control::new(1, usize::MAX));
        let shoe = |decks| {
            let cards = iproduct!(0..decks, rules.all_ranks(), (0..4).filter_map(Suit::new));
            let deck: Vec<_> = cards.map(|(_, rank, suit)| Kind::Plain(rank, suit)).collect();
            Columns::new(&Job::listing(&deck, &[], rules.clone()).unwrap(), 8)
        };
        let of = |category, columns: &Columns| patterns::automaton(category, &rules, 0, columns);
        let (seven, queen, king) = (5, 10, 11);

        let columns = shoe(1);
        let flush = of(Flush, &columns);
        assert_eq!(flush.states(queen), 2 + 3);
        let by_rank = [TwoPair, ThreeOfAKind].map(|category| of(category, &columns));
        let by_rank = Automaton::union(by_rank.iter(), &columns);
        let contexts = Contexts::new(&columns, &by_rank, &flush, &(8..=8), &control).unwrap();
        assert_eq!(contexts.layers[seven].iter().map(Vec::len).collect::<Vec<_>>(), [3, 2]);

        let columns = shoe(2);
        let (pair, flush) = (of(Pair, &columns), of(Flush, &columns));
        assert_eq!(flush.states(king), 2 + 4);
        let contexts = Contexts::new(&columns, &pair, &flush, &(8..=8), &control).unwrap();
        let states = SuitStates::new(&columns, &flush, &contexts, &control).unwrap();
        assert_eq!(states.tables[king][0].needs[2..], [2, 1]);
    }
}
