//! The bit planes of one block of inner combinations, as unary (thermometer code) counters.
//!
//! A *counter* counts the cards of some kind in each lane: one plane for "at least one", one for
//! "at least two", and so on. Below these lie planes of all ones, so a card that every lane shares
//! adds to a counter by moving its *offset* down one plane. With `Ks Kh` among the outer cards, "at
//! least three kings" reads the plane for one king, and "at least two kings" reads all ones.

use std::ops::Range;

use super::lanes::{Lanes, Words};
use super::plan::Plan;
use crate::category::PLAY;
use crate::{Card, Rank, Suit};

/// A *view* counts all cards, or those of one suit. It has a counter for each rank, and these.
pub const NOTHING: usize = Rank::COUNT;
pub const CARDS: usize = Rank::COUNT + 1;
pub const ROYALS: usize = Rank::COUNT + 2;
const VIEW: usize = 16;
pub const VIEWS: usize = 1 + Suit::COUNT;

/// The offset of a counter without shared cards: the plane for "at least none".
const BASE_OFFSET: u8 = 5;
/// Masking an offset with this changes nothing, but proves to the compiler that it is in bounds.
const OFFSET_MASK: u8 = 7;
const PLANES: usize = OFFSET_MASK as usize + PLAY + 1;

const _: () = assert!(ROYALS < VIEW);
// An offset stops at zero, which must mean that the shared cards reach every count.
const _: () = assert!(BASE_OFFSET as usize == PLAY);
const _: () = assert!(BASE_OFFSET <= OFFSET_MASK && (OFFSET_MASK + 1).is_power_of_two());

/// The counters that one card adds to.
pub struct Counters {
    pub rank: Option<Rank>,
    /// The views of its suits.
    pub suits: Range<usize>,
    flags: Offsets,
    list: Vec<usize>,
}

impl Counters {
    pub fn of(card: Card, suits: &[Suit]) -> Self {
        let suits = match card {
            Card::Plain(_, suit) => {
                let view = 1 + suits.partition_point(|&other| other < suit);
                view..view + 1
            }
            Card::Wild(_) => 1..1 + suits.len().max(1),
            Card::Joker | Card::Stone => 0..0,
        };
        let mut list = Vec::new();
        if let Some(rank) = card.rank() {
            list.push(rank.index());
            for view in suits.clone().map(|view| view * VIEW) {
                list.extend([view + rank.index(), view + CARDS]);
                list.extend((rank >= Rank::TEN).then_some(view + ROYALS));
            }
        }
        let flags = Offsets(std::array::from_fn(|counter| list.contains(&counter).into()));
        Self { rank: card.rank(), suits, flags, list }
    }
}

/// The cards that all lanes share, as an offset for each counter. Padded to whole registers.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Offsets([u8; (VIEWS * VIEW).next_multiple_of(64)]);

impl Offsets {
    pub const EMPTY: Self = Self([BASE_OFFSET; _]);

    #[inline(always)]
    pub fn with(mut self, card: &Counters) -> Self {
        for (offset, flag) in self.0.iter_mut().zip(card.flags.0) {
            *offset = offset.saturating_sub(flag);
        }
        self
    }
}

pub struct Block<V> {
    counters: Box<[[V; PLANES]; VIEWS * VIEW]>,
    /// For each card, the lanes that hold it.
    holders: Vec<Words>,
}

impl<V: Lanes> Block<V> {
    #[inline(always)]
    pub fn new(plan: &Plan) -> Self {
        const { assert!(V::COUNT <= 8 * size_of::<Words>() && V::COUNT.is_multiple_of(64)) };
        let mut counter = [V::none(); PLANES];
        counter[..=BASE_OFFSET.into()].fill(V::all());
        let counters = vec![counter; VIEWS * VIEW].try_into().unwrap_or_else(|_| unreachable!());
        Self { counters, holders: vec![Words::default(); plan.cards.len() + V::COUNT] }
    }

    #[inline(always)]
    pub fn build(&mut self, plan: &Plan, block: u64) {
        let cards = self.place_cards(plan.first_combination(block)).min(plan.cards.len());
        let at_least_none = usize::from(BASE_OFFSET);
        for counter in &mut self.counters[..(1 + plan.suits) * VIEW] {
            counter[at_least_none + 1..=at_least_none + PLAY].fill(V::none());
        }
        for (card, holders) in plan.cards[..cards].iter().zip(&self.holders) {
            let holders = V::load(&holders.0);
            if holders.is_empty() {
                continue;
            }
            for &counter in &card.list {
                let planes = &mut self.counters[counter][at_least_none..];
                for count in (1..=PLAY).rev() {
                    planes[count] = planes[count] | planes[count - 1] & holders;
                }
            }
        }
    }

    /// Fills the lanes with combinations in colex order, and returns how many cards they span.
    /// The last block may run past the deck; those lanes are never counted.
    fn place_cards(&mut self, mut chosen: Vec<usize>) -> usize {
        if chosen.is_empty() {
            return 0;
        }
        let span = chosen[chosen.len() - 1] + V::COUNT;
        self.holders[..span].fill(Words::default());
        let mut lane = 0;
        while lane < V::COUNT {
            // The lowest card runs up to the next one while the others stand still.
            let run = chosen.get(1).map_or(V::COUNT, |next| next - chosen[0]).min(V::COUNT - lane);
            for step in 0..run {
                self.holders[chosen[0] + step].set(lane + step);
            }
            let lanes = Words::range(lane, lane + run);
            for &card in &chosen[1..] {
                self.holders[card].include(&lanes);
            }
            lane += run;
            chosen[0] = 0;
            for place in 1..chosen.len() {
                if chosen.get(place + 1) != Some(&(chosen[place] + 1)) {
                    chosen[place] += 1;
                    break;
                }
                chosen[place] = place;
            }
        }
        span
    }

    /// The counters of all cards (view 0) or of one suit (from 1), with the shared cards added.
    #[inline(always)]
    pub fn view<'a>(&'a self, view: usize, shared: &'a Offsets) -> View<'a, V> {
        View {
            index: view,
            counters: &self.counters.as_chunks().0[view],
            offsets: &shared.0.as_chunks().0[view],
        }
    }
}

#[derive(Clone, Copy)]
pub struct View<'a, V> {
    pub index: usize,
    counters: &'a [[V; PLANES]; VIEW],
    offsets: &'a [u8; VIEW],
}

impl<V: Lanes> View<'_, V> {
    /// The lanes in which `counter` has reached `count`, which is at most five.
    #[inline(always)]
    pub fn at_least(self, count: usize, counter: usize) -> V {
        self.counters[counter][usize::from(self.offsets[counter] & OFFSET_MASK) + count]
    }

    /// Whether the cards that all lanes share count toward `counter`.
    #[inline(always)]
    pub fn has_shared_card(self, counter: usize) -> bool {
        self.offsets[counter] < BASE_OFFSET
    }
}
