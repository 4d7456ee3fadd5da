//! Counts many edits of a deck on one diagram, with a layer for each kind of card.

use std::cell::Cell;

use everyhand_engine::grouped::edits::{self, Edit, Limits, Machine, Stocks};
use everyhand_runtime::{Control, Pascal, ratio};
use smallvec::SmallVec;

use super::diagram::{Diagram, Node, Space};
use super::with_diagrams;
use crate::program::ExprId;
use crate::{Budget, Error, Pile, Program, Query, Result, UNDEFINED};

/// The share of the progress bar that compiling takes.
const COMPILING: f64 = 0.3;

/// A number of cards for each part of the deal.
type Parts = SmallVec<[usize; 4]>;

/// A deck and its edits. A card is the position of any of its copies in a pile that covers them all.
pub struct Edited<'a> {
    pub deck: &'a [usize],
    pub edits: &'a [Edit],
    /// No edited deck has more draws.
    pub most_draws: u128,
}

/// For each test and each edit, the draws that pass. No card is held.
///
/// [`Error::Undefined`] may be for a draw that none of the edited decks has.
pub fn count(
    (program, pile): (&Program, &Pile),
    tests: &[ExprId],
    deal: &[usize],
    edited: &Edited,
    limits: Limits,
    control: &Control,
) -> Result<Vec<Vec<u128>>> {
    let queries: Vec<_> = tests.iter().map(|&given| Query { given, answers: Vec::new() }).collect();
    let compiling = control.subtask(COMPILING);
    let budget = Budget::new(&compiling, limits.edges as u64);
    with_diagrams(program, pile, &queries, &[deal.to_vec()], &budget, |whole| {
        let kinds = &whole.pile.0;
        let mut places = vec![(0, 0); kinds.iter().map(|kind| kind.positions.len()).sum()];
        for (layer, kind) in kinds.iter().enumerate() {
            for &position in &kind.positions {
                places[usize::from(position)] = (layer, 0);
            }
        }
        let stocks = Stocks::new(&places, (kinds.len(), 1), edited.deck, edited.edits);
        let pascal = Pascal::new(places.len(), whole.space.sizes[0], u128::wrapping_add);
        let control = control.subtask((1.0 - COMPILING) * ratio(1, tests.len()));
        let count = |test: &ExprId| {
            let (diagram, is_undefined) = (&whole.diagrams[test], Cell::new(false));
            let machine =
                Passing { diagram, space: whole.space, deal, pascal: &pascal, is_undefined };
            let counts = edits::count(&machine, &stocks, edited.most_draws, limits, &control)?;
            if machine.is_undefined.get() {
                return Err(Error::Undefined);
            }
            counts.ok_or(Error::TooCostly)
        };
        tests.iter().map(count).collect()
    })
}

struct Passing<'a> {
    diagram: &'a Diagram<'a>,
    space: &'a Space,
    deal: &'a [usize],
    pascal: &'a Pascal<u128>,
    is_undefined: Cell<bool>,
}

/// A node, and the cards that each part lacks.
type State = (Node, Parts);

impl Passing<'_> {
    /// Deals a kind's cards to the parts after those that have `taken` theirs.
    fn deal(&self, layer: usize, state: State, taken: Parts, emit: &mut impl FnMut(Parts, State)) {
        let (node, room) = state;
        match self.diagram.value(node) {
            Some(0) => return,
            Some(UNDEFINED) => return self.is_undefined.set(true),
            _ if taken.len() == room.len() => return emit(taken, (node, room)),
            _ => {}
        }
        let part = taken.len();
        let moves = self.space.moves(layer * room.len() + part, room.iter().sum());
        for at in moves.take_while(|at| at.copies <= room[part]) {
            let (mut room, mut taken) = (Parts::from_slice(&room), Parts::from_slice(&taken));
            room[part] -= at.copies;
            taken.push(at.copies);
            self.deal(layer, (self.diagram.child(node, at), room), taken, emit);
        }
    }
}

impl Machine for Passing<'_> {
    type State = State;
    type Move = Parts;

    fn start(&self) -> State {
        (self.diagram.roots[0], self.deal.into())
    }

    fn moves(&self, layer: usize, from: &State, mut emit: impl FnMut(Parts, State)) {
        self.deal(layer, from.clone(), Parts::new(), &mut emit);
    }

    fn ways(&self, taken: &Parts, stock: &[usize]) -> u128 {
        let (mut ways, mut free) = (1_u128, stock[0]);
        for &copies in taken {
            ways = ways.wrapping_mul(self.pascal.choose(free, copies));
            free = free.saturating_sub(copies);
        }
        ways
    }
}
