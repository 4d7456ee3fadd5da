//! What is the same for every hand of a round: what each card is worth, and the chances of draws.

use super::keep::KeepModel;
use super::{ANY_SUIT, DRAWS_AHEAD, RANKS, SUITS};
use crate::blind::BlindRound;
use crate::blind::round::LARGEST_HAND;
use crate::card::Id;
use crate::category::Rules;
use crate::draws::ways;
use crate::score::{CompiledCard, LARGEST_PLAY, Scorer};
use crate::{LARGEST_SCORE, to_f64};

/// A card is *prized* if it scores this many times what the median card does, played alone.
const PRIZED: f64 = 1.6;
/// Straights share ranks and so fail together. Each after the first adds this share of its chance.
const OVERLAP: f64 = 0.8;
const MOST_STRAIGHTS: usize = 9;

/// The cards that a goal still needs.
#[derive(Clone, Copy)]
pub enum Outs<'a> {
    /// So many of one set of outs.
    Several { outs: usize, missing: usize },
    /// For any of these straights, an out of each of the two ranks that it lacks.
    TwoRanks(&'a [(usize, usize)]),
    /// One of these outs, or any pair among the new cards.
    OneOrAnyPair { outs: usize },
}

impl Outs<'_> {
    pub fn one_of(outs: usize) -> Self {
        Self::Several { outs, missing: 1 }
    }
}

/// A *typical* card is the one of median worth among the unseen cards that fit.
pub struct DeckProfile {
    /// By id: what the card scores alone, from 0 for the worst to nearly 1 for the best.
    worth: Vec<f64>,
    pub(super) acts_held: Vec<bool>,
    pub(super) is_prized: Vec<bool>,
    pub keep_model: KeepModel,
    /// By suit and rank.
    pub(super) typical: [[Option<Id>; RANKS]; ANY_SUIT + 1],
    /// For each suit, typical cards of different ranks.
    pub(super) typical_suited: [Vec<Id>; SUITS],
    pub(super) typical_held: Option<Id>,
    pub(super) typical_prized: Option<Id>,
    /// The ranks of each straight, as bits.
    pub(super) straights: Vec<u16>,
    /// The chance that two unseen cards have the same rank.
    pair_chance: f64,
    /// Binomials, by `n` and then `k`.
    choose: Vec<[f64; LARGEST_PLAY * DRAWS_AHEAD + 1]>,
}

impl DeckProfile {
    pub fn new(round: &BlindRound, scorer: &Scorer) -> Self {
        let alone = scores_alone(round, scorer);
        let least = alone.iter().copied().fold(f64::MAX, f64::min);
        let most = alone.iter().copied().fold(0.0, f64::max);
        let worth: Vec<_> = alone.iter().map(|own| (own - least) / (most - least + 1.0)).collect();

        let mut by_worth = round.unseen.clone();
        by_worth.sort_by(|a, b| worth[usize::from(*a)].total_cmp(&worth[usize::from(*b)]));
        let fitting = |fits: &dyn Fn(Id) -> bool| -> Vec<_> {
            by_worth.iter().copied().filter(|&id| fits(id)).collect()
        };
        let typical_of = |fits: &dyn Fn(Id) -> bool| median(&fitting(fits));

        let usual = median(&by_worth).map_or(0.0, |id| alone[usize::from(id)]);
        let is_prized: Vec<_> = alone.iter().map(|&score| score > PRIZED * usual).collect();
        let acts_held: Vec<_> = scorer.cards.iter().map(changes_mult_while_held).collect();
        let straights = straights(scorer.rules);
        Self {
            keep_model: KeepModel::new(worth.clone(), &straights),
            typical: std::array::from_fn(|suit| {
                std::array::from_fn(|rank| {
                    typical_of(&|id| scorer.card(id).rank() == rank && has_suit(scorer, id, suit))
                })
            }),
            typical_suited: std::array::from_fn(|suit| {
                one_of_each_rank(scorer, fitting(&|id| has_suit(scorer, id, suit)))
            }),
            typical_held: typical_of(&|id| acts_held[usize::from(id)]),
            typical_prized: typical_of(&|id| is_prized[usize::from(id)]),
            straights,
            pair_chance: pair_chance(scorer, &round.unseen),
            // A sample hand's face-down cards are in its pile as well.
            choose: (0..=round.unseen.len() + LARGEST_HAND)
                .map(|n| std::array::from_fn(|k| ways(n, k)))
                .collect(),
            worth,
            acts_held,
            is_prized,
        }
    }

    #[inline]
    pub(super) fn worth(&self, card: Id) -> f64 {
        self.worth[usize::from(card)]
    }

    /// The chance that the outs come within so many of the `unseen` cards.
    pub(super) fn chance(&self, outs: &Outs, unseen: usize, drawn: usize) -> f64 {
        let (choose, drawn) = (&self.choose, drawn.min(unseen));
        let each_draw = 1.0 / choose[unseen][drawn];
        let none_of = |outs: usize| choose[unseen - outs.min(unseen)][drawn] * each_draw;
        match *outs {
            Outs::Several { outs, missing } => {
                let exactly =
                    |hits: usize| choose[outs][hits] * choose[unseen - outs][drawn - hits];
                1.0 - (0..missing.min(drawn + 1)).map(exactly).sum::<f64>() * each_draw
            }
            Outs::TwoRanks(straights) => {
                let mut any = 0.0;
                for (at, &(a, b)) in straights.iter().enumerate().take(MOST_STRAIGHTS) {
                    let share = if at == 0 { 1.0 } else { OVERLAP };
                    any += (1.0 - any) * share * (1.0 - none_of(a) - none_of(b) + none_of(a + b));
                }
                any
            }
            Outs::OneOrAnyPair { outs } => {
                let is_unpaired = |earlier| (1.0 - to_f64(earlier) * self.pair_chance).max(0.0);
                let no_pair: f64 = (1..drawn.min(LARGEST_PLAY + 3)).map(is_unpaired).product();
                1.0 - none_of(outs) * no_pair
            }
        }
    }
}

#[inline]
pub(super) fn has_suit(scorer: &Scorer, card: Id, suit: usize) -> bool {
    suit == ANY_SUIT || scorer.card(card).shape.has_suit(suit)
}

fn median(sorted: &[Id]) -> Option<Id> {
    sorted.get(sorted.len() / 2).copied()
}

/// By id.
fn scores_alone(round: &BlindRound, scorer: &Scorer) -> Vec<f64> {
    let score = |id: Id| {
        let play = scorer.play(&round.state, &[id], round.pile()).with_all_scoring(&[id]);
        scorer.quick_mean(&round.state, &play, &[]).0.min(LARGEST_SCORE)
    };
    (0..).take(scorer.cards.len()).map(score).collect()
}

fn changes_mult_while_held(card: &CompiledCard) -> bool {
    let mut steps = card.held.steps.iter().filter(|step| !step.is_conditional);
    steps.any(|step| step.gain.adds_mult() || step.gain.multiplies_mult())
}

/// Takes the median of the ranks not yet taken, again and again.
fn one_of_each_rank(scorer: &Scorer, mut by_worth: Vec<Id>) -> Vec<Id> {
    let mut taken = Vec::new();
    while let Some(card) = median(&by_worth) {
        by_worth.retain(|&other| scorer.card(other).rank() != scorer.card(card).rank());
        taken.push(card);
    }
    taken
}

fn straights(rules: Rules) -> Vec<u16> {
    let is_straight = |&ranks: &u16| {
        ranks.count_ones() as usize == rules.run_length() && rules.straight(ranks) != 0
    };
    (0..1 << 13).map(|ranks| ranks << 2).filter(is_straight).collect()
}

fn pair_chance(scorer: &Scorer, unseen: &[Id]) -> f64 {
    let pairs = |rank: usize| {
        let copies = to_f64(unseen.iter().filter(|&&id| scorer.card(id).rank() == rank).count());
        copies * (copies - 1.0)
    };
    let cards = to_f64(unseen.len().max(2));
    (2..RANKS).map(pairs).sum::<f64>() / (cards * (cards - 1.0))
}
