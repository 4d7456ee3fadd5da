//! Deals every range at once. After a clash all start again, since redrawing one is biased.

use everyhand_runtime::{Control, Random, ratio};

use super::lattice::Lattice;
use super::shortage::has_shortage;
use crate::hand::Hand;
use crate::spot::MAX_PLAYERS;
use crate::{Error, Holding, Result};

/// A rate of success is measured on this many deals, or on as many as its attempts give.
const SAMPLE: usize = 16;
const FEW_ATTEMPTS: usize = 400;
const MANY_ATTEMPTS: usize = 4_000_000;

pub struct Ranges {
    groups: Vec<Lattice>,
    /// About how many attempts a deal takes, or infinity if the sample had too few.
    attempts: f64,
}

impl Ranges {
    /// Deals each range on its own, which is quick to set up.
    pub fn apart(ranges: &[&[Holding]]) -> Self {
        let groups = ranges.iter().filter_map(|&range| Lattice::new(&[range])).collect();
        Self::measured(groups, FEW_ATTEMPTS)
    }

    /// Joins ranges that mostly clash. They must come narrowest first.
    pub fn new(mut ranges: &[&[Holding]], control: &Control) -> Result<Self> {
        let apart = Self::apart(ranges);
        if apart.attempts.is_finite() {
            return Ok(apart);
        }
        if has_shortage(ranges) {
            return Err(Error::Undealable);
        }
        let mut groups = Vec::new();
        while !ranges.is_empty() {
            let unless_cancelled = (1..=ranges.len()).take_while(|_| control.check().is_ok());
            let largest = unless_cancelled.map_while(|size| Lattice::new(&ranges[..size])).last();
            control.check()?;
            let group = largest.filter(Lattice::is_dealable).ok_or(Error::Undealable)?;
            ranges = &ranges[group.players()..];
            groups.push(group);
        }
        Ok(Self::measured(groups, MANY_ATTEMPTS))
    }

    fn measured(groups: Vec<Lattice>, most_attempts: usize) -> Self {
        let mut ranges = Self { groups, attempts: 1.0 };
        if ranges.groups.len() > 1 {
            let (mut random, mut hands) = (Random::new(0), [Hand::default(); MAX_PLAYERS]);
            let succeeds = |_: &usize| ranges.attempt(&mut random, &mut hands).is_some();
            let needed = (1..=most_attempts).filter(succeeds).nth(SAMPLE - 1);
            ranges.attempts = needed.map_or(f64::INFINITY, |needed| ratio(needed, SAMPLE));
        }
        ranges
    }

    pub fn attempts(&self) -> f64 {
        self.attempts
    }

    pub fn players(&self) -> usize {
        self.groups.iter().map(Lattice::players).sum()
    }

    /// Fills the first of `hands` and returns their cards, unless they clash.
    #[inline]
    pub fn attempt(&self, random: &mut Random, mut hands: &mut [Hand]) -> Option<u64> {
        self.groups.iter().try_fold(0, |used, group| {
            let set = group.deal(random, hands.split_off_mut(..group.players())?);
            (set & used == 0).then_some(used | set)
        })
    }
}
