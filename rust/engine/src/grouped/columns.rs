//! The deck as a table of counts, with a column for each rank and a row for each suit.

use std::ops::Range;

use crate::category::PLAY;
use crate::{Card, Job, Rank, Suit};

/// The cards of one rank. Suits are renumbered, so that those in use come first.
#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub plain: [usize; Suit::COUNT],
    pub wild: usize,
}

impl Counts {
    pub fn all_plain(&self) -> usize {
        self.plain.iter().sum()
    }

    pub fn len(&self) -> usize {
        self.all_plain() + self.wild
    }
}

pub struct Column {
    pub rank: Rank,
    pub deck: Counts,
    pub held: Counts,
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
    /// Ranges of two or more suits that have the very same cards, and so are interchangeable.
    pub symmetry_classes: Vec<Range<usize>>,
    /// Ranges of suits whose states are sorted together; see [`super::symmetry`].
    pub segments: Vec<Range<usize>>,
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
                |cards| Counts { wild: Card::Wild(rank).copies_in(cards), ..Counts::default() };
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
        let symmetry_classes = profiles.chunk_by(PartialEq::eq).map(|run| {
            start += run.len();
            start - run.len()..start
        });
        let (mut symmetry_classes, suits): (Vec<_>, _) =
            (symmetry_classes.collect(), profiles.len());
        // One segment is faster unless most of its assignments have a count of zero. They do when
        // there are many suits, and those have few cards each or are all tracked at once.
        let plain = job.deck.iter().filter(|card| matches!(card, Card::Plain(..))).count();
        let one_segment = suits <= 4 || (largest_draw <= 12 && plain >= 10 * suits);
        let segments = if one_segment {
            std::iter::once(0..suits).collect()
        } else {
            symmetry_classes.clone()
        };
        symmetry_classes.retain(|run| run.len() > 1);
        Self { ranks, symmetry_classes, segments, suits }
    }

    pub fn wilds(&self) -> usize {
        self.ranks.iter().map(|column| column.deck.wild).sum()
    }

    /// For each slot, the fewest and most cards that its suit may have when `plain` are drawn.
    pub fn amounts(&self, layer: usize, plain: usize) -> [(usize, usize); Suit::COUNT] {
        let Column { deck, held, .. } = &self.ranks[layer];
        let left_out = deck.all_plain() - plain;
        let mut amounts = [(usize::MAX, 0); Suit::COUNT];
        for segment in &self.segments {
            let (mut fewest, mut most) = (usize::MAX, 0);
            for suit in segment.clone() {
                fewest = fewest.min(held.plain[suit] + deck.plain[suit].saturating_sub(left_out));
                most = most.max(held.plain[suit] + deck.plain[suit].min(plain));
            }
            amounts[segment.clone()].fill((fewest, most));
        }
        amounts
    }

    /// The first layer with the same plain cards as this one.
    pub fn first_equal_layer(&self, layer: usize) -> usize {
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
