//! All 169 starting hands against a random hand, from one pool of terms.

use everyhand_runtime::{Control, ratio};

use super::projection::{Projected, Projection, Term};
use super::runouts::Scratch;
use super::showdown::Outcome;
use super::totals::{Mass, Totals};
use crate::card::RANKS;
use crate::hand::Hand;
use crate::{Card, Player, Result, Shares, Spot};

// `Use` names a starting hand by a byte.
const _: () = assert!(RANKS * RANKS <= u8::MAX as usize);

const ONE: Mass = Mass { matchups: 1, weight: 1.0 };

/// Row by row of the usual grid: aces first, pairs on the diagonal and suited hands above it.
pub fn starting_hands(control: &Control) -> Result<Vec<Shares>> {
    let (projections, hands) =
        (Projection::all(&Spot::new(vec![Player::Random; 2], &[], &[])?), grid());
    let subtask = control.subtask(ratio(1, projections.len()));
    let mut totals = vec![Totals::default(); hands.len()];
    for projection in &projections {
        for sums in sum_terms(projection, &hands, &subtask)? {
            for (total, sum) in totals.iter_mut().zip(&sums) {
                total.add(sum);
            }
        }
    }
    totals.iter().map(|total| Ok(total.shares(1)?.0[0])).collect()
}

fn grid() -> Vec<[Card; 2]> {
    let places = (0..13).rev().flat_map(|row| (0..13).rev().map(move |column| (row, column)));
    let cards = |(row, column): (u8, u8)| {
        Some([Card::at(4 * row)?, Card::at(4 * column + u8::from(row <= column))?])
    };
    places.filter_map(cards).collect()
}

/// One use of a term.
struct Use {
    /// In ascending order, so that a matchup and its mirror image share the term.
    projected: [Projected; 2],
    is_mirrored: bool,
    hand: u8,
}

/// Each thread's totals for each hand. They are whole numbers, so their order does not matter.
fn sum_terms(
    projection: &Projection,
    hands: &[[Card; 2]],
    control: &Control,
) -> Result<Vec<Vec<Totals>>> {
    let mut uses = Vec::new();
    for (hand, &cards) in (0..).zip(hands) {
        for other in Card::pairs().filter(|&other| !Hand::from(other).overlaps(cards.into())) {
            uses.extend(projection.project(cards).zip(projection.project(other)).map(
                |(own, other)| Use {
                    projected: [own.min(other), own.max(other)],
                    is_mirrored: own > other,
                    hand,
                },
            ));
        }
    }
    uses.sort_unstable_by_key(|used| Term::pair(used.projected));
    let terms: Vec<_> = uses.chunk_by(|a, b| a.projected == b.projected).collect();
    control.run_workers(terms.chunks(256), |queue| {
        let (mut totals, mut scratch) = (vec![Totals::default(); hands.len()], Scratch::default());
        while let Some(chunk) = queue.take() {
            control.check()?;
            for &uses in chunk {
                let outcome = projection.outcome(Term::pair(uses[0].projected), &mut scratch);
                let sides = [outcome, mirrored(outcome)];
                for used in uses {
                    let side = &sides[usize::from(used.is_mirrored)];
                    totals[usize::from(used.hand)].add_term(side, 1, ONE);
                }
            }
            control.advance(ratio(chunk.len(), terms.len()));
        }
        Ok(totals)
    })
}

fn mirrored(mut outcome: Outcome) -> Outcome {
    outcome.players.swap(0, 1);
    outcome
}
