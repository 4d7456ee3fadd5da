//! Fills the policy's table from sample hands, from the last hand back to the first.

use everyhand_runtime::{Control, Stopped, mix};

use super::network::TRAINED;
use super::pace::{Factors, Typical};
use super::{GOAL_WORK, GROUPS, HORIZON, Left, MOVE_WORK, Policy, STEPS, Stage, WHOLE, single};
use crate::blind::game::Game;
use crate::blind::goals::{DRAWS_AHEAD, Deck, Prospects, places};
use crate::blind::{Round, Scorers};
use crate::score::Hand;
use crate::{real, whole};

const FEWEST_SAMPLES: usize = 2 * GROUPS;
const MOST_SAMPLES: usize = 512;
/// The learning's work for each hand that the affinity of cards is fitted to.
const FITTING_WORK: f64 = 6e4;
/// A hand that missed its goal is worse than a new one: each group is so much less likely than the
/// one below it, and more so for each card fewer than five that was drawn.
const MISSED: (f64, f64) = (0.8, 0.9);
/// What a hand played only to draw scores, as a share of a poor hand's best.
const IDLE_SHARE: f64 = 0.4;
/// A later pace for which a good play may be kept to the end.
const WORTH_WAITING: f32 = 1.3;
/// Below this spread of promises, scores are so steady that chances change within a step or two.
const STEADY: f32 = 1.35;
/// How much of the promise of the cards left in hand shows in the chance.
const CARRY_OVER: f32 = 0.45;

impl Policy {
    pub fn learn(round: &Round, work: f64, seed: u64, control: &Control) -> Result<Self, Stopped> {
        let (scorers, state) = (Scorers::new(round), &round.state);
        let (hands, discards) = (usize::from(state.hands), usize::from(state.discards));
        let blank = Stage {
            mean: [0.0; STEPS + 2],
            deviation: [0.0; STEPS + 2],
            groups: [[0.0; GROUPS]; STEPS + 2],
            pace: 1.0,
            total_pace: 0.0,
        };
        let missed = |drawn: usize| {
            // The fewer new cards, the less such a hand is like a new one.
            let ratio = MISSED.0 * MISSED.1.powi(5 - i32::try_from(drawn).unwrap_or(5));
            let weights: [f64; GROUPS] = std::array::from_fn(|group| ratio.powf(real(group)));
            weights.map(|weight| single(weight / weights.iter().sum::<f64>()))
        };
        let mut policy = Self {
            deck: Deck::new(round, &scorers.of(state)),
            network: TRAINED.clone(),
            typical: Typical::default(),
            stages: vec![blank; (hands + 1) * (discards + 1)],
            discards,
            scale: real(WHOLE) / round.needed.min(1e300),
            luck: 0.0,
            idle_score: 0.0,
            discards_cost: false,
            horizon: DRAWS_AHEAD,
            samples: 0,
            missed: std::array::from_fn(missed),
        };
        let promising = |number: u64| {
            let mut game = Game::new(&scorers, mix(!seed) ^ number);
            game.redeal();
            (game.hand.clone(), policy.deck.prospects(&game))
        };
        let hands_fitted =
            whole(work / FITTING_WORK).clamp(FEWEST_SAMPLES, 4 * MOST_SAMPLES) as u64;
        let (fitted, scorer): (Vec<_>, _) =
            ((0..hands_fitted).map(promising).collect(), scorers.of(state));
        let pile = Game::new(&scorers, 0).pile.len();
        policy.typical = Typical::new(&scorer, state, pile, &fitted);
        let luck = |(cards, hand): &(Hand, Prospects)| {
            let best = hand.made.first().map_or(0, |made| made.cards);
            policy.typical.luck(places(best).map(|at| cards[at]))
        };
        policy.luck = fitted.iter().map(luck).sum::<f32>() / single(real(fitted.len()));
        let traits: Vec<_> = policy.typical.factors.iter().map(Factors::logs).collect();
        let fitted = fitted.into_iter().map(|(cards, hand)| (cards, hand.promise())).collect();
        policy.deck.affinity.fit(&scorer, &traits, fitted);
        let mut sampler = Sampler {
            policy: &policy,
            stages: vec![Vec::new(); policy.stages.len()],
            paces: vec![0.0; policy.stages.len()],
            work: 0,
        };
        let mut samples = 0;
        while samples < FEWEST_SAMPLES
            || samples % GROUPS != 0
            || (samples < MOST_SAMPLES && real(sampler.work) < work)
        {
            control.check()?;
            sampler.sample(&Game::new(&scorers, mix(seed) ^ samples as u64));
            samples += 1;
        }
        let Sampler { stages, paces, .. } = sampler;
        policy.samples = samples;
        let best = |(stage, pace): (&Vec<Prospects>, &f64)| {
            let scores = stage.iter().filter_map(|hand| hand.made.first());
            scores.map(|made| made.score * real(samples) / pace).collect::<Vec<_>>()
        };
        let mut bests: Vec<_> = stages.iter().zip(&paces).flat_map(best).collect();
        bests.sort_by(f64::total_cmp);
        policy.idle_score = policy.steps(IDLE_SHARE * bests.get(bests.len() / 4).unwrap_or(&0.0));
        for (stage, pace) in policy.stages.iter_mut().zip(paces).filter(|(_, pace)| *pace > 0.0) {
            stage.pace = single(pace / real(samples));
        }
        if policy.stages.iter().any(|stage| stage.pace > WORTH_WAITING) {
            policy.horizon = HORIZON;
        }
        policy.discards_cost = policy.stages[policy.index(hands, 0)].pace < 0.99;
        for (hands, discards) in (1..=hands).flat_map(|h| (0..=discards).map(move |d| (h, d))) {
            control.check()?;
            policy.fill(hands, discards, &stages[policy.index(hands, discards)]);
        }
        Ok(policy)
    }

    fn fill(&mut self, hands: usize, discards: usize, samples: &[Prospects]) {
        let mut stage = self.stages[self.index(hands, discards)].clone();
        let spent = discards.div_ceil(hands);
        stage.total_pace = self.stages[self.index(hands, discards - spent)].pace
            + self.stages[self.index(hands - 1, discards - spent)].total_pace;
        // With hands to spare, chances are smooth.
        let stride = if hands > 1 && self.typical.spread > STEADY { 2 } else { 1 };
        // Until the first play the whole score is needed, though discards may change the pace.
        let is_first = self.index(hands + 1, 0) == self.stages.len();
        let least = if is_first { 2 * WHOLE - STEPS } else { 0 };
        for step in (least..=STEPS).step_by(stride) {
            let left = Left { hands, discards, needed: single(real(step).max(0.01)) };
            let best = |hand: &Prospects| {
                let mut best = 0.0_f32;
                self.each_plan(hand, left, &mut |plan| best = best.max(plan.worth));
                best
            };
            let mut worths: Vec<_> = samples.iter().map(best).collect();
            worths.sort_unstable_by(f32::total_cmp);
            let mean = |some: &[f32]| some.iter().sum::<f32>() / single(real(some.len()));
            stage.mean[step] = mean(&worths);
            let squares: Vec<_> =
                worths.iter().map(|worth| (worth - stage.mean[step]).powi(2)).collect();
            stage.deviation[step] = CARRY_OVER * mean(&squares).sqrt();
            for (group, some) in
                stage.groups[step].iter_mut().zip(worths.chunks(worths.len() / GROUPS))
            {
                *group = mean(some);
            }
        }
        for step in (1..STEPS).step_by(2).filter(|_| stride == 2) {
            let between = |row: &[f32]| row[step - 1].midpoint(row[step + 1]);
            (stage.mean[step], stage.deviation[step]) =
                (between(&stage.mean), between(&stage.deviation));
            let (below, above) = (stage.groups[step - 1], stage.groups[step + 1]);
            stage.groups[step] = std::array::from_fn(|at| below[at].midpoint(above[at]));
        }
        let (mean, groups) = (stage.mean[least], stage.groups[least]);
        stage.mean[..least].fill(mean);
        stage.groups[..least].fill(groups);
        (stage.mean[STEPS + 1], stage.groups[STEPS + 1]) = (stage.mean[STEPS], stage.groups[STEPS]);
        let index = self.index(hands, discards);
        self.stages[index] = stage;
    }
}

/// Collects a hand for every stage, by plain moves from the start of a game.
struct Sampler<'a> {
    policy: &'a Policy,
    stages: Vec<Vec<Prospects>>,
    paces: Vec<f64>,
    work: usize,
}

impl Sampler<'_> {
    fn sample(&mut self, start: &Game) {
        let policy = self.policy;
        let (hands, mut discarded) = (usize::from(start.state.hands), start.clone());
        // The first hand is known, so a new one stands in for it.
        discarded.redeal();
        discarded.needed = f64::INFINITY;
        for discards in (0..=policy.discards).rev() {
            let mut game = discarded.clone();
            for hands in (1..=hands).rev() {
                let at = policy.index(hands, discards);
                let is_alive = !game.is_over();
                let hand =
                    if is_alive { policy.deck.prospects(&game) } else { Prospects::default() };
                let scorer = game.scorers.of(&game.state);
                let pace = policy.typical.pace(&scorer, &game.state, game.pile.len()).mean;
                self.paces[at] += if is_alive { pace.into() } else { 1.0 };
                self.work +=
                    hand.work + 2 * MOVE_WORK + STEPS * GOAL_WORK * hand.goals.len() * 2 / 3;
                if is_alive && hands > 1 {
                    game.make(&policy.deck.best_play(&game, &hand).1);
                }
                self.stages[at].push(hand);
            }
            if discards > 0 {
                discarded.waste_discard();
            }
        }
    }
}
