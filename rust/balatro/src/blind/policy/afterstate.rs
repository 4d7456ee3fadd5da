//! What a move leaves before the new cards come, and what the table makes of the cards kept.
//!
//! Scores here are in the table's steps, and at scale 1 unless they say otherwise.

use std::ops::Range;

use smallvec::SmallVec;

use super::Policy;
use super::network::half_log_ratio;
use super::table::{Lookahead, RoundLeft, TurnChances};
use super::typical::{CardFactors, ScoreScale};
use crate::best::{Objective, PlayFinder};
use crate::blind::game::SimulatedGame;
use crate::blind::goals::{DRAWS_AHEAD, HandOptions, KeepValues, PlaceSet, cards_at, places};
use crate::build::RoundState;
use crate::category::Category;
use crate::count_to_f32;
use crate::score::LARGEST_PLAY;

/// A kept play that seems to score this share of what is needed is scored again, exactly.
const CLOSE: Range<f32> = 0.75..1.3;
/// The best kept play is looked for among so many.
const KEPT_PLAYS: usize = 6;

pub struct Afterstate {
    pub state: RoundState,
    pub is_play: bool,
    /// The face-up cards that stay, and the number of face-down ones.
    pub kept: PlaceSet,
    pub face_down: usize,
    /// The cards about to come.
    pub drawn: usize,
    pub left: RoundLeft,
    pub scale: ScoreScale,
    /// The chance that luck makes the move win at once.
    pub chance_now: f32,
}

/// A hand, with what is the same for all its moves.
pub struct HandAnalysis<'a, 'b> {
    pub policy: &'a Policy,
    pub game: &'a SimulatedGame<'b, 'a>,
    pub options: HandOptions,
    pub keep_values: KeepValues,
    /// Before the move.
    scale: ScoreScale,
    /// The logarithms of the factors of the pile's cards, when played and when held.
    pub pile_played: MeanAndDeviation,
    pub pile_held: MeanAndDeviation,
}

#[derive(Clone, Copy)]
pub struct MeanAndDeviation {
    pub mean: f32,
    pub deviation: f32,
}

/// A play that the kept cards have made, or can draw to.
#[derive(Clone, Copy, Default)]
pub struct KeptPlay {
    pub score: f32,
    /// For each draw, the chance that it completes the play if the earlier ones did not.
    pub hits: [f32; DRAWS_AHEAD],
    /// Of winning the round if it is in hand at the next turn.
    pub chance_if_held: f32,
    /// Of winning the round by going for it.
    pub chance: f32,
}

/// What the kept cards have made, and what may come of them.
#[derive(Clone, Copy, Default)]
pub struct KeptOutlook {
    pub made: KeptPlay,
    pub made_cards: PlaceSet,
    pub has_goals: bool,
    /// The two goals with the best chances of winning.
    pub first: KeptPlay,
    pub second: KeptPlay,
    /// The sum of what each goal adds to the chance of the made play.
    pub total_gain: f32,

    // The rest are for the next draw, if the goals are independent and the best that comes is
    // played.
    pub none_comes: f32,
    /// The chances of winning the round, and of winning it with that one play.
    pub chance_with_any: f32,
    pub chance_in_one_play: f32,
    /// The mean `half_log_ratio` of the new score to the made one.
    pub growth: f32,
}

impl<'a, 'b> HandAnalysis<'a, 'b> {
    pub fn new(policy: &'a Policy, game: &'a SimulatedGame<'b, 'a>) -> Self {
        let scorer = &*game.scorer();
        let [pile_played, pile_held] = pile_factors(policy, game);
        Self {
            policy,
            game,
            options: policy.deck.options(game),
            keep_values: policy.deck.keep_model.values(scorer, &game.hand),
            scale: policy.typical.scale(scorer, &game.state, game.pile.len()),
            pile_played,
            pile_held,
        }
    }

    pub fn factors_at(&self, place: usize) -> &CardFactors {
        &self.policy.typical.factors[usize::from(self.game.hand[place])]
    }

    /// What holding these cards multiplies a score by.
    pub fn held_factor(&self, cards: PlaceSet) -> f32 {
        let acting = places(cards & self.options.acting_held);
        acting.map(|at| self.factors_at(at).held).product::<f32>().min(1e9)
    }

    pub fn luck(&self, cards: PlaceSet) -> f32 {
        self.policy.typical.luck(places(cards).map(|at| self.game.hand[at]))
    }

    /// `left` is where to look in the table, and `usual` is a usual hand's score.
    pub fn outlook(
        &self,
        after: &Afterstate,
        left: RoundLeft,
        needed: f32,
        usual: f32,
    ) -> KeptOutlook {
        let (score, made_cards) = self.best_kept_play(after);
        let ahead = &self.policy.table.lookahead(left);
        let fallback = &ahead.holding(score, self.luck(made_cards));
        let no_hits = [0.0; DRAWS_AHEAD];
        let chance = ahead.drawing(&no_hits, after.drawn.min(LARGEST_PLAY), fallback, fallback);
        let no_goal = KeptPlay { chance, ..KeptPlay::default() };
        let mut outlook = KeptOutlook {
            made: KeptPlay { score, hits: no_hits, chance_if_held: fallback[0], chance },
            made_cards,
            first: no_goal,
            second: no_goal,
            none_comes: 1.0,
            chance_with_any: chance,
            ..KeptOutlook::default()
        };
        for goal in &self.kept_goals(after, ahead, score, fallback) {
            outlook.add(goal, needed, usual);
        }
        outlook
    }

    /// A score of this hand, as it will be after the move.
    fn rescaled(&self, after: &Afterstate, score: f64, category: Category) -> f32 {
        let change = after.scale.by_category[category] / self.scale.by_category[category].max(1e-6);
        self.policy.table.steps(score) * change / after.scale.mean
    }

    /// Its score and its cards.
    fn best_kept_play(&self, after: &Afterstate) -> (f32, PlaceSet) {
        let (mut score, mut cards) = (0.0, 0);
        let kept = self.options.made.iter().filter(|made| made.cards & !after.kept == 0);
        for made in kept.take(KEPT_PLAYS) {
            let rescaled = self.rescaled(after, made.score, made.category);
            if rescaled > score {
                (score, cards) = (rescaled, made.cards);
            }
        }
        // It was scored with all other cards held, some of which have now gone.
        score /= self.held_factor(!after.kept);
        let scorer = self.game.scorers.of(&after.state);
        if CLOSE.contains(&(score * after.scale.mean / after.left.needed)) && !scorer.kickers_matter
        {
            let (hand, pile) = (&self.game.hand, self.game.pile.len() - after.drawn);
            let mut finder = PlayFinder::new(&scorer, &after.state, pile, Objective::QuickMean);
            let play = scorer.play(&after.state, &cards_at(hand, cards), pile);
            let exact = finder.value_of(&play, &cards_at(hand, after.kept ^ cards));
            score = self.policy.table.steps(exact) / after.scale.mean;
        }
        (score, cards)
    }

    /// The goals of the kept cards that beat the `made` score, from the highest.
    fn kept_goals(
        &self,
        after: &Afterstate,
        ahead: &Lookahead,
        made: f32,
        fallback: &TurnChances,
    ) -> SmallVec<[KeptPlay; 12]> {
        let (mut goals, mut last_id) = (SmallVec::<[KeptPlay; 12]>::new(), None);
        let drawn = after.drawn.min(LARGEST_PLAY);
        // A goal is listed again with the cards that act while held, which is the truer score.
        for goal in self.options.goals.iter().rev().filter(|goal| goal.keep & !after.kept == 0) {
            let is_repeat = last_id.replace(goal.id) == Some(goal.id);
            let score = self.rescaled(after, goal.score, goal.category)
                * self.held_factor(after.kept ^ goal.keep);
            if !is_repeat && score > made {
                let mut hits = goal.hits;
                hits[0] = goal.first_hits[drawn];
                let completed = ahead.holding_goal(score, self.luck(goal.keep));
                let chance = ahead.drawing(&hits, drawn, &completed, fallback);
                goals.push(KeptPlay { score, hits, chance_if_held: completed[0], chance });
            }
        }
        goals.sort_unstable_by(|a, b| b.score.total_cmp(&a.score));
        goals
    }
}

impl KeptOutlook {
    /// Goals must come from the highest score down.
    #[inline]
    fn add(&mut self, goal: &KeptPlay, needed: f32, usual: f32) {
        let is_played = self.none_comes * goal.hits[0];
        self.none_comes -= is_played;
        self.chance_with_any += is_played * (goal.chance_if_held - self.made.chance).max(0.0);
        if goal.score >= needed {
            self.chance_in_one_play += is_played;
        }
        let floor = self.made.score.max(0.25 * usual);
        self.growth += is_played * half_log_ratio(goal.score.max(floor), floor);
        self.total_gain += goal.chance - self.made.chance;
        self.has_goals = true;
        if goal.chance > self.first.chance {
            self.second = std::mem::replace(&mut self.first, *goal);
        } else if goal.chance > self.second.chance {
            self.second = *goal;
        }
    }
}

/// For the pile's cards when played, and when held.
fn pile_factors(policy: &Policy, game: &SimulatedGame) -> [MeanAndDeviation; 2] {
    let (mut sums, mut squares) = ([0.0; 2], [0.0; 2]);
    for &id in &game.pile {
        for (at, log) in policy.typical.factors[usize::from(id)].logs().into_iter().enumerate() {
            sums[at] += log;
            squares[at] += log * log;
        }
    }
    let cards = count_to_f32(game.pile.len().max(1));
    std::array::from_fn(|at| {
        let mean = sums[at] / cards;
        MeanAndDeviation { mean, deviation: (squares[at] / cards - mean * mean).max(0.0).sqrt() }
    })
}
