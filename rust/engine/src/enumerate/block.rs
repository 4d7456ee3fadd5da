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
use crate::rules::USUAL_RANKS;
use crate::{Kind, Rank, Rules, Suit};

/// A *view* counts all cards, or those of one suit. It has these counters, then one for each rank.
pub const NOTHING: usize = 0;
pub const CARDS: usize = 1;
pub const ROYALS: usize = 2;
pub const FIRST_RANK: usize = 3;

/// One more than the ranks that a Shortcut run can span from a low ace.
const FEWEST_PADDED: usize = 2 * (PLAY - 1) + 1;

/// The bytes of a cache line, and of the widest register.
const LINE: usize = 64;

/// The offset of a counter without shared cards: the plane for "at least none".
const BASE_OFFSET: u8 = 5;
/// Masking an offset with this changes nothing, but proves to the compiler that it is in bounds.
const OFFSET_MASK: u8 = 7;
const PLANES: usize = OFFSET_MASK as usize + PLAY + 1;

// An offset stops at zero, which must mean that the shared cards reach every count.
const _: () = assert!(BASE_OFFSET as usize == PLAY);
const _: () = assert!(BASE_OFFSET <= OFFSET_MASK && (OFFSET_MASK + 1).is_power_of_two());

/// How many ranks and suits have counters.
#[derive(Clone, Copy)]
pub struct Layout {
    pub ranks: usize,
    pub suits: usize,
}

impl Layout {
    /// What the unrolled circuit is compiled for. It serves fewer suits too.
    pub const USUAL: Self = Self { ranks: USUAL_RANKS, suits: 11 };
    pub const LARGEST: Self = Self { ranks: Rank::LIMIT, suits: Suit::LIMIT };

    /// Slightly fewer ranks are padded with empty ones, which costs less than looping. A joker
    /// would fill those, and a run that can reach from ace to ace needs the loops.
    pub fn new(rules: &Rules, suits: usize, jokers: usize) -> Self {
        let is_padded = jokers == 0 && (FEWEST_PADDED..USUAL_RANKS).contains(&rules.ranks);
        Self { ranks: if is_padded { USUAL_RANKS } else { rules.ranks }, suits }
    }

    pub fn is_usual(self) -> bool {
        self.ranks == Self::USUAL.ranks && self.suits <= Self::USUAL.suits
    }

    pub const fn views(self) -> usize {
        1 + self.suits
    }

    const fn counters_per_view(self) -> usize {
        FIRST_RANK + self.ranks
    }

    const fn counters(self) -> usize {
        self.views() * self.counters_per_view()
    }
}

/// The counters that one card adds to.
pub struct Counters {
    pub rank: Option<Rank>,
    /// The views of its suits.
    pub suits: Range<usize>,
    flags: Offsets,
    list: Vec<usize>,
}

impl Counters {
    pub fn of(kind: Kind, suits: &[Suit], rules: &Rules, layout: Layout) -> Self {
        let suits = match (kind, kind.suit()) {
            (_, Some(suit)) => {
                let view = 1 + suits.partition_point(|&other| other < suit);
                view..view + 1
            }
            (Kind::Wild(_), _) => 1..layout.views(),
            _ => 0..0,
        };
        let rank = kind.rank().map(Rank::index);
        let of_rank = rank.map(|rank| FIRST_RANK + rank);
        let royals = (rank >= Some(rules.lowest_royal())).then_some(ROYALS);
        let mut list = Vec::from_iter(of_rank);
        for first in suits.clone().map(|view| view * layout.counters_per_view()) {
            list.extend([of_rank, Some(CARDS), royals].iter().flatten().map(|own| first + own));
        }
        let mut flags = Offsets([0; _]);
        for &counter in &list {
            flags.0[counter] = 1;
        }
        Self { rank: kind.rank(), suits, flags, list }
    }
}

/// The cards that all lanes share, as an offset for each counter. Padded to whole registers.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Offsets([u8; Layout::LARGEST.counters().next_multiple_of(LINE)]);

impl Offsets {
    pub const EMPTY: Self = Self([BASE_OFFSET; _]);

    /// Writes only the lines that `layout` uses.
    #[inline(always)]
    pub fn set_to_sum(&mut self, before: &Self, card: &Counters, layout: Layout) {
        for line in 0..layout.counters().div_ceil(LINE) {
            let mut offsets: [u8; LINE] = before.0.as_chunks().0[line];
            for (offset, flag) in offsets.iter_mut().zip(card.flags.0.as_chunks::<LINE>().0[line]) {
                *offset = offset.saturating_sub(flag);
            }
            self.0.as_chunks_mut().0[line] = offsets;
        }
    }
}

pub struct Block<V> {
    counters: Vec<[V; PLANES]>,
    /// For each card, the lanes that hold it.
    holders: Vec<Words>,
}

impl<V: Lanes> Block<V> {
    #[inline(always)]
    pub fn new(plan: &Plan) -> Self {
        const { assert!(V::COUNT <= 8 * size_of::<Words>() && V::COUNT.is_multiple_of(64)) };
        let mut counter = [V::none(); PLANES];
        counter[..=BASE_OFFSET.into()].fill(V::all());
        let counters = vec![counter; plan.layout.counters()];
        Self { counters, holders: vec![Words::default(); plan.cards.len() + V::COUNT] }
    }

    #[inline(always)]
    pub fn build(&mut self, plan: &Plan, block: u64) {
        let cards = self.place_cards(plan.first_combination(block)).min(plan.cards.len());
        let at_least_none = usize::from(BASE_OFFSET);
        for counter in &mut self.counters {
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
    pub fn view<'a>(&'a self, view: usize, shared: &'a Offsets, layout: Layout) -> View<'a, V> {
        let length = layout.counters_per_view();
        let first = view * length;
        View {
            index: view,
            counters: &self.counters[first..][..length],
            offsets: &shared.0[first..][..length],
        }
    }
}

#[derive(Clone, Copy)]
pub struct View<'a, V> {
    pub index: usize,
    counters: &'a [[V; PLANES]],
    offsets: &'a [u8],
}

impl<V: Lanes> View<'_, V> {
    /// The counters of the ranks, lowest first. A constant, if the layout was one.
    #[inline(always)]
    pub fn ranks(self) -> Range<usize> {
        FIRST_RANK..self.counters.len()
    }

    /// A view whose ranks are the five from `lowest`. Its other counters mean nothing.
    #[inline(always)]
    pub fn royals(self, lowest: usize) -> Self {
        Self {
            index: self.index,
            counters: &self.counters[lowest..][..FIRST_RANK + PLAY],
            offsets: &self.offsets[lowest..][..FIRST_RANK + PLAY],
        }
    }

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
