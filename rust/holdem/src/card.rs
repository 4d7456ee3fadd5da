//! The 52 cards.

pub(crate) const RANKS: usize = 13;
pub(crate) const SUITS: usize = 4;

/// A card of the standard deck. Cards compare by position.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(u8);

impl Card {
    pub const COUNT: usize = RANKS * SUITS;
    pub const PAIRS: usize = Self::COUNT * (Self::COUNT - 1) / 2;

    /// The card at `position` in the standard deck, which is sorted by rank and then by suit.
    #[inline]
    pub fn at(position: u8) -> Option<Self> {
        (usize::from(position) < Self::COUNT).then_some(Self(position))
    }

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..).map_while(Self::at)
    }

    /// The 1,326 pairs of a higher and a lower card, in the order that arrays over them keep.
    pub fn pairs() -> impl Iterator<Item = [Self; 2]> + Clone {
        Self::all().flat_map(|high| Self::all().take(high.position()).map(move |low| [high, low]))
    }

    /// From 0 for a two to 12 for an ace.
    pub const fn rank(self) -> usize {
        self.position() / SUITS
    }

    /// From 0 to 3: spades, hearts, diamonds, clubs.
    pub const fn suit(self) -> usize {
        self.position() % SUITS
    }

    pub const fn position(self) -> usize {
        self.0 as usize
    }
}
