//! Lossless card abstraction: kinds of card that the target cannot tell apart become one.
//!
//! For a flush, `As Ks 7s 2s 9h 8h 4d 3c` is four spades, two hearts, a diamond and a club, and the
//! standard deck has four kinds. For a full house it has thirteen, one for each rank. A card that
//! cannot help, such as a stone or a fourth king, is a *blank*.

use super::instances::Instances;
use crate::category::{PLAY, Shape};
use crate::evaluator::Evaluator;
use crate::packed::{NARROW, PackedCard, WIDE, is_narrow};
use crate::{Category, CategorySet, Job, Kind, Rank, Rules, Suit};

/// The kind of every card that cannot help.
pub const BLANK: usize = 0;
/// Blanks and jokers, each rank in each suit, wild or suitless, and each suit without a rank.
pub const MAX_KINDS: usize = 2 + Rank::LIMIT * (Suit::LIMIT + 2) + Suit::LIMIT;

/// Cards that the target cannot tell apart.
pub struct MergedKind {
    pub seen_as: Kind,
    /// Further copies in a hand are blanks.
    pub useful: u8,
    /// With fewer copies in the hand and the pile together, all of them are as good as blanks.
    pub needed: usize,
    /// Kinds of one class are interchangeable, as the suits are for a flush.
    pub class: usize,
}

/// A packed card for each kind.
pub enum PackedKinds {
    Narrow(Vec<PackedCard<NARROW>>),
    Wide(Vec<PackedCard<WIDE>>),
}

pub struct Abstraction<'a> {
    pub target: CategorySet,
    /// Whether suits matter.
    pub is_suited: bool,
    pub ranks: usize,
    pub evaluator: Evaluator<'a>,
    pub instances: Instances,
    /// If the target is simply so many cards of one kind and so many (perhaps none) of another.
    pub groups: Option<(usize, usize)>,
    /// Whether all kinds but blanks and jokers are of one class.
    pub are_alike: bool,
    /// The kind of the cards that stand in for any other.
    pub joker: Option<usize>,
    /// Blanks come first, and jokers, if any, last.
    pub kinds: Vec<MergedKind>,
    pub packed: PackedKinds,
    /// The kind of each card of the hand, and of the pile.
    pub hand: Vec<usize>,
    pub pile: Vec<usize>,
}

impl<'a> Abstraction<'a> {
    pub fn new(job: &'a Job, target: CategorySet) -> Self {
        let instances = Instances::new(job, target);
        let seen: Vec<_> = job.all_kinds().map(|kind| seen_as(kind, target, &instances)).collect();
        let mut table: Vec<_> = seen.iter().copied().filter(|&kind| kind != Kind::Stone).collect();
        table.sort_unstable();
        table.dedup();
        table.insert(BLANK, Kind::Stone);
        let index_of = |kind: Kind| table.iter().position(|&other| other == kind);
        let mut hand: Vec<_> = seen.iter().map(|&kind| index_of(kind).unwrap_or(BLANK)).collect();
        let pile = hand.split_off(job.held.len());

        let is_suited = target.iter().any(Category::is_suited);
        let are_alike = target.only() == Some(Category::Flush)
            || (!is_suited && !target.contains(Category::Straight));
        let groups = groups_of(target, &job.rules);
        let smallest = groups.map_or(0, |(big, small)| if small == 0 { big } else { small });
        let needed = smallest.saturating_sub(Kind::Joker.copies_in(seen.iter().copied()));
        let useful = useful_copies(target, &job.rules);
        let merged = |(index, &seen_as): (usize, &Kind)| match seen_as {
            Kind::Stone => {
                MergedKind { seen_as, useful: u8::MAX, needed: usize::MAX, class: index }
            }
            Kind::Joker => MergedKind { seen_as, useful: u8::MAX, needed: 0, class: index },
            _ => MergedKind { seen_as, useful, needed, class: if are_alike { 1 } else { index } },
        };
        Self {
            target,
            is_suited,
            ranks: job.rules.ranks,
            evaluator: Evaluator::new(&job.rules),
            instances,
            groups,
            are_alike,
            joker: index_of(Kind::Joker),
            kinds: table.iter().enumerate().map(merged).collect(),
            packed: if is_narrow(job) {
                PackedKinds::Narrow(table.into_iter().map(PackedCard::new).collect())
            } else {
                PackedKinds::Wide(table.into_iter().map(PackedCard::new).collect())
            },
            hand,
            pile,
        }
    }
}

/// A card with only what the target can tell of it. A blank is seen as a stone.
fn seen_as(kind: Kind, target: CategorySet, instances: &Instances) -> Kind {
    if !instances.can_use(kind) {
        Kind::Stone
    } else if target.only() == Some(Category::Flush) {
        kind.suit().map_or(Kind::Joker, Kind::Rankless)
    } else if target.iter().any(Category::is_suited) {
        kind
    } else {
        kind.rank().map_or(kind, Kind::Suitless)
    }
}

fn groups_of(target: CategorySet, rules: &Rules) -> Option<(usize, usize)> {
    let category = target.only()?;
    match category.shape() {
        Shape::Any if category.is_suited() => Some((rules.length(), 0)),
        Shape::Groups(big, small) if !category.is_suited() => Some((big, small)),
        _ => None,
    }
}

/// The most copies of one kind that a play which makes the target can use.
fn useful_copies(target: CategorySet, rules: &Rules) -> u8 {
    let copies = |category: Category| match category.shape() {
        Shape::Groups(big, _) => big,
        Shape::Run { .. } if !category.is_suited() || !rules.four_fingers => 1,
        _ => PLAY,
    };
    target.iter().map(copies).max().and_then(|most| most.try_into().ok()).unwrap_or(u8::MAX)
}
