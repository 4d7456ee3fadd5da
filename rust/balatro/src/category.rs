//! The category of a play, and the cards that make it.

use crate::card::{ACE, CLUBS, Card, DIAMONDS, HEARTS, SPADES};
use crate::effect::{
    Facts, HAS_FLUSH, HAS_FOUR, HAS_PAIR, HAS_STRAIGHT, HAS_THREE, HAS_TWO_PAIR, fact_if,
};

/// One of the numbers below. A royal flush is a straight flush.
pub type Category = usize;
pub const CATEGORIES: usize = 12;

const HIGH_CARD: Category = 0;
const PAIR: Category = 1;
const TWO_PAIR: Category = 2;
const THREE_OF_A_KIND: Category = 3;
pub const STRAIGHT: Category = 4;
pub const FLUSH: Category = 5;
const FULL_HOUSE: Category = 6;
const FOUR_OF_A_KIND: Category = 7;
pub const STRAIGHT_FLUSH: Category = 8;
const FIVE_OF_A_KIND: Category = 9;
const FLUSH_HOUSE: Category = 10;
const FLUSH_FIVE: Category = 11;

/// The order in which the game looks for a flush, which matters with wild cards and Four Fingers.
const FLUSH_ORDER: [u8; 4] = [SPADES, HEARTS, CLUBS, DIAMONDS];

#[derive(Debug, Clone, Copy, Default)]
pub struct Rules {
    pub four_fingers: bool,
    pub shortcut: bool,
    pub smeared: bool,
}

/// What categories see of a card.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct CardBits {
    /// The rank's bit. None is set for a stone.
    pub rank: u16,
    /// A 1 in the nibble of each suit that it counts as, so that adding shapes counts the suits.
    pub suits: u16,
}

impl CardBits {
    pub fn of(card: Card, rules: Rules) -> Self {
        let suits = card.suits(rules.smeared);
        let nibble = |(suit, at): (&u8, u16)| u16::from(suits >> suit & 1) << (4 * at);
        Self {
            rank: 1 << card.shown_rank() & !1,
            suits: FLUSH_ORDER.iter().zip(0..).map(nibble).sum(),
        }
    }

    #[inline]
    pub fn is_stone(self) -> bool {
        self.rank == 0
    }

    /// Suits are numbered here in the order in which the game looks for a flush.
    #[inline]
    pub fn has_suit(self, suit: usize) -> bool {
        self.suits >> (4 * suit) & 1 == 1
    }

    /// Whether it has any rank or suit of `other`.
    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.rank & other.rank | self.suits & other.suits != 0
    }
}

impl Rules {
    /// The cards that a flush or a straight needs.
    #[inline]
    pub fn run_length(self) -> usize {
        if self.four_fingers { 4 } else { 5 }
    }

    /// The category, the patterns that the cards have, and the ranks and suit that score.
    #[inline]
    pub(crate) fn classify(
        self,
        cards: impl Iterator<Item = CardBits>,
    ) -> (Category, Facts, CardBits) {
        // The ranks that come at least once, twice and so on, and a count for each suit.
        let [mut one, mut two, mut three, mut four, mut five, mut suits] = [0_u16; 6];
        for card in cards {
            five |= four & card.rank;
            four |= three & card.rank;
            three |= two & card.rank;
            two |= one & card.rank;
            one |= card.rank;
            suits += card.suits;
        }
        // Adding 4 or 3 to a suit's count carries into its top bit if it makes a flush.
        let enough = (suits + if self.four_fingers { 0x4444 } else { 0x3333 }) & 0x8888;
        let flush = (enough & enough.wrapping_neg()) >> 3;
        let straight = self.straight(one);
        let has_two_pair = two & two.wrapping_sub(1) != 0;
        let is_full = has_two_pair && three != 0;
        let facts = fact_if(two != 0, HAS_PAIR)
            | fact_if(has_two_pair, HAS_TWO_PAIR)
            | fact_if(three != 0, HAS_THREE)
            | fact_if(four != 0, HAS_FOUR)
            | fact_if(straight != 0, HAS_STRAIGHT)
            | fact_if(flush != 0, HAS_FLUSH);
        let (category, rank, suits) = match () {
            () if facts == 0 => (HIGH_CARD, one.checked_ilog2().map_or(0, |top| 1 << top), 0),
            () if facts == HAS_PAIR => (PAIR, two, 0),
            () if five != 0 => (if flush == 0 { FIVE_OF_A_KIND } else { FLUSH_FIVE }, one, 0),
            () if is_full => (if flush == 0 { FULL_HOUSE } else { FLUSH_HOUSE }, one, 0),
            () if straight != 0 && flush != 0 => (STRAIGHT_FLUSH, straight, flush),
            () if four != 0 => (FOUR_OF_A_KIND, four, 0),
            () if flush != 0 => (FLUSH, 0, flush),
            () if straight != 0 => (STRAIGHT, straight, 0),
            () if three != 0 => (THREE_OF_A_KIND, three, 0),
            () => (TWO_PAIR, two, 0),
        };
        (category, facts, CardBits { rank, suits })
    }

    /// Those of `ranks` that are in a straight.
    #[inline]
    pub(crate) fn straight(self, ranks: u16) -> u16 {
        // An ace is also rank 1. Runs are grown upwards to find their ends, and then traced back.
        let ranks = u32::from(ranks | (ranks >> ACE) << 1);
        let skips = u32::from(self.shortcut);
        let ends = (1..self.run_length()).fold(ranks, |at, _| (at << 1 | at << 1 << skips) & ranks);
        if ends == 0 {
            return 0;
        }
        let all = (0..4).fold(ends, |at, _| at | (at >> 1 | at >> 1 >> skips) & ranks);
        u16::try_from((all | (all >> 1 & 1) << ACE) & !2).unwrap_or(0)
    }
}
