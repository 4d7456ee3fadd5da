//! The product automaton of everything that the suits share. Its states are called *contexts*.
//!
//! A context holds the state of the patterns that ignore suits, the state of the wilds as a suit of
//! their own, the wilds still to come and, in a small draw, the room left. A *move* draws some
//! cards of one rank. Moves that make an excluded pattern or lead nowhere are left out, and the
//! rest is minimised.
//!
//! Exclude two pair and three of a kind from the standard deck. At the sevens there are then two
//! contexts. "No pair yet" has moves for 0, 1 and 2 sevens, and the last of those leads to "one
//! pair". "One pair" has moves for 0 and 1 only.

use std::ops::RangeInclusive;

use everyhand_runtime::{Control, Reservation};

use super::automaton::{ACCEPT, Automaton, State};
use super::columns::{Column, Columns};
use super::interner::Interner;
use crate::Result;

/// Up to this size, a draw with wilds keeps the room left in its contexts. That lets many more
/// suit states merge, but draws of different sizes then share no work.
const SMALL_DRAW: usize = 16;

/// Drawing this many wild and plain cards of one rank.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move {
    pub wild: usize,
    pub plain: usize,
    /// A context of the next layer.
    pub to: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Context {
    ranks: State,
    wilds: State,
    wilds_to_come: usize,
    /// The most plain cards still to be drawn, if that is kept.
    room: Option<usize>,
}

pub struct Contexts<'a> {
    /// By layer and context, the moves.
    pub layers: Vec<Vec<Vec<Move>>>,
    /// Each number of wilds that a draw can hold, with the context that it starts in.
    starts: Vec<(usize, usize)>,
    _memory: Reservation<'a>,
}

impl<'a> Contexts<'a> {
    pub fn new(
        columns: &Columns,
        by_rank: &Automaton,
        by_suit: &Automaton,
        sizes: &RangeInclusive<usize>,
        control: &'a Control,
    ) -> Result<Self> {
        let (all_wilds, largest) = (columns.wilds(), *sizes.end());
        // A draw of nearly the whole deck leaves at most this many cards out.
        let spare = (columns.plain_from(0) + all_wilds).saturating_sub(*sizes.start());
        let amounts = |cards: usize, most: usize| cards.saturating_sub(spare)..=cards.min(most);
        let start = |wilds| Context {
            ranks: by_rank.start,
            wilds: by_suit.start,
            wilds_to_come: wilds,
            room: (all_wilds > 0 && largest <= SMALL_DRAW).then_some(largest - wilds),
        };
        let explore = |layer, column: &Column, from: &Context, next: &mut Interner<Context>| {
            let mut moves = Vec::new();
            for wild in amounts(column.deck.wild, from.wilds_to_come) {
                for plain in amounts(column.deck.plain, from.room.unwrap_or(largest)) {
                    let cards = column.held.len() + wild + plain;
                    let to = Context {
                        ranks: by_rank.next(layer, from.ranks, cards, 0),
                        wilds: by_suit.next(layer, from.wilds, cards, column.held.wild + wild),
                        wilds_to_come: from.wilds_to_come - wild,
                        room: from.room.map(|room| room - plain),
                    };
                    if to.ranks != ACCEPT && to.wilds != ACCEPT {
                        moves.push(Move { wild, plain, to: next.intern(to) });
                    }
                }
            }
            moves
        };

        let mut contexts: Vec<_> = amounts(all_wilds, largest).map(start).collect();
        let (mut layers, mut memory, mut bytes) = (Vec::new(), control.reserve(), 0);
        for (layer, column) in columns.layers.iter().enumerate() {
            control.check()?;
            let mut next = Interner::default();
            let moves: Vec<_> =
                contexts.iter().map(|from| explore(layer, column, from, &mut next)).collect();
            bytes += bytes_of(&moves);
            memory.set(bytes)?;
            layers.push(moves);
            contexts = next.into_items();
        }
        let ends = contexts.iter().map(|context| (context.wilds_to_come == 0).then_some(0));
        let first = minimise(&mut layers, ends.collect());
        memory.set(layers.iter().map(|moves| bytes_of(moves)).sum())?;
        let starts = amounts(all_wilds, largest)
            .zip(first)
            .filter_map(|(wilds, start)| Some((wilds, start?)));
        Ok(Self { layers, starts: starts.collect(), _memory: memory })
    }

    /// The numbers of wilds whose draws start in a context of the first layer.
    pub fn wilds_from(&self, context: usize) -> impl Iterator<Item = usize> + Clone {
        self.starts.iter().filter(move |start| start.1 == context).map(|start| start.0)
    }
}

fn bytes_of(contexts: &[Vec<Move>]) -> usize {
    size_of_val(contexts) + contexts.iter().map(Vec::capacity).sum::<usize>() * size_of::<Move>()
}

/// Drops dead ends and merges equal contexts, from the last layer back. Takes what became of the
/// final contexts, and returns what became of the first.
fn minimise(layers: &mut [Vec<Vec<Move>>], mut merged: Vec<Option<usize>>) -> Vec<Option<usize>> {
    for contexts in layers.iter_mut().rev() {
        let mut distinct = Interner::default();
        let merge = |moves: &Vec<Move>| {
            let live: Vec<_> = moves
                .iter()
                .filter_map(|step| Some(Move { to: merged[step.to]?, ..*step }))
                .collect();
            (!live.is_empty()).then(|| distinct.intern(live))
        };
        merged = contexts.iter().map(merge).collect();
        *contexts = distinct.into_items();
    }
    merged
}
