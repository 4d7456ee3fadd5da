//! The best play's worth in every hand that can be drawn.
//!
//! The pile is split in two. *Fixed* kinds are dealt in every possible way, one after another:
//! those that do something while held, and those with so many copies that merging them pays. For
//! each such deal, the other cards are *free*: all their draws are tallied at once by `subsets`,
//! from the scores of the few plays that can be best. Past the budget, hands are sampled.

mod deal;
mod plan;
mod subsets;

use std::collections::BTreeMap;

use everyhand_runtime::{Control, Random, Stopped};
use rustc_hash::FxHashMap;

use self::deal::Deal;
pub use self::plan::Plan;
use self::plan::affordable;
use self::subsets::Subsets;
use crate::best::{Measure, Search};
use crate::build::State;
use crate::card::Id;
use crate::draws::{Deals, deals_by_size, joined, shuffle_front, ways};
use crate::score::{Hand, Meter, Scorer};
use crate::{WORK_A_SECOND, real};

/// Deals with larger tables take turns, and share the threads.
const SMALL_TABLES: usize = 20_000_000;
const BATCH: usize = 256;
const MOST_SAMPLES: usize = 1 << 20;
/// A sample has a batch of hands whatever the budget, or of very slow hands as many as fit this.
const LEAST_WORK: f64 = 3e7;
const FEWEST_SAMPLES: usize = 8;
const MOST_HANDS: f64 = 9e37;

/// By the bits of the worth, which sort as it does.
type Tally = FxHashMap<u64, u128>;

pub struct Distribution {
    /// Each worth, in order, and how many hands have it.
    pub scores: Vec<(f64, u128)>,
    /// Whether those are all the hands, or a sample.
    pub is_whole: bool,
    /// Whether all luck was followed exactly.
    pub is_luck_exact: bool,
}

impl Distribution {
    fn of(parts: &[(Tally, bool)], is_whole: bool) -> Self {
        let mut all = BTreeMap::<u64, u128>::new();
        for (score, hands) in parts.iter().flat_map(|part| &part.0) {
            *all.entry(*score).or_default() += hands;
        }
        let scores = all.into_iter().map(|(bits, hands)| (f64::from_bits(bits), hands)).collect();
        Self { scores, is_whole, is_luck_exact: parts.iter().all(|part| part.1) }
    }

    #[expect(clippy::cast_precision_loss, reason = "a mean is a double")]
    pub fn mean(&self) -> f64 {
        let total: u128 = self.scores.iter().map(|score| score.1).sum();
        self.scores.iter().map(|&(score, hands)| score * hands as f64).sum::<f64>() / total as f64
    }
}

/// The hands of the `kept` cards and `draw` more.
pub struct Job<'a> {
    pub scorer: &'a Scorer<'a>,
    pub state: &'a State,
    pub kept: &'a [Id],
    pub pile: &'a [Id],
    pub draw: usize,
    pub measure: Measure,
}

impl Job<'_> {
    /// `budget` is in seconds of one core.
    pub fn count(
        &self,
        budget: f64,
        seed: u64,
        control: &Control,
    ) -> Result<Distribution, Stopped> {
        let (plan, budget) = (self.plan(control)?, budget * WORK_A_SECOND);
        if plan.work <= budget && ways(self.pile.len(), self.draw) < MOST_HANDS {
            // The plan can miss rare plays with many outcomes, so their work is metered.
            for meter in [Meter::close(budget / 2.0, control), Meter::rough(budget / 4.0, control)]
            {
                if let Some(found) = self.count_all(&plan, &meter, control)? {
                    return Ok(found);
                }
            }
        }
        self.sample(affordable(budget / 2.0, plan.hand_work).min(MOST_SAMPLES), seed, control)
    }

    fn search(&self) -> Search<'_> {
        Search::new(self.scorer, self.state, self.pile.len() - self.draw, self.measure)
    }

    fn deal(&self, pile: &mut [Id], random: &mut Random) -> Hand {
        shuffle_front(pile, self.draw, random);
        joined(self.kept, &pile[..self.draw])
    }

    /// Nothing if the meter runs out.
    pub(crate) fn count_all(
        &self,
        plan: &Plan,
        meter: &Meter,
        control: &Control,
    ) -> Result<Option<Distribution>, Stopped> {
        let (mut parts, free) = (Vec::new(), plan.free.len());
        let fixed = self.pile.len() - free;
        for dealt in self.draw.saturating_sub(free)..=self.draw.min(fixed) {
            let size = self.draw - dealt;
            let share = ways(fixed, dealt) * ways(free, size) / ways(self.pile.len(), self.draw);
            let each = control.subtask(share / deals_by_size(&plan.fixed, dealt)[dealt]);
            let (per_batch, batches) = match size {
                0 => (BATCH, usize::MAX),
                _ if Subsets::new(free, size).stored() > SMALL_TABLES => (usize::MAX, 1),
                _ => (1, usize::MAX),
            };
            let mut deals = Deals::new(&plan.fixed, dealt);
            let batch = || {
                Some(deals.by_ref().take(per_batch).collect::<Vec<_>>()).filter(|b| !b.is_empty())
            };
            let queue = std::iter::from_fn(batch).take(batches);
            parts.extend(control.run_workers(queue, |queue| -> Result<_, Stopped> {
                let (mut tally, mut search) = (Tally::default(), self.search().metered(meter));
                for (cards, weight) in std::iter::from_fn(|| queue.take()).flatten() {
                    control.check()?;
                    let fixed = &joined(self.kept, &cards);
                    if size == 0 {
                        *tally.entry(search.best(fixed).to_bits()).or_default() += weight;
                        each.advance(1.0);
                    } else {
                        Deal { fixed, free: &plan.free, size, weight }.tally(
                            &mut search,
                            &mut tally,
                            &each,
                        )?;
                    }
                    if search.is_in_vain() {
                        break;
                    }
                }
                Ok((tally, search.is_exact))
            })?);
            if meter.has_run_out() {
                return Ok(None);
            }
        }
        Ok(Some(Distribution::of(&parts, true)))
    }

    /// About so many `hands` and at least a batch, but no more than fit the `budget`.
    pub(crate) fn sample_within(
        &self,
        (hands, budget): (usize, f64),
        seed: u64,
        control: &Control,
    ) -> Result<Distribution, Stopped> {
        let most = affordable(budget * WORK_A_SECOND, self.pilot(control)?.0);
        self.sample(hands.max(BATCH).min(most), seed, control)
    }

    /// About so many `hands`. One seed deals the same places of any pile of this size.
    pub fn sample(
        &self,
        hands: usize,
        seed: u64,
        control: &Control,
    ) -> Result<Distribution, Stopped> {
        let (batches, first) = ((hands / BATCH).max(1), Random::new(seed).bits());
        let parts = control.run_workers(0..batches as u64, |queue| -> Result<_, Stopped> {
            let (mut tally, mut search) = (Tally::default(), self.search());
            while let Some(batch) = queue.take() {
                let (mut pile, mut random) = (self.pile.to_vec(), Random::new(first ^ batch));
                for _ in 0..hands.clamp(1, BATCH) {
                    control.check()?;
                    *tally
                        .entry(search.best(&self.deal(&mut pile, &mut random)).to_bits())
                        .or_default() += 1;
                }
                control.advance(1.0 / real(batches));
            }
            Ok((tally, search.is_exact))
        })?;
        Ok(Distribution::of(&parts, false))
    }
}
