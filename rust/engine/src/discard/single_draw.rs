//! Questions with one draw to come, answered for all targets at once by counting.

use everyhand_runtime::{Control, ratio};

use super::abstraction::Abstraction;
use super::{Choice, DiscardQuery, Round, choices};
use crate::{Category, CategorySet, Job, Result, Tally, enumerate, grouped};

/// With fewer draws, enumerating them is quicker than grouping them.
const FEW_DRAWS: u128 = 10_000_000;

pub fn covers(round: &Round, question: DiscardQuery) -> bool {
    question.discards == usize::from(round.is_dealt())
}

pub fn advise(
    round: &Round,
    targets: &[CategorySet],
    share: f64,
    control: &Control,
) -> Result<Vec<Vec<Choice>>> {
    let singles: Vec<_> = targets.iter().copied().filter(|set| set.only().is_some()).collect();
    let each = share * ratio(1, targets.len().max(1));
    // After high card, the order costs a grouped count only one run for each target.
    let mut order = vec![Category::HighCard];
    let is_asked = |category: &&Category| singles.iter().any(|set| set.contains(**category));
    order.extend(Category::ALL[1..].iter().filter(is_asked));
    let together = share * ratio(singles.len(), targets.len().max(1));
    let mut answers = in_order(round, &singles, &order, together, control)?.into_iter();
    let answer = |&target: &CategorySet| {
        if target.only().is_some() {
            return Ok(answers.next().expect("there is an answer for each"));
        }
        // With its members ranked first, a draw has one of them if its best hand is one.
        let order: Vec<_> = target.iter().chain([Category::HighCard]).collect();
        Ok(in_order(round, &[target], &order, each, control)?.remove(0))
    };
    targets.iter().map(answer).collect()
}

/// The answers for targets that can share one `order` of the categories.
fn in_order(
    round: &Round,
    targets: &[CategorySet],
    order: &[Category],
    share: f64,
    control: &Control,
) -> Result<Vec<Vec<Choice>>> {
    let choices_for = |&target| {
        if round.is_dealt() {
            choices::distinct(round, &Abstraction::new(round.job, target), 1)
        } else {
            vec![Vec::new()]
        }
    };
    let by_target: Vec<_> = targets.iter().map(choices_for).collect();
    let mut discards = by_target.concat();
    discards.sort_unstable();
    discards.dedup();

    let counts = control.map(&discards, Vec::len, |thrown| {
        let kept = (0..round.job.held.len()).filter(|place| !thrown.contains(place));
        let held = kept.map(|place| round.job.held[place]).collect();
        let job = round.job.with(held, order.to_vec());
        let control = control.subtask(share * ratio(1, discards.len()));
        counted(&job, round.first_draw(thrown.len()), round.simd, &control)
    })?;

    let answer = |(target, own): (&CategorySet, Vec<Vec<usize>>)| {
        let choice = |thrown: Vec<usize>| {
            let (tally, total) = &counts[discards.partition_point(|other| *other < thrown)];
            Choice::exact(thrown, chance(*target, tally, *total))
        };
        choices::ranked(own.into_iter().map(choice).collect(), round.top)
    };
    Ok(targets.iter().zip(by_target).map(answer).collect())
}

#[expect(clippy::cast_precision_loss, reason = "the result is a probability")]
fn chance(target: CategorySet, tally: &Tally, total: u128) -> f64 {
    let draws = match target.only() {
        Some(category) => tally.contains[category.index()],
        None => target.iter().map(|category| tally.best[category.index()]).sum(),
    };
    draws as f64 / total as f64
}

/// With the number of draws.
fn counted(
    job: &Job,
    size: usize,
    simd: enumerate::Simd,
    control: &Control,
) -> Result<(Tally, u128)> {
    let total = job.total(size)?;
    let mut tallies = if total < FEW_DRAWS {
        enumerate::count(job, &[size], simd, control)?
    } else {
        grouped::count(job, &[size], control)?
    };
    Ok((tallies.remove(0), total))
}
