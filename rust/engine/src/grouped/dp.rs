//! The dynamic program: generating functions over the ranks, with inclusion-exclusion over suits.
//!
//! Each state holds a polynomial whose coefficient of x^k counts the ways to have drawn k cards, so
//! one run answers a range of draw sizes. A draw that makes an excluded pattern of ranks is dropped
//! at once. To exclude pairs from the standard deck, each rank gives no card or one of four:
//! (1 + 4x)^13, whose x^5 term is the 1,317,888 hands without a pair.
//!
//! Patterns that need a flush are counted by inclusion-exclusion. Each term picks some suits to
//! *track*, and counts the draws in which every one of them makes a pattern. For ten cards:
//!
//! ```text
//! no suit tracked      all draws                        + 15,820,024,220
//! one suit, 4 ways     at least five spades             - 4 × 898,806,337
//! two suits, 6 ways    five spades and five hearts      + 6 × 1,656,369
//!                      draws without a flush            = 12,234,737,086
//! ```
//!
//! A tracked suit must succeed with cards of its own, so a state is dropped once its suits need
//! more cards than are left. That is why three suits never appear above, however many the deck has.
//!
//! Wilds serve every suit at once, which would defeat that pruning. So their number is fixed before
//! the first rank, and a draw whose wilds make a pattern by themselves is dropped directly.

use std::array::from_fn;
use std::ops::{Range, RangeInclusive};
use std::sync::{Mutex, PoisonError};

use everyhand_runtime::{Control, Pascal, ratio};

use super::automaton::{ACCEPT, Automaton};
use super::columns::Columns;
use super::contexts::{Contexts, Move};
use super::states::{Key, Polynomial, Ring, States};
use super::suit_states::{SuitStates, Transitions};
use super::symmetry::{
    Amount, Distribution, SegmentTags, Transfer, TransferCache, canonical_form, groups_of,
    segment_tags, tracked,
};
use crate::Result;

/// A layer with fewer states is done before another thread could start.
const MIN_PARALLEL_STATES: usize = 500;

/// What all the runs of a job share.
pub struct Shared<'a, N, const SLOTS: usize> {
    columns: &'a Columns,
    pascal: &'a Pascal<N>,
    control: &'a Control,
    tags: SegmentTags<SLOTS>,
    /// The sets of slots to track. Those that sort alike come once, as the first of each segment.
    choices: Vec<u32>,
    /// The caches that no thread is using.
    idle: Mutex<Vec<TransferCache<'a, N, SLOTS>>>,
}

impl<'a, N: Ring, const SLOTS: usize> Shared<'a, N, SLOTS> {
    pub fn new(columns: &'a Columns, pascal: &'a Pascal<N>, control: &'a Control) -> Self {
        let mut choices = vec![0];
        for segment in &columns.segments {
            let firsts = (0..=segment.len()).map(|slots| ((1 << slots) - 1) << segment.start);
            choices = firsts.flat_map(|more| choices.iter().map(move |set| set | more)).collect();
        }
        Self {
            columns,
            pascal,
            control,
            tags: segment_tags(&columns.segments),
            choices,
            idle: Mutex::default(),
        }
    }

    fn with_cache<T>(&self, work: impl FnOnce(&mut TransferCache<'a, N, SLOTS>) -> T) -> T {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let used = idle().pop();
        let mut cache =
            used.unwrap_or_else(|| TransferCache::new(self.columns, self.pascal, self.control));
        let outcome = work(&mut cache);
        idle().push(cache);
        outcome
    }
}

pub struct Dp<'g, 'a, N, const SLOTS: usize> {
    shared: &'g Shared<'a, N, SLOTS>,
    contexts: Contexts<'a>,
    suit_states: SuitStates<'a>,
    sizes: RangeInclusive<usize>,
}

/// A move into a context: the context that it leaves, and its index there.
#[derive(Clone, Copy)]
struct Edge {
    from: usize,
    index: usize,
    step: Move,
}

impl<'g, 'a, N: Ring, const SLOTS: usize> Dp<'g, 'a, N, SLOTS> {
    pub fn new(
        shared: &'g Shared<'a, N, SLOTS>,
        by_rank: &Automaton,
        by_suit: &Automaton,
        sizes: RangeInclusive<usize>,
    ) -> Result<Self> {
        let contexts = Contexts::new(shared.columns, by_rank, by_suit, &sizes, shared.control)?;
        let suit_states = SuitStates::new(shared.columns, by_suit, &contexts, shared.control)?;
        Ok(Self { shared, contexts, suit_states, sizes })
    }

    /// For each size, the draws that make no excluded pattern.
    pub fn run(&self, share: f64) -> Result<Vec<N>> {
        let mut states = self.first_layer()?;
        for layer in 0..self.shared.columns.layers.len() {
            states = self.next_layer(layer, &states)?;
            self.shared.control.advance(share * ratio(1, self.shared.columns.layers.len()));
        }
        let mut draws = vec![N::from(0); self.sizes.clone().count()];
        for (_, finished) in states.iter().flat_map(States::live) {
            for (sum, &ways) in
                draws[finished.lowest - self.sizes.start()..].iter_mut().zip(finished.ways)
            {
                *sum = sum.plus(ways);
            }
        }
        Ok(draws)
    }

    /// No states yet, with room for the `degrees` that are of use before `layer`.
    fn empty_states(
        &self,
        layer: usize,
        degrees: impl Iterator<Item = Range<usize>>,
    ) -> States<'a, N, SLOTS> {
        let hull = |all: Range<usize>, more: Range<usize>| {
            all.start.min(more.start)..all.end.max(more.end)
        };
        let all = degrees.reduce(hull).unwrap_or_default();
        let fewest = self.sizes.start().saturating_sub(self.shared.columns.plain_from(layer));
        States::new(all.start.max(fewest)..all.end.min(self.sizes.end() + 1), self.shared.control)
    }

    /// One state for each number of wilds and each choice of suits to track. Wilds count as
    /// drawn from the start.
    fn first_layer(&self) -> Result<Vec<States<'a, N, SLOTS>>> {
        let most_cards = self.sizes.end() + self.shared.columns.held_from(0);
        let mut layer = Vec::new();
        for (context, &suit_state) in self.suit_states.starts.iter().enumerate() {
            let wilds = self.contexts.wilds_from(context);
            let mut states = self.empty_states(0, wilds.clone().map(|wilds| wilds..wilds + 1));
            // If every suit is certain to make a pattern, the terms all cancel.
            for &chosen in self.shared.choices.iter().filter(|_| suit_state != ACCEPT) {
                let tracked = chosen.count_ones() as usize;
                let need = tracked * self.suit_states.tables[0][context].need(suit_state);
                let Some(highest) = most_cards.checked_sub(need) else { continue };
                let key = from_fn(|slot| if chosen >> slot & 1 == 1 { suit_state } else { ACCEPT });
                let groups = groups_of(key, &self.shared.tags);
                let choices = self.shared.with_cache(|cache| cache.multiplicities(groups));
                let sign =
                    if tracked.is_multiple_of(2) { N::from(1) } else { N::from(1).negated() };
                let (width, to) = (choices.len(), (0..).take(choices.len()).collect::<Vec<_>>());
                let transfer = Transfer { ways: &vec![sign; width], to: &to, width };
                for lowest in wilds.clone() {
                    states.add(
                        key,
                        Polynomial { lowest, width, ways: &choices },
                        &transfer,
                        highest,
                    )?;
                }
            }
            layer.push(states);
        }
        Ok(layer)
    }

    /// Each context gathers its own states, so threads share nothing and tables stay small.
    fn next_layer(
        &self,
        layer: usize,
        states: &[States<N, SLOTS>],
    ) -> Result<Vec<States<'a, N, SLOTS>>> {
        let mut edges = vec![Vec::new(); self.suit_states.tables[layer + 1].len()];
        for (from, moves) in self.contexts.layers[layer].iter().enumerate() {
            for (index, &step) in moves.iter().enumerate().filter(|_| states[from].len() > 0) {
                edges[step.to].push(Edge { from, index, step });
            }
        }
        let gather = |edges: &Vec<Edge>| {
            let degrees = edges.iter().map(|Edge { from, step, .. }| {
                let before = &states[*from].degrees;
                before.start + step.plain..before.end + step.plain
            });
            let mut next = self.empty_states(layer + 1, degrees);
            self.shared.with_cache(|cache| {
                let mut follow =
                    |&edge: &Edge| self.follow(layer, edge, &states[edge.from], cache, &mut next);
                edges.iter().try_for_each(&mut follow)
            })?;
            next.sealed()
        };
        if states.iter().map(States::len).sum::<usize>() < MIN_PARALLEL_STATES {
            return edges.iter().map(gather).collect();
        }
        let cost = |edges: &Vec<Edge>| edges.iter().map(|edge| states[edge.from].len()).sum();
        self.shared.control.map(&edges, cost, gather)
    }

    /// Adds to `next` every way in which the `sources` can make one move.
    fn follow(
        &self,
        layer: usize,
        Edge { from, index, step }: Edge,
        sources: &States<N, SLOTS>,
        cache: &mut TransferCache<'a, N, SLOTS>,
        next: &mut States<'a, N, SLOTS>,
    ) -> Result<()> {
        let Shared { columns, pascal, control, .. } = *self.shared;
        let column = &columns.layers[layer];
        let wild_ways = pascal.choose(column.deck.wild, step.wild);
        let tables =
            [&self.suit_states.tables[layer][from], &self.suit_states.tables[layer + 1][step.to]];
        let highest = self.sizes.end() + columns.held_from(layer + 1);
        let amounts = columns.amounts(layer, step.plain);
        let (layer, mut scaled) = (column.first_equal_layer, Vec::new());
        for (key, source) in sources.live() {
            control.check()?;
            let mut source = Polynomial { lowest: source.lowest + step.plain, ..source };
            if source.lowest >= next.degrees.end {
                continue;
            }
            if wild_ways != N::from(1) {
                scaled.clear();
                scaled.extend(source.ways.iter().map(|ways| ways.times(wild_ways)));
                source.ways = &scaled;
            }
            let groups = groups_of(*key, &self.shared.tags);
            let distribution = Distribution {
                layer,
                plain: step.plain,
                groups,
                tracked: tracked(key),
                own: [Amount::default(); SLOTS],
            };
            let mut expansion = Expansion {
                tags: &self.shared.tags,
                amounts: &amounts,
                step: index,
                tables,
                from: key,
                to: *key,
                distribution,
                source,
                cache,
                next,
            };
            expansion.distribute(distribution.tracked, step.plain + column.held.plain, highest)?;
        }
        Ok(())
    }
}

/// One move of one state, whose plain cards are being distributed among the tracked slots.
struct Expansion<'s, 'a, N, const SLOTS: usize> {
    tags: &'s SegmentTags<SLOTS>,
    /// The fewest and the most cards that each slot may end up with.
    amounts: &'s [(usize, usize); SLOTS],
    step: usize,
    /// Those of the contexts before and after the move.
    tables: [&'s Transitions; 2],
    from: &'s Key<SLOTS>,
    to: Key<SLOTS>,
    distribution: Distribution<SLOTS>,
    source: Polynomial<'s, N>,
    cache: &'s mut TransferCache<'a, N, SLOTS>,
    next: &'s mut States<'a, N, SLOTS>,
}

impl<N: Ring, const SLOTS: usize> Expansion<'_, '_, N, SLOTS> {
    /// Gives up to `left` cards to the `slots`. `highest` is the most cards that a
    /// draw may have taken and still meet the needs so far.
    fn distribute(&mut self, slots: u16, left: usize, highest: usize) -> Result<()> {
        if slots == 0 {
            let (key, joins) = canonical_form(self.to, self.tags);
            let transfer = self.cache.transfer(&self.distribution, joins)?;
            return transfer
                .map_or(Ok(()), |transfer| self.next.add(key, self.source, &transfer, highest));
        }
        let slot = slots.trailing_zeros() as usize;
        let (fewest, most) = (self.amounts[slot].0, self.amounts[slot].1.min(left));
        let next_with = |own| self.tables[0].next(self.from[slot], self.step, own);
        // From some amount on, more cards make no difference, and count as one case.
        let enough = (fewest..most).find(|&own| next_with(own) == next_with(most)).unwrap_or(most);
        // From the most cards down, since fewer cards never reduce the need.
        for own in (fewest..=enough).rev() {
            let suit_state = self.tables[0].next(self.from[slot], self.step, own);
            let need = self.tables[1].need(suit_state);
            if self.source.lowest + need > highest {
                break;
            }
            self.to[slot] = suit_state;
            self.distribution.own[slot] = Amount::new(own, own == enough && enough < most);
            self.distribute(slots & (slots - 1), left - own, highest - need)?;
        }
        Ok(())
    }
}
