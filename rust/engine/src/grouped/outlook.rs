//! Bounds on what each state of a suit's automaton can still come to, which prune the walk.

use super::automaton::{Automaton, MADE, State};
use super::columns::{Column, Columns};
use crate::category::PLAY;

/// More cards than any deck has.
const IMPOSSIBLE: u16 = 10_000;

/// By wilds still to come: the fewest plain cards of the suit that must be drawn to make the
/// pattern. No play uses more than five wilds.
type Needs = [u16; PLAY + 1];

/// Computes a value for each layer and state, from the values of the next layer.
fn backwards<T>(
    automaton: &Automaton,
    columns: &Columns,
    outcome: impl Fn(State) -> T,
    value: impl Fn(usize, &Column, State, &[T]) -> T,
) -> Vec<Vec<T>> {
    let mut layers: Vec<Vec<T>> =
        vec![automaton.states(columns.ranks.len()).map(outcome).collect()];
    for (layer, column) in columns.ranks.iter().enumerate().rev() {
        let later = &layers[layers.len() - 1];
        layers.push(
            automaton.states(layer).map(|state| value(layer, column, state, later)).collect(),
        );
    }
    layers.reverse();
    layers
}

/// How far one suit is from the pattern, if the other suits' cards come free.
pub struct SuitOutlook {
    needs: Vec<Vec<Needs>>,
    /// The first layer from which no held card of the suit is still to come.
    pub held_until: usize,
}

impl SuitOutlook {
    pub fn new(
        automaton: &Automaton,
        columns: &Columns,
        suit: Option<usize>,
        wilds: usize,
    ) -> Self {
        let plain = |counts: &[usize]| suit.map_or(0, |suit| counts[suit]);
        let outcome = |state| [if state == MADE { 0 } else { IMPOSSIBLE }; PLAY + 1];
        let needs =
            backwards(automaton, columns, outcome, |layer, column, state, later: &[Needs]| {
                let held = column.held.wild + plain(&column.held.plain);
                let cards = column.most();
                let mut needs = [IMPOSSIBLE; PLAY + 1];
                for wild in 0..=column.deck.wild.min(PLAY) {
                    for (drawn, cost) in (0..=plain(&column.deck.plain).min(PLAY - wild)).zip(0..) {
                        let after = &later
                            [usize::from(automaton.next(layer, state, cards, held + wild + drawn))];
                        for to_come in wild..=wilds.min(PLAY) {
                            needs[to_come] = needs[to_come].min(cost + after[to_come - wild]);
                        }
                    }
                }
                needs
            });
        let last_held = columns.ranks.iter().rposition(|column| plain(&column.held.plain) > 0);
        Self { needs, held_until: last_held.map_or(0, |layer| layer + 1) }
    }

    #[inline]
    pub fn need(&self, layer: usize, state: State, wilds: usize) -> usize {
        self.needs[layer][usize::from(state)][wilds.min(PLAY)].into()
    }
}

/// What the wilds can come to by themselves, as a suit that has no plain cards.
pub struct WildOutlook {
    alone: SuitOutlook,
    /// The most wilds that can still be drawn without making the pattern, if any can.
    room: Vec<Vec<Option<usize>>>,
}

impl WildOutlook {
    pub fn new(automaton: &Automaton, columns: &Columns, wilds: usize) -> Self {
        let outcome = |state| (state != MADE).then_some(0);
        let room = backwards(
            automaton,
            columns,
            outcome,
            |layer, column, state, later: &[Option<usize>]| {
                let room_with = |wild| {
                    let next = automaton.next(
                        layer,
                        state,
                        column.held.len() + wild,
                        column.held.wild + wild,
                    );
                    Some(wild + later[usize::from(next)]?)
                };
                (0..=column.deck.wild).filter_map(room_with).max()
            },
        );
        Self { alone: SuitOutlook::new(automaton, columns, None, wilds), room }
    }

    #[inline]
    pub fn can_miss(&self, layer: usize, state: State, wilds: usize) -> bool {
        self.room[layer][usize::from(state)] >= Some(wilds)
    }

    #[inline]
    pub fn can_make(&self, layer: usize, state: State, wilds: usize) -> bool {
        self.alone.need(layer, state, wilds) == 0
    }
}
