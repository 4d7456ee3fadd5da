//! The concrete ways to make a target, such as "three nines and two kings".

use std::collections::BTreeSet;

use crate::category::Shape;
use crate::rules::RUNGS;
use crate::{Card, Category, Job, Rank, Rules, Suit};

/// Cards of this rank, and of this suit or wild, where each is given.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Filter {
    rank: Option<Rank>,
    suit: Option<Suit>,
}

impl Filter {
    pub fn admits(self, card: Card) -> bool {
        let is_off_suit =
            matches!((card, self.suit), (Card::Plain(_, own), Some(suit)) if own != suit);
        card.rank().is_some_and(|own| self.rank.is_none_or(|rank| rank == own)) && !is_off_suit
    }
}

/// So many cards that pass a filter.
type Want = (Filter, usize);

/// The routes that a deck has the cards for. With a stray, a route's wants overlap, so it only
/// outlines the target; but every card of a play that makes the target is wanted by some route.
pub struct Routes {
    pub wants: Vec<Want>,
    /// Each route's wants, by index.
    pub all: Vec<Vec<usize>>,
    /// Whether a route's last want may ask for the same cards as its others.
    pub overlap: bool,
}

impl Routes {
    pub fn new(job: &Job, target: Category) -> Self {
        let mut suits: Vec<_> =
            job.suits().into_iter().map(Some).filter(|_| target.is_suited()).collect();
        if suits.is_empty() {
            suits.push(None);
        }
        let overlap = job.rules.four_fingers && suits[0].is_some() && target.shape() != Shape::Any;
        let mut all = Vec::new();
        for shape in shapes(target.shape(), &job.rules) {
            for &suit in &suits {
                let pure: Vec<_> =
                    shape.iter().map(|&(rank, cards)| (Filter { rank, suit }, cards)).collect();
                if overlap {
                    all.extend(
                        (0..pure.len()).map(|stray| with_stray(&pure, stray, target.shape())),
                    );
                }
                all.push(pure);
            }
        }

        let jokers = job.cards().filter(|&card| card == Card::Joker).count();
        let is_met = |&(filter, cards): &Want| {
            jokers + job.cards().filter(|&card| filter.admits(card)).count() >= cards
        };
        let met: BTreeSet<_> = all
            .iter()
            .flatten()
            .copied()
            .collect::<BTreeSet<_>>()
            .into_iter()
            .filter(is_met)
            .collect();
        all.retain(|route| route.iter().all(|want| met.contains(want)));
        let wants = Vec::from_iter(all.iter().flatten().copied().collect::<BTreeSet<_>>());
        let index = |want| wants.partition_point(|other| other < want);
        let routes = all.iter().map(|route| route.iter().map(index).collect()).collect();
        Self { wants, all: routes, overlap }
    }

    pub fn can_use(&self, card: Card) -> bool {
        card == Card::Joker || self.wants.iter().any(|(filter, _)| filter.admits(card))
    }
}

/// A suited route with one card of one want allowed off suit.
fn with_stray(pure: &[Want], stray: usize, shape: Shape) -> Vec<Want> {
    let (filter, cards) = pure[stray];
    let mut route = pure.to_vec();
    route[stray] = (Filter { suit: None, ..filter }, cards);
    route.push(match shape {
        Shape::Run(_) => (Filter { rank: None, ..filter }, pure.len()),
        _ => (filter, cards - 1),
    });
    route
}

/// Each way to have the shape, as so many cards of some ranks.
fn shapes(shape: Shape, rules: &Rules) -> Vec<Vec<(Option<Rank>, usize)>> {
    match shape {
        Shape::Any => vec![vec![(None, rules.length())]],
        Shape::Groups(big, 0) => Rank::all().map(|rank| vec![(Some(rank), big)]).collect(),
        Shape::Groups(big, small) => Rank::all()
            .flat_map(|first| Rank::all().map(move |second| (first, second)))
            .filter(|(first, second)| if big == small { first < second } else { first != second })
            .map(|(first, second)| vec![(Some(first), big), (Some(second), small)])
            .collect(),
        Shape::Run(lowest) => {
            let rank_on = |rung: usize| match rules.low_ace_rung() {
                Some(low) if low == rung && lowest.is_none() => Some(Rank::ACE),
                _ => Rank::all().nth(rung.checked_sub(1)?).filter(|&rank| Some(rank) >= lowest),
            };
            let mut runs: Vec<_> = (0..RUNGS).map(|rung| vec![rung]).collect();
            for _ in 1..rules.length() {
                let steps = 1..=1 + usize::from(rules.shortcut);
                let longer = |run: Vec<usize>| {
                    steps.clone().map(move |step| [&run[..], &[run[run.len() - 1] + step]].concat())
                };
                runs = runs.into_iter().flat_map(longer).collect();
            }
            let ranks = |run: Vec<usize>| {
                run.into_iter().map(|rung| Some((Some(rank_on(rung)?), 1))).collect()
            };
            runs.into_iter().filter_map(ranks).collect()
        }
    }
}
