//! Evaluates one hand with rank bitmasks (SIMD within a register).
//!
//! For each count there is a mask of the ranks that have at least that many cards, so a category
//! is a few bit operations on all ranks at once. `9s 9h 9d Ks Kh` gives:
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
use crate::packed::{EVERY_SUIT, PackedCard, RankCounts, Ranks, SUITS_PER_WORD, WIDE, has_bit};
use crate::{Category, CategorySet, Kind, Rank, Rules};

/// Bit `n` stands for the ordinal `n`; see [`Rules`].
type Ordinals = u64;

// Jokers may carry a run past the ace, by up to two ordinals at each step.
const _: () = assert!(Rank::LIMIT + 2 * PLAY < Ordinals::BITS as usize);

/// Tells which categories a hand of at most `MAX_CARDS` cards contains.
pub(crate) struct Evaluator<'a> {
    rules: &'a Rules,
    all_ranks: Ranks,
    royal_ranks: Ranks,
    /// The ace's bit, if it may be low.
    low_ace: Ranks,
    /// Where a run may start: nowhere, if there are too few ranks for one.
    starts: Ordinals,
    run_spans_ranks: bool,
    /// Added to the suit counts, this carries into the top bit of each suit that has a flush.
    flush_carry: u128,
}

impl<'a> Evaluator<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let all_ranks = (1 << rules.ranks) - 1;
        Self {
            rules,
            all_ranks,
            royal_ranks: all_ranks >> rules.lowest_royal() << rules.lowest_royal(),
            low_ace: Ranks::from(rules.low_ace) << rules.ace(),
            starts: if rules.ranks < rules.length() { 0 } else { all_ranks << 1 | 1 },
            run_spans_ranks: rules.run_spans_ranks(),
            flush_carry: EVERY_SUIT * (0x8000 - rules.length() as u128),
        }
    }

    pub fn contains(&self, kinds: impl Iterator<Item = Kind>) -> CategorySet {
        let packed_cards: Vec<_> = kinds.map(PackedCard::<WIDE>::new).collect();
        self.contains_packed(&packed_cards.iter())
    }

    /// The jokers that these ranks need to be a straight.
    pub fn jokers_for_straight(&self, ranks: Ranks) -> usize {
        (0..PLAY).find(|&jokers| self.has_straight(ranks, None, jokers)).unwrap_or(PLAY)
    }

    #[inline(always)]
    pub fn contains_packed<'p, const WORDS: usize>(
        &self,
        packed_cards: &(impl Iterator<Item = &'p PackedCard<WORDS>> + Clone),
    ) -> CategorySet {
        let (mut all, mut suits, mut jokers) =
            (RankCounts::new(self.all_ranks), [self.flush_carry; WORDS], 0);
        for packed in packed_cards.clone() {
            all.add(packed);
            suits.iter_mut().zip(packed.suits).for_each(|(sum, word)| *sum += word);
            jokers += packed.jokers;
        }
        // The literal lets the compiler fold away every loop over jokers.
        let mut found =
            if jokers == 0 { self.by_rank(&all, 0) } else { self.by_rank(&all, jokers.min(PLAY)) };
        if suits.iter().any(|word| word & EVERY_SUIT << 15 != 0) {
            for suit in (0..WORDS * SUITS_PER_WORD).filter(|&suit| has_bit(&suits, suit, 15)) {
                let suited = packed_cards.clone().filter(|packed| packed.fits(suit));
                self.add_flush(&mut found, all, suited, jokers.min(PLAY));
            }
        }
        found
    }

    #[inline(always)]
    fn by_rank<const WORDS: usize>(&self, all: &RankCounts<WORDS>, jokers: usize) -> CategorySet {
        let (mut two_pair, mut full_house) = (false, false);
        for spent in 0..jokers + 1 {
            let pairs = all.at_least(2, jokers - spent);
            two_pair |= have_distinct_ranks(all.at_least(2, spent), pairs);
            full_house |= have_distinct_ranks(all.at_least(3, spent), pairs);
        }
        let mut found = CategorySet::default();
        found.insert_if(Category::HighCard, true);
        found.insert_if(Category::Pair, all.at_least(2, jokers) != 0);
        found.insert_if(Category::ThreeOfAKind, all.at_least(3, jokers) != 0);
        found.insert_if(Category::FourOfAKind, all.at_least(4, jokers) != 0);
        found.insert_if(Category::FiveOfAKind, all.at_least(5, jokers) != 0);
        found.insert_if(Category::TwoPair, two_pair);
        found.insert_if(Category::FullHouse, full_house);
        found.insert_if(Category::Straight, self.has_straight(all.present(), None, jokers));
        found
    }

    /// Adds what one suit makes, given that it has a flush.
    #[inline(never)]
    fn add_flush<'p, const WORDS: usize>(
        &self,
        found: &mut CategorySet,
        all: RankCounts<WORDS>,
        packed_cards: impl Iterator<Item = &'p PackedCard<WORDS>>,
        jokers: usize,
    ) {
        let (mut suited, mut royals) = (RankCounts::new(self.all_ranks), jokers);
        for packed in packed_cards {
            suited.add(packed);
            royals += usize::from(packed.rank() & self.royal_ranks != 0);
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
        let any_suit = self.rules.four_fingers.then_some(all.present());

        found.insert_if(Category::Flush, true);
        found.insert_if(Category::FlushFive, group(5, jokers, off_suit) != 0);
        if found.contains(Category::FullHouse) {
            let made = (0..=jokers).any(|spent| (0..=off_suit).any(|off| house(spent, off)));
            found.insert_if(Category::FlushHouse, made);
        }
        // A run with an off-suit card has three suited ones; the flush's fourth completes the play.
        if found.contains(Category::Straight)
            && self.has_straight(suited.present(), any_suit, jokers)
        {
            found.insert_if(Category::StraightFlush, true);
            let high = |ranks: Ranks| (ranks & self.royal_ranks) << 1;
            // Where every rank is royal, so is every run, even one from a low ace.
            let is_royal = royals >= self.rules.length()
                && (self.royal_ranks == self.all_ranks
                    || self.has_run(high(suited.present()), any_suit.map(high), jokers));
            found.insert_if(Category::RoyalFlush, is_royal);
        }
    }

    #[inline(always)]
    fn has_straight(&self, ranks: Ranks, any_suit: Option<Ranks>, jokers: usize) -> bool {
        let ordinals = |ranks: Ranks| ranks << 1 | Ordinals::from(ranks & self.low_ace != 0);
        let (ordinals, any_suit) = (ordinals(ranks), any_suit.map(ordinals));
        if jokers == 0 && any_suit.is_none() && !self.rules.shortcut {
            let twos = ordinals & ordinals >> 1;
            let fifths = if self.rules.four_fingers { Ordinals::MAX } else { ordinals >> 4 };
            self.starts & twos & twos >> 2 & fifths != 0
        } else if self.run_spans_ranks {
            self.has_run_with_one_ace(ordinals, any_suit, jokers)
        } else {
            self.has_run(ordinals, any_suit, jokers)
        }
    }

    #[cold]
    fn has_run_with_one_ace(
        &self,
        ordinals: Ordinals,
        any_suit: Option<Ordinals>,
        jokers: usize,
    ) -> bool {
        [self.all_ranks, self.all_ranks << 1].into_iter().any(|window| {
            self.has_run(ordinals & window, any_suit.map(|any_suit| any_suit & window), jokers)
        })
    }

    /// Whether there is a run on `ordinals`, helped by jokers and by one card from `any_suit`.
    ///
    /// A joker may take any ordinal: where it extends a run past the ranks allowed, it could
    /// extend the other end or fill a gap instead.
    #[inline(always)]
    fn has_run(&self, ordinals: Ordinals, any_suit: Option<Ordinals>, jokers: usize) -> bool {
        let jump = if self.rules.shortcut { 2 } else { 1 };
        // By jokers spent: the ordinals that would extend a run without, and with, an off-suit
        // card.
        let mut next = [(self.starts, self.starts); PLAY + 1];
        let mut ends = 0;
        for _ in 0..self.rules.length() {
            for spent in (0..jokers + 1).rev() {
                let (pure, mixed) = next[spent];
                let by_joker = if spent > 0 { next[spent - 1] } else { (0, 0) };
                let pure_ends = pure & ordinals | by_joker.0;
                let mixed_ends = any_suit
                    .map_or(pure_ends, |any_suit| mixed & ordinals | pure & any_suit | by_joker.1);
                let successors = |ends: Ordinals| ends << 1 | ends << jump;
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
