//! Unrolls a machine into a layered graph that serves every edited deck.
//!
//! Together the edits may add a card of every kind, but each adds only a few. So a move *costs* the
//! new cards that it needs, and an edge stays only if it is on a path that one edit could afford.

use std::hash::Hash;

use everyhand_runtime::{Control, Reservation, Stopped, ratio};
use rustc_hash::FxHashMap;

use super::stocks::Stocks;
use crate::grouped::states::Ring;

/// Limits are checked after so many states.
const BATCH: usize = 1 << 10;
const UNAFFORDABLE: usize = usize::MAX / 4;

/// Reads a draw one layer at a time, and accepts it if it gets past the last.
pub trait Machine {
    type State: Eq + Hash;
    /// Which of a layer's cards are drawn.
    type Move: Eq + Hash;

    fn start(&self) -> Self::State;
    fn moves(&self, layer: usize, from: &Self::State, emit: impl FnMut(Self::Move, Self::State));
    /// In how many ways a stock allows the move, modulo 2^128.
    fn ways(&self, step: &Self::Move, stock: &[usize]) -> u128;
}

/// The edges of one move.
struct Bundle {
    /// By stock.
    ways: Vec<u128>,
    cost: usize,
    edges: Vec<[u32; 2]>,
}

pub struct Trellis<'a> {
    layers: Vec<Vec<Bundle>>,
    /// The states before each layer, and after the last.
    pub widths: Vec<usize>,
    _memory: Reservation<'a>,
}

impl<'a> Trellis<'a> {
    /// Nothing if the machine has more than `limit` edges.
    pub fn new<M: Machine>(
        machine: &M,
        stocks: &Stocks,
        limit: usize,
        control: &'a Control,
    ) -> Result<Option<Self>, Stopped> {
        let (mut memory, mut edges, mut bytes) = (control.reserve(), 0, 0);
        let (mut layers, mut costs) = (Vec::new(), vec![vec![0]]);
        let mut states = FxHashMap::from_iter([(machine.start(), 0)]);
        for (layer, own) in stocks.layers.iter().enumerate() {
            let given = stocks.given(layer);
            let bundle_of = |step: &M::Move| {
                let ways: Vec<_> = own.iter().map(|stock| machine.ways(step, stock)).collect();
                let costs = ways.iter().zip(&given).filter(|(ways, _)| **ways != 0);
                let cost = costs.map(|(_, &given)| given).min().unwrap_or(UNAFFORDABLE);
                Bundle { ways, cost, edges: Vec::new() }
            };
            let (mut bundles, mut next, mut cheapest) =
                (FxHashMap::default(), FxHashMap::default(), Vec::new());
            // In the order of their numbers, so that a bundle's edges read memory in order.
            let mut sources: Vec<_> = states.into_iter().collect();
            sources.sort_unstable_by_key(|&(_, number)| number);
            for (state, from) in &sources {
                machine.moves(layer, state, |step, to| {
                    let bundle = bundles.entry(step).or_insert_with_key(|step| {
                        // Weighing a move is about as much work as an edge for each stock.
                        edges += own.len();
                        bundle_of(step)
                    });
                    edges += 1;
                    let cost = costs[layer][*from] + bundle.cost;
                    if cost <= stocks.most_given {
                        let to = *next.entry(to).or_insert_with(|| {
                            cheapest.push(cost);
                            cheapest.len() - 1
                        });
                        cheapest[to] = cheapest[to].min(cost);
                        bundle.edges.push([narrow(*from), narrow(to)]);
                    }
                });
                if edges > limit {
                    return Ok(None);
                }
                if from.is_multiple_of(BATCH) {
                    // Lists and tables may be half empty, and stand twice in memory as they grow.
                    let each = size_of::<(M::State, usize)>();
                    memory.set(bytes + 16 * edges + each * (sources.len() + 3 * next.len()))?;
                }
            }
            bytes += size_of_val(&cheapest[..]);
            layers.push(bundles.into_values().collect());
            costs.push(cheapest);
            states = next;
            control.advance(ratio(1, stocks.layers.len()));
        }
        let widths = prune(&mut layers, &costs, stocks.most_given, control)?;
        let size = |each: &Bundle| size_of_val(&each.edges[..]) + size_of_val(&each.ways[..]);
        memory.set(layers.iter().flatten().map(size).sum())?;
        Ok(Some(Self { layers, widths, _memory: memory }))
    }

    /// The products that crossing a layer takes.
    pub fn work(&self, layer: usize, stock: usize) -> usize {
        let used = self.layers[layer].iter().filter(|bundle| bundle.ways[stock] != 0);
        used.map(|bundle| bundle.edges.len()).sum()
    }

    /// Carries a count for each state across a layer, from its `SIDE`: 0 is before it, 1 after.
    pub fn cross<N: Ring, const SIDE: usize>(
        &self,
        counts: &[N],
        layer: usize,
        stock: usize,
    ) -> Vec<N> {
        let mut sums = vec![N::from(0); self.widths[layer + 1 - SIDE]];
        for bundle in self.layers[layer].iter().filter(|bundle| bundle.ways[stock] != 0) {
            let ways = N::wrapped(bundle.ways[stock]);
            for edge in &bundle.edges {
                let sum = &mut sums[edge[1 - SIDE] as usize];
                *sum = sum.plus(counts[edge[SIDE] as usize].times(ways));
            }
        }
        sums
    }
}

/// Drops the edges that lead nowhere or cost too much, given the `costs` of reaching each state.
/// Numbers the states that are left afresh, and returns how many there are.
fn prune(
    layers: &mut [Vec<Bundle>],
    costs: &[Vec<usize>],
    most: usize,
    control: &Control,
) -> Result<Vec<usize>, Stopped> {
    let ends = costs[layers.len()].len();
    // The cost of finishing from each state, and its new number.
    let (mut later, mut numbers): (Vec<_>, Vec<_>) = (0..ends).map(|end| (0, narrow(end))).unzip();
    let mut widths = vec![ends];
    for (bundles, costs) in layers.iter_mut().zip(costs).rev() {
        control.check()?;
        let mut here = vec![UNAFFORDABLE; costs.len()];
        for Bundle { cost, edges, .. } in &mut *bundles {
            edges.retain(|&[from, to]| {
                let (from, rest) = (from as usize, *cost + later[to as usize]);
                let is_kept = costs[from] + rest <= most;
                if is_kept {
                    here[from] = here[from].min(rest);
                }
                is_kept
            });
            edges.shrink_to_fit();
        }
        bundles.retain(|bundle| !bundle.edges.is_empty());
        let mut width = 0;
        let number = |&cost: &usize| {
            let number = narrow(width);
            width += usize::from(cost <= most);
            number
        };
        let own: Vec<_> = here.iter().map(number).collect();
        for [from, to] in bundles.iter_mut().flat_map(|bundle| &mut bundle.edges) {
            (*from, *to) = (own[*from as usize], numbers[*to as usize]);
        }
        widths.push(width);
        (later, numbers) = (here, own);
    }
    widths.reverse();
    Ok(widths)
}

fn narrow(state: usize) -> u32 {
    u32::try_from(state).expect("the limit on edges keeps the states far below 2^32")
}
