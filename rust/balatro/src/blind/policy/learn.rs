//! Fills the policy's table from sample hands, from the last hand back to the first.

use everyhand_runtime::{Control, Random, Stopped, mix};

use super::{GOAL_WORK, GROUPS, Left, MOVE_WORK, Plan, Policy, STEPS, Stage, single};
use crate::blind::game::Game;
use crate::blind::goals::{Deck, Goal, Prospects, cards_at};
use crate::blind::{Round, Scorers};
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
        };
        let missed = |drawn: usize| {
            // The fewer new cards, the less such a hand is like a new one.
            let ratio = MISSED.0 * MISSED.1.powi(5 - i32::try_from(drawn).unwrap_or(5));
            let weights: [f64; GROUPS] = std::array::from_fn(|group| ratio.powf(real(group)));
            weights.map(|weight| single(weight / weights.iter().sum::<f64>()))
        };
        let mut policy = Self {
            deck: Deck::new(round, &scorers.of(state)),
            stages: vec![blank; (hands + 1) * (discards + 1)],
            discards,
            scale: real(STEPS) / round.needed.min(1e300),
            luck: 0.0,
            idle_score: 0.0,
            discards_cost: false,
            missed: std::array::from_fn(missed),
        };
        let promising = |number: u64| {
            let mut game = Game::new(&scorers, mix(!seed) ^ number);
            game.redeal();
            let hand = policy.deck.prospects(&game);
            let drawing = |goal: &Goal| {
                let misses = f64::from((1.0 - goal.hits[0]) * (1.0 - 0.5 * goal.hits[1]));
                goal.score + misses * (goal.fallback - goal.score)
            };
            let made = hand.made.first().map_or(0.0, |made| made.score);
            (game.hand.to_vec(), hand.goals.iter().map(drawing).fold(made, f64::max))
        };
        let hands_fitted =
            whole(work / FITTING_WORK).clamp(FEWEST_SAMPLES, 4 * MOST_SAMPLES) as u64;
        let fitted = (0..hands_fitted).map(promising).collect();
        policy.deck.affinity.fit(&scorers.of(state), fitted);
        let mut sampler = Sampler {
            policy: &policy,
            stages: vec![Vec::new(); policy.stages.len()],
            paces: vec![0.0; policy.stages.len()],
            luck: 0.0,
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
        let Sampler { stages, paces, luck, .. } = sampler;
        let mut bests: Vec<_> = stages
            .iter()
            .flatten()
            .filter_map(|hand| hand.made.first())
            .map(|made| made.score)
            .collect();
        bests.sort_by(f64::total_cmp);
        policy.idle_score = policy.steps(IDLE_SHARE * bests.get(bests.len() / 4).unwrap_or(&0.0));
        policy.luck = single((luck / real(samples)).sqrt());
        for (stage, pace) in policy.stages.iter_mut().zip(paces).filter(|(_, pace)| *pace > 0.0) {
            stage.pace = single(pace / real(samples));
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
        // Until the first play the whole score is needed. With hands to spare, chances are smooth.
        let is_first = self.index(hands + 1, 0) == self.stages.len();
        let stride = if hands > 1 { 2 } else { 1 };
        for step in (if is_first { STEPS } else { 0 }..=STEPS).step_by(stride) {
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
        if is_first {
            // Rounding can put the whole score just below the last step.
            (stage.mean[STEPS - 1], stage.groups[STEPS - 1]) =
                (stage.mean[STEPS], stage.groups[STEPS]);
        }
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
    /// The sum of the squares of how far luck took a score.
    luck: f64,
    work: usize,
}

impl Sampler<'_> {
    fn sample(&mut self, start: &Game) {
        let policy = self.policy;
        let (hands, mut discarded) = (usize::from(start.state.hands), start.clone());
        // The first hand is known, so a new one stands in for it.
        discarded.redeal();
        discarded.needed = f64::INFINITY;
        let first = policy.deck.prospects(&discarded);
        let usual = cards_at(&discarded.hand, first.made.first().map_or(0, |made| made.cards));
        let usual_score = |game: &Game| {
            let scorer = game.scorers.of(&game.state);
            let mut play = scorer.play(&game.state, &usual, game.pile.len());
            play.is_refused = false;
            (scorer.average(&game.state, &play, &[]).0.clamp(1.0, 1e300), play)
        };
        let (base, play) = usual_score(&discarded);
        let (scorer, dice) = (start.scorers.of(&start.state), &mut Random::new(self.work as u64));
        let rolled = scorer.roll(&start.state, &play, &[], dice).score;
        self.luck +=
            (rolled.clamp(1.0, 1e300) / base - 1.0).min(1.0).powi(2) * f64::from(!usual.is_empty());
        for discards in (0..=policy.discards).rev() {
            let mut game = discarded.clone();
            for hands in (1..=hands).rev() {
                let at = policy.index(hands, discards);
                let is_alive = !game.is_over();
                let hand =
                    if is_alive { policy.deck.prospects(&game) } else { Prospects::default() };
                self.paces[at] += if is_alive { usual_score(&game).0 / base } else { 1.0 };
                self.work +=
                    hand.work + 2 * MOVE_WORK + STEPS * GOAL_WORK * hand.goals.len() * 2 / 3;
                if is_alive && hands > 1 {
                    let played = Some(hand.made.first().map_or(0, |made| made.cards));
                    game.make(&policy.carry_out(&game, Plan { played, keep: 0, worth: 0.0 }, 0));
                }
                self.stages[at].push(hand);
            }
            if discards > 0 {
                discarded.waste_discard();
            }
        }
    }
}
