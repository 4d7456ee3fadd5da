//! Symmetry reduction: states that differ by a permutation of the suits share a canonical form.
//!
//! A move changes a suit's state in the same way whichever suit that is. So the dynamic program
//! sorts the suit states, and works out each move once for the sorted *key*. A place in the key is
//! a *slot*. But the number of ways to make a move does depend on the suit, if the deck is uneven.
//! So a key has one count for each *assignment* of suits to slots, and a move carries those counts
//! to the next key by a sparse matrix, a *transfer*.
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
use std::iter::repeat;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::automaton::State;
use super::columns::{Columns, MAX_UNLIKE_SUITS};
use super::states::Key;
use crate::Suit;

// `Amounts` and `slots` keep a nibble for each slot in a `u64`.
const _: () = assert!(Suit::LIMIT <= 16);
// The index of an assignment, which is below 8!, is a `u16`.
const _: () = assert!(MAX_UNLIKE_SUITS <= 8);
// A segment's tag lies above the suit state in an `i32`.
const _: () = assert!(State::BITS + Suit::LIMIT.ilog2() < i32::BITS);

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

/// The key of [`canonical_form`] alone, by an odd-even transposition sort.
#[inline]
pub fn sorted<const SLOTS: usize>(key: Key<SLOTS>, tags: &SegmentTags<SLOTS>) -> Key<SLOTS> {
    let mut tagged: [i32; SLOTS] = from_fn(|slot| tags[slot] | i32::from(key[slot]));
    for round in 0..SLOTS {
        for [left, right] in tagged[round % 2..].as_chunks_mut().0 {
            (*left, *right) = ((*left).max(*right), (*left).min(*right));
        }
    }
    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "drops the tag")]
    tagged.map(|tagged| tagged as State)
}

/// The assignments that are known, by the groups of the slots.
pub type Lists<const SLOTS: usize> = FxHashMap<Groups<SLOTS>, Arc<[Groups<SLOTS>]>>;

/// Every assignment for these groups. Within a symmetry class, the groups ascend.
pub fn list<const SLOTS: usize>(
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
pub fn slots<const SLOTS: usize>(assignment: Groups<SLOTS>) -> [usize; SLOTS] {
    // A nibble for each group: its next free slot. Only the last group's can carry, when full.
    let mut free: u64 = 0xFEDC_BA98_7654_3210;
    from_fn(|suit| {
        let shift = 4 * assignment[suit];
        let slot = (free >> shift & 15) as usize % SLOTS;
        free = free.wrapping_add(1 << shift);
        slot
    })
}
