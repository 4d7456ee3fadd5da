//! The evaluator: additive keys and a perfect hash, with a separate table for flushes.
//!
//! A hand is the sum of its cards. The sum holds a key for the ranks and a 4-bit count for each
//! suit. `As Ks Qs Js 9s 2h 2d` has the counts `0x0115`. Adding `0x3333` gives `0x3448`, and only
//! the spades have their top bit set, so the flush table is read at the spades' ranks. Without a
//! flush, the rank key goes through the perfect hash instead.

use std::iter::Sum;
use std::ops::{Add, AddAssign};

use crate::card::{RANKS, SUITS};
use crate::tables::{FLUSHES, PILOTS, RANK_KEYS, UNSUITED};
use crate::{Card, Error, Result, hash};

/// From 1 (seven high) to 7,462 (a royal flush). Equal strengths split the pot.
pub type Strength = u16;

/// Distinct cards, built by addition.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[repr(C, align(16))]
pub(crate) struct Hand {
    /// The keys of the ranks in the upper half, and a 4-bit count of each suit in the lowest bits.
    sum: u64,
    /// Bit 16 × suit + rank for each card.
    pub set: u64,
}

// `set` has 16 bits for each suit, and the masks below are written for this many ranks and suits.
const _: () = assert!(RANKS == 13 && SUITS == 4);
const _: () = assert!(RANK_KEYS.len() == RANKS && FLUSHES.len() == 1 << RANKS);
const _: () = assert!(PILOTS.len() == hash::BUCKETS && UNSUITED.len() == hash::SLOTS);

/// By position. Past the deck the hands are empty, so any byte is a valid index.
pub(crate) static CARDS: [Hand; 256] = {
    let mut cards = [Hand { sum: 0, set: 0 }; 256];
    let mut position = 0;
    while position < Card::COUNT {
        let (rank, suit) = (position / SUITS, position % SUITS);
        let sum = (RANK_KEYS[rank] as u64) << 32 | 1 << (4 * suit);
        cards[position] = Hand { sum, set: 1 << (16 * suit + rank) };
        position += 1;
    }
    cards
};

impl Hand {
    pub fn distinct(cards: &[Card]) -> Result<Self> {
        cards.iter().map(|&card| Self::from(card)).try_fold(Self::default(), |hand, card| {
            if hand.overlaps(card) { Err(Error::RepeatedCard) } else { Ok(hand + card) }
        })
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.set & other.set != 0
    }

    pub fn len(self) -> usize {
        self.set.count_ones() as usize
    }

    /// The sum of the keys of the ranks.
    #[inline]
    pub fn key(self) -> u32 {
        (self.sum >> 32) as u32
    }

    /// A bit for each rank held in `suit`.
    #[inline]
    pub fn ranks_in(self, suit: usize) -> u16 {
        (self.set >> (16 * suit) & 0x1FFF) as u16
    }

    /// Meaningful for five to seven cards, among which a flush rules out a full house and quads.
    #[inline]
    pub fn strength(self) -> Strength {
        // Three more than a count of five or above sets that count's top bit.
        match self.sum.wrapping_add(0x3333) & 0x8888 {
            0 => unsuited(self.key()),
            flush => suited(self.ranks_in(flush.trailing_zeros() as usize / 4)),
        }
    }
}

/// The strength of five to seven ranks whose keys add up to `key`, flushes aside.
#[inline]
pub(crate) fn unsuited(key: u32) -> Strength {
    UNSUITED[hash::slot(key, PILOTS[hash::bucket(key)])]
}

/// The strength of the flush among these ranks of one suit, or 0 if they are too few.
#[inline]
pub(crate) fn suited(ranks: u16) -> Strength {
    FLUSHES[usize::from(ranks) % FLUSHES.len()]
}

pub fn strength(cards: &[Card]) -> Result<Strength> {
    match cards.len() {
        5..=7 => Hand::distinct(cards).map(Hand::strength),
        size => Err(Error::HandSize(size)),
    }
}

/// The strength of each of [`Card::pairs`] on `board`, or 0 where it shares a card with it.
pub fn strengths(board: &[Card]) -> Result<Vec<Strength>> {
    if !(3..=5).contains(&board.len()) {
        return Err(Error::HandSize(board.len() + 2));
    }
    let board = Hand::distinct(board)?;
    let on_board = |held: Hand| if held.overlaps(board) { 0 } else { (held + board).strength() };
    Ok(Card::pairs().map(Hand::from).map(on_board).collect())
}

impl From<Card> for Hand {
    #[inline]
    fn from(card: Card) -> Self {
        CARDS[card.position()]
    }
}

impl From<[Card; 2]> for Hand {
    #[inline]
    fn from([first, second]: [Card; 2]) -> Self {
        Self::from(first) + Self::from(second)
    }
}

impl Add for Hand {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { sum: self.sum.wrapping_add(other.sum), set: self.set.wrapping_add(other.set) }
    }
}

impl AddAssign for Hand {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sum for Hand {
    #[inline]
    fn sum<I: Iterator<Item = Self>>(hands: I) -> Self {
        hands.fold(Self::default(), Add::add)
    }
}
