//! The machine of the usual categories: the dynamic program of `dp`, without its symmetry.
//!
//! Its layers are the jokers, each column, and the stones. Its automata are those of a deck that
//! covers all the edited ones, and it accepts the draws that *lack* the categories.

use std::array::from_fn;

use everyhand_runtime::{Control, Pascal, binomial};

use super::{Edit, Limits, Machine, Place, Stocks};
use crate::category::PLAY;
use crate::grouped::automaton::{ACCEPT, Automaton, State};
use crate::grouped::columns::{Column, Columns, Counts};
use crate::grouped::contexts::{Contexts, Foresight, Patterns, SMALL_DRAW};
use crate::grouped::patterns::{self, Variant};
use crate::grouped::suit_states::{SuitStates, Transitions};
use crate::grouped::tasks::minimal;
use crate::{Category, Error, Job, Kind, Result, Rules, Suit};

/// The slots of a column, after one for each suit.
const SUITLESS: usize = Suit::LIMIT;
const WILD: usize = Suit::LIMIT + 1;

/// For each edit, the draws of `size` cards that contain any of the `categories`. Nothing if that
/// would pass a limit. Cards are indices into the job's kinds, and none is held.
pub fn count_containing(
    job: &Job,
    categories: &[Category],
    size: usize,
    edits: &[Edit],
    limits: Limits,
    control: &Control,
) -> Result<Option<Vec<u128>>> {
    let total = |(taken, given): &Edit| {
        binomial(job.deck.len() + given.len() - taken.len(), size).ok_or(Error::TooManyDraws)
    };
    let totals = edits.iter().map(total).collect::<Result<Vec<_>>>()?;
    let layers = job.rules.ranks + 3;
    let places: Vec<_> = job.kinds().iter().map(|&kind| place(kind, layers)).collect();
    let deck: Vec<_> = job.deck.iter().map(|card| card.0).collect();
    let stocks = Stocks::new(&places, (layers, WILD + 1), &deck, edits);
    let machine = Lacking::new(&stocks, &job.rules, categories, size, control)?;
    let most_draws = totals.iter().copied().max().unwrap_or(0);
    let lacking = super::count(&machine, &stocks, most_draws, limits, control)?;
    Ok(lacking.map(|lacking| totals.iter().zip(lacking).map(|(all, some)| all - some).collect()))
}

fn place(kind: Kind, layers: usize) -> Place {
    let column = kind.rank().map_or(1, |rank| 2 + rank.index());
    match kind {
        Kind::Joker => (0, 0),
        Kind::Stone => (layers - 1, 0),
        Kind::Wild(_) => (column, WILD),
        _ => (column, kind.suit().map_or(SUITLESS, Suit::index)),
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Position {
    jokers: usize,
    context: usize,
    /// The cards still to draw. Wilds count as drawn from the start.
    left: usize,
    suits: [State; Suit::LIMIT],
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Move {
    /// Of jokers or stones. The first move also brings the sign of its term.
    Alike { cards: usize, is_negative: bool },
    /// A suit has exactly `own` cards if its bit is in `exact`, and otherwise at least so many.
    Column { wild: usize, plain: usize, own: [u8; Suit::LIMIT], exact: u16 },
}

struct Lacking<'a> {
    columns: Columns,
    /// By the jokers drawn.
    tables: Vec<(Contexts<'a>, SuitStates<'a>)>,
    /// The suits that some deck has.
    suits: Vec<usize>,
    size: usize,
    most_wilds: usize,
    /// The most plain cards and stones after each column.
    later: Vec<usize>,
    pascal: Pascal<u128>,
}

impl<'a> Lacking<'a> {
    fn new(
        stocks: &Stocks,
        rules: &Rules,
        categories: &[Category],
        size: usize,
        control: &'a Control,
    ) -> Result<Self> {
        let last = stocks.layers.len() - 1;
        let covering = |layer| Counts {
            by_suit: from_fn(|suit| stocks.most(layer, |stock| stock[suit])),
            plain: stocks.most(layer, |stock| stock[..WILD].iter().sum()),
            wild: stocks.most(layer, |stock| stock[WILD]),
        };
        let columns = Columns::plainly((1..last).map(covering), rules);
        let [jokers, stones] = [0, last].map(|layer| stocks.most(layer, |stock| stock[0]));
        let excluded = minimal(categories, Category::ALL.into_iter().collect());
        let tables_for = |jokers: usize| {
            let union = |suited| {
                let members = excluded.iter().filter(|category| category.is_suited() == suited);
                let build = |each| {
                    patterns::automaton(each, Variant::Whole, rules, jokers.min(PLAY), &columns)
                };
                Automaton::union(members.map(build).collect::<Vec<_>>().iter(), &columns)
            };
            let (by_suit, sizes) =
                (union(true), size.saturating_sub(jokers + stones)..=size - jokers);
            let room = columns.wilds_from(0) > 0 && *sizes.end() <= SMALL_DRAW;
            let shared = Patterns::unmarked(union(false), by_suit.clone(), &columns);
            let foresight = Foresight { wilds: true, room };
            let contexts = Contexts::new(&columns, &shared, foresight, &sizes, control)?;
            let own_cards = |column: &Column, plain| (0, column.most_own(plain));
            let suit_states =
                SuitStates::new(&columns, &by_suit, &contexts, own_cards, 0, control)?;
            Ok((contexts, suit_states))
        };
        let is_used = |&suit: &usize| columns.layers.iter().any(|c| c.deck.by_suit[suit] > 0);
        let own_wilds: usize = stocks.layers.iter().map(|stocks| stocks[0][WILD]).sum();
        let largest = columns.layers.iter().map(|column| column.deck.len()).max().unwrap_or(0);
        Ok(Self {
            tables: (0..=jokers.min(size)).map(tables_for).collect::<Result<_>>()?,
            suits: (0..Suit::LIMIT).filter(is_used).collect(),
            size,
            most_wilds: own_wilds + stocks.most_given,
            later: (1..last).map(|next| columns.plain_from(next) + stones).collect(),
            pascal: Pascal::new(largest.max(jokers).max(stones), size, u128::wrapping_add),
            columns,
        })
    }

    /// One for each number of jokers and of wilds, and each choice of suits to track.
    fn first_moves(&self, mut emit: impl FnMut(Move, Position)) {
        for (jokers, (contexts, suit_states)) in self.tables.iter().enumerate() {
            // If every suit is certain to make a pattern, the terms all cancel.
            let starts = suit_states.starts.iter().enumerate().filter(|start| *start.1 != ACCEPT);
            for (context, &start) in starts {
                let need = suit_states.tables[0][context].need(start);
                for wilds in contexts.wilds_from(context).filter(|&n| n <= self.most_wilds) {
                    let left = self.size - jokers - wilds;
                    let fits = |chosen: &u32| chosen.count_ones() as usize * need <= left;
                    for chosen in (0..1 << self.suits.len()).filter(fits) {
                        let mut suits = [ACCEPT; Suit::LIMIT];
                        for (bit, &suit) in self.suits.iter().enumerate() {
                            suits[suit] = if chosen >> bit & 1 == 1 { start } else { ACCEPT };
                        }
                        let is_negative = chosen.count_ones() % 2 == 1;
                        let to = Position { jokers, context, left, suits };
                        emit(Move::Alike { cards: jokers, is_negative }, to);
                    }
                }
            }
        }
    }

    fn column_moves(&self, column: usize, from: &Position, mut emit: impl FnMut(Move, Position)) {
        let (contexts, suit_states) = &self.tables[from.jokers];
        let tracked = (0..Suit::LIMIT).filter(|&suit| from.suits[suit] != ACCEPT);
        let tracked = tracked.fold(0, |bits, suit| bits | 1 << suit);
        for (index, step) in contexts.layers[column][from.context].iter().enumerate() {
            let left = from.left.checked_sub(step.plain);
            let Some(left) = left.filter(|&left| left <= self.later[column]) else { continue };
            let tables = &suit_states.tables;
            let mut deal = Deal {
                tables: [&tables[column][from.context], &tables[column + 1][step.to]],
                index,
                most: &self.columns.layers[column].deck.by_suit,
                from: &from.suits,
                to: Position { context: step.to, left, ..*from },
                own: [0; Suit::LIMIT],
                emit: |own, exact, to| {
                    emit(Move::Column { wild: step.wild, plain: step.plain, own, exact }, to);
                },
            };
            deal.share(tracked, 0, step.plain, left);
        }
    }

    /// The ways to draw `plain` cards of which each of the `suits` has its own. The others come
    /// from `free` cards.
    fn plain_ways(&self, plain: usize, free: usize, suits: &[(usize, usize, bool)]) -> u128 {
        let Some((&(cards, own, is_exact), rest)) = suits.split_first() else {
            return self.pascal.choose(free, plain);
        };
        let most = if is_exact { own } else { cards }.min(plain);
        let ways =
            |n| self.pascal.choose(cards, n).wrapping_mul(self.plain_ways(plain - n, free, rest));
        (own..=most).map(ways).fold(0, u128::wrapping_add)
    }
}

impl Machine for Lacking<'_> {
    type State = Position;
    type Move = Move;

    fn start(&self) -> Position {
        Position { jokers: 0, context: 0, left: 0, suits: [ACCEPT; Suit::LIMIT] }
    }

    fn moves(&self, layer: usize, from: &Position, mut emit: impl FnMut(Move, Position)) {
        if layer == 0 {
            self.first_moves(emit);
        } else if layer <= self.columns.layers.len() {
            self.column_moves(layer - 1, from, emit);
        } else {
            emit(Move::Alike { cards: from.left, is_negative: false }, self.start());
        }
    }

    fn ways(&self, step: &Move, stock: &[usize]) -> u128 {
        match *step {
            Move::Alike { cards, is_negative } => {
                let ways = self.pascal.choose(stock[0], cards);
                if is_negative { ways.wrapping_neg() } else { ways }
            }
            Move::Column { wild, plain, own, exact } => {
                let all = |&suit: &usize| (stock[suit], own[suit].into(), exact >> suit & 1 == 1);
                let bound = self.suits.iter().map(all).filter(|&(_, own, exact)| exact || own > 0);
                let bound: Vec<_> = bound.collect();
                let free = stock[..WILD].iter().sum::<usize>()
                    - bound.iter().map(|&(cards, ..)| cards).sum::<usize>();
                let wilds = self.pascal.choose(stock[WILD], wild);
                wilds.wrapping_mul(self.plain_ways(plain, free, &bound))
            }
        }
    }
}

/// One move of one position, whose plain cards are being shared among the tracked suits.
struct Deal<'a, F> {
    /// Those of the contexts before and after the move.
    tables: [&'a Transitions; 2],
    index: usize,
    most: &'a [usize; Suit::LIMIT],
    from: &'a [State; Suit::LIMIT],
    to: Position,
    own: [u8; Suit::LIMIT],
    emit: F,
}

impl<F: FnMut([u8; Suit::LIMIT], u16, Position)> Deal<'_, F> {
    /// Gives up to `cards` to the `suits`, which may then need no more than `room` later ones.
    fn share(&mut self, suits: u16, exact: u16, cards: usize, room: usize) {
        if suits == 0 {
            return (self.emit)(self.own, exact, self.to);
        }
        let suit = suits.trailing_zeros() as usize;
        let [before, after] = self.tables;
        let row = before.row(self.from[suit], self.index);
        let fullest = row[self.most[suit].min(cards).min(PLAY)];
        for (own, &next) in (0..).zip(row) {
            if let Some(room) = room.checked_sub(after.need(next)) {
                (self.to.suits[suit], self.own[suit]) = (next, own);
                let exact = exact | u16::from(next != fullest) << suit;
                self.share(suits & (suits - 1), exact, cards - usize::from(own), room);
            }
            // From here on more cards make no difference, and count as one case.
            if next == fullest {
                break;
            }
        }
    }
}
