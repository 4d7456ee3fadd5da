//! The cards as one target sees them: suits for a flush, ranks for a full house.

use super::routes::Routes;
use crate::category::{PLAY, Shape};
use crate::judge::Face;
use crate::{Card, Category, Job, Judge, Rank, Suit};

/// The kind of every card that cannot help.
pub const BLANK: usize = 0;

/// Cards that the target cannot tell apart.
pub struct Kind {
    pub card: Card,
    pub face: Face,
    /// Further copies in a hand are blanks.
    pub useful: u8,
    /// Kinds of one class can swap roles.
    pub class: usize,
}

pub struct View<'a> {
    pub target: Category,
    pub judge: Judge<'a>,
    pub routes: Routes,
    /// If the target is simply so many cards of any one kind, how many.
    pub of_one_kind: Option<usize>,
    /// The kind of the cards that stand in for any other.
    pub joker: Option<usize>,
    /// Blanks come first, and jokers, if any, last.
    pub kinds: Vec<Kind>,
    /// The kind of each card of the hand, and of the pile.
    pub hand: Vec<usize>,
    pub pile: Vec<usize>,
}

impl<'a> View<'a> {
    pub fn new(job: &'a Job, target: Category) -> Self {
        let judge = Judge::new(&job.rules);
        let all = || job.held.iter().chain(&job.deck).copied();
        let routes = Routes::new(job, target);
        let seen_as = |card: Card| match (card, card.rank()) {
            _ if !routes.can_use(card) => Card::Stone,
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
                face: Face::new(card),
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
        Self { target, judge, routes, of_one_kind, joker, kinds, hand, pile }
    }
}
