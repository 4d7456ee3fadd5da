//! A hand and a pile as counts of kinds, updated in place, with an additive Zobrist hash.
//!
//! The hash is a sum of pseudorandom numbers, one for each kind's class and its counts in hand and
//! pile. For a flush, "4 spades held and 9 left, 2 hearts held and 11 left" gives the same sum with
//! spades and hearts swapped, so symmetric positions share an entry without being sorted.

use everyhand_runtime::{GOLDEN_GAMMA, mix};

use super::MAX_HAND;
use super::abstraction::{Abstraction, BLANK, MAX_KINDS, PackedKinds};
use crate::Kind;
use crate::category::PLAY;
use crate::packed::PackedCard;

/// Two unlike positions collide with a chance of 2^-128. Even over a billion positions, that is far
/// less likely than a hardware fault.
pub type ZobristHash = u128;

#[derive(Clone)]
pub struct Position<'a> {
    abstraction: &'a Abstraction<'a>,
    /// By kind.
    pub hand: Vec<u8>,
    pub pile: Vec<u16>,
    pub pile_size: usize,
    /// A bit for each kind in the hand.
    held: [u64; MAX_KINDS.div_ceil(64)],
    terms: Vec<ZobristHash>,
    pub hash: ZobristHash,
    /// Changes with the pile alone, and like `hash` ignores swaps within a class.
    pub pile_hash: u64,
}

impl<'a> Position<'a> {
    pub fn new(abstraction: &'a Abstraction) -> Self {
        let kinds = abstraction.kinds.len();
        let mut position = Self {
            abstraction,
            hand: vec![0; kinds],
            pile: vec![0; kinds],
            pile_size: 0,
            held: [0; _],
            terms: vec![0; kinds],
            hash: 0,
            pile_hash: 0,
        };
        for &kind in abstraction.hand.iter().chain(&abstraction.pile) {
            position.pile[kind] += 1;
            position.pile_size += 1;
        }
        (0..kinds).for_each(|kind| position.update(kind));
        for &kind in &abstraction.hand {
            position.draw(kind);
        }
        position
    }

    /// The position after throwing the cards at these places in the first hand.
    pub fn without(&self, thrown: &[usize]) -> Self {
        let mut position = self.clone();
        let mut left = self.abstraction.hand.clone();
        for &place in thrown {
            let kind = std::mem::replace(&mut left[place], BLANK);
            // While a spare copy remains, it is the spare that goes.
            let copies = left.iter().filter(|&&other| other == kind).count();
            position.throw(if copies >= self.abstraction.kinds[kind].useful.into() {
                BLANK
            } else {
                kind
            });
        }
        position
    }

    /// Moves a card from the pile to the hand, and returns the kind that it counts as there.
    #[inline]
    pub fn draw(&mut self, kind: usize) -> usize {
        self.pile[kind] -= 1;
        self.pile_hash = self.pile_hash.wrapping_add(self.pile_term(kind));
        self.pile_size -= 1;
        let counts_as =
            if self.hand[kind] < self.abstraction.kinds[kind].useful { kind } else { BLANK };
        if counts_as != kind {
            self.update(kind);
        }
        self.take(counts_as);
        counts_as
    }

    #[inline]
    pub fn undraw(&mut self, kind: usize, counts_as: usize) {
        self.pile_hash = self.pile_hash.wrapping_sub(self.pile_term(kind));
        self.pile[kind] += 1;
        self.pile_size += 1;
        if counts_as != kind {
            self.update(kind);
        }
        self.throw(counts_as);
    }

    #[inline]
    pub fn take(&mut self, kind: usize) {
        self.hold(kind);
        self.update(kind);
    }

    #[inline]
    pub fn throw(&mut self, kind: usize) {
        self.release(kind);
        self.update(kind);
    }

    /// Changes the hand, but not the hash.
    #[inline]
    fn hold(&mut self, kind: usize) {
        self.hand[kind] += 1;
        self.held[kind / 64] |= 1 << (kind % 64);
    }

    #[inline]
    fn release(&mut self, kind: usize) {
        self.hand[kind] -= 1;
        self.held[kind / 64] ^= u64::from(self.hand[kind] == 0) << (kind % 64);
    }

    /// What the last card to leave the pile, of this kind, added to its hash.
    #[inline]
    fn pile_term(&self, kind: usize) -> u64 {
        mix((self.abstraction.kinds[kind].class as u64) << 16 | u64::from(self.pile[kind]))
    }

    #[inline]
    fn update(&mut self, kind: usize) {
        let counts = u64::from(self.hand[kind]) << 16 | u64::from(self.pile[kind]);
        let term = zobrist_key((self.abstraction.kinds[kind].class as u64) << 32 | counts);
        let before = std::mem::replace(&mut self.terms[kind], term);
        self.hash = self.hash.wrapping_sub(before).wrapping_add(term);
    }

    /// Whether the hand would contain the target with `free_cards` more cards of its choice.
    #[inline]
    pub fn is_within(&self, free_cards: usize) -> bool {
        let Abstraction { kinds, packed, of_one_kind, joker, .. } = self.abstraction;
        if let Some(size) = *of_one_kind {
            let (plain, jokers) = self.hand.split_at(joker.unwrap_or(kinds.len()));
            let most = plain[BLANK + 1..].iter().max().unwrap_or(&0) + jokers.first().unwrap_or(&0);
            return usize::from(most) + free_cards >= size;
        }
        match packed {
            PackedKinds::Narrow(packed) => self.evaluate(packed, free_cards),
            PackedKinds::Wide(packed) => self.evaluate(packed, free_cards),
        }
    }

    fn evaluate<const WORDS: usize>(&self, packed: &[PackedCard<WORDS>], jokers: usize) -> bool {
        let joker = PackedCard::new(Kind::Joker);
        let (mut packed_cards, mut count) = ([&joker; MAX_HAND + PLAY], 0);
        for kind in self.held_kinds() {
            for _ in 0..self.hand[kind] {
                packed_cards[count] = &packed[kind];
                count += 1;
            }
        }
        let Abstraction { evaluator, target, .. } = self.abstraction;
        evaluator
            .contains_packed(&packed_cards[..count + jokers].iter().copied())
            .intersects(*target)
    }

    /// The kinds in the hand, in order, without blanks.
    #[inline]
    pub fn held_kinds(&self) -> impl Iterator<Item = usize> {
        let (mut first, mut left) = (0, self.held[0] & !(1 << BLANK));
        std::iter::from_fn(move || {
            while left == 0 {
                first += 64;
                if first >= self.hand.len() {
                    return None;
                }
                left = self.held[first / 64];
            }
            let kind = first + left.trailing_zeros() as usize;
            left &= left - 1;
            Some(kind)
        })
    }

    /// The pile's cards that would each complete the target, for a hand that is one card short.
    pub fn outs(&mut self) -> usize {
        let mut outs = 0;
        for kind in BLANK + 1..self.pile.len() {
            let copies = self.pile[kind];
            if copies > 0 {
                self.hold(kind);
                outs += if self.is_within(0) { copies.into() } else { 0 };
                self.release(kind);
            }
        }
        outs
    }
}

/// Outputs `2 * index + 1` and `2 * index + 2` of `SplitMix64`.
#[inline]
pub fn zobrist_key(index: u64) -> ZobristHash {
    let output = |step: u64| u128::from(mix((2 * index + step).wrapping_mul(GOLDEN_GAMMA)));
    output(1) << 64 | output(2)
}
