//! Counts the draws that make none of a set of patterns, one rank at a time.
//!
//! Patterns that ignore suits end a draw as soon as they are made. Suited patterns are counted
//! by inclusion and exclusion: all draws, less those where one chosen suit makes a pattern, plus
//! those where two chosen suits do, and so on. Each watched suit *must* get there, on cards of its
//! own, so a state is dropped once the suits' needs add up to more cards than are left. In a draw
//! of eight that leaves one or two suits to watch, however many the deck has.
//!
//! Wilds would spoil that sum, as they serve every suit at once. So their number is fixed before
//! the first rank, and draws in which they make a pattern by themselves are ended directly.

use std::array::from_fn;
use std::ops::{Range, RangeInclusive};
use std::sync::{Mutex, PoisonError};

use everyhand_runtime::{Control, Pascal, ratio};

use super::automaton::{Automaton, MADE};
use super::columns::Columns;
use super::contexts::{Contexts, Move};
use super::goals::{Goals, Table};
use super::ring::Ring;
use super::seating::{
    Amount, BenchTags, Flow, Seatings, Share, bench_tags, groups_of, seated, watched,
};
use super::states::{Key, Polynomial, States};
use crate::{Result, Suit};

/// A layer with fewer states is done before another thread could start.
const WORTH_SHARING: usize = 500;

/// What all the walks of a job share.
pub struct Ground<'a, N> {
    columns: &'a Columns,
    pascal: &'a Pascal<N>,
    control: &'a Control,
    tags: BenchTags,
    /// The memos that no thread is using.
    idle: Mutex<Vec<Seatings<'a, N>>>,
}

impl<'a, N: Ring> Ground<'a, N> {
    pub fn new(columns: &'a Columns, pascal: &'a Pascal<N>, control: &'a Control) -> Self {
        Self {
            columns,
            pascal,
            control,
            tags: bench_tags(&columns.benches),
            idle: Mutex::default(),
        }
    }

    fn with_seatings<T>(&self, work: impl FnOnce(&mut Seatings<'a, N>) -> T) -> T {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let used = idle().pop();
        let mut seatings =
            used.unwrap_or_else(|| Seatings::new(self.columns, self.pascal, self.control));
        let outcome = work(&mut seatings);
        idle().push(seatings);
        outcome
    }
}

pub struct Walk<'g, 'a, N> {
    ground: &'g Ground<'a, N>,
    contexts: Contexts,
    goals: Goals<'a>,
    sizes: RangeInclusive<usize>,
}

/// A move into a context: the context that it leaves, and its index there.
#[derive(Clone, Copy)]
struct Arrival {
    from: usize,
    index: usize,
    step: Move,
}

impl<'g, 'a, N: Ring> Walk<'g, 'a, N> {
    pub fn new(
        ground: &'g Ground<'a, N>,
        by_rank: &Automaton,
        by_suit: &Automaton,
        sizes: RangeInclusive<usize>,
    ) -> Result<Self> {
        let contexts = Contexts::new(ground.columns, by_rank, by_suit, &sizes, ground.control)?;
        let goals = Goals::new(ground.columns, by_suit, &contexts, ground.control)?;
        Ok(Self { ground, contexts, goals, sizes })
    }

    /// The number of such draws of each size.
    pub fn run(&self, share: f64) -> Result<Vec<N>> {
        let mut states = self.first_layer()?;
        for layer in 0..self.ground.columns.ranks.len() {
            states = self.next_layer(layer, &states)?;
            self.ground.control.advance(share * ratio(1, self.ground.columns.ranks.len()));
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
    fn no_states(
        &self,
        layer: usize,
        degrees: impl Iterator<Item = Range<usize>>,
    ) -> States<'a, N> {
        let hull = |all: Range<usize>, more: Range<usize>| {
            all.start.min(more.start)..all.end.max(more.end)
        };
        let all = degrees.reduce(hull).unwrap_or_default();
        let fewest = self.sizes.start().saturating_sub(self.ground.columns.plain_from(layer));
        States::new(all.start.max(fewest)..all.end.min(self.sizes.end() + 1), self.ground.control)
    }

    /// One state for each number of wilds and each choice of suits to watch. Wilds count as
    /// drawn from the start.
    fn first_layer(&self) -> Result<Vec<States<'a, N>>> {
        let (columns, mut layer) = (self.ground.columns, Vec::new());
        for (context, &goal) in self.goals.starts.iter().enumerate() {
            let wilds = self.contexts.wilds_from(context);
            let mut states = self.no_states(0, wilds.clone().map(|wilds| wilds..wilds + 1));
            for chosen in 0_u32..1 << columns.suits {
                let goals = from_fn(|seat| if chosen >> seat & 1 == 1 { goal } else { MADE });
                let (key, groups) = seated(goals, &self.ground.tags);
                let watched = chosen.count_ones() as usize;
                let need = watched * self.goals.tables[0][context].need(goal);
                // Choices that sort alike are the seatings of one state.
                let Some(highest) = (self.sizes.end() + columns.held_from(0))
                    .checked_sub(need)
                    .filter(|_| key == goals)
                else {
                    continue;
                };
                let choices = self.ground.with_seatings(|seatings| seatings.multiplicities(groups));
                let sign =
                    if watched.is_multiple_of(2) { N::from(1) } else { N::from(1).negated() };
                let (width, to) = (choices.len(), (0..).take(choices.len()).collect::<Vec<_>>());
                let flow = Flow { ways: &vec![sign; width], to: &to, width };
                for lowest in wilds.clone() {
                    states.add(
                        key,
                        Polynomial { lowest, width, ways: &choices },
                        &flow,
                        highest,
                    )?;
                }
            }
            layer.push(states);
        }
        Ok(layer)
    }

    /// Each context gathers its own states, so threads share nothing and tables stay small.
    fn next_layer(&self, layer: usize, states: &[States<N>]) -> Result<Vec<States<'a, N>>> {
        let mut arrivals = vec![Vec::new(); self.goals.tables[layer + 1].len()];
        for (from, moves) in self.contexts.layers[layer].iter().enumerate() {
            for (index, &step) in moves.iter().enumerate().filter(|_| states[from].len() > 0) {
                arrivals[step.to].push(Arrival { from, index, step });
            }
        }
        let gather = |arrivals: &Vec<Arrival>| {
            let degrees = arrivals.iter().map(|Arrival { from, step, .. }| {
                let before = &states[*from].degrees;
                before.start + step.plain..before.end + step.plain
            });
            let mut next = self.no_states(layer + 1, degrees);
            self.ground.with_seatings(|seatings| {
                let mut arrive = |&arrival: &Arrival| {
                    self.arrive(layer, arrival, &states[arrival.from], seatings, &mut next)
                };
                arrivals.iter().try_for_each(&mut arrive)
            })?;
            next.sealed()
        };
        if states.iter().map(States::len).sum::<usize>() < WORTH_SHARING {
            return arrivals.iter().map(gather).collect();
        }
        let cost = |arrivals: &Vec<Arrival>| {
            arrivals.iter().map(|arrival| states[arrival.from].len()).sum()
        };
        self.ground.control.map(&arrivals, cost, gather)
    }

    /// Adds to `next` every way in which the `sources` can make one move.
    fn arrive(
        &self,
        layer: usize,
        Arrival { from, index, step }: Arrival,
        sources: &States<N>,
        seatings: &mut Seatings<'a, N>,
        next: &mut States<'a, N>,
    ) -> Result<()> {
        let Ground { columns, pascal, control, .. } = *self.ground;
        let column = &columns.ranks[layer];
        let wild_ways = pascal.choose(column.deck.wild, step.wild);
        let tables = [&self.goals.tables[layer][from], &self.goals.tables[layer + 1][step.to]];
        let highest = self.sizes.end() + columns.held_from(layer + 1);
        let amounts = columns.amounts(layer, step.plain);
        let (layer, mut scaled) = (columns.first_like(layer), Vec::new());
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
            let groups = groups_of(*key, &self.ground.tags);
            let share = Share {
                layer,
                plain: step.plain,
                groups,
                watched: watched(key),
                own: Default::default(),
            };
            let mut deal = Deal {
                tags: &self.ground.tags,
                amounts: &amounts,
                step: index,
                tables,
                from: key,
                to: *key,
                share,
                source,
                seatings,
                next,
            };
            deal.deal(share.watched, step.plain + column.held.all_plain(), highest)?;
        }
        Ok(())
    }
}

/// One move of one state, whose plain cards are being shared out among the watched seats.
struct Deal<'s, 'a, N> {
    tags: &'s BenchTags,
    /// The fewest and the most cards that each seat may end up with.
    amounts: &'s [(usize, usize); Suit::COUNT],
    step: usize,
    /// The goals before and after the move.
    tables: [&'s Table; 2],
    from: &'s Key,
    to: Key,
    share: Share,
    source: Polynomial<'s, N>,
    seatings: &'s mut Seatings<'a, N>,
    next: &'s mut States<'a, N>,
}

impl<N: Ring> Deal<'_, '_, N> {
    /// Deals up to `left` cards to the `seats`. `highest` is the most cards that a
    /// draw may have taken and still meet the needs so far.
    fn deal(&mut self, seats: u8, left: usize, highest: usize) -> Result<()> {
        if seats == 0 {
            let (key, joins) = seated(self.to, self.tags);
            let flow = self.seatings.flow(&self.share, joins)?;
            return flow.map_or(Ok(()), |flow| self.next.add(key, self.source, &flow, highest));
        }
        let seat = seats.trailing_zeros() as usize;
        let (fewest, most) = (self.amounts[seat].0, self.amounts[seat].1.min(left));
        let goal_with = |own| self.tables[0].next(self.from[seat], self.step, own);
        // From some amount on, more cards make no difference, and are dealt as one case.
        let enough = (fewest..most).find(|&own| goal_with(own) == goal_with(most)).unwrap_or(most);
        // From the most cards down, since fewer cards never lessen the need.
        for own in (fewest..=enough).rev() {
            let goal = self.tables[0].next(self.from[seat], self.step, own);
            let need = self.tables[1].need(goal);
            if self.source.lowest + need > highest {
                break;
            }
            self.to[seat] = goal;
            self.share.own[seat] = Amount::new(own, own == enough && enough < most);
            self.deal(seats & (seats - 1), left - own, highest - need)?;
        }
        Ok(())
    }
}
