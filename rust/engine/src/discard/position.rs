//! A hand and a pile as counts of kinds, updated in place, with an additive Zobrist hash.
//!
//! The hash is a sum of pseudorandom numbers, one for each kind's class and its counts in hand and
//! pile. For a flush, "4 spades held and 9 left, 2 hearts held and 11 left" gives the same sum with
//! spades and hearts swapped, so symmetric positions share an entry without being sorted.
//!
//! A kind is *dead* once too few of its cards remain to help, as when a king has been thrown and
//! the target is four of a kind. It then adds what so many blanks would, so such positions merge
//! too.

use everyhand_runtime::{GOLDEN_GAMMA, mix};

use super::MAX_HAND;
use super::abstraction::{Abstraction, BLANK, MAX_KINDS, PackedKinds};
use crate::Kind;
use crate::category::PLAY;
use crate::packed::PackedCard;

/// Two unlike positions collide with a chance of 2^-128. Even over a billion positions, that is far
/// less likely than a hardware fault.
pub type ZobristHash = u128;

/// What each blank adds. Any two unrelated odd numbers would do.
const BLANK_IN_HAND: ZobristHash = 0x243F_6A88_85A3_08D3_1319_8A2E_0370_7345;
const BLANK_IN_PILE: ZobristHash = 0xA409_3822_299F_31D0_082E_FA98_EC4E_6C89;

#[derive(Clone)]
pub struct HandAndPile<'a> {
    abstraction: &'a Abstraction<'a>,
    /// By kind.
    pub hand: Vec<u8>,
    pub pile: Vec<u16>,
    pub pile_size: usize,
    /// A bit for each kind in the hand.
    held: [u64; MAX_KINDS.div_ceil(64)],
    /// By kind: what it adds to each hash.
    terms: Vec<(ZobristHash, u64)>,
    pub hash: ZobristHash,
    /// Like `hash`, but of the pile alone.
    pub pile_hash: u64,
}

impl<'a> HandAndPile<'a> {
    pub fn new(abstraction: &'a Abstraction) -> Self {
        let kinds = abstraction.kinds.len();
        let mut position = Self {
            abstraction,
            hand: vec![0; kinds],
            pile: vec![0; kinds],
            pile_size: 0,
            held: [0; _],
            terms: vec![(0, 0); kinds],
            pile_hash: 0,
            hash: 0,
        };
        for &kind in abstraction.hand.iter().chain(&abstraction.pile) {
            position.pile[kind] += 1;
            position.pile_size += 1;
        }
        (0..kinds).for_each(|kind| position.rehash(kind));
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
            let has_spare = copies >= self.abstraction.kinds[kind].useful.into();
            position.throw(if has_spare { BLANK } else { kind });
        }
        position
    }

    /// Moves a card from the pile to the hand, and returns the kind that it counts as there.
    #[inline]
    pub fn draw(&mut self, kind: usize) -> usize {
        self.pile[kind] -= 1;
        self.pile_size -= 1;
        let counts_as =
            if self.hand[kind] < self.abstraction.kinds[kind].useful { kind } else { BLANK };
        if counts_as != kind {
            self.rehash(kind);
        }
        self.take(counts_as);
        counts_as
    }

    #[inline]
    pub fn undraw(&mut self, kind: usize, counts_as: usize) {
        self.pile[kind] += 1;
        self.pile_size += 1;
        if counts_as != kind {
            self.rehash(kind);
        }
        self.throw(counts_as);
    }

    /// Adds a card to the hand from outside the pile, which undoes `throw`.
    #[inline]
    pub fn take(&mut self, kind: usize) {
        self.hold(kind);
        self.rehash(kind);
    }

    #[inline]
    pub fn throw(&mut self, kind: usize) {
        self.release(kind);
        self.rehash(kind);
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

    /// Whether the kind's cards are as good as blanks.
    #[inline]
    pub fn is_dead(&self, kind: usize) -> bool {
        usize::from(self.hand[kind]) + usize::from(self.pile[kind])
            < self.abstraction.kinds[kind].needed
    }

    /// Kinds with equal likenesses can be swapped without changing the odds.
    #[inline]
    pub fn likeness(&self, kind: usize) -> u64 {
        if self.is_dead(kind) { 0 } else { self.class_and_counts(kind) }
    }

    /// Like `hash`, but with dead kinds told apart, as a player would.
    pub fn hash_with_dead_kinds(&self) -> ZobristHash {
        let terms = (0..self.hand.len()).map(|kind| zobrist_key(self.class_and_counts(kind)));
        terms.fold(0, ZobristHash::wrapping_add)
    }

    #[inline]
    fn class_and_counts(&self, kind: usize) -> u64 {
        let counts = u64::from(self.hand[kind]) << 16 | u64::from(self.pile[kind]);
        (self.abstraction.kinds[kind].class as u64) << 32 | counts
    }

    /// Brings the hashes up to date with the kind's counts.
    #[inline]
    fn rehash(&mut self, kind: usize) {
        let (hand, pile) = (u128::from(self.hand[kind]), self.pile[kind]);
        let term = match self.likeness(kind) {
            0 => {
                let in_pile = BLANK_IN_PILE.wrapping_mul(pile.into());
                (BLANK_IN_HAND.wrapping_mul(hand).wrapping_add(in_pile), pile.into())
            }
            likeness => (zobrist_key(likeness), mix(likeness >> 32 << 32 | u64::from(pile))),
        };
        let before = std::mem::replace(&mut self.terms[kind], term);
        self.hash = self.hash.wrapping_sub(before.0).wrapping_add(term.0);
        self.pile_hash = self.pile_hash.wrapping_sub(before.1).wrapping_add(term.1);
    }

    /// Whether the latest card, of this kind, has completed the target.
    #[inline]
    pub fn is_completed_by(&self, kind: usize) -> bool {
        usize::from(self.hand[kind]) >= self.abstraction.kinds[kind].needed
            && self.is_made_with_jokers(0)
    }

    /// Whether the hand would contain the target with `free_cards` more cards of its choice.
    #[inline]
    pub fn is_made_with_jokers(&self, free_cards: usize) -> bool {
        let Abstraction { kinds, packed, groups, joker, .. } = self.abstraction;
        if let Some((big, small)) = *groups {
            let (plain, jokers) = self.hand.split_at(joker.unwrap_or(kinds.len()));
            let (mut most, mut next) = (0, 0);
            for &cards in &plain[BLANK + 1..] {
                (most, next) = (most.max(cards), next.max(most.min(cards)));
            }
            let lacking = big.saturating_sub(most.into()) + small.saturating_sub(next.into());
            return lacking <= free_cards + usize::from(*jokers.first().unwrap_or(&0));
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
                if self.is_completed_by(kind) {
                    outs += usize::from(copies);
                }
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
