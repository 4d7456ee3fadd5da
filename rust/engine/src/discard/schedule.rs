//! Divides the budget among the questions that need a search, and simulates what does not fit.
//!
//! A search that sees that it cannot finish gives up early and says what it would need, so most of
//! the time goes to answers.

use everyhand_decisions::{Budget, Halt, steps_in};
use everyhand_runtime::{Control, ratio};

use super::abstraction::Abstraction;
use super::runs::{straight, suits};
use super::search::CategorySearch;
use super::{Choice, DiscardQuery, Listener, Round, choices, simulate};
use crate::Result;

/// The part of the budget that is kept for simulation, and the least that simulation gets.
const SIMULATION_SHARE: f64 = 0.1;
const MIN_SIMULATION: f64 = 0.5;

#[derive(Clone, Copy, PartialEq, Eq)]
enum ExactMethod {
    Straight,
    Suits,
    General,
}

/// A question, with what all its attempts share.
pub struct DiscardTask<'a> {
    pub round: &'a Round<'a>,
    pub abstraction: Abstraction<'a>,
    /// The distinct first discards. Before the deal there is one, which throws nothing.
    pub first_discards: Vec<Vec<usize>>,
    /// The discards left after the first draw.
    pub later: usize,
    method: ExactMethod,
}

impl<'a> DiscardTask<'a> {
    fn new(round: &'a Round, DiscardQuery { target, discards }: DiscardQuery) -> Self {
        let abstraction = Abstraction::new(round.job, target);
        let first_discards = if round.is_dealt() {
            choices::distinct(round, &abstraction, discards)
        } else {
            vec![Vec::new()]
        };
        let later = discards - usize::from(round.is_dealt());
        let method = if straight::covers(round, target, later) {
            ExactMethod::Straight
        } else if suits::covers(round, target, later) {
            ExactMethod::Suits
        } else {
            ExactMethod::General
        };
        Self { round, abstraction, first_discards, later, method }
    }

    fn search(&self, budget: &Budget) -> std::result::Result<Vec<Choice>, Halt> {
        let found = match self.method {
            ExactMethod::Straight => straight::advise(self, budget),
            ExactMethod::Suits => suits::advise(self, budget),
            ExactMethod::General => CategorySearch::new(self, budget).advise(),
        };
        found.map(|found| choices::ranked(found, self.round.top))
    }
}

/// For each question, the best choices, ranked.
pub fn advise(
    round: &Round,
    questions: &[DiscardQuery],
    listener: Listener,
    control: &Control,
) -> Result<Vec<Vec<Choice>>> {
    let task = |&question: &DiscardQuery| -> Result<_> { Ok(DiscardTask::new(round, question)) };
    let tasks = control.map(questions, |question| question.target.iter().count(), task)?;
    let searching = round.budget * (1.0 - SIMULATION_SHARE);
    let simulation = (round.budget * SIMULATION_SHARE).max(MIN_SIMULATION);
    let mut schedule = Schedule {
        tasks: &tasks,
        answers: vec![None; tasks.len()],
        needs: vec![1; tasks.len()],
        left: steps_in(searching),
        all_steps: steps_in(searching + simulation),
        listener,
        control,
    };
    schedule.share_evenly(schedule.left)?;
    schedule.search_runs(1)?;
    // What the quick ones leave goes to those that nearly fitted, but not all of it: one row is not
    // worth a long wait when many are asked for.
    schedule.share_evenly(schedule.left / 3 * 2)?;
    schedule.search_runs(2)?;
    schedule.simulate(simulation, simulation / (searching + simulation))?;
    Ok(schedule.answers.into_iter().flatten().collect())
}

struct Schedule<'a> {
    tasks: &'a [DiscardTask<'a>],
    answers: Vec<Option<Vec<Choice>>>,
    /// By task: the least allowance that is worth an attempt.
    needs: Vec<u64>,
    /// The steps left for searches.
    left: u64,
    /// The steps that fill the progress bar.
    all_steps: u64,
    listener: Listener<'a>,
    control: &'a Control,
}

impl Schedule<'_> {
    fn open(&self) -> Vec<usize> {
        (0..self.tasks.len()).filter(|&at| self.answers[at].is_none()).collect()
    }

    /// Gives each general search an even share. It has one thread, so several run side by side.
    fn share_evenly(&mut self, steps: u64) -> Result<()> {
        let mut open = self.open();
        let allowance = steps.checked_div(open.len() as u64).unwrap_or(0);
        open.retain(|&at| {
            self.tasks[at].method == ExactMethod::General && self.needs[at] <= allowance
        });
        self.search(&open, allowance)
    }

    /// The methods for runs forecast well and use every thread, so each may have all that is left.
    fn search_runs(&mut self, later: usize) -> Result<()> {
        for (at, task) in self.tasks.iter().enumerate() {
            if task.method != ExactMethod::General && task.later == later && self.left > 0 {
                self.search(&[at], self.left)?;
            }
        }
        Ok(())
    }

    fn search(&mut self, tasks: &[usize], allowance: u64) -> Result<()> {
        let attempt = |&at: &usize| -> Result<_> {
            let budget = Budget::new(self.control, allowance);
            budget.show_progress(self.all_steps);
            let outcome = match self.tasks[at].search(&budget) {
                Ok(choices) => Ok(choices),
                Err(Halt::OverBudget) => Err(budget.needed()),
                Err(Halt::Stopped(stopped)) => return Err(stopped.into()),
            };
            if let Ok(choices) = &outcome {
                (self.listener)(at, choices);
            }
            // Threads may overshoot by different amounts, which are not counted.
            Ok((outcome, budget.spent().min(allowance)))
        };
        let outcomes = self.control.map(tasks, |&at| self.tasks[at].later, attempt)?;
        for (&at, (outcome, spent)) in tasks.iter().zip(outcomes) {
            self.left = self.left.saturating_sub(spent);
            match outcome {
                Ok(choices) => self.answers[at] = Some(choices),
                // Forecasts err low, and a second failure would be costly.
                Err(needs) => self.needs[at] = needs.saturating_mul(2),
            }
        }
        Ok(())
    }

    /// Divides so many `units` of the budget, and this much `progress`, among the open tasks.
    fn simulate(&mut self, units: f64, progress: f64) -> Result<()> {
        let open = self.open();
        let share = ratio(1, open.len().max(1));
        let control = &self.control.subtask(progress * share);
        for at in open {
            let choices = simulate::advise(&self.tasks[at], steps_in(units * share), control)?;
            (self.listener)(at, &choices);
            self.answers[at] = Some(choices);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use everyhand_runtime::Random;

    use super::*;
    use crate::enumerate::Simd;
    use crate::evaluator::Evaluator;
    use crate::{Category, Job, Kind, Rank, Rules, Suit};

    /// Shuffled cards of neighbouring ranks, which may wrap round the ace, with a stone or two.
    fn cards(random: &mut Random, ranks: usize, suits: usize, size: usize) -> Vec<Kind> {
        let lowest = [8, 12, random.below(13)][random.below(3)];
        let card = |rank: usize, suit: usize| {
            let index = |index: usize| u8::try_from(index).unwrap();
            let rank = Rank::new(index((lowest + rank) % 13)).unwrap();
            Kind::Plain(rank, Suit::new(index(suit)).unwrap())
        };
        let mut cards: Vec<_> = (0..ranks).map(|rank| card(rank, 0)).collect();
        cards.extend(vec![Kind::Stone; random.below(3)]);
        while cards.len() < size {
            cards.push(card(random.below(ranks), random.below(suits)));
        }
        (1..size).for_each(|at| cards.swap(at, random.below(at + 1)));
        cards
    }

    /// Compares with the general search, which the Python tests hold to a plain expectimax.
    /// Returns whether there was anything to search.
    fn agrees(job: &Job, hand_size: usize, target: Category, later: usize, top: usize) -> bool {
        let is_made = Evaluator::new(&job.rules).contains(job.held_kinds()).contains(target);
        if is_made || !job.possible().contains(target) {
            return false;
        }
        let round = Round { job, hand_size, top, budget: 0.0, seed: 0, simd: Simd::available()[0] };
        let discards = later + usize::from(round.is_dealt());
        let mut task = DiscardTask::new(
            &round,
            DiscardQuery { target: [target].into_iter().collect(), discards },
        );
        assert!(task.method != ExactMethod::General);
        let control = Control::new(2, usize::MAX);
        let odds = |task: &DiscardTask| task.search(&Budget::new(&control, u64::MAX)).unwrap();
        let ours = odds(&task);
        task.method = ExactMethod::General;
        let general = odds(&task);
        assert_eq!(ours.len(), general.len(), "{job:?}");
        for (ours, general) in ours.iter().zip(general) {
            assert!((ours.probability - general.probability).abs() < 1e-12, "{job:?}");
        }
        true
    }

    /// Of so many random rounds, how many had something to search.
    fn compared(targets: &[Category], rounds: u64) -> usize {
        let compare = |&seed: &u64| {
            let random = &mut Random::new(seed);
            let target = targets[random.below(targets.len())];
            let is_plain = target == Category::Straight;
            let rules = Rules {
                four_fingers: is_plain && random.below(3) == 0,
                shortcut: random.below(3) == 0,
                low_ace: random.below(4) > 0,
                ..Rules::default()
            };
            let (hand_size, later) =
                (4 + random.below(6), 1 + random.below(1 + usize::from(is_plain)));
            let held = [0, hand_size - 1, hand_size, hand_size][random.below(4)];
            let size = hand_size + 6 + 5 * later + random.below(3);
            let (ranks, suits) =
                (5 + random.below(if is_plain { 3 } else { 2 }), 1 + random.below(3));
            let cards = cards(random, ranks, suits, size);
            let job = Job::listing(&cards[held..], &cards[..held], rules).unwrap();
            agrees(&job, hand_size, target, later, [1, 3, 1_000][random.below(3)])
        };
        (0..rounds).filter(compare).count()
    }

    #[test]
    fn straights_match_the_general_search() {
        assert!(compared(&[Category::Straight], 60) > 25);
    }

    #[test]
    fn straight_flushes_match_the_general_search() {
        assert!(compared(&[Category::StraightFlush, Category::RoyalFlush], 80) > 25);
    }

    #[test]
    fn mirror_images_of_a_deal_count_alike() {
        // Each of these reads the same from either end of the runs.
        for (ranks, low_ace) in [(3..9, true), (4..9, false)] {
            let deck: Vec<_> =
                ranks.flat_map(|rank| [Kind::Suitless(Rank::new(rank).unwrap()); 4]).collect();
            let job = Job::listing(&deck, &[], Rules { low_ace, ..Rules::default() }).unwrap();
            assert!(agrees(&job, 7, Category::Straight, 2, 1));
        }
    }
}
