//! What a move leaves, before the new cards come: the inputs of the network.

use std::ops::Range;

use smallvec::SmallVec;

use super::network::{INPUTS, log, log_odds};
use super::pace::Pace;
use super::{Chances, GROUPS, Left, Path, Policy, single};
use crate::best::{Measure, Search};
use crate::blind::affinity::Ties;
use crate::blind::game::Game;
use crate::blind::goals::{DRAWS_AHEAD, Goal, Mask, Prospects, cards_at, places, size};
use crate::build::{Boss, State};
use crate::real;
use crate::score::LARGEST_PLAY;

/// A kept play that seems to score this share of what is needed is scored again, exactly.
const CLOSE: Range<f32> = 0.75..1.3;

/// A hand, with what is the same for all its moves.
pub struct Position<'a, 'b> {
    pub policy: &'a Policy,
    pub game: &'a Game<'b, 'a>,
    pub hand: Prospects,
    pub ties: Ties,
    pub pace: Pace,
    /// Over the pile: the mean and deviation of the logarithms of the played and held factors.
    pile: [[f32; 2]; 2],
}

/// What one move leaves.
pub struct Rest {
    pub state: State,
    pub is_play: bool,
    pub kept: Mask,
    pub face_down: usize,
    pub drawn: usize,
    pub left: Left,
    pub pace: Pace,
    /// That luck makes the move win at once.
    pub chance_now: f32,
    /// What the table made of the plan that led to the move, and of its best plan.
    pub worths: [f32; 2],
    /// Whether a card of that plan was changed.
    pub is_varied: bool,
}

/// A goal that the kept cards hold. Its score is in steps, at the first move's pace.
#[derive(Clone, Copy, Default)]
struct Draw {
    score: f32,
    hits: [f32; DRAWS_AHEAD],
    /// Of winning if it comes at once, and of winning by drawing to it.
    after: f32,
    chance: f32,
}

/// What the kept cards have made, and what may come of them.
#[derive(Clone, Copy, Default)]
struct Outlook {
    made: Draw,
    cards: Mask,
    has_draws: bool,
    /// The goals with the best chances of winning.
    best: [Draw; 2],
    /// The sum of what each goal adds to the chance.
    gains: f32,
    // For the next draw, if the goals are independent and the best that comes is played:
    /// The chances that none comes, of winning the round, and of winning it with that one play.
    missed: f32,
    any: f32,
    reaches: f32,
    /// The mean `ratio` of the new score to that made.
    growth: f32,
}

fn count(number: usize) -> f32 {
    single(real(number))
}

/// Half the logarithm of a ratio, within bounds.
fn ratio(above: f32, below: f32) -> f32 {
    0.5 * log(above / below).clamp(-5.0, 4.0)
}

fn odds(chance: f32) -> f32 {
    0.25 * log_odds(chance)
}

impl<'a, 'b> Position<'a, 'b> {
    pub fn new(policy: &'a Policy, game: &'a Game<'b, 'a>) -> Self {
        let (scorer, mut sums) = (&*game.scorers.of(&game.state), [[0.0; 2]; 2]);
        for &id in &game.pile {
            for (sums, power) in sums.iter_mut().zip(policy.typical.factors[usize::from(id)].logs())
            {
                *sums = [sums[0] + power, sums[1] + power * power];
            }
        }
        let moments = |sums: [f32; 2]| {
            let [mean, square] = sums.map(|sum| sum / count(game.pile.len().max(1)));
            [mean, (square - mean * mean).max(0.0).sqrt()]
        };
        Self {
            policy,
            game,
            hand: policy.deck.prospects(game),
            ties: policy.deck.affinity.ties(scorer, &game.hand),
            pace: policy.typical.pace(scorer, &game.state, game.pile.len()),
            pile: sums.map(moments),
        }
    }

    pub fn all(&self) -> Mask {
        (1 << self.game.hand.len()) - 1
    }

    fn held_factor(&self, cards: Mask) -> f32 {
        let factor = |at: usize| self.policy.typical.factors[usize::from(self.game.hand[at])].held;
        places(cards & self.hand.held).map(factor).product::<f32>().min(1e9)
    }

    /// A score of this hand as it will be after the move, in steps at the first move's pace.
    fn later(&self, rest: &Rest, score: f64, category: usize) -> f32 {
        let change = rest.pace.by_category[category] / self.pace.by_category[category].max(1e-6);
        self.policy.steps(score) * change / rest.pace.mean
    }

    fn luck(&self, cards: Mask) -> f32 {
        self.policy.typical.luck(places(cards).map(|at| self.game.hand[at]))
    }

    /// The best play among the kept cards.
    fn made(&self, rest: &Rest) -> (f32, Mask) {
        let kept = self.hand.made.iter().filter(|made| made.cards & !rest.kept == 0).take(6);
        let (score, cards) = kept
            .map(|made| (self.later(rest, made.score, made.category), made.cards))
            .fold((0.0, 0), |best, made| if made.0 > best.0 { made } else { best });
        let (score, scorer) =
            (score / self.held_factor(!rest.kept), self.game.scorers.of(&rest.state));
        if !CLOSE.contains(&(score * rest.pace.mean / rest.left.needed)) || scorer.kickers_matter {
            return (score, cards);
        }
        let [played, held] =
            [cards, rest.kept ^ cards].map(|cards| cards_at(&self.game.hand, cards));
        let (mut exact, pile) = (0.0, self.game.pile.len() - rest.drawn);
        Search::new(&scorer, &rest.state, pile, Measure::Average).improve(
            &played,
            &held,
            &mut exact,
            |_, _| {},
        );
        (self.policy.steps(exact) / rest.pace.mean, cards)
    }

    /// From the highest score.
    fn draws(
        &self,
        rest: &Rest,
        path: &Path,
        made: f32,
        fallback: &Chances,
    ) -> SmallVec<[Draw; 12]> {
        let (mut draws, mut last) = (SmallVec::<[Draw; 12]>::new(), None);
        let drawn = rest.drawn.min(LARGEST_PLAY);
        // A goal is listed again with the cards that act while held, which is the truer score.
        for goal in self.hand.goals.iter().rev().filter(|goal| goal.keep & !rest.kept == 0) {
            let &Goal { keep, category, mut hits, .. } = goal;
            let score = self.later(rest, goal.score, category) * self.held_factor(rest.kept ^ keep);
            if last.replace(goal.number) != Some(goal.number) && score > made {
                hits[0] = goal.first_hits[drawn];
                let after = path.after_goal(score, self.luck(keep));
                let chance = path.chase(&hits, drawn, &after, fallback);
                draws.push(Draw { score, hits, after: after[0], chance });
            }
        }
        draws.sort_unstable_by(|a, b| b.score.total_cmp(&a.score));
        draws
    }

    /// `needed` and `usual` are in steps at the first move's pace.
    fn outlook(&self, rest: &Rest, left: Left, needed: f32, usual: f32) -> Outlook {
        let ((made, cards), path) = (self.made(rest), &self.policy.path(left));
        let fallback = &path.after(made, self.luck(cards));
        let pat = path.chase(&[0.0; DRAWS_AHEAD], rest.drawn.min(LARGEST_PLAY), fallback, fallback);
        let mut seen = Outlook {
            made: Draw { score: made, after: fallback[0], chance: pat, ..Draw::default() },
            cards,
            best: [Draw { chance: pat, ..Draw::default() }; 2],
            missed: 1.0,
            any: pat,
            ..Outlook::default()
        };
        let floor = made.max(0.25 * usual);
        for draw in &self.draws(rest, path, made, fallback) {
            let hit = seen.missed * draw.hits[0];
            seen.any += hit * (draw.after - pat).max(0.0);
            seen.reaches += hit * f32::from(draw.score >= needed);
            seen.growth += hit * ratio(draw.score.max(floor), floor);
            seen.missed -= hit;
            seen.gains += draw.chance - pat;
            seen.has_draws = true;
            if draw.chance > seen.best[0].chance {
                seen.best = [*draw, seen.best[0]];
            } else if draw.chance > seen.best[1].chance {
                seen.best[1] = *draw;
            }
        }
        seen
    }

    /// The moves and cards left, and the boss.
    fn of_round(&self, rest: &Rest) -> [f32; 17] {
        let (Left { hands, discards, .. }, drawn) = (rest.left, rest.drawn.min(LARGEST_PLAY));
        let boss = self.game.scorers.of(&self.game.state).boss;
        let hides = match boss {
            Some(Boss::Wheel | Boss::Mark) => true,
            Some(Boss::Fish) => rest.is_play,
            _ => false,
        };
        let pile = count(self.game.pile.len()) / count(LARGEST_PLAY * (hands + discards));
        [
            f32::from(hands == 1),
            f32::from(hands == 2),
            count(hands.min(6)) / 4.0,
            f32::from(discards == 0),
            f32::from(discards == 1),
            count(discards.min(6)) / 3.0,
            f32::from(rest.is_play),
            count(drawn) / 4.0,
            f32::from(drawn == LARGEST_PLAY),
            count(size(rest.kept).min(10)) / 5.0,
            count(self.game.scorers.round.hand_size.min(14)) / 4.0 - 2.0,
            1.0 - pile.min(1.0),
            f32::from(boss == Some(Boss::Hook)) * (1.0 + f32::from(rest.is_play)),
            f32::from(hides),
            count(rest.face_down.min(6)) / 3.0,
            f32::from(boss == Some(Boss::Serpent)),
            f32::from(boss == Some(Boss::Bell)),
        ]
    }

    /// The worth of the cards kept, of those in the pile, and of those that go.
    fn of_cards(&self, rest: &Rest) -> [f32; 9] {
        let ((pairs, cards), [played, held]) = (self.ties.promise(rest.kept), self.pile);
        let factors = &self.policy.typical.factors;
        let (sum, best) = places(rest.kept)
            .map(|at| factors[usize::from(self.game.hand[at])].logs()[0] - played[0])
            .fold((0.0, 0.0_f32), |(sum, best), own| (sum + own, best.max(own)));
        [
            single(pairs).clamp(-4.0, 4.0),
            single(cards).clamp(-4.0, 4.0),
            sum.clamp(-4.0, 4.0),
            best.min(3.0),
            2.0 * ratio(self.held_factor(rest.kept), 1.0),
            (2.0 * played[1]).min(3.0),
            (2.0 * held[0] * count(rest.drawn.min(LARGEST_PLAY))).min(4.0),
            (3.0 * held[1]).min(3.0),
            single(self.ties.promise(self.all() ^ rest.kept).1).clamp(-4.0, 4.0),
        ]
    }

    /// Each is scaled to vary by about 1. A change to any of them calls for training again.
    pub fn inputs(&self, rest: &Rest) -> [f32; INPUTS] {
        let (policy, Left { hands, discards, .. }) = (self.policy, rest.left);
        let (stage, usual) = (policy.stage(rest.left), policy.steps(policy.typical.promise));
        // Scoring faster than is usual at this stage is like needing less.
        let needed = (rest.left.needed / rest.pace.mean).max(1e-3);
        let left = Left { needed: needed * stage.pace, ..rest.left };
        let (step, share) = Policy::between(left.needed);
        let fresh = stage.mean[step] + share * (stage.mean[step + 1] - stage.mean[step]);
        let pace = |hands, discards| policy.stage(Left { hands, discards, ..left }).pace;
        let seen = self.outlook(rest, left, needed, usual);
        let Outlook { made: Draw { score: made, chance: pat, .. }, best: [first, _], .. } = seen;
        // By how many deviations the round is won, if one hand scores this and the rest as usual.
        let deviation = usual * (policy.typical.spread - 1.0).clamp(0.03, 2.0);
        let margin = |score: f32| {
            let total = score + usual * (stage.total_pace / stage.pace - 1.0);
            (0.4 * (total - needed) / (deviation * count(hands).sqrt())).clamp(-3.0, 3.0)
        };
        let guess = [odds(rest.chance_now + (1.0 - rest.chance_now) * first.chance.max(seen.any))];
        let of_new_hand = [
            fresh,
            odds(fresh),
            5.0 * stage.deviation[step],
            odds(stage.groups[step][0]),
            odds(stage.groups[step][GROUPS - 1]),
            ratio(needed, usual),
            ratio(needed, usual * count(hands)),
            2.0 * ratio(rest.pace.mean, stage.pace),
            2.0 * ratio(pace(1, discards), stage.pace),
            2.0 * ratio(pace(hands, 0), stage.pace),
            2.0 * ratio(pace(hands.max(2) - 1, discards), stage.pace),
            2.0 * ratio(policy.typical.spread, 1.0),
            3.0 * policy.luck,
            2.0 * rest.chance_now,
        ];
        let of_margins = [
            f32::from(!seen.has_draws),
            margin(usual),
            margin(made),
            margin(first.score.max(made)),
            (0.5 * (made - usual) / deviation).clamp(-2.0, 2.0),
            (2.0 * seen.growth * usual / deviation).min(3.0),
            2.0 * ratio(stage.total_pace, stage.pace * count(hands)),
            ratio(first.score.max(made) * pace(1, 0) / stage.pace, needed),
            ratio(deviation, usual),
            3.0 * self.luck(seen.cards),
            3.0 * self.luck(rest.kept),
            odds(first.after),
            (seen.gains / (1.02 - pat)).min(2.0),
        ];
        let of_table = [
            (4.0 * (odds(rest.worths[0].max(0.0)) - odds(rest.worths[1]))).max(-3.0),
            f32::from(rest.worths[0] == rest.worths[1]),
            f32::from(rest.is_varied),
            4.0 / count(policy.samples).sqrt(),
        ];
        let (of_round, of_cards) = (self.of_round(rest), self.of_cards(rest));
        let of_kept = seen.inputs(needed, usual);
        let (mut inputs, mut at) = ([0.0; INPUTS], 0);
        for part in
            [&guess[..], &of_round, &of_new_hand, &of_kept, &of_cards, &of_margins, &of_table]
        {
            inputs[at..at + part.len()].copy_from_slice(part);
            at += part.len();
        }
        inputs
    }
}

impl Outlook {
    fn inputs(&self, needed: f32, usual: f32) -> [f32; 22] {
        let (Draw { score: made, chance: pat, after, .. }, [first, second]) =
            (self.made, self.best);
        [
            odds(pat),
            odds(after),
            ratio(made, needed),
            (4.0 * (made / needed - 1.0)).clamp(-1.5, 1.5),
            f32::from(made >= needed),
            ratio(made, usual),
            count(size(self.cards)) / 4.0,
            odds(self.any),
            2.0 * self.reaches,
            4.0 * self.growth,
            1.0 - self.missed,
            odds(first.chance),
            odds(first.chance) - odds(pat),
            2.0 * first.hits[0],
            2.0 * first.hits[1],
            ratio(first.score.max(made), needed),
            (4.0 * (first.score / needed - 1.0)).clamp(-1.5, 1.5),
            ratio(first.score.max(made), usual),
            odds(second.chance) - odds(pat),
            2.0 * second.hits[0],
            ratio(second.score.max(made), needed),
            ratio(second.score.max(made), usual),
        ]
    }
}
