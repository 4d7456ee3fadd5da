//! A quick player for any build.
//!
//! Before the games it learns a table: for each number of hands and discards left and each score
//! still needed, how the chance of winning is spread over sample hands. A play is then worth the
//! table's entry after it. Drawing to a goal is worth the goal's score if it comes, and otherwise the
//! better of drawing again and of whatever else a new hand brings.

use everyhand_runtime::{Control, Random, Stopped, mix};
use smallvec::SmallVec;

use super::game::Game;
use super::goals::{
    DRAWS_AHEAD, Deck, Goal, Made, Mask, PLAYS_WEIGHED, Prospects, cards_at, padded, places,
};
use super::{Move, Round, Scorers};
use crate::best::{Measure, Search};
use crate::draws::without;
use crate::score::{Hand, LARGEST_PLAY};
use crate::{real, whole};

/// The steps from no score to the whole of what is needed.
const STEPS: usize = 48;
/// Sample hands are sorted by their chances, into so many groups.
const GROUPS: usize = 8;
const FEWEST_SAMPLES: usize = 2 * GROUPS;
const MOST_SAMPLES: usize = 1024;
/// The work of valuing one goal, and of a move apart from its scores and goals.
const GOAL_WORK: usize = 80;
const MOVE_WORK: usize = 4_500;
/// The learning's work for each hand that the affinity of cards is fitted to.
const FITTING_WORK: f64 = 3e4;
/// A lost game is worth up to this for its score, so that a hopeless round is still played well.
pub const CONSOLATION: f64 = 1e-3;

/// Winning now must beat any chance of winning later, however that rounds.
const LATER: f32 = 0.9999;

// These were tuned on the standard deck, where the chance of winning changes little near them.
/// A hand that missed its goal is worse than a new one: each group is so much less likely than the
/// one below it, and more so for each card fewer than five that was drawn.
const MISSED: (f64, f64) = (0.8, 0.9);
/// How far a goal's score may be from that with typical cards, as a share of it.
const DOUBT: f32 = 0.04;
/// What a hand played only to draw scores, as a share of a poor hand's best.
const IDLE_SHARE: f64 = 0.4;
/// How much of the promise of the cards left in hand shows in the chance.
const CARRY_OVER: f32 = 0.45;
/// A plan with other spare cards is tried as if it were worth this share.
const VARIANT: f32 = 0.95;

#[expect(clippy::cast_possible_truncation, reason = "chances need few digits")]
pub fn single(number: f64) -> f32 {
    number as f32
}

/// What is left of a round. The score is in steps.
#[derive(Debug, Clone, Copy)]
struct Left {
    hands: usize,
    discards: usize,
    needed: f32,
}

/// What is known of one number of hands and discards.
#[derive(Clone)]
struct Stage {
    mean: [f32; STEPS + 2],
    deviation: [f32; STEPS + 2],
    /// From the worst hands to the best.
    groups: [[f32; GROUPS]; STEPS + 2],
    /// What the same play scores here, against the first move.
    pace: f32,
}

pub struct Policy {
    pub deck: Deck,
    stages: Vec<Stage>,
    discards: usize,
    /// Steps for each chip.
    scale: f64,
    /// How far luck takes a score from its mean, as a share of it.
    luck: f32,
    /// The steps that a hand scores when it is played only to draw.
    idle_score: f32,
    /// By the cards drawn: how likely a hand that missed its goal is to be in each group.
    missed: [[f32; GROUPS]; LARGEST_PLAY + 1],
    discards_cost: bool,
}

/// A move in outline: a play, a discard, or either with a goal to keep.
#[derive(Debug, Clone, Copy)]
pub struct Plan {
    played: Option<Mask>,
    keep: Mask,
    pub worth: f32,
}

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
        for step in 0..=STEPS {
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
        (stage.mean[STEPS + 1], stage.groups[STEPS + 1]) = (stage.mean[STEPS], stage.groups[STEPS]);
        let index = self.index(hands, discards);
        self.stages[index] = stage;
    }

    fn index(&self, hands: usize, discards: usize) -> usize {
        hands * (self.discards + 1) + discards
    }

    fn stage(&self, left: Left) -> &Stage {
        &self.stages[self.index(left.hands, left.discards)]
    }

    fn steps(&self, score: f64) -> f32 {
        single((score * self.scale).min(1e6))
    }

    /// The step below, and how far it is to the next.
    #[inline]
    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it saturates")]
    fn between(needed: f32) -> (usize, f32) {
        let step = needed as u8;
        (usize::from(step).min(STEPS), needed - f32::from(step))
    }

    /// The chance after playing for a score, which may be off by `doubt` of itself.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "it is a third of the time in a game")]
    fn after(&self, left: Left, score: f32, doubt: f32) -> f32 {
        let (short, reach) = (left.needed - score, doubt * score);
        if left.hands == 1 {
            let reaches = if reach > 0.0 {
                (0.5 - short / (3.5 * reach)).clamp(0.0, 1.0)
            } else {
                f32::from(short <= 0.0)
            };
            return reaches
                .max(single(CONSOLATION) * (1.0 - short * (1.0 / single(real(STEPS)))).min(1.0));
        }
        let mean = &self.stage(Left { hands: left.hands - 1, ..left }).mean;
        let at = |needed: f32| {
            let (step, share) = Self::between(needed);
            if needed <= 0.0 {
                1.0
            } else {
                LATER * (mean[step] + share * (mean[step + 1] - mean[step]))
            }
        };
        if reach > 0.0 { 0.5 * (at(short - reach) + at(short + reach)) } else { at(short) }
    }

    /// The chance with a goal in hand, when a draw for it has just been paid for.
    #[inline]
    fn chase(&self, goal: &Goal, (score, fallback): (f32, f32), first: Left) -> f32 {
        let (mut path, mut draws) = ([first; DRAWS_AHEAD], 1);
        while draws < DRAWS_AHEAD && path[draws - 1].hands + path[draws - 1].discards > 1 {
            let left = path[draws - 1];
            path[draws] = match left.discards {
                0 => Left {
                    hands: left.hands - 1,
                    needed: (left.needed - self.idle_score).max(0.01),
                    ..left
                },
                _ => Left { discards: left.discards - 1, ..left },
            };
            draws += 1;
        }
        let (weights, mut chance) = (&self.missed[goal.drawn], 0.0_f32);
        for (&left, hit) in path[..draws].iter().zip(goal.hits).rev() {
            let (stage, (step, share)) = (self.stage(left), Self::between(left.needed));
            chance = chance.max(self.after(left, fallback * stage.pace, self.luck));
            let (below, above) = (&stage.groups[step], &stage.groups[step + 1]);
            let groups: [f32; GROUPS] = std::array::from_fn(|at| {
                let other = below[at] + share * (above[at] - below[at]);
                weights[at] * if other > chance { other } else { chance }
            });
            let fours: [f32; 4] = std::array::from_fn(|at| groups[at] + groups[at + 4]);
            let missed = (fours[0] + fours[2]) + (fours[1] + fours[3]);
            let made = self.after(left, score * stage.pace, self.luck.max(DOUBT));
            chance = missed + hit * (made - missed).max(0.0);
        }
        chance
    }

    fn each_plan(&self, hand: &Prospects, left: Left, visit: &mut impl FnMut(Plan)) {
        let pace = self.stage(left).pace;
        for made in hand.made.iter().take(PLAYS_WEIGHED) {
            let score = self.steps(made.score);
            let mut worth = self.after(left, score, self.luck);
            if left.hands > 1 && score < left.needed {
                let next = self.stage(Left { hands: left.hands - 1, ..left });
                worth = (worth + made.rest * next.deviation[Self::between(left.needed - score).0])
                    .min(0.5 + 0.5 * worth);
            }
            visit(Plan { played: Some(made.cards), keep: 0, worth });
        }
        for goal in &hand.goals {
            let (keep, scores) =
                (goal.keep, (self.steps(goal.score) / pace, self.steps(goal.fallback) / pace));
            if left.discards > 0 {
                let worth =
                    LATER * self.chase(goal, scores, Left { discards: left.discards - 1, ..left });
                visit(Plan { played: None, keep, worth });
            }
            let apart = hand.made.iter().find(|made| made.cards & keep == 0).filter(|made| {
                // A hand is worth more than a discard, unless it scores or the discard costs.
                left.hands > 1
                    && (left.discards == 0
                        || self.discards_cost
                        || self.steps(made.score) > self.idle_score)
            });
            if let Some(&Made { cards, score, .. }) = apart {
                let needed = (left.needed - self.steps(score)).max(0.01);
                let worth = 0.9999
                    * self.chase(goal, scores, Left { hands: left.hands - 1, needed, ..left });
                visit(Plan { played: Some(cards), keep, worth });
            }
        }
    }

    fn left(&self, game: &Game) -> Left {
        Left {
            hands: game.state.hands.into(),
            discards: game.state.discards.into(),
            needed: self.steps(game.needed),
        }
    }

    /// The move, and the work of choosing it.
    pub fn choose(&self, game: &Game) -> (Move, usize) {
        let hand = self.deck.prospects(game);
        // With no face-up card, or nothing worth doing, the first move is as good as any.
        let mut best =
            Plan { played: hand.made.first().map(|made| made.cards), keep: 0, worth: -1.0 };
        self.each_plan(&hand, self.left(game), &mut |plan| {
            best = if plan.worth > best.worth { plan } else { best }
        });
        (self.carry_out(game, best, 0), hand.work + MOVE_WORK + 2 * GOAL_WORK * hand.goals.len())
    }

    /// The different moves of all plans, best first. Each plan also tries keeping another card.
    pub fn candidates(&self, game: &Game) -> Vec<Move> {
        let (hand, mut plans) = (self.deck.prospects(game), Vec::new());
        self.each_plan(&hand, self.left(game), &mut |plan| plans.push((plan, 0)));
        let plays = hand.made.iter().skip(PLAYS_WEIGHED).take(2);
        let worth = |made: &Made| self.after(self.left(game), self.steps(made.score), self.luck);
        plans.extend(
            plays.map(|made| (Plan { played: Some(made.cards), keep: 0, worth: worth(made) }, 0)),
        );
        let variants = |&(plan, _): &(Plan, usize)| {
            [1, 2].map(|variant| (Plan { worth: plan.worth * VARIANT, ..plan }, variant))
        };
        plans.extend(plans.clone().iter().flat_map(variants));
        plans.sort_by(|a, b| b.0.worth.total_cmp(&a.0.worth));
        let mut moves = vec![self.choose(game).0];
        for choice in plans.iter().map(|&(plan, variant)| self.carry_out(game, plan, variant)) {
            let cards = |choice: &Move| {
                (choice.is_play, crate::draws::joined(&choice.cards, &[]), choice.face_down)
            };
            if moves.iter().all(|other| cards(other) != cards(&choice)) {
                moves.push(choice);
            }
        }
        moves
    }

    /// Fills a plan in with the spare cards. Variant 1 keeps the best of those that would go, and
    /// variant 2 lets the next one go in its place.
    fn carry_out(&self, game: &Game, plan: Plan, variant: usize) -> Move {
        let (scorer, cards) = (&*game.scorers.of(&game.state), &game.hand[..]);
        let played = plan.played.unwrap_or(0);
        let own = cards_at(cards, played);
        let mut spare = self.deck.spare_order(game, scorer, played, plan.keep);
        let is_forced = |at: usize| game.forced == Some(cards[at]);
        let is_needed_held = |at: usize| {
            plan.played.is_some()
                && !scorer.kickers_matter
                && self.deck.acts_held[usize::from(cards[at])]
        };
        spare.retain(|at| is_forced(*at) || !is_needed_held(*at));
        // Face-down cards go first, since nothing can be planned with them.
        let is_risky = plan.played.is_some() && scorer.counts_kickers();
        let face_down = if is_risky && !own.is_empty() {
            0
        } else {
            game.face_down.len().min(LARGEST_PLAY - own.len())
        };
        let room = (LARGEST_PLAY - own.len() - face_down).min(spare.len());
        match variant {
            1 if room + own.len() + face_down > 1 && room > 0 && !is_forced(spare[room - 1]) => {
                spare.truncate(room - 1);
            }
            2 if room > 0 && room < spare.len() && !is_forced(spare[room - 1]) => {
                spare.swap(room - 1, room);
            }
            _ => {}
        }
        let mut spare: SmallVec<[_; 16]> = spare.iter().map(|&at| cards[at]).collect();
        if plan.played.is_none() {
            spare.truncate(room);
            let (is_play, held) = (game.state.discards == 0, without(cards, &spare));
            return Move { is_play, cards: spare, face_down, held };
        }
        if face_down > 0 {
            spare.truncate(room);
        }
        let mut search = Search::new(scorer, &game.state, game.pile.len(), Measure::Average);
        let rest: Hand = places(!played & ((1 << cards.len()) - 1)).map(|at| cards[at]).collect();
        let (_, played) = padded(&mut search, game, &own, spare.into_iter(), &rest);
        let mut choice = Move::default();
        search.improve(&played, &without(cards, &played), &mut -1.0, |play, held| {
            choice = Move::play(play, &played, held);
        });
        Move { face_down, ..choice }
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
                    hand.work + 2 * MOVE_WORK + (STEPS + 1) * GOAL_WORK * hand.goals.len() * 3 / 2;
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
