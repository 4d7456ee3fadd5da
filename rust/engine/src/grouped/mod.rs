//! Counts alike draws together, without visiting them.
//!
//! Everything follows from one question: how many draws contain *none* of a set of categories?
//! A set of one gives `contains`, and the differences between growing prefixes of the order give
//! `best`. Each set is answered by a [`walk`] over the ranks, for all draw sizes at once.
//!
//! Jokers and stones stay out of the walk. It is run once for each number of jokers drawn, and
//! stones only fill up a draw.

mod automaton;
mod columns;
mod contexts;
mod goals;
mod numbering;
mod patterns;
mod ring;
mod seating;
mod states;
mod walk;

use std::ops::RangeInclusive;

use everyhand_runtime::{Control, Pascal, ratio};

use self::automaton::Automaton;
use self::columns::Columns;
use self::ring::Ring;
use self::walk::{Ground, Walk};
use crate::category::PLAY;
use crate::{Card, Category, CategorySet, Job, Result, Tally};

/// One tally for each of `sizes`.
pub fn count(job: &Job, sizes: &[usize], control: &Control) -> Result<Vec<Tally>> {
    let totals = sizes.iter().map(|&size| job.total(size)).collect::<Result<Vec<_>>>()?;
    // Sizes in a row share a walk. A gap may hide sizes far too costly to carry along.
    let spans: Vec<_> =
        sizes.chunk_by(|size, next| size + 1 == *next).map(|s| s[0]..=s[s.len() - 1]).collect();
    let narrow = totals.iter().all(|&total| u64::try_from(total).is_ok());
    let count_span = if narrow { count_span::<u64> } else { count_span::<u128> };
    let mut tallies = Vec::new();
    for span in &spans {
        tallies.extend(count_span(job, span.clone(), ratio(1, spans.len()), control)?);
    }
    Ok(tallies)
}

/// One walk: the draws with so many jokers that contain none of the banned categories.
struct Task {
    banned: CategorySet,
    jokers: usize,
}

impl Task {
    /// A guess at the relative cost, for ordering the walks and for the progress bar.
    fn weight(&self) -> usize {
        match self.banned.iter().filter(|category| category.is_suited()).count() {
            0 => 1,
            _ if !self.banned.contains(Category::StraightFlush) => 10,
            suited => 100 * suited * suited,
        }
    }
}

fn count_span<N: Ring>(
    job: &Job,
    sizes: RangeInclusive<usize>,
    share: f64,
    control: &Control,
) -> Result<Vec<Tally>> {
    let order = &job.rules.order;
    let possible = job.possible();
    let alone = |place: usize| essential(&order[place..=place], possible);
    let above = |place: usize| essential(&order[..place], possible);
    let mut sets: Vec<_> =
        (0..order.len()).map(alone).chain((0..=order.len()).map(above)).collect();
    sets.sort_unstable();
    sets.dedup();

    let lacking = count_lacking::<N>(job, &sets, &sizes, share, control)?;
    let tally = |(index, size)| {
        let lacking = |set| -> u128 {
            lacking[sets.partition_point(|&other| other < set)][index as usize].into()
        };
        let total = job.total(size)?;
        let mut tally = Tally::default();
        for (place, category) in order.iter().enumerate() {
            tally.best[category.index()] = lacking(above(place)) - lacking(above(place + 1));
            tally.contains[category.index()] = total - lacking(alone(place));
        }
        Ok(tally)
    };
    (0_u16..).zip(sizes).map(tally).collect()
}

/// The members that matter to a ban: those that can be made, and that no other member covers.
fn essential(categories: &[Category], possible: CategorySet) -> CategorySet {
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
fn count_lacking<N: Ring>(
    job: &Job,
    sets: &[CategorySet],
    sizes: &RangeInclusive<usize>,
    share: f64,
    control: &Control,
) -> Result<Vec<Vec<N>>> {
    let (jokers, stones) = (Card::Joker.copies_in(&job.deck), Card::Stone.copies_in(&job.deck));
    let held_jokers = Card::Joker.copies_in(&job.held);
    let columns = Columns::new(job, *sizes.end());
    let pascal = Pascal::new(job.deck.len(), *sizes.end(), N::plus);

    // Five jokers make every category, so only an empty ban lets such a draw through.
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
    let bans = sets.iter().filter(|&&set| set != CategorySet::default());
    let tasks_of = |&banned| joker_counts.iter().map(move |&jokers| Task { banned, jokers });
    let tasks: Vec<_> = bans.flat_map(tasks_of).collect();
    let all_weight = tasks.iter().map(Task::weight).sum();

    let ranked_sizes = |task: &Task| {
        sizes.start().saturating_sub(task.jokers + stones)..=sizes.end() - task.jokers
    };
    let ground = Ground::new(&columns, &pascal, control);
    let walked = control.map(&tasks, Task::weight, |task| {
        let union = |suited| {
            let members = task.banned.iter().filter(|category| category.is_suited() == suited);
            Automaton::union(
                members.map(|category| &automata[task.jokers][category.index()]),
                &columns,
            )
        };
        let walk = Walk::new(&ground, &union(false), &union(true), ranked_sizes(task))?;
        walk.run(share * ratio(task.weight(), all_weight))
    })?;

    let lacking = |set: CategorySet, size: usize| {
        if set == CategorySet::default() {
            return pascal.choose(job.deck.len(), size);
        }
        let mut draws = N::from(0);
        for (task, by_size) in tasks.iter().zip(&walked).filter(|(task, _)| task.banned == set) {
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
