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
//! `tasks` lists the sets to *exclude*, and each goes through these modules. A *layer* is one rank,
//! lowest first.
//!
//! 1. `columns` counts the cards by rank and suit.
//! 2. `patterns` describes each category, and `automaton` turns that into a minimal automaton.
//!    `plan` combines them, and chooses among the ways to count.
//! 3. `contexts` builds the part of the state that all suits share, and `suit_states` the part
//!    that each suit has to itself.
//! 4. `dp` carries the counts through the layers, with `expansion` as its inner loop. `states`
//!    stores them, and `symmetry` merges the states that differ only by a permutation of the suits.
//!    `transfers` weighs each step by the deck's cards.
//!
//! Jokers and stones stay out of the dynamic program. It runs once for each number of jokers drawn,
//! and stones only fill up a draw. [`edits`] counts many similar decks at once.

mod automaton;
mod columns;
mod contexts;
mod dp;
pub mod edits;
mod expansion;
mod interner;
mod patterns;
mod plan;
mod states;
mod suit_states;
mod symmetry;
mod tasks;
mod transfers;

use std::ops::RangeInclusive;

use everyhand_runtime::{Control, Pascal, ratio};

use self::columns::{Columns, FEW_SUITS};
use self::dp::{Dp, Shared};
use self::plan::Planner;
use self::states::Ring;
use self::tasks::{Task, Tasks};
use crate::category::PLAY;
use crate::{CategorySet, Job, Kind, Result, Suit, Tally};

/// One tally for each of `sizes`.
pub fn count(job: &Job, sizes: &[usize], control: &Control) -> Result<Vec<Tally>> {
    let totals = sizes.iter().map(|&size| job.total(size)).collect::<Result<Vec<_>>>()?;
    // Sizes in a row share a run. The sizes in a gap may be far too costly to include.
    let spans: Vec<_> =
        sizes.chunk_by(|size, next| size + 1 == *next).map(|s| s[0]..=s[s.len() - 1]).collect();
    let narrow = totals.iter().all(|&total| u64::try_from(total).is_ok());
    // Narrow counts and short keys are faster, so the same code is compiled for several.
    let count_span = match (narrow, job.suits().len()) {
        (true, ..=FEW_SUITS) => count_span::<u64, FEW_SUITS>,
        (false, ..=FEW_SUITS) => count_span::<u128, FEW_SUITS>,
        (true, ..=8) => count_span::<u64, 8>,
        (true, _) => count_span::<u64, { Suit::LIMIT }>,
        (false, _) => count_span::<u128, { Suit::LIMIT }>,
    };
    let mut tallies = Vec::new();
    for span in &spans {
        tallies.extend(count_span(job, span.clone(), ratio(1, spans.len()), control)?);
    }
    Ok(tallies)
}

fn count_span<N: Ring, const SLOTS: usize>(
    job: &Job,
    sizes: RangeInclusive<usize>,
    share: f64,
    control: &Control,
) -> Result<Vec<Tally>> {
    let (jokers, stones) =
        (Kind::Joker.copies_in(job.deck_kinds()), Kind::Stone.copies_in(job.deck_kinds()));
    let (held_jokers, largest) = (Kind::Joker.copies_in(job.held_kinds()), *sizes.end());
    let columns = Columns::new(job, largest);
    let pascal = Pascal::new(job.deck.len(), largest, N::plus);

    // Five jokers make every possible category, so only the empty set lets such a draw through.
    let joker_counts: Vec<_> =
        (0..=jokers.min(largest)).take_while(|drawn| drawn + held_jokers < PLAY).collect();
    let planner = |&drawn: &usize| -> Result<_> { Ok(Planner::new(job, &columns, drawn, largest)) };
    let planners = control.map(&joker_counts, |&drawn| drawn, planner)?;
    let tasks = Tasks::new(job);
    let nonempty = tasks.all.iter().filter(|task| task.excluded != CategorySet::default());
    let runs_of = |&task| joker_counts.iter().map(move |&jokers| (task, jokers));
    let runs: Vec<(Task, usize)> = nonempty.flat_map(runs_of).collect();
    let weight = |(task, _): &(Task, usize)| task.weight();
    let all_weight = runs.iter().map(weight).sum();

    let ranked_sizes = |jokers| sizes.start().saturating_sub(jokers + stones)..=largest - jokers;
    let shared = Shared::<N, SLOTS>::new(&columns, &pascal, control);
    let results = control.map(&runs, weight, |&(task, jokers)| {
        let plan = planners[jokers].plan(task);
        let dp = Dp::new(&shared, &plan, ranked_sizes(jokers))?;
        dp.run(share * ratio(task.weight(), all_weight))
    })?;

    let outcome = |task: Task, size: usize| {
        if task.excluded == CategorySet::default() {
            return [pascal.choose(job.deck.len(), size).into(), 0];
        }
        let mut draws = [N::from(0); 2];
        for (&(_, drawn), by_size) in runs.iter().zip(&results).filter(|(run, _)| run.0 == task) {
            for (ranked, ways) in ranked_sizes(drawn).zip(by_size) {
                if let Some(filling) = size.checked_sub(ranked + drawn) {
                    let others = pascal.choose(jokers, drawn).times(pascal.choose(stones, filling));
                    draws = [0, 1].map(|part| draws[part].plus(ways[part].times(others)));
                }
            }
        }
        draws.map(Into::into)
    };
    let tally = |size| Ok(tasks.tally(job.total(size)?, |task| outcome(task, size)));
    sizes.clone().map(tally).collect()
}
