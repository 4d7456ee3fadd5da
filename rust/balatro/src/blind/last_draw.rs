//! Exact chances when only one draw comes before the last hand: each move is then a count.

use everyhand_runtime::{Control, Stopped};

use super::exact::{Ends, ends, orders};
use super::{Effort, Move, Round, Scorers, selections};
use crate::best::Measure;
use crate::build::State;
use crate::count::{Job, Plan};
use crate::draws::joined;
use crate::score::{Hand, Meter, Outcome};
use crate::{WORK_A_SECOND, real};

/// A last hand with one discard gets at least so many seconds, whatever the budget, unless it
/// has plays with many outcomes.
const LEAST_BUDGET: f64 = 60.0;
const PLANNING_WORK: f64 = 3e5;
/// If all moves are too much work, samples of these sizes drop those that are clearly worse.
const SAMPLES: [usize; 3] = [256, 2_048, 16_384];
/// In standard errors of a difference, at their largest.
const CLEARLY: f64 = 6.0;

/// The last hand, before its cards are drawn.
struct Draw {
    chance: f64,
    state: State,
    kept: Hand,
    needed: f64,
}

struct Candidate {
    choice: Move,
    /// The chance of winning before the draw.
    at_once: f64,
    draws: Vec<Draw>,
}

impl Draw {
    fn with_job<T>(&self, round: &Round, work: impl FnOnce(&Job) -> T) -> T {
        let scorers = Scorers::new(round);
        let (scorer, draw) =
            (&scorers.of(&self.state), scorers.refill(&self.state, self.kept.len(), round.pile()));
        let measure = Measure::Chance(self.needed);
        work(&Job {
            scorer,
            state: &self.state,
            kept: &self.kept,
            pile: &round.unseen,
            draw,
            measure,
        })
    }
}

/// Each move that may be best, with its chance. Nothing if the round is longer, or too much work.
pub fn chances(
    round: &Round,
    effort: Effort,
    control: &Control,
) -> Result<Option<Vec<(Move, f64)>>, Stopped> {
    let State { hands, discards, .. } = round.state;
    if !round.is_dealt() || hands + discards != 2 {
        return Ok(None);
    }
    let budget = effort.brief() * WORK_A_SECOND;
    let mut most =
        if hands == 1 { effort.budget.max(LEAST_BUDGET) * WORK_A_SECOND } else { budget };
    let meter = &Meter::close(effort.budget * WORK_A_SECOND / 2.0, control);
    let Some(candidates) = candidates(round, most / 4.0 / PLANNING_WORK, meter) else {
        return Ok(None);
    };
    let quiet = &control.subtask(0.0);
    let plan = |candidate: &Candidate| -> Result<Vec<_>, Stopped> {
        let draws = candidate.draws.iter().take_while(|_| !meter.has_run_out());
        let plans = draws.map(|draw| draw.with_job(round, |job| job.plan(quiet)));
        plans.map(|plan| plan.inspect(|plan| meter.spend(plan.lucky_work))).collect()
    };
    let plans = control.map(&candidates, |_| 0, plan)?;
    if meter.has_run_out() {
        return Ok(None);
    }
    if meter.is_used() {
        most = most.min(effort.budget * WORK_A_SECOND / 2.0);
    }
    let mut left: Vec<_> = candidates.iter().zip(&plans).collect();
    let sum = |left: &[(&Candidate, &Vec<Plan>)], of: fn(&Plan) -> f64| {
        left.iter().flat_map(|pair| pair.1).map(of).sum::<f64>()
    };
    for hands in SAMPLES {
        let (work, sampling) =
            (sum(&left, |plan| plan.work), sum(&left, |plan| plan.hand_work) * real(hands));
        if work <= budget.min(WORK_A_SECOND) || sampling > work.min(most) / 2.0 {
            break;
        }
        let estimate = |(candidate, _): &(&Candidate, _)| {
            let sampled = |draw: &Draw| {
                Ok(draw.chance
                    * draw.with_job(round, |job| job.sample(hands, effort.seed, quiet))?.mean())
            };
            Ok(candidate.at_once
                + candidate.draws.iter().map(sampled).sum::<Result<f64, Stopped>>()?)
        };
        let estimates = control.map(&left, |_| 0, estimate)?;
        let mut ranked = estimates.clone();
        ranked.sort_by(|a, b| b.total_cmp(a));
        let last = ranked[effort.top.min(ranked.len()) - 1];
        // The error of a share is largest at a half, and a share of 0 may be a few hands too low.
        let error = (2.0 * (last * (1.0 - last) + CLEARLY / real(hands)) / real(hands)).sqrt();
        let mut estimates = estimates.into_iter();
        left.retain(|_| estimates.next().is_some_and(|chance| chance >= last - CLEARLY * error));
    }
    let work = sum(&left, |plan| plan.work);
    if work > most {
        return Ok(None);
    }
    let count = |&(candidate, plans): &(&Candidate, &Vec<Plan>)| -> Result<_, Stopped> {
        let mut chance = candidate.at_once;
        for (draw, plan) in candidate.draws.iter().zip(plans) {
            let control = &control.subtask(plan.work / work);
            let found = draw.with_job(round, |job| job.count_all(plan, meter, control))?;
            let Some(found) = found else { return Ok(None) };
            chance += draw.chance * found.mean();
        }
        Ok(Some((candidate.choice.clone(), chance)))
    };
    Ok(control.map(&left, |pair| pair.0.choice.cards.len(), count)?.into_iter().collect())
}

/// Nothing if they lead to more than `most` different draws, or have too much luck.
fn candidates(round: &Round, most: f64, meter: &Meter) -> Option<Vec<Candidate>> {
    let (state, needed) = (&round.state, round.needed);
    let (scorer, mut found, mut number) = (Scorers::new(round).of(state), Vec::new(), 0);
    for (cards, held) in selections(&round.hand, round.forced) {
        for choice in orders(&scorer, state, &cards, &held, round.pile()) {
            let Ends { won: at_once, open, .. } =
                ends(&scorer, state, (&choice, needed), round.pile(), meter)?;
            let draw = |(chance, Outcome { score, state, held })| Draw {
                chance,
                state,
                kept: joined(&held, &[]),
                needed: needed - score,
            };
            let draws: Vec<_> = open.into_iter().map(draw).collect();
            number += draws.len();
            found.push(Candidate { choice, at_once, draws });
            if real(number) > most || meter.has_run_out() {
                return None;
            }
        }
        if state.discards > 0 {
            let mut state = state.clone();
            scorer.discard(&mut state, &cards);
            let draws = vec![Draw { chance: 1.0, state, kept: held.clone(), needed }];
            number += 1;
            found.push(Candidate { choice: Move::discard(cards, held), at_once: 0.0, draws });
        }
        if real(number) > most {
            return None;
        }
    }
    Some(found)
}
