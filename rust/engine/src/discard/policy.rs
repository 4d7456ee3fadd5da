//! The greedy heuristic (backward elimination) that simulated games are played by.
//!
//! The cards kept are scored by a rough chance of completing any instance of the target with the
//! draws still to come. The least useful card is dropped again and again, up to five, and the
//! discard stops where the score is best. It never sees the pile's order, so best play is at least
//! as good.
//!
//! The chances are hypergeometric tails. With `As Ks 7s 2s` kept and four cards to draw from 44,
//! the requirement "five spades" lacks one of nine cards, and has a chance of 61.4%.

use everyhand_runtime::ratio;
use rustc_hash::FxHashMap;

use super::MAX_THROWN;
use super::abstraction::{Abstraction, BLANK};
use super::instances::Filter;
use super::position::Position;
use crate::category::PLAY;

/// The requirements looked at that count for one step of the budget.
const REQUIREMENTS_PER_STEP: usize = 16;

/// The chance of drawing at least none, one, and so on to five.
type Tail = [f64; PLAY + 1];

pub struct Policy<'a> {
    instances: &'a [Vec<usize>],
    /// The kinds that fit each requirement, and the cards required.
    requirements: Vec<(Vec<usize>, usize)>,
    joker: Option<usize>,
    /// By pile size and cards drawn, then by the pile's cards that fit.
    tails: FxHashMap<(usize, usize), Vec<Tail>>,
    /// By requirement: the cards that it lacks, the pile's cards that fit, and its chance.
    progress: Vec<(usize, usize, f64)>,
    pub steps: u64,
}

impl<'a> Policy<'a> {
    pub fn new(abstraction: &'a Abstraction) -> Self {
        let kinds = |filter: Filter| {
            (0..abstraction.kinds.len())
                .filter(|&kind| filter.admits(abstraction.kinds[kind].seen_as))
                .collect()
        };
        Self {
            instances: &abstraction.instances.all,
            requirements: abstraction
                .instances
                .requirements
                .iter()
                .map(|&(filter, cards)| (kinds(filter), cards))
                .collect(),
            joker: abstraction.joker,
            tails: FxHashMap::default(),
            progress: Vec::new(),
            steps: 0,
        }
    }

    /// Makes one of the `discards` left, and returns how many cards it threw.
    pub fn discard(&mut self, position: &mut Position, discards: usize) -> usize {
        let room = MAX_THROWN.min(position.pile_size);
        let (mut thrown, mut best) = (Vec::with_capacity(room), (f64::NEG_INFINITY, 0));
        while thrown.len() < room {
            let mut least_useful = None;
            for kind in BLANK..position.hand.len() {
                if position.hand[kind] > 0 && Some(kind) != self.joker {
                    position.hand[kind] -= 1;
                    // Scored as in a full discard, since a short draw can make all cards look
                    // alike.
                    let score = self.score(position, room, discards - 1);
                    position.hand[kind] += 1;
                    if least_useful.is_none_or(|(highest, _)| score > highest) {
                        least_useful = Some((score, kind));
                    }
                    if kind == BLANK {
                        break;
                    }
                }
            }
            let Some((_, kind)) = least_useful else { break };
            position.throw(kind);
            thrown.push(kind);
            let score = self.score(position, thrown.len(), discards - 1);
            if score >= best.0 {
                best = (score, thrown.len());
            }
        }
        thrown.drain(best.1..).for_each(|kind| position.take(kind));
        best.1
    }

    /// Higher is better, for a hand with `to_draw` cards coming and `discards` after that.
    pub fn score(&mut self, position: &Position, to_draw: usize, discards: usize) -> f64 {
        // Later discards tend to be as large as this one allows, or a card short of five.
        let later = to_draw.clamp(MAX_THROWN - 1, MAX_THROWN);
        let seen = (to_draw + discards * later).min(position.pile_size);
        let tails = self
            .tails
            .entry((position.pile_size, seen))
            .or_insert_with(|| tails(position.pile_size, seen));
        let (held_jokers, pile_jokers) = self
            .joker
            .map_or((0, 0), |kind| (position.hand[kind].into(), position.pile[kind].into()));
        self.progress.clear();
        self.progress.extend(self.requirements.iter().map(|(kinds, cards)| {
            let held = kinds.iter().map(|&kind| usize::from(position.hand[kind])).sum();
            let fitting = kinds.iter().map(|&kind| usize::from(position.pile[kind])).sum::<usize>()
                + pile_jokers;
            let lacking = cards.saturating_sub(held);
            (lacking, fitting, tails[fitting][lacking])
        }));

        // Requirements compete for the draws. This is the chance that `n` of them use different
        // ones.
        let mut all_distinct = [1.0; PLAY + 1];
        for requirements in 1..=PLAY {
            all_distinct[requirements] = all_distinct[requirements - 1]
                * ratio((seen + 1).saturating_sub(requirements), seen.max(1));
        }
        let (mut score, mut looked_at) = (0.0, 3 * self.progress.len());
        for instance in self.instances {
            let mut parts = [(0, 0, 1.0); PLAY];
            parts
                .iter_mut()
                .zip(instance)
                .for_each(|(part, &requirement)| *part = self.progress[requirement]);
            for _ in 0..held_jokers {
                let hardest = parts
                    .iter_mut()
                    .filter(|part| part.0 > 0)
                    .min_by(|left, right| left.2.total_cmp(&right.2));
                if let Some((lacking, fitting, chance)) = hardest {
                    *lacking -= 1;
                    *chance = tails[*fitting][*lacking];
                }
            }
            let open = parts.iter().filter(|part| part.0 > 0).count();
            let chance = all_distinct[open] * parts.iter().map(|part| part.2).product::<f64>();
            // A hand cannot follow many instances for long, so with discards to come one good
            // instance counts for far more than two that are half as good.
            let odds = chance / (1.0001 - chance);
            score += if discards > 0 { odds * odds } else { chance * chance.sqrt().sqrt() };
            looked_at += instance.len() * (1 + held_jokers);
        }
        self.steps += 1 + (looked_at / REQUIREMENTS_PER_STEP) as u64;
        score
    }
}

/// Hypergeometric tails, for each number of fitting cards in a pile.
fn tails(pile: usize, seen: usize) -> Vec<Tail> {
    let mut tail = [0.0; PLAY + 1];
    tail[0] = 1.0;
    // Each further fitting card lies among those seen or not, given where the others lie.
    let with_one_more = |fitting: usize| {
        let before = tail;
        for least in 1..=PLAY {
            let exactly_fewer = before[least - 1] - before[least];
            tail[least] +=
                exactly_fewer * ratio((seen + 1).saturating_sub(least), (pile - fitting).max(1));
        }
        before
    };
    (0..=pile).map(with_one_more).collect()
}
