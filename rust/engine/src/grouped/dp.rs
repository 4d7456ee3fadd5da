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
//! the first rank, and a draw is dropped at once if its wilds make a pattern with at most one other
//! card. A tracked suit then needs two cards of its own, however many wilds there are.
//!
//! Where even so every suit could succeed at once, the count is *direct*: there is a single term,
//! in which every suit is tracked and must make *no* pattern. `plan` chooses.

use std::mem::take;
use std::ops::{Range, RangeInclusive};
use std::sync::{Arc, Mutex, PoisonError};

use everyhand_runtime::{Control, Pascal, ratio};

use super::automaton::ACCEPT;
use super::columns::{Column, Columns};
use super::contexts::{Contexts, Move};
use super::expansion::{Buffers, Expansion, Offer};
use super::plan::Plan;
use super::states::{Key, Polynomial, Ring, States};
use super::suit_states::SuitStates;
use super::symmetry::{SegmentTags, groups_of, segment_tags};
use super::tasks::Outcome;
use super::transfers::{Amounts, Distribution, Transfer, TransferCache, narrow};
use crate::Result;

/// A layer with fewer states is done before another thread could start.
const MIN_PARALLEL_STATES: usize = 500;
/// With more contexts, threads finish together without taking the costliest first.
const MANY_CONTEXTS: usize = 200;

/// With this few ranks left, the layers shrink fast. Parts that are finished apart then repeat
/// little work, and the peak is one large layer less.
const LAST_LAYERS: usize = 4;
const PARTS: usize = 4;
/// A layer is large if the memory cap holds fewer than this many like it.
const LARGE_LAYERS: usize = 32;

/// What all the runs of a job share.
pub struct Shared<'a, N, const SLOTS: usize> {
    columns: &'a Columns,
    pascal: &'a Pascal<N>,
    control: &'a Control,
    tags: SegmentTags<SLOTS>,
    /// Those that no thread is using.
    idle: Mutex<Vec<Workspace<'a, N, SLOTS>>>,
}

struct Workspace<'a, N, const SLOTS: usize> {
    cache: TransferCache<'a, N, SLOTS>,
    buffers: Buffers<SLOTS>,
}

impl<'a, N: Ring, const SLOTS: usize> Shared<'a, N, SLOTS> {
    pub fn new(columns: &'a Columns, pascal: &'a Pascal<N>, control: &'a Control) -> Self {
        Self {
            columns,
            pascal,
            control,
            tags: segment_tags(&columns.segments),
            idle: Mutex::default(),
        }
    }

    fn with_workspace<T>(&self, work: impl FnOnce(&mut Workspace<'a, N, SLOTS>) -> T) -> T {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let used = idle().pop();
        let mut workspace = used.unwrap_or_else(|| Workspace {
            cache: TransferCache::new(self.columns, self.pascal, self.control),
            buffers: Buffers::new(),
        });
        let outcome = work(&mut workspace);
        idle().push(workspace);
        outcome
    }
}

pub struct Dp<'g, 'a, N, const SLOTS: usize> {
    shared: &'g Shared<'a, N, SLOTS>,
    plan: &'g Plan,
    contexts: Contexts<'a>,
    /// By segment.
    suit_states: Vec<SuitStates<'a>>,
    sizes: RangeInclusive<usize>,
}

/// A move into a context: the context that it leaves, and its index there.
#[derive(Clone, Copy)]
struct Edge {
    from: usize,
    index: usize,
    step: Move,
}

/// The edges into one context, each with the states that it leaves. Those are freed with their
/// last edge.
type Inflow<'a, N, const SLOTS: usize> = Vec<(Edge, Arc<States<'a, N, SLOTS>>)>;

impl<'g, 'a, N: Ring, const SLOTS: usize> Dp<'g, 'a, N, SLOTS> {
    pub fn new(
        shared: &'g Shared<'a, N, SLOTS>,
        plan: &'g Plan,
        sizes: RangeInclusive<usize>,
    ) -> Result<Self> {
        let Shared { columns, control, .. } = *shared;
        let contexts = Contexts::new(columns, &plan.shared, plan.foresight, &sizes, control)?;
        let minimised = |segment| {
            let own_cards = |column: &Column, plain| column.amounts(segment, plain);
            SuitStates::new(columns, &plan.by_suit, &contexts, own_cards, plan.slacks, control)
        };
        let suit_states = columns.segments.iter().map(minimised).collect::<Result<_>>()?;
        Ok(Self { shared, plan, contexts, suit_states, sizes })
    }

    /// The cards that a move adds to the degree. Wilds that are foreseen count from the start.
    fn drawn(&self, step: Move) -> usize {
        step.plain + if self.plan.foresight.wilds { 0 } else { step.wild }
    }

    /// For each size, the draws that make no excluded pattern.
    pub fn run(&self, share: f64) -> Result<Vec<Outcome<N>>> {
        let mut draws = vec![[N::from(0); 2]; self.sizes.clone().count()];
        self.finish(0, self.first_layer()?, share, &mut draws)?;
        Ok(draws)
    }

    /// Carries the `states` before `layer` to the end, and adds them to the `draws`.
    fn finish(
        &self,
        layer: usize,
        states: Vec<States<'a, N, SLOTS>>,
        share: f64,
        draws: &mut [Outcome<N>],
    ) -> Result<()> {
        let layers_left = self.shared.columns.layers.len() - layer;
        if layers_left == 0 {
            for (part, states) in states.iter().enumerate() {
                for (_, finished) in states.iter() {
                    let sums = &mut draws[finished.lowest - self.sizes.start()..];
                    for (sum, &ways) in sums.iter_mut().zip(finished.ways) {
                        sum[part] = sum[part].plus(ways);
                    }
                }
            }
            return Ok(());
        }
        // The count is linear in the states, so a large layer can be finished part by part.
        let bytes: usize = states.iter().map(States::bytes).sum();
        let is_large = bytes > self.shared.control.max_memory() / LARGE_LAYERS;
        let parts = if is_large && layers_left <= LAST_LAYERS { PARTS } else { 1 };
        let is_parallel = states.iter().map(States::len).sum::<usize>() >= MIN_PARALLEL_STATES;

        let contexts = self.suit_states[0].tables[layer + 1].len();
        let mut by_part = vec![vec![Vec::new(); contexts]; parts];
        for (from, sources) in states.into_iter().enumerate().filter(|(_, from)| from.len() > 0) {
            let sources = Arc::new(sources);
            for (index, &step) in self.contexts.layers[layer][from].iter().enumerate() {
                let edge = Edge { from, index, step };
                by_part[step.to % parts][step.to].push((edge, Arc::clone(&sources)));
            }
        }
        let share = share * ratio(1, parts * layers_left);
        for edges in by_part {
            let next = self.next_layer(layer, edges, is_parallel)?;
            self.shared.control.advance(share);
            self.finish(layer + 1, next, share * ratio(layers_left - 1, 1), draws)?;
        }
        Ok(())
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
        let columns = self.shared.columns;
        let wilds = if self.plan.foresight.wilds { 0 } else { columns.wilds_from(layer) };
        let fewest = self.sizes.start().saturating_sub(columns.plain_from(layer) + wilds);
        States::new(all.start.max(fewest)..all.end.min(self.sizes.end() + 1), self.shared.control)
    }

    /// One state for each term of the sum, and each number of wilds that is fixed beforehand.
    fn first_layer(&self) -> Result<Vec<States<'a, N, SLOTS>>> {
        let Shared { columns, tags, .. } = self.shared;
        let most_cards = self.sizes.end() + columns.held_from(0);
        let mut layer = Vec::new();
        for context in 0..self.contexts.layers[0].len() {
            let wilds = self.contexts.wilds_from(context);
            let mut states = self.empty_states(0, wilds.clone().map(|wilds| wilds..wilds + 1));
            let room = most_cards - wilds.clone().min().unwrap_or(0);
            for Term { key, factor, need } in self.terms(context, room) {
                let groups = groups_of(key, tags);
                let ways = self.shared.with_workspace(|space| space.cache.multiplicities(groups));
                let width = ways.len();
                let to: Vec<_> = (0..narrow(width)).collect();
                let ones: Vec<_> = to.iter().map(|&assignment| (assignment, N::from(1))).collect();
                let transfer = Transfer { ways: &ones, to: &to, width: narrow(width) };
                for lowest in wilds.clone() {
                    let first = Polynomial { lowest, width, ways: &ways };
                    states.add(key, &first, &transfer, factor, most_cards - need)?;
                }
            }
            layer.push(states.sealed()?);
        }
        Ok(layer)
    }

    /// The choices of suits to track that need at most `room` cards. Those that sort alike come
    /// once, as the first slots of each segment.
    fn terms(&self, context: usize, room: usize) -> Vec<Term<N, SLOTS>> {
        let mut terms = vec![Term { key: [ACCEPT; SLOTS], factor: N::from(1), need: 0 }];
        for (segment, suit_states) in self.shared.columns.segments.iter().zip(&self.suit_states) {
            let start = suit_states.starts[context];
            let need = suit_states.tables[0][context].need(start);
            let is_direct = self.plan.is_direct;
            // If a suit is certain to make a pattern, the terms all cancel.
            if start == ACCEPT && !is_direct {
                return Vec::new();
            }
            let with = |mut term: Term<N, SLOTS>, tracked: usize| {
                term.key[segment.start..][..tracked].fill(start);
                term.need += tracked * need;
                if !is_direct && tracked % 2 == 1 {
                    term.factor = term.factor.negated();
                }
                term
            };
            let counts = if is_direct { segment.len() } else { 0 }..=segment.len();
            let longer =
                counts.flat_map(|tracked| terms.iter().map(move |&term| with(term, tracked)));
            terms = longer.filter(|term| term.need <= room).collect();
        }
        terms
    }

    /// Each context gathers its own states, so threads share nothing and tables stay small.
    fn next_layer(
        &self,
        layer: usize,
        edges: Vec<Inflow<'a, N, SLOTS>>,
        is_parallel: bool,
    ) -> Result<Vec<States<'a, N, SLOTS>>> {
        let gather = |edges: Inflow<'a, N, SLOTS>| {
            let degrees = edges.iter().map(|(edge, sources)| {
                let drawn = self.drawn(edge.step);
                sources.degrees.start + drawn..sources.degrees.end + drawn
            });
            let mut next = self.empty_states(layer + 1, degrees);
            self.shared.with_workspace(|space| {
                let follow = |(edge, sources): (_, Arc<_>)| {
                    self.follow(layer, edge, &sources, space, &mut next)
                };
                edges.into_iter().try_for_each(follow)
            })?;
            next.sealed()
        };
        if !is_parallel {
            return edges.into_iter().map(gather).collect();
        }
        // Neighbours share their sources, so taking them in order frees those early.
        let is_many = edges.len() > MANY_CONTEXTS;
        let task = |edges: Inflow<'a, N, SLOTS>| {
            let cost = if is_many { 0 } else { edges.iter().map(|edge| edge.1.len()).sum() };
            (cost, Mutex::new(edges))
        };
        let tasks: Vec<_> = edges.into_iter().map(task).collect();
        self.shared.control.map(
            &tasks,
            |task| task.0,
            |task| gather(take(&mut *task.1.lock().unwrap_or_else(PoisonError::into_inner))),
        )
    }

    /// Adds to `next` every way in which the `sources` can make one move.
    fn follow(
        &self,
        layer: usize,
        Edge { from, index, step }: Edge,
        sources: &States<N, SLOTS>,
        Workspace { cache, buffers }: &mut Workspace<'a, N, SLOTS>,
        next: &mut States<'a, N, SLOTS>,
    ) -> Result<()> {
        let Shared { columns, pascal, control, ref tags, .. } = *self.shared;
        let column = &columns.layers[layer];
        let mut offers = Vec::with_capacity(SLOTS);
        for (segment, SuitStates { tables, .. }) in columns.segments.iter().zip(&self.suit_states) {
            let (fewest, most) = column.amounts(segment, step.plain);
            let tables = [&tables[layer][from], &tables[layer + 1][step.to]];
            offers.resize(segment.end, Offer { fewest, most, tables });
        }
        let cards = step.plain + column.held.plain;
        let offered: usize = offers.iter().map(|offer| offer.most).sum();
        let mut expansion = Expansion {
            tags,
            offers: &offers,
            step: index,
            drawn: self.drawn(step),
            control,
            cards,
            surplus: offered + column.suitless() - cards,
            highest: self.sizes.end() + columns.held_from(layer + 1),
            distribution: Distribution {
                layer: column.first_equal_layer,
                plain: step.plain,
                groups: [0; SLOTS],
                amounts: Amounts::default(),
            },
            has_stand_ins: self.plan.slacks > 0,
            wild_ways: pascal.choose(column.deck.wild, step.wild),
            is_sorted: columns.segments.len() < offers.len(),
            has_assignments: columns.has_assignments(),
            cache,
            next,
        };
        expansion.expand(sources, buffers)
    }
}

/// A first state, with its coefficient and the cards that its suits need.
#[derive(Clone, Copy)]
struct Term<N, const SLOTS: usize> {
    key: Key<SLOTS>,
    factor: N,
    need: usize,
}
