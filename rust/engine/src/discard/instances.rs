//! A target in disjunctive normal form: an OR of *instances*, each an AND of *requirements*.
//!
//! "Three nines and two kings" is one of the 13 × 12 = 156 instances of a full house, and has two
//! requirements. A flush in the standard deck has four instances, with one requirement each.

use std::collections::BTreeSet;

use crate::category::{PLAY, Shape};
use crate::{Category, CategorySet, Job, Kind, Rank, Rules, Suit};

/// Cards of this rank, and of this suit or wild, where each is given.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct RankAndSuit {
    rank: Option<Rank>,
    suit: Option<Suit>,
}

impl RankAndSuit {
    pub fn admits(self, kind: Kind) -> bool {
        let fits_suit = |suit| kind.suit() == Some(suit) || matches!(kind, Kind::Wild(_));
        self.rank.is_none_or(|rank| kind.rank() == Some(rank)) && self.suit.is_none_or(fits_suit)
    }
}

/// A number of cards that pass a filter.
type Requirement = (RankAndSuit, usize);

/// The instances that a deck has the cards for.
///
/// With an off-suit card, requirements overlap, so an instance only approximates the target. Still,
/// every card of a play that makes the target fits a requirement of some instance.
pub struct Instances {
    pub requirements: Vec<Requirement>,
    /// Each instance's requirements, by index.
    pub all: Vec<Vec<usize>>,
    /// Whether an instance's last requirement may ask for the same cards as its others.
    pub overlap: bool,
}

impl Instances {
    pub fn new(job: &Job, target: CategorySet) -> Self {
        let overlap = target.iter().any(|category| has_off_suit_card(&job.rules, category));
        let mut all: Vec<_> =
            target.iter().flat_map(|category| instances_of(job, category)).collect();

        let jokers = Kind::Joker.copies_in(job.all_kinds());
        let is_met = |&(filter, cards): &Requirement| {
            jokers + job.all_kinds().filter(|&kind| filter.admits(kind)).count() >= cards
        };
        let mut met: BTreeSet<_> = all.iter().flatten().copied().collect();
        met.retain(is_met);
        all.retain(|instance| instance.iter().all(|requirement| met.contains(requirement)));
        let requirements = Vec::from_iter(all.iter().flatten().copied().collect::<BTreeSet<_>>());
        assert!(all.iter().all(|instance| instance.len() <= PLAY), "the policy has room for five");
        let index = |requirement| requirements.partition_point(|other| other < requirement);
        let instances = all.iter().map(|instance| instance.iter().map(index).collect()).collect();
        Self { requirements, all: instances, overlap }
    }

    pub fn can_use(&self, kind: Kind) -> bool {
        kind == Kind::Joker || self.requirements.iter().any(|(filter, _)| filter.admits(kind))
    }
}

fn has_off_suit_card(rules: &Rules, category: Category) -> bool {
    rules.four_fingers && category.is_suited() && category.shape() != Shape::Any
}

/// The instances of one category, whether or not the deck has the cards.
fn instances_of(job: &Job, category: Category) -> Vec<Vec<Requirement>> {
    let suits: Vec<_> =
        if category.is_suited() { job.suits().into_iter().map(Some).collect() } else { vec![None] };
    let overlap = has_off_suit_card(&job.rules, category);
    let mut all = Vec::new();
    for shape in shapes(category.shape(), &job.rules) {
        for &suit in &suits {
            let pure: Vec<_> =
                shape.iter().map(|&(rank, cards)| (RankAndSuit { rank, suit }, cards)).collect();
            if overlap {
                all.extend(
                    (0..pure.len())
                        .map(|off_suit| with_off_suit_card(&pure, off_suit, category.shape())),
                );
            }
            all.push(pure);
        }
    }
    all
}

/// A suited instance with one card of one requirement allowed off suit.
fn with_off_suit_card(pure: &[Requirement], off_suit: usize, shape: Shape) -> Vec<Requirement> {
    let (filter, cards) = pure[off_suit];
    let mut instance = pure.to_vec();
    instance[off_suit] = (RankAndSuit { suit: None, ..filter }, cards);
    instance.push(match shape {
        Shape::Run { .. } => (RankAndSuit { rank: None, ..filter }, pure.len()),
        _ => (filter, cards - 1),
    });
    instance
}

/// Each way to have the shape, as a number of cards for each of some ranks.
fn shapes(shape: Shape, rules: &Rules) -> Vec<Vec<(Option<Rank>, usize)>> {
    match shape {
        Shape::Any => vec![vec![(None, rules.length())]],
        Shape::Groups(big, 0) => rules.all_ranks().map(|rank| vec![(Some(rank), big)]).collect(),
        Shape::Groups(big, small) => rules
            .all_ranks()
            .flat_map(|first| rules.all_ranks().map(move |second| (first, second)))
            .filter(|(first, second)| if big == small { first < second } else { first != second })
            .map(|(first, second)| vec![(Some(first), big), (Some(second), small)])
            .collect(),
        Shape::Run { royal } => {
            let one_of_each =
                |run: Vec<Rank>| run.into_iter().map(|rank| (Some(rank), 1)).collect();
            runs(rules, royal).into_iter().map(one_of_each).collect()
        }
    }
}

/// The ranks of each straight, or of each royal one.
fn runs(rules: &Rules, royal: bool) -> Vec<Vec<Rank>> {
    // Ranks are numbered from 1 here, which leaves 0 for a low ace.
    let lowest = if royal { rules.lowest_royal() } else { 0 };
    let low_ace = (rules.low_ace && lowest == 0).then_some(rules.ace());
    let rank_of = |number: usize| {
        let index = number.checked_sub(1).or(low_ace).filter(|&index| index >= lowest);
        rules.all_ranks().nth(index?)
    };
    let longest_step = if rules.shortcut { 2 } else { 1 };
    let longer = |run: Vec<usize>| {
        (1..=longest_step).map(move |step| [&run[..], &[run[run.len() - 1] + step]].concat())
    };
    let mut runs: Vec<_> = (0..=rules.ranks).map(|number| vec![number]).collect();
    for _ in 1..rules.length() {
        runs = runs.into_iter().flat_map(longer).collect();
    }
    // An ace cannot be both low and high.
    runs.retain(|run| run[run.len() - 1] - run[0] < rules.ranks);
    runs.into_iter().filter_map(|run| run.into_iter().map(rank_of).collect()).collect()
}
