//! The product automaton of everything that the suits share. Its states are called *contexts*.
//!
//! A context holds the state of the patterns that ignore suits, the state of the wilds as a suit of
//! their own, and perhaps the wilds still to come and the room left. A *move* draws some
//! cards of one rank. Moves that make an excluded pattern or lead nowhere are left out, and the
//! rest is minimised.
//!
//! Exclude two pair and three of a kind from the standard deck. At the sevens there are then two
//! contexts. "No pair yet" has moves for 0, 1 and 2 sevens, and the last of those leads to "one
//! pair". "One pair" has moves for 0 and 1 only.

use std::ops::RangeInclusive;

use everyhand_runtime::{Control, Reservation};

use super::automaton::{ACCEPT, Automaton, REJECT, State};
use super::columns::{Column, Columns};
use super::interner::Interner;
use crate::Result;

/// The contexts after the last layer.
pub const ENDS: usize = 2;

/// Up to this size, it usually pays for a draw with wilds to keep the room left in its contexts.
pub const SMALL_DRAW: usize = 16;

/// The automata that all suits share.
pub struct Patterns {
    /// The draws that either of these accepts are dropped. The second reads the wilds as a suit.
    pub by_rank: Automaton,
    pub by_wilds: Automaton,
    /// The draws that this accepts end in context 1, and the others in context 0.
    pub marked: Automaton,
}

impl Patterns {
    pub fn unmarked(by_rank: Automaton, by_wilds: Automaton, columns: &Columns) -> Self {
        Self { by_rank, by_wilds, marked: Automaton::constant(REJECT, columns) }
    }
}

/// What the contexts know besides the states of their automata.
#[derive(Clone, Copy)]
pub struct Foresight {
    /// The wilds still to come. Their number is then fixed before the first rank.
    pub wilds: bool,
    /// The room left. Many more suit states merge, but draws of different sizes share no work.
    pub room: bool,
}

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
    marked: State,
    wilds_to_come: Option<usize>,
    /// The most cards still to be drawn, besides those wilds.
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
        Patterns { by_rank, by_wilds, marked }: &Patterns,
        foresight: Foresight,
        sizes: &RangeInclusive<usize>,
        control: &'a Control,
    ) -> Result<Self> {
        let (all_wilds, largest) = (columns.wilds_from(0), *sizes.end());
        // A draw of nearly the whole deck leaves at most this many cards out.
        let spare = (columns.plain_from(0) + all_wilds).saturating_sub(*sizes.start());
        let amounts = |cards: usize, most: usize| cards.saturating_sub(spare)..=cards.min(most);
        let start = |wilds| Context {
            ranks: by_rank.start,
            wilds: by_wilds.start,
            marked: marked.start,
            wilds_to_come: foresight.wilds.then_some(wilds),
            room: foresight.room.then_some(largest - wilds),
        };
        let fixed_wilds = if foresight.wilds { amounts(all_wilds, largest) } else { 0..=0 };
        let explore = |layer, column: &Column, from: &Context, next: &mut Interner<Context>| {
            let mut moves = Vec::new();
            let room = from.room.unwrap_or(largest);
            for wild in amounts(column.deck.wild, from.wilds_to_come.unwrap_or(room)) {
                let room = if foresight.wilds { room } else { room - wild };
                for plain in amounts(column.deck.plain, room) {
                    let cards = column.held.len() + wild + plain;
                    let to = Context {
                        ranks: by_rank.next(layer, from.ranks, cards, 0),
                        wilds: by_wilds.next(layer, from.wilds, cards, column.held.wild + wild),
                        marked: marked.next(layer, from.marked, cards, 0),
                        wilds_to_come: from.wilds_to_come.map(|wilds| wilds - wild),
                        room: foresight.room.then_some(room - plain),
                    };
                    if to.ranks != ACCEPT && to.wilds != ACCEPT {
                        moves.push(Move { wild, plain, to: next.intern(to) });
                    }
                }
            }
            moves
        };

        let mut contexts: Vec<_> = fixed_wilds.clone().map(start).collect();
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
        let is_end = |context: &Context| {
            context.wilds_to_come.unwrap_or(0) == 0
                && context.room.unwrap_or(0) <= largest - sizes.start()
        };
        let ends = contexts
            .iter()
            .map(|context| is_end(context).then_some(usize::from(context.marked == ACCEPT)));
        let first = minimise(&mut layers, ends.collect());
        memory.set(layers.iter().map(|moves| bytes_of(moves)).sum())?;
        let starts = fixed_wilds.zip(first).filter_map(|(wilds, start)| Some((wilds, start?)));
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
