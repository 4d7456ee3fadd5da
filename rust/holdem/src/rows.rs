//! Strengths of many hands, given as rows of positions in the standard deck.

use everyhand_runtime::Control;
use everyhand_runtime::rows::{Batch, BatchJudge, Rows};
use fearless_simd::Simd;

use crate::lanes::Hands;
use crate::{Card, Error, Result, Strength};

pub fn rank_rows(rows: Rows, control: &Control) -> Result<Vec<Strength>> {
    if !(5..=7).contains(&rows.width) {
        return Err(Error::HandSize(rows.width));
    }
    rows.answers(Card::COUNT, control, || Ranker)
}

struct Ranker;

impl BatchJudge for Ranker {
    type Answer = Strength;

    #[expect(clippy::inline_always, reason = "vector code must be inlined into its dispatch")]
    #[inline(always)]
    fn judge<S: Simd>(&mut self, simd: S, batch: Batch, strengths: &mut [Strength]) {
        let hands = Hands::empty(simd).with(simd, batch.columns);
        hands.find_strengths([batch.columns, &[]], strengths);
    }
}
