//! The sums of [`crate::hand`] for 32 hands at once, a hand to each lane of a SIMD register.
//!
//! A rank's key is a multiple of four small bytes. Those add up without a carry, so each is summed
//! in a register of its own. The tables are read lane by lane. A flush is rare, so its hand is
//! then added up again alone.

#![expect(clippy::inline_always, reason = "vector code must be inlined into its dispatch")]

use everyhand_runtime::lanes::{Column, LANES, lanes_in, look_up};
use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u16x16, u32x8};

use crate::Strength;
use crate::card::SUITS;
use crate::hand::{CARDS, Hand, unsuited};
use crate::tables::{KEY_BYTES, KEY_FACTOR};

/// What each suit adds to a byte that counts spades and hearts, and to one for the other two.
const SUIT_COUNTS: [[u8; 16]; 2] = [
    [1, 16, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
    [0, 0, 1, 16, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
];

// A position has its suit in the lowest two bits.
const _: () = assert!(SUITS == 4);

#[derive(Clone, Copy)]
pub struct Hands<S: Simd> {
    key_bytes: [u8x32<S>; 4],
    /// Four bits for each suit. They start at three, so that a fifth card sets the top one.
    suits: [u8x32<S>; 2],
}

impl<S: Simd> Hands<S> {
    #[inline(always)]
    pub fn empty(simd: S) -> Self {
        Self { key_bytes: [u8x32::splat(simd, 0); 4], suits: [u8x32::splat(simd, 0x33); 2] }
    }

    #[inline(always)]
    pub fn with(mut self, simd: S, cards: &[Column]) -> Self {
        for positions in cards {
            let positions = u8x32::load_array_ref(simd, positions);
            for (sum, table) in self.key_bytes.iter_mut().zip(&KEY_BYTES) {
                *sum += look_up(simd, table, positions >> 2 & 15);
            }
            for (counts, table) in self.suits.iter_mut().zip(&SUIT_COUNTS) {
                *counts += look_up(simd, table, positions & 3);
            }
        }
        self
    }

    /// Writes those of the first lanes. `cards` are the five to seven that were added.
    #[inline(always)]
    pub fn find_strengths(self, cards: [&[Column]; 2], strengths: &mut [Strength]) {
        let keys = self.keys();
        for (strength, &key) in strengths.iter_mut().zip(keys.as_flattened()) {
            *strength = unsuited(key);
        }
        let flushes = ((self.suits[0] | self.suits[1]) & 0x88).simd_ne(0).to_bitmask();
        for lane in lanes_in(flushes, strengths.len()) {
            let mut hand = Hand::default();
            for columns in cards {
                for column in columns {
                    hand += CARDS[usize::from(column[lane % LANES])];
                }
            }
            strengths[lane] = hand.strength();
        }
    }

    #[inline(always)]
    fn keys(self) -> [[u32; 8]; 4] {
        let [first, second, third, fourth] = self.key_bytes;
        let (low, high) = (first.interleave(second), third.interleave(fourth));
        let front = low.0.bitcast::<u16x16<S>>().interleave(high.0.bitcast::<u16x16<S>>());
        let back = low.1.bitcast::<u16x16<S>>().interleave(high.1.bitcast::<u16x16<S>>());
        let mut keys = [[0; 8]; 4];
        for (keys, sums) in keys.iter_mut().zip([front.0, front.1, back.0, back.1]) {
            *keys = (sums.bitcast::<u32x8<S>>() * KEY_FACTOR).to_array();
        }
        keys
    }
}
