//! The AND/OR circuit that tells, for every lane, which categories its draw contains.
//!
//! There are no closures here: they would not inherit the instruction set.

#![expect(clippy::range_plus_one, reason = "inclusive ranges do not unroll as well")]

use std::ops::Range;

use super::block::{CARDS, NOTHING, ROYALS, View};
use super::lanes::Lanes;
use super::plan::Plan;
use super::runs::{Footings, Runs};
use crate::category::PLAY;
use crate::rules::RUNGS;
use crate::{Category, CategorySet, Rank};

/// Repeats a body for each rung: if `$unroll`, as straight-line code with the rung a constant.
macro_rules! for_each_rung {
    ($rung:ident, $unroll:expr, $body:block) => {
        if $unroll {
            for_each_rung!(@repeat $rung, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13);
        } else {
            for $rung in 0..RUNGS $body
        }
    };
    (@repeat $rung:ident, $body:block, $($value:literal)+) => {{
        const _: () = assert!([$($value),+].len() == RUNGS);
        $(let $rung: usize = $value; $body)+
    }};
}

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
    jokers: usize,
    possible: CategorySet,
    /// The counters that stand below the two, and between the four and the six.
    bottom_rung: usize,
    fives_rung: usize,
}

impl<const STRAYS: usize, const SHORTCUT: bool, const JOKERS: bool>
    Circuit<STRAYS, SHORTCUT, JOKERS>
{
    /// Under the plain rules, runs are too cheap for footings to pay.
    pub const USES_FOOTINGS: bool = STRAYS > 0 || SHORTCUT;
    const LENGTH: usize = PLAY - STRAYS;
    const FIVES_RUNG: usize = Rank::FIVE.index() + 1;

    pub fn new(plan: &Plan) -> Self {
        let on = |rung, usual| {
            if plan.rules.low_ace_rung() == Some(rung) { Rank::ACE.index() } else { usual }
        };
        Self {
            jokers: plan.jokers,
            possible: plan.possible,
            bottom_rung: on(0, NOTHING),
            fives_rung: on(Self::FIVES_RUNG, Rank::FIVE.index()),
        }
    }

    #[inline(always)]
    fn jokers(&self) -> usize {
        if JOKERS { self.jokers.min(PLAY) } else { 0 }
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
        found[Category::Straight.index()] = live & self.run::<V, 0>(footings, all, all);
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
        let flush_cards = Self::LENGTH.saturating_sub(self.jokers());
        let flush = found[Category::HighCard.index()] & suit.at_least(flush_cards, CARDS);
        if flush.is_empty() {
            return;
        }
        include(found, Category::Flush, flush);
        if !(flush & found[Category::Straight.index()]).is_empty() {
            // A run with a stray has three suited cards, and the flush's fourth completes the play.
            let made = flush & self.run::<V, STRAYS>(footings, all, suit);
            include(found, Category::StraightFlush, made);
            let high = made & suit.at_least(flush_cards, ROYALS);
            if !high.is_empty() {
                let mut runs = Runs::none();
                self.climb::<V, STRAYS>(&mut runs, Rank::TEN.index() + 1..RUNGS, all, suit);
                include(found, Category::RoyalFlush, high & runs.made);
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

    /// A straight, all but `SPARE` of its cards in `suit`.
    #[inline(always)]
    fn run<V: Lanes, const SPARE: usize>(
        &self,
        footings: &mut Footings<V>,
        all: View<V>,
        suit: View<V>,
    ) -> V {
        let mut runs = Runs::none();
        if !Self::USES_FOOTINGS {
            self.climb::<V, SPARE>(&mut runs, 0..RUNGS, all, suit);
            return runs.made;
        }
        let rung = footings.rung();
        let (footing, is_known) = footings.entry(all, suit);
        if !is_known {
            self.climb::<V, SPARE>(&mut runs, 0..rung, all, suit);
            self.copy::<V, SPARE>(&runs, footing);
        }
        self.copy::<V, SPARE>(footing, &mut runs);
        self.climb::<V, SPARE>(&mut runs, rung..RUNGS, all, suit);
        runs.made
    }

    /// Copies only the kinds of run that these rules use.
    #[inline(always)]
    fn copy<V: Lanes, const SPARE: usize>(&self, from: &Runs<V>, to: &mut Runs<V>) {
        to.made = from.made;
        for length in 1..Self::LENGTH {
            for spare in 0..SPARE + 1 {
                for jokers in 0..self.jokers() + 1 {
                    to.open[length][spare][jokers] = from.open[length][spare][jokers];
                    if SHORTCUT {
                        to.ending[length][spare][jokers] = from.ending[length][spare][jokers];
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn climb<V: Lanes, const SPARE: usize>(
        &self,
        runs: &mut Runs<V>,
        rungs: Range<usize>,
        all: View<V>,
        suit: View<V>,
    ) {
        let Runs { ending, open, made } = runs;
        for_each_rung!(rung, !JOKERS, {
            if rungs.contains(&rung) {
                let counter = self.counter_on(rung);
                let (fits, strays) = (suit.at_least(1, counter), all.at_least(1, counter));
                for shorter in (0..Self::LENGTH).rev() {
                    for spare in 0..SPARE + 1 {
                        for jokers in 0..self.jokers() + 1 {
                            let mut ends = open[shorter][spare][jokers] & fits;
                            if spare > 0 {
                                ends = ends | open[shorter][0][jokers] & strays;
                            }
                            if jokers > 0 {
                                ends = ends | open[shorter][spare][jokers - 1];
                            }
                            let before =
                                std::mem::replace(&mut ending[shorter + 1][spare][jokers], ends);
                            open[shorter + 1][spare][jokers] =
                                if SHORTCUT { ends | before } else { ends };
                        }
                    }
                }
                *made = *made | ending[Self::LENGTH][SPARE][self.jokers()];
            }
        });
    }

    #[inline(always)]
    fn counter_on(&self, rung: usize) -> usize {
        match rung {
            0 => self.bottom_rung,
            _ if rung == Self::FIVES_RUNG => self.fives_rung,
            _ => rung - 1,
        }
    }
}
