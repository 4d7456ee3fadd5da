//! Samples several ranges jointly, by counting weighted paths in an acyclic graph.
//!
//! A node is the set of cards that the earlier players hold, and an edge is a holding for the next.
//! Each edge is weighted by all the matchups that it leads to. For `{AsAh, KsKh}` against
//! `{AsAd, QsQh}`, the first player's aces lead to one matchup and the kings to two. So the kings
//! are chosen two times in three, and each matchup has a chance of 1/3.

use everyhand_runtime::Random;
use rustc_hash::FxHashMap;

use super::alias::Alias;
use crate::Holding;
use crate::hand::Hand;
use crate::spot::MAX_HOLDINGS;

/// Bound the time and the memory that a graph may take.
const MAX_TRIED: usize = 6_000_000;
const MAX_EDGES: usize = 500_000;
/// The node past the last player.
const END: usize = 0;

// One range must always fit, and `Alias` numbers its holdings with a `u32`.
const _: () = assert!(MAX_HOLDINGS <= MAX_TRIED && MAX_HOLDINGS <= u32::MAX as usize);

#[derive(Default)]
struct Node {
    /// A holding, and the node that it leads to.
    edges: Vec<(Hand, usize)>,
    choice: Alias,
    weight: f64,
}

pub struct JointSampler {
    /// The root is the last.
    nodes: Vec<Node>,
    players: usize,
}

impl JointSampler {
    /// `None` if the graph would be too large, which never happens for one range.
    pub fn new(ranges: &[&[Holding]]) -> Option<Self> {
        let end = Node { weight: 1.0, ..Node::default() };
        let mut builder =
            Builder { nodes: vec![end], known: FxHashMap::default(), tried: 0, edges: 0 };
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
            let Node { edges, choice, .. } = &self.nodes[node];
            (*hand, node) = edges[choice.choose(random.bits())];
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
    edges: usize,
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
        if self.tried > MAX_TRIED || self.edges > MAX_EDGES {
            return None;
        }
        let (mut edges, mut weights) = (Vec::new(), Vec::new());
        for holding in range.iter().filter(|holding| holding.hand().set & used == 0) {
            let next = self.node(later, used | holding.hand().set)?;
            let weight = holding.weight * self.nodes[next].weight;
            self.edges += 1;
            if weight > 0.0 {
                edges.push((holding.hand(), next));
                weights.push(weight);
            }
        }
        self.known.insert(used, self.nodes.len());
        self.nodes.push(Node { edges, weight: weights.iter().sum(), choice: Alias::new(weights) });
        Some(self.nodes.len() - 1)
    }
}
