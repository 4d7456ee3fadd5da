//! What each hold of one hand can end as, by counting paths through the diagram.
//!
//! The count goes forwards, and branches at each card of the hand: it is held, or it is thrown. So
//! holds share the work up to the first card on which they differ. Past the last card all holds are
//! alike, and those levels are summed backwards once.

use everyhand_runtime::{Control, Pascal, Reservation, ratio};

use super::Game;
use crate::grouped::diagram::{Diagram, Space};
use crate::grouped::with_diagrams;
use crate::{Budget, IndexSet, Kind, Result, narrow};

/// Threads share out the holds at the first level that has met so many of the hand's cards.
const SHARED_CARDS: usize = 4;

/// For each hold, as a mask over `hand`, the draws that end as each category.
///
/// `hand` has positions in the pile. Gives nothing if the question is undefined for some draw.
pub fn holds(
    game: &Game,
    hand: &[u16],
    (limit, control): (u64, &Control),
) -> Result<Option<Vec<Vec<u128>>>> {
    let Game { program, pile, query, categories, size } = *game;
    let budget = Budget::new(control, limit);
    let mut memory = control.reserve();
    let queries = std::slice::from_ref(query);
    let paths = with_diagrams(program, pile, queries, &[vec![size]], &budget, |whole| {
        let diagram = &whole.diagrams[&query.answers[0]];
        Paths::new(game, hand, (diagram, whole.space, &whole.pile.0), &mut memory)
    })?;
    let mut outcomes = vec![Vec::new(); 1 << hand.len()];
    for (hold, mut draws) in paths.count(control)? {
        if draws.drain(categories..).any(|undefined| undefined > 0) {
            return Ok(None);
        }
        outcomes[hold] = draws;
    }
    Ok(Some(outcomes))
}

/// One kind of card. A *state* is a node of the diagram, with the cards still to come.
struct Level {
    /// The hand's cards of this kind, as a mask.
    cards: usize,
    /// Its copies in the rest of the deck.
    others: usize,
    /// By the copies taken, the pairs of a state and a state of the next level.
    edges: Vec<Vec<(u32, u32)>>,
    next_states: usize,
}

/// A hold of the cards met so far, and its draws that reach each state or category.
type Reach = (usize, Vec<u128>);

struct Paths {
    /// Up to the last that has a card of the hand.
    levels: Vec<Level>,
    /// For each state after those, the ways to end as each category, and then as undefined.
    endings: Vec<u128>,
    outcomes: usize,
    pascal: Pascal<u128>,
}

impl Paths {
    fn new(
        game: &Game,
        hand: &[u16],
        (diagram, space, kinds): (&Diagram, &Space, &[Kind]),
        memory: &mut Reservation,
    ) -> Result<Self> {
        let (mut levels, mut bytes) = (Vec::new(), 0);
        let outcomes = game.categories + 1;
        let mut states = IndexSet::from_iter([(diagram.roots[0], game.size)]);
        for (level, kind) in kinds.iter().enumerate() {
            let own = (0..hand.len()).filter(|&card| kind.positions.contains(&hand[card]));
            let mut edges = vec![Vec::new(); kind.positions.len() + 1];
            let mut next = IndexSet::default();
            for (from, &(node, left)) in states.iter().enumerate() {
                for at in space.moves(level, left) {
                    let (to, _) = next.insert_full((diagram.child(node, at), at.left));
                    edges[at.copies].push((narrow(from), narrow(to)));
                }
            }
            bytes += edges.iter().map(|edges| size_of_val(&edges[..])).sum::<usize>();
            memory.set(bytes + 2 * next.len() * outcomes * size_of::<u128>())?;
            let others = kind.positions.len() - own.clone().count();
            let cards = own.map(|card| 1 << card).sum();
            levels.push(Level { cards, others, edges, next_states: next.len() });
            states = next;
        }
        let mut endings = vec![0; states.len() * outcomes];
        for (&(node, _), ways) in states.iter().zip(endings.chunks_mut(outcomes)) {
            let category = diagram.value(node).and_then(|value| usize::try_from(value).ok());
            ways[category.unwrap_or(game.categories)] = 1;
        }
        let pascal = Pascal::new(game.pile.size(), game.size, u128::wrapping_add);
        let mut paths = Self { levels, endings, outcomes, pascal };
        paths.sum_last_levels();
        Ok(paths)
    }

    fn sum_last_levels(&mut self) {
        let width = self.outcomes;
        while let Some(level) = self.levels.pop_if(|level| level.cards == 0) {
            let states = self.levels.last().map_or(1, |before| before.next_states);
            let mut endings = vec![0_u128; states * width];
            for (copies, edges) in level.edges.iter().enumerate() {
                for &(from, to) in edges {
                    let ways = self.pascal.choose(level.others, copies);
                    let later = &self.endings[to as usize * width..][..width];
                    add_times(&mut endings[from as usize * width..], later, ways);
                }
            }
            self.endings = endings;
        }
    }

    fn count(&self, control: &Control) -> Result<Vec<Reach>> {
        let (mut reaches, mut first) = (vec![(0, vec![1])], 0);
        while first < self.levels.len() && reaches.len() < 1 << SHARED_CARDS {
            reaches = reaches.iter().flat_map(|reach| self.step(first, reach)).collect();
            first += 1;
        }
        let finished = |reach: &Reach| -> Result<_> {
            let mut found = Vec::new();
            self.finish(first, reach, &mut found, control)?;
            control.advance(ratio(1, reaches.len()));
            Ok(found)
        };
        Ok(control.map(&reaches, |_| 0, finished)?.concat())
    }

    fn finish(
        &self,
        level: usize,
        reach: &Reach,
        found: &mut Vec<Reach>,
        control: &Control,
    ) -> Result<()> {
        control.check()?;
        if level < self.levels.len() {
            let mut holds = self.step(level, reach);
            return holds.try_for_each(|next| self.finish(level + 1, &next, found, control));
        }
        let mut sums = vec![0; self.outcomes];
        for (&draws, endings) in reach.1.iter().zip(self.endings.chunks(self.outcomes)) {
            if draws != 0 {
                add_times(&mut sums, endings, draws);
            }
        }
        found.push((reach.0, sums));
        Ok(())
    }

    /// Crosses a level with each hold of its cards.
    fn step(&self, level: usize, (hold, draws): &Reach) -> impl Iterator<Item = Reach> {
        let Level { cards, others, ref edges, next_states } = self.levels[level];
        let fewer = move |&held: &usize| Some(held.checked_sub(1)? & cards);
        std::iter::successors(Some(cards), fewer).map(move |held| {
            let mut next = vec![0_u128; next_states];
            let by_drawn = edges.iter().skip(held.count_ones() as usize).take(others + 1);
            for (drawn, edges) in by_drawn.enumerate().filter(|(_, edges)| !edges.is_empty()) {
                let ways = self.pascal.choose(others, drawn);
                for &(from, to) in edges {
                    let sum = &mut next[to as usize];
                    *sum = sum.wrapping_add(draws[from as usize].wrapping_mul(ways));
                }
            }
            (hold | held, next)
        })
    }
}

#[inline]
fn add_times(sums: &mut [u128], terms: &[u128], times: u128) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum = sum.wrapping_add(term.wrapping_mul(times));
    }
}
