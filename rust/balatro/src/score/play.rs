//! What is known of played cards before they score: their category, and the facts jokers ask about.

use super::{Hand, LARGEST_PLAY, Scorer};
use crate::build::{Boss, RoundState};
use crate::card::{CLUBS, Enhancement, Id};
use crate::category::Category;
use crate::draws::without;
use crate::effect::{
    CLUB_AND_ANOTHER, FIRST_AND_SINGLE, FOUR_CARDS, FOUR_SUITS, Facts, LAST_HAND, NO_DISCARDS,
    NOT_MOST_PLAYED, PLAYED_THIS_ROUND, SETS_OFF_BOSS, UP_TO_THREE_CARDS, fact_if,
};

/// These are only worked out if a joker asks.
const COSTLY_FACTS: Facts = NOT_MOST_PLAYED | FOUR_SUITS | CLUB_AND_ANOTHER | SETS_OFF_BOSS;

/// Played cards, with all that does not depend on their order.
#[derive(Debug, Clone, Copy)]
pub struct Play {
    /// Those that score, and how many they are.
    pub(super) cards: [Id; LARGEST_PLAY],
    scoring: usize,
    /// With the *kickers*, which are the played cards that do not score.
    pub size: usize,
    pub category: Category,
    /// Whether the boss lets it score nothing.
    pub is_refused: bool,
    pub(crate) facts: Facts,
    /// The cards in the draw pile.
    pub(crate) pile: usize,
}

impl Play {
    /// The cards that score, in order.
    #[inline]
    pub fn scoring(&self) -> &[Id] {
        &self.cards[..self.scoring]
    }

    #[inline]
    pub(crate) fn scoring_mut(&mut self) -> &mut [Id] {
        &mut self.cards[..self.scoring]
    }

    /// The `played` cards, with those that score first.
    pub(crate) fn ordered(&self, played: &[Id]) -> Hand {
        self.scoring().iter().copied().chain(without(played, self.scoring())).collect()
    }

    pub(crate) fn with_all_scoring(mut self, played: &[Id]) -> Self {
        self.scoring = played.len();
        self.scoring_mut().copy_from_slice(played);
        Self { is_refused: false, ..self }
    }

    #[inline]
    pub(crate) fn has(&self, facts: Facts) -> bool {
        self.facts & facts == facts
    }
}

impl Scorer<'_> {
    /// Of one to five cards.
    #[inline]
    pub fn play(&self, state: &RoundState, played: &[Id], pile: usize) -> Play {
        let shapes = played.iter().map(|&id| self.card(id).shape);
        let (category, patterns, makers) = self.rules.classify(shapes);
        let (mut cards, mut scoring, size) = ([0; LARGEST_PLAY], 0, played.len());
        for &id in played {
            // A card that does not score is overwritten by the next.
            let shape = self.card(id).shape;
            cards[scoring] = id;
            scoring += usize::from(shape.meets(makers) | shape.is_stone() | self.all_score);
        }
        let was_played = state.played >> category & 1 == 1;
        let is_refused = match self.boss {
            Some(Boss::Psychic) => size < LARGEST_PLAY,
            Some(Boss::Eye) => was_played,
            Some(Boss::Mouth) => state.first_played.is_some_and(|c| usize::from(c) != category),
            _ => false,
        };
        let facts = patterns
            | fact_if(size <= 3, UP_TO_THREE_CARDS)
            | fact_if(size == 4, FOUR_CARDS)
            | fact_if(state.hands == 1, LAST_HAND)
            | fact_if(state.discards == 0, NO_DISCARDS)
            | fact_if(was_played, PLAYED_THIS_ROUND)
            | fact_if(state.played == 0 && size == 1, FIRST_AND_SINGLE);
        let mut play = Play { cards, scoring, size, category, is_refused, facts, pile };
        if self.wanted & COSTLY_FACTS != 0 {
            play.facts |= self.costly_facts(state, &play);
        }
        play
    }

    fn costly_facts(&self, state: &RoundState, play: &Play) -> Facts {
        let plays = state.times_played[play.category];
        self.suit_facts(play)
            | fact_if(state.times_played.iter().any(|&other| other > plays), NOT_MOST_PLAYED)
            | fact_if(self.sets_off_boss(state, play), SETS_OFF_BOSS)
    }

    /// Flower Pot counts the suits of debuffed cards too, but Seeing Double does not.
    fn suit_facts(&self, play: &Play) -> Facts {
        let (mut wilds, mut working_suits, mut printed) = (0, 0, [0_usize; 4]);
        for card in play.scoring().iter().map(|&id| self.card(id).scored) {
            if card.is(Enhancement::Wild) {
                wilds += usize::from(!card.debuffed);
            } else if card.shown_rank() > 0 {
                printed[usize::from(card.suit)] += 1;
                if !card.debuffed {
                    working_suits |= card.suits(self.rules.smeared);
                }
            }
        }
        let [spades, hearts, diamonds, clubs] = printed;
        let suits = if self.rules.smeared {
            (spades + clubs).min(2) + (hearts + diamonds).min(2)
        } else {
            printed.iter().filter(|&&cards| cards > 0).count()
        };
        let lacks_club = working_suits & 1 << CLUBS == 0;
        let lacks_another = working_suits & !(1 << CLUBS) == 0;
        fact_if(suits + wilds >= 4, FOUR_SUITS)
            | fact_if(
                usize::from(lacks_club) + usize::from(lacks_another) <= wilds,
                CLUB_AND_ANOTHER,
            )
    }

    /// As Matador sees it.
    fn sets_off_boss(&self, state: &RoundState, play: &Play) -> bool {
        let acts = match self.boss {
            None => false,
            Some(Boss::Flint) => true,
            Some(Boss::Arm) => self.levels_lost(state, play) > 0,
            Some(Boss::Ox) => self.build.most_played == Some(play.category),
            _ => play.is_refused,
        };
        acts || play.scoring().iter().any(|&id| self.card(id).card.debuffed)
    }

    /// Whether a kicker can change a score.
    pub(crate) fn counts_kickers(&self) -> bool {
        self.kickers_matter
            || self.reads_held
            || self.all_score
            || self.wanted & UP_TO_THREE_CARDS != 0
    }
}
