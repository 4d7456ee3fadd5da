//! What each hold of one hand can end as, by counting paths through the diagram.

use everyhand_runtime::{Control, Pascal};

use super::Game;
use crate::grouped::with_diagrams;
use crate::{Budget, IndexMap, Result};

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
    with_diagrams(program, pile, std::slice::from_ref(query), &[vec![size]], &budget, |whole| {
        let diagram = &whole.diagrams[&query.answers[0]];
        let deck = whole.pile.0.iter().map(|kind| kind.positions.len()).sum();
        let pascal = Pascal::new(deck, size, u128::wrapping_add);
        // A state has the draws that reach it for each of these holds of the cards met so far.
        let mut holds = vec![0_usize];
        let mut states = IndexMap::from_iter([((diagram.roots[0], size), vec![1_u128])]);
        let mut memory = control.reserve();
        for (level, kind) in whole.pile.0.iter().enumerate() {
            let before = holds.len();
            let mut others = kind.positions.len();
            for card in (0..hand.len()).filter(|&card| kind.positions.contains(&hand[card])) {
                holds =
                    [0, 1 << card].iter().flat_map(|b| holds.iter().map(move |h| h | b)).collect();
                others -= 1;
            }
            let mut next = IndexMap::<_, Vec<u128>>::default();
            for (&(node, left), draws) in &states {
                for at in whole.space.moves(level, left) {
                    let entry = next.entry((diagram.child(node, at), at.left));
                    let sums = entry.or_insert_with(|| vec![0; holds.len()]);
                    for (held, sums) in sums.chunks_mut(before).enumerate() {
                        let drawn = at.copies.checked_sub(held.count_ones() as usize);
                        let ways = drawn.map_or(0, |drawn| pascal.choose(others, drawn));
                        for (sum, more) in sums.iter_mut().zip(draws) {
                            *sum = sum.wrapping_add(more.wrapping_mul(ways));
                        }
                    }
                }
                memory.set((states.len() + next.len()) * (64 + 16 * holds.len()))?;
            }
            states = next;
        }
        let mut outcomes = vec![vec![0; categories]; holds.len()];
        for ((node, _), draws) in states.iter().filter(|(_, draws)| draws.iter().any(|&n| n > 0)) {
            let Some(category) = diagram.value(*node).and_then(|v| usize::try_from(v).ok()) else {
                return Ok(None);
            };
            holds.iter().zip(draws).for_each(|(&hold, more)| outcomes[hold][category] += more);
        }
        Ok(Some(outcomes))
    })
}
