//! The best plays of a hand, by their mean score.

mod card_orders;
mod joker_orders;
mod plays;

use everyhand_runtime::{Control, Stopped};
use rustc_hash::FxHashMap;

use self::joker_orders::joker_orders;
pub(crate) use self::plays::{Pick, Places};
use crate::build::{Build, State};
use crate::card::{Id, Kinds};
use crate::category::Category;
use crate::score::{Hand, LARGEST_PLAY, Play, Scorer, Summary};

/// The work of scoring one order of a play, luck aside.
const SCORING_WORK: usize = 140;

/// The cards that a play is chosen from.
pub struct Position<'a> {
    pub hand: &'a [Id],
    /// The card that Cerulean Bell puts in every play.
    pub forced: Option<Id>,
    pub pile: usize,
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

/// Finds the best orders of plays, and counts the work.
pub(crate) struct Search<'a> {
    pub scorer: &'a Scorer<'a>,
    pub state: &'a State,
    pub pile: usize,
    pub work: usize,
    /// Whether every mean so far was exact.
    pub is_exact: bool,
    is_bounded: bool,
}

impl<'a> Search<'a> {
    pub fn new(scorer: &'a Scorer, state: &'a State, pile: usize) -> Self {
        let is_bounded = scorer.is_bounded_by_average();
        Self { scorer, state, pile, work: 0, is_exact: true, is_bounded }
    }

    /// Of a sorted hand.
    pub fn best_score(&mut self, hand: &[Id]) -> f64 {
        let (scorer, mut best) = (self.scorer, 0.0);
        scorer.each_play(hand, &mut |pick| {
            let held = if scorer.kickers_matter || scorer.reads_held {
                rest(hand, pick)
            } else {
                Hand::new()
            };
            self.improve(&pick.ids(hand), &held, &mut best, |_, _| {});
        });
        best
    }

    /// Raises `best` to the mean score of these cards, and visits each order that raises it.
    #[inline]
    pub fn improve(
        &mut self,
        played: &[Id],
        held: &[Id],
        best: &mut f64,
        mut visit: impl FnMut(&Play, &[Id]),
    ) {
        let Self { scorer, state, .. } = *self;
        let play = scorer.play(state, played, self.pile);
        scorer.each_held_order(held, &mut |held| {
            scorer.each_played_order(&play, &mut |play| {
                self.work += SCORING_WORK + 25 * held.len();
                let (mut score, is_random) = scorer.average(state, play, held);
                if is_random && !(self.is_bounded && score + 1.0 <= *best) {
                    let summary = scorer.summary(state, play, held);
                    self.work += summary.work;
                    self.is_exact &= summary.is_exact;
                    score = summary.score;
                }
                if score > *best {
                    *best = score;
                    visit(play, held);
                }
            });
        });
    }
}

/// The cards that a pick leaves.
pub(crate) fn rest(hand: &[Id], pick: Pick) -> Hand {
    let mut kept = Hand::from_slice(hand);
    for &place in pick.places() {
        kept[usize::from(place)] = Id::MAX;
    }
    kept.retain(|id| *id != Id::MAX);
    kept
}

/// The `top` plays, best first, and whether every order of jokers that may be best was tried.
///
/// At most `joker_orders` are tried, so 1 leaves the jokers as they stand. Of plays with the same
/// scoring cards only the best is listed, with no more kickers than it needs.
pub fn best_plays(
    (build, kinds, state): (&Build, &Kinds, &State),
    position: &Position,
    (top, most_orders): (usize, usize),
    control: &Control,
) -> Result<(Vec<Choice>, bool), Stopped> {
    let mut hand = position.hand.to_vec();
    hand.sort_unstable();
    let (orders, is_whole) = if most_orders > 1 {
        joker_orders(build, state, most_orders)
    } else {
        (vec![build.order(state)], true)
    };
    let mut found = Leaders { top, by_cards: FxHashMap::default(), bar: -1.0 };
    let mut plays = Vec::new();
    for order in &orders {
        let scorer = Scorer::ordered(build, kinds, state, order, false);
        // A copy can only repeat what is there, so every order has the same plays.
        if plays.is_empty() {
            plays = candidates(&scorer, state, &hand, position);
        }
        let mut search = Search::new(&scorer, state, position.pile);
        for (played, held, key) in &plays {
            control.check()?;
            let mut best =
                found.by_cards.get(key).map_or(found.bar, |c| c.summary.score.max(found.bar));
            let mut better = None;
            search.improve(played, held, &mut best, |play, held| {
                better = Some((*play, held.to_vec()));
            });
            if let Some((play, held)) = better {
                found.put(key, choice(&scorer, state, (&play, played), held, order));
            }
        }
        control.advance(1.0 / crate::real(orders.len()));
    }
    Ok((found.ranked(), is_whole))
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
    let mut note = |pick: Pick| {
        let mut played = Hand::from_slice(&pick.ids(hand));
        played.sort_unstable_by(|a, b| b.cmp(a));
        if position.forced.is_none_or(|card| played.contains(&card)) {
            let play = scorer.play(state, &played, position.pile);
            let mut held = rest(hand, pick);
            held.reverse();
            plays.push((played, held, Hand::from_slice(play.scoring())));
        }
    };
    if position.forced.is_some() {
        Pick::default().extend(
            &(0..).take(hand.len()).collect::<Places>(),
            1,
            LARGEST_PLAY,
            &mut note,
        );
    } else {
        scorer.each_play(hand, &mut note);
    }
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
    let mut kickers = played.to_vec();
    for card in play.scoring() {
        kickers.iter().position(|other| other == card).map(|at| kickers.remove(at));
    }
    Choice {
        played: [play.scoring(), &kickers].concat(),
        summary: scorer.summary(state, play, &held),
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
