//! Tallies all the hands that have the same fixed cards, from the plays that may be best.

use everyhand_runtime::{Control, Reservation, Stopped};
use rustc_hash::FxHashSet;

use super::Tally;
use super::subsets::Subsets;
use crate::best::{Pick, Places, Search};
use crate::card::Id;
use crate::real;
use crate::score::Hand;

/// The most elements in the tables of one deal. Larger deals fix their top free cards as well.
const LARGEST_TABLES: usize = 170_000_000;
const PLAYS_A_TASK: usize = 4096;

/// The hands that have the `fixed` cards, which can be dealt in `weight` ways, and `size` free ones.
#[derive(Clone, Copy)]
pub struct Deal<'a> {
    pub fixed: &'a [Id],
    pub free: &'a [Id],
    pub size: usize,
    pub weight: u128,
}

impl Deal<'_> {
    pub fn tally(
        self,
        search: &mut Search,
        tally: &mut Tally,
        control: &Control,
    ) -> Result<(), Stopped> {
        let subsets = Subsets::new(self.free.len(), self.size);
        if let (true, [free @ .., top]) = (subsets.stored() > LARGEST_TABLES, self.free) {
            let (fixed, share) =
                ([self.fixed, &[*top]].concat(), real(self.size) / real(self.free.len()));
            let with = Deal { fixed: &fixed, free, size: self.size - 1, ..self };
            with.tally(search, tally, &control.subtask(share))?;
            let without = Self { free, ..self };
            return if free.len() < self.size {
                Ok(())
            } else {
                without.tally(search, tally, &control.subtask(1.0 - share))
            };
        }
        let mut memory = control.reserve();
        let plays = self.plays(search, control, &mut memory)?;
        if search.is_in_vain() {
            return Ok(());
        }
        let scores: FxHashSet<u64> = plays.iter().map(|play| play.1).chain([0]).collect();
        let mut scores = Vec::from_iter(scores);
        scores.sort_unstable();
        let valued = plays
            .iter()
            .map(|(pick, score)| (pick.places(), scores.partition_point(|s| s < score)));
        let counts = subsets.tally(valued, scores.len(), control)?;
        for (&score, count) in scores.iter().zip(counts).filter(|&(_, count)| count > 0) {
            *tally.entry(score).or_default() += u128::from(count) * self.weight;
        }
        Ok(())
    }

    /// The free cards of each play that may be best, and the bits of its score.
    fn plays(
        self,
        search: &mut Search,
        control: &Control,
        memory: &mut Reservation,
    ) -> Result<Vec<(Pick, u64)>, Stopped> {
        let free = self.free.iter().zip(0..).map(|(&id, place)| (id, Some(place)));
        let mut cards: Vec<_> = self.fixed.iter().map(|&id| (id, None)).chain(free).collect();
        cards.sort_unstable();
        let hand: Vec<_> = cards.iter().map(|card| card.0).collect();
        let fixed: Places =
            (0..).zip(&cards).filter(|(_, c)| c.1.is_none()).map(|(at, _)| at).collect();
        let (mut plays, mut outcome) = (Vec::new(), Ok(()));
        search.scorer.each_play(&hand, &mut |pick| {
            if plays.len() % PLAYS_A_TASK == 0 {
                outcome = outcome.and_then(|()| memory.set(64 * plays.len()));
            }
            let free = pick.places().iter().filter(|&&at| cards[usize::from(at)].1.is_some());
            if outcome.is_ok() && free.count() <= self.size {
                plays.push((pick, 0));
            }
        });
        outcome?;
        let exact =
            control.run_workers(plays.chunks_mut(PLAYS_A_TASK), |queue| -> Result<_, Stopped> {
                let mut search = search.clone();
                for (pick, bits) in std::iter::from_fn(|| queue.take()).flatten() {
                    control.check()?;
                    if search.is_in_vain() {
                        break;
                    }
                    let kept = fixed.iter().filter(|at| !pick.places().contains(at));
                    let (held, mut score): (Hand, _) =
                        (kept.map(|&at| hand[usize::from(at)]).collect(), 0.0);
                    search.improve(&pick.ids(&hand), &held, &mut score, |_, _| {});
                    let mut free: Places =
                        pick.places().iter().filter_map(|&at| cards[usize::from(at)].1).collect();
                    free.sort_unstable();
                    (*pick, *bits) = (Pick::of(&free), score.to_bits());
                }
                Ok(search.is_exact)
            })?;
        search.is_exact &= !exact.contains(&false);
        Ok(plays)
    }
}
