//! Cards packed into words, so that adding one to a hand takes no branch.
//!
//! A word holds 16 ranks or 8 suits. Most jobs are [`NARROW`], and need one word of each.

#![expect(clippy::inline_always, reason = "the loops over words must unroll in the caller")]

use std::array::from_fn;

use crate::category::PLAY;
use crate::job::MAX_CARDS;
use crate::{Job, Kind, Rank, Suit};

pub const NARROW: usize = 1;
pub const WIDE: usize = 2;

const RANKS_PER_WORD: usize = 16;
pub const SUITS_PER_WORD: usize = 8;
/// One in each 16-bit counter of a word of suits.
pub const EVERY_SUIT: u128 = u128::MAX / 0xFFFF;

/// Bit `r` stands for the rank of index `r`.
pub type Ranks = u64;

const _: () = assert!(Rank::LIMIT <= WIDE * RANKS_PER_WORD && Suit::LIMIT <= WIDE * SUITS_PER_WORD);
// `RankCounts` has a field for each count up to five.
const _: () = assert!(PLAY == 5);
// The top bit of a suit's counter is the flush flag.
const _: () = assert!(16 * SUITS_PER_WORD == u128::BITS as usize && MAX_CARDS < 0x8000);

pub fn is_narrow(job: &Job) -> bool {
    job.rules.ranks <= NARROW * RANKS_PER_WORD
        && job.suits().iter().all(|suit| suit.index() < NARROW * SUITS_PER_WORD)
}

#[derive(Clone, Copy)]
pub struct PackedCard<const WORDS: usize> {
    /// Sixteen bits for each suit. Jokers are counted here too.
    pub suits: [u128; WORDS],
    /// The rank's bit, in each field of [`RankCounts`].
    rank: [u64; WORDS],
    pub jokers: usize,
}

impl<const WORDS: usize> PackedCard<WORDS> {
    #[inline]
    pub fn new(kind: Kind) -> Self {
        let jokers = usize::from(kind == Kind::Joker);
        let mut packed = Self { suits: [0; WORDS], rank: [0; WORDS], jokers };
        if let Some(suit) = kind.suit().map(Suit::index) {
            packed.suits[suit / SUITS_PER_WORD] = 1 << (16 * (suit % SUITS_PER_WORD));
        } else if matches!(kind, Kind::Wild(_) | Kind::Joker) {
            packed.suits = [EVERY_SUIT; WORDS];
        }
        if let Some(rank) = kind.rank().map(Rank::index) {
            packed.rank[rank / RANKS_PER_WORD] = 0x0001_0001_0001_0001 << (rank % RANKS_PER_WORD);
        }
        packed
    }

    #[inline(always)]
    pub fn fits(&self, suit: usize) -> bool {
        has_bit(&self.suits, suit, 0)
    }

    #[inline(always)]
    pub fn rank(&self) -> Ranks {
        joined(self.rank)
    }
}

/// One bit of a suit's counter.
#[inline(always)]
pub fn has_bit<const WORDS: usize>(suits: &[u128; WORDS], suit: usize, bit: usize) -> bool {
    suits[suit / SUITS_PER_WORD % WORDS] >> (16 * (suit % SUITS_PER_WORD) + bit) & 1 == 1
}

/// Rank counts in unary: for each `n`, the ranks of which there are at least `n` cards.
#[derive(Clone, Copy)]
pub struct RankCounts<const WORDS: usize> {
    /// Those that exist.
    zero: Ranks,
    /// Sixteen bits each for one to four cards.
    lower: [u64; WORDS],
    five: [u64; WORDS],
}

impl<const WORDS: usize> RankCounts<WORDS> {
    #[inline(always)]
    pub fn new(all_ranks: Ranks) -> Self {
        Self { zero: all_ranks, lower: [0; WORDS], five: [0; WORDS] }
    }

    #[inline(always)]
    pub fn add(&mut self, packed: &PackedCard<WORDS>) {
        for word in 0..WORDS {
            self.five[word] |= self.lower[word] >> 48 & packed.rank[word];
            self.lower[word] |= (self.lower[word] << 16 | 0xFFFF) & packed.rank[word];
        }
    }

    /// The ranks that `jokers` more cards would bring to `size`.
    #[inline(always)]
    pub fn at_least(&self, size: usize, jokers: usize) -> Ranks {
        match size.saturating_sub(jokers) {
            0 => self.zero,
            PLAY => joined(self.five),
            count => joined::<WORDS>(from_fn(|word| self.lower[word] >> (16 * (count - 1)))),
        }
    }

    #[inline(always)]
    pub fn present(&self) -> Ranks {
        self.at_least(1, 0)
    }
}

/// The lowest field of each word, end to end.
#[inline(always)]
fn joined<const WORDS: usize>(words: [u64; WORDS]) -> Ranks {
    words.iter().rev().fold(0, |ranks, word| ranks << RANKS_PER_WORD | word & 0xFFFF)
}
