//! The options that change the patterns, and the order that ranks them.

use crate::category::PLAY;
use crate::{Card, Category, CategorySet, Error, Rank, Result, Suit};

/// A card's *ordinal* is its place in a straight: 0 for an ace below the two, and `r + 1` for the
/// rank of index `r`. A-2-3-4-5 is ordinals 0 to 4, and T-J-Q-K-A is 9 to 13.
pub(crate) const ORDINALS: usize = Rank::COUNT + 1;

/// Where an ace may count as low in a straight.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LowAce {
    Never,
    BelowTwo,
    /// Short-deck poker. The ace takes the ordinal of the fives, which such a deck lacks.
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
        let is_valid =
            distinct.contains(Category::HighCard) && distinct.iter().count() == self.order.len();
        is_valid.then_some(()).ok_or(Error::BadOrder)
    }

    /// How many cards of a five-card flush play may be off suit.
    pub(crate) fn off_suit(&self) -> usize {
        usize::from(self.four_fingers)
    }

    /// The cards that a flush or a straight needs.
    pub(crate) fn length(&self) -> usize {
        PLAY - self.off_suit()
    }

    /// The ordinal of a low ace.
    pub(crate) fn low_ace_ordinal(&self) -> Option<usize> {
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
