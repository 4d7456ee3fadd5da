//! The cards that a move does not need, but takes along so that new ones are drawn.
//!
//! In a play they are *kickers*: played cards that are not part of the category.

use smallvec::SmallVec;

use super::{
    DeckProfile, HandOptions, KeepValues, PlaceList, PlaceSet, cards_at, has_place, places,
};
use crate::best::{Objective, PlayFinder};
use crate::blind::Move;
use crate::blind::game::SimulatedGame;
use crate::build::Boss;
use crate::card::Id;
use crate::draws::without;
use crate::effect::ALL_HELD_BLACK;
use crate::score::{Hand, LARGEST_PLAY, Scorer};

/// These outweigh any keep value: a black card with Blackboard, and a card that acts while held.
const BLACKBOARD_BONUS: f64 = 20.0;
const HELD_BONUS: f64 = 40.0;

impl DeckProfile {
    /// The places outside `played` and `keep`, in the order in which they should go. A card that
    /// Cerulean Bell forces comes first.
    pub fn spare_cards(
        &self,
        game: &SimulatedGame,
        scorer: &Scorer,
        keep_values: &KeepValues,
        played: PlaceSet,
        keep: PlaceSet,
    ) -> PlaceList {
        let (mut order, mut left) = (PlaceList::new(), game.all_places() & !played);
        let forced = (0..game.hand.len()).find(|&at| game.is_forced(at));
        if let Some(at) = forced.filter(|&at| has_place(left, at)) {
            order.push(at);
            left ^= 1 << at;
        }
        let value = |at: usize| {
            (self.with_held_bonus(scorer, game.hand[at], keep_values.added_by(at, left)), at)
        };
        let mut spare: SmallVec<[_; 16]> = places(left & !keep).map(value).collect();
        while let Some(least) = (0..spare.len()).min_by(|&a, &b| spare[a].0.total_cmp(&spare[b].0))
        {
            let (_, gone) = spare.swap_remove(least);
            for (value, at) in &mut spare {
                *value -= keep_values.added_by(*at, 1 << gone);
            }
            order.push(gone);
        }
        order
    }

    /// A card's keep value, with what it does for the next play by staying in hand.
    fn with_held_bonus(&self, scorer: &Scorer, card: Id, mut value: f64) -> f64 {
        if scorer.has_fist {
            value += scorer.card(card).card.rank_chips();
        }
        if scorer.wanted & ALL_HELD_BLACK != 0 && scorer.is_black(card) {
            value += BLACKBOARD_BONUS;
        }
        if self.acts_held[usize::from(card)] {
            value += HELD_BONUS;
        }
        value
    }

    /// The score of the best play in hand, and that play with any kickers that do no harm.
    pub fn best_play(&self, game: &SimulatedGame, options: &HandOptions) -> (f64, Move) {
        let (scorer, hand) = (&*game.scorer(), &game.hand[..]);
        let Some(made) = options.made.first() else {
            let face_down = game.face_down.len().min(LARGEST_PLAY);
            return (0.0, Move { is_play: true, face_down, ..Move::default() });
        };
        let keep_values = self.keep_model.values(scorer, hand);
        let may_go = |&at: &usize| {
            !has_place(options.acting_held, at) || scorer.kickers_matter || game.is_forced(at)
        };
        let spare = self.spare_cards(game, scorer, &keep_values, made.cards, 0);
        let spare = spare.into_iter().filter(may_go).map(|at| hand[at]);
        let mut finder =
            PlayFinder::new(scorer, &game.state, game.pile.len(), Objective::QuickMean);
        let own = cards_at(hand, made.cards);
        let (score, played) = with_kickers(&mut finder, game, &own, spare, &without(hand, &own));
        (score, Move::best_play_of(&mut finder, &played, &without(hand, &played)))
    }
}

/// The best score of `cards` with some of `spare`, and the longest play that makes it. `others` are
/// all the hand's other cards.
pub fn with_kickers(
    finder: &mut PlayFinder,
    game: &SimulatedGame,
    cards: &[Id],
    spare: impl Iterator<Item = Id>,
    others: &[Id],
) -> (f64, Hand) {
    let scorer = finder.scorer;
    let (mut played, shortest) = longest_play(scorer, game, cards, spare);
    let (mut best, mut length) = (-1.0, shortest);
    for size in (shortest..=played.len()).rev() {
        let kickers = &played[cards.len()..size];
        let held = if scorer.reads_held { without(others, kickers) } else { Hand::new() };
        finder.improve(&played[..size], &held, &mut best, |_, _| length = size);
        if !scorer.counts_kickers() {
            break;
        }
    }
    played.truncate(length);
    (best, played)
}

/// Adds the spare cards that leave the category as it is. Also gives how many of the play's cards
/// must stay in it, which goes as far as any forced card.
#[inline]
fn longest_play(
    scorer: &Scorer,
    game: &SimulatedGame,
    cards: &[Id],
    spare: impl Iterator<Item = Id>,
) -> (Hand, usize) {
    let category_of = |cards: &[Id]| scorer.play(&game.state, cards, 0).category;
    let category = category_of(cards);
    let (mut played, mut shortest) = (Hand::from_slice(cards), cards.len());
    for card in spare {
        if played.len() == LARGEST_PLAY {
            break;
        }
        let is_forced = game.forced == Some(card) && !played.contains(&card);
        played.push(card);
        if is_forced {
            shortest = played.len();
        } else if scorer.boss != Some(Boss::Psychic) && category_of(&played) != category {
            played.pop();
        }
    }
    (played, shortest)
}
