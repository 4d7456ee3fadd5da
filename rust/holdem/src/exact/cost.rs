//! Foresees the work of an exact answer. The rates are nominal, so that no clock decides.

#![expect(clippy::cast_precision_loss, reason = "an estimate")]

use std::collections::BTreeSet;

use everyhand_runtime::Random;

use super::lens::Lens;
use super::matchups::{MOST_TERMS, Seat, Seats};
use crate::Spot;

const PROBES: usize = 32;

const SECONDS_PER_HOLDING_TRIED: f64 = 2e-9;
const SECONDS_PER_TERM_GATHERED: f64 = 12e-9;
const SECONDS_PER_TERM_AND_PLAYER: f64 = 150e-9;
const SECONDS_PER_LANE_HEADS_UP: f64 = 0.15e-9;
const SECONDS_PER_LANE_AND_PLAYER: f64 = 0.6e-9;
const SECONDS_PER_MULTISET: f64 = 3e-9;
/// About how often a term comes back after it has been forgotten.
const RETURNS: f64 = 6.0;

/// About how long one core takes.
pub fn seconds(spot: &Spot) -> f64 {
    let seats = Seats::new(spot);
    let (tried, matchups) = probe(&seats);
    let players = spot.players.len() as f64;
    let of_lens = |lens: &Lens| {
        let gathered = matchups * lens.terms_per_matchup() as f64;
        let kinds: f64 = seats.0.iter().map(|seat| kinds(seat, lens)).product();
        let terms = gathered.min(if kinds > MOST_TERMS as f64 { kinds * RETURNS } else { kinds });
        let per_lane = if lens.ignores_flushes() {
            SECONDS_PER_MULTISET + SECONDS_PER_LANE_AND_PLAYER * players
        } else if spot.players.len() == 2 {
            SECONDS_PER_LANE_HEADS_UP
        } else {
            SECONDS_PER_LANE_AND_PLAYER * players
        };
        tried * SECONDS_PER_HOLDING_TRIED
            + gathered * SECONDS_PER_TERM_GATHERED
            + terms * (SECONDS_PER_TERM_AND_PLAYER * players + lens.lanes() as f64 * per_lane)
    };
    Lens::all(spot).iter().map(of_lens).sum()
}

/// The different ways in which a range looks through `lens`.
fn kinds(seat: &Seat, lens: &Lens) -> f64 {
    let seen = seat.range.iter().flat_map(|holding| lens.see(holding.cards));
    seen.collect::<BTreeSet<_>>().len() as f64
}

/// The holdings that a walk tries and the matchups that it finds, by Knuth's random probes.
fn probe(seats: &Seats) -> (f64, f64) {
    let mut random = Random::new(0);
    let (mut tried, mut matchups) = (0.0, 0.0);
    for _ in 0..PROBES {
        let (mut paths, mut used) = (1.0 / PROBES as f64, 0);
        for seat in &seats.0 {
            let holdings = seat.range.iter().map(|holding| holding.hand().set);
            let open: Vec<u64> = holdings.filter(|set| set & used == 0).collect();
            tried += paths * seat.range.len() as f64;
            paths *= open.len() as f64;
            used |= open.get(random.below(open.len())).unwrap_or(&0);
        }
        matchups += paths;
    }
    (tried, matchups)
}
