//! Exact chances when only one draw comes before the last hand: each move is then a count.
//!
//! Each move's counts are planned first. If they are too much work together, samples drop the moves
//! that are clearly worse than those to be listed, and the others are counted in full.

use everyhand_runtime::{Control, Stopped};

use super::round::{ExactTurn, Scorers, selections};
use super::{BlindRound, Effort, Move, MoveChances};
use crate::best::Objective;
use crate::build::RoundState;
use crate::count::{CountPlan, HandCount};
use crate::draws::joined;
use crate::score::{Hand, LuckBudget, PlayOutcome};
use crate::{WORK_A_SECOND, to_f64};

/// A last hand with one discard gets at least so many seconds, whatever the budget, unless it
/// has plays with many outcomes.
const LEAST_BUDGET: f64 = 60.0;
/// That of planning one count.
const PLANNING_WORK: f64 = 3e5;
const SAMPLE_SIZES: [usize; 3] = [256, 2_048, 16_384];
/// In standard errors of a difference, at their largest.
const CLEARLY_WORSE: f64 = 6.0;

/// One way that a move can leave the last hand, before its cards are drawn.
struct LastHand {
    chance: f64,
    state: RoundState,
    kept: Hand,
    needed: f64,
}

struct OpenMove {
    choice: Move,
    /// The chance of winning before the draw.
    at_once: f64,
    last_hands: Vec<LastHand>,
}

/// With a plan for counting each of its last hands.
struct PlannedMove<'a> {
    open: &'a OpenMove,
    plans: Vec<CountPlan>,
}

/// Each move that may be best, with its chance. `None` if the round is longer, or too much work.
pub fn chances(
    round: &BlindRound,
    effort: Effort,
    control: &Control,
) -> Result<Option<MoveChances>, Stopped> {
    let RoundState { hands, discards, .. } = round.state;
    if !round.is_dealt() || hands + discards != 2 {
        return Ok(None);
    }
    let seconds = if hands == 1 { effort.budget.max(LEAST_BUDGET) } else { effort.short_budget() };
    let (mut most_work, luck_work) = (seconds * WORK_A_SECOND, effort.budget * WORK_A_SECOND / 2.0);
    let luck = &LuckBudget::exact(luck_work, control);
    let Some(moves) = open_moves(round, most_work / 4.0 / PLANNING_WORK, luck) else {
        return Ok(None);
    };
    let quiet = &control.subtask(0.0);
    let plans = control.map(&moves, |_| 0, |open| open.plans(round, luck, quiet))?;
    if luck.has_run_out() {
        return Ok(None);
    }
    if luck.is_used() {
        most_work = most_work.min(luck_work);
    }
    let planned = moves.iter().zip(plans).map(|(open, plans)| PlannedMove { open, plans });
    let moves = without_clearly_worse(planned.collect(), round, effort, most_work, control)?;
    let work = total(&moves, |plan| plan.work);
    if work > most_work {
        return Ok(None);
    }
    let size = |planned: &PlannedMove| planned.open.choice.cards.len();
    let counted = control.map(&moves, size, |planned| planned.count(round, work, luck, control))?;
    Ok(counted.into_iter().collect())
}

/// `None` if they lead to more than `most` last hands, or have too much luck.
fn open_moves(round: &BlindRound, most: f64, luck: &LuckBudget) -> Option<Vec<OpenMove>> {
    let (state, needed) = (&round.state, round.needed);
    let scorer = &Scorers::new(round).of(state);
    let turn = ExactTurn { scorer, state, pile: round.pile(), needed, luck };
    let (mut found, mut number) = (Vec::new(), 0);
    for (cards, held) in selections(&round.hand, round.forced) {
        for choice in turn.plays_of(&cards, &held) {
            let results = turn.results_of(&choice)?;
            let last_hand = |(chance, PlayOutcome { score, state, held })| LastHand {
                chance,
                state,
                kept: joined(&held, &[]),
                needed: needed - score,
            };
            number += results.going_on.len();
            let last_hands = results.going_on.into_iter().map(last_hand).collect();
            found.push(OpenMove { choice, at_once: results.won, last_hands });
            if to_f64(number) > most || luck.has_run_out() {
                return None;
            }
        }
        if let Some(state) = turn.after_discard(&cards) {
            let last_hands = vec![LastHand { chance: 1.0, state, kept: held.clone(), needed }];
            number += 1;
            found.push(OpenMove { choice: Move::discard(cards, held), at_once: 0.0, last_hands });
        }
        if to_f64(number) > most {
            return None;
        }
    }
    Some(found)
}

/// Takes ever larger samples, until the counts are quick or a sample would save little.
fn without_clearly_worse<'a>(
    mut moves: Vec<PlannedMove<'a>>,
    round: &BlindRound,
    effort: Effort,
    most_work: f64,
    control: &Control,
) -> Result<Vec<PlannedMove<'a>>, Stopped> {
    let (quick, quiet) = (effort.short_budget().min(1.0) * WORK_A_SECOND, &control.subtask(0.0));
    for size in SAMPLE_SIZES {
        let (counting, hands) = (total(&moves, |plan| plan.work), to_f64(size));
        let sampling = total(&moves, |plan| plan.hand_work) * hands;
        if counting <= quick || sampling > counting.min(most_work) / 2.0 {
            break;
        }
        let estimate = |planned: &PlannedMove| planned.open.sample(round, size, effort.seed, quiet);
        let estimates = control.map(&moves, |_| 0, estimate)?;
        let mut ranked = estimates.clone();
        ranked.sort_by(|a, b| b.total_cmp(a));
        let last_listed = ranked[effort.top.min(ranked.len()) - 1];
        // The error of a share is largest at a half, and a share of 0 may be a few hands too low.
        let variance = last_listed * (1.0 - last_listed) + CLEARLY_WORSE / hands;
        let floor = last_listed - CLEARLY_WORSE * (2.0 * variance / hands).sqrt();
        let kept = moves.into_iter().zip(estimates).filter(|&(_, chance)| chance >= floor);
        moves = kept.map(|(planned, _)| planned).collect();
    }
    Ok(moves)
}

fn total(moves: &[PlannedMove], of_plan: fn(&CountPlan) -> f64) -> f64 {
    moves.iter().flat_map(|planned| &planned.plans).map(of_plan).sum()
}

impl LastHand {
    /// Lends the count of its draws to `read`.
    fn with_count<T>(&self, round: &BlindRound, read: impl FnOnce(&HandCount) -> T) -> T {
        let scorers = Scorers::new(round);
        read(&HandCount {
            scorer: &scorers.of(&self.state),
            state: &self.state,
            kept: &self.kept,
            pile: &round.unseen,
            draw: scorers.refill(&self.state, self.kept.len(), round.pile()),
            objective: Objective::Chance(self.needed),
        })
    }
}

impl OpenMove {
    /// Too few, if the budget for luck runs out.
    fn plans(
        &self,
        round: &BlindRound,
        luck: &LuckBudget,
        control: &Control,
    ) -> Result<Vec<CountPlan>, Stopped> {
        let mut plans = Vec::new();
        for last in self.last_hands.iter().take_while(|_| !luck.has_run_out()) {
            let plan = last.with_count(round, |count| count.plan(control))?;
            luck.spend(plan.lucky_work);
            plans.push(plan);
        }
        Ok(plans)
    }

    /// An estimate of its chance, from so many `hands`.
    fn sample(
        &self,
        round: &BlindRound,
        hands: usize,
        seed: u64,
        control: &Control,
    ) -> Result<f64, Stopped> {
        let mut later = 0.0;
        for last in &self.last_hands {
            let sample = last.with_count(round, |count| count.sample(hands, seed, control))?;
            later += last.chance * sample.mean();
        }
        Ok(self.at_once + later)
    }
}

impl PlannedMove<'_> {
    /// The move and its exact chance. `None` if the budget for luck runs out.
    fn count(
        &self,
        round: &BlindRound,
        all_work: f64,
        luck: &LuckBudget,
        control: &Control,
    ) -> Result<Option<(Move, f64)>, Stopped> {
        let mut chance = self.open.at_once;
        for (last, plan) in self.open.last_hands.iter().zip(&self.plans) {
            let control = &control.subtask(plan.work / all_work);
            let found = last.with_count(round, |count| count.count_all(plan, luck, control))?;
            let Some(found) = found else { return Ok(None) };
            chance += last.chance * found.mean();
        }
        Ok(Some((self.open.choice.clone(), chance)))
    }
}
