//! Adds terms up, each for the matchups that share it.

#![expect(clippy::cast_precision_loss, reason = "the counts become probabilities here")]

use std::iter::Sum;

use super::showdown::{Outcome, POT};
use crate::spot::MAX_PLAYERS;
use crate::{Error, Result, Shares};

/// Some matchups: how many, and their weight.
#[derive(Debug, Clone, Copy, Default)]
pub struct Mass {
    pub matchups: u64,
    pub weight: f64,
}

/// Weighted terms cancel only up to rounding. The plain count tells when they cancel exactly.
#[derive(Debug, Clone, Copy, Default)]
struct Total {
    count: i128,
    weight: f64,
}

impl Total {
    fn add_boards(&mut self, boards: i64, mass: Mass) {
        self.count += i128::from(boards) * i128::from(mass.matchups);
        self.weight += boards as f64 * mass.weight;
    }

    fn add(&mut self, other: Self) {
        self.count += other.count;
        self.weight += other.weight;
    }

    fn share_of(self, whole: Self) -> f64 {
        match self.count {
            0 => 0.0,
            count if count == whole.count => 1.0,
            _ => (self.weight / whole.weight).clamp(0.0, 1.0),
        }
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Totals {
    deals: Total,
    /// Wins, ties, and winnings where a pot is [`POT`].
    players: [[Total; 3]; MAX_PLAYERS],
}

impl Totals {
    pub fn add_term(&mut self, outcome: &Outcome, players: usize, mass: Mass) {
        self.deals.add_boards(outcome.boards, mass);
        for ([wins, ties, taken], winnings) in
            self.players[..players].iter_mut().zip(outcome.players)
        {
            wins.add_boards(winnings.wins, mass);
            ties.add_boards(winnings.ties, mass);
            taken.add_boards(winnings.wins * i64::from(POT) + winnings.split, mass);
        }
    }

    pub fn add(&mut self, other: &Self) {
        self.deals.add(other.deals);
        let others = other.players.as_flattened();
        for (total, &other) in self.players.as_flattened_mut().iter_mut().zip(others) {
            total.add(other);
        }
    }

    pub fn swapped(mut self, first: usize, second: usize) -> Self {
        self.players.swap(first, second);
        self
    }

    pub fn shares(&self, players: usize) -> Result<(Vec<Shares>, u128)> {
        let Total { count, weight } = self.deals;
        if weight <= 0.0 {
            return Err(Error::Undealable);
        }
        let pots = Total { count: count * i128::from(POT), weight: weight * f64::from(POT) };
        let shares = self.players[..players].iter().map(|[wins, ties, taken]| Shares {
            win: wins.share_of(self.deals),
            tie: ties.share_of(self.deals),
            equity: taken.share_of(pots),
            variance: 0.0,
        });
        Ok((shares.collect(), count.unsigned_abs()))
    }
}

impl Sum for Totals {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |mut sum, part| {
            sum.add(&part);
            sum
        })
    }
}
