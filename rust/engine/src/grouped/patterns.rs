//! Each category as a small state folded over the ranks.
//!
//! A state lists the fewest jokers with which each part of the pattern can be had so far.

use super::automaton::{Automaton, MADE, Seen};
use super::columns::Columns;
use crate::category::{PLAY, Shape};
use crate::{Category, Rank, Rules};

/// Jokers needed, by strays (off-suit cards) allowed: none or one.
type Cost = [u8; 2];

const OUT_OF_REACH: Cost = [u8::MAX; 2];
const FREE: Cost = [0; 2];

/// The automaton of one category, for hands with `jokers` jokers. If the category asks for a
/// flush, it watches one suit.
pub fn automaton(category: Category, rules: &Rules, jokers: usize, columns: &Columns) -> Automaton {
    let budget = Budget {
        jokers: narrow(jokers),
        strays: if category.is_suited() { rules.strays() } else { 0 },
        suited: category.is_suited(),
    };
    match category.shape() {
        Shape::Any if category.is_suited() => flush(narrow(rules.length()), budget, columns),
        Shape::Any => Automaton::constant(MADE, columns),
        Shape::Groups(big, small) => groups(narrow(big), narrow(small), budget, columns),
        Shape::Run(lowest) => run(lowest, rules, budget, columns),
    }
}

fn narrow(count: usize) -> u8 {
    u8::try_from(count).expect("counts within a play are small")
}

/// What a play may use besides cards that fit.
#[derive(Clone, Copy)]
struct Budget {
    jokers: u8,
    strays: usize,
    /// Whether a card must be of the watched suit to fit.
    suited: bool,
}

impl Budget {
    fn cap(self, count: u8) -> Seen {
        Seen { cards: count, suited: if self.suited { count } else { 0 } }
    }

    /// The cost of a part that is `before` and then `size` cards of a rank.
    fn extend(self, before: Cost, size: u8, seen: Seen) -> Cost {
        let fitting = if self.suited { seen.suited } else { seen.cards };
        let lacking = size.saturating_sub(fitting);
        let mut cost = before.map(|jokers| jokers.saturating_add(lacking));
        if self.strays > 0 && lacking > 0 && seen.cards > fitting {
            cost[1] = cost[1].min(before[0].saturating_add(lacking - 1));
        }
        cost.map(|jokers| if jokers > self.jokers { u8::MAX } else { jokers })
    }

    fn affords(self, cost: Cost) -> bool {
        cost[self.strays] <= self.jokers
    }
}

fn cheaper(left: Cost, right: Cost) -> Cost {
    [left[0].min(right[0]), left[1].min(right[1])]
}

fn flush(length: u8, budget: Budget, columns: &Columns) -> Automaton {
    Automaton::build(columns, budget.cap(length), budget.jokers, |_, &count, seen| {
        Some(count + seen.suited).filter(|&count| count < length)
    })
}

fn groups(big: u8, small: u8, budget: Budget, columns: &Columns) -> Automaton {
    let start = (OUT_OF_REACH, if small == 0 { FREE } else { OUT_OF_REACH });
    Automaton::build(columns, budget.cap(big), start, |_, &(big_group, small_group), seen| {
        let both =
            cheaper(budget.extend(small_group, big, seen), budget.extend(big_group, small, seen));
        let big_group = cheaper(big_group, budget.extend(FREE, big, seen));
        let small_group = cheaper(small_group, budget.extend(FREE, small, seen));
        (!budget.affords(both)).then_some((big_group, small_group))
    })
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Climb {
    /// By length less one: the runs that end on the last rung, and those that the next extends.
    ending: [Cost; PLAY - 1],
    open: [Cost; PLAY - 1],
    complete: bool,
    /// Suited cards that the flush still lacks. A run with a stray brings only three of four.
    flush_lacks: u8,
}

impl Climb {
    const START: Self = Self {
        ending: [OUT_OF_REACH; PLAY - 1],
        open: [OUT_OF_REACH; PLAY - 1],
        complete: false,
        flush_lacks: 0,
    };

    fn step(&mut self, seen: Seen, rules: &Rules, budget: Budget) {
        let last = rules.length() - 1;
        if self.complete || budget.affords(budget.extend(self.open[last - 1], 1, seen)) {
            *self = Self { complete: true, flush_lacks: self.flush_lacks, ..Self::START };
            return;
        }
        for index in (0..last).rev() {
            let ending =
                budget.extend(if index == 0 { FREE } else { self.open[index - 1] }, 1, seen);
            self.open[index] = cheaper(ending, self.ending[index]);
            if rules.shortcut {
                self.ending[index] = ending;
            }
        }
    }
}

/// The aces are read last, yet a straight may start on one. So there is a climb for each way that
/// they may turn out. That takes far fewer states than remembering aces that were read first.
fn run(lowest: Option<Rank>, rules: &Rules, budget: Budget, columns: &Columns) -> Automaton {
    const ACES: [Seen; 3] =
        [Seen { cards: 0, suited: 0 }, Seen { cards: 1, suited: 0 }, Seen { cards: 1, suited: 1 }];
    let flush = if budget.strays > 0 { narrow(rules.length()) } else { 0 };
    let low_ace = rules.low_ace_rung().filter(|_| lowest.is_none());
    let start = ACES.map(|ace| {
        let mut climb = Climb { flush_lacks: flush.saturating_sub(budget.jokers), ..Climb::START };
        if low_ace == Some(0) {
            climb.step(ace, rules, budget);
        }
        climb
    });
    Automaton::build(columns, budget.cap(flush.max(1)), start, |layer, &(mut climbs), seen| {
        let rank = columns.ranks[layer].rank;
        if Some(rank) < lowest {
            return Some(climbs);
        }
        for (climb, ace) in climbs.iter_mut().zip(ACES) {
            climb.flush_lacks = climb.flush_lacks.saturating_sub(seen.suited);
            climb.step(if low_ace == Some(rank.index() + 1) { ace } else { seen }, rules, budget);
        }
        // Until the aces are read, only the climb without one is certain.
        let aces = if rank == Rank::ACE { seen.cards.min(1) + seen.suited.min(1) } else { 0 };
        let certain = climbs[usize::from(aces)];
        (!certain.complete || certain.flush_lacks > 0).then_some(climbs)
    })
}
