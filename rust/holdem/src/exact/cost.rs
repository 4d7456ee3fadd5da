//! Estimates the work of an exact answer, by Knuth's estimator for the size of a search tree.
//!
//! A probe picks a random holding for each player in turn, and multiplies the numbers of choices.
//! For `{AsAh, KsKh}` against `{AsAd, QsQh}`, a probe through the aces gives 2 × 1 and one through
//! the kings 2 × 2. Their mean is the true 3 matchups.
//!
//! The rates are nominal, so that no clock decides which method runs.

#![expect(clippy::cast_precision_loss, reason = "an estimate")]

use std::collections::BTreeSet;

use everyhand_runtime::Random;

use super::matchups::{MAX_TERMS, Matchups, PlayerRange};
use super::projection::Projection;
use crate::Spot;

const PROBES: usize = 32;

const SECONDS_PER_HOLDING_TRIED: f64 = 2e-9;
const SECONDS_PER_TERM_GATHERED: f64 = 12e-9;
const SECONDS_PER_TWIN_SORTED: f64 = 8e-9;
const SECONDS_PER_TERM_AND_PLAYER: f64 = 150e-9;
const SECONDS_PER_LANE_HEADS_UP: f64 = 0.07e-9;
const SECONDS_PER_LANE_AND_PLAYER: f64 = 0.2e-9;
const SECONDS_PER_MULTISET: f64 = 3e-9;
/// About how often a term is worked out when the terms do not all fit in memory.
const RECOMPUTATIONS: f64 = 6.0;

/// About how long one core takes.
pub fn seconds(spot: &Spot) -> f64 {
    let listed = Matchups::new(spot);
    let (tried, matchups) = probe(&listed);
    let twins = (0..spot.players.len()).filter(|&place| listed.earlier_twins(place) > 0).count();
    let players = spot.players.len() as f64;
    let of_projection = |projection: &Projection| {
        let gathered = matchups * projection.terms_per_matchup() as f64;
        // Twins hold a multiset of kinds, and not a list.
        let factor = |(place, range)| {
            let twins = listed.earlier_twins(place) as f64;
            (kinds(range, projection) + twins) / (1.0 + twins)
        };
        let kinds: f64 = listed.ranges.iter().enumerate().map(factor).product();
        let terms =
            gathered.min(if kinds > MAX_TERMS as f64 { kinds * RECOMPUTATIONS } else { kinds });
        let per_lane = if projection.ignores_flushes() {
            SECONDS_PER_MULTISET + SECONDS_PER_LANE_AND_PLAYER * players
        } else if spot.players.len() == 2 {
            SECONDS_PER_LANE_HEADS_UP
        } else {
            SECONDS_PER_LANE_AND_PLAYER * players
        };
        tried * SECONDS_PER_HOLDING_TRIED
            + gathered * (SECONDS_PER_TERM_GATHERED + SECONDS_PER_TWIN_SORTED * twins as f64)
            + terms * (SECONDS_PER_TERM_AND_PLAYER * players + projection.lanes() as f64 * per_lane)
    };
    Projection::all(spot).iter().map(of_projection).sum()
}

/// How many distinct projected holdings a range has.
fn kinds(range: &PlayerRange, projection: &Projection) -> f64 {
    let projected = range.holdings.iter().flat_map(|holding| projection.project(holding.cards));
    projected.collect::<BTreeSet<_>>().len() as f64
}

/// The holdings that the search tries, and the matchups that it finds.
fn probe(listed: &Matchups) -> (f64, f64) {
    let mut random = Random::new(0);
    let (mut tried, mut matchups) = (0.0, 0.0);
    for _ in 0..PROBES {
        let (mut paths, mut used) = (1.0 / PROBES as f64, 0);
        for (place, range) in listed.ranges.iter().enumerate() {
            // Only one order of the twins so far is listed.
            paths /= (1 + listed.earlier_twins(place)) as f64;
            let holdings = range.holdings.iter().map(|holding| holding.hand().set);
            let open: Vec<u64> = holdings.filter(|set| set & used == 0).collect();
            tried += paths * range.holdings.len() as f64;
            paths *= open.len() as f64;
            used |= open.get(random.below(open.len())).unwrap_or(&0);
        }
        matchups += paths;
    }
    (tried, matchups)
}
