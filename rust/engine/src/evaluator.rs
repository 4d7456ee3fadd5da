//! Evaluates one hand with rank bitmasks (SIMD within a register).
//!
//! For each count there is a mask of the ranks that have at least that many cards, so a category
//! is a few bit operations on all thirteen ranks at once. `9s 9h 9d Ks Kh` gives:
//!
//! ```text
//! at least 1: {9, K}    at least 2: {9, K}    at least 3: {9}    at least 4: {}
//! ```
//!
//! It is a full house, because "at least 3" and "at least 2" hold two different ranks. Each joker
//! lowers a needed count by one: with a joker, four of a kind reads "at least 3".

#![expect(
    clippy::inline_always,
    clippy::range_plus_one,
    reason = "the code is specialised for hands without jokers"
)]

use crate::category::PLAY;
use crate::job::MAX_CARDS;
use crate::rules::ORDINALS;
use crate::{Card, Category, CategorySet, Rank, Rules, Suit};

/// Bit `r` stands for the rank of index `r`.
type Ranks = u16;

const ALL_RANKS: Ranks = (1 << Rank::COUNT) - 1;
const ROYAL_RANKS: Ranks = ALL_RANKS >> Rank::TEN.index() << Rank::TEN.index();

// Ranks and ordinals have 16-bit fields, and a Shortcut step shifts the ordinals up by two.
const _: () = assert!(ORDINALS + 2 <= Ranks::BITS as usize);
// `RankCounts` has a field for each count up to five.
const _: () = assert!(PLAY == 5);
// Each suit has a 16-bit counter, whose top bit is the flush flag.
const _: () = assert!(16 * Suit::COUNT == u128::BITS as usize && MAX_CARDS < 0x8000);

/// Rank counts in unary: for each `n`, the ranks of which there are at least `n` cards.
#[derive(Clone, Copy, Default)]
struct RankCounts {
    /// Sixteen bits each for one to four cards.
    lower: u64,
    five: u64,
}

impl RankCounts {
    #[inline]
    fn add(&mut self, packed: PackedCard) {
        self.five |= self.lower >> 48 & packed.rank;
        self.lower |= (self.lower << 16 | 0xFFFF) & packed.rank;
    }

    /// The ranks that `jokers` more cards would bring to `size`.
    #[expect(clippy::cast_possible_truncation, reason = "picks one field")]
    #[inline]
    fn at_least(&self, size: usize, jokers: usize) -> Ranks {
        match size.saturating_sub(jokers) {
            0 => ALL_RANKS,
            PLAY => self.five as Ranks,
            count => (self.lower >> (16 * (count - 1))) as Ranks,
        }
    }

    #[inline]
    fn present(&self) -> Ranks {
        self.at_least(1, 0)
    }
}

/// A card, laid out so that adding it to a hand takes no branch.
#[derive(Clone, Copy)]
pub(crate) struct PackedCard {
    /// Sixteen bits for each suit. Jokers are counted here too.
    suits: u128,
    /// The rank's bit, in each field of [`RankCounts`].
    rank: u64,
    jokers: usize,
}

impl PackedCard {
    const EVERY_SUIT: u128 = u128::MAX / 0xFFFF;

    pub fn new(card: Card) -> Self {
        let suits = match card {
            Card::Plain(_, suit) => 1 << (16 * suit.index()),
            Card::Wild(_) | Card::Joker => Self::EVERY_SUIT,
            Card::Stone => 0,
        };
        let rank = card.rank().map_or(0, |rank| 0x0001_0001_0001_0001 << rank.index());
        Self { suits, rank, jokers: usize::from(card == Card::Joker) }
    }
}

/// Tells which categories a hand of at most `MAX_CARDS` cards contains.
pub(crate) struct Evaluator<'a> {
    rules: &'a Rules,
    /// Multiplied by the ace's bit, this is its low ordinal.
    low_ace: u16,
    /// Added to the suit counts, this carries into the top bit of each suit that has a flush.
    flush_carry: u128,
}

impl<'a> Evaluator<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        Self {
            rules,
            low_ace: rules.low_ace_ordinal().map_or(0, |ordinal| 1 << ordinal),
            flush_carry: PackedCard::EVERY_SUIT * (0x8000 - rules.length() as u128),
        }
    }

    pub fn contains(&self, cards: impl Iterator<Item = Card> + Clone) -> CategorySet {
        self.contains_packed(&cards.map(|card| PackedCard::new(self.rules.as_played(card))))
    }

    /// The jokers that these ranks need to be a straight.
    pub fn jokers_for_straight(&self, ranks: Ranks) -> usize {
        (0..PLAY).find(|&jokers| self.has_run(self.ordinals(ranks), None, jokers)).unwrap_or(PLAY)
    }

    #[inline(always)]
    pub fn contains_packed(
        &self,
        packed_cards: &(impl Iterator<Item = PackedCard> + Clone),
    ) -> CategorySet {
        let (mut all, mut suits, mut jokers) = (RankCounts::default(), self.flush_carry, 0);
        for packed in packed_cards.clone() {
            all.add(packed);
            suits += packed.suits;
            jokers += packed.jokers;
        }
        // The literal lets the compiler fold away every loop over jokers.
        let mut found =
            if jokers == 0 { self.by_rank(&all, 0) } else { self.by_rank(&all, jokers.min(PLAY)) };
        let flushes = suits & PackedCard::EVERY_SUIT << 15;
        if flushes != 0 {
            for suit in (0..Suit::COUNT).filter(|suit| flushes >> (16 * suit + 15) & 1 == 1) {
                let suited =
                    packed_cards.clone().filter(|packed| packed.suits >> (16 * suit) & 1 == 1);
                self.add_flush(&mut found, &all, suited, jokers.min(PLAY));
            }
        }
        found
    }

    #[inline(always)]
    fn by_rank(&self, all: &RankCounts, jokers: usize) -> CategorySet {
        let two_groups = |big, small| {
            (0..=jokers).any(|spent| {
                have_distinct_ranks(all.at_least(big, spent), all.at_least(small, jokers - spent))
            })
        };
        let mut found = CategorySet::default();
        found.insert_if(Category::HighCard, true);
        found.insert_if(Category::Pair, all.at_least(2, jokers) != 0);
        found.insert_if(Category::ThreeOfAKind, all.at_least(3, jokers) != 0);
        found.insert_if(Category::FourOfAKind, all.at_least(4, jokers) != 0);
        found.insert_if(Category::FiveOfAKind, all.at_least(5, jokers) != 0);
        found.insert_if(Category::TwoPair, two_groups(2, 2));
        found.insert_if(Category::FullHouse, two_groups(3, 2));
        found.insert_if(
            Category::Straight,
            self.has_run(self.ordinals(all.present()), None, jokers),
        );
        found
    }

    /// Adds what one suit makes, given that it has a flush.
    #[inline(never)]
    fn add_flush(
        &self,
        found: &mut CategorySet,
        all: &RankCounts,
        packed_cards: impl Iterator<Item = PackedCard>,
        jokers: usize,
    ) {
        let (mut suited, mut royals) = (RankCounts::default(), jokers);
        for packed in packed_cards {
            suited.add(packed);
            royals += usize::from(packed.rank & u64::from(ROYAL_RANKS) != 0);
        }
        let off_suit = self.rules.off_suit();
        let group = |size, jokers, off_suit| {
            all.at_least(size, jokers) & suited.at_least(size, jokers + off_suit)
        };
        let house = |spent, off_in_three| {
            have_distinct_ranks(
                group(3, spent, off_in_three),
                group(2, jokers - spent, off_suit - off_in_three),
            )
        };
        let run =
            |any, suited| self.has_run(suited, self.rules.four_fingers.then_some(any), jokers);

        found.insert_if(Category::Flush, true);
        found.insert_if(Category::FlushFive, group(5, jokers, off_suit) != 0);
        if found.contains(Category::FullHouse) {
            let made = (0..=jokers).any(|spent| (0..=off_suit).any(|off| house(spent, off)));
            found.insert_if(Category::FlushHouse, made);
        }
        // A run with an off-suit card has three suited ones; the flush's fourth completes the play.
        if found.contains(Category::Straight)
            && run(self.ordinals(all.present()), self.ordinals(suited.present()))
        {
            found.insert_if(Category::StraightFlush, true);
            let high = |counts: &RankCounts| (counts.present() & ROYAL_RANKS) << 1;
            found.insert_if(
                Category::RoyalFlush,
                royals >= self.rules.length() && run(high(all), high(&suited)),
            );
        }
    }

    #[inline]
    fn ordinals(&self, ranks: Ranks) -> u16 {
        ranks << 1 | ((ranks >> Rank::ACE.index()) * self.low_ace)
    }

    /// Whether there is a run on `ordinals`, helped by jokers and by one card from `any_suit`.
    ///
    /// A joker may take any ordinal: where it extends a run past the ranks allowed, it could
    /// extend the other end or fill a gap instead.
    #[inline(always)]
    fn has_run(&self, ordinals: u16, any_suit: Option<u16>, jokers: usize) -> bool {
        const ALL_ORDINALS: u16 = (1 << ORDINALS) - 1;
        let jump = if self.rules.shortcut { 2 } else { 1 };
        // By jokers spent: the ordinals that would extend a run without, and with, an off-suit
        // card.
        let mut next = [(ALL_ORDINALS, ALL_ORDINALS); PLAY + 1];
        let mut ends = 0;
        for _ in 0..self.rules.length() {
            for spent in (0..jokers + 1).rev() {
                let (pure, mixed) = next[spent];
                let by_joker = if spent > 0 { next[spent - 1] } else { (0, 0) };
                let pure_ends = pure & ordinals | by_joker.0;
                let mixed_ends = any_suit
                    .map_or(pure_ends, |any_suit| mixed & ordinals | pure & any_suit | by_joker.1);
                let successors = |ends: u16| (ends << 1 | ends << jump) & ALL_ORDINALS;
                next[spent] = (successors(pure_ends), successors(mixed_ends));
                if spent == jokers {
                    ends = mixed_ends;
                }
            }
        }
        ends != 0
    }
}

/// Whether one rank can be taken from each set, and not the same one.
#[expect(clippy::needless_bitwise_bool, reason = "a branch here would be unpredictable")]
#[inline]
fn have_distinct_ranks(first: Ranks, second: Ranks) -> bool {
    let either = first | second;
    (first != 0) & (second != 0) & (either & either.wrapping_sub(1) != 0)
}
