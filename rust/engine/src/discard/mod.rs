//! What to throw away in Balatro, and the odds of reaching a target with best play.
//!
//! A *target* is one category, or any one of several. The *pile* is what is left to draw, and a
//! *keep* is the part of a hand that a discard leaves. *Odds* always means a probability.
//!
//! - One discard from a known hand is a count of the draws that can follow it (`single_draw`).
//! - More discards go to an exact expectimax `search`, over an `abstraction` that keeps only what
//!   the target can tell apart. Straights and straight flushes have methods of their own (`runs`).
//! - If that exceeds its share of the budget, `simulate` plays games by a greedy `policy` instead.
//!
//! A budget counts steps, and the `schedule` divides it, so neither the clock nor the number of
//! threads can change an answer.

mod abstraction;
mod choices;
mod forecast;
mod instances;
mod policy;
mod position;
mod runs;
mod schedule;
mod search;
mod simulate;
mod single_draw;
mod straights;

use everyhand_runtime::Control;

pub use self::choices::ranked;
pub use self::position::zobrist_key;
use crate::enumerate::Simd;
use crate::evaluator::Evaluator;
use crate::job::MAX_CARDS;
use crate::{Category, CategorySet, Error, Job, Kind, Result};

const MAX_HAND: usize = 16;
const MAX_DISCARDS: usize = 20;
/// The most cards in one discard.
pub const MAX_THROWN: usize = 5;

// A position counts each kind in a `u8` for the hand, and in a `u16` for the pile.
const _: () = assert!(MAX_HAND <= u8::MAX as usize && MAX_CARDS <= u16::MAX as usize);

/// For the questions that are not categories: the part of the budget that is kept for simulation,
/// and the least that simulation gets.
const SIMULATION_SHARE: f64 = 0.25;
const MIN_SIMULATION: f64 = 1.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct DiscardQuery {
    /// The hand is to contain any one of these.
    pub target: CategorySet,
    pub discards: usize,
}

impl DiscardQuery {
    /// Without the categories that the cards cannot make, or that come with another of them.
    /// "A flush or better" thus loses the straight flush.
    fn simplified(self, job: &Job) -> Self {
        let possible = job.possible();
        let is_needed = |&category: &Category| {
            possible.contains(category)
                && !self.target.iter().any(|other| other != category && category.implies(other))
        };
        Self { target: self.target.iter().filter(is_needed).collect(), ..self }
    }
}

/// A first discard, and the odds of the target after it.
#[derive(Debug, Clone, PartialEq)]
pub struct Choice {
    /// Places in the hand.
    pub thrown: Vec<usize>,
    pub probability: f64,
    /// The games simulated, or `None` if the probability is exact.
    pub trials: Option<u64>,
}

impl Choice {
    pub fn exact(thrown: Vec<usize>, probability: f64) -> Self {
        Self { thrown, probability: probability.clamp(0.0, 1.0), trials: None }
    }
}

/// A job's deck is the pile and its held cards are the hand.
pub struct Round<'a> {
    pub job: &'a Job,
    /// What is dealt if no cards are held. A shorter hand refills to it at the first discard.
    pub hand_size: usize,
    /// The most choices in an answer.
    pub top: usize,
    pub budget: f64,
    pub seed: u64,
    pub simd: Simd,
}

impl Round<'_> {
    fn is_dealt(&self) -> bool {
        !self.job.held.is_empty()
    }

    fn check(&self, questions: &[DiscardQuery]) -> Result<()> {
        if !self.is_dealt() {
            self.job.total(self.hand_size)?;
        }
        let is_valid = (1..=MAX_HAND).contains(&self.full_hand())
            && self.top > 0
            && questions.iter().all(|question| question.discards <= MAX_DISCARDS);
        if is_valid { Ok(()) } else { Err(Error::BadRound) }
    }

    /// The cards in hand after each draw, while the pile lasts.
    fn full_hand(&self) -> usize {
        self.job.held.len() + self.vacancies()
    }

    /// The empty places in the hand.
    fn vacancies(&self) -> usize {
        self.hand_size.saturating_sub(self.job.held.len())
    }

    /// The cards that the deal brings, or a first discard of `thrown` cards.
    fn first_draw(&self, thrown: usize) -> usize {
        (thrown + self.vacancies()).min(self.job.deck.len())
    }
}

/// Is told each answer as soon as it is known, with the index of its question, on any thread.
pub type Listener<'a> = &'a (dyn Fn(usize, &[Choice]) + Sync);

/// For each question, the best choices, ranked.
pub fn advise(
    round: &Round,
    questions: &[DiscardQuery],
    listener: Listener,
    control: &Control,
) -> Result<Vec<Vec<Choice>>> {
    round.check(questions)?;
    let questions: &Vec<_> = &questions.iter().map(|asked| asked.simplified(round.job)).collect();
    let mut answers: Vec<_> =
        questions.iter().map(|&question| trivial_answer(round, question)).collect();
    let (counted, searched): (Vec<_>, Vec<_>) = (0..answers.len())
        .filter(|&index| answers[index].is_none())
        .partition(|&index| single_draw::covers(round, questions[index]));
    // Its share of the progress bar.
    let counting = if searched.is_empty() { 1.0 } else { 0.05 };
    let targets: Vec<_> = counted.iter().map(|&index| questions[index].target).collect();
    let found = single_draw::advise(round, &targets, counting, control)?;
    for (index, choices) in counted.into_iter().zip(found) {
        answers[index] = Some(choices);
    }
    for (index, choices) in answers.iter().enumerate() {
        if let Some(choices) = choices {
            listener(index, choices);
        }
    }

    let open: Vec<_> = searched.iter().map(|&index| questions[index]).collect();
    let tell = |at: usize, choices: &[Choice]| listener(searched[at], choices);
    let found = schedule::advise(round, &open, &tell, &control.subtask(1.0 - counting))?;
    for (&index, choices) in searched.iter().zip(found) {
        answers[index] = Some(choices);
    }
    Ok(answers.into_iter().flatten().collect())
}

/// The units of a budget that go to exact searches, and those that go to simulation.
pub fn divided(budget: f64) -> (f64, f64) {
    (budget * (1.0 - SIMULATION_SHARE), (budget * SIMULATION_SHARE).max(MIN_SIMULATION))
}

/// The answer, if there is nothing to choose.
fn trivial_answer(round: &Round, question: DiscardQuery) -> Option<Vec<Choice>> {
    let job = round.job;
    let evaluator = Evaluator::new(&job.rules);
    let is_made = evaluator.contains(job.held_kinds()).intersects(question.target);
    let jokers = std::iter::repeat_n(Kind::Joker, round.full_hand());
    let is_hopeless = !evaluator.contains(jokers).intersects(question.target)
        || (round.is_dealt() && (question.discards == 0 || job.deck.is_empty()));
    (is_made || is_hopeless).then(|| vec![Choice::exact(Vec::new(), f64::from(is_made))])
}
