//! Walks every compatible choice of holdings, and gathers the weight of each term.

use everyhand_runtime::{Control, ratio};
use rustc_hash::FxHashMap;

use super::lens::{Lens, Term};
use super::showdown::Scratch;
use super::totals::{Mass, Totals};
use crate::card::SUITS;
use crate::{Card, Holding, Player, Result, Spot};

/// Terms are worked out and forgotten at this many, which bounds memory.
pub const MOST_TERMS: usize = 400_000;
/// They are also worked out after this many steps, which moves the progress bar.
const MOST_STEPS: usize = 1 << 26;
/// Terms handed to a thread at a time, and between looks for a spare thread.
const CHUNK: usize = 64;
const ROUND: usize = 128 * CHUNK;

pub struct Seat {
    player: usize,
    pub range: Vec<Holding>,
}

/// The players, narrowest range first, so that a walk meets its dead ends early.
pub struct Seats(pub Vec<Seat>);

impl Seats {
    pub fn new(spot: &Spot) -> Self {
        let any = Card::pairs().map(|cards| Holding { cards, weight: 1.0 });
        let range = |player: &Player| match player {
            Player::Range(range) => range.clone(),
            Player::Random => any.clone().filter(|any| !any.hand().meets(spot.gone)).collect(),
        };
        let ranges = spot.players.iter().map(range).enumerate();
        let mut seats: Vec<_> = ranges.map(|(player, range)| Seat { player, range }).collect();
        seats.sort_by_key(|seat| seat.range.len());
        Self(seats)
    }

    pub fn sum_terms(&self, lens: &Lens, control: &Control) -> Result<Totals> {
        let choices = |seat: &Seat| -> Vec<Choice> {
            seat.range.iter().map(|holding| Choice::new(holding, seat.player, lens)).collect()
        };
        let mut walk = Walk {
            lens,
            control,
            players: self.0.len(),
            masses: FxHashMap::default(),
            steps: 0,
            walked: 0.0,
            totals: Totals::default(),
        };
        let seats: Vec<_> = self.0.iter().map(choices).collect();
        walk.choose(&seats, &Choice { set: 0, weight: 1.0, terms: Default::default() }, 1.0)?;
        walk.settle()?;
        Ok(walk.totals)
    }
}

/// The holdings of one or more players.
struct Choice {
    set: u64,
    weight: f64,
    terms: [Term; SUITS],
}

impl Choice {
    fn new(holding: &Holding, player: usize, lens: &Lens) -> Self {
        let mut terms = [Term::default(); SUITS];
        for (term, seen) in terms.iter_mut().zip(lens.see(holding.cards)) {
            *term = Term::new(player, seen);
        }
        Self { set: holding.hand().set, weight: holding.weight, terms }
    }

    fn and(&self, other: &Self) -> Self {
        let terms = std::array::from_fn(|index| self.terms[index] | other.terms[index]);
        Self { set: self.set | other.set, weight: self.weight * other.weight, terms }
    }
}

struct Walk<'a> {
    lens: &'a Lens,
    control: &'a Control,
    players: usize,
    masses: FxHashMap<Term, Mass>,
    /// The holdings tried, and the share of the walk, since terms were last worked out.
    steps: usize,
    walked: f64,
    totals: Totals,
}

impl Walk<'_> {
    fn choose(&mut self, seats: &[Vec<Choice>], so_far: &Choice, share: f64) -> Result<()> {
        self.control.check()?;
        let (choices, later) = (&seats[0], &seats[1..]);
        let open = choices.iter().filter(|choice| choice.set & so_far.set == 0);
        self.steps += choices.len();
        if later.is_empty() {
            open.for_each(|choice| self.gather(&so_far.and(choice)));
            self.walked += share;
        } else {
            let ways = open.clone().count();
            self.walked += if ways == 0 { share } else { 0.0 };
            for choice in open {
                self.choose(later, &so_far.and(choice), share * ratio(1, ways))?;
            }
        }
        if self.masses.len() >= MOST_TERMS || self.steps >= MOST_STEPS {
            self.settle()?;
        }
        Ok(())
    }

    fn gather(&mut self, matchup: &Choice) {
        for &term in &matchup.terms[..self.lens.terms_per_matchup()] {
            let mass = self.masses.entry(term).or_default();
            mass.matchups += 1;
            mass.weight += matchup.weight;
        }
    }

    /// Sums in an order that threads cannot change. Sorted terms also find their planes in cache.
    fn settle(&mut self) -> Result<()> {
        let mut terms: Vec<_> = self.masses.drain().collect();
        terms.sort_unstable_by_key(|&(term, _)| term);
        let sum = |chunk: &&[(Term, Mass)]| -> Result<_> {
            let (mut totals, mut scratch) = (Totals::default(), Scratch::default());
            for &(term, mass) in *chunk {
                totals.add_term(&self.lens.outcome(term, &mut scratch), self.players, mass);
            }
            Ok(totals)
        };
        for round in terms.chunks(ROUND) {
            let chunks: Vec<_> = round.chunks(CHUNK).collect();
            self.totals.add(&self.control.map(&chunks, |_| 0, sum)?.into_iter().sum());
            self.control.advance(self.walked * ratio(round.len(), terms.len()));
        }
        (self.steps, self.walked) = (0, 0.0);
        Ok(())
    }
}
