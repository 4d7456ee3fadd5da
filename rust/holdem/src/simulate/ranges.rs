//! Deals every range at once, by rejection sampling.
//!
//! After a conflict all ranges are dealt again, since redrawing only one is biased. `{AsAh, KsKh}`
//! against `{AsAd, QsQh}` has three matchups, so the first player has aces one time in three.
//! Redrawing only the second hand would make that one in two.
//!
//! Ranges that nearly always conflict are grouped, and each group is dealt by a [`JointSampler`].

use everyhand_runtime::{Control, Random, ratio};

use super::joint::JointSampler;
use crate::hand::Hand;
use crate::spot::MAX_PLAYERS;
use crate::{Card, Error, Holding, Result};

/// A rate of success is measured on this many deals, or on as many as its attempts give.
const SAMPLE: usize = 16;
const FEW_ATTEMPTS: usize = 400;
const MANY_ATTEMPTS: usize = 4_000_000;

pub struct Ranges {
    groups: Vec<JointSampler>,
    /// About how many attempts a deal takes, or infinity if the sample had too few.
    attempts: f64,
}

impl Ranges {
    /// Deals each range on its own, which is quick to set up.
    pub fn independent(ranges: &[&[Holding]]) -> Self {
        let groups = ranges.iter().filter_map(|&range| JointSampler::new(&[range])).collect();
        Self::measured(groups, FEW_ATTEMPTS)
    }

    /// Joins ranges that mostly conflict. They must come narrowest first.
    pub fn new(mut ranges: &[&[Holding]], control: &Control) -> Result<Self> {
        let independent = Self::independent(ranges);
        if independent.attempts.is_finite() {
            return Ok(independent);
        }
        if violates_halls_condition(ranges) {
            return Err(Error::Undealable);
        }
        let mut groups = Vec::new();
        while !ranges.is_empty() {
            let unless_cancelled = (1..=ranges.len()).take_while(|_| control.check().is_ok());
            let largest =
                unless_cancelled.map_while(|size| JointSampler::new(&ranges[..size])).last();
            control.check()?;
            let group = largest.filter(JointSampler::is_dealable).ok_or(Error::Undealable)?;
            ranges = &ranges[group.players()..];
            groups.push(group);
        }
        Ok(Self::measured(groups, MANY_ATTEMPTS))
    }

    fn measured(groups: Vec<JointSampler>, max_attempts: usize) -> Self {
        let mut ranges = Self { groups, attempts: 1.0 };
        if ranges.groups.len() > 1 {
            let (mut random, mut hands) = (Random::new(0), [Hand::default(); MAX_PLAYERS]);
            let succeeds = |_: &usize| ranges.attempt(&mut random, &mut hands);
            let needed = (1..=max_attempts).filter(succeeds).nth(SAMPLE - 1);
            ranges.attempts = needed.map_or(f64::INFINITY, |needed| ratio(needed, SAMPLE));
        }
        ranges
    }

    pub fn attempts(&self) -> f64 {
        self.attempts
    }

    pub fn players(&self) -> usize {
        self.groups.iter().map(JointSampler::players).sum()
    }

    /// Fills the first of `hands` and tells whether they share no card.
    #[inline]
    pub fn attempt(&self, random: &mut Random, mut hands: &mut [Hand]) -> bool {
        let used = self.groups.iter().try_fold(0, |used, group| {
            let set = group.deal(random, hands.split_off_mut(..group.players())?);
            (set & used == 0).then_some(used | set)
        });
        used.is_some()
    }
}

/// Whether some n ranges each need one of fewer than n cards, as five of `A2+` need the four aces.
///
/// The cards are picked greedily, so `false` proves nothing.
pub fn violates_halls_condition(ranges: &[&[Holding]]) -> bool {
    let partners: Vec<Partners> = ranges.iter().map(|range| partners_in(range)).collect();
    (1_usize..1 << ranges.len()).any(|players| {
        let mut pooled = [0; Card::COUNT];
        for (_, own) in partners.iter().enumerate().filter(|(at, _)| players >> at & 1 == 1) {
            pooled.iter_mut().zip(own).for_each(|(all, own)| *all |= own);
        }
        is_covered_by(players.count_ones() - 1, pooled)
    })
}

/// For each card, a bit for each card that it is held with.
type Partners = [u64; Card::COUNT];

fn partners_in(range: &[Holding]) -> Partners {
    let mut partners = [0; Card::COUNT];
    for [first, second] in range.iter().map(|holding| holding.cards.map(Card::position)) {
        partners[first] |= 1 << second;
        partners[second] |= 1 << first;
    }
    partners
}

/// Whether taking away so many of the commonest cards leaves no holding.
fn is_covered_by(cards: u32, mut partners: Partners) -> bool {
    for _ in 0..cards {
        let commonest = (0..Card::COUNT).max_by_key(|&card| partners[card].count_ones());
        let commonest = commonest.unwrap_or_default();
        partners = partners.map(|others| others & !(1 << commonest));
        partners[commonest] = 0;
    }
    partners == [0; Card::COUNT]
}
