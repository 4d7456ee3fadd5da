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

use super::block::{FIRST_RANK, Layout, NOTHING, View};
use super::lanes::Lanes;
use super::plan::Plan;
use crate::category::PLAY;
use crate::rules::USUAL_RANKS;

/// Repeats a body for each ordinal in `$span`: if `$unroll`, as straight-line code for the usual
/// ranks, with the ordinal a constant.
macro_rules! for_each_ordinal {
    ($ordinal:ident in $span:ident, $unroll:expr, $body:block) => {
        if $unroll {
            for_each_ordinal!(@repeat $ordinal, $span, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13);
        } else {
            for $ordinal in $span $body
        }
    };
    (@repeat $ordinal:ident, $span:ident, $body:block, $($value:literal)+) => {{
        const _: () = assert!([$($value),+].len() == USUAL_RANKS + 1);
        $(let $ordinal: usize = $value; if $span.contains(&$ordinal) $body)+
    }};
}

pub struct StraightCircuit<
    const OFF_SUIT: usize,
    const SHORTCUT: bool,
    const JOKERS: bool,
    const USUAL: bool,
> {
    jokers: usize,
    /// The counter to read below the lowest rank.
    bottom_counter: usize,
    /// `None` if every rank is royal.
    lowest_royal: Option<usize>,
    run_spans_ranks: bool,
}

impl<const OFF_SUIT: usize, const SHORTCUT: bool, const JOKERS: bool, const USUAL: bool>
    StraightCircuit<OFF_SUIT, SHORTCUT, JOKERS, USUAL>
{
    /// Under the plain rules, runs are too cheap to be worth caching.
    pub const USES_CACHE: bool = OFF_SUIT > 0 || SHORTCUT;
    pub const LENGTH: usize = PLAY - OFF_SUIT;

    pub fn new(plan: &Plan) -> Self {
        const { assert!(OFF_SUIT <= 1) };
        let rules = plan.rules;
        Self {
            jokers: plan.jokers,
            bottom_counter: if rules.low_ace { FIRST_RANK + rules.ace() } else { NOTHING },
            lowest_royal: Some(rules.lowest_royal()).filter(|&lowest| lowest > 0),
            run_spans_ranks: rules.run_spans_ranks(),
        }
    }

    #[inline(always)]
    pub fn jokers(&self) -> usize {
        if JOKERS { self.jokers.min(PLAY) } else { 0 }
    }

    /// A straight with at most `MAX_OFF_SUIT` cards outside `suit`. With fewer ranks than a
    /// straight needs the answer is wrong, but then the plan does not count it as possible.
    #[inline(always)]
    pub fn run<V: Lanes, const MAX_OFF_SUIT: usize>(
        &self,
        cache: &mut PrefixCache<V>,
        all: View<V>,
        suit: View<V>,
    ) -> V {
        let ranks = all.ranks().len();
        if SHORTCUT && !USUAL && self.run_spans_ranks {
            // Once without the high ace, and once without the low.
            let mut made = V::none();
            for first in 0..2 {
                let mut runs = Runs::none();
                self.scan::<V, MAX_OFF_SUIT, USUAL>(&mut runs, first..first + ranks, all, suit);
                made = made | runs.made;
            }
            return made;
        }
        let mut runs = Runs::none();
        if !Self::USES_CACHE {
            self.scan::<V, MAX_OFF_SUIT, USUAL>(&mut runs, 0..ranks + 1, all, suit);
            return runs.made;
        }
        let cached = cache.ordinal();
        let (stored, is_known) = cache.entry(all, suit, self.bottom_counter);
        if !is_known {
            self.scan::<V, MAX_OFF_SUIT, USUAL>(&mut runs, 0..cached, all, suit);
            self.copy::<V, MAX_OFF_SUIT>(&runs, stored);
        }
        self.copy::<V, MAX_OFF_SUIT>(stored, &mut runs);
        self.scan::<V, MAX_OFF_SUIT, USUAL>(&mut runs, cached..ranks + 1, all, suit);
        runs.made
    }

    /// The same within the top five ranks, for lanes that are known to have a run.
    #[inline(always)]
    pub fn royal_run<V: Lanes>(&self, all: View<V>, suit: View<V>) -> V {
        let Some(lowest) = self.lowest_royal else { return V::all() };
        let mut runs = Runs::none();
        let (all, suit) = (all.royals(lowest), suit.royals(lowest));
        self.scan::<V, OFF_SUIT, false>(&mut runs, 1..PLAY + 1, all, suit);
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
    fn scan<V: Lanes, const MAX_OFF_SUIT: usize, const UNROLL: bool>(
        &self,
        runs: &mut Runs<V>,
        span: Range<usize>,
        all: View<V>,
        suit: View<V>,
    ) {
        let Runs { ending, open, made } = runs;
        for_each_ordinal!(ordinal in span, UNROLL, {
            let counter = if ordinal == 0 { self.bottom_counter } else { FIRST_RANK + ordinal - 1 };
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
        });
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
    runs: Vec<Runs<V>>,
    /// A bit for each of `runs` that is up to date.
    known: u64,
}

const _: () = assert!(Layout::LARGEST.views() * ACES <= u64::BITS as usize);

impl<V: Lanes> PrefixCache<V> {
    #[inline(always)]
    pub fn new(plan: &Plan) -> Self {
        let runs = vec![Runs::none(); plan.layout.views() * ACES];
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
    fn entry(&mut self, all: View<V>, suit: View<V>, ace: usize) -> (&mut Runs<V>, bool) {
        let aces = usize::from(all.has_shared_card(ace)) + usize::from(suit.has_shared_card(ace));
        let index = suit.index * ACES + aces;
        let was_known = self.known >> index & 1 == 1;
        self.known |= 1 << index;
        (&mut self.runs[index], was_known)
    }
}
