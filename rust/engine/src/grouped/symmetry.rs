//! Symmetry reduction: states that differ by a permutation of the suits share a canonical form.
//!
//! A move changes a suit's state in the same way whichever suit that is. So the dynamic program
//! sorts the suit states, and works out each move once for the sorted *key*. A place in the key is
//! a *slot*. But the number of ways to make a move does depend on the suit, if the deck is uneven.
//! So a key has one count for each *assignment* of suits to slots, and a move carries those counts
//! to the next key by a sparse matrix, a [`Transfer`].
//!
//! Two things keep assignments few. Slots with equal states form a *group*, and an assignment only
//! says which group each suit is in. Suits with the very same cards form a *symmetry class*, and
//! swapping them gives no new assignment. The standard deck therefore has one for every key.
//!
//! # Example
//!
//! The deck has `2s 2s 2s 2h 2d 3s 3h 3d` and higher cards, with hearts and diamonds alike. All
//! three suits are tracked for a flush, and a suit's state is the number of cards that it lacks.
//!
//! ```text
//! drawn            key        assignment                     count
//! nothing          (5, 5, 5)  the only one                   1
//! one two          (5, 5, 4)  spades lack 4                  3    any 2s
//!                             a red suit lacks 4             2    2h or 2d
//! then one three   (5, 5, 3)  spades lack 3                  3    2s 3s
//!                             a red suit lacks 3             2    2h 3h, 2d 3d
//!                  (5, 4, 4)  spades and a red suit lack 4   8    2s 3h, 2s 3d, 2h 3s, 2d 3s
//!                             both red suits lack 4          2    2h 3d, 2d 3h
//! ```
//!
//! The 5 × 3 = 15 draws end in two keys with two counts each, instead of six unsorted states.
//!
//! # Segments
//!
//! Eight unlike suits can have 8! assignments, most with a count of zero. So the key is sorted only
//! within each *segment* of slots. There is either one segment for all suits, as above, or one for
//! each symmetry class, which leaves one assignment to a key. [`Columns::new`] chooses.

use std::array::from_fn;
use std::collections::hash_map::Entry;
use std::hash::{Hash, Hasher};
use std::iter::repeat;
use std::ops::Range;
use std::sync::Arc;

use everyhand_runtime::{Control, Pascal, Reservation, binomial};
use rustc_hash::FxHashMap;

use super::automaton::{ACCEPT, State};
use super::columns::{Column, Columns, MAX_UNLIKE_SUITS};
use super::states::{Fields, Key, Ring};
use crate::job::MAX_CARDS;
use crate::{Result, Suit};

// A set of slots is a `u16`, and so is a multiplicity (at most 16 choose 8). `slots` keeps a slot
// for each group in the nibbles of a `u64`.
const _: () = assert!(Suit::LIMIT <= 16);
// The index of an assignment, which is below 8!, is a `u16`.
const _: () = assert!(MAX_UNLIKE_SUITS <= 8);
// A segment's tag lies above the suit state in an `i32`.
const _: () = assert!(State::BITS + Suit::LIMIT.ilog2() < i32::BITS);
// An `Amount` is a number of cards and a flag.
const _: () = assert!(MAX_CARDS < 1 << (u16::BITS - 1));

/// For each slot or each suit, its group, named by the first slot of that group.
pub type Groups<const SLOTS: usize> = [u8; SLOTS];

/// For each slot, high bits to put above its state, so that one sort keeps the segments in order.
pub type SegmentTags<const SLOTS: usize> = [i32; SLOTS];

pub fn segment_tags<const SLOTS: usize>(segments: &[Range<usize>]) -> SegmentTags<SLOTS> {
    let mut tags = [0; SLOTS];
    tags.iter_mut().zip(0..).for_each(|(tag, slot)| *tag = -slot << State::BITS);
    for segment in segments.iter().filter(|segment| !segment.is_empty()) {
        let tag = tags[segment.start];
        tags[segment.clone()].fill(tag);
    }
    tags
}

/// The group that each suit state has after sorting. Loops of a fixed length make this a few
/// vector instructions.
#[inline]
pub fn groups_of<const SLOTS: usize>(
    suit_states: Key<SLOTS>,
    tags: &SegmentTags<SLOTS>,
) -> Groups<SLOTS> {
    let tagged: [i32; SLOTS] = from_fn(|slot| tags[slot] | i32::from(suit_states[slot]));
    let mut higher = [0_i32; SLOTS];
    for other in tagged {
        higher = from_fn(|slot| higher[slot] + i32::from(other > tagged[slot]));
    }
    from_fn(|slot| higher[slot].to_le_bytes()[0])
}

/// Sorts the suit states of each segment, highest first. Also gives the group that each joins.
#[inline]
pub fn canonical_form<const SLOTS: usize>(
    suit_states: Key<SLOTS>,
    tags: &SegmentTags<SLOTS>,
) -> (Key<SLOTS>, Groups<SLOTS>) {
    let (mut key, groups) = (suit_states, groups_of(suit_states, tags));
    for (slot, suit_state) in slots(groups).into_iter().zip(suit_states) {
        key[slot] = suit_state;
    }
    (key, groups)
}

/// A bit for each slot that is tracked.
pub fn tracked<const SLOTS: usize>(key: &Key<SLOTS>) -> u16 {
    key.iter().rev().fold(0, |bits, &suit_state| bits << 1 | u16::from(suit_state != ACCEPT))
}

/// Exactly this many cards, or at least this many. Packed, since it is part of a hot key.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Amount(u16);

impl Amount {
    #[expect(clippy::cast_possible_truncation, reason = "a deck has at most 1,000 cards")]
    pub fn new(cards: usize, or_more: bool) -> Self {
        Self((cards as u16) << 1 | u16::from(or_more))
    }

    fn cards(self) -> usize {
        (self.0 >> 1).into()
    }

    fn or_more(self) -> bool {
        self.0 & 1 == 1
    }
}

/// How the plain cards drawn of one rank are distributed among the slots.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Distribution<const SLOTS: usize> {
    pub layer: usize,
    pub plain: usize,
    pub groups: Groups<SLOTS>,
    pub tracked: u16,
    /// For each tracked slot, its cards, held ones included.
    pub own: [Amount; SLOTS],
}

impl<const SLOTS: usize> Hash for Distribution<SLOTS> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_usize(self.plain << 22 | self.layer << 16 | usize::from(self.tracked));
        for &groups in self.groups.as_chunks().0 {
            hasher.write_u64(u64::from_le_bytes(groups));
        }
        Fields(self.own.map(|own| own.0)).hash(hasher);
    }
}

/// A sparse matrix from one key's counts to another's: the count of assignment `i` is multiplied
/// by `ways[i]` and added to that of assignment `to[i]`.
pub struct Transfer<'a, N> {
    pub ways: &'a [N],
    pub to: &'a [u16],
    /// How many assignments the other key has.
    pub width: usize,
}

/// One thread's cache of transfers.
pub struct TransferCache<'a, N, const SLOTS: usize> {
    columns: &'a Columns,
    pascal: &'a Pascal<N>,
    /// By the groups of the slots: the sorted assignments, each as the group of each suit.
    lists: Lists<SLOTS>,
    index_maps: FxHashMap<(Groups<SLOTS>, Groups<SLOTS>), IndexMap>,
    /// The ways to draw a distribution, by assignment. Empty if they are all zero.
    ways: FxHashMap<Distribution<SLOTS>, Box<[N]>>,
    bytes: usize,
    memory: Reservation<'a>,
}

impl<'a, N: Ring, const SLOTS: usize> TransferCache<'a, N, SLOTS> {
    pub fn new(columns: &'a Columns, pascal: &'a Pascal<N>, control: &'a Control) -> Self {
        let (lists, index_maps, ways) = Default::default();
        Self { columns, pascal, lists, index_maps, ways, bytes: 0, memory: control.reserve() }
    }

    /// For each assignment of at most two groups to a segment, the sets of suits
    /// that it stands for. These are the first counts, when a suit is only tracked or not.
    pub fn multiplicities(&mut self, groups: Groups<SLOTS>) -> Vec<N> {
        let columns = self.columns;
        let choices = |assignment: &Groups<SLOTS>| {
            let per_class = columns.symmetry_classes.iter().map(|class| {
                let first_group = class
                    .clone()
                    .filter(|&suit| assignment[suit] == assignment[class.start])
                    .count();
                binomial(class.len(), first_group).unwrap_or(0)
            });
            N::widened(u16::try_from(per_class.product::<u128>()).expect("at most 16 choose 8"))
        };
        list(&mut self.lists, columns, groups).iter().map(choices).collect()
    }

    /// The transfer when the slots take `distribution` and then join the groups in `joins`.
    #[inline]
    pub fn transfer(
        &mut self,
        distribution: &Distribution<SLOTS>,
        joins: Groups<SLOTS>,
    ) -> Result<Option<Transfer<'_, N>>> {
        let Self { columns, pascal, lists, index_maps, ways, bytes, memory } = self;
        let mut count_bytes = |more: usize| {
            *bytes += more + 4 * size_of::<Distribution<SLOTS>>();
            memory.set(*bytes)
        };
        let ways = match ways.entry(*distribution) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let assignments = list(lists, columns, distribution.groups);
                let ways_of = |&assignment| {
                    ways_to_draw(
                        &columns.layers[distribution.layer],
                        distribution,
                        slots(assignment),
                        pascal,
                    )
                };
                let all: Box<[N]> = assignments.iter().map(ways_of).collect();
                count_bytes(size_of_val(&*all))?;
                new.insert(if all.iter().all(|&ways| ways == N::from(0)) {
                    Box::default()
                } else {
                    all
                })
            }
        };
        if ways.is_empty() {
            return Ok(None);
        }
        let (to, width) = match index_maps.entry((distribution.groups, joins)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                count_bytes(ways.len() * size_of::<u16>())?;
                new.insert(index_map(lists, columns, distribution.groups, joins))
            }
        };
        Ok(Some(Transfer { ways, to, width: *width }))
    }
}

/// What each assignment becomes, and how many assignments the new groups have.
type IndexMap = (Box<[u16]>, usize);
type Lists<const SLOTS: usize> = FxHashMap<Groups<SLOTS>, Arc<[Groups<SLOTS>]>>;

/// Every assignment for these groups. Within a symmetry class, the groups ascend.
fn list<const SLOTS: usize>(
    lists: &mut Lists<SLOTS>,
    columns: &Columns,
    groups: Groups<SLOTS>,
) -> Arc<[Groups<SLOTS>]> {
    let all = || {
        let mut assignments = vec![groups];
        let mixed = columns.segments.iter().filter(|run| !columns.symmetry_classes.contains(run));
        // Fixes one suit at a time, by swapping each later group into its place.
        for (suit, end) in mixed.flat_map(|segment| segment.clone().zip(repeat(segment.end))) {
            let swaps = |assignment: Groups<SLOTS>| {
                (suit..end).map(move |other| {
                    let mut swapped = assignment;
                    swapped.swap(suit, other);
                    swapped[suit + 1..end].sort_unstable();
                    swapped
                })
            };
            let continues_class =
                columns.symmetry_classes.iter().any(|class| class.start < suit && suit < class.end);
            let is_canonical = |assignment: &Groups<SLOTS>| {
                !continues_class || assignment[suit - 1] <= assignment[suit]
            };
            assignments = assignments.into_iter().flat_map(swaps).filter(is_canonical).collect();
            assignments.dedup();
        }
        assignments.into()
    };
    lists.entry(groups).or_insert_with(all).clone()
}

/// Each suit's slot: the suits of a group take its slots in order.
#[inline]
fn slots<const SLOTS: usize>(assignment: Groups<SLOTS>) -> [usize; SLOTS] {
    // A nibble for each group: its next free slot. Only the last group's can carry, when full.
    let mut free: u64 = 0xFEDC_BA98_7654_3210;
    from_fn(|suit| {
        let shift = 4 * assignment[suit];
        let slot = (free >> shift & 15) as usize % SLOTS;
        free = free.wrapping_add(1 << shift);
        slot
    })
}

/// The ways to draw a distribution. The suits that are not tracked take the rest as one pool.
fn ways_to_draw<N: Ring, const SLOTS: usize>(
    column: &Column,
    distribution: &Distribution<SLOTS>,
    slots: [usize; SLOTS],
    pascal: &Pascal<N>,
) -> N {
    let (mut ways, mut left, mut pool) = (N::from(1), distribution.plain, column.deck.plain);
    // The copies and the fewest drawn, of each suit that may take more.
    let mut open = Vec::new();
    for (suit, slot) in
        slots.into_iter().enumerate().filter(|&(_, slot)| distribution.tracked >> slot & 1 == 1)
    {
        let (amount, copies, held) =
            (distribution.own[slot], column.deck.by_suit[suit], column.held.by_suit[suit]);
        let drawn = amount.cards().saturating_sub(held);
        if drawn > left.min(copies) || (held > amount.cards() && !amount.or_more()) {
            return N::from(0);
        }
        left -= drawn;
        match (amount.or_more(), drawn) {
            (true, 0) => continue,
            (true, _) => open.push((copies, drawn)),
            (false, _) => ways = ways.times(pascal.choose(copies, drawn)),
        }
        pool -= copies;
    }
    if open.is_empty() {
        return ways.times(pascal.choose(pool, left));
    }
    let mut by_cards: Vec<_> = (0..=left).map(|cards| pascal.choose(pool, cards)).collect();
    for (copies, drawn) in open {
        for cards in (0..=left).rev() {
            let terms = (0..=cards)
                .map(|more| pascal.choose(copies, drawn + more).times(by_cards[cards - more]));
            by_cards[cards] = terms.fold(N::from(0), N::plus);
        }
    }
    ways.times(by_cards[left])
}

/// The index map when the slots, now in `groups`, join those in `joins`.
fn index_map<const SLOTS: usize>(
    lists: &mut Lists<SLOTS>,
    columns: &Columns,
    groups: Groups<SLOTS>,
    joins: Groups<SLOTS>,
) -> IndexMap {
    let mut new_groups = joins;
    new_groups.sort_unstable();
    let targets = list(lists, columns, new_groups);
    let target = |&assignment| {
        let mut joined = slots(assignment).map(|slot| joins[slot]);
        for class in &columns.symmetry_classes {
            joined[class.clone()].sort_unstable();
        }
        u16::try_from(targets.partition_point(|other| *other < joined))
            .expect("at most 8! assignments")
    };
    (list(lists, columns, groups).iter().map(target).collect(), targets.len())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Job, Kind, Rank, Rules};

    /// The counts after the suit in `slot` draws the only card of `layer`.
    fn draw_one(layer: usize, slot: usize, lacking: [State; 3], counts: &[u64]) -> Vec<u64> {
        let cards = [(0, 0), (0, 0), (0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2)];
        let deck = cards.map(|(r, s)| Kind::Plain(Rank::new(r).unwrap(), Suit::new(s).unwrap()));
        let columns = Columns::new(&Job::listing(&deck, &[], Rules::default()).unwrap(), 2);
        let (pascal, control) = (Pascal::new(8, 2, u64::plus), Control::new(1, usize::MAX));
        let tags = segment_tags(&columns.segments);
        let mut key: Key<8> = from_fn(|slot| *lacking.get(slot).unwrap_or(&ACCEPT));
        let distribution = Distribution {
            layer,
            plain: 1,
            groups: groups_of(key, &tags),
            tracked: tracked(&key),
            own: from_fn(|other| Amount::new(usize::from(other == slot), false)),
        };
        key[slot] -= 1;
        let mut cache = TransferCache::new(&columns, &pascal, &control);
        let transfer = cache.transfer(&distribution, groups_of(key, &tags)).unwrap().unwrap();
        let mut next = vec![0; transfer.width];
        for ((count, ways), &to) in counts.iter().zip(transfer.ways).zip(transfer.to) {
            next[usize::from(to)] += count * ways;
        }
        next
    }

    #[test]
    fn the_example_in_the_module_documentation_holds() {
        let sum = |parts: &[Vec<u64>]| [0, 1].map(|at| parts.iter().map(|part| part[at]).sum());
        let after_two = sum(&[0, 1, 2].map(|slot| draw_one(0, slot, [5, 5, 5], &[1])));
        assert_eq!(after_two, [3, 2]);
        assert_eq!(draw_one(1, 2, [5, 5, 4], &after_two), [3, 2]);
        assert_eq!(sum(&[0, 1].map(|slot| draw_one(1, slot, [5, 5, 4], &after_two))), [8, 2]);
    }
}
