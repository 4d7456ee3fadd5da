//! Numbers the multisets of kinds in colex order, so that tables of them are plain arrays.
//!
//! A multiset is written in ascending order. Of three kinds, the pairs are 00, 01, 11, 02, 12, 22.
//! Those that differ only in their lowest card are neighbours.

use everyhand_runtime::Pascal;

pub struct Multisets {
    kinds: usize,
    pascal: Pascal<usize>,
}

impl Multisets {
    /// Counts that overflow stay at the largest number, which no memory cap allows.
    pub fn new(kinds: usize, largest: usize) -> Self {
        Self { kinds, pascal: Pascal::new(kinds + largest, largest, usize::saturating_add) }
    }

    /// What a card of this kind, at this place from the lowest, adds to the index.
    #[inline]
    pub fn term(&self, kind: usize, place: usize) -> usize {
        self.pascal.choose(kind + place, place + 1)
    }

    #[inline]
    pub fn count(&self, size: usize) -> usize {
        self.pascal.choose(self.kinds + size - 1, size)
    }

    /// Where those of this size start, in a table of all sizes.
    #[inline]
    pub fn first(&self, size: usize) -> usize {
        if size == 0 { 0 } else { self.pascal.choose(self.kinds + size - 1, size - 1) }
    }

    /// Of up to 16 cards. Counting those below each, in vector lanes, is faster than sorting.
    #[inline]
    pub fn index_in_any_order(&self, cards: &[usize]) -> usize {
        let (mut keys, mut below) = ([0_i16; 16], [0_u16; 16]);
        for ((key, &kind), at) in keys.iter_mut().zip(cards).zip(0..) {
            *key = i16::try_from(16 * kind + at).unwrap_or(i16::MAX);
        }
        for other in &keys[..cards.len()] {
            below.iter_mut().zip(&keys).for_each(|(count, key)| *count += u16::from(other < key));
        }
        cards.iter().zip(below).map(|(&kind, place)| self.term(kind, place.into())).sum()
    }

    pub fn at(&self, mut index: usize, size: usize) -> Vec<usize> {
        let mut cards = vec![0; size];
        for place in (0..size).rev() {
            cards[place] = (0..self.kinds).rfind(|&k| self.term(k, place) <= index).unwrap_or(0);
            index -= self.term(cards[place], place);
        }
        cards
    }

    /// Goes on to the next index.
    #[inline]
    pub fn step(cards: &mut [usize]) {
        let Some(&lowest) = cards.first() else { return };
        let last = cards.iter().take_while(|&&kind| kind == lowest).count() - 1;
        cards[..last].fill(0);
        cards[last] += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stepping_and_indexing_agree() {
        let multisets = Multisets::new(4, 3);
        assert_eq!([0, 1, 2, 3].map(|size| multisets.first(size)), [0, 1, 5, 15]);
        let mut cards = [0; 3];
        for index in 0..multisets.count(3) {
            assert_eq!(multisets.at(index, 3), cards);
            Multisets::step(&mut cards);
        }
        assert_eq!(cards, [0, 0, 4]);
    }
}
