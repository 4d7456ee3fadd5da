//! The network's inputs: what it is told of one move. Each is scaled to vary by about 1.
//!
//! The weights hold a hash of the names, in order. So an input whose meaning changes must get a new
//! name, and the network must then be trained again.

use super::afterstate::{Afterstate, HandAnalysis, KeptOutlook};
use super::network::{GUESS_WEIGHT, half_log_ratio as ratio, log_odds};
use super::table::{QUANTILES, RoundLeft, StageChances, split_steps};
use crate::blind::goals::{places, size};
use crate::build::Boss;
use crate::score::LARGEST_PLAY;
use crate::{count_to_f32 as float, to_f32};

/// What the table made of the proposal behind a move.
#[derive(Clone, Copy)]
pub struct TableOpinion {
    pub chance: f32,
    /// That of its best proposal.
    pub best_chance: f32,
    /// Whether the move has a card changed.
    pub is_varied: bool,
}

/// All that the inputs are made from. Scores are in the table's steps, at scale 1.
pub struct Evidence<'a, 'b> {
    hand: &'a HandAnalysis<'a, 'b>,
    after: &'a Afterstate,
    opinion: TableOpinion,
    kept: KeptOutlook,
    boss: Option<Boss>,
    hands: usize,
    discards: usize,
    /// The cards about to come, up to five.
    drawn: usize,
    needed: f32,
    /// What a usual hand scores, and the standard deviation of that.
    usual: f32,
    deviation: f32,
    /// The table's entries after the move, the step to read them at, and a new hand's chance there.
    stage: &'a StageChances,
    step: usize,
    new_hand: f32,
    /// The best score that the kept cards aim at.
    aim: f32,
    /// The keep value of the kept cards, as pairs and alone.
    pair_value: f32,
    card_value: f32,
    /// By how much the kept cards' log factors beat the pile's mean: in all, and at most.
    total_edge: f32,
    best_edge: f32,
}

/// Defines `INPUT_NAMES` and `inputs` from one list, so that they cannot disagree.
macro_rules! named_inputs {
    ($evidence:pat => $($name:ident: $value:expr,)*) => {
        pub const INPUT_NAMES: &[&str] = &[$(stringify!($name)),*];

        pub fn inputs($evidence: &Evidence) -> [f32; INPUT_NAMES.len()] {
            [$($value),*]
        }
    };
}

named_inputs! {
    e @ &Evidence {
        hand, after, opinion, ref kept, boss, hands, discards, drawn, needed, usual, deviation,
        stage, step, new_hand, aim, ..
    } =>

    // The network's output is a correction to this one, which must come first.
    table_guess: odds(
        after.chance_now + (1.0 - after.chance_now) * kept.first.chance.max(kept.chance_with_any)
    ),

    // The moves and cards left, and the boss.
    one_hand_left: f32::from(hands == 1),
    two_hands_left: f32::from(hands == 2),
    hands_left: float(hands.min(6)) / 4.0,
    no_discards_left: f32::from(discards == 0),
    one_discard_left: f32::from(discards == 1),
    discards_left: float(discards.min(6)) / 3.0,
    is_play: f32::from(after.is_play),
    cards_drawn: float(drawn) / 4.0,
    draws_five: f32::from(drawn == LARGEST_PLAY),
    cards_kept: float(size(after.kept).min(10)) / 5.0,
    hand_size: float(hand.game.scorers.round.hand_size.min(14)) / 4.0 - 2.0,
    pile_shortage:
        1.0 - (float(hand.game.pile.len()) / float(LARGEST_PLAY * (hands + discards))).min(1.0),
    hook: match boss {
        Some(Boss::Hook) if after.is_play => 2.0,
        Some(Boss::Hook) => 1.0,
        _ => 0.0,
    },
    draws_face_down: f32::from(match boss {
        Some(Boss::Wheel | Boss::Mark) => true,
        Some(Boss::Fish) => after.is_play,
        _ => false,
    }),
    face_down_kept: float(after.face_down.min(6)) / 3.0,
    serpent: f32::from(boss == Some(Boss::Serpent)),
    bell: f32::from(boss == Some(Boss::Bell)),

    // How a new hand would do, and how the build's scores change from here.
    new_hand_chance: new_hand,
    new_hand_odds: odds(new_hand),
    new_hand_deviation: 5.0 * stage.keep_gain[step],
    worst_hand_odds: odds(stage.quantiles[step][0]),
    best_hand_odds: odds(stage.quantiles[step][QUANTILES - 1]),
    needed_over_usual: ratio(needed, usual),
    needed_over_all_hands: ratio(needed, usual * float(hands)),
    scale_over_stage: 2.0 * ratio(after.scale.mean, stage.scale),
    scale_at_last_hand: 2.0 * ratio(e.scale_at(1, discards), stage.scale),
    scale_without_discards: 2.0 * ratio(e.scale_at(hands, 0), stage.scale),
    scale_at_next_hand: 2.0 * ratio(e.scale_at(hands.max(2) - 1, discards), stage.scale),
    score_spread: 2.0 * ratio(hand.policy.typical.spread, 1.0),
    usual_luck: 3.0 * hand.policy.table.luck,
    wins_at_once: 2.0 * after.chance_now,

    // The play that the kept cards have made.
    made_odds: odds(kept.made.chance),
    made_odds_if_held: odds(kept.made.chance_if_held),
    made_over_needed: ratio(kept.made.score, needed),
    made_excess: excess(kept.made.score, needed),
    made_is_enough: f32::from(kept.made.score >= needed),
    made_over_usual: ratio(kept.made.score, usual),
    made_cards: float(size(kept.made_cards)) / 4.0,

    // Their goals: all together, and then the best two.
    any_goal_odds: odds(kept.chance_with_any),
    any_goal_is_enough: 2.0 * kept.chance_in_one_play,
    score_growth: 4.0 * kept.growth,
    any_goal_comes: 1.0 - kept.none_comes,
    first_goal_odds: odds(kept.first.chance),
    first_goal_gain: odds(kept.first.chance) - odds(kept.made.chance),
    first_goal_comes: 2.0 * kept.first.hits[0],
    first_goal_comes_later: 2.0 * kept.first.hits[1],
    first_goal_over_needed: ratio(aim, needed),
    first_goal_excess: excess(kept.first.score, needed),
    first_goal_over_usual: ratio(aim, usual),
    second_goal_gain: odds(kept.second.chance) - odds(kept.made.chance),
    second_goal_comes: 2.0 * kept.second.hits[0],
    second_goal_over_needed: ratio(kept.second.score.max(kept.made.score), needed),
    second_goal_over_usual: ratio(kept.second.score.max(kept.made.score), usual),

    // The cards that stay, those in the pile, and those that go.
    kept_pair_value: e.pair_value.clamp(-4.0, 4.0),
    kept_card_value: e.card_value.clamp(-4.0, 4.0),
    kept_total_edge: e.total_edge.clamp(-4.0, 4.0),
    kept_best_edge: e.best_edge.min(3.0),
    kept_held_factor: 2.0 * ratio(hand.held_factor(after.kept), 1.0),
    pile_played_deviation: (2.0 * hand.pile_played.deviation).min(3.0),
    drawn_held_factor: (2.0 * hand.pile_held.mean * float(drawn)).min(4.0),
    pile_held_deviation: (3.0 * hand.pile_held.deviation).min(3.0),
    spent_card_value:
        to_f32(hand.keep_values.of(hand.game.all_places() ^ after.kept).cards).clamp(-4.0, 4.0),

    // How safely the round is won, and how much luck there is in that.
    has_no_goal: f32::from(!kept.has_goals),
    margin_with_usual: e.margin(usual),
    margin_with_made: e.margin(kept.made.score),
    margin_with_goal: e.margin(aim),
    made_in_deviations: (0.5 * (kept.made.score - usual) / deviation).clamp(-2.0, 2.0),
    growth_in_deviations: (2.0 * kept.growth * usual / deviation).min(3.0),
    scale_of_hands_left: 2.0 * ratio(stage.total_scale, stage.scale * float(hands)),
    goal_at_last_move: ratio(aim * e.scale_at(1, 0) / stage.scale, needed),
    deviation_over_usual: ratio(deviation, usual),
    made_luck: 3.0 * hand.luck(kept.made_cards),
    kept_luck: 3.0 * hand.luck(after.kept),
    first_goal_odds_if_held: odds(kept.first.chance_if_held),
    total_goal_gain: (kept.total_gain / (1.02 - kept.made.chance)).min(2.0),

    // The table's opinion, and how far it can be trusted.
    behind_tables_best:
        (4.0 * (odds(opinion.chance.max(0.0)) - odds(opinion.best_chance))).max(-3.0),
    is_tables_best: f32::from(opinion.chance == opinion.best_chance),
    is_varied: f32::from(opinion.is_varied),
    table_noise: 4.0 / float(hand.policy.table.samples).sqrt(),
}

fn odds(chance: f32) -> f32 {
    log_odds(chance) / GUESS_WEIGHT
}

/// A finer measure than `ratio`, for a score near what is needed.
fn excess(score: f32, needed: f32) -> f32 {
    (4.0 * (score / needed - 1.0)).clamp(-1.5, 1.5)
}

impl<'a, 'b> Evidence<'a, 'b> {
    #[inline]
    pub fn new(
        hand: &'a HandAnalysis<'a, 'b>,
        after: &'a Afterstate,
        opinion: TableOpinion,
    ) -> Self {
        let (table, typical) = (&hand.policy.table, &hand.policy.typical);
        let (stage, usual) = (table.stage(after.left), table.steps(typical.usual_score));
        let needed = (after.left.needed / after.scale.mean).max(1e-3);
        // Scoring more than is usual at this stage is like needing less.
        let left = RoundLeft { needed: needed * stage.scale, ..after.left };
        let kept = hand.outlook(after, left, needed, usual);
        let keep_value = hand.keep_values.of(after.kept);
        let (mut total_edge, mut best_edge) = (0.0, 0.0_f32);
        for place in places(after.kept) {
            let [played, _] = hand.factors_at(place).logs();
            let edge = played - hand.pile_played.mean;
            total_edge += edge;
            best_edge = best_edge.max(edge);
        }
        Self {
            hand,
            after,
            opinion,
            kept,
            boss: hand.game.scorer().boss,
            hands: left.hands,
            discards: left.discards,
            drawn: after.drawn.min(LARGEST_PLAY),
            needed,
            usual,
            deviation: usual * (typical.spread - 1.0).clamp(0.03, 2.0),
            stage,
            step: split_steps(left.needed).0,
            new_hand: stage.mean_at(left.needed),
            aim: kept.first.score.max(kept.made.score),
            pair_value: to_f32(keep_value.pairs),
            card_value: to_f32(keep_value.cards),
            total_edge,
            best_edge,
        }
    }

    fn scale_at(&self, hands: usize, discards: usize) -> f32 {
        self.hand.policy.table.stages[(hands, discards)].scale
    }

    /// By how many deviations the round is won, if one hand has this score and the rest the usual.
    fn margin(&self, score: f32) -> f32 {
        let total = score + self.usual * (self.stage.total_scale / self.stage.scale - 1.0);
        (0.4 * (total - self.needed) / (self.deviation * float(self.hands).sqrt())).clamp(-3.0, 3.0)
    }
}
