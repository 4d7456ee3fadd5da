//! A quick player for any build.
//!
//! Before the games it learns a table: for each number of hands and discards left and each score
//! still needed, how the chance of winning is spread over sample hands. A play is then worth the
//! table's entry after it. Drawing to a goal is worth the goal's score if it comes, and otherwise the
//! better of drawing again and of whatever else a new hand brings.

mod learn;

use smallvec::SmallVec;

use super::Move;
use super::game::Game;
use super::goals::{
    DRAWS_AHEAD, Deck, Goal, Made, Mask, PLAYS_WEIGHED, Prospects, cards_at, padded, places,
};
use crate::best::{Measure, Search};
use crate::draws::without;
use crate::real;
use crate::score::{Hand, LARGEST_PLAY};

/// The steps from no score to the whole of what is needed.
const STEPS: usize = 48;
/// Sample hands are sorted by their chances, into so many groups.
const GROUPS: usize = 8;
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
        // A kicker that the pile cannot replace leaves the hand smaller.
        if plan.played.is_some() && !scorer.kickers_matter && game.state.hands > 1 {
            let replaced = game.pile.len().saturating_sub(own.len() + face_down);
            spare.truncate(replaced.max(usize::from(game.forced.is_some())));
        }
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
