//! Lossless card abstraction: kinds of card that the target cannot tell apart become one.
//!
//! For a flush, `As Ks 7s 2s 9h 8h 4d 3c` is four spades, two hearts, a diamond and a club, and the
//! standard deck has four kinds. For a full house it has thirteen, one for each rank. A card that
//! cannot help, such as a stone or a fourth king, is a *blank*.

use super::instances::Instances;
use crate::category::{PLAY, Shape};
use crate::evaluator::Evaluator;
use crate::packed::{NARROW, PackedCard, WIDE, is_narrow};
use crate::{Category, CategorySet, Job, Kind, Rank, Suit};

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
        let evaluator = Evaluator::new(&job.rules);
        let instances = Instances::new(job, target);
        let is_suited = target.iter().any(Category::is_suited);
        let is_flush = target.only() == Some(Category::Flush);
        let seen_as = |kind: Kind| match (kind.rank(), kind.suit()) {
            _ if !instances.can_use(kind) => Kind::Stone,
            (_, suit) if is_flush => suit.map_or(Kind::Joker, Kind::Rankless),
            (Some(rank), _) if !is_suited => Kind::Suitless(rank),
            _ => kind,
        };

        let seen: Vec<_> = job.all_kinds().map(seen_as).collect();
        let mut table: Vec<_> = seen.iter().copied().filter(|&kind| kind != Kind::Stone).collect();
        table.sort_unstable();
        table.dedup();
        table.insert(BLANK, Kind::Stone);
        let are_alike = is_flush || (!is_suited && !target.contains(Category::Straight));
        let groups = match target.only().map(Category::shape) {
            Some(Shape::Any) if is_suited => Some((job.rules.length(), 0)),
            Some(Shape::Groups(big, small)) if !is_suited => Some((big, small)),
            _ => None,
        };
        let smallest = groups.map_or(0, |(big, small)| if small == 0 { big } else { small });
        let needed = smallest.saturating_sub(Kind::Joker.copies_in(seen.iter().copied()));
        let merged = |(index, &seen_as): (usize, &Kind)| {
            let has_face = !matches!(seen_as, Kind::Joker | Kind::Stone);
            let useful = |category: Category| match category.shape() {
                _ if !has_face => usize::MAX,
                Shape::Groups(big, _) => big,
                Shape::Run { .. } if !category.is_suited() || !job.rules.four_fingers => 1,
                _ => PLAY,
            };
            let useful = target.iter().map(useful).max().unwrap_or(usize::MAX);
            MergedKind {
                seen_as,
                useful: u8::try_from(useful).unwrap_or(u8::MAX),
                needed: match seen_as {
                    Kind::Stone => usize::MAX,
                    Kind::Joker => 0,
                    _ => needed,
                },
                class: if are_alike && has_face { 1 } else { index },
            }
        };
        let mut hand: Vec<_> = seen
            .iter()
            .map(|seen_as| table.iter().position(|kind| kind == seen_as).unwrap_or(BLANK))
            .collect();
        let pile = hand.split_off(job.held.len());
        let joker = table.iter().position(|&kind| kind == Kind::Joker);
        let kinds = table.iter().enumerate().map(merged).collect();
        let packed = if is_narrow(job) {
            PackedKinds::Narrow(table.into_iter().map(PackedCard::new).collect())
        } else {
            PackedKinds::Wide(table.into_iter().map(PackedCard::new).collect())
        };
        let ranks = job.rules.ranks;
        Self {
            target,
            is_suited,
            ranks,
            evaluator,
            instances,
            groups,
            are_alike,
            joker,
            kinds,
            packed,
            hand,
            pile,
        }
    }
}
