//! The kinds of card. A job lists its own, and a [`Card`] is an index into that table.

/// Indexed from 0, lowest first. Neighbouring indices are in a row.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rank(u8);

impl Rank {
    /// The most ranks in a job.
    pub const LIMIT: usize = 32;

    #[inline]
    pub fn new(index: u8) -> Option<Self> {
        (usize::from(index) < Self::LIMIT).then_some(Self(index))
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// Indexed from 0. Suits that count as one in a flush have the same index.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Suit(u8);

impl Suit {
    /// The most suits in a job.
    pub const LIMIT: usize = 16;
    pub(crate) const FIRST: Self = Self(0);

    #[inline]
    pub fn new(index: u8) -> Option<Self> {
        (usize::from(index) < Self::LIMIT).then_some(Self(index))
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// All that the categories can see of a card.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Plain(Rank, Suit),
    /// Its own rank and every suit.
    Wild(Rank),
    /// Pairs and runs, but is off suit in every flush.
    Suitless(Rank),
    /// Counts toward a flush, and nothing else.
    Rankless(Suit),
    /// Any rank and every suit.
    Joker,
    /// No rank and no suit.
    Stone,
}

impl Kind {
    pub fn rank(self) -> Option<Rank> {
        match self {
            Self::Plain(rank, _) | Self::Wild(rank) | Self::Suitless(rank) => Some(rank),
            Self::Rankless(_) | Self::Joker | Self::Stone => None,
        }
    }

    /// Its suit, if it has exactly one.
    pub fn suit(self) -> Option<Suit> {
        match self {
            Self::Plain(_, suit) | Self::Rankless(suit) => Some(suit),
            Self::Wild(_) | Self::Suitless(_) | Self::Joker | Self::Stone => None,
        }
    }

    pub(crate) fn copies_in(self, cards: impl Iterator<Item = Self>) -> usize {
        cards.filter(|&kind| kind == self).count()
    }
}

/// An index into a job's table of kinds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Card(pub usize);
