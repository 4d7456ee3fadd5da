//! Swaps of suits that change no hand's category. They cut 2,598,960 deals to 134,459.
//!
//! The caller only suggests them. Each is checked on every hand, so none can change a result.

use std::array::from_fn;

use everyhand_decisions::Poll;
use everyhand_runtime::Control;

use crate::grouped::multisets::Multisets;
use crate::{IndexSet, Kind, Result};

/// A group of permutations of the kinds.
pub struct Symmetry(Vec<Vec<usize>>);

impl Symmetry {
    /// Of a group of at most 255 permutations of positions, those that take kinds to kinds.
    pub fn new(kinds: &[&Kind], suggested: &[Vec<u16>]) -> Self {
        let mut kind_at = vec![0; kinds.iter().map(|kind| kind.positions.len()).sum()];
        for (index, kind) in kinds.iter().enumerate() {
            kind.positions.iter().for_each(|&at| kind_at[usize::from(at)] = index);
        }
        let on_kinds = |moves: &Vec<u16>| {
            let image = |kind: &&Kind| {
                let mut images =
                    kind.positions.iter().map(|&at| kind_at[usize::from(moves[usize::from(at)])]);
                let first = images.next()?;
                let is_whole = kinds[first].positions.len() == kind.positions.len();
                (is_whole && images.all(|other| other == first)).then_some(first)
            };
            kinds.iter().map(image).collect::<Option<Vec<_>>>()
        };
        let identity = (0..kinds.len()).collect();
        let all: IndexSet<_> = suggested.iter().filter_map(on_kinds).chain([identity]).collect();
        Self(all.into_iter().collect())
    }

    pub fn order(&self) -> usize {
        self.0.len()
    }

    /// Keeps the subgroup that changes no category within the orbit of this hand.
    pub fn keep_categories_around(&mut self, hand: &[usize], category: impl Fn(&[usize]) -> u8) {
        let image = |cards: &[usize], moves: &[usize]| {
            let mut image: Vec<_> = cards.iter().map(|&kind| moves[kind]).collect();
            image.sort_unstable();
            image
        };
        let orbit: Vec<_> = self.0.iter().map(|moves| image(hand, moves)).collect();
        self.0.retain(|moves| {
            orbit.iter().all(|cards| category(&image(cards, moves)) == category(cards))
        });
    }

    /// Visits one multiset of each orbit that the deck can deal: its cards, its index, the index
    /// of its image under each permutation, and how many of those differ.
    pub fn orbits(
        &self,
        (multisets, copies): (&Multisets, &[usize]),
        size: usize,
        control: &Control,
        mut visit: impl FnMut(&[usize], usize, &[usize], u8),
    ) -> Result<()> {
        if size == 0 {
            visit(&[], 0, &[0], 1);
            return Ok(());
        }
        let mut seen = vec![0_u64; multisets.count(size).div_ceil(64)];
        let is_new = |seen: &[u64], index: usize| seen[index / 64] >> (index % 64) & 1 == 0;
        let (mut cards, mut images) = (vec![0; size], Images::new(&self.0, size));
        let (poll, mut first) = (Poll::new(control), 0);
        // Those that differ only in their lowest card are neighbours.
        for _ in 0..multisets.count(size - 1) {
            poll.check()?;
            let lowest_cards = cards.get(1).map_or(copies.len(), |next| next + 1);
            if can_deal(&cards[1..], copies) {
                for lowest in 0..lowest_cards {
                    cards[0] = lowest;
                    if !is_new(&seen, first + lowest) || !can_deal(&cards, copies) {
                        continue;
                    }
                    let (images, mut different) = (images.of(&cards, multisets), 0);
                    for &image in images {
                        different += u8::from(is_new(&seen, image));
                        seen[image / 64] |= 1 << (image % 64);
                    }
                    visit(&cards, first + lowest, images, different);
                }
            }
            first += lowest_cards;
            Multisets::step(&mut cards[1..]);
        }
        Ok(())
    }
}

#[inline]
fn can_deal(cards: &[usize], copies: &[usize]) -> bool {
    cards.chunk_by(|a, b| a == b).all(|run| run.len() <= copies[run[0]])
}

/// Permutations are applied so many at a time, in loops that the compiler vectorises.
const AT_ONCE: usize = 8;

/// Finds the index of a multiset's image under each permutation.
struct Images {
    /// By group of permutations, where each kind moves.
    moves: Vec<Vec<[i16; AT_ONCE]>>,
    sorted: Vec<[i16; AT_ONCE]>,
    indices: Vec<[usize; AT_ONCE]>,
    permutations: usize,
}

impl Images {
    fn new(permutations: &[Vec<usize>], size: usize) -> Self {
        let by_kind = |group: &[Vec<usize>]| {
            let moved = |kind: usize, lane: usize| {
                i16::try_from(group[lane % group.len()][kind]).expect("a deck has few kinds")
            };
            (0..group[0].len()).map(|kind| from_fn(|lane| moved(kind, lane))).collect()
        };
        let moves: Vec<_> = permutations.chunks(AT_ONCE).map(by_kind).collect();
        let (sorted, indices) = (vec![[0; AT_ONCE]; size], vec![[0; AT_ONCE]; moves.len()]);
        Self { moves, sorted, indices, permutations: permutations.len() }
    }

    fn of(&mut self, cards: &[usize], multisets: &Multisets) -> &[usize] {
        for (moves, indices) in self.moves.iter().zip(&mut self.indices) {
            // An insertion sort without branches.
            for (place, &kind) in cards.iter().enumerate() {
                let mut highest = moves[kind];
                for other in &mut self.sorted[..place] {
                    let lower = from_fn(|lane| highest[lane].min(other[lane]));
                    highest = from_fn(|lane| highest[lane].max(other[lane]));
                    *other = lower;
                }
                self.sorted[place] = highest;
            }
            let mut sums = [0; AT_ONCE];
            for (place, kinds) in self.sorted.iter().enumerate() {
                let terms = multisets.terms(place);
                for (sum, kind) in sums.iter_mut().zip(kinds) {
                    *sum += terms[usize::from(kind.cast_unsigned())];
                }
            }
            *indices = sums;
        }
        &self.indices.as_flattened()[..self.permutations]
    }
}
