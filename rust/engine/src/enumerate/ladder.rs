//! The part of the circuit that finds straights, by climbing the ranks one rung at a time.

#![expect(clippy::range_plus_one, reason = "inclusive ranges do not unroll as well")]

use std::ops::Range;

use super::block::{NOTHING, View};
use super::lanes::Lanes;
use super::plan::Plan;
use super::runs::{Footings, Runs};
use crate::Rank;
use crate::category::PLAY;
use crate::rules::RUNGS;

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

pub struct Ladder<const STRAYS: usize, const SHORTCUT: bool, const JOKERS: bool> {
    jokers: usize,
    /// The counters that stand below the two, and between the four and the six.
    bottom_rung: usize,
    fives_rung: usize,
}

impl<const STRAYS: usize, const SHORTCUT: bool, const JOKERS: bool>
    Ladder<STRAYS, SHORTCUT, JOKERS>
{
    /// Under the plain rules, runs are too cheap for footings to pay.
    pub const USES_FOOTINGS: bool = STRAYS > 0 || SHORTCUT;
    pub const LENGTH: usize = PLAY - STRAYS;
    const FIVES_RUNG: usize = Rank::FIVE.index() + 1;

    pub fn new(plan: &Plan) -> Self {
        let on = |rung, usual| {
            if plan.rules.low_ace_rung() == Some(rung) { Rank::ACE.index() } else { usual }
        };
        Self {
            jokers: plan.jokers,
            bottom_rung: on(0, NOTHING),
            fives_rung: on(Self::FIVES_RUNG, Rank::FIVE.index()),
        }
    }

    #[inline(always)]
    pub fn jokers(&self) -> usize {
        if JOKERS { self.jokers.min(PLAY) } else { 0 }
    }

    /// A straight, all but `SPARE` of its cards in `suit`.
    #[inline(always)]
    pub fn run<V: Lanes, const SPARE: usize>(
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
        let height = footings.rung();
        let (stored, is_known) = footings.entry(all, suit);
        if !is_known {
            self.climb::<V, SPARE>(&mut runs, 0..height, all, suit);
            self.copy::<V, SPARE>(&runs, stored);
        }
        self.copy::<V, SPARE>(stored, &mut runs);
        self.climb::<V, SPARE>(&mut runs, height..RUNGS, all, suit);
        runs.made
    }

    /// The same from the ten up.
    #[inline(always)]
    pub fn royal_run<V: Lanes>(&self, all: View<V>, suit: View<V>) -> V {
        let mut runs = Runs::none();
        self.climb::<V, STRAYS>(&mut runs, Rank::TEN.index() + 1..RUNGS, all, suit);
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
        span: Range<usize>,
        all: View<V>,
        suit: View<V>,
    ) {
        let Runs { ending, open, made } = runs;
        for_each_rung!(rung, !JOKERS, {
            if span.contains(&rung) {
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
