//! Equivalence classes of the boards that have a given number of cards of one suit.
//!
//! A *kind* of board is a set of ranks in that suit and a multiset of ranks in the others. For
//! hearts, `2h 7h 9h` with two other kings is one kind, and stands for C(3, 2) = 3 boards. Before
//! the flop, three, four and five hearts have 286 × 91 + 715 × 13 + 1,287 = 36,608 kinds.
//!
//! The strengths of a holding on all kinds lie side by side in an array, its *plane*, so that a
//! showdown is vector arithmetic. A *row* is the part of a plane that is handled in one loop.

use std::array::from_fn;
use std::sync::OnceLock;

use everyhand_runtime::binomial;

use super::projection::Projected;
use super::showdown::{KINDS_AT_ONCE, Row, Showdowns};
use crate::card::{RANKS, SUITS};
use crate::hand::{suited, unsuited};
use crate::spot::{FULL_BOARD, MAX_PLAYERS};
use crate::tables::RANK_KEYS;
use crate::{Card, Spot};

/// With fewer sets of suited ranks than this, a row for each multiset would be too short to help.
const MIN_ROW: usize = 64;
/// The ways to choose from up to four cards.
const CHOOSE: [[i16; 4]; 5] = [[0; 4], [1, 0, 0, 0], [2, 1, 0, 0], [3, 3, 1, 0], [4, 6, 4, 1]];

// A row with flushes sums its boards in an `i16`. Before the flop it is the sets of three to five
// suited ranks, and after the flop at most two cards are to come.
const _: () = assert!(MIN_ROW as u128 <= binomial(RANKS, 3).unwrap());
const _: () = assert!(binomial(RANKS, FULL_BOARD).unwrap() <= i16::MAX as u128);
const _: () = assert!(binomial(Card::COUNT, 2).unwrap() <= i16::MAX as u128);
// A multiset's groups index a table of 64.
const _: () = assert!(SUITS == 4 && SUITS * RANKS < 64);

/// The cards that can still come.
#[derive(Debug, Clone, Copy)]
pub struct Remaining {
    /// A bit for each rank that is left in the suit.
    pub suited: u16,
    /// How many of each rank are left in the other suits.
    pub others: [usize; RANKS],
}

impl Remaining {
    pub fn take(&mut self, rank: usize, suited: bool) {
        self.suited &= !(u16::from(suited) << rank);
        self.others[rank] -= usize::from(!suited);
    }
}

/// Ranks of the other suits.
#[derive(Clone, Copy)]
struct Multiset {
    key: u32,
    /// 4 × rank + copies for each rank in it, then zeros.
    groups: [u8; FULL_BOARD],
}

/// Each ends in a register of padding, since the last of a row may reach past it.
type Plane = OnceLock<Box<[i16]>>;

/// The boards of each kind in a row. One thread reuses it from term to term.
#[derive(Default)]
pub struct Scratch(Vec<i16>);

pub struct Runouts {
    board_key: u32,
    on_board: u16,
    sets: Vec<u16>,
    multisets: Vec<Multiset>,
    /// Strengths without flushes, by the two ranks held. Each is filled when first needed.
    plain: Vec<Plane>,
    /// Strengths of flushes along one row, by the ranks held in the suit.
    flushes: Vec<Plane>,
}

impl Runouts {
    pub fn new(spot: &Spot, on_board: u16, suited: usize) -> Self {
        let mut multisets = Vec::new();
        let empty = Multiset { key: 0, groups: [0; FULL_BOARD] };
        list_multisets(empty, 0, 0, spot.to_come() - suited, &mut multisets);
        let planes = || vec![Plane::new(); (RANKS + 1).pow(2)];
        Self {
            board_key: spot.board.key(),
            on_board,
            sets: sets_of(suited, on_board),
            multisets,
            plain: planes(),
            flushes: planes(),
        }
    }

    pub fn len(&self) -> usize {
        self.sets.len() * self.multisets.len()
    }

    /// The cards of the suit on the full board.
    pub fn suited_on_board(&self) -> usize {
        (self.on_board | self.sets[0]).count_ones() as usize
    }

    pub fn add_without_flushes(
        &self,
        projected: &[Projected],
        remaining: &Remaining,
        scratch: &mut Scratch,
        showdowns: &mut Showdowns,
    ) {
        self.for_each_row(projected, remaining, scratch, |row| showdowns.add(row));
    }

    /// Adds the change that flushes make.
    pub fn add_flushes(
        &self,
        projected: &[Projected],
        remaining: &Remaining,
        scratch: &mut Scratch,
        showdowns: &mut Showdowns,
    ) {
        let flushes = by_player(projected, |projected| self.flush_plane(projected));
        self.for_each_row(projected, remaining, scratch, |row| showdowns.add_change(row, &flushes));
    }

    fn for_each_row(
        &self,
        projected: &[Projected],
        remaining: &Remaining,
        Scratch(boards): &mut Scratch,
        mut visit: impl FnMut(&Row),
    ) {
        // By a multiset's groups. A rank of the suit is there or not; the others have copies.
        let mut ways = [1; 64];
        for (rank, &left) in remaining.others.iter().enumerate() {
            ways[4 * rank + 1..][..4].copy_from_slice(&CHOOSE[left]);
        }
        let ways = |multiset: &Multiset| -> i16 {
            multiset.groups.iter().map(|&group| ways[usize::from(group % 64)]).product()
        };
        let is_left = |&set: &u16| i16::from(set & !remaining.suited == 0);

        let planes = by_player(projected, |projected| self.plain_plane(projected));
        let planes = &planes[..projected.len()];
        boards.clear();
        if self.width() == self.sets.len() {
            boards.extend(self.sets.iter().map(is_left));
            boards.resize(boards.len().next_multiple_of(KINDS_AT_ONCE), 0);
            for (index, copies) in self.multisets.iter().map(ways).enumerate() {
                if copies > 0 {
                    visit(&Row { planes, start: index * self.sets.len(), boards, copies });
                }
            }
        } else {
            if let [_] = self.sets[..] {
                boards.extend(self.multisets.iter().map(ways));
            } else {
                for copies in self.multisets.iter().map(ways) {
                    boards.extend(self.sets.iter().map(|set| copies * is_left(set)));
                }
            }
            boards.resize(boards.len().next_multiple_of(KINDS_AT_ONCE), 0);
            visit(&Row { planes, start: 0, boards, copies: 1 });
        }
    }

    /// The kinds of board in one row.
    fn width(&self) -> usize {
        if self.sets.len() >= MIN_ROW { self.sets.len() } else { self.len() }
    }

    /// A kind with five cards of a rank gets any strength, since no board is of that kind.
    fn plain_plane(&self, projected: Projected) -> &[i16] {
        let [high, low] = projected.cards().map(|(rank, _)| rank);
        self.plain[high * RANKS + low].get_or_init(|| {
            let known = self.board_key.wrapping_add(RANK_KEYS[high]).wrapping_add(RANK_KEYS[low]);
            let keys: Vec<u32> = self.sets.iter().map(|&set| key_of(set, known)).collect();
            let mut plane = Vec::with_capacity(self.len() + KINDS_AT_ONCE);
            for multiset in &self.multisets {
                let strengths = keys.iter().map(|key| unsuited(key.wrapping_add(multiset.key)));
                plane.extend(strengths.map(u16::cast_signed));
            }
            plane.extend([0; KINDS_AT_ONCE]);
            plane.into()
        })
    }

    fn flush_plane(&self, projected: Projected) -> &[i16] {
        let [high, low] = projected.cards().map(|(rank, suited)| if suited { rank + 1 } else { 0 });
        self.flushes[high.max(low) * (RANKS + 1) + high.min(low)].get_or_init(|| {
            let known = self.on_board | projected.suited_ranks();
            let sets = self.sets.iter().cycle().take(self.width());
            sets.map(|set| suited(known | set).cast_signed()).chain([0; KINDS_AT_ONCE]).collect()
        })
    }
}

fn by_player<'a>(
    projected: &[Projected],
    plane: impl Fn(Projected) -> &'a [i16],
) -> [&'a [i16]; MAX_PLAYERS] {
    from_fn(|player| projected.get(player).map_or(&[][..], |&projected| plane(projected)))
}

fn key_of(set: u16, start: u32) -> u32 {
    let keys = RANK_KEYS.iter().enumerate().map(|(rank, key)| key * u32::from(set >> rank & 1));
    keys.fold(start, u32::wrapping_add)
}

/// Every set of `size` ranks that avoids `taken`.
fn sets_of(size: usize, taken: u16) -> Vec<u16> {
    let mut sets = vec![0_u16];
    for _ in 0..size {
        let above = |set: u16| (u16::BITS - set.leading_zeros()) as usize..RANKS;
        let grown = sets.iter().flat_map(|&set| above(set).map(move |rank| set | 1 << rank));
        sets = grown.filter(|set| set & taken == 0).collect();
    }
    sets
}

/// Adds `size` more cards of `lowest` rank or above to the `groups` that `start` has.
fn list_multisets(
    start: Multiset,
    groups: usize,
    lowest: u8,
    size: usize,
    found: &mut Vec<Multiset>,
) {
    if size == 0 {
        return found.push(start);
    }
    for (rank, &key) in (0..).zip(&RANK_KEYS).skip(lowest.into()) {
        let mut more = start;
        for copies in (1..=4).take(size) {
            more.key = more.key.wrapping_add(key);
            more.groups[groups] = 4 * rank + copies;
            list_multisets(more, groups + 1, rank + 1, size - usize::from(copies), found);
        }
    }
}
