//! The part of the circuit that finds straights, by bit-parallel (Shift-And) matching.
//!
//! It scans the ordinals upward, and keeps a plane for the runs of each length that end there:
//! `run[n + 1] = run[n] AND (the lane has this rank)`. The longest run that ends at each rank is:
//!
//! ```text
//! rank               3  4  5  6  7  8
//! 3s 4h 5d 6c 7s     1  2  3  4  5  0    reaches five
//! 3s 4h 6c 7s 8d     1  2  0  1  2  3    no straight
//! ```
//!
//! Under Shortcut a run stays open for one more rank, and the second hand reaches five too. Jokers
//! and the off-suit card of Four Fingers each add a dimension to the planes.

#![expect(clippy::range_plus_one, reason = "inclusive ranges do not unroll as well")]

use std::ops::Range;

use super::block::{NOTHING, VIEWS, View};
use super::lanes::Lanes;
use super::plan::Plan;
use crate::Rank;
use crate::category::PLAY;
use crate::rules::ORDINALS;

/// Repeats a body for each ordinal: if `$unroll`, as straight-line code with the ordinal a
/// constant.
macro_rules! for_each_ordinal {
    ($ordinal:ident, $unroll:expr, $body:block) => {
        if $unroll {
            for_each_ordinal!(@repeat $ordinal, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13);
        } else {
            for $ordinal in 0..ORDINALS $body
        }
    };
    (@repeat $ordinal:ident, $body:block, $($value:literal)+) => {{
        const _: () = assert!([$($value),+].len() == ORDINALS);
        $(let $ordinal: usize = $value; $body)+
    }};
}

pub struct StraightCircuit<const OFF_SUIT: usize, const SHORTCUT: bool, const JOKERS: bool> {
    jokers: usize,
    /// The counters to read below the two, and between the four and the six.
    bottom_counter: usize,
    fives_counter: usize,
}

impl<const OFF_SUIT: usize, const SHORTCUT: bool, const JOKERS: bool>
    StraightCircuit<OFF_SUIT, SHORTCUT, JOKERS>
{
    /// Under the plain rules, runs are too cheap to be worth caching.
    pub const USES_CACHE: bool = OFF_SUIT > 0 || SHORTCUT;
    pub const LENGTH: usize = PLAY - OFF_SUIT;
    const FIVES_ORDINAL: usize = Rank::FIVE.index() + 1;

    pub fn new(plan: &Plan) -> Self {
        const { assert!(OFF_SUIT <= 1) };
        let on = |ordinal, usual| {
            if plan.rules.low_ace_ordinal() == Some(ordinal) { Rank::ACE.index() } else { usual }
        };
        Self {
            jokers: plan.jokers,
            bottom_counter: on(0, NOTHING),
            fives_counter: on(Self::FIVES_ORDINAL, Rank::FIVE.index()),
        }
    }

    #[inline(always)]
    pub fn jokers(&self) -> usize {
        if JOKERS { self.jokers.min(PLAY) } else { 0 }
    }

    /// A straight with at most `MAX_OFF_SUIT` cards outside `suit`.
    #[inline(always)]
    pub fn run<V: Lanes, const MAX_OFF_SUIT: usize>(
        &self,
        cache: &mut PrefixCache<V>,
        all: View<V>,
        suit: View<V>,
    ) -> V {
        let mut runs = Runs::none();
        if !Self::USES_CACHE {
            self.scan::<V, MAX_OFF_SUIT>(&mut runs, 0..ORDINALS, all, suit);
            return runs.made;
        }
        let cached = cache.ordinal();
        let (stored, is_known) = cache.entry(all, suit);
        if !is_known {
            self.scan::<V, MAX_OFF_SUIT>(&mut runs, 0..cached, all, suit);
            self.copy::<V, MAX_OFF_SUIT>(&runs, stored);
        }
        self.copy::<V, MAX_OFF_SUIT>(stored, &mut runs);
        self.scan::<V, MAX_OFF_SUIT>(&mut runs, cached..ORDINALS, all, suit);
        runs.made
    }

    /// The same from the ten up.
    #[inline(always)]
    pub fn royal_run<V: Lanes>(&self, all: View<V>, suit: View<V>) -> V {
        let mut runs = Runs::none();
        self.scan::<V, OFF_SUIT>(&mut runs, Rank::TEN.index() + 1..ORDINALS, all, suit);
        runs.made
    }

    /// Copies only the kinds of run that these rules use.
    #[inline(always)]
    fn copy<V: Lanes, const MAX_OFF_SUIT: usize>(&self, from: &Runs<V>, to: &mut Runs<V>) {
        to.made = from.made;
        for length in 1..Self::LENGTH {
            for off_suit in 0..MAX_OFF_SUIT + 1 {
                for jokers in 0..self.jokers() + 1 {
                    to.open[length][off_suit][jokers] = from.open[length][off_suit][jokers];
                    if SHORTCUT {
                        to.ending[length][off_suit][jokers] = from.ending[length][off_suit][jokers];
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn scan<V: Lanes, const MAX_OFF_SUIT: usize>(
        &self,
        runs: &mut Runs<V>,
        span: Range<usize>,
        all: View<V>,
        suit: View<V>,
    ) {
        let Runs { ending, open, made } = runs;
        for_each_ordinal!(ordinal, !JOKERS, {
            if span.contains(&ordinal) {
                let counter = self.counter_at(ordinal);
                let (fits, any_suit) = (suit.at_least(1, counter), all.at_least(1, counter));
                for shorter in (0..Self::LENGTH).rev() {
                    for off_suit in 0..MAX_OFF_SUIT + 1 {
                        for jokers in 0..self.jokers() + 1 {
                            let mut ends = open[shorter][off_suit][jokers] & fits;
                            if off_suit > 0 {
                                ends = ends | open[shorter][0][jokers] & any_suit;
                            }
                            if jokers > 0 {
                                ends = ends | open[shorter][off_suit][jokers - 1];
                            }
                            let before =
                                std::mem::replace(&mut ending[shorter + 1][off_suit][jokers], ends);
                            open[shorter + 1][off_suit][jokers] =
                                if SHORTCUT { ends | before } else { ends };
                        }
                    }
                }
                *made = *made | ending[Self::LENGTH][MAX_OFF_SUIT][self.jokers()];
            }
        });
    }

    #[inline(always)]
    fn counter_at(&self, ordinal: usize) -> usize {
        match ordinal {
            0 => self.bottom_counter,
            _ if ordinal == Self::FIVES_ORDINAL => self.fives_counter,
            _ => ordinal - 1,
        }
    }
}

/// By length, off-suit cards allowed and jokers allowed.
type ByKind<V> = [[[V; PLAY + 1]; 2]; PLAY + 1];

/// The runs on the ordinals scanned so far.
#[derive(Clone, Copy)]
struct Runs<V> {
    /// Those that end on the last ordinal.
    ending: ByKind<V>,
    /// Those that the next ordinal extends.
    open: ByKind<V>,
    made: V,
}

impl<V: Lanes> Runs<V> {
    #[inline(always)]
    fn none() -> Self {
        let ending = [[[V::none(); PLAY + 1]; 2]; PLAY + 1];
        let mut open = ending;
        open[0] = [[V::all(); PLAY + 1]; 2];
        Self { ending, open, made: V::none() }
    }
}

/// The shared cards may have no ace, one of another suit, or one of the view's own.
const ACES: usize = 3;

/// Each view's runs below one ordinal. The cards that change from pass to pass are the highest of a
/// draw, so they affect this prefix only as a low ace.
pub struct PrefixCache<V> {
    ordinal: usize,
    runs: Box<[Runs<V>; VIEWS * ACES]>,
    /// A bit for each of `runs` that is up to date.
    known: u32,
}

const _: () = assert!(VIEWS * ACES <= u32::BITS as usize);

impl<V: Lanes> PrefixCache<V> {
    #[inline(always)]
    pub fn new() -> Self {
        let runs = vec![Runs::none(); VIEWS * ACES].try_into().unwrap_or_else(|_| unreachable!());
        Self { ordinal: 0, runs, known: 0 }
    }

    #[inline(always)]
    pub fn ordinal(&self) -> usize {
        self.ordinal
    }

    /// Forgets all runs. Until the next call, only cards of `ordinal` and above may change.
    #[inline(always)]
    pub fn reset_to(&mut self, ordinal: usize) {
        (self.ordinal, self.known) = (ordinal, 0);
    }

    /// The runs of `suit`, and whether they are known. If not, the caller must fill them in.
    #[inline(always)]
    fn entry(&mut self, all: View<V>, suit: View<V>) -> (&mut Runs<V>, bool) {
        let ace = Rank::ACE.index();
        let aces = usize::from(all.has_shared_card(ace)) + usize::from(suit.has_shared_card(ace));
        let index = suit.index * ACES + aces;
        let was_known = self.known >> index & 1 == 1;
        self.known |= 1 << index;
        (&mut self.runs[index], was_known)
    }
}
