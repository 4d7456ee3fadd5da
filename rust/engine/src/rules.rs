//! The options that bend the patterns, and the order that ranks them.

use crate::category::PLAY;
use crate::{Card, Category, CategorySet, Error, Rank, Result, Suit};

/// Straights climb a ladder: rung 0 lies below the two, and rank `r` stands on rung `r + 1`.
pub(crate) const RUNGS: usize = Rank::COUNT + 1;

/// Where else an ace may stand in a straight.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LowAce {
    Never,
    BelowTwo,
    /// Short-deck poker. The ace takes the rung of the fives, which such a deck lacks.
    BelowSix,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Rules {
    pub four_fingers: bool,
    pub shortcut: bool,
    pub smeared: bool,
    pub low_ace: LowAce,
    /// The categories in force, strongest first.
    pub order: Vec<Category>,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            four_fingers: false,
            shortcut: false,
            smeared: false,
            low_ace: LowAce::BelowTwo,
            order: Category::ALL.into_iter().rev().collect(),
        }
    }
}

impl Rules {
    pub(crate) fn check(&self) -> Result<()> {
        let distinct: CategorySet = self.order.iter().copied().collect();
        let sound =
            distinct.contains(Category::HighCard) && distinct.iter().count() == self.order.len();
        sound.then_some(()).ok_or(Error::BadOrder)
    }

    /// How many cards of a five-card flush play may be off suit.
    pub(crate) fn strays(&self) -> usize {
        usize::from(self.four_fingers)
    }

    /// The cards that a flush or a straight needs.
    pub(crate) fn length(&self) -> usize {
        PLAY - self.strays()
    }

    /// The rung on which an ace also stands.
    pub(crate) fn low_ace_rung(&self) -> Option<usize> {
        match self.low_ace {
            LowAce::Never => None,
            LowAce::BelowTwo => Some(0),
            LowAce::BelowSix => Some(Rank::FIVE.index() + 1),
        }
    }

    /// The card with the suit that it counts as.
    pub(crate) fn as_played(&self, card: Card) -> Card {
        match card {
            Card::Plain(rank, Suit::DIAMONDS) if self.smeared => Card::Plain(rank, Suit::HEARTS),
            Card::Plain(rank, Suit::CLUBS) if self.smeared => Card::Plain(rank, Suit::SPADES),
            _ => card,
        }
    }
}
