//! Chooses which kinds to fix, and says how much work the count will be.

use std::cmp::Reverse;

use everyhand_runtime::{Control, Random, Stopped};

use super::{BATCH, FEWEST_SAMPLES, Job, LEAST_WORK};
use crate::card::Id;
use crate::draws::{deals_by_size, kinds_in, ways};
use crate::score::{LARGEST_PLAY, Meter};
use crate::{real, whole};

const PILOT_HANDS: usize = 16;
/// Slow hands end the pilot sooner.
const PILOT_WORK: usize = 10_000_000;
const PILOT_CARDS: usize = 28;
/// The work for each draw that is tallied, and for each subset of up to five cards.
const DRAW_WORK: f64 = 1.8;
const SUBSET_WORK: f64 = 3.0;

pub struct Plan {
    /// Each kind, with its copies.
    pub(super) fixed: Vec<(Id, usize)>,
    pub(super) free: Vec<Id>,
    pub work: f64,
    /// That of finding one hand's best play.
    pub hand_work: f64,
    /// What the pilot took, if it met a play with many outcomes, and otherwise 0.
    pub lucky_work: usize,
}

/// The hands to sample for so much `work`.
pub fn affordable(work: f64, hand_work: f64) -> usize {
    let fewest = whole(LEAST_WORK / hand_work).clamp(FEWEST_SAMPLES, BATCH);
    whole(work / hand_work).max(fewest)
}

impl Job<'_> {
    /// The split of the pile that needs least work.
    pub fn plan(&self, control: &Control) -> Result<Plan, Stopped> {
        let (scorer, (hand_work, play_work, lucky_work)) = (self.scorer, self.pilot(control)?);
        let mut pile = self.pile.to_vec();
        pile.sort_unstable();
        let sees_all = scorer.sees_all_held || scorer.hook_matters || self.search().is_forced();
        let is_seen = |id: Id| sees_all || !scorer.card(id).held.steps.is_empty();
        let mut kinds = kinds_in(&pile);
        kinds.sort_by_key(|&(id, copies)| (!is_seen(id), Reverse(copies)));
        let seen = kinds.partition_point(|&(id, _)| is_seen(id));
        let up_to = |cards, size| (0..=size).map(|size| ways(cards, size)).sum::<f64>();
        // The share of small sets of cards that are plays worth scoring.
        let mut plays = 0;
        let some: Vec<_> = if seen < kinds.len() { self.shuffled(PILOT_CARDS) } else { Vec::new() };
        scorer.each_play(&some, &mut |_| plays += 1);
        let share = real(plays) / up_to(some.len(), LARGEST_PLAY);
        let split = |fixed: usize| {
            let free = kinds[fixed..].iter().flat_map(|&(id, copies)| vec![id; copies]);
            let (fixed, mut free) = (kinds[..fixed].to_vec(), free.collect::<Vec<_>>());
            free.sort_unstable();
            let work_of = |dealt: usize| match self.draw - dealt {
                0 => hand_work,
                size if size > free.len() => 0.0,
                size => {
                    let plays = up_to(free.len() + dealt + self.kept.len(), LARGEST_PLAY) * share;
                    let order = size.min(LARGEST_PLAY);
                    let scored =
                        (up_to(free.len(), order) * up_to(dealt + self.kept.len(), 2)).min(plays);
                    10.0 * plays
                        + scored * play_work
                        + up_to(free.len(), order) * SUBSET_WORK
                        + ways(free.len(), size) * DRAW_WORK
                }
            };
            let deals = deals_by_size(&fixed, self.draw).into_iter().enumerate();
            let work = deals.map(|(dealt, deals)| deals * work_of(dealt)).sum();
            Plan { fixed, free, work, hand_work, lucky_work }
        };
        // Fixing a kind with one copy merges nothing.
        let copied = kinds.partition_point(|&(id, copies)| is_seen(id) || copies > 1);
        let splits = (seen..=copied).map(split);
        Ok(splits.fold(split(kinds.len()), |a, b| if b.work < a.work { b } else { a }))
    }

    fn shuffled(&self, most: usize) -> Vec<Id> {
        let (mut cards, size) = (self.pile.to_vec(), most.min(self.pile.len()));
        crate::draws::shuffle_front(&mut cards, size, &mut Random::new(0));
        cards.truncate(size);
        cards.sort_unstable();
        cards
    }

    /// The work of one hand's best play, and of one play in which five cards score, as most do.
    /// Then the plan's `lucky_work`.
    pub(super) fn pilot(&self, control: &Control) -> Result<(f64, f64, usize), Stopped> {
        let (mut pile, mut random) = (self.pile.to_vec(), Random::new(0));
        let (meter, mut dealt) = (Meter::rough(f64::INFINITY, control), 0);
        let (mut hands, mut plays) = (self.search().metered(&meter), self.search().metered(&meter));
        while dealt < PILOT_HANDS && hands.work + plays.work < PILOT_WORK {
            dealt += 1;
            control.check()?;
            let hand = self.deal(&mut pile, &mut random);
            hands.best(&hand);
            if let Some(played) = hand.get(..hand.len().min(LARGEST_PLAY)).filter(|p| !p.is_empty())
            {
                let play = self.scorer.play(self.state, played, 0).with_all_scoring(played);
                plays.improve_play(&play, &[], &mut -1.0, |_, _| {});
            }
        }
        let lucky_work = if meter.is_used() { hands.work + plays.work } else { 0 };
        Ok((300.0 + real(hands.work / dealt), 100.0 + real(plays.work / dealt), lucky_work))
    }
}
