//! Chooses how to run each task. Every choice gives the same counts, at very different costs.
//!
//! The thresholds come from timing the benchmark's decks under each choice.

use super::automaton::{Automaton, REJECT};
use super::columns::{Columns, FEW_SUITS};
use super::contexts::{Foresight, Patterns, SMALL_DRAW};
use super::patterns::{self, Variant};
use super::tasks::Task;
use crate::{Category, Job, Kind};

/// Beyond this size, a polynomial for each state is cheaper than a state for each room left.
const MEDIUM_DRAW: usize = 24;
/// Stand-ins for more slack than this merge too few states to pay for themselves.
const SLACKS: usize = 3;
/// Inclusion-exclusion pays until every suit could make a flush with this many cards to spare.
const SPARE_CARDS: usize = 2;

pub struct Plan {
    pub shared: Patterns,
    /// What a tracked suit must do: make a pattern or, if the count is direct, make none.
    pub by_suit: Automaton,
    pub is_direct: bool,
    pub foresight: Foresight,
    pub slacks: usize,
}

/// What the plans for one number of jokers have in common.
pub struct Planner<'a> {
    columns: &'a Columns,
    /// The most cards drawn besides the jokers.
    largest: usize,
    is_direct: bool,
    /// By [`Category::index`]. The second are built only where they tell more than the first.
    whole: [Automaton; Category::COUNT],
    with_any_card: [Option<Automaton>; Category::COUNT],
}

impl<'a> Planner<'a> {
    pub fn new(job: &Job, columns: &'a Columns, drawn_jokers: usize, largest: usize) -> Self {
        let jokers = drawn_jokers + Kind::Joker.copies_in(job.held_kinds());
        let wilds = job.all_kinds().filter(|kind| matches!(kind, Kind::Wild(_))).count();
        let (suits, length) = (job.suits().len(), job.rules.length());
        // The fewest cards in which every suit makes a flush, with at least two of its own.
        let shared = (jokers + wilds).min(length - 2);
        let is_roomy = largest + job.held.len() >= shared + suits * (length - shared) + SPARE_CARDS;
        let is_direct = is_roomy || (suits <= FEW_SUITS && jokers + wilds > 2);
        let one_card_may_do = !is_direct && jokers + wilds + 1 >= length;
        let build =
            |category, variant| patterns::automaton(category, variant, &job.rules, jokers, columns);
        let with_any_card = |category: Category| {
            (one_card_may_do && category.is_suited()).then(|| build(category, Variant::WithAnyCard))
        };
        Self {
            columns,
            largest: largest - drawn_jokers,
            is_direct,
            whole: Category::ALL.map(|category| build(category, Variant::Whole)),
            with_any_card: Category::ALL.map(with_any_card),
        }
    }

    pub fn plan(&self, task: Task) -> Plan {
        let Self { columns, largest, is_direct, .. } = *self;
        let members = |suited| task.excluded.iter().filter(move |each| each.is_suited() == suited);
        let whole = |category: Category| &self.whole[category.index()];
        let with_any_card = |category: Category| {
            self.with_any_card[category.index()].as_ref().unwrap_or(whole(category))
        };
        let required = || Automaton::union(task.required.iter().map(whole), columns);
        let missing = task.marked.map(|_| required().complement());
        let never = || Automaton::constant(REJECT, columns);
        let shared = Patterns {
            by_rank: Automaton::union(members(false).map(whole).chain(&missing), columns),
            by_wilds: Automaton::union(members(true).map(with_any_card), columns),
            marked: task.marked.map_or_else(never, |category| whole(category).clone()),
        };
        let by_suit = Automaton::union(members(true).map(whole), columns);
        let room = if task.is_costliest() || (task.is_costly() && is_direct) {
            largest <= MEDIUM_DRAW
        } else {
            columns.wilds_from(0) > 0 && largest <= SMALL_DRAW
        };
        Plan {
            shared,
            by_suit: if is_direct { by_suit.complement() } else { by_suit },
            is_direct,
            foresight: Foresight { wilds: !is_direct, room },
            slacks: if room && task.is_costly() && !is_direct { SLACKS } else { 0 },
        }
    }
}
