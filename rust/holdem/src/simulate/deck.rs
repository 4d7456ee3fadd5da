//! Deals 32 trials at once, each in a lane of a SIMD register.
//!
//! A card is a random *place* among the cards that its trial has left. Stepping over the places
//! already taken, lowest first, turns that into a place in the whole deck. With 1 and 3 taken, the
//! pick 2 passes 1 to become 3, and then passes 3 to become 4.

#![expect(clippy::inline_always, reason = "vector code must be inlined into its dispatch")]

use everyhand_runtime::Random;
use everyhand_runtime::lanes::{ByteTable, Column, LANES};
use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u16x16, u64x4};

use crate::Card;
use crate::hand::Hand;
use crate::spot::{FULL_BOARD, MAX_PLAYERS};

/// The cards that can be dealt.
pub struct Deck {
    /// By place.
    positions: ByteTable,
    /// By the card's bit in a hand's set.
    places: [u8; 64],
    size: u8,
}

impl Deck {
    pub fn without(gone: Hand) -> Self {
        let (mut positions, mut places, mut size) = (Vec::new(), [0; 64], 0);
        for (position, card) in (0..).zip(Card::all().map(Hand::from)) {
            if !gone.overlaps(card) {
                positions.push(position);
                places[card.set.ilog2() as usize] = size;
                size += 1;
            }
        }
        Self { positions: ByteTable::new(&positions), places, size }
    }

    /// Those of a holding's two cards.
    #[inline]
    pub fn places_of(&self, holding: Hand) -> [u8; 2] {
        [holding.set.trailing_zeros(), holding.set.ilog2()]
            .map(|bit| self.places[bit as usize % 64])
    }
}

/// One deal in each lane.
pub struct Deals<'a> {
    deck: &'a Deck,
    /// In ascending order within each lane.
    taken: [Column; 2 * MAX_PLAYERS + FULL_BOARD],
    dealt: u8,
}

impl<'a> Deals<'a> {
    pub fn new(deck: &'a Deck) -> Self {
        Self { deck, taken: [[0; LANES]; _], dealt: 0 }
    }

    pub fn start_again(&mut self) {
        self.dealt = 0;
    }

    /// Deals the cards at these places, and returns their positions.
    #[inline(always)]
    pub fn take<S: Simd>(&mut self, simd: S, places: u8x32<S>) -> Column {
        let mut highest = places;
        for taken in &mut self.taken[..self.dealt.into()] {
            let other = u8x32::load_array_ref(simd, taken);
            (*taken, highest) = (highest.min(other).to_array(), highest.max(other));
        }
        self.taken[usize::from(self.dealt)] = highest.to_array();
        self.dealt += 1;
        self.deck.positions.look_up(simd, places).to_array()
    }

    /// Deals a random card in each lane, and returns their positions.
    #[inline(always)]
    pub fn draw<S: Simd>(&mut self, simd: S, random: &mut Random) -> Column {
        let left = u16::from(self.deck.size - self.dealt);
        let mut places = below(simd, left, random).narrow(below(simd, left, random));
        for taken in &self.taken[..self.dealt.into()] {
            let is_passed = places.simd_ge(u8x32::load_array_ref(simd, taken));
            // A lane that is true holds minus one.
            places -= is_passed.to_vector().cast_unsigned();
        }
        self.take(simd, places)
    }
}

/// Random numbers by Lemire's method: multiply and shift, and reject what would bias the result.
#[inline(always)]
fn below<S: Simd>(simd: S, bound: u16, random: &mut Random) -> u16x16<S> {
    loop {
        let bits = [random.bits(), random.bits(), random.bits(), random.bits()];
        let bits: u16x16<S> = u64x4::load_array(simd, bits).bitcast();
        let fractions = bits * bound;
        // The first test nearly always spares the division.
        if fractions.simd_ge(bound).all_true()
            || fractions.simd_ge(bound.wrapping_neg() % bound).all_true()
        {
            let (first, second) = bits.widening_mul(bound);
            return (first >> 16).narrow(second >> 16);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use fearless_simd::{Level, dispatch};

    use super::*;

    #[test]
    fn every_order_of_the_cards_left_is_equally_likely() {
        let deck = Deck::without(Card::all().skip(5).map(Hand::from).sum());
        let (mut deals, mut random) = (Deals::new(&deck), Random::new(0));
        let mut orders = BTreeMap::<_, i32>::new();
        for _ in 0..7_500 {
            deals.start_again();
            dispatch!(Level::new(), simd => deals.take(simd, u8x32::splat(simd, 2)));
            let cards =
                [(); 4].map(|()| dispatch!(Level::new(), simd => deals.draw(simd, &mut random)));
            for lane in 0..LANES {
                *orders.entry(cards.map(|column| column[lane])).or_default() += 1;
            }
        }
        assert_eq!(orders.len(), 24);
        for (mut cards, times) in orders {
            cards.sort_unstable();
            assert_eq!(cards, [0, 1, 3, 4]);
            // Four standard deviations.
            assert!((times - 10_000).abs() < 400, "{times}");
        }
    }
}
