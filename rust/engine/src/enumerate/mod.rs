//! Evaluates every draw by bit slicing: one draw to each bit (*lane*) of a SIMD register.
//!
//! A draw is split into its lowest few cards, the *inner* ones, and the rest, the *outer* ones. The
//! inner combinations are listed in colex order, so that those below any card form a prefix, and
//! are cut into *blocks* of one register's width. A block holds *bit planes* such as "at least two
//! kings". The outer cards only choose which plane is read, so a block stays in the first-level
//! cache while every outer combination makes a *pass* through the Boolean circuit.
//!
//! With two inner cards from `2s 2h 5d 9c`, and `9s` as the outer card:
//!
//! ```text
//! lane                2s2h  2s5d  2h5d  2s9c  2h9c  5d9c
//! at least two twos     1     0     0     0     0     0
//! at least one nine     0     0     0     1     1     1    with 9s, "at least two nines"
//! pair, by OR           1     0     0     1     1     1    population count: 4 of 6 draws
//! ```
//!
//! Jokers are not given lanes: the other cards are enumerated once for each number of jokers.
//! The circuit is unrolled for thirteen ranks or a few less, and loops over any other number.

#![expect(
    clippy::inline_always,
    reason = "vector code must be inlined into the function that enables its instruction set"
)]

mod block;
mod circuit;
mod kernel;
mod lanes;
mod plan;
mod simd;
mod straights;

use everyhand_runtime::{Control, binomial, ratio};

use self::kernel::Task;
use self::plan::{Plan, Split};
pub use self::simd::Simd;
use crate::rules::USUAL_RANKS;
use crate::{Error, Job, Kind, Result, Tally};

/// One tally for each of `sizes`.
pub fn count(job: &Job, sizes: &[usize], simd: Simd, control: &Control) -> Result<Vec<Tally>> {
    let all_work = work(job, sizes, simd)?;
    let tally = |&size| {
        let mut tally = Tally::default();
        for (jokers, split) in splits(job, size, simd) {
            let plan = Plan::new(job, jokers, split)?;
            let share = split.work() / all_work;
            let ways = binomial(Kind::Joker.copies_in(job.deck_kinds()), jokers)
                .ok_or(Error::TooManyDraws)?;
            let worker = |queue: &_| simd.run_kernel(Task { plan: &plan, queue, share, control });
            for part in control.run_workers(plan.chunks(), worker)? {
                tally.add_times(&part, ways);
            }
        }
        Ok(tally)
    };
    sizes.iter().map(tally).collect()
}

/// An estimate of the seconds that [`count`] takes on one thread, from counted work alone.
pub fn estimated_seconds(job: &Job, sizes: &[usize], simd: Simd) -> Result<f64> {
    // A pass reads every rank.
    let ranks = ratio(job.rules.ranks.max(USUAL_RANKS), USUAL_RANKS);
    Ok(work(job, sizes, simd)? * simd.seconds_per_pass() * ranks)
}

fn work(job: &Job, sizes: &[usize], simd: Simd) -> Result<f64> {
    let work_of = |&size| {
        job.total(size).map(|_| splits(job, size, simd).map(|(_, split)| split.work()).sum::<f64>())
    };
    sizes.iter().map(work_of).sum()
}

/// For each number of jokers that a draw can hold, how to enumerate its other cards.
fn splits(job: &Job, size: usize, simd: Simd) -> impl Iterator<Item = (usize, Split)> {
    let jokers = Kind::Joker.copies_in(job.deck_kinds());
    let others = job.deck.len() - jokers;
    (size.saturating_sub(others)..=jokers.min(size))
        .map(move |drawn| (drawn, Split::cheapest(others, size - drawn, simd.lanes())))
}
