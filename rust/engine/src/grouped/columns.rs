//! The deck as the walk meets it: one column of counts for each rank.

use std::ops::Range;

use crate::category::PLAY;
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
    /// The most plain cards of one suit: held, and in all.
    most_held: usize,
    most_plain: usize,
}

impl Column {
    /// The most cards of this rank that a hand can have.
    pub fn most(&self) -> usize {
        self.deck.len() + self.held.len()
    }

    /// The most of them that can share a suit.
    pub fn most_suited(&self) -> usize {
        self.most_plain + self.deck.wild + self.held.wild
    }

    /// The most plain cards of one suit in a hand that drew `plain`, as far as a play can use them.
    #[inline]
    pub fn most_own(&self, plain: usize) -> usize {
        (plain + self.most_held).min(self.most_plain).min(PLAY)
    }
}

pub struct Columns {
    /// Two to ace.
    pub ranks: Vec<Column>,
    /// Runs of suits that have the very same cards, and so are interchangeable.
    pub twins: Vec<Range<usize>>,
    /// Runs of suits that share their seats; see [`super::seating`].
    pub benches: Vec<Range<usize>>,
    pub suits: usize,
}

impl Columns {
    pub fn new(job: &Job, largest_draw: usize) -> Self {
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
            let most_held = held.plain.into_iter().fold(0, usize::max);
            let most_plain = deck.plain.iter().zip(held.plain).map(|(deck, held)| deck + held);
            Column { rank, deck, held, most_held, most_plain: most_plain.fold(0, usize::max) }
        };
        let ranks = Rank::all().map(column).collect();

        let mut start = 0;
        let twins = profiles.chunk_by(PartialEq::eq).map(|run| {
            start += run.len();
            start - run.len()..start
        });
        let (mut twins, suits): (Vec<_>, _) = (twins.collect(), profiles.len());
        // One bench pays unless most of its seatings stay empty, as they do with many suits that
        // are thinly dealt, or are all watched at once.
        let plain = job.deck.iter().filter(|card| matches!(card, Card::Plain(..))).count();
        let one_bench = suits <= 4 || (largest_draw <= 12 && plain >= 10 * suits);
        let benches = if one_bench { std::iter::once(0..suits).collect() } else { twins.clone() };
        twins.retain(|run| run.len() > 1);
        Self { ranks, twins, benches, suits }
    }

    pub fn wilds(&self) -> usize {
        self.ranks.iter().map(|column| column.deck.wild).sum()
    }

    /// For each seat, the fewest and most cards that its suit may have when `plain` are drawn.
    pub fn amounts(&self, layer: usize, plain: usize) -> [(usize, usize); Suit::COUNT] {
        let Column { deck, held, .. } = &self.ranks[layer];
        let left_out = deck.all_plain() - plain;
        let mut amounts = [(usize::MAX, 0); Suit::COUNT];
        for bench in &self.benches {
            let (mut fewest, mut most) = (usize::MAX, 0);
            for suit in bench.clone() {
                fewest = fewest.min(held.plain[suit] + deck.plain[suit].saturating_sub(left_out));
                most = most.max(held.plain[suit] + deck.plain[suit].min(plain));
            }
            amounts[bench.clone()].fill((fewest, most));
        }
        amounts
    }

    /// The first layer with the same plain cards as this one.
    pub fn first_like(&self, layer: usize) -> usize {
        let plain = |layer: usize| (&self.ranks[layer].deck.plain, &self.ranks[layer].held.plain);
        (0..layer).find(|&earlier| plain(earlier) == plain(layer)).unwrap_or(layer)
    }

    /// The plain cards that are held in `layer` and after.
    pub fn held_from(&self, layer: usize) -> usize {
        self.ranks[layer..].iter().map(|column| column.held.all_plain()).sum()
    }

    /// The plain cards that can be drawn in `layer` and after.
    pub fn plain_from(&self, layer: usize) -> usize {
        self.ranks[layer..].iter().map(|column| column.deck.all_plain()).sum()
    }
}
