//! In how many ways the deck allows each distribution of a move's cards, and what that does to the
//! counts of a key. [`super::symmetry`] explains keys, groups and assignments, with an example.

use std::array::from_fn;
use std::hash::{Hash, Hasher};
use std::ops::Range;

use everyhand_runtime::{Control, Pascal, Reservation, binomial};
use rustc_hash::FxHashMap;

use super::columns::{Column, Columns};
use super::states::Ring;
use super::symmetry::{Groups, Lists, list, slots};
use crate::Result;
use crate::category::PLAY;

/// A nibble for each slot: it has exactly so many plain cards, or at least so many, held ones
/// included. A suit that is not tracked has at least none.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Amounts(u64);

impl Amounts {
    /// A suit has more cards than a play only if the move leaves it no fewer.
    pub fn one(slot: usize, cards: usize, or_more: bool) -> Self {
        Self(((cards.min(PLAY) as u64) << 1 | u64::from(!or_more)) << (4 * slot))
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// The slot's cards, and whether it may have more.
    fn of(self, slot: usize) -> (usize, bool) {
        let nibble = (self.0 >> (4 * slot) & 15) as usize;
        (nibble >> 1, nibble & 1 == 0)
    }
}

/// How the plain cards drawn of one rank are distributed among the slots.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Distribution<const SLOTS: usize> {
    pub layer: usize,
    pub plain: usize,
    pub groups: Groups<SLOTS>,
    pub amounts: Amounts,
}

impl<const SLOTS: usize> Hash for Distribution<SLOTS> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_usize(self.plain << 8 | self.layer);
        hasher.write_u64(self.amounts.0);
        Bytes(self.groups).hash(hasher);
    }
}

/// Hashes four bytes at a time, and no length.
#[derive(PartialEq, Eq)]
struct Bytes<const SLOTS: usize>(Groups<SLOTS>);

impl<const SLOTS: usize> Hash for Bytes<SLOTS> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for &bytes in self.0.as_chunks().0 {
            hasher.write_u32(u32::from_le_bytes(bytes));
        }
    }
}

/// A sparse matrix from one key's counts to another's: for each `(i, factor)` in `ways`, the count
/// of assignment `i` is multiplied by the factor and added to that of assignment `to[i]`.
pub struct Transfer<'a, N> {
    pub ways: &'a [(u16, N)],
    pub to: &'a [u16],
    /// How many assignments the other key has.
    pub width: u16,
}

/// One thread's cache of transfers.
pub struct TransferCache<'a, N, const SLOTS: usize> {
    columns: &'a Columns,
    pascal: &'a Pascal<N>,
    /// By the groups of the slots: the sorted assignments, each as the group of each suit.
    lists: Lists<SLOTS>,
    index_maps: FxHashMap<(Bytes<SLOTS>, Bytes<SLOTS>), IndexMap>,
    /// The ways to draw a distribution, for each assignment that has any.
    ways: FxHashMap<Distribution<SLOTS>, Range<usize>>,
    /// What those two maps point into.
    all_indices: Vec<u16>,
    all_ways: Vec<(u16, N)>,
    /// The same ways, where each key has one assignment.
    lone_ways: FxHashMap<(usize, u64), N>,
    memory: Reservation<'a>,
}

impl<'a, N: Ring, const SLOTS: usize> TransferCache<'a, N, SLOTS> {
    pub fn new(columns: &'a Columns, pascal: &'a Pascal<N>, control: &'a Control) -> Self {
        let (lists, index_maps, ways, all_indices, all_ways, lone_ways) = Default::default();
        Self {
            columns,
            pascal,
            lists,
            index_maps,
            ways,
            all_indices,
            all_ways,
            lone_ways,
            memory: control.reserve(),
        }
    }

    /// For each assignment, the ways to sort the suits into `groups` that it stands for. These are
    /// the first counts.
    pub fn multiplicities(&mut self, groups: Groups<SLOTS>) -> Vec<N> {
        let Self { columns, lists, .. } = self;
        let ways = |assignment: &Groups<SLOTS>| {
            let mut ways = 1;
            for class in &columns.symmetry_classes {
                let mut left = class.len();
                for group in assignment[class.clone()].chunk_by(u8::eq) {
                    ways *= binomial(left, group.len()).expect("there are few suits");
                    left -= group.len();
                }
            }
            N::wrapped(ways)
        };
        list(lists, columns, groups).iter().map(ways).collect()
    }

    /// The ways to draw a distribution, where each key has one assignment.
    #[inline]
    pub fn ways(&mut self, distribution: &Distribution<SLOTS>) -> Result<N> {
        let Distribution { layer, plain, amounts, .. } = *distribution;
        let key = (plain << 8 | layer, amounts.0);
        self.lone_ways
            .get(&key)
            .copied()
            .map_or_else(|| self.learn_lone_ways(key, distribution), Ok)
    }

    #[cold]
    fn learn_lone_ways(
        &mut self,
        key: (usize, u64),
        distribution: &Distribution<SLOTS>,
    ) -> Result<N> {
        self.count_memory()?;
        let column = &self.columns.layers[distribution.layer];
        let ways = ways_to_draw(column, distribution, from_fn(|suit| suit), self.pascal);
        self.lone_ways.insert(key, ways);
        Ok(ways)
    }

    /// The transfer when the slots take `distribution` and then join the groups in `joins`.
    #[inline]
    pub fn transfer(
        &mut self,
        distribution: &Distribution<SLOTS>,
        joins: Groups<SLOTS>,
    ) -> Result<Option<Transfer<'_, N>>> {
        let ways = match self.ways.get(distribution) {
            Some(known) => known.clone(),
            None => self.learn_ways(distribution)?,
        };
        if ways.is_empty() {
            return Ok(None);
        }
        let (to, width) = match self.index_maps.get(&(Bytes(distribution.groups), Bytes(joins))) {
            Some(&known) => known,
            None => self.learn_index_map(distribution.groups, joins)?,
        };
        Ok(Some(Transfer { ways: &self.all_ways[ways], to: &self.all_indices[to..], width }))
    }

    #[cold]
    fn learn_ways(&mut self, distribution: &Distribution<SLOTS>) -> Result<Range<usize>> {
        let (column, start) = (&self.columns.layers[distribution.layer], self.all_ways.len());
        let ways = |&assignment| ways_to_draw(column, distribution, slots(assignment), self.pascal);
        let assignments = list(&mut self.lists, self.columns, distribution.groups);
        let all = (0..).zip(assignments.iter().map(ways));
        self.all_ways.extend(all.filter(|&(_, ways)| ways != N::from(0)));
        self.ways.insert(*distribution, start..self.all_ways.len());
        self.count_memory()?;
        Ok(start..self.all_ways.len())
    }

    /// What each assignment becomes when the slots, now in `groups`, join those in `joins`.
    #[cold]
    fn learn_index_map(&mut self, groups: Groups<SLOTS>, joins: Groups<SLOTS>) -> Result<IndexMap> {
        let mut new_groups = joins;
        new_groups.sort_unstable();
        let targets = list(&mut self.lists, self.columns, new_groups);
        let target = |&assignment| {
            let mut joined = slots(assignment).map(|slot| joins[slot]);
            for class in &self.columns.symmetry_classes {
                joined[class.clone()].sort_unstable();
            }
            narrow(targets.partition_point(|other| *other < joined))
        };
        let map = (self.all_indices.len(), narrow(targets.len()));
        self.all_indices.extend(list(&mut self.lists, self.columns, groups).iter().map(target));
        self.index_maps.insert((Bytes(groups), Bytes(joins)), map);
        self.count_memory()?;
        Ok(map)
    }

    fn count_memory(&mut self) -> Result<()> {
        let entries = self.ways.len() + self.index_maps.len() + self.lone_ways.len();
        let lists = self.all_ways.capacity() * size_of::<(u16, N)>()
            + self.all_indices.capacity() * size_of::<u16>();
        Ok(self.memory.set(lists + 4 * entries * size_of::<Distribution<SLOTS>>())?)
    }
}

/// Where the new index of each assignment is listed, and how many the new groups have.
type IndexMap = (usize, u16);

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
    for (suit, slot) in slots.into_iter().enumerate() {
        let (cards, or_more) = distribution.amounts.of(slot);
        let (copies, held) = (column.deck.by_suit[suit], column.held.by_suit[suit]);
        let drawn = cards.saturating_sub(held);
        if drawn > left.min(copies) || (held > cards && !or_more) {
            return N::from(0);
        }
        left -= drawn;
        match (or_more && drawn < copies, drawn) {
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

pub fn narrow(assignments: usize) -> u16 {
    u16::try_from(assignments).expect("at most 8! assignments")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grouped::automaton::{ACCEPT, State};
    use crate::grouped::states::Key;
    use crate::grouped::symmetry::{groups_of, segment_tags};
    use crate::{Job, Kind, Rank, Rules, Suit};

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
            amounts: (0..3)
                .map(|other| Amounts::one(other, usize::from(other == slot), false))
                .fold(Amounts::default(), Amounts::and),
        };
        key[slot] -= 1;
        let mut cache = TransferCache::new(&columns, &pascal, &control);
        let transfer = cache.transfer(&distribution, groups_of(key, &tags)).unwrap().unwrap();
        let mut next = vec![0; transfer.width.into()];
        for &(from, ways) in transfer.ways {
            next[usize::from(transfer.to[usize::from(from)])] += counts[usize::from(from)] * ways;
        }
        next
    }

    #[test]
    fn the_example_of_the_symmetry_module_holds() {
        let sum = |parts: &[Vec<u64>]| [0, 1].map(|at| parts.iter().map(|part| part[at]).sum());
        let after_two = sum(&[0, 1, 2].map(|slot| draw_one(0, slot, [5, 5, 5], &[1])));
        assert_eq!(after_two, [3, 2]);
        assert_eq!(draw_one(1, 2, [5, 5, 4], &after_two), [3, 2]);
        assert_eq!(sum(&[0, 1].map(|slot| draw_one(1, slot, [5, 5, 4], &after_two))), [8, 2]);
    }
}
