//! What a watched suit still has to do, within each context.
//!
//! A suit's automaton tells apart every state that any later cards could. Within a context far
//! fewer cards can follow, so most states merge, fail already, or cannot fail any more. A *goal*
//! is such a class of states, numbered within its context; `NEVER` and `MADE` keep their meaning.

use std::iter::repeat_n;

use everyhand_runtime::{Control, Reservation};

use super::automaton::{Automaton, MADE, NEVER, State, state_numbered};
use super::columns::{Column, Columns};
use super::contexts::{Contexts, Move};
use super::numbering::Numbering;
use crate::Result;
use crate::category::PLAY;

/// More cards than any deck has.
const IMPOSSIBLE: u16 = 10_000;

/// The goals of one context.
pub struct Table {
    /// A row has a stretch for each move, with a cell for each number of the suit's plain cards.
    stretches: Vec<usize>,
    width: usize,
    rows: Vec<State>,
    /// The fewest plain cards of its own that a suit needs for each goal, held or drawn.
    needs: Vec<u16>,
}

impl Table {
    /// A table with only the two outcomes, and room for so many `goals`.
    fn new(stretches: Vec<usize>, width: usize, goals: usize) -> Self {
        let mut rows = Vec::with_capacity((2 + goals) * width);
        rows.extend(repeat_n(NEVER, width).chain(repeat_n(MADE, width)));
        Self { stretches, width, rows, needs: vec![IMPOSSIBLE, 0] }
    }

    /// The goal in the next context, after the move of this index brings `own` plain cards.
    #[inline]
    pub fn next(&self, goal: State, step: usize, own: usize) -> State {
        self.rows[usize::from(goal) * self.width + self.stretches[step] + own.min(PLAY)]
    }

    #[inline]
    pub fn need(&self, goal: State) -> usize {
        self.needs[usize::from(goal)].into()
    }

    fn push(&mut self, row: &[State], moves: &[Move], column: &Column, later: &[Self]) {
        let mut need = IMPOSSIBLE;
        for (step, &stretch) in moves.iter().zip(&self.stretches) {
            let goals = &row[stretch..=stretch + column.most_own(step.plain)];
            for (&goal, cost) in goals.iter().zip(0..) {
                need = need.min(cost + later[step.to].needs[usize::from(goal)]);
            }
        }
        self.rows.extend(row);
        self.needs.push(need);
    }
}

pub struct Goals<'a> {
    /// By layer and context. One more layer holds the outcomes.
    pub tables: Vec<Vec<Table>>,
    /// The first goal, by context of the first layer.
    pub starts: Vec<State>,
    _memory: Reservation<'a>,
}

impl<'a> Goals<'a> {
    pub fn new(
        columns: &Columns,
        automaton: &Automaton,
        contexts: &Contexts,
        control: &'a Control,
    ) -> Result<Self> {
        let mut goals = reachable(columns, automaton, contexts, control)?;
        let mut tables = vec![vec![Table::new(Vec::new(), 0, 0)]];
        let (mut memory, mut bytes) = (control.reserve(), 0);
        let mut row = Vec::new();
        for (layer, column) in columns.ranks.iter().enumerate().rev() {
            let ([.., here], [later, ..]) = goals.split_at_mut(layer + 1) else { unreachable!() };
            let mut layer_tables = Vec::new();
            for (moves, goal_of) in contexts.layers[layer].iter().zip(here) {
                control.check()?;
                let mut distinct = Numbering::default();
                for (state, goal) in (0..).zip(goal_of).filter(|(_, goal)| **goal == REACHED) {
                    row.clear();
                    for step in moves {
                        let states = successors(automaton, layer, column, state, step);
                        row.extend(states.map(|state| later[step.to][usize::from(state)]));
                    }
                    let outcome = [NEVER, MADE]
                        .into_iter()
                        .find(|&outcome| row.iter().all(|&cell| cell == outcome));
                    *goal = outcome.unwrap_or_else(|| state_numbered(distinct.number_ref(&row)));
                }
                let mut width = 0;
                let stretch = |step: &Move| {
                    let start = width;
                    width += column.most_own(step.plain) + 1;
                    start
                };
                let stretches = moves.iter().map(stretch).collect();
                let rows = distinct.into_items();
                let mut table = Table::new(stretches, width, rows.len());
                for row in rows {
                    table.push(&row, moves, column, &tables[tables.len() - 1]);
                }
                bytes += size_of_val(&table.rows[..]) + size_of_val(&table.needs[..]);
                memory.set(2 * bytes)?;
                layer_tables.push(table);
            }
            tables.push(layer_tables);
        }
        tables.reverse();
        let starts = goals[0].iter().map(|goal_of| goal_of[usize::from(automaton.start)]).collect();
        Ok(Self { tables, starts, _memory: memory })
    }
}

/// Marks a state that occurs in a context, until its goal is known.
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
        let mut states = vec![NEVER; automaton.states(layer)];
        states[usize::from(MADE)] = MADE;
        vec![states; contexts.layers.get(layer).map_or(1, Vec::len)]
    };
    let mark = |states: &mut Vec<State>, state: State| {
        if state > MADE {
            states[usize::from(state)] = REACHED;
        }
    };
    let mut layers = vec![unmarked(0)];
    layers[0].iter_mut().for_each(|states| mark(states, automaton.start));
    for (layer, column) in columns.ranks.iter().enumerate() {
        let mut next = unmarked(layer + 1);
        for (moves, states) in contexts.layers[layer].iter().zip(&layers[layer]) {
            control.check()?;
            for (state, _) in (0..).zip(states).filter(|(_, goal)| **goal == REACHED) {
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
