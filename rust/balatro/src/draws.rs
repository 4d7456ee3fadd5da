//! Draws from a pile with copies of cards.

use everyhand_runtime::{Random, binomial};

use crate::card::Id;
use crate::score::Hand;
use crate::to_f64;

/// Each kind in a sorted pile, with its copies.
pub fn kinds_in(pile: &[Id]) -> Vec<(Id, usize)> {
    pile.chunk_by(|a, b| a == b).map(|same| (same[0], same.len())).collect()
}

/// Moves `size` random cards to the front.
pub fn shuffle_front(pile: &mut [Id], size: usize, random: &mut Random) {
    for at in 0..size {
        pile.swap(at, at + random.below(pile.len() - at));
    }
}

/// The cards of both, sorted.
pub fn joined(some: &[Id], more: &[Id]) -> Hand {
    let mut all = Hand::from_slice(some);
    all.extend_from_slice(more);
    all.sort_unstable();
    all
}

/// Takes out one copy for each of `taken`.
pub fn without(cards: &[Id], taken: &[Id]) -> Hand {
    let mut left = Hand::from_slice(cards);
    for card in taken {
        if let Some(at) = left.iter().position(|other| other == card) {
            left.remove(at);
        }
    }
    left
}

/// Each multiset of `size` cards, sorted, and the ways to deal it.
pub struct Deals<'a> {
    kinds: &'a [(Id, usize)],
    /// The copies taken of each kind. `None` after the last.
    taken: Option<Vec<usize>>,
}

impl<'a> Deals<'a> {
    pub fn new(kinds: &'a [(Id, usize)], size: usize) -> Self {
        let mut taken = vec![0; kinds.len()];
        fill(&mut taken, kinds, size);
        Self { kinds, taken: Some(taken) }
    }
}

/// Takes so many cards from the first kinds.
fn fill(taken: &mut [usize], kinds: &[(Id, usize)], mut cards: usize) {
    for (taken, &(_, copies)) in taken.iter_mut().zip(kinds) {
        *taken = copies.min(cards);
        cards -= *taken;
    }
}

impl Iterator for Deals<'_> {
    type Item = (Hand, u128);

    fn next(&mut self) -> Option<Self::Item> {
        let (taken, mut hand, mut weight) = (self.taken.as_mut()?, Hand::new(), 1);
        for (&(id, copies), &taken) in self.kinds.iter().zip(&*taken).filter(|(_, n)| **n > 0) {
            hand.extend(std::iter::repeat_n(id, taken));
            weight *= if copies == 1 { 1 } else { binomial(copies, taken)? };
        }
        hand.sort_unstable();
        // Move one card up to the first kind with room, and put those below it back at the start.
        let mut below = 0;
        for at in 0..taken.len() {
            if below > 0 && taken[at] < self.kinds[at].1 {
                taken[at] += 1;
                fill(&mut taken[..at], self.kinds, below - 1);
                return Some((hand, weight));
            }
            below += taken[at];
        }
        self.taken = None;
        Some((hand, weight))
    }
}

/// How many different multisets there are of each size.
pub fn deals_by_size(kinds: &[(Id, usize)], largest: usize) -> Vec<f64> {
    let mut deals = vec![0.0; largest + 1];
    deals[0] = 1.0;
    for &(_, copies) in kinds {
        for size in (1..=largest).rev() {
            deals[size] += deals[size.saturating_sub(copies)..size].iter().sum::<f64>();
        }
    }
    deals
}

pub fn ways(cards: usize, size: usize) -> f64 {
    (0..size).map(|at| to_f64(cards.saturating_sub(at)) / to_f64(at + 1)).product()
}
