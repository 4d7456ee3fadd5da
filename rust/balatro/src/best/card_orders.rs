//! The orders of played and held cards that may score most.
//!
//! Whatever the luck, a card that only adds to the mult is best first, and one that only multiplies
//! is best last. Cards that do both, with no luck, are best in order of what they add for what they
//! multiply. So only a few cards are ever tried in every order.

use smallvec::SmallVec;

use crate::card::Id;
use crate::effect::Gain;
use crate::score::{Hand, Play, Scorer, Trigger};

/// More held cards than this are left in their usual order.
const MOST_HELD_PERMUTED: usize = 8;

/// What a card does to the mult, on average.
#[derive(Debug, Clone, Copy)]
struct Action {
    card: Id,
    /// Higher goes first. Infinite if it only adds, and 0 if it only multiplies.
    priority: f64,
    /// Whether its best place depends on more than its priority.
    is_tangled: bool,
}

type Actions = SmallVec<[Action; 12]>;

impl Action {
    fn of(card: Id, trigger: &Trigger) -> Self {
        let (mut added, mut factor, mut is_random) = (0.0, 1.0, false);
        for step in trigger.steps.iter().filter(|step| !step.is_special) {
            match step.gain.on_mult() {
                (true, _) => added += if step.gain == Gain::Lucky { 4.0 } else { step.amount },
                (_, true) => (added, factor) = (added * step.amount, factor * step.amount),
                _ => continue,
            }
            is_random |= step.gain.is_random();
        }
        // Repeating a trigger leaves this ratio as it is.
        let priority = if factor == 1.0 { f64::INFINITY } else { added / (factor - 1.0) };
        let action = Self { card, priority, is_tangled: false };
        Self { is_tangled: is_random && action.does_both(), ..action }
    }

    fn does_both(&self) -> bool {
        self.priority > 0.0 && self.priority.is_finite()
    }
}

impl Scorer<'_> {
    /// Visits the play with its scoring cards in each order that may be best.
    pub(crate) fn each_played_order(&self, play: &Play, visit: &mut impl FnMut(&Play)) {
        let cards = play.scoring();
        let is_plain = |&id: &Id| self.card(id).played.steps.is_empty();
        if cards.len() == 1 || (self.first_repeats == 0 && cards.iter().all(is_plain)) {
            return visit(play);
        }
        let mut actions: Actions =
            cards.iter().map(|&id| Action::of(id, &self.card(id).played)).collect();
        actions.sort_by(|a, b| b.priority.total_cmp(&a.priority));
        let mut ordered = *play;
        // Hanging Chad can make any card best in first place.
        let led = usize::from(self.first_repeats > 0);
        for first in 0..if led == 1 { cards.len() } else { 1 } {
            let mut rest = actions.clone();
            let leader = (led == 1).then(|| rest.remove(first).card);
            if actions[..first].iter().any(|action| Some(action.card) == leader) {
                continue;
            }
            if self.has_photograph && !leader.is_some_and(|id| self.card(id).is_face) {
                rest.iter_mut().for_each(|a| a.is_tangled |= self.card(a.card).is_face);
            }
            let is_alike = |a: Id, b: Id| {
                let (a, b) = (self.card(a), self.card(b));
                a.is_face == b.is_face && acts_alike(&a.played, &b.played)
            };
            each_order(&mut rest, &is_alike, &mut |order| {
                let ids = leader.iter().copied().chain(order.iter().map(|action| action.card));
                ordered.scoring_mut().iter_mut().zip(ids).for_each(|(to, id)| *to = id);
                visit(&ordered);
            });
        }
    }

    pub(crate) fn each_held_order(&self, held: &[Id], visit: &mut impl FnMut(&[Id])) {
        if !self.reads_held {
            return visit(held);
        }
        let mut actions: Actions =
            held.iter().map(|&id| Action::of(id, &self.card(id).held)).collect();
        // Of equal cards, Raised Fist takes the rightmost, which should have the most triggers.
        let count = |action: &Action| self.card(action.card).held.count;
        actions.sort_by(|a, b| b.priority.total_cmp(&a.priority).then(count(a).cmp(&count(b))));
        let rank = |action: &Action| self.card(action.card).shape.rank;
        if self.has_fist {
            let mut ranks: Hand = actions.iter().map(rank).filter(|&rank| rank != 0).collect();
            ranks.sort_unstable();
            ranks.truncate(if self.hook_matters { 3 } else { 1 });
            ranks.retain(|&mut low| {
                actions.iter().any(|a| rank(a) == low && a.priority.is_finite())
            });
            actions.iter_mut().for_each(|a| a.is_tangled |= ranks.contains(&rank(a)));
        }
        let is_alike = |a: Id, b: Id| {
            let (a, b) = (self.card(a), self.card(b));
            a.shape.rank == b.shape.rank && acts_alike(&a.held, &b.held)
        };
        let mut different = actions.iter().filter(|a| a.is_tangled || a.does_both());
        if different.nth(MOST_HELD_PERMUTED).is_some() && self.hook_matters {
            actions.iter_mut().for_each(|action| action.is_tangled = false);
        }
        each_order(&mut actions, &is_alike, &mut |order| {
            visit(&order.iter().map(|action| action.card).collect::<Hand>());
        });
    }
}

fn acts_alike(a: &Trigger, b: &Trigger) -> bool {
    let steps = |trigger: &'_ Trigger| {
        let parts = trigger.steps.iter().map(|step| (step.gain, step.amount, step.is_special));
        parts.collect::<SmallVec<[_; 8]>>()
    };
    a.count == b.count && steps(a) == steps(b)
}

/// Takes actions in order of priority. If any is tangled, permutes those and all that do both.
fn each_order(
    actions: &mut [Action],
    is_alike: &impl Fn(Id, Id) -> bool,
    visit: &mut impl FnMut(&[Action]),
) {
    if !actions.iter().any(|action| action.is_tangled) {
        return visit(actions);
    }
    let group = |a: &Action| {
        if a.is_tangled || a.does_both() { 1 } else { 2 * u8::from(a.priority == 0.0) }
    };
    actions.sort_by_key(group);
    let (start, end) =
        (actions.partition_point(|a| group(a) < 1), actions.partition_point(|a| group(a) < 2));
    permute(actions, start..end, &|a, b| is_alike(a.card, b.card), visit);
}

/// Visits each order of the items in `range`, except those that only swap alike ones.
pub fn permute<T>(
    items: &mut [T],
    range: std::ops::Range<usize>,
    is_alike: &impl Fn(&T, &T) -> bool,
    visit: &mut impl FnMut(&[T]),
) {
    if range.len() <= 1 {
        return visit(items);
    }
    for at in range.clone() {
        if !items[range.start..at].iter().any(|earlier| is_alike(earlier, &items[at])) {
            items.swap(range.start, at);
            permute(items, range.start + 1..range.end, is_alike, visit);
            items.swap(range.start, at);
        }
    }
}
