//! Numbers the multisets of kinds in colex order, so that tables of them are plain arrays.
//!
//! A multiset is written in ascending order. Of three kinds, the pairs are 00, 01, 11, 02, 12, 22.
//! Those that differ only in their lowest card are neighbours.

use everyhand_runtime::Pascal;
use smallvec::SmallVec;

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

    /// The index of the cards once each kind has moved.
    #[inline]
    pub fn index_after(&self, cards: &[usize], moves: &[usize]) -> usize {
        // With a fixed size the sort is a network in registers.
        match cards.len() {
            4 => self.sorted_index::<4>(cards, moves),
            5 => self.sorted_index::<5>(cards, moves),
            6 => self.sorted_index::<6>(cards, moves),
            7 => self.sorted_index::<7>(cards, moves),
            _ => {
                let mut image: SmallVec<[_; 16]> = cards.iter().map(|&kind| moves[kind]).collect();
                image.sort_unstable();
                self.index(&image)
            }
        }
    }

    #[inline]
    fn sorted_index<const SIZE: usize>(&self, cards: &[usize], moves: &[usize]) -> usize {
        let mut image: [usize; SIZE] = std::array::from_fn(|at| moves[cards[at]]);
        for pass in 0..SIZE {
            for at in 1..SIZE {
                if (at + pass) % 2 == 1 {
                    (image[at - 1], image[at]) =
                        (image[at - 1].min(image[at]), image[at - 1].max(image[at]));
                }
            }
        }
        self.index(&image)
    }

    #[inline]
    fn index(&self, sorted: &[usize]) -> usize {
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
