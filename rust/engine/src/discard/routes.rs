//! The concrete ways to make a target, such as "three nines and two kings", for the policy.

use super::view::View;
use crate::category::Shape;
use crate::rules::RUNGS;
use crate::{Card, Rank, Rules, Suit};

/// Cards of this rank, and of this suit or wild, where each is given.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Filter {
    rank: Option<Rank>,
    suit: Option<Suit>,
}

impl Filter {
    fn admits(self, card: Card) -> bool {
        let is_off_suit =
            matches!((card, self.suit), (Card::Plain(_, own), Some(suit)) if own != suit);
        card.rank().is_some_and(|own| self.rank.is_none_or(|rank| rank == own)) && !is_off_suit
    }
}

/// So many cards of a set of kinds.
pub struct Want {
    pub kinds: Vec<usize>,
    pub cards: usize,
}

pub struct Routes {
    pub wants: Vec<Want>,
    /// Each route's wants, by index. With a stray, they overlap and only outline the target.
    pub routes: Vec<Vec<usize>>,
}

impl Routes {
    pub fn new(view: &View) -> Self {
        let rules = &view.job.rules;
        let mut suits: Vec<_> =
            view.job.suits().into_iter().map(Some).filter(|_| view.target.is_suited()).collect();
        if suits.is_empty() {
            suits.push(None);
        }
        let shapes = shapes(view.target.shape(), rules);
        let mut all = Vec::new();
        for (shape, &suit) in
            shapes.iter().flat_map(|shape| suits.iter().map(move |suit| (shape, suit)))
        {
            let pure: Vec<_> =
                shape.iter().map(|&(rank, cards)| (Filter { rank, suit }, cards)).collect();
            if rules.four_fingers && suit.is_some() && view.target.shape() != Shape::Any {
                all.extend(
                    (0..pure.len()).map(|stray| with_stray(&pure, stray, view.target.shape())),
                );
            }
            all.push(pure);
        }

        let want = |&(filter, cards): &(Filter, usize)| Want {
            kinds: (0..view.kinds.len())
                .filter(|&kind| filter.admits(view.kinds[kind].card))
                .collect(),
            cards,
        };
        let mut distinct = all.concat();
        distinct.sort_unstable();
        distinct.dedup();
        let wants: Vec<_> = distinct.iter().map(want).collect();
        let jokers = view.joker.map_or(0, |kind| view.kinds[kind].copies);
        let short = |want: &Want| {
            want.cards.saturating_sub(want.kinds.iter().map(|&kind| view.kinds[kind].copies).sum())
        };
        let indices = |route: Vec<_>| {
            route.iter().map(|want| distinct.partition_point(|other| other < want)).collect()
        };
        let is_open = |route: &Vec<usize>| route.iter().all(|&want| short(&wants[want]) <= jokers);
        let routes = all.into_iter().map(indices).filter(is_open).collect();
        Self { wants, routes }
    }
}

/// A suited route with one card of one want allowed off suit.
fn with_stray(pure: &[(Filter, usize)], stray: usize, shape: Shape) -> Vec<(Filter, usize)> {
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
