//! The sets of ranks that a hand can hold on the way to a straight, with their formulas laid out
//! for `bounds` to sum in one pass.

use super::formula::Formulas;
use super::{MAX_RANKS, RankSet, rank_count, subsets};
use crate::discard::MAX_THROWN;

/// For one deck and size of hand.
pub struct Lattice {
    pub formulas: Formulas,
    pub hand_size: usize,
    /// The ranks that the deck has.
    pub all: RankSet,
    /// The sets that a hand can hold without a straight, smallest first.
    pub open: Vec<RankSet>,
    /// The sets that their formulas cover and all subsets of those, each with the size of its draw.
    pub covered: Vec<(usize, RankSet)>,
    /// The Möbius transform from avoiding to covering: each place in `covered`, and one with a rank
    /// fewer.
    pub transform: Vec<(usize, usize)>,
    /// The formulas of the open sets end to end, as places in `covered` and coefficients, and where
    /// each ends.
    pub terms: Vec<(u16, i16)>,
    pub ends: Vec<usize>,
}

impl Lattice {
    pub fn new(formulas: Formulas, hand_size: usize, all: RankSet) -> Self {
        let is_open = |&set: &RankSet| rank_count(set) <= hand_size && !formulas.is_run[set];
        let mut open: Vec<_> = subsets(all).filter(is_open).collect();
        open.sort_by_key(|&set| rank_count(set));
        let places = vec![vec![None; formulas.is_run.len()]; MAX_THROWN + 1];
        let mut covered = CoveredSets { list: Vec::new(), places };
        let (mut terms, mut ends) = (Vec::new(), Vec::new());
        for &kept in &open {
            let drawn = MAX_THROWN.min(hand_size - rank_count(kept));
            for &(set, coefficient) in &formulas.get(kept, drawn).covers {
                let place = covered.add(drawn, set).and_then(|place| u16::try_from(place).ok());
                let term = place.zip(i16::try_from(coefficient).ok());
                terms.push(term.expect("sets of up to five ranks are few, with few subsets"));
            }
            ends.push(terms.len());
        }
        let transform = covered.transform();
        Self { formulas, hand_size, all, open, covered: covered.list, transform, terms, ends }
    }

    /// The cards drawn to these ranks, when all others go that can.
    #[inline]
    pub fn drawn(&self, kept: RankSet) -> usize {
        MAX_THROWN.min(self.hand_size - rank_count(kept))
    }

    /// Whether throwing one of these ranks would draw a further card.
    #[inline]
    pub fn can_shrink(&self, kept: RankSet) -> bool {
        rank_count(kept) + MAX_THROWN > self.hand_size
    }
}

/// `Lattice::covered` as it is built.
struct CoveredSets {
    list: Vec<(usize, RankSet)>,
    /// By the size of the draw and the set.
    places: Vec<Vec<Option<usize>>>,
}

impl CoveredSets {
    /// Lists the set and its subsets, where they are new, and gives the set's place.
    fn add(&mut self, drawn: usize, set: RankSet) -> Option<usize> {
        let places = &mut self.places[drawn];
        if places[set].is_none() {
            for part in subsets(set) {
                if places[part].is_none() {
                    places[part] = Some(self.list.len());
                    self.list.push((drawn, part));
                }
            }
        }
        places[set]
    }

    fn transform(&self) -> Vec<(usize, usize)> {
        let mut steps = Vec::new();
        for bit in (0..MAX_RANKS).map(|rank| 1 << rank) {
            for (with, &(drawn, set)) in self.list.iter().enumerate() {
                if set & bit != 0 {
                    steps.extend(self.places[drawn][set ^ bit].map(|without| (with, without)));
                }
            }
        }
        steps
    }
}
