//! The 52 cards.

use everyhand_engine::{Rank, Suit};

pub(crate) const SUITS: usize = 4;

/// A plain card of the first four suits. Cards compare by position.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card {
    rank: Rank,
    suit: Suit,
}

impl Card {
    pub const COUNT: usize = Rank::COUNT * SUITS;
    pub const PAIRS: usize = Self::COUNT * (Self::COUNT - 1) / 2;

    /// The card at `position` in the standard deck, which is sorted by rank and then by suit.
    #[inline]
    pub fn at(position: u8) -> Option<Self> {
        Some(Self { rank: Rank::new(position / 4)?, suit: Suit::new(position % 4)? })
    }

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..).map_while(Self::at)
    }

    /// The 1,326 pairs of a higher and a lower card, in the order that arrays over them keep.
    pub fn pairs() -> impl Iterator<Item = [Self; 2]> + Clone {
        Self::all().flat_map(|high| Self::all().take(high.position()).map(move |low| [high, low]))
    }

    pub const fn rank(self) -> Rank {
        self.rank
    }

    pub const fn suit(self) -> Suit {
        self.suit
    }

    pub const fn position(self) -> usize {
        self.rank.index() * SUITS + self.suit.index()
    }
}
