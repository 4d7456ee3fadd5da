//! The transition function of each category's automaton.
//!
//! A state is a small min-plus dynamic program: for each part of the pattern, the fewest jokers
//! that complete it with the ranks read so far. Take a full house, and a hand of `4s 4h 9d 9c` and
//! one joker. After the fours, "three of a rank" costs 1 and "two of a rank" costs 0. The nines add
//! three of a rank to that pair for 1 joker, which the hand can afford, so the automaton accepts.

use std::array::from_fn;
use std::hash::Hash;

use super::automaton::{ACCEPT, Automaton, REJECT, Symbol};
use super::columns::Columns;
use crate::category::{PLAY, Shape};
use crate::{Category, Rank, Rules};

/// Jokers needed, by the off-suit cards allowed: none or one.
type Cost = [u8; 2];

const TOO_MANY: Cost = [u8::MAX; 2];
const FREE: Cost = [0; 2];

/// Which hands an automaton accepts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Variant {
    /// Those that make the category. If it asks for a flush, the automaton tracks one suit.
    Whole,
    /// Those whose wilds make it with at most one plain card, whatever suit that card has.
    WithAnyCard,
}

/// The automaton of one category, for hands with `jokers` jokers.
pub fn automaton(
    category: Category,
    variant: Variant,
    rules: &Rules,
    jokers: usize,
    columns: &Columns,
) -> Automaton {
    let leeway = Leeway {
        jokers: narrow(jokers),
        off_suit: if category.is_suited() { rules.off_suit() } else { 0 },
        suited: category.is_suited(),
        variant,
    };
    match category.shape() {
        Shape::Any if category.is_suited() => flush(narrow(rules.length()), leeway, columns),
        Shape::Any => Automaton::constant(ACCEPT, columns),
        Shape::Groups(big, small) => groups(narrow(big), narrow(small), leeway, columns),
        Shape::Run { .. } if rules.ranks < rules.length() => Automaton::constant(REJECT, columns),
        Shape::Run { royal } => straight(royal, rules, leeway, columns),
    }
}

fn narrow(count: usize) -> u8 {
    u8::try_from(count).expect("counts within a play are small")
}

/// What a play may use besides cards that fit.
#[derive(Clone, Copy)]
struct Leeway {
    jokers: u8,
    off_suit: usize,
    /// Whether a card must be of the tracked suit to fit.
    suited: bool,
    variant: Variant,
}

impl Leeway {
    fn cap(self, count: u8) -> Symbol {
        Symbol { cards: count, suited: if self.suited { count } else { 0 } }
    }

    /// The automaton of a pattern that reads up to `count` cards of a rank. `better` merges two
    /// states of hands that differ only in which one card is suited.
    fn build<S: Copy + Eq + Hash>(
        self,
        columns: &Columns,
        count: u8,
        start: S,
        step: impl Fn(usize, &S, Symbol) -> Option<S>,
        better: impl Fn(S, S) -> S,
    ) -> Automaton {
        if self.variant != Variant::WithAnyCard {
            return Automaton::build(columns, self.cap(count), start, step);
        }
        // The state of the wilds alone, and the best that they reach with one plain card.
        let both = |layer: usize, (alone, helped): &(S, S), symbol: Symbol| {
            let mut helped = step(layer, helped, symbol)?;
            if usize::from(symbol.cards - symbol.suited) > columns.layers[layer].suitless() {
                let one_more = Symbol { suited: symbol.suited + 1, ..symbol };
                helped = better(helped, step(layer, alone, one_more)?);
            }
            Some((step(layer, alone, symbol)?, helped))
        };
        Automaton::build(columns, self.cap(count), (start, start), both)
    }

    /// The cost of a part that is `before` and then `size` cards of a rank.
    fn extend(self, before: Cost, size: u8, symbol: Symbol) -> Cost {
        let fitting = if self.suited { symbol.suited } else { symbol.cards };
        let lacking = size.saturating_sub(fitting);
        let mut cost = before.map(|jokers| jokers.saturating_add(lacking));
        if self.off_suit > 0 && lacking > 0 && symbol.cards > fitting {
            cost[1] = cost[1].min(before[0].saturating_add(lacking - 1));
        }
        cost.map(|jokers| if jokers > self.jokers { u8::MAX } else { jokers })
    }

    fn affords(self, cost: Cost) -> bool {
        cost[self.off_suit] <= self.jokers
    }
}

fn cheaper(left: Cost, right: Cost) -> Cost {
    [left[0].min(right[0]), left[1].min(right[1])]
}

fn flush(length: u8, leeway: Leeway, columns: &Columns) -> Automaton {
    let step =
        |_, count: &u8, symbol: Symbol| Some(count + symbol.suited).filter(|&count| count < length);
    leeway.build(columns, length, leeway.jokers, step, u8::max)
}

fn groups(big: u8, small: u8, leeway: Leeway, columns: &Columns) -> Automaton {
    let start = (TOO_MANY, if small == 0 { FREE } else { TOO_MANY });
    let step = |layer: usize, &(big_group, small_group): &(Cost, Cost), symbol| {
        if columns.layers[layer].rank.is_none() {
            return Some((big_group, small_group));
        }
        let both = cheaper(
            leeway.extend(small_group, big, symbol),
            leeway.extend(big_group, small, symbol),
        );
        let big_group = cheaper(big_group, leeway.extend(FREE, big, symbol));
        let small_group = cheaper(small_group, leeway.extend(FREE, small, symbol));
        (!leeway.affords(both)).then_some((big_group, small_group))
    };
    leeway.build(columns, big, start, step, |a, b| (cheaper(a.0, b.0), cheaper(a.1, b.1)))
}

/// The cost of each unfinished straight.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct RunState {
    /// By length less one: the runs that end on the last ordinal, and those that the next extends.
    ending: [Cost; PLAY - 1],
    open: [Cost; PLAY - 1],
    complete: bool,
    /// Suited cards that the flush still lacks. A run with an off-suit card has three of four.
    flush_lacks: u8,
}

impl RunState {
    const START: Self = Self {
        ending: [TOO_MANY; PLAY - 1],
        open: [TOO_MANY; PLAY - 1],
        complete: false,
        flush_lacks: 0,
    };

    fn better(self, other: Self) -> Self {
        let flush_lacks = self.flush_lacks.min(other.flush_lacks);
        if self.complete || other.complete {
            return Self { complete: true, flush_lacks, ..Self::START };
        }
        Self {
            ending: from_fn(|index| cheaper(self.ending[index], other.ending[index])),
            open: from_fn(|index| cheaper(self.open[index], other.open[index])),
            complete: false,
            flush_lacks,
        }
    }

    fn step(&mut self, symbol: Symbol, rules: &Rules, leeway: Leeway) {
        let last = rules.length() - 1;
        if self.complete || leeway.affords(leeway.extend(self.open[last - 1], 1, symbol)) {
            *self = Self { complete: true, flush_lacks: self.flush_lacks, ..Self::START };
            return;
        }
        for index in (0..last).rev() {
            let ending =
                leeway.extend(if index == 0 { FREE } else { self.open[index - 1] }, 1, symbol);
            self.open[index] = cheaper(ending, self.ending[index]);
            if rules.shortcut {
                self.ending[index] = ending;
            }
        }
    }
}

/// The aces are read last, yet a straight may start on one. So there is a `RunState` for each way
/// that they may turn out. That takes far fewer states than remembering aces that were read first.
fn straight(royal: bool, rules: &Rules, leeway: Leeway, columns: &Columns) -> Automaton {
    const ACES: [Symbol; 3] = [
        Symbol { cards: 0, suited: 0 },
        Symbol { cards: 1, suited: 0 },
        Symbol { cards: 1, suited: 1 },
    ];
    let flush = if leeway.off_suit > 0 { narrow(rules.length()) } else { 0 };
    let lowest = if royal { rules.lowest_royal() } else { 0 };
    let start = ACES.map(|ace| {
        let mut run =
            RunState { flush_lacks: flush.saturating_sub(leeway.jokers), ..RunState::START };
        if rules.low_ace && lowest == 0 {
            run.step(ace, rules, leeway);
        }
        run
    });
    let step = |layer: usize, &(mut runs): &[RunState; 3], symbol: Symbol| {
        let rank = columns.layers[layer].rank.map(Rank::index);
        if royal && rank < Some(lowest) {
            return Some(runs);
        }
        let is_ace = rank == Some(rules.ace());
        for (index, run) in runs.iter_mut().enumerate() {
            run.flush_lacks = run.flush_lacks.saturating_sub(symbol.suited);
            if rank.is_some() {
                // A run that may have started on an ace must not end on one.
                run.step(if is_ace && index > 0 { ACES[0] } else { symbol }, rules, leeway);
            }
        }
        // Until the aces are read, only the run without a low one is certain.
        let aces = if is_ace { symbol.cards.min(1) + symbol.suited.min(1) } else { 0 };
        let is_complete = runs[0].complete || runs[usize::from(aces)].complete;
        (!is_complete || runs[0].flush_lacks > 0).then_some(runs)
    };
    leeway.build(columns, flush.max(1), start, step, |a, b| from_fn(|ace| a[ace].better(b[ace])))
}
