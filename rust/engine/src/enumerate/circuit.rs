//! The Boolean circuit that tells, for every lane, which categories its draw contains.
//!
//! Groups of equal rank use a bit-sliced counter that stops at two. For each rank, with `here` the
//! lanes that have the group: `two |= one & here`, then `one |= here`. For pairs in
//! `4s 4h 9d 9c Ks`, the fours set `one` and the nines set `two`, so the lane has two pair. A full
//! house is `one` for threes of a kind and `two` for pairs.
//!
//! There are no closures here: they would not inherit the instruction set.

#![expect(clippy::range_plus_one, reason = "inclusive ranges do not unroll as well")]

use super::block::{CARDS, ROYALS, View};
use super::lanes::Lanes;
use super::plan::Plan;
use super::straights::{PrefixCache, StraightCircuit};
use crate::{Category, CategorySet};

/// For each category of ranks, the lanes that contain it.
pub type Found<V> = [V; Category::COUNT];

pub const SUITED: [Category; 5] = [
    Category::Flush,
    Category::StraightFlush,
    Category::RoyalFlush,
    Category::FlushHouse,
    Category::FlushFive,
];

/// The same for each of [`SUITED`].
pub type Suited<V> = [V; SUITED.len()];

/// A number of cards of one rank, and how many of them are suited.
///
/// With at most one off-suit card these are totally ordered: of any two, one implies the other.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Group {
    cards: usize,
    suited: usize,
}

impl Group {
    /// What is left to find of `size` suited cards, given jokers and off-suit cards to spend.
    #[inline(always)]
    fn of(size: usize, jokers: usize, off_suit: usize) -> Self {
        Self { cards: size.saturating_sub(jokers), suited: size.saturating_sub(jokers + off_suit) }
    }

    /// The lanes in which at least one rank has this group, and at least two have.
    #[inline(always)]
    fn ranks<V: Lanes>(self, all: View<V>, suit: View<V>) -> (V, V) {
        let (mut one, mut two) = (V::none(), V::none());
        for rank in all.ranks() {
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

/// `OFF_SUIT` is 1 under Four Fingers. Without `JOKERS`, every loop over them folds away.
/// With `USUAL`, the layout is a constant and the loops over ranks unroll.
pub struct Circuit<
    const OFF_SUIT: usize,
    const SHORTCUT: bool,
    const JOKERS: bool,
    const USUAL: bool,
> {
    possible: CategorySet,
    straights: StraightCircuit<OFF_SUIT, SHORTCUT, JOKERS, USUAL>,
}

impl<const OFF_SUIT: usize, const SHORTCUT: bool, const JOKERS: bool, const USUAL: bool>
    Circuit<OFF_SUIT, SHORTCUT, JOKERS, USUAL>
{
    pub fn new(plan: &Plan) -> Self {
        Self { possible: plan.possible, straights: StraightCircuit::new(plan) }
    }

    #[inline(always)]
    fn jokers(&self) -> usize {
        self.straights.jokers()
    }

    /// Writes the `live` lanes that contain each category of ranks.
    #[inline(always)]
    pub fn match_ranks<V: Lanes>(
        &self,
        all: View<V>,
        live: V,
        cache: &mut PrefixCache<V>,
        found: &mut Found<V>,
    ) {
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
        found[Category::Straight.index()] = live & self.straights.run::<V, 0>(cache, all, all);
        if self.possible.contains(Category::FiveOfAKind) {
            found[Category::FiveOfAKind.index()] =
                live & Group::of(5, self.jokers(), 0).ranks(all, all).0;
        }
    }

    /// Adds what one suit makes. Each suited category is a flush and a category of ranks, so it is
    /// only looked for when some lane has both.
    #[inline(always)]
    pub fn match_suit<V: Lanes>(
        &self,
        all: View<V>,
        suit: View<V>,
        cache: &mut PrefixCache<V>,
        found: &Found<V>,
        [flushes, straight_flushes, royals, houses, fives]: &mut Suited<V>,
    ) {
        let flush_cards = StraightCircuit::<OFF_SUIT, SHORTCUT, JOKERS, USUAL>::LENGTH
            .saturating_sub(self.jokers());
        let flush = found[Category::HighCard.index()] & suit.at_least(flush_cards, CARDS);
        if flush.is_empty() {
            return;
        }
        *flushes = *flushes | flush;
        if !(flush & found[Category::Straight.index()]).is_empty() {
            // A run with an off-suit card has three suited ones, and the flush supplies a fourth.
            let made = flush & self.straights.run::<V, OFF_SUIT>(cache, all, suit);
            *straight_flushes = *straight_flushes | made;
            let high = made & suit.at_least(flush_cards, ROYALS);
            if !high.is_empty() {
                *royals = *royals | high & self.straights.royal_run(all, suit);
            }
        }
        if self.possible.contains(Category::FlushHouse)
            && !(flush & found[Category::FullHouse.index()]).is_empty()
        {
            *houses = *houses | flush & self.two_groups::<V, OFF_SUIT>(3, all, suit);
        }
        if self.possible.contains(Category::FlushFive)
            && !(flush & found[Category::FiveOfAKind.index()]).is_empty()
        {
            *fives = *fives | flush & Group::of(5, self.jokers(), OFF_SUIT).ranks(all, suit).0;
        }
    }

    /// `size` of one rank and two of another, at most `MAX_OFF_SUIT` of them outside `suit`.
    #[inline(always)]
    fn two_groups<V: Lanes, const MAX_OFF_SUIT: usize>(
        &self,
        size: usize,
        all: View<V>,
        suit: View<V>,
    ) -> V {
        let mut made = V::none();
        for spent in 0..self.jokers() + 1 {
            let rest = self.jokers() - spent;
            made = made
                | Self::on_distinct_ranks(
                    Group::of(size, spent, 0),
                    Group::of(2, rest, MAX_OFF_SUIT),
                    all,
                    suit,
                );
            if MAX_OFF_SUIT > 0 {
                made = made
                    | Self::on_distinct_ranks(
                        Group::of(size, spent, MAX_OFF_SUIT),
                        Group::of(2, rest, 0),
                        all,
                        suit,
                    );
            }
        }
        made
    }

    /// Two groups on different ranks: one rank has the harder, and two have the easier.
    #[inline(always)]
    fn on_distinct_ranks<V: Lanes>(first: Group, second: Group, all: View<V>, suit: View<V>) -> V {
        first.max(second).ranks(all, suit).0 & first.min(second).ranks(all, suit).1
    }
}
