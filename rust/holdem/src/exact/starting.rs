//! All 169 starting hands against a random hand, from one pool of terms.

use everyhand_runtime::{Control, ratio};

use super::lens::{Lens, Seen, Term};
use super::showdown::{Outcome, Scratch};
use super::totals::{Mass, Totals};
use crate::hand::Hand;
use crate::{Card, Player, Result, Shares, Spot};

const ONE: Mass = Mass { matchups: 1, weight: 1.0 };

/// Row by row of the usual grid: aces first, pairs on the diagonal and suited hands above it.
pub fn starting_hands(control: &Control) -> Result<Vec<Shares>> {
    let (lenses, hands) = (Lens::all(&Spot::new(vec![Player::Random; 2], &[], &[])?), grid());
    let part = control.subtask(ratio(1, lenses.len()));
    let mut totals = vec![Totals::default(); hands.len()];
    for lens in &lenses {
        for sums in sum_terms(lens, &hands, &part)? {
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
    seen: [Seen; 2],
    is_mirrored: bool,
    hand: u8,
}

/// Each thread's totals for each hand. They are whole numbers, so their order does not matter.
fn sum_terms(lens: &Lens, hands: &[[Card; 2]], control: &Control) -> Result<Vec<Vec<Totals>>> {
    let mut uses = Vec::new();
    for (hand, &cards) in (0..).zip(hands) {
        for other in Card::pairs().filter(|&other| !Hand::from(other).meets(cards.into())) {
            uses.extend(lens.see(cards).zip(lens.see(other)).map(|(own, other)| Use {
                seen: [own.min(other), own.max(other)],
                is_mirrored: own > other,
                hand,
            }));
        }
    }
    uses.sort_unstable_by_key(|used| Term::pair(used.seen));
    let terms: Vec<_> = uses.chunk_by(|a, b| a.seen == b.seen).collect();
    control.run_workers(terms.chunks(256), |queue| {
        let (mut totals, mut scratch) = (vec![Totals::default(); hands.len()], Scratch::default());
        while let Some(chunk) = queue.take() {
            control.check()?;
            for &uses in chunk {
                let outcome = lens.outcome(Term::pair(uses[0].seen), &mut scratch);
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
