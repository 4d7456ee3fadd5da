//! Lossless card abstraction: cards that the target cannot tell apart become one *kind*.
//!
//! For a flush, `As Ks 7s 2s 9h 8h 4d 3c` is four spades, two hearts, a diamond and a club, and the
//! standard deck has four kinds. For a full house it has thirteen, one for each rank. A card that
//! cannot help, such as a stone or a fourth king, is a *blank*.

use super::instances::Instances;
use crate::category::{PLAY, Shape};
use crate::evaluator::{Evaluator, PackedCard};
use crate::{Card, Category, Job, Rank, Suit};

/// The kind of every card that cannot help.
pub const BLANK: usize = 0;
/// Blanks, each rank in each suit or wild, and jokers.
pub const MAX_KINDS: usize = 1 + Rank::COUNT * (Suit::COUNT + 1) + 1;

/// Cards that the target cannot tell apart.
pub struct Kind {
    pub card: Card,
    pub packed: PackedCard,
    /// Further copies in a hand are blanks.
    pub useful: u8,
    /// Kinds of one class are interchangeable, as the suits are for a flush.
    pub class: usize,
}

pub struct Abstraction<'a> {
    pub target: Category,
    pub evaluator: Evaluator<'a>,
    pub instances: Instances,
    /// If the target is simply a number of cards of any one kind, how many.
    pub of_one_kind: Option<usize>,
    /// The kind of the cards that stand in for any other.
    pub joker: Option<usize>,
    /// Blanks come first, and jokers, if any, last.
    pub kinds: Vec<Kind>,
    /// The kind of each card of the hand, and of the pile.
    pub hand: Vec<usize>,
    pub pile: Vec<usize>,
}

impl<'a> Abstraction<'a> {
    pub fn new(job: &'a Job, target: Category) -> Self {
        let evaluator = Evaluator::new(&job.rules);
        let all = || job.held.iter().chain(&job.deck).copied();
        let instances = Instances::new(job, target);
        let seen_as = |card: Card| match (card, card.rank()) {
            _ if !instances.can_use(card) => Card::Stone,
            (Card::Plain(_, suit), _) if target == Category::Flush => Card::Plain(Rank::ACE, suit),
            (Card::Wild(_), _) if target == Category::Flush => Card::Joker,
            (_, Some(rank)) if !target.is_suited() => Card::Plain(rank, Suit::SPADES),
            _ => card,
        };

        let seen: Vec<_> = all().map(seen_as).collect();
        let mut cards: Vec<_> = seen.iter().copied().filter(|&card| card != Card::Stone).collect();
        cards.sort_unstable();
        cards.dedup();
        cards.insert(BLANK, Card::Stone);
        let are_alike =
            target == Category::Flush || (!target.is_suited() && target != Category::Straight);
        let kind = |(index, &card): (usize, &Card)| {
            let is_plain = matches!(card, Card::Plain(..));
            let useful = match target.shape() {
                _ if card.rank().is_none() => usize::MAX,
                Shape::Groups(big, _) => big,
                Shape::Run(_) if !target.is_suited() || !job.rules.four_fingers => 1,
                _ => PLAY,
            };
            Kind {
                card,
                packed: PackedCard::new(card),
                useful: u8::try_from(useful).unwrap_or(u8::MAX),
                class: if are_alike && is_plain { 1 } else { index },
            }
        };
        let mut hand: Vec<_> = seen
            .iter()
            .map(|card| cards.iter().position(|kind| kind == card).unwrap_or(BLANK))
            .collect();
        let pile = hand.split_off(job.held.len());
        let of_one_kind = match target.shape() {
            Shape::Any if target.is_suited() => Some(job.rules.length()),
            Shape::Groups(size, 0) if !target.is_suited() => Some(size),
            _ => None,
        };
        let joker = cards.iter().position(|&card| card == Card::Joker);
        let kinds = cards.iter().enumerate().map(kind).collect();
        Self { target, evaluator, instances, of_one_kind, joker, kinds, hand, pile }
    }
}
