//! The best plays of a hand, by their mean score.

mod card_orders;
mod joker_orders;
mod plays;
mod search;

use everyhand_runtime::{Control, Stopped};
use rustc_hash::FxHashMap;

use self::joker_orders::joker_orders;
pub(crate) use self::plays::{Pick, Places};
pub use self::search::Measure;
pub(crate) use self::search::Search;
use crate::build::{Build, State};
use crate::card::{Id, Kinds};
use crate::category::Category;
use crate::score::{Hand, Meter, Play, Scorer, Summary};
use crate::{WORK_A_SECOND, real};

/// The cards that a play is chosen from.
pub struct Position<'a> {
    pub hand: &'a [Id],
    /// The card that Cerulean Bell puts in every play.
    pub forced: Option<Id>,
    pub pile: usize,
}

/// How hard to look for the best plays.
#[derive(Clone, Copy)]
pub struct Care {
    pub top: usize,
    /// The most orders of the jokers to try, so 1 leaves them as they stand.
    pub orders: usize,
    /// In seconds of one core: when to try no more orders, if luck is what makes them slow.
    pub ordering: f64,
    /// The same for following plays with many outcomes: in the search, and again for those found.
    pub following: f64,
}

/// A play with all its orders.
#[derive(Debug, Clone)]
pub struct Choice {
    /// Those that score come first.
    pub played: Vec<Id>,
    pub held: Vec<Id>,
    /// Slots, from left to right.
    pub jokers: Vec<usize>,
    pub category: Category,
    pub summary: Summary,
}

/// The `top` plays, best first, and whether every order of jokers that may be best was tried.
///
/// Of plays with the same scoring cards only the best is listed, with no more kickers than it needs.
pub fn best_plays(
    (build, kinds, state): (&Build, &Kinds, &State),
    position: &Position,
    care: Care,
    control: &Control,
) -> Result<(Vec<Choice>, bool), Stopped> {
    let mut hand = position.hand.to_vec();
    hand.sort_unstable();
    let (orders, mut is_whole) = if care.orders > 1 {
        joker_orders(build, state, care.orders, control)
    } else {
        (vec![build.order(state)], true)
    };
    let mut found = Leaders { top: care.top, by_cards: FxHashMap::default(), bar: -1.0 };
    let (mut plays, mut lucky_work) = (Vec::new(), 0);
    let meter = Meter::close(care.following * WORK_A_SECOND, control);
    for order in &orders {
        if real(lucky_work) > care.ordering * WORK_A_SECOND {
            is_whole = false;
            break;
        }
        let scorer = Scorer::ordered(build, kinds, state, order, false);
        // A copy can only repeat what is there, so every order has the same plays.
        if plays.is_empty() {
            plays = candidates(&scorer, state, &hand, position);
        }
        let mut search = Search::new(&scorer, state, position.pile, Measure::Mean).metered(&meter);
        for (played, held, key) in &plays {
            control.check()?;
            let mut best =
                found.by_cards.get(key).map_or(found.bar, |c| c.summary.score.max(found.bar));
            let mut better = None;
            search.improve(played, held, &mut best, |play, held| {
                better = Some((*play, held.to_vec()));
            });
            if let Some((play, held)) = better {
                let mut choice = choice(&scorer, state, (&play, played), held, order);
                // The search may have followed its luck more closely.
                choice.summary.score = best;
                found.put(key, choice);
            }
        }
        lucky_work += if meter.is_used() { search.work } else { 0 };
        control.advance(1.0 / real(orders.len()));
    }
    let (mut choices, meter) =
        (found.ranked(), Meter::close(care.following * WORK_A_SECOND, control));
    for choice in choices.iter_mut().filter(|choice| !choice.summary.is_exact) {
        if meter.follows_closely() {
            let scorer = Scorer::ordered(build, kinds, state, &choice.jokers, false);
            let play = scorer.play(state, &choice.played, position.pile);
            choice.summary = scorer.summary(state, &play, &choice.held, Some(&meter));
        }
    }
    choices.sort_by(rank);
    Ok((choices, is_whole))
}

/// Each different play, its held cards and its scoring cards. The likely best come first, so that
/// the luck of the others need not be followed; but fewer kickers come before more.
fn candidates(
    scorer: &Scorer,
    state: &State,
    hand: &[Id],
    position: &Position,
) -> Vec<(Hand, Hand, Hand)> {
    let mut plays = Vec::new();
    scorer.each_play_with(hand, position.forced, &mut |pick| {
        let (mut played, mut held) = (Hand::from_slice(&pick.ids(hand)), pick.rest(hand));
        played.sort_unstable_by(|a, b| b.cmp(a));
        held.reverse();
        let scoring = Hand::from_slice(scorer.play(state, &played, position.pile).scoring());
        plays.push((played, held, scoring));
    });
    plays.sort_unstable_by(|a, b| {
        b.2.len()
            .cmp(&a.2.len())
            .then(a.0.len().cmp(&b.0.len()))
            .then(b.2.cmp(&a.2))
            .then(a.0.cmp(&b.0))
    });
    plays.dedup();
    plays
}

fn choice(
    scorer: &Scorer,
    state: &State,
    (play, played): (&Play, &[Id]),
    held: Vec<Id>,
    order: &[usize],
) -> Choice {
    Choice {
        played: play.ordered(played).to_vec(),
        summary: scorer.summary(state, play, &held, None),
        held,
        jokers: order.to_vec(),
        category: play.category,
    }
}

/// The best choice for each set of scoring cards, as long as it may be among the `top`.
struct Leaders {
    top: usize,
    by_cards: FxHashMap<Hand, Choice>,
    /// The score to beat, once there are enough.
    bar: f64,
}

impl Leaders {
    fn put(&mut self, key: &Hand, choice: Choice) {
        self.by_cards.insert(key.clone(), choice);
        let last = |all: &FxHashMap<Hand, Choice>| {
            all.iter().max_by(|a, b| rank(a.1, b.1)).map(|(key, c)| (key.clone(), c.summary.score))
        };
        if self.by_cards.len() > self.top {
            last(&self.by_cards).map(|(key, _)| self.by_cards.remove(&key));
        }
        if self.by_cards.len() == self.top {
            self.bar = last(&self.by_cards).map_or(self.bar, |(_, score)| score);
        }
    }

    fn ranked(self) -> Vec<Choice> {
        let mut all: Vec<_> = self.by_cards.into_values().collect();
        all.sort_by(rank);
        all
    }
}

fn rank(a: &Choice, b: &Choice) -> std::cmp::Ordering {
    let by_size = a.played.len().cmp(&b.played.len());
    b.summary.score.total_cmp(&a.summary.score).then(by_size).then(b.played.cmp(&a.played))
}
