//! Monte Carlo equity: deal the ranges, then the board and the random hands, and count the winners.
//!
//! If `As Ah` wins 8,490 of 10,000 trials alone and splits 60 with one other player, its equity is
//! (8,490 + 60 / 2) / 10,000 = 85.2%.

#![expect(clippy::cast_precision_loss, reason = "counts of trials become shares")]

mod alias;
mod dealer;
mod deck;
mod joint;
mod ranges;

use everyhand_runtime::{Control, mix};

use crate::hand::Hand;
use crate::spot::MAX_PLAYERS;
use crate::{Error, Holding, Player, Result, Shares, Spot};
use dealer::Dealer;
use ranges::Ranges;

/// Trials are played in batches with seeds of their own.
const BATCH: u64 = 4096;

/// Nominal figures, so that no clock decides how many trials are played.
const SECONDS_PER_PLAYER: f64 = 5e-9;
const SECONDS_PER_RANGE_ATTEMPTED: f64 = 8e-9;

pub fn equity(spot: &Spot, trials: u64, seed: u64, control: &Control) -> Result<Vec<Shares>> {
    let order = DealOrder::new(spot);
    let ranges = Ranges::new(&order.ranges, control)?;
    if ranges.attempts().is_infinite() {
        return Err(Error::TooManyConflicts);
    }
    order.play(spot, ranges, trials, seed, control)
}

/// A figure for a bot, in bounded time: where ranges mostly conflict, the widest count as random.
pub fn estimate(spot: &Spot, trials: u64, seed: u64) -> Result<Vec<Shares>> {
    let mut order = DealOrder::new(spot);
    loop {
        let ranges = Ranges::independent(&order.ranges);
        if ranges.attempts().is_finite() {
            return order.play(spot, ranges, trials, seed, &Control::new(1, 0));
        }
        order.deal_widest_at_random();
    }
}

/// About how long one core takes over a trial, or infinity where [`equity`] would refuse.
pub fn seconds_per_trial(spot: &Spot, control: &Control) -> Result<f64> {
    let ranges = DealOrder::new(spot).ranges;
    let attempted = Ranges::new(&ranges, control)?.attempts() * ranges.len() as f64;
    Ok(SECONDS_PER_PLAYER * spot.players.len() as f64 + SECONDS_PER_RANGE_ATTEMPTED * attempted)
}

/// The players in the dealer's order.
struct DealOrder<'a> {
    /// The player in each slot.
    players: Vec<usize>,
    /// Narrowest first.
    ranges: Vec<&'a [Holding]>,
    known: Vec<Hand>,
}

impl<'a> DealOrder<'a> {
    fn new(spot: &'a Spot) -> Self {
        let (mut ranges, mut known, mut randoms) = (Vec::new(), Vec::new(), Vec::new());
        for (index, player) in spot.players.iter().enumerate() {
            match player {
                Player::Range(range) if range.len() == 1 => known.push((index, range[0].hand())),
                Player::Range(range) => {
                    let width: f64 = range.iter().map(|holding| holding.weight).sum();
                    ranges.push((width, (index, &range[..])));
                }
                Player::Random => randoms.push(index),
            }
        }
        ranges.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (unknown, ranges): (Vec<_>, _) = ranges.into_iter().map(|(_, range)| range).unzip();
        let (holders, known): (Vec<_>, _) = known.into_iter().unzip();
        Self { players: [unknown, holders, randoms].concat(), ranges, known }
    }

    fn deal_widest_at_random(&mut self) {
        self.ranges.pop();
        self.players[self.ranges.len()..].rotate_left(1);
    }

    fn play(
        &self,
        spot: &Spot,
        ranges: Ranges,
        trials: u64,
        seed: u64,
        control: &Control,
    ) -> Result<Vec<Shares>> {
        if trials == 0 {
            return Err(Error::NoTrials);
        }
        let dealer = Dealer::new(spot, ranges, &self.known);
        let tallies = control.run_workers(0..trials.div_ceil(BATCH), |queue| -> Result<_> {
            let mut pots = vec![0; 1 << self.players.len()];
            while let Some(batch) = queue.take() {
                control.check()?;
                let size = BATCH.min(trials - batch * BATCH);
                dealer.play(size, mix(seed).wrapping_add(batch), &mut pots, control)?;
                control.advance(size as f64 / trials as f64);
            }
            Ok(pots)
        })?;
        let total = |winners| tallies.iter().map(|pots| pots[winners]).sum();
        let pots: Vec<u64> = (0..1 << self.players.len()).map(total).collect();
        let mut shares = vec![Shares::default(); self.players.len()];
        for (slot, &player) in self.players.iter().enumerate() {
            shares[player] = shares_of(slot, &pots, trials);
        }
        Ok(shares)
    }
}

fn shares_of(slot: usize, pots: &[u64], trials: u64) -> Shares {
    let mut by_winners = [0; 1 + MAX_PLAYERS];
    for (winners, &count) in pots.iter().enumerate().filter(|(set, _)| set >> slot & 1 == 1) {
        by_winners[winners.count_ones() as usize] += count;
    }
    let rate = |count: u64| count as f64 / trials as f64;
    let moment = |power: i32| -> f64 {
        let sizes = (1..).zip(&by_winners[1..]);
        sizes.map(|(winners, &count)| rate(count) / f64::from(winners).powi(power)).sum()
    };
    Shares {
        win: rate(by_winners[1]),
        tie: rate(by_winners[2..].iter().sum()),
        equity: moment(1),
        variance: (moment(2) - moment(1).powi(2)).max(0.0),
    }
}
