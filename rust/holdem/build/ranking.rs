//! The best five of some cards, straight from the rules.

use std::cmp::Reverse;

pub const RANKS: usize = 13;
const ACE: usize = RANKS - 1;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Category {
    HighCard,
    Pair,
    TwoPair,
    ThreeOfAKind,
    Straight,
    Flush,
    FullHouse,
    FourOfAKind,
    StraightFlush,
    RoyalFlush,
}

/// Compares as hands do.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Value {
    pub category: Category,
    deciding_ranks: Vec<usize>,
}

/// The value of five to seven cards without a flush.
pub fn unsuited(ranks: &[usize]) -> Value {
    let copies = |rank: usize| ranks.iter().filter(|&&other| other == rank).count();
    let mut groups: Vec<usize> = (0..RANKS).rev().filter(|&rank| copies(rank) > 0).collect();
    groups.sort_by_key(|&rank| Reverse(copies(rank)));
    let (category, grouped, kickers) = match (copies(groups[0]), copies(groups[1])) {
        (4, _) => (Category::FourOfAKind, 1, 1),
        (3, 2..) => (Category::FullHouse, 2, 0),
        (3, _) => (Category::ThreeOfAKind, 1, 2),
        (2, 2) => (Category::TwoPair, 2, 1),
        (2, _) => (Category::Pair, 1, 3),
        _ => (Category::HighCard, 0, 5),
    };
    groups[grouped..].sort_by_key(|&rank| Reverse(rank));
    groups.truncate(grouped + kickers);
    match straight_top(ranks) {
        Some(top) if category < Category::Straight => {
            Value { category: Category::Straight, deciding_ranks: vec![top] }
        }
        _ => Value { category, deciding_ranks: groups },
    }
}

/// The value of the cards of one suit, given as a bit for each rank, if they make a flush.
pub fn suited(bits: usize) -> Option<Value> {
    let ranks: Vec<usize> = (0..RANKS).rev().filter(|rank| bits >> rank & 1 == 1).collect();
    let (category, deciding_ranks) = match straight_top(&ranks) {
        Some(ACE) => (Category::RoyalFlush, vec![]),
        Some(top) => (Category::StraightFlush, vec![top]),
        None => (Category::Flush, ranks.get(..5)?.to_vec()),
    };
    Some(Value { category, deciding_ranks })
}

fn straight_top(ranks: &[usize]) -> Option<usize> {
    // One below the two wraps round to the ace.
    let is_top = |&top: &usize| (0..5).all(|down| ranks.contains(&((top + RANKS - down) % RANKS)));
    (3..RANKS).rev().find(is_top)
}
