//! The answer for every hand, where a question tells few kinds of card apart.
//!
//! Three pairs sees only ranks, and seven ranks are one of 50,388 multisets. Each row's kinds are
//! sorted, 32 rows at a time, which gives its index in the table.

use everyhand_runtime::Control;
use everyhand_runtime::lanes::{ByteTable, LANES};
use everyhand_runtime::rows::{Batch, BatchJudge, Rows};
use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use crate::grouped::multisets::Multisets;
use crate::grouped::tabulate::tabulate;
use crate::program::ExprId;
use crate::{Budget, IndexSet, Pile, Program, Query, Value};

const WIDEST_ROW: usize = 16;
/// A few tenths of a second, in which Ctrl-C is not heard.
const MOST_STEPS: u64 = 4_000_000;
const MOST_HANDS: usize = 1 << 24;
/// The table is given up unless it costs less than the tree might. A row repays this much of it.
const HANDS_PER_ROW: usize = 16;
const STEPS_PER_ROW: u64 = 2;

pub struct HandTable {
    pub values: Vec<Value>,
    /// By position.
    kinds: ByteTable,
    /// By place from the lowest and by kind, what a card adds to its hand's index.
    terms: Vec<[u32; 256]>,
    /// The index of each hand's value.
    hands: Vec<u8>,
}

impl HandTable {
    /// None if it would not repay its cost, or if positions or values do not fit a byte.
    pub fn new(
        program: &Program,
        pile: &Pile,
        id: ExprId,
        rows: Rows,
        control: &Control,
    ) -> Option<Self> {
        let merged = pile.merged(program, &[id]);
        let fits = pile.size() <= 256 && rows.width <= WIDEST_ROW.min(pile.size());
        if !fits || !pile.held().is_empty() {
            return None;
        }
        let multisets = Multisets::new(merged.0.len(), rows.width);
        if multisets.count(rows.width) > MOST_HANDS.min(HANDS_PER_ROW.saturating_mul(rows.count()))
        {
            return None;
        }
        let (query, mut values) = (Query { given: id, answers: vec![id] }, IndexSet::default());
        // Running out of steps cancels a control, so the table has its own.
        let own = Control::new(1, control.max_memory());
        let budget = Budget::new(&own, MOST_STEPS.min(STEPS_PER_ROW * rows.count() as u64));
        let index = |value| u8::try_from(values.insert_full(value).0).unwrap_or_default();
        let hands =
            tabulate((program, pile, &query), (&multisets, rows.width), &budget, index).ok()?;
        // A value that the caller cannot store must not be among these, unless a row has it.
        if values.len() > 256 || values.iter().any(|&value| i64::try_from(value).is_err()) {
            return None;
        }
        let mut kinds = vec![0; pile.size()];
        for (index, kind) in (0..=u8::MAX).zip(merged.0.iter().rev()) {
            kind.positions.iter().for_each(|&position| kinds[usize::from(position)] = index);
        }
        let terms = |place| {
            let term = |kind: usize| u32::try_from(*multisets.terms(place).get(kind)?).ok();
            std::array::from_fn(|kind| term(kind).unwrap_or_default())
        };
        Some(Self {
            values: values.into_iter().collect(),
            kinds: ByteTable::new(&kinds),
            terms: (0..rows.width).map(terms).collect(),
            hands,
        })
    }
}

impl BatchJudge for &HandTable {
    type Answer = u32;

    #[expect(clippy::inline_always, reason = "vector code must be inlined into its dispatch")]
    #[inline(always)]
    fn judge<S: Simd>(&mut self, simd: S, batch: Batch, answers: &mut [u32]) {
        let mut kinds = [u8x32::splat(simd, 0); WIDEST_ROW];
        let kinds = &mut kinds[..batch.columns.len()];
        self.kinds.look_up_all(simd, batch.columns, kinds);
        for end in 1..kinds.len() {
            for place in (0..end).rev() {
                let (lower, higher) = (kinds[place], kinds[place + 1]);
                (kinds[place], kinds[place + 1]) = (lower.min(higher), lower.max(higher));
            }
        }
        let terms = &self.terms[..kinds.len()];
        for (lane, answer) in (0..LANES).zip(answers) {
            let mut index = 0;
            for (terms, kinds) in terms.iter().zip(&*kinds) {
                index += terms[usize::from(kinds.as_array()[lane])];
            }
            *answer = self.hands[index as usize].into();
        }
    }
}
