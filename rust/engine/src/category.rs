//! The thirteen categories, and the pattern that each asks of a play.

/// The most cards in a play, and so the highest count that any pattern cares about.
pub(crate) const PLAY: usize = 5;

/// In the usual order, weakest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
pub enum Category {
    HighCard,
    Pair,
    TwoPair,
    ThreeOfAKind,
    Straight,
    Flush,
    FullHouse,
    FourOfAKind,
    StraightFlush,
    RoyalFlush,
    FiveOfAKind,
    FlushHouse,
    FlushFive,
}

/// What the ranks of a play must look like.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    Any,
    /// So many of one rank, and so many (perhaps none) of another.
    Groups(usize, usize),
    /// Ranks in a row. A royal play has only cards of the top five ranks.
    Run {
        royal: bool,
    },
}

impl Category {
    pub const COUNT: usize = 13;
    pub const ALL: [Self; Self::COUNT] = [
        Self::HighCard,
        Self::Pair,
        Self::TwoPair,
        Self::ThreeOfAKind,
        Self::Straight,
        Self::Flush,
        Self::FullHouse,
        Self::FourOfAKind,
        Self::StraightFlush,
        Self::RoyalFlush,
        Self::FiveOfAKind,
        Self::FlushHouse,
        Self::FlushFive,
    ];

    pub const fn index(self) -> usize {
        self as usize
    }

    pub(crate) const fn shape(self) -> Shape {
        match self {
            Self::HighCard | Self::Flush => Shape::Any,
            Self::Pair => Shape::Groups(2, 0),
            Self::TwoPair => Shape::Groups(2, 2),
            Self::ThreeOfAKind => Shape::Groups(3, 0),
            Self::FullHouse | Self::FlushHouse => Shape::Groups(3, 2),
            Self::FourOfAKind => Shape::Groups(4, 0),
            Self::FiveOfAKind | Self::FlushFive => Shape::Groups(5, 0),
            Self::Straight | Self::StraightFlush => Shape::Run { royal: false },
            Self::RoyalFlush => Shape::Run { royal: true },
        }
    }

    /// Whether the play must be a flush as well.
    pub(crate) const fn is_suited(self) -> bool {
        matches!(
            self,
            Self::Flush
                | Self::StraightFlush
                | Self::RoyalFlush
                | Self::FlushHouse
                | Self::FlushFive
        )
    }

    /// Whether every draw that contains `self` contains `other`, under any rules.
    pub(crate) fn implies(self, other: Self) -> bool {
        let shape_follows = match (self.shape(), other.shape()) {
            (_, Shape::Any) => true,
            (Shape::Groups(big, small), Shape::Groups(other_big, other_small)) => {
                big >= other_big && small >= other_small
            }
            (Shape::Run { royal }, Shape::Run { royal: other_royal }) => royal || !other_royal,
            _ => false,
        };
        shape_follows && (self.is_suited() || !other.is_suited())
    }
}

// Tables and the Python layer name a category by its index in `ALL`.
const _: () = {
    let mut index = 0;
    while index < Category::COUNT {
        assert!(Category::ALL[index].index() == index);
        index += 1;
    }
};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CategorySet(u16);

const _: () = assert!(Category::COUNT <= u16::BITS as usize);

impl CategorySet {
    pub const fn contains(self, category: Category) -> bool {
        self.0 >> category.index() & 1 == 1
    }

    pub fn insert_if(&mut self, category: Category, condition: bool) {
        self.0 |= u16::from(condition) << category.index();
    }

    /// The members, weakest first.
    pub fn iter(self) -> impl Iterator<Item = Category> {
        Category::ALL.into_iter().filter(move |&category| self.contains(category))
    }

    pub(crate) const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// The member, if there is exactly one.
    pub(crate) fn only(self) -> Option<Category> {
        self.iter().next().filter(|_| self.0.is_power_of_two())
    }

    /// Bit `n` stands for the category of index `n`.
    pub(crate) const fn bits(self) -> u16 {
        self.0
    }
}

impl FromIterator<Category> for CategorySet {
    fn from_iter<I: IntoIterator<Item = Category>>(categories: I) -> Self {
        Self(categories.into_iter().fold(0, |bits, category| bits | 1 << category.index()))
    }
}
