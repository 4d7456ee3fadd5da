//! The hand and the pile, in as few kinds as the target can tell apart, and the discards allowed.

use everyhand_engine::discard::MAX_THROWN;
use everyhand_runtime::next_combination;

use super::{Boss, Round, hash_key};
use crate::IndexMap;
use crate::program::{ExprId, Form};

pub const SERPENT_DRAW: usize = 3;

pub struct MergedCards<'a> {
    pub round: &'a Round<'a>,
    pub target: ExprId,
    /// By kind: a form that stands for it, and its copies in the pile.
    pub forms: Vec<Form>,
    pub pile: Vec<usize>,
    pub pile_size: usize,
    /// The kind of each card in the first hand.
    pub hand: Vec<usize>,
}

impl<'a> MergedCards<'a> {
    pub fn new(round: &'a Round, target: ExprId) -> Self {
        let partition = round.program.partition(&[target]);
        let mut kinds: IndexMap<usize, (Form, usize)> = IndexMap::default();
        let mut hand = Vec::new();
        for kind in &round.pile.0 {
            let entry = kinds.entry(partition[kind.forms[0]]);
            let index = entry.index();
            let (_, copies) = entry.or_insert((kind.forms[0], 0));
            if kind.is_held {
                hand.extend(kind.positions.iter().map(|&position| (position, index)));
            } else {
                *copies += kind.positions.len();
            }
        }
        hand.sort_unstable();
        let (forms, pile): (_, Vec<_>) = kinds.into_values().unzip();
        let hand = hand.into_iter().map(|(_, kind)| kind).collect();
        Self { round, target, forms, pile_size: pile.iter().sum(), pile, hand }
    }

    pub fn is_dealt(&self) -> bool {
        !self.hand.is_empty()
    }

    /// The cards that a hand draws after keeping so many.
    pub fn refill(&self, kept: usize, pile_size: usize) -> usize {
        if self.round.boss == Some(Boss::Serpent) {
            SERPENT_DRAW.min(pile_size)
        } else {
            (self.round.hand_size - kept).min(pile_size)
        }
    }

    /// The places in the first hand to throw, for each discard that the target can tell from the
    /// others. Before the deal, the one choice is to throw nothing.
    pub fn first_discards(&self) -> Vec<Vec<usize>> {
        if !self.is_dealt() {
            return vec![Vec::new()];
        }
        let mut distinct = IndexMap::default();
        for size in 1..=MAX_THROWN.min(self.hand.len()) {
            let mut thrown: Vec<_> = (0..size).collect();
            loop {
                if self.round.forced.is_none_or(|place| thrown.contains(&place)) {
                    let kinds = thrown.iter().map(|&place| hash_key(0, self.hand[place]));
                    let name = kinds.fold(0, u128::wrapping_add);
                    distinct.entry(name).or_insert_with(|| thrown.clone());
                }
                if next_combination(&mut thrown, self.hand.len()).is_none() {
                    break;
                }
            }
        }
        distinct.into_values().collect()
    }

    /// The kinds that are left of the first hand.
    pub fn kept(&self, thrown: &[usize]) -> Vec<usize> {
        let places = (0..self.hand.len()).filter(|place| !thrown.contains(place));
        places.map(|place| self.hand[place]).collect()
    }
}

/// Each distinct discard from a sorted hand, as a bit for each place thrown.
pub fn discards_from(hand: &[usize]) -> Vec<u32> {
    let mut discards = vec![0_u32];
    for place in 0..hand.len() {
        // Of equal cards, the earlier ones go first.
        let needed = if place > 0 && hand[place - 1] == hand[place] { 1 << (place - 1) } else { 0 };
        for index in 0..discards.len() {
            let thrown = discards[index];
            if thrown & needed == needed && (thrown.count_ones() as usize) < MAX_THROWN {
                discards.push(thrown | 1 << place);
            }
        }
    }
    discards.remove(0);
    discards
}

/// Whether such a discard has the card at this place, or one like it.
pub fn includes(thrown: u32, hand: &[usize], place: usize) -> bool {
    thrown >> hand.partition_point(|&kind| kind < hand[place]) & 1 == 1
}

/// What such a discard leaves.
pub fn left_by(thrown: u32, hand: &[usize]) -> impl Iterator<Item = usize> {
    hand.iter()
        .enumerate()
        .filter(move |(place, _)| thrown >> place & 1 == 0)
        .map(|(_, &kind)| kind)
}
