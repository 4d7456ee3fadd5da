//! Draws as rows of positions in a deck: listing them, and classifying them.

mod lanes;

use everyhand_runtime::lanes::{LANES, lanes_in};
use everyhand_runtime::rows::{Batch, BatchJudge, Rows};
use everyhand_runtime::{Control, next_combination};
use fearless_simd::Simd;

use self::lanes::LaneClassifier;
use crate::evaluator::Evaluator;
use crate::packed::{NARROW, PackedCard, WIDE, is_narrow};
use crate::{Category, Job, Result};

/// Every draw once, in lexicographic order.
pub struct Draws {
    deck: usize,
    next: Option<Vec<usize>>,
}

impl Draws {
    pub fn new(deck: u16, size: u16) -> Self {
        Self { deck: deck.into(), next: (size <= deck).then(|| (0..size.into()).collect()) }
    }

    /// The next `rows` draws, or as many as are left, end to end.
    pub fn take(&mut self, rows: usize) -> Vec<u16> {
        let Some(chosen) = &mut self.next else {
            return Vec::new();
        };
        let mut positions = Vec::with_capacity(rows * chosen.len());
        for _ in 0..rows {
            #[expect(clippy::cast_possible_truncation, reason = "the deck's size came as a u16")]
            positions.extend(chosen.iter().map(|&position| position as u16));
            if next_combination(chosen, self.deck).is_none() {
                self.next = None;
                break;
            }
        }
        positions
    }
}

/// The index of the best category of each row of positions in the deck.
pub fn classify(job: &Job, rows: Rows, control: &Control) -> Result<Vec<u8>> {
    let classify = if is_narrow(job) { classify_in::<NARROW> } else { classify_in::<WIDE> };
    classify(job, rows, control)
}

fn classify_in<const WORDS: usize>(job: &Job, rows: Rows, control: &Control) -> Result<Vec<u8>> {
    let classifier = Classifier::<WORDS> {
        lanes: LaneClassifier::new(job).filter(|_| rows.width <= LaneClassifier::WIDTH),
        evaluator: Evaluator::new(&job.rules),
        packed_cards: job.deck_kinds().map(PackedCard::new).collect(),
        best_of: best_by_set(&job.rules.order),
    };
    rows.answers(job.deck.len(), control, || &classifier)
}

struct Classifier<'a, const WORDS: usize> {
    lanes: Option<LaneClassifier<'a>>,
    evaluator: Evaluator<'a>,
    /// By position.
    packed_cards: Vec<PackedCard<WORDS>>,
    best_of: Vec<u8>,
}

impl<const WORDS: usize> BatchJudge for &Classifier<'_, WORDS> {
    type Answer = u8;

    #[expect(clippy::inline_always, reason = "vector code must be inlined into its dispatch")]
    #[inline(always)]
    fn judge<S: Simd>(&mut self, simd: S, batch: Batch, best: &mut [u8]) {
        let (found, unsure) = match &self.lanes {
            Some(lanes) if WORDS == NARROW => lanes.classify(simd, batch.columns),
            _ => ([0; LANES], u64::MAX),
        };
        match best.first_chunk_mut() {
            Some(whole) => *whole = found,
            None => best.copy_from_slice(&found[..best.len()]),
        }
        for lane in lanes_in(unsure, best.len()) {
            best[lane] = self.best_in(batch.row(lane));
        }
    }
}

impl<const WORDS: usize> Classifier<'_, WORDS> {
    #[inline(never)]
    fn best_in(&self, row: &[u16]) -> u8 {
        let packed_cards = row.iter().map(|&position| &self.packed_cards[usize::from(position)]);
        self.best_of[usize::from(self.evaluator.contains_packed(&packed_cards).bits())]
    }
}

/// The best member of every set of categories, indexed by the set's bits.
fn best_by_set(order: &[Category]) -> Vec<u8> {
    let mut best = vec![0; 1 << Category::COUNT];
    for &category in order.iter().rev() {
        let bit = 1 << category.index();
        for sets in best.chunks_exact_mut(2 * bit) {
            sets[bit..].fill(category as u8);
        }
    }
    best
}
