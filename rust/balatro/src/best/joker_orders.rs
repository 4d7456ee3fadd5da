//! The orders of jokers that may score most.
//!
//! First each Blueprint is given a right neighbour, and Brainstorm a leftmost joker. That makes
//! blocks, which are ordered as cards are: adding, then doing both, then multiplying.

use everyhand_runtime::Control;

use crate::build::{Build, RoundState};
use crate::effect::{Effect, Event, Gain};
use crate::score::gain_of;

/// Slots that stay side by side.
type JokerBlock = Vec<usize>;

/// More blocks that multiply are not permuted, since their order can only change the last digit.
const MOST_FACTORS_PERMUTED: usize = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum BlockKind {
    Adds,
    /// It does both, or its place matters in another way.
    Permuted,
    Multiplies,
}

struct JokerOrders<'a> {
    build: &'a Build,
    state: &'a RoundState,
    found: Vec<Vec<usize>>,
    most: usize,
    control: &'a Control,
}

/// The order as it stands, and then others. Also says whether `most` was enough for all.
pub fn joker_orders(
    build: &Build,
    state: &RoundState,
    most: usize,
    control: &Control,
) -> (Vec<Vec<usize>>, bool) {
    let own = build.order(state);
    let blueprints: Vec<_> =
        own.iter().copied().filter(|&slot| build.jokers[slot].has(Effect::CopyRight)).collect();
    let blocks: Vec<_> = own.iter().map(|&slot| vec![slot]).collect();
    let mut orders = JokerOrders { build, state, found: vec![own], most, control };
    orders.attach_blueprints(&blocks, &blueprints, None);
    let is_complete = orders.found.len() <= most;
    orders.found.truncate(most);
    (orders.found, is_complete)
}

impl JokerOrders<'_> {
    fn is_full(&self) -> bool {
        self.found.len() > self.most || self.control.check().is_err()
    }

    /// `idle` is a Blueprint that copies nothing, and so stands last.
    fn attach_blueprints(
        &mut self,
        blocks: &[JokerBlock],
        blueprints: &[usize],
        idle: Option<usize>,
    ) {
        let Some((&blueprint, rest)) = blueprints.split_first() else {
            return self.choose_leftmost(blocks, idle);
        };
        let own = blocks.iter().position(|block| block.ends_with(&[blueprint])).unwrap_or(0);
        for other in (0..blocks.len()).filter(|&other| other != own) {
            if self.is_full() {
                return;
            }
            let mut joined = blocks.to_vec();
            joined[other] = [&blocks[own][..], &blocks[other]].concat();
            joined.remove(own);
            self.attach_blueprints(&joined, rest, idle);
        }
        if idle.is_none() {
            self.attach_blueprints(blocks, rest, Some(blueprint));
        }
    }

    fn choose_leftmost(&mut self, blocks: &[JokerBlock], idle: Option<usize>) {
        let (last, blocks): (Vec<_>, Vec<_>) =
            blocks.iter().cloned().partition(|block| block.last() == idle.as_ref());
        let last = last.concat();
        let copies_leftmost = |&slot: &usize| self.build.jokers[slot].has(Effect::CopyLeftmost);
        if blocks.is_empty() || !blocks.iter().flatten().chain(&last).any(copies_leftmost) {
            return self.arrange(&[], blocks, &last);
        }
        for first in 0..blocks.len() {
            let mut rest = blocks.clone();
            let first = rest.remove(first);
            self.arrange(&first, rest, &last);
        }
    }

    fn arrange(&mut self, first: &[usize], blocks: Vec<JokerBlock>, last: &[usize]) {
        let order = [first, &blocks.concat(), last].concat();
        let mut grouped: Vec<_> = blocks.into_iter().map(|b| (self.group(&order, &b), b)).collect();
        grouped.sort_by_key(|(group, _)| *group);
        let permuted = grouped.partition_point(|(group, _)| *group < BlockKind::Permuted);
        let factors = grouped.partition_point(|(group, _)| *group < BlockKind::Multiplies);
        // A factor such as 4.1 rounds, so the order of factors can be worth a point.
        let rounds = order.iter().any(|&slot| (self.state.values[slot] * 4.0).fract() != 0.0);
        let permutes_factors = rounds && grouped.len() - factors <= MOST_FACTORS_PERMUTED;
        let end = if permutes_factors { grouped.len() } else { factors };
        self.permute(&mut grouped, permuted..end, (first, last));
    }

    /// Each block stays within its group.
    fn permute(
        &mut self,
        blocks: &mut [(BlockKind, JokerBlock)],
        range: std::ops::Range<usize>,
        ends @ (first, last): (&[usize], &[usize]),
    ) {
        if range.is_empty() {
            let middle = blocks.iter().flat_map(|(_, block)| block);
            self.found.push(first.iter().chain(middle).chain(last).copied().collect());
        }
        for at in range.clone() {
            if blocks[at].0 == blocks[range.start].0 && !self.is_full() {
                blocks.swap(range.start, at);
                self.permute(blocks, range.start + 1..range.end, ends);
                blocks.swap(range.start, at);
            }
        }
    }

    fn group(&self, order: &[usize], block: &[usize]) -> BlockKind {
        let Self { build, state, .. } = self;
        let all = || order.iter().flat_map(|&slot| build.jokers[slot].row.effects);
        let has_baseball = all().any(|effect| matches!(effect, Effect::PerUncommon(_)));
        let has_sequence = all().filter(|effect| is_sequenced(effect)).count() > 1;
        let (mut adds, mut multiplies, mut is_permuted) = (false, false, false);
        for (place, &slot) in order.iter().enumerate().filter(|(_, slot)| block.contains(slot)) {
            let joker = &build.jokers[slot];
            let acting = build.acting(state, order, place);
            let effects = acting.map_or(&[][..], |slot| build.jokers[slot].row.effects);
            let gains = effects.iter().filter_map(|effect| match *effect {
                Effect::Main(_, gain, _) | Effect::Card(_, gain, _) | Effect::Held(_, gain, _) => {
                    Some(gain)
                }
                _ => None,
            });
            for gain in gains.chain(joker.edition.map(|edition| gain_of(edition).0)) {
                adds |= gain.adds_mult();
                multiplies |= gain.multiplies_mult();
            }
            multiplies |= has_baseball && joker.row.is_uncommon;
            is_permuted |= has_sequence && effects.iter().any(is_sequenced);
        }
        match (adds, multiplies) {
            _ if is_permuted => BlockKind::Permuted,
            (true, true) => BlockKind::Permuted,
            (false, true) => BlockKind::Multiplies,
            _ => BlockKind::Adds,
        }
    }
}

/// Whether it changes cards or money in its turn, or sees what another such joker changed.
fn is_sequenced(effect: &Effect) -> bool {
    matches!(
        effect,
        Effect::Gild(_)
            | Effect::Duplicate
            | Effect::Grow(Event::Strip | Event::PlayWithout(_), _)
            | Effect::Main(_, Gain::Money | Gain::ChipsPerDollar | Gain::MultPerFiveDollars, _)
    )
}
