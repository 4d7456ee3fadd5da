//! Which suit has which goal.
//!
//! The walk knows goals by their *seats*, sorted, and not by suit, since goals move alike in
//! every suit. Only the number of ways differs, so a state keeps a number for each *seating* of
//! the suits. This module says how those numbers flow in a move. Suits with equal goals, and twin
//! suits, can swap seats freely, so a regular deck has a single seating. Seats are shared only
//! within a *bench* of suits, which is either all of them or a run of twins.

use std::array::from_fn;
use std::collections::hash_map::Entry;
use std::hash::{Hash, Hasher};
use std::iter::repeat;
use std::ops::Range;
use std::sync::Arc;

use everyhand_runtime::{Control, Pascal, Reservation, binomial};
use rustc_hash::FxHashMap;

use super::automaton::{MADE, State};
use super::columns::{Column, Columns};
use super::ring::Ring;
use super::states::Key;
use crate::{Result, Suit};

/// For each seat or each suit, the first seat of its bench that has the same goal.
pub type Groups = [u8; Suit::COUNT];

/// For each seat, a number above any goal that is lower for each later bench.
pub type BenchTags = [i32; Suit::COUNT];

pub fn bench_tags(benches: &[Range<usize>]) -> BenchTags {
    let mut tags = [0, -1, -2, -3, -4, -5, -6, -7].map(|tag| tag << State::BITS);
    for bench in benches.iter().filter(|bench| !bench.is_empty()) {
        let tag = tags[bench.start];
        tags[bench.clone()].fill(tag);
    }
    tags
}

/// The group that each goal joins. Loops of a fixed length make this a few vector instructions.
#[inline]
pub fn groups_of(goals: Key, tags: &BenchTags) -> Groups {
    let tagged: [i32; Suit::COUNT] = from_fn(|seat| tags[seat] | i32::from(goals[seat]));
    let mut higher = [0_i32; Suit::COUNT];
    for other in tagged {
        higher = from_fn(|seat| higher[seat] + i32::from(other > tagged[seat]));
    }
    from_fn(|seat| higher[seat].to_le_bytes()[0])
}

/// Sorts the goals of each bench, highest first. Also gives the group that each goal joins.
#[inline]
pub fn seated(goals: Key, tags: &BenchTags) -> (Key, Groups) {
    let (mut key, groups) = (goals, groups_of(goals, tags));
    for (seat, goal) in seats(groups).into_iter().zip(goals) {
        key[seat] = goal;
    }
    (key, groups)
}

/// A bit for each seat that is watched.
pub fn watched(key: &Key) -> u8 {
    key.iter().rev().fold(0, |bits, &goal| bits << 1 | u8::from(goal != MADE))
}

/// So many cards, or at least so many. Packed, since it is part of a hot key.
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

/// The plain cards of one rank, shared out among the seats.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Share {
    pub layer: usize,
    pub plain: usize,
    pub groups: Groups,
    pub watched: u8,
    /// For each watched seat, its cards, held ones included.
    pub own: [Amount; Suit::COUNT],
}

impl Hash for Share {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_usize(self.plain << 12 | self.layer << 8 | usize::from(self.watched));
        hasher.write_u64(u64::from_le_bytes(self.groups));
        hasher
            .write_u128(self.own.iter().rev().fold(0, |word, own| word << 16 | u128::from(own.0)));
    }
}

/// How the numbers of one state flow to another. The slices have an entry for each seating.
pub struct Flow<'a, N> {
    pub ways: &'a [N],
    pub to: &'a [u16],
    /// The seatings of the other state.
    pub width: usize,
}

/// One thread's memo of flows.
pub struct Seatings<'a, N> {
    columns: &'a Columns,
    pascal: &'a Pascal<N>,
    /// By the groups of the seats: each seating, as the group of each suit, in sorted order.
    lists: Lists,
    routes: FxHashMap<(Groups, Groups), Route>,
    /// Empty where no seating allows the share.
    ways: FxHashMap<Share, Box<[N]>>,
    bytes: usize,
    memory: Reservation<'a>,
}

impl<'a, N: Ring> Seatings<'a, N> {
    pub fn new(columns: &'a Columns, pascal: &'a Pascal<N>, control: &'a Control) -> Self {
        let (lists, routes, ways) = Default::default();
        Self { columns, pascal, lists, routes, ways, bytes: 0, memory: control.reserve() }
    }

    /// For each seating of at most two groups to a bench, the choices of suits that it stands for.
    pub fn multiplicities(&mut self, groups: Groups) -> Vec<N> {
        let columns = self.columns;
        let choices = |seating: &Groups| {
            let per_run = columns.twins.iter().map(|twins| {
                let first_group =
                    twins.clone().filter(|&suit| seating[suit] == seating[twins.start]).count();
                binomial(twins.len(), first_group).unwrap_or(0)
            });
            N::from(u8::try_from(per_run.product::<u128>()).expect("at most 8 choose 4"))
        };
        list(&mut self.lists, columns, groups).iter().map(choices).collect()
    }

    /// The flow when the seats take `share` and then join the groups in `joins`.
    #[inline]
    pub fn flow(&mut self, share: &Share, joins: Groups) -> Result<Option<Flow<'_, N>>> {
        let Self { columns, pascal, lists, routes, ways, bytes, memory } = self;
        let mut count_bytes = |more: usize| {
            *bytes += more + 4 * size_of::<Share>();
            memory.set(*bytes)
        };
        let ways = match ways.entry(*share) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let seatings = list(lists, columns, share.groups);
                let ways_of =
                    |&seating| deal(&columns.ranks[share.layer], share, seats(seating), pascal);
                let all: Box<[N]> = seatings.iter().map(ways_of).collect();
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
        let (to, width) = match routes.entry((share.groups, joins)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                count_bytes(ways.len() * size_of::<u16>())?;
                new.insert(route(lists, columns, share.groups, joins))
            }
        };
        Ok(Some(Flow { ways, to, width: *width }))
    }
}

/// What each seating becomes, and how many seatings the new groups have.
type Route = (Box<[u16]>, usize);
type Lists = FxHashMap<Groups, Arc<[Groups]>>;

fn list(lists: &mut Lists, columns: &Columns, groups: Groups) -> Arc<[Groups]> {
    let all = || {
        let mut seatings = vec![groups];
        // Settles one suit at a time, by swapping each later group into its place.
        for (suit, end) in
            columns.benches.iter().flat_map(|bench| bench.clone().zip(repeat(bench.end)))
        {
            let swaps = |seating: Groups| {
                (suit..end).map(move |other| {
                    let mut swapped = seating;
                    swapped.swap(suit, other);
                    swapped[suit + 1..end].sort_unstable();
                    swapped
                })
            };
            let follows_twin =
                columns.twins.iter().any(|twins| twins.start < suit && suit < twins.end);
            let is_canonical =
                |seating: &Groups| !follows_twin || seating[suit - 1] <= seating[suit];
            seatings = seatings.into_iter().flat_map(swaps).filter(is_canonical).collect();
            seatings.dedup();
        }
        seatings.into()
    };
    lists.entry(groups).or_insert_with(all).clone()
}

/// Each suit's seat: the suits of a group take its seats in order.
#[inline]
fn seats(seating: Groups) -> [usize; Suit::COUNT] {
    // A byte for each group: its next free seat.
    let mut free = u64::from_le_bytes([0, 1, 2, 3, 4, 5, 6, 7]);
    from_fn(|suit| {
        let shift = 8 * seating[suit];
        let seat = (free >> shift & 7) as usize;
        free += 1 << shift;
        seat
    })
}

/// The ways to draw a share. The suits that are not watched take the rest as one pool.
fn deal<N: Ring>(
    column: &Column,
    share: &Share,
    seats: [usize; Suit::COUNT],
    pascal: &Pascal<N>,
) -> N {
    let (mut ways, mut left, mut pool) = (N::from(1), share.plain, column.deck.all_plain());
    // The copies and the fewest drawn, of each suit that may take more.
    let mut open = Vec::new();
    for (suit, seat) in
        seats.into_iter().enumerate().filter(|&(_, seat)| share.watched >> seat & 1 == 1)
    {
        let (amount, copies, held) =
            (share.own[seat], column.deck.plain[suit], column.held.plain[suit]);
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

/// The route when the seats, now in `groups`, join those in `joins`.
fn route(lists: &mut Lists, columns: &Columns, groups: Groups, joins: Groups) -> Route {
    let mut new_groups = joins;
    new_groups.sort_unstable();
    let targets = list(lists, columns, new_groups);
    let target = |&seating| {
        let mut joined = seats(seating).map(|seat| joins[seat]);
        for twins in &columns.twins {
            joined[twins.clone()].sort_unstable();
        }
        u16::try_from(targets.partition_point(|other| *other < joined))
            .expect("at most 8! seatings")
    };
    (list(lists, columns, groups).iter().map(target).collect(), targets.len())
}
