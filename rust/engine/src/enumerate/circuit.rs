//! The AND/OR circuit that tells, for every lane, which categories its draw contains.
//!
//! There are no closures here: they would not inherit the instruction set.

#![expect(clippy::range_plus_one, reason = "inclusive ranges do not unroll as well")]

use super::block::{CARDS, ROYALS, View};
use super::ladder::Ladder;
use super::lanes::Lanes;
use super::plan::Plan;
use super::runs::Footings;
use crate::{Category, CategorySet, Rank};

/// For each category, the lanes that contain it.
pub type Found<V> = [V; Category::COUNT];

#[inline(always)]
fn include<V: Lanes>(found: &mut Found<V>, category: Category, lanes: V) {
    found[category.index()] = found[category.index()] | lanes;
}

/// So many cards of one rank, so many of them suited.
///
/// With at most one stray these form a chain: of any two, one implies the other.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Group {
    cards: usize,
    suited: usize,
}

impl Group {
    /// What is left to find of `size` suited cards, given jokers and strays to spend.
    #[inline(always)]
    fn of(size: usize, jokers: usize, strays: usize) -> Self {
        Self { cards: size.saturating_sub(jokers), suited: size.saturating_sub(jokers + strays) }
    }

    /// The lanes in which at least one rank has this group, and at least two have.
    #[inline(always)]
    fn ranks<V: Lanes>(self, all: View<V>, suit: View<V>) -> (V, V) {
        let (mut one, mut two) = (V::none(), V::none());
        for rank in 0..Rank::COUNT {
            let mut here = suit.at_least(self.suited, rank);
            if self.cards > self.suited {
                here = here & all.at_least(self.cards, rank);
            }
            two = two | one & here;
            one = one | here;
        }
        (one, two)
    }
}

/// `STRAYS` is 1 under Four Fingers. Without `JOKERS`, every loop over them folds away.
pub struct Circuit<const STRAYS: usize, const SHORTCUT: bool, const JOKERS: bool> {
    possible: CategorySet,
    ladder: Ladder<STRAYS, SHORTCUT, JOKERS>,
}

impl<const STRAYS: usize, const SHORTCUT: bool, const JOKERS: bool>
    Circuit<STRAYS, SHORTCUT, JOKERS>
{
    pub fn new(plan: &Plan) -> Self {
        Self { possible: plan.possible, ladder: Ladder::new(plan) }
    }

    #[inline(always)]
    fn jokers(&self) -> usize {
        self.ladder.jokers()
    }

    /// Writes the `live` lanes that contain each category of ranks, and clears the suited ones.
    #[inline(always)]
    pub fn judge_ranks<V: Lanes>(
        &self,
        all: View<V>,
        live: V,
        footings: &mut Footings<V>,
        found: &mut Found<V>,
    ) {
        *found = [V::none(); Category::COUNT];
        let (pair, two_pair) = Group::of(2, self.jokers(), 0).ranks(all, all);
        let three = Group::of(3, self.jokers(), 0).ranks(all, all).0;
        let (two_pair, full_house) = if JOKERS {
            (self.two_groups::<V, 0>(2, all, all), self.two_groups::<V, 0>(3, all, all))
        } else {
            (two_pair, three & two_pair)
        };
        found[Category::HighCard.index()] = live;
        found[Category::Pair.index()] = live & pair;
        found[Category::TwoPair.index()] = live & two_pair;
        found[Category::ThreeOfAKind.index()] = live & three;
        found[Category::FullHouse.index()] = live & full_house;
        found[Category::FourOfAKind.index()] =
            live & Group::of(4, self.jokers(), 0).ranks(all, all).0;
        found[Category::Straight.index()] = live & self.ladder.run::<V, 0>(footings, all, all);
        if self.possible.contains(Category::FiveOfAKind) {
            found[Category::FiveOfAKind.index()] =
                live & Group::of(5, self.jokers(), 0).ranks(all, all).0;
        }
    }

    /// Adds what one suit makes. Each suited category is a flush and a category of ranks, so it is
    /// only looked for when some lane has both.
    #[inline(always)]
    pub fn judge_suit<V: Lanes>(
        &self,
        all: View<V>,
        suit: View<V>,
        footings: &mut Footings<V>,
        found: &mut Found<V>,
    ) {
        let flush_cards = Ladder::<STRAYS, SHORTCUT, JOKERS>::LENGTH.saturating_sub(self.jokers());
        let flush = found[Category::HighCard.index()] & suit.at_least(flush_cards, CARDS);
        if flush.is_empty() {
            return;
        }
        include(found, Category::Flush, flush);
        if !(flush & found[Category::Straight.index()]).is_empty() {
            // A run with a stray has three suited cards, and the flush's fourth completes the play.
            let made = flush & self.ladder.run::<V, STRAYS>(footings, all, suit);
            include(found, Category::StraightFlush, made);
            let high = made & suit.at_least(flush_cards, ROYALS);
            if !high.is_empty() {
                include(found, Category::RoyalFlush, high & self.ladder.royal_run(all, suit));
            }
        }
        if self.possible.contains(Category::FlushHouse)
            && !(flush & found[Category::FullHouse.index()]).is_empty()
        {
            include(
                found,
                Category::FlushHouse,
                flush & self.two_groups::<V, STRAYS>(3, all, suit),
            );
        }
        if self.possible.contains(Category::FlushFive)
            && !(flush & found[Category::FiveOfAKind.index()]).is_empty()
        {
            include(
                found,
                Category::FlushFive,
                flush & Group::of(5, self.jokers(), STRAYS).ranks(all, suit).0,
            );
        }
    }

    /// `size` of one rank and two of another, all but `SPARE` of them in `suit`.
    #[inline(always)]
    fn two_groups<V: Lanes, const SPARE: usize>(
        &self,
        size: usize,
        all: View<V>,
        suit: View<V>,
    ) -> V {
        let mut made = V::none();
        for spent in 0..self.jokers() + 1 {
            let rest = self.jokers() - spent;
            made =
                made | Self::apart(Group::of(size, spent, 0), Group::of(2, rest, SPARE), all, suit);
            if SPARE > 0 {
                made = made
                    | Self::apart(Group::of(size, spent, SPARE), Group::of(2, rest, 0), all, suit);
            }
        }
        made
    }

    /// Two groups on different ranks: one rank has the harder, and two have the easier.
    #[inline(always)]
    fn apart<V: Lanes>(first: Group, second: Group, all: View<V>, suit: View<V>) -> V {
        first.max(second).ranks(all, suit).0 & first.min(second).ranks(all, suit).1
    }
}
