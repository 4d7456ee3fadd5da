//! Scores a hand's plays and goals.
//!
//! A goal is scored by the build itself, with a typical card in the place of each that is missing.

use super::deck::{DeckProfile, Outs, has_suit};
use super::{
    ANY_SUIT, DRAWS_AHEAD, DrawGoal, HandOptions, KeepValues, MadeHand, PLAYS_RATED, PlaceList,
    PlaceSet, RANKS, SUITS, cards_at, has_place, places, size, with_kickers,
};
use crate::best::{Objective, PlayFinder, Selection};
use crate::blind::game::SimulatedGame;
use crate::blind::round::SERPENT_DRAW;
use crate::build::Boss;
use crate::card::Id;
use crate::category::{Category, STRAIGHT_FLUSH};
use crate::score::{LARGEST_PLAY, Scorer};
use crate::to_f32;

/// A goal that is less likely after two draws is not worth scoring.
const LEAST_CHANCE: f64 = 0.06;

/// A goal before it has a score or chances.
#[derive(Clone, Copy)]
pub struct GoalCards<'a> {
    /// The cards to play: those in hand, and typical ones for those to come.
    pub played: PlaceSet,
    pub new_played: &'a [Id],
    /// The same for the cards to hold beside the play.
    pub held: PlaceSet,
    pub new_held: &'a [Id],
    pub outs: Outs<'a>,
    /// What it counts as if the typical cards happen to make a straight flush.
    pub category: Option<Category>,
}

impl<'a> GoalCards<'a> {
    pub fn playing(played: PlaceSet, new_played: &'a [Id], outs: Outs<'a>) -> Self {
        Self { played, new_played, held: 0, new_held: &[], outs, category: None }
    }
}

pub struct GoalFinder<'a, 'b> {
    pub deck: &'a DeckProfile,
    pub game: &'a SimulatedGame<'b, 'a>,
    pub scorer: &'a Scorer<'a>,
    plays: PlayFinder<'a>,
    /// By suit and rank: the number of unseen cards, and the places in the hand.
    pub unseen: [[u16; RANKS]; ANY_SUIT + 1],
    pub in_hand: [[PlaceSet; RANKS]; ANY_SUIT + 1],
    last_id: usize,
    pub found: HandOptions,
}

impl DeckProfile {
    pub fn options(&self, game: &SimulatedGame) -> HandOptions {
        let scorer = &*game.scorer();
        let mut finder = GoalFinder {
            deck: self,
            game,
            scorer,
            plays: PlayFinder::new(scorer, &game.state, game.pile.len(), Objective::QuickMean),
            unseen: [[0; _]; _],
            in_hand: [[0; _]; _],
            last_id: 0,
            found: HandOptions::default(),
        };
        finder.count_unseen();
        finder.index_hand();
        let keep_values = self.keep_model.values(scorer, &game.hand);
        finder.add_made_hands(&keep_values);
        let draws_again = game.state.hands + game.state.discards > 1 && !game.pile.is_empty();
        if draws_again {
            finder.add_all_goals();
            for made in finder.found.made.iter_mut().take(PLAYS_RATED) {
                let (others, kickers) =
                    (game.all_places() ^ made.cards, LARGEST_PLAY - size(made.cards));
                made.keep_value = to_f32(keep_values.after_dropping(others, kickers));
            }
        }
        HandOptions { work: finder.plays.work, ..finder.found }
    }
}

impl GoalFinder<'_, '_> {
    fn count_unseen(&mut self) {
        // The four suits are counted at once, in 16 bits each of one word.
        let mut by_rank = [0_u64; RANKS];
        for id in self.game.unseen() {
            let card = self.scorer.card(id);
            // This moves the suits' bits from 4 apart to 16 apart.
            by_rank[card.rank()] +=
                (u64::from(card.shape.suits) * 0x10_0100_1001) & 0x1_0001_0001_0001;
            self.unseen[ANY_SUIT][card.rank()] += 1;
        }
        for (rank, counts) in by_rank.iter().enumerate() {
            let bytes = counts.to_le_bytes();
            for suit in 0..SUITS {
                self.unseen[suit][rank] =
                    u16::from_le_bytes([bytes[2 * suit], bytes[2 * suit + 1]]);
            }
        }
    }

    fn index_hand(&mut self) {
        for (at, &id) in self.game.hand.iter().enumerate() {
            let rank = self.scorer.card(id).rank();
            for (suit, by_rank) in self.in_hand.iter_mut().enumerate() {
                if has_suit(self.scorer, id, suit) {
                    by_rank[rank] |= 1 << at;
                }
            }
            if self.deck.acts_held[usize::from(id)] {
                self.found.acting_held |= 1 << at;
            }
        }
    }

    fn add_made_hands(&mut self, keep_values: &KeepValues) {
        let (scorer, game, hand) = (self.scorer, self.game, &self.game.hand[..]);
        let needs_kickers = scorer.kickers_matter
            || scorer.sees_all_held
            || scorer.all_score
            || game.forced.is_some();
        let spare = if needs_kickers {
            self.deck.spare_cards(game, scorer, keep_values, 0, 0)
        } else {
            PlaceList::new()
        };
        scorer.each_play_without_kickers(hand, &mut |selection: Selection| {
            let cards = selection.places().iter().fold(0, |cards, at| cards | 1 << at);
            let ids = selection.ids(hand);
            if ids.len() == LARGEST_PLAY && game.forced.is_some_and(|card| !ids.contains(&card)) {
                return;
            }
            let play = scorer.play(&game.state, &ids, game.pile.len());
            let score = if needs_kickers {
                let spare = spare.iter().filter(|&&at| !has_place(cards, at)).map(|&at| hand[at]);
                with_kickers(&mut self.plays, game, &ids, spare, &selection.others(hand)).0
            } else {
                self.plays.value_of(&play, &self.plays.held(hand, selection))
            };
            let category = play.category;
            self.found.made.push(MadeHand { cards, category, score, keep_value: 0.0 });
        });
        let made = &mut self.found.made;
        made.sort_unstable_by(|a, b| b.score.total_cmp(&a.score).then(a.cards.cmp(&b.cards)));
    }

    /// Adds the goal as it is, and again with the cards that act while held kept beside it.
    pub fn add_both_ways(&mut self, goal: GoalCards) {
        self.add(goal);
        let held = self.found.acting_held & !goal.played;
        if held != 0 {
            self.add_variant(&GoalCards { held, ..goal });
        }
    }

    pub fn add(&mut self, goal: GoalCards) {
        self.last_id += 1;
        self.add_variant(&goal);
    }

    /// Unless it cannot be drawn to, is too unlikely, or scores no more than its cards do now.
    fn add_variant(&mut self, goal: &GoalCards) {
        let (game, deck, keep) = (self.game, self.deck, goal.played | goal.held);
        let Some((drawn, later)) = self.draw_sizes(keep, goal.new_played.len()) else { return };
        let unseen = game.pile.len() + game.face_down.len();
        let by_draw = |draw: usize| {
            deck.chance(&goal.outs, unseen, (drawn + draw * later).min(game.pile.len()))
        };
        let (by_second, is_made) = (by_draw(1), goal.new_played.len() + goal.new_held.len() == 0);
        if by_second < LEAST_CHANCE && !is_made {
            return;
        }
        let kept_play = self.found.made.iter().find(|made| made.cards & !keep == 0);
        let fallback = kept_play.map_or(0.0, |made| made.score);
        let (score, category) = if is_made { (0.0, 0) } else { self.score_of(goal) };
        if is_made || score > fallback {
            let totals = std::array::from_fn(|at| if at == 1 { by_second } else { by_draw(at) });
            self.found.goals.push(DrawGoal {
                keep,
                id: self.last_id,
                category,
                score,
                fallback,
                hits: conditional_chances(totals),
                drawn,
                first_hits: std::array::from_fn(|n| to_f32(deck.chance(&goal.outs, unseen, n))),
            });
        }
    }

    /// The cards in the first draw and in each later one. `None` if no move keeps these cards.
    fn draw_sizes(&self, keep: PlaceSet, missing: usize) -> Option<(usize, usize)> {
        let game = self.game;
        let thrown = (game.hand.len() + game.face_down.len() - size(keep)).min(LARGEST_PLAY);
        let can_throw_forced =
            game.forced.is_none() || places(game.all_places() & !keep).any(|at| game.is_forced(at));
        if thrown == 0 || !can_throw_forced {
            return None;
        }
        if self.scorer.boss == Some(Boss::Serpent) {
            return Some((SERPENT_DRAW, SERPENT_DRAW));
        }
        // By then, all but one of the missing cards are taken to have come.
        let kept_later = size(keep) + missing.max(1) - 1;
        let later = game.scorers.round.hand_size.saturating_sub(kept_later);
        Some((thrown, later.clamp(1, LARGEST_PLAY)))
    }

    fn score_of(&mut self, goal: &GoalCards) -> (f64, Category) {
        let (game, hand) = (self.game, &self.game.hand[..]);
        let (mut played, mut held) = (cards_at(hand, goal.played), cards_at(hand, goal.held));
        played.extend_from_slice(goal.new_played);
        held.extend_from_slice(goal.new_held);
        let mut play = self.scorer.play(&game.state, &played, game.pile.len());
        if let (STRAIGHT_FLUSH, Some(category)) = (play.category, goal.category) {
            play.category = category;
        }
        let score = if self.scorer.kickers_matter {
            let spare = places(game.all_places() & !(goal.played | goal.held)).map(|at| hand[at]);
            with_kickers(&mut self.plays, game, &played, spare, &held).0
        } else {
            self.plays.value_of(&play, &held)
        };
        (score, play.category)
    }
}

/// From the chance of a hit by each draw, the chance at each draw if the earlier ones missed.
fn conditional_chances(totals: [f64; DRAWS_AHEAD]) -> [f32; DRAWS_AHEAD] {
    std::array::from_fn(|at| {
        let before = if at == 0 { 0.0 } else { totals[at - 1] };
        to_f32(((totals[at] - before) / (1.0 - before + 1e-12)).clamp(0.0, 1.0))
    })
}
