//! A quick player for any build.
//!
//! Before the games it learns a table: for each number of hands and discards left and each score
//! still needed, how the chance of winning is spread over sample hands. A play is then worth the
//! table's entry after it. Drawing to a goal is worth the goal's score if it comes, and otherwise the
//! better of drawing again and of whatever else a new hand brings.
//!
//! The table knows one goal at a time, and only typical cards and jokers. So in a game it proposes
//! plans, and a `network` weighs the `position` that each move would leave.

mod choose;
mod learn;
mod network;
mod pace;
mod position;

use smallvec::SmallVec;

pub use self::choose::Care;
pub use self::network::Network;
use self::pace::Typical;
use super::game::Game;
use super::goals::{DRAWS_AHEAD, Deck, Made, Mask, PLAYS_WEIGHED, Prospects};
use crate::real;
use crate::score::LARGEST_PLAY;

/// The steps from no score to the whole of what is needed.
const WHOLE: usize = 44;
/// A move that weakens the build is like needing more than the whole.
const STEPS: usize = 52;
/// Sample hands are sorted by their chances, into so many groups.
const GROUPS: usize = 8;
/// The most draws ahead that are followed, where it pays to wait.
const HORIZON: usize = 8;
/// The work of valuing one goal, and of a move apart from its scores and goals.
const GOAL_WORK: usize = 80;
const MOVE_WORK: usize = 4_500;
/// A lost game is worth up to this for its score, so that a hopeless round is still played well.
pub const CONSOLATION: f64 = 1e-3;

/// Winning now must beat any chance of winning later, however that rounds.
const LATER: f32 = 0.9999;

// These were tuned on the standard deck, where the chance of winning changes little near them.
/// How far a goal's score may be from that with typical cards, as a share of it.
const DOUBT: f32 = 0.04;

#[expect(clippy::cast_possible_truncation, reason = "chances need few digits")]
pub fn single(number: f64) -> f32 {
    number as f32
}

/// What is left of a round. The score is in steps.
#[derive(Debug, Clone, Copy)]
pub struct Left {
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
    /// The sum of the paces of all hands left, if the discards are shared among them.
    total_pace: f32,
}

pub struct Policy {
    pub deck: Deck,
    pub network: Network,
    typical: Typical,
    stages: Vec<Stage>,
    discards: usize,
    /// Steps for each chip.
    scale: f64,
    /// How far luck takes a usual score from its mean, as a share of it.
    luck: f32,
    /// The steps that a hand scores when it is played only to draw.
    idle_score: f32,
    /// By the cards drawn: how likely a hand that missed its goal is to be in each group.
    missed: [[f32; GROUPS]; LARGEST_PLAY + 1],
    discards_cost: bool,
    horizon: usize,
    /// The sample hands behind each entry of the table.
    samples: usize,
}

/// A move in outline: a play, a discard, or either with a goal to keep.
#[derive(Debug, Clone, Copy)]
struct Plan {
    is_play: bool,
    cards: Mask,
    keep: Mask,
    worth: f32,
}

/// What will be left after each of the next draws, when the first has just been paid for.
struct Path<'a> {
    policy: &'a Policy,
    stops: SmallVec<[Stop; HORIZON]>,
}

struct Stop {
    left: Left,
    pace: f32,
    /// The chances of new hands.
    groups: [f32; GROUPS],
}

/// One for each draw ahead.
type Chances = [f32; HORIZON];

/// Quicker than `max`, which looks for NaN.
#[inline]
fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

impl Path<'_> {
    /// With a play in hand, which may wait for a later draw. Its score is at the first move's pace.
    #[inline]
    fn after(&self, score: f32, doubt: f32) -> Chances {
        let (mut chances, mut later) = ([0.0; HORIZON], 0.0);
        for (chance, stop) in chances.iter_mut().zip(&self.stops).rev() {
            later = larger(later, self.policy.after(stop.left, score * stop.pace, doubt));
            *chance = later;
        }
        chances
    }

    fn after_goal(&self, score: f32, luck: f32) -> Chances {
        self.after(score, luck.max(DOUBT))
    }

    /// The chance with a goal in hand, from those after playing it and after playing without it.
    #[inline]
    fn chase(
        &self,
        hits: &[f32; DRAWS_AHEAD],
        drawn: usize,
        made: &Chances,
        fallback: &Chances,
    ) -> f32 {
        let (weights, mut chance) = (&self.policy.missed[drawn], 0.0_f32);
        for (at, stop) in self.stops.iter().enumerate().take(HORIZON).rev() {
            chance = larger(chance, fallback[at]);
            let groups: [f32; GROUPS] =
                std::array::from_fn(|at| weights[at] * larger(stop.groups[at], chance));
            let fours: [f32; 4] = std::array::from_fn(|at| groups[at] + groups[at + 4]);
            let missed = (fours[0] + fours[2]) + (fours[1] + fours[3]);
            chance = missed + hits[at.min(DRAWS_AHEAD - 1)] * larger(made[at] - missed, 0.0);
        }
        chance
    }
}

impl Policy {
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
        (usize::from(step).min(STEPS), (needed - f32::from(step)).min(1.0))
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
                .max(single(CONSOLATION) * (1.0 - short * (1.0 / single(real(WHOLE)))).min(1.0));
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

    fn path(&self, first: Left) -> Path<'_> {
        let (mut stops, mut left) = (SmallVec::new(), first);
        loop {
            let (stage, (step, share)) = (self.stage(left), Self::between(left.needed));
            let (below, above) = (&stage.groups[step], &stage.groups[step + 1]);
            let groups = std::array::from_fn(|at| below[at] + share * (above[at] - below[at]));
            stops.push(Stop { left, pace: stage.pace, groups });
            if stops.len() == self.horizon || left.hands + left.discards <= 1 {
                return Path { policy: self, stops };
            }
            if left.discards > 0 {
                left.discards -= 1;
            } else {
                left.hands -= 1;
                left.needed = (left.needed - self.idle_score * stage.pace).max(0.01);
            }
        }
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
            visit(Plan { is_play: true, cards: made.cards, keep: 0, worth });
        }
        let discarded =
            (left.discards > 0).then(|| self.path(Left { discards: left.discards - 1, ..left }));
        for goal in &hand.goals {
            let (keep, [score, fallback]) =
                (goal.keep, [goal.score, goal.fallback].map(|s| self.steps(s) / pace));
            let chase = |path: &Path| {
                let (made, fallback) =
                    (path.after_goal(score, self.luck), path.after(fallback, self.luck));
                LATER * path.chase(&goal.hits, goal.drawn, &made, &fallback)
            };
            if let Some(path) = &discarded {
                visit(Plan { is_play: false, cards: 0, keep, worth: chase(path) });
            }
            let apart = hand.made.iter().find(|made| made.cards & keep == 0).filter(|made| {
                // A hand is worth more than a discard, unless it scores or the discard costs.
                left.hands > 1
                    && (left.discards == 0
                        || self.discards_cost
                        || self.steps(made.score) > self.idle_score * pace)
            });
            if let Some(&Made { cards, score, .. }) = apart {
                let needed = (left.needed - self.steps(score)).max(0.01);
                let worth = chase(&self.path(Left { hands: left.hands - 1, needed, ..left }));
                visit(Plan { is_play: true, cards, keep, worth });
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
}
