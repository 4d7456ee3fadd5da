//! Deals several ranges together without a clash, each matchup as likely as its weight says.
//!
//! A node is a set of cards that the earlier players hold. Each way on from it is weighted by
//! all the matchups that it leads to, so a walk from the root needs no second try.

use everyhand_runtime::Random;
use rustc_hash::FxHashMap;

use super::alias::Alias;
use crate::Holding;
use crate::hand::Hand;

/// Bound the time and the memory that a lattice may take.
const MOST_TRIED: usize = 6_000_000;
const MOST_WAYS: usize = 500_000;
/// The node past the last player.
const END: usize = 0;

#[derive(Default)]
struct Node {
    /// A holding, and the node that it leads to.
    ways: Vec<(Hand, usize)>,
    choice: Alias,
    weight: f64,
}

pub struct Lattice {
    /// The root is the last.
    nodes: Vec<Node>,
    players: usize,
}

impl Lattice {
    /// `None` if it would be too large, which that of one range never is.
    pub fn new(ranges: &[&[Holding]]) -> Option<Self> {
        let end = Node { weight: 1.0, ..Node::default() };
        let mut builder =
            Builder { nodes: vec![end], known: FxHashMap::default(), tried: 0, ways: 0 };
        builder.node(ranges, 0)?;
        Some(Self { nodes: builder.nodes, players: ranges.len() })
    }

    pub fn players(&self) -> usize {
        self.players
    }

    pub fn is_dealable(&self) -> bool {
        self.nodes.last().is_some_and(|root| root.weight > 0.0)
    }

    /// Fills `hands`, one for each player, and returns all their cards.
    #[inline]
    pub fn deal(&self, random: &mut Random, hands: &mut [Hand]) -> u64 {
        let (mut node, mut set) = (self.nodes.len() - 1, 0);
        for hand in hands {
            let Node { ways, choice, .. } = &self.nodes[node];
            (*hand, node) = ways[choice.choose(random.bits())];
            set |= hand.set;
        }
        set
    }
}

struct Builder {
    nodes: Vec<Node>,
    /// The node for each set of cards.
    known: FxHashMap<u64, usize>,
    tried: usize,
    ways: usize,
}

impl Builder {
    fn node(&mut self, ranges: &[&[Holding]], used: u64) -> Option<usize> {
        let Some((range, later)) = ranges.split_first() else {
            return Some(END);
        };
        if let Some(&node) = self.known.get(&used) {
            return Some(node);
        }
        self.tried += range.len();
        if self.tried > MOST_TRIED || self.ways > MOST_WAYS {
            return None;
        }
        let (mut ways, mut weights) = (Vec::new(), Vec::new());
        for holding in range.iter().filter(|holding| holding.hand().set & used == 0) {
            let next = self.node(later, used | holding.hand().set)?;
            let weight = holding.weight * self.nodes[next].weight;
            self.ways += 1;
            if weight > 0.0 {
                ways.push((holding.hand(), next));
                weights.push(weight);
            }
        }
        self.known.insert(used, self.nodes.len());
        self.nodes.push(Node { ways, weight: weights.iter().sum(), choice: Alias::new(weights) });
        Some(self.nodes.len() - 1)
    }
}
