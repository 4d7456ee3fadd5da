//! Plays trials, 32 side by side, and counts how often each set of players takes the pot.

#![expect(clippy::inline_always, reason = "vector code must be inlined into its dispatch")]

use everyhand_runtime::lanes::{Column, LANES};
use everyhand_runtime::{Control, Random};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32, u16x32};

use super::deck::{Deals, Deck};
use super::ranges::Ranges;
use crate::hand::Hand;
use crate::lanes::Hands;
use crate::spot::{FULL_BOARD, MAX_PLAYERS};
use crate::{Card, Result, Spot};

/// A check for cancellation may take longer than an attempt to deal.
const CONFLICTS_PER_CHECK: u64 = 1 << 10;

/// A player's *slot* is their place in the dealing order: ranges, known hands, random hands.
pub struct Dealer {
    ranges: Ranges,
    /// The slots before those of the random hands.
    held: usize,
    players: usize,
    to_come: usize,
    /// With the known cards in every lane.
    table: Table,
    deck: Deck,
}

/// The positions of the cards.
#[derive(Clone, Copy)]
struct Table {
    /// Those to come are first.
    board: [Column; FULL_BOARD],
    /// By slot.
    holdings: [[Column; 2]; MAX_PLAYERS],
}

impl Dealer {
    pub fn new(spot: &Spot, ranges: Ranges, known: &[Hand]) -> Self {
        let mut table = Table { board: [[0; LANES]; _], holdings: [[[0; LANES]; 2]; _] };
        lay_out(spot.board, &mut table.board[spot.to_come()..]);
        for (&hand, columns) in known.iter().zip(&mut table.holdings[ranges.players()..]) {
            lay_out(hand, columns);
        }
        Self {
            held: ranges.players() + known.len(),
            ranges,
            players: spot.players.len(),
            to_come: spot.to_come(),
            table,
            deck: Deck::without(spot.gone + known.iter().copied().sum()),
        }
    }

    /// Adds to `pots`, where each trial counts at the index that has a bit for each winning slot.
    pub fn play(&self, trials: u64, seed: u64, pots: &mut [u64], control: &Control) -> Result<()> {
        dispatch!(Level::new(), simd => self.play_in_lanes(simd, trials, seed, pots, control))
    }

    #[inline(always)]
    fn play_in_lanes<S: Simd>(
        &self,
        simd: S,
        trials: u64,
        seed: u64,
        pots: &mut [u64],
        control: &Control,
    ) -> Result<()> {
        let (mut random, mut deals) = (Random::new(seed), Deals::new(&self.deck));
        let (mut table, ranges) = (self.table, self.ranges.players());
        for first in (0..trials).step_by(LANES) {
            deals.start_again();
            if ranges > 0 {
                let places = self.deal_ranges(&mut random, control)?;
                let columns = table.holdings[..ranges].as_flattened_mut();
                for (column, places) in columns.iter_mut().zip(places.as_flattened()) {
                    *column = deals.take(simd, u8x32::load_array_ref(simd, places));
                }
            }
            let random_hands = table.holdings[self.held..self.players].as_flattened_mut();
            for column in table.board[..self.to_come].iter_mut().chain(random_hands) {
                *column = deals.draw(simd, &mut random);
            }
            for (winners, _) in self.showdown(simd, &table).into_iter().zip(first..trials) {
                pots[usize::from(winners)] += 1;
            }
        }
        Ok(())
    }

    /// By slot, the places in the deck of each range's two cards.
    fn deal_ranges(
        &self,
        random: &mut Random,
        control: &Control,
    ) -> Result<[[Column; 2]; MAX_PLAYERS]> {
        let mut places = [[[0; LANES]; 2]; MAX_PLAYERS];
        let mut hands = [Hand::default(); MAX_PLAYERS];
        let hands = &mut hands[..self.ranges.players()];
        let mut conflicts = 0_u64;
        for lane in 0..LANES {
            while !self.ranges.attempt(random, hands) {
                conflicts += 1;
                if conflicts.is_multiple_of(CONFLICTS_PER_CHECK) {
                    control.check()?;
                }
            }
            for ([first, second], &hand) in places.iter_mut().zip(&*hands) {
                [first[lane], second[lane]] = self.deck.places_of(hand);
            }
        }
        Ok(places)
    }

    /// For each lane, a bit for each winning slot.
    #[inline(always)]
    fn showdown<S: Simd>(&self, simd: S, table: &Table) -> [u16; LANES] {
        let board = Hands::empty(simd).with(simd, &table.board);
        let mut strengths = [[0; LANES]; MAX_PLAYERS];
        let strengths = &mut strengths[..self.players];
        for (strengths, holding) in strengths.iter_mut().zip(&table.holdings) {
            board.with(simd, holding).find_strengths([&table.board, holding], strengths);
        }
        let zero = u16x32::splat(simd, 0);
        let (mut best, mut winners) = (zero, zero);
        for strengths in &*strengths {
            best = best.max(u16x32::load_array_ref(simd, strengths));
        }
        for (slot, strengths) in strengths.iter().enumerate() {
            let wins = best.simd_eq(u16x32::load_array_ref(simd, strengths));
            winners |= wins.select(u16x32::splat(simd, 1 << slot), zero);
        }
        winners.to_array()
    }
}

/// Puts a hand's cards in every lane.
fn lay_out(hand: Hand, columns: &mut [Column]) {
    let held = (0..).zip(Card::all()).filter(|&(_, card)| hand.overlaps(card.into()));
    for (column, (position, _)) in columns.iter_mut().zip(held) {
        column.fill(position);
    }
}
