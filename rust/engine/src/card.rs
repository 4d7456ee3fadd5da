//! Cards as they are printed. What a suit means under given rules is up to [`crate::Rules`].

/// Two to ace, indexed from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rank(u8);

impl Rank {
    pub const COUNT: usize = 13;
    pub const FIVE: Self = Self(3);
    pub const TEN: Self = Self(8);
    pub const ACE: Self = Self(12);

    #[inline]
    pub fn new(index: u8) -> Option<Self> {
        (index <= Self::ACE.0).then_some(Self(index))
    }

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..=Self::ACE.0).map(Self)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

const _: () = assert!(Rank::ACE.index() + 1 == Rank::COUNT);

/// Spades, hearts, diamonds, clubs and up to four more, indexed from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Suit(u8);

impl Suit {
    pub const COUNT: usize = 8;
    pub const SPADES: Self = Self(0);
    pub const HEARTS: Self = Self(1);
    pub const DIAMONDS: Self = Self(2);
    pub const CLUBS: Self = Self(3);

    #[inline]
    pub fn new(index: u8) -> Option<Self> {
        (usize::from(index) < Self::COUNT).then_some(Self(index))
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Card {
    Plain(Rank, Suit),
    /// Its own rank and every suit.
    Wild(Rank),
    /// Any rank and every suit.
    Joker,
    /// No rank and no suit.
    Stone,
}

impl Card {
    pub fn rank(self) -> Option<Rank> {
        match self {
            Self::Plain(rank, _) | Self::Wild(rank) => Some(rank),
            Self::Joker | Self::Stone => None,
        }
    }

    /// How many of `cards` are this card.
    pub(crate) fn copies_in(self, cards: &[Self]) -> usize {
        cards.iter().filter(|&&card| card == self).count()
    }
}
