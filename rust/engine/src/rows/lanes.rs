//! Classifies 32 rows at once, with the rank masks of [`crate::evaluator`] in each lane.
//!
//! It knows the categories of ranks, and plain flushes. The few rows that hold a joker, or that
//! may hold a suited category such as a straight flush, are left to the evaluator.

#![expect(clippy::inline_always, reason = "vector code must be inlined into its dispatch")]

use std::array::from_fn;

use everyhand_runtime::lanes::{ByteTable, Column, LANES, look_up};
use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u16x16};

use crate::category::PLAY;
use crate::{Category, Job, Kind, Rules};

/// A card's *code* is a byte, with its rank in the lower half and its suit in the upper.
const NO_RANK: u8 = 15;
const NO_SUIT: u8 = 14;
const EVERY_SUIT: u8 = 15;
const JOKER: u8 = EVERY_SUIT << 4 | NO_RANK;

/// The two bytes of each rank's bit.
const LOW_BYTES: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
const HIGH_BYTES: [u8; 16] = [0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 0];

pub struct LaneClassifier<'a> {
    rules: &'a Rules,
    /// By position.
    codes: ByteTable,
    /// For each two suits, what each code's upper half adds to their counts of four bits.
    suits: Vec<[u8; 16]>,
    /// By category, its place above high card in every lane. Others have 0.
    places: [Column; Category::COUNT],
    /// The category at each place.
    categories: [u8; 16],
}

impl<'a> LaneClassifier<'a> {
    /// The widest row.
    pub const WIDTH: usize = 15;

    /// None unless positions and codes fit a byte, and ordinals 16 bits.
    pub fn new(job: &'a Job) -> Option<Self> {
        let (rules, suits) = (&job.rules, job.suits());
        if job.deck.len() > 256
            || rules.ranks > NO_RANK.into()
            || suits.len() > NO_SUIT.into()
            || rules.run_spans_ranks()
        {
            return None;
        }
        let code = |kind: Kind| {
            let rank = kind.rank().map_or(Ok(NO_RANK), |rank| rank.index().try_into()).ok()?;
            let suit = match (kind, kind.suit()) {
                (_, Some(suit)) => suits.binary_search(&suit).ok()?.try_into().ok()?,
                (Kind::Wild(_) | Kind::Joker, _) => EVERY_SUIT,
                _ => NO_SUIT,
            };
            Some(suit << 4 | rank)
        };
        let codes = ByteTable::new(&job.deck_kinds().map(code).collect::<Option<Vec<_>>>()?);
        let fits = |code, suit| u8::from(code == suit || code == EVERY_SUIT.into());
        let counts = |first| from_fn(|code| fits(code, first) | fits(code, first + 1) << 4);
        let suits = (0..suits.len()).step_by(2).map(counts).collect();

        let (mut places, mut categories) = ([[0; LANES]; _], [0; 16]);
        let weakest_first =
            rules.order.iter().rev().skip_while(|&&each| each != Category::HighCard);
        for (place, &category) in (0..).zip(weakest_first) {
            places[category.index()].fill(place);
            categories[usize::from(place)] = category as u8;
        }
        Some(Self { rules, codes, suits, places, categories })
    }

    /// The index of each lane's best category, and a bit for each lane where that may be wrong.
    #[inline(always)]
    pub fn classify<S: Simd>(&self, simd: S, columns: &[Column]) -> (Column, u64) {
        let zero = u8x32::splat(simd, 0);
        let mut codes = [zero; Self::WIDTH];
        let codes = &mut codes[..columns.len()];
        self.codes.look_up_all(simd, columns, codes);
        let low = ranks_by_count(simd, &LOW_BYTES, codes);
        let high = ranks_by_count(simd, &HIGH_BYTES, codes);
        let mut highest_code = zero;
        for &code in &*codes {
            highest_code = highest_code.max(code);
        }
        let ranks_with = |cards: usize| low[cards - 1] | high[cards - 1];
        let later_pairs = low[1] & (low[1] - 1) | high[1] & (high[1] - 1) | low[1].min(high[1]);
        let full_houses = ranks_with(3).min(later_pairs);
        let runs = self.runs(simd, low[0], high[0]);
        let longest_suit = self.longest_suit(simd, codes);
        let flushes = longest_suit.saturating_sub(self.length() - 1);

        // Each is zero in the lanes that lack the category.
        let witnesses = [
            (Category::Pair, ranks_with(2)),
            (Category::TwoPair, later_pairs),
            (Category::ThreeOfAKind, ranks_with(3)),
            (Category::Straight, runs),
            (Category::Flush, flushes),
            (Category::FullHouse, full_houses),
            (Category::FourOfAKind, ranks_with(4)),
            (Category::FiveOfAKind, ranks_with(5)),
        ];
        let mut best = zero;
        for (category, witness) in witnesses {
            let place = u8x32::load_array_ref(simd, &self.places[category.index()]);
            best = best.max(witness.simd_eq(0).select(zero, place));
        }
        let may_be_suited = flushes.min(runs | full_houses | ranks_with(5)).simd_ne(0);
        let unsure = highest_code.simd_eq(JOKER) | may_be_suited;
        (look_up(simd, &self.categories, best).to_array(), unsure.to_bitmask())
    }

    #[expect(clippy::cast_possible_truncation, reason = "it is four or five")]
    fn length(&self) -> u8 {
        self.rules.length() as u8
    }

    #[inline(always)]
    fn longest_suit<S: Simd>(&self, simd: S, codes: &[u8x32<S>]) -> u8x32<S> {
        let mut longest = u8x32::splat(simd, 0);
        for table in &self.suits {
            let mut counts = u8x32::splat(simd, 0);
            for &code in codes {
                counts += look_up(simd, table, code >> 4);
            }
            longest = longest.max(counts & 15).max(counts >> 4);
        }
        longest
    }

    /// Not zero where the ranks with these low and high bytes hold a straight.
    #[inline(always)]
    fn runs<S: Simd>(&self, simd: S, low: u8x32<S>, high: u8x32<S>) -> u8x32<S> {
        let (first, second) = low.interleave(high);
        let first = self.run_ends(simd, first.bitcast());
        first.saturating_narrow(self.run_ends(simd, second.bitcast()))
    }

    /// The ordinals on which a straight ends.
    #[inline(always)]
    fn run_ends<S: Simd>(&self, _: S, ranks: u16x16<S>) -> u16x16<S> {
        let low_ace = u16::from(self.rules.low_ace) << self.rules.ace();
        let ordinals = ranks << 1 | (ranks & low_ace).min(1);
        if !self.rules.shortcut {
            let twos = ordinals & ordinals << 1;
            let fours = twos & twos << 2;
            return if self.rules.four_fingers { fours } else { fours & fours << 1 };
        }
        let mut ends = ordinals;
        for _ in 1..self.length() {
            ends = (ends << 1 | ends << 2) & ordinals;
        }
        ends
    }
}

/// One byte of the masks of the ranks with at least one card, at least two, and so on.
#[inline(always)]
fn ranks_by_count<S: Simd>(simd: S, bits: &[u8; 16], codes: &[u8x32<S>]) -> [u8x32<S>; PLAY] {
    let mut at_least = [u8x32::splat(simd, 0); PLAY];
    for &code in codes {
        let rank = look_up(simd, bits, code & 15);
        for count in (1..PLAY).rev() {
            at_least[count] |= at_least[count - 1] & rank;
        }
        at_least[0] |= rank;
    }
    at_least
}
