//! The discards that a first hand allows, and their ranking.

use everyhand_runtime::next_combination;
use rustc_hash::FxHashSet;

use super::position::Position;
use super::routes::{Filter, Routes};
use super::view::{BLANK, View};
use super::{Choice, MAX_THROWN};

/// One discard for each that the target tells apart: the one with the earliest cards.
///
/// Throwing more cards than the pile can replace gains nothing, and is left out.
pub fn distinct(view: &View, discards_left: usize) -> Vec<Vec<usize>> {
    let start = Position::new(view);
    let mut seen = FxHashSet::default();
    let mut discards = Vec::new();
    for size in 1..=MAX_THROWN.min(view.hand.len()).min(view.pile.len()) {
        let mut thrown: Vec<_> = (0..size).collect();
        loop {
            let draws = size + MAX_THROWN * (discards_left - 1);
            if seen.insert(without_idlers(view, start.without(&thrown), draws).fingerprint) {
                discards.push(thrown.clone());
            }
            if next_combination(&mut thrown, view.hand.len()).is_none() {
                break;
            }
        }
    }
    discards
}

/// Turns into blanks the cards that lie on no route within `draws` more cards.
fn without_idlers<'a>(view: &View, mut position: Position<'a>, draws: usize) -> Position<'a> {
    let Routes { wants, all: routes, overlap } = &view.routes;
    let jokers = view.joker.map_or(0, |kind| usize::from(position.hand[kind]));
    let fitting = |filter: Filter| {
        position.held_kinds().filter(move |&kind| filter.admits(view.kinds[kind].card))
    };
    let lacking = |&(filter, cards): &(Filter, usize)| {
        cards.saturating_sub(fitting(filter).map(|kind| usize::from(position.hand[kind])).sum())
    };
    let lacking: Vec<_> = wants.iter().map(lacking).collect();
    let mut is_wanted = vec![false; wants.len()];
    for route in routes {
        let (rest, last) = (
            route[..route.len() - 1].iter().map(|&want| lacking[want]).sum::<usize>(),
            lacking[route[route.len() - 1]],
        );
        if (if *overlap { rest.max(last) } else { rest + last }) <= draws + jokers {
            for &want in route {
                is_wanted[want] = true;
            }
        }
    }
    let live = wants.iter().zip(is_wanted).filter(|(_, is_wanted)| *is_wanted);
    let useful: FxHashSet<_> =
        live.flat_map(|(&(filter, _), _)| fitting(filter)).chain(view.joker).collect();
    for kind in position.held_kinds().filter(|kind| !useful.contains(kind)) {
        for _ in 0..position.hand[kind] {
            position.throw(kind);
            position.take(BLANK);
        }
    }
    position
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
