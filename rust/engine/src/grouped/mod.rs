//! Counts draws by dynamic programming over the ranks, without visiting them.
//!
//! Everything follows from one question: how many draws contain *none* of a set of categories? A
//! set of one gives `contains`, and the differences between growing prefixes of the order give
//! `best`. Of the 2,598,960 five-card draws from the standard deck:
//!
//! ```text
//! none of {pair}                    1,317,888  contain a pair:  2,598,960 - 1,317,888 = 1,281,072
//! none of {two pair and above}      2,400,780
//! none of {pair and above}          1,302,540  best is a pair:  2,400,780 - 1,302,540 = 1,098,240
//! ```
//!
//! Each *excluded* set goes through these modules. A *layer* is one rank, lowest first.
//!
//! 1. `columns` counts the cards by rank and suit.
//! 2. `patterns` describes each category, and `automaton` turns that into a minimal automaton.
//! 3. `contexts` builds the part of the state that all suits share, and `suit_states` the part
//!    that each suit has to itself.
//! 4. `dp` carries the counts through the layers. `states` stores them, and `symmetry` merges the
//!    states that differ only by a permutation of the suits.
//!
//! Jokers and stones stay out of the dynamic program. It runs once for each number of jokers drawn,
//! and stones only fill up a draw. [`edits`] counts many similar decks at once.

mod automaton;
mod columns;
mod contexts;
mod dp;
pub mod edits;
mod interner;
mod patterns;
mod states;
mod suit_states;
mod symmetry;

use std::ops::RangeInclusive;

use everyhand_runtime::{Control, Pascal, ratio};

use self::automaton::Automaton;
use self::columns::Columns;
use self::dp::{Dp, Shared};
use self::states::Ring;
use crate::category::PLAY;
use crate::{Category, CategorySet, Job, Kind, Result, Suit, Tally};

/// The slots of a key where they suffice. It then fits one register.
const FEW_SLOTS: usize = 8;

/// One tally for each of `sizes`.
pub fn count(job: &Job, sizes: &[usize], control: &Control) -> Result<Vec<Tally>> {
    let totals = sizes.iter().map(|&size| job.total(size)).collect::<Result<Vec<_>>>()?;
    // Sizes in a row share a run. The sizes in a gap may be far too costly to include.
    let spans: Vec<_> =
        sizes.chunk_by(|size, next| size + 1 == *next).map(|s| s[0]..=s[s.len() - 1]).collect();
    let narrow = totals.iter().all(|&total| u64::try_from(total).is_ok());
    let count_span = match (narrow, job.suits().len() <= FEW_SLOTS) {
        (true, true) => count_span::<u64, FEW_SLOTS>,
        (false, true) => count_span::<u128, FEW_SLOTS>,
        (true, false) => count_span::<u64, { Suit::LIMIT }>,
        (false, false) => count_span::<u128, { Suit::LIMIT }>,
    };
    let mut tallies = Vec::new();
    for span in &spans {
        tallies.extend(count_span(job, span.clone(), ratio(1, spans.len()), control)?);
    }
    Ok(tallies)
}

/// One run of the dynamic program: the draws with this many jokers and no excluded category.
struct Task {
    excluded: CategorySet,
    jokers: usize,
}

impl Task {
    /// A guess at the relative cost, for ordering the tasks and for the progress bar.
    fn weight(&self) -> usize {
        match self.excluded.iter().filter(|category| category.is_suited()).count() {
            0 => 1,
            _ if !self.excluded.contains(Category::StraightFlush) => 10,
            suited => 100 * suited * suited,
        }
    }
}

fn count_span<N: Ring, const SLOTS: usize>(
    job: &Job,
    sizes: RangeInclusive<usize>,
    share: f64,
    control: &Control,
) -> Result<Vec<Tally>> {
    let order = &job.rules.order;
    let possible = job.possible();
    let alone = |place: usize| minimal(&order[place..=place], possible);
    let above = |place: usize| minimal(&order[..place], possible);
    let mut sets: Vec<_> =
        (0..order.len()).map(alone).chain((0..=order.len()).map(above)).collect();
    sets.sort_unstable();
    sets.dedup();

    let lacking = count_lacking::<N, SLOTS>(job, &sets, &sizes, share, control)?;
    let tally = |(index, size): (usize, usize)| {
        let lacking =
            |set| -> u128 { lacking[sets.partition_point(|&other| other < set)][index].into() };
        let total = job.total(size)?;
        let mut tally = Tally::default();
        for (place, category) in order.iter().enumerate() {
            tally.best[category.index()] = lacking(above(place)) - lacking(above(place + 1));
            tally.contains[category.index()] = total - lacking(alone(place));
        }
        Ok(tally)
    };
    sizes.enumerate().map(tally).collect()
}

/// The members that are worth excluding: those that can be made, and that imply no other member.
fn minimal(categories: &[Category], possible: CategorySet) -> CategorySet {
    let is_covered = |category: Category| {
        categories.iter().any(|&other| other != category && category.implies(other))
    };
    categories
        .iter()
        .copied()
        .filter(|&category| possible.contains(category) && !is_covered(category))
        .collect()
}

/// For each set and each size, the draws that contain none of the set.
fn count_lacking<N: Ring, const SLOTS: usize>(
    job: &Job,
    sets: &[CategorySet],
    sizes: &RangeInclusive<usize>,
    share: f64,
    control: &Control,
) -> Result<Vec<Vec<N>>> {
    let (jokers, stones) =
        (Kind::Joker.copies_in(job.deck_kinds()), Kind::Stone.copies_in(job.deck_kinds()));
    let held_jokers = Kind::Joker.copies_in(job.held_kinds());
    let columns = Columns::new(job, *sizes.end());
    let pascal = Pascal::new(job.deck.len(), *sizes.end(), N::plus);

    // Five jokers make every possible category, so only the empty set lets such a draw through.
    let joker_counts: Vec<_> =
        (0..=jokers.min(*sizes.end())).take_while(|drawn| drawn + held_jokers < PLAY).collect();
    let automata = control.map(
        &joker_counts,
        |&drawn| drawn,
        |drawn| -> Result<_> {
            Ok(Category::ALL.map(|category| {
                patterns::automaton(category, &job.rules, drawn + held_jokers, &columns)
            }))
        },
    )?;
    let nonempty = sets.iter().filter(|&&set| set != CategorySet::default());
    let tasks_of = |&excluded| joker_counts.iter().map(move |&jokers| Task { excluded, jokers });
    let tasks: Vec<_> = nonempty.flat_map(tasks_of).collect();
    let all_weight = tasks.iter().map(Task::weight).sum();

    let ranked_sizes = |task: &Task| {
        sizes.start().saturating_sub(task.jokers + stones)..=sizes.end() - task.jokers
    };
    let shared = Shared::<N, SLOTS>::new(&columns, &pascal, control);
    let results = control.map(&tasks, Task::weight, |task| {
        let union = |suited| {
            let members = task.excluded.iter().filter(|category| category.is_suited() == suited);
            Automaton::union(
                members.map(|category| &automata[task.jokers][category.index()]),
                &columns,
            )
        };
        let dp = Dp::new(&shared, &union(false), &union(true), ranked_sizes(task))?;
        dp.run(share * ratio(task.weight(), all_weight))
    })?;

    let lacking = |set: CategorySet, size: usize| {
        if set == CategorySet::default() {
            return pascal.choose(job.deck.len(), size);
        }
        let mut draws = N::from(0);
        for (task, by_size) in tasks.iter().zip(&results).filter(|(task, _)| task.excluded == set) {
            for (ranked, &ways) in ranked_sizes(task).zip(by_size) {
                if let Some(filling) = size.checked_sub(ranked + task.jokers) {
                    let others =
                        pascal.choose(jokers, task.jokers).times(pascal.choose(stones, filling));
                    draws = draws.plus(ways.times(others));
                }
            }
        }
        draws
    };
    Ok(sets.iter().map(|&set| sizes.clone().map(|size| lacking(set, size)).collect()).collect())
}
