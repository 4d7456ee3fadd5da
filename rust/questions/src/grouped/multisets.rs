//! Numbers the multisets of kinds in colex order, so that tables of them are plain arrays.
//!
//! A multiset is written in ascending order. Of three kinds, the pairs are 00, 01, 11, 02, 12, 22.
//! Those that differ only in their lowest card are neighbours.

use everyhand_runtime::Pascal;

pub struct Multisets {
    kinds: usize,
    pascal: Pascal<usize>,
    /// By place and kind.
    terms: Vec<Vec<usize>>,
}

impl Multisets {
    /// Counts that overflow stay at the largest number, which no memory cap allows.
    pub fn new(kinds: usize, largest: usize) -> Self {
        let pascal = Pascal::new(kinds + largest, largest, usize::saturating_add);
        let terms =
            |place| (0..=kinds).map(|kind| pascal.choose(kind + place, place + 1)).collect();
        Self { kinds, terms: (0..largest).map(terms).collect(), pascal }
    }

    /// What a card of this kind, at this place from the lowest, adds to the index.
    #[inline]
    pub fn term(&self, kind: usize, place: usize) -> usize {
        self.terms[place][kind]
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

    /// By kind, the terms of one place.
    #[inline]
    pub fn terms(&self, place: usize) -> &[usize] {
        &self.terms[place]
    }

    pub fn index(&self, sorted: &[usize]) -> usize {
        sorted.iter().enumerate().map(|(place, &kind)| self.term(kind, place)).sum()
    }

    pub fn at(&self, mut index: usize, size: usize) -> Vec<usize> {
        let mut cards = vec![0; size];
        for place in (0..size).rev() {
            cards[place] = (0..self.kinds).rfind(|&k| self.term(k, place) <= index).unwrap_or(0);
            index -= self.term(cards[place], place);
        }
        cards
    }

    /// Goes on to a later index, a run of lowest cards at a time.
    #[inline]
    pub fn advance_to(&self, index: usize, cards: &mut [usize]) {
        let mut first = self.index(cards) - cards[0];
        while let Some(&next) = cards.get(1).filter(|&&next| first + next < index) {
            first += next + 1;
            Self::step(&mut cards[1..]);
        }
        cards[0] = index - first;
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
            let mut advanced = multisets.at(index / 2, 3);
            multisets.advance_to(index, &mut advanced);
            assert_eq!(advanced, cards);
            Multisets::step(&mut cards);
        }
        assert_eq!(cards, [0, 0, 4]);
    }
}
