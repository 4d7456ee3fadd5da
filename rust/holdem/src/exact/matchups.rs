//! Lists the matchups by backtracking, and adds up the weight of each term.
//!
//! Players with the same range are *twins*. A matchup is listed in only one order of their
//! holdings, and the other orders are added at the end.

use std::ops::Range;

use everyhand_runtime::{Control, ratio};
use rustc_hash::FxHashMap;

use super::projection::{Projection, Term};
use super::runouts::Scratch;
use super::totals::{Mass, Totals};
use crate::card::SUITS;
use crate::{Card, Holding, Player, Result, Shares, Spot};

/// Terms are worked out and dropped at this many, which bounds memory.
pub const MAX_TERMS: usize = 400_000;
/// They are also worked out after this many steps, which moves the progress bar.
const MAX_STEPS: usize = 1 << 26;
/// Terms handed to a thread at a time, and between checks for a spare thread.
const CHUNK: usize = 64;
const ROUND: usize = 128 * CHUNK;

pub struct PlayerRange {
    player: usize,
    pub holdings: Vec<Holding>,
}

pub struct Matchups {
    /// The narrowest is first, so that the search meets its dead ends early. A term has the players
    /// in this order.
    pub ranges: Vec<PlayerRange>,
    /// Each run of twins among them.
    twins: Vec<Range<usize>>,
}

impl Matchups {
    pub fn new(spot: &Spot) -> Self {
        let any = Card::pairs().map(|cards| Holding { cards, weight: 1.0 });
        let range = |player: &Player| match player {
            Player::Range(range) => range.clone(),
            Player::Random => any.clone().filter(|any| !any.hand().overlaps(spot.gone)).collect(),
        };
        let ranges = spot.players.iter().map(range).enumerate();
        let mut ranges: Vec<_> =
            ranges.map(|(player, holdings)| PlayerRange { player, holdings }).collect();
        let first_twin =
            |player| spot.players.iter().position(|other| *other == spot.players[player]);
        ranges.sort_by_cached_key(|range| (range.holdings.len(), first_twin(range.player)));
        let (mut twins, mut start) = (Vec::new(), 0);
        for run in ranges.chunk_by(|a, b| a.holdings == b.holdings) {
            if run.len() > 1 {
                twins.push(start..start + run.len());
            }
            start += run.len();
        }
        Self { ranges, twins }
    }

    /// How many twins come before this one of the ranges.
    pub fn earlier_twins(&self, place: usize) -> usize {
        self.twins
            .iter()
            .find(|twins| twins.contains(&place))
            .map_or(0, |twins| place - twins.start)
    }

    /// Each player's shares, and the number of deals, from the sum of the listed matchups.
    pub fn shares(&self, mut totals: Totals) -> Result<(Vec<Shares>, u128)> {
        for twins in &self.twins {
            // Each twin in turn swaps with each earlier one, or with none.
            for twin in twins.clone() {
                totals = (twins.start..=twin).map(|other| totals.swapped(twin, other)).sum();
            }
        }
        let (listed, deals) = totals.shares(self.ranges.len())?;
        let mut shares = listed.clone();
        for (range, own) in self.ranges.iter().zip(listed) {
            shares[range.player] = own;
        }
        Ok((shares, deals))
    }

    pub fn sum_terms(&self, projection: &Projection, control: &Control) -> Result<Totals> {
        let choices = |(place, range): (usize, &PlayerRange)| -> Vec<Choice> {
            range.holdings.iter().map(|holding| Choice::new(holding, place, projection)).collect()
        };
        let by_player: Vec<_> = self.ranges.iter().enumerate().map(choices).collect();
        let mut search = Search {
            projection,
            control,
            by_player: &by_player,
            twins: &self.twins,
            masses: FxHashMap::default(),
            steps: 0,
            searched: 0.0,
            totals: Totals::default(),
        };
        search.choose(0, 0, &Choice { set: 0, weight: 1.0, terms: Default::default() }, 1.0)?;
        search.evaluate_terms()?;
        Ok(search.totals)
    }
}

/// The holdings of one or more players.
struct Choice {
    set: u64,
    weight: f64,
    terms: [Term; SUITS],
}

impl Choice {
    fn new(holding: &Holding, player: usize, projection: &Projection) -> Self {
        let mut terms = [Term::default(); SUITS];
        for (term, projected) in terms.iter_mut().zip(projection.project(holding.cards)) {
            *term = Term::new(player, projected);
        }
        Self { set: holding.hand().set, weight: holding.weight, terms }
    }

    fn and(&self, other: &Self) -> Self {
        let terms = std::array::from_fn(|index| self.terms[index] | other.terms[index]);
        Self { set: self.set | other.set, weight: self.weight * other.weight, terms }
    }
}

struct Search<'a> {
    projection: &'a Projection,
    control: &'a Control,
    by_player: &'a [Vec<Choice>],
    twins: &'a [Range<usize>],
    masses: FxHashMap<Term, Mass>,
    /// The holdings tried, and the share of the search, since terms were last worked out.
    steps: usize,
    searched: f64,
    totals: Totals,
}

impl Search<'_> {
    /// Gives the player each holding from the `first` on.
    fn choose(&mut self, player: usize, first: usize, so_far: &Choice, share: f64) -> Result<()> {
        let choices = &self.by_player[player][first..];
        let open = (first..).zip(choices).filter(|(_, choice)| choice.set & so_far.set == 0);
        self.steps += choices.len();
        if player + 1 == self.by_player.len() {
            open.for_each(|(_, choice)| self.gather(&so_far.and(choice)));
            self.searched += share;
        } else {
            self.control.check()?;
            let ways = open.clone().count();
            self.searched += if ways == 0 { share } else { 0.0 };
            let has_later_twin =
                self.twins.iter().any(|run| (run.start..run.end - 1).contains(&player));
            for (index, choice) in open {
                let first = if has_later_twin { index + 1 } else { 0 };
                self.choose(player + 1, first, &so_far.and(choice), share * ratio(1, ways))?;
            }
        }
        if self.masses.len() >= MAX_TERMS || self.steps >= MAX_STEPS {
            self.evaluate_terms()?;
        }
        Ok(())
    }

    fn gather(&mut self, matchup: &Choice) {
        for &term in &matchup.terms[..self.projection.terms_per_matchup()] {
            let term = self.twins.iter().cloned().fold(term, Term::sorted);
            let mass = self.masses.entry(term).or_default();
            mass.matchups += 1;
            mass.weight += matchup.weight;
        }
    }

    /// Sums in an order that threads cannot change. Sorted terms also find their planes in cache.
    fn evaluate_terms(&mut self) -> Result<()> {
        let mut terms: Vec<_> = self.masses.drain().collect();
        terms.sort_unstable_by_key(|&(term, _)| term);
        let sum = |chunk: &&[(Term, Mass)]| -> Result<_> {
            let (mut totals, mut scratch) = (Totals::default(), Scratch::default());
            for &(term, mass) in *chunk {
                let outcome = self.projection.outcome(term, &mut scratch);
                totals.add_term(&outcome, self.by_player.len(), mass);
            }
            Ok(totals)
        };
        for round in terms.chunks(ROUND) {
            let chunks: Vec<_> = round.chunks(CHUNK).collect();
            self.totals.add(&self.control.map(&chunks, |_| 0, sum)?.into_iter().sum());
            self.control.advance(self.searched * ratio(round.len(), terms.len()));
        }
        (self.steps, self.searched) = (0, 0.0);
        Ok(())
    }
}
