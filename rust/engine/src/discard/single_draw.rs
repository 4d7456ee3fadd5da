//! Questions with one draw to come, answered for all targets at once by counting.

use everyhand_runtime::{Control, ratio};

use super::abstraction::Abstraction;
use super::{Choice, Question, Round, choices};
use crate::{Category, Job, Result, enumerate, grouped};

/// With fewer draws, enumerating them is quicker than grouping them.
const FEW_DRAWS: u128 = 10_000_000;

pub fn covers(round: &Round, question: Question) -> bool {
    question.discards == usize::from(round.is_dealt())
}

pub fn advise(
    round: &Round,
    targets: &[Category],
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

    // After high card, the order costs a grouped count only one run for each target.
    let mut order = vec![Category::HighCard];
    order.extend(Category::ALL[1..].iter().filter(|category| targets.contains(category)));
    let odds = control.map(&discards, Vec::len, |thrown| {
        let kept = (0..round.job.held.len()).filter(|place| !thrown.contains(place));
        let held = kept.map(|place| round.job.held[place]).collect();
        let job = round.job.with(held, order.clone());
        let control = control.subtask(share * ratio(1, discards.len()));
        odds_of_containing(&job, round.first_draw(thrown.len()), round.simd, &control)
    })?;

    let answer = |(target, own): (&Category, Vec<Vec<usize>>)| {
        let choice = |thrown: Vec<usize>| {
            let probability =
                odds[discards.partition_point(|other| *other < thrown)][target.index()];
            Choice::exact(thrown, probability)
        };
        choices::ranked(own.into_iter().map(choice).collect(), round.top)
    };
    Ok(targets.iter().zip(by_target).map(answer).collect())
}

#[expect(clippy::cast_precision_loss, reason = "the result is a probability")]
fn odds_of_containing(
    job: &Job,
    size: usize,
    simd: enumerate::Simd,
    control: &Control,
) -> Result<[f64; Category::COUNT]> {
    let total = job.total(size)?;
    let tallies = if total < FEW_DRAWS {
        enumerate::count(job, &[size], simd, control)?
    } else {
        grouped::count(job, &[size], control)?
    };
    Ok(tallies[0].contains.map(|draws| draws as f64 / total as f64))
}
