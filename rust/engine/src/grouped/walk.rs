//! Counts the draws that make none of a set of patterns, one rank at a time.
//!
//! Patterns that ignore suits end a draw as soon as they are made. Suited patterns are counted
//! by inclusion and exclusion: all draws, less those where one chosen suit makes a pattern, plus
//! those where two chosen suits do, and so on. Each chosen suit *must* get there, on cards of its
//! own, so a state is dropped once the suits' needs add up to more cards than are left. In a draw
//! of eight that leaves one or two suits to watch, however many the deck has.
//!
//! Wilds would spoil that sum, as they serve every suit at once. So their number is fixed before
//! the first rank, and draws in which they make a pattern by themselves are ended directly.

use std::ops::{Range, RangeInclusive};

use super::automaton::{Automaton, MADE, NEVER, State};
use super::columns::{Column, Columns};
use super::layer::{Key, Layer, Polynomial};
use super::outlook::{SuitOutlook, WildOutlook};
use super::ring::Ring;
use super::share_of;
use crate::combinations::Pascal;
use crate::{Control, Result, Suit};

pub struct Walk<'a, N> {
    columns: &'a Columns,
    by_rank: Automaton,
    by_suit: Automaton,
    /// One for each run of twin suits, and each suit's index among them.
    outlooks: Vec<SuitOutlook>,
    outlook_of: Vec<usize>,
    wild_outlook: WildOutlook,
    wilds: usize,
    sizes: RangeInclusive<usize>,
    pascal: &'a Pascal<N>,
}

impl<'a, N: Ring> Walk<'a, N> {
    pub fn new(
        columns: &'a Columns,
        by_rank: Automaton,
        by_suit: Automaton,
        sizes: RangeInclusive<usize>,
        pascal: &'a Pascal<N>,
    ) -> Self {
        let wilds =
            columns.ranks.iter().map(|column| column.deck.wild).sum::<usize>().min(*sizes.end());
        let outlook =
            |twins: &Range<usize>| SuitOutlook::new(&by_suit, columns, Some(twins.start), wilds);
        let outlooks = columns.twins.iter().map(outlook).collect();
        let outlook_of = columns
            .twins
            .iter()
            .enumerate()
            .flat_map(|(run, twins)| twins.clone().map(move |_| run));
        let wild_outlook = WildOutlook::new(&by_suit, columns, wilds);
        Self {
            columns,
            by_rank,
            by_suit,
            outlooks,
            outlook_of: outlook_of.collect(),
            wild_outlook,
            wilds,
            sizes,
            pascal,
        }
    }

    /// The number of such draws of each size.
    pub fn run(&self, share: f64, control: &Control) -> Result<Vec<N>> {
        let mut states = self.first_layer(control)?;
        for (layer, column) in self.columns.ranks.iter().enumerate() {
            let mut next = Layer::new(self.degrees(layer + 1), control);
            for (key, source) in states.states() {
                Step::new(self, layer, column, key, source, &mut next).take(control)?;
            }
            states = next;
            control.advance(share * share_of(1, self.columns.ranks.len()));
        }
        let mut draws = vec![N::from(0); self.sizes.clone().count()];
        for (_, finished) in states.states() {
            for (sum, &ways) in
                draws[finished.lowest - self.sizes.start()..].iter_mut().zip(finished.ways)
            {
                *sum = sum.plus(ways);
            }
        }
        Ok(draws)
    }

    /// The degrees worth keeping before `layer`. Wilds count from the start.
    fn degrees(&self, layer: usize) -> Range<usize> {
        let plain = |columns: &[Column]| {
            columns.iter().map(|column| column.deck.all_plain()).sum::<usize>()
        };
        let (before, after) = self.columns.ranks.split_at(layer);
        self.sizes.start().saturating_sub(plain(after))
            ..(plain(before) + self.wilds).min(*self.sizes.end()) + 1
    }

    /// One state for each number of wilds and each choice of suits to watch.
    fn first_layer<'c>(&self, control: &'c Control) -> Result<Layer<'c, N>> {
        let mut states = Layer::new(self.degrees(0), control);
        let start = self.by_suit.start;
        for (wilds, wilds_to_come) in (0..=self.wilds).zip(0..) {
            if !self.wild_outlook.can_miss(0, start, wilds) {
                break;
            }
            for watched in 0_u32..1 << self.columns.suits {
                let mut key = Key {
                    suits: [MADE; Suit::COUNT],
                    ranks: self.by_rank.start,
                    wilds: start,
                    wilds_to_come,
                };
                let mut need = 0;
                for suit in (0..self.columns.suits).filter(|suit| watched >> suit & 1 == 1) {
                    key.suits[suit] = start;
                    need += self.need(suit, 0, start, &key);
                }
                let sign =
                    if watched.count_ones() % 2 == 0 { N::from(1) } else { N::from(1).negated() };
                if let Some(highest) = self.sizes.end().checked_sub(need) {
                    let drawn = Polynomial { lowest: wilds, ways: &[N::from(1)] };
                    states.add(self.canonical(key), drawn, sign, highest)?;
                }
            }
        }
        Ok(states)
    }

    /// The fewest plain cards that a watched suit must still draw.
    #[inline]
    fn need(&self, suit: usize, layer: usize, state: State, key: &Key) -> usize {
        let outlook = &self.outlooks[self.outlook_of[suit]];
        // A suit that is level with the wilds alone must get ahead of them, since they must miss.
        let is_level = state == key.wilds && layer >= outlook.held_until;
        outlook.need(layer, state, key.wilds_to_come.into()).max(is_level.into())
    }

    #[inline]
    fn canonical(&self, mut key: Key) -> Key {
        for twins in self.columns.twins.iter().filter(|twins| twins.len() > 1) {
            key.suits[twins.clone()].sort_unstable();
        }
        key
    }
}

/// Every way in which one state takes its cards of one rank.
struct Step<'s, 'c, N> {
    walk: &'s Walk<'s, N>,
    layer: usize,
    column: &'s Column,
    from: &'s Key,
    source: Polynomial<'s, N>,
    next: &'s mut Layer<'c, N>,
    /// The state being put together.
    to: Key,
    /// The hand's cards of this rank, and the wilds among them.
    cards: usize,
    wilds: usize,
    /// The plain cards of the suits that are not watched, which can be pooled.
    pool: usize,
}

impl<'s, 'c, N: Ring> Step<'s, 'c, N> {
    fn new(
        walk: &'s Walk<'s, N>,
        layer: usize,
        column: &'s Column,
        from: &'s Key,
        source: Polynomial<'s, N>,
        next: &'s mut Layer<'c, N>,
    ) -> Self {
        let unwatched =
            column.deck.plain.iter().zip(from.suits).filter(|&(_, state)| state == MADE);
        let pool = unwatched.map(|(cards, _)| cards).sum();
        Self { walk, layer, column, from, source, next, to: *from, cards: 0, wilds: 0, pool }
    }

    fn take(mut self, control: &Control) -> Result<()> {
        let Self { walk, layer, column, from, source, .. } = self;
        let watched = (0..Suit::COUNT)
            .fold(0, |bits, suit| bits | u8::from(from.suits[suit] != MADE) << suit);
        let (all_plain, held) = (column.deck.all_plain(), column.held.len());
        let fewest =
            (self.next.degrees.start + 1).saturating_sub(source.lowest + source.ways.len());
        let most = all_plain.min(walk.sizes.end() - source.lowest);
        for (wild, wilds_to_come) in (0..=column.deck.wild).zip((0..=from.wilds_to_come).rev()) {
            self.wilds = wild + column.held.wild;
            for plain in fewest..=most {
                control.check()?;
                self.cards = wild + plain + held;
                let ranks = walk.by_rank.next(layer, from.ranks, self.cards, 0);
                let mut wilds = walk.by_suit.next(layer, from.wilds, self.cards, self.wilds);
                // More cards never unmake a pattern.
                if ranks == MADE
                    || !walk.wild_outlook.can_miss(layer + 1, wilds, wilds_to_come.into())
                {
                    break;
                }
                if !walk.wild_outlook.can_make(layer + 1, wilds, wilds_to_come.into()) {
                    wilds = NEVER;
                }
                self.to = Key { ranks, wilds, wilds_to_come, ..*from };
                self.source.lowest = source.lowest + plain;
                self.deal(
                    watched,
                    plain,
                    all_plain,
                    *walk.sizes.end(),
                    walk.pascal.choose(column.deck.wild, wild),
                )?;
            }
        }
        Ok(())
    }

    /// Deals `left` of the `available` plain cards to the `watched` suits, and the rest from the pool.
    /// `highest` is the most cards that a draw may have taken and still meet the needs so far.
    fn deal(
        &mut self,
        watched: u8,
        left: usize,
        available: usize,
        highest: usize,
        ways: N,
    ) -> Result<()> {
        let walk = self.walk;
        if watched == 0 {
            let ways = ways.times(walk.pascal.choose(self.pool, left));
            return self.next.add(walk.canonical(self.to), self.source, ways, highest);
        }
        let suit = watched.trailing_zeros() as usize;
        let copies = self.column.deck.plain[suit];
        let given = self.wilds + self.column.held.plain[suit];
        // From the most cards down, since fewer cards never lessen the need.
        for drawn in (left.saturating_sub(available - copies)..=left.min(copies)).rev() {
            let state =
                walk.by_suit.next(self.layer, self.from.suits[suit], self.cards, given + drawn);
            let need = walk.need(suit, self.layer + 1, state, &self.to);
            if self.source.lowest + need > highest {
                break;
            }
            self.to.suits[suit] = state;
            let ways = ways.times(walk.pascal.choose(copies, drawn));
            self.deal(
                watched & (watched - 1),
                left - drawn,
                available - copies,
                highest - need,
                ways,
            )?;
        }
        Ok(())
    }
}
