//! The deck as the walk meets it: one column of counts for each rank.

use crate::{Card, Job, Rank, Suit};

/// The cards of one rank. Suits are renumbered, so that those in use come first.
#[derive(Clone, Copy, Default)]
pub struct Stack {
    pub plain: [usize; Suit::COUNT],
    pub wild: usize,
}

impl Stack {
    pub fn all_plain(&self) -> usize {
        self.plain.iter().sum()
    }

    pub fn len(&self) -> usize {
        self.all_plain() + self.wild
    }
}

pub struct Column {
    pub rank: Rank,
    pub deck: Stack,
    pub held: Stack,
}

impl Column {
    /// The most cards of this rank that a hand can have.
    pub fn most(&self) -> usize {
        self.deck.len() + self.held.len()
    }

    /// The most of them that can share a suit.
    pub fn most_suited(&self) -> usize {
        let plain = (0..Suit::COUNT).map(|suit| self.deck.plain[suit] + self.held.plain[suit]);
        plain.max().unwrap_or(0) + self.deck.wild + self.held.wild
    }
}

pub struct Columns {
    /// The ace comes first, since it can start a straight; then two to king.
    pub ranks: Vec<Column>,
    /// Runs of suits that have the very same cards, and so are interchangeable.
    pub twins: Vec<std::ops::Range<usize>>,
    pub suits: usize,
}

impl Columns {
    pub fn new(job: &Job) -> Self {
        let profile = |suit| -> Vec<_> {
            let cards = Rank::all().map(|rank| Card::Plain(rank, suit));
            cards.map(|card| (card.copies_in(&job.deck), card.copies_in(&job.held))).collect()
        };
        let mut profiles: Vec<_> = job.suits().into_iter().map(profile).collect();
        profiles.sort_unstable();

        let column = |rank: Rank| {
            let wilds =
                |cards| Stack { wild: Card::Wild(rank).copies_in(cards), ..Stack::default() };
            let (mut deck, mut held) = (wilds(&job.deck), wilds(&job.held));
            for (suit, profile) in profiles.iter().enumerate() {
                (deck.plain[suit], held.plain[suit]) = profile[rank.index()];
            }
            Column { rank, deck, held }
        };
        let mut ranks: Vec<_> = Rank::all().map(column).collect();
        ranks.rotate_right(1);

        let mut start = 0;
        let twins = profiles.chunk_by(PartialEq::eq).map(|run| {
            start += run.len();
            start - run.len()..start
        });
        Self { ranks, twins: twins.collect(), suits: profiles.len() }
    }
}
