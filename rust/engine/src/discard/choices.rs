//! The discards that a first hand allows, and their ranking.

use rustc_hash::FxHashSet;

use super::position::Position;
use super::view::View;
use super::{Choice, MAX_THROWN};
use crate::combinations::advance;

/// One discard for each that the target tells apart: the one with the earliest cards.
///
/// Throwing more cards than the pile can replace gains nothing, and is left out.
pub fn distinct(view: &View) -> Vec<Vec<usize>> {
    let start = Position::new(view);
    let mut seen = FxHashSet::default();
    let mut discards = Vec::new();
    for size in 1..=MAX_THROWN.min(view.hand.len()).min(view.pile.len()) {
        let mut thrown: Vec<_> = (0..size).collect();
        loop {
            if seen.insert(start.without(&thrown).fingerprint) {
                discards.push(thrown.clone());
            }
            if advance(&mut thrown, view.hand.len()).is_none() {
                break;
            }
        }
    }
    discards
}

/// The best `top`, leaving out those that are certain to fail. Of equals, the one that throws
/// fewer cards comes first.
pub fn ranked(mut choices: Vec<Choice>, top: usize) -> Vec<Choice> {
    // Sums of the same terms in another order differ in their last bits.
    let rounded = |choice: &Choice| choice.probability.to_bits().saturating_add(1 << 11) >> 12;
    choices.retain(|choice| choice.probability > 0.0 || choice.trials.is_some());
    choices.sort_by_cached_key(|choice| {
        (!rounded(choice), choice.thrown.len(), choice.thrown.clone())
    });
    choices.truncate(top);
    if choices.is_empty() { vec![Choice::exact(Vec::new(), 0.0)] } else { choices }
}
