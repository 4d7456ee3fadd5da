//! Expectimax with a transposition table.
//!
//! A position's value is the maximum over its discards, or the mean over the next card drawn. Hold
//! `As Ks 7s 2s 9h 8h 4d 3c` for a flush, with nine spades in a pile of 44. The last discard is
//! best spent on the four other cards, for 1 - C(35, 4) / C(44, 4) = 61.4%. With two discards, a
//! miss leads to another such choice, and the value is 86.7%.
//!
//! Cards are drawn one at a time, so a half-drawn hand is a position too, and is shared by all the
//! discards and draws that lead to it. A position then has as many successors as there are kinds,
//! instead of thousands.

use everyhand_runtime::{Control, Reservation, ratio};
use rustc_hash::FxHashMap;

use super::abstraction::{Abstraction, BLANK};
use super::position::{Position, zobrist_key};
use super::straights::Straights;
use super::{Choice, MAX_HAND, MAX_THROWN, Round, choices};
use crate::Error;
use crate::category::PLAY;

/// Steps between checks of the budget and the control.
const POLL_STEPS: u64 = 4_096;
/// The table is sharded by pile. Positions that are looked up together then lie together, and it
/// grows in small, quick steps.
const SHARDS: u64 = 1 << 15;
/// The steps that a new entry in the table counts for.
const ENTRY_STEPS: u64 = 3;

pub enum Stop {
    OverBudget,
    Failed(Error),
}

type Outcome<T> = Result<T, Stop>;

pub struct Search<'a> {
    abstraction: &'a Abstraction<'a>,
    position: Position<'a>,
    straights: Option<Straights>,
    table: Vec<FxHashMap<(u64, u64), f64>>,
    entries: usize,
    steps: u64,
    /// The steps that evaluating a hand counts for.
    evaluation_steps: u64,
    reported: u64,
    allowance: u64,
    progress_per_step: f64,
    control: &'a Control,
    memory: Reservation<'a>,
}

impl<'a> Search<'a> {
    pub fn new(
        abstraction: &'a Abstraction,
        allowance: u64,
        progress_per_step: f64,
        control: &'a Control,
    ) -> Self {
        Self {
            abstraction,
            position: Position::new(abstraction),
            straights: Straights::of(abstraction),
            table: (0..SHARDS).map(|_| FxHashMap::default()).collect(),
            entries: 0,
            steps: 0,
            evaluation_steps: if abstraction.of_one_kind.is_some() {
                0
            } else {
                1 + u64::from(abstraction.is_suited)
            },
            reported: 0,
            allowance,
            progress_per_step,
            control,
            memory: control.reserve(),
        }
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    pub fn advise(&mut self, round: &Round, discards: usize) -> Outcome<Vec<Choice>> {
        if self.is_too_wide(round) {
            return Err(Stop::OverBudget);
        }
        if !round.is_dealt() {
            return Ok(vec![Choice::exact(Vec::new(), self.value(round.hand_size, discards)?)]);
        }
        let start = self.position.clone();
        let mut candidates = Vec::new();
        for thrown in choices::distinct(round, self.abstraction, discards) {
            self.position = start.without(&thrown);
            candidates
                .push((self.upper_bound(round.first_draw(thrown.len()), discards - 1), thrown));
        }
        candidates.sort_by(|left, right| right.0.total_cmp(&left.0));
        let mut best: Vec<Choice> = Vec::new();
        for (upper_bound, thrown) in candidates {
            if best.get(round.top - 1).is_some_and(|last| upper_bound < last.probability - 1e-9) {
                break;
            }
            self.position = start.without(&thrown);
            let odds = self.value(round.first_draw(thrown.len()), discards - 1)?;
            let choice = Choice::exact(thrown, odds);
            best.insert(
                best.partition_point(|better| better.probability >= choice.probability),
                choice,
            );
        }
        Ok(choices::ranked(best, round.top))
    }

    /// A union that looks at suits has no symmetry, so each first draw that misses is a position of
    /// its own, with several discards and a step for each kind below them.
    fn is_too_wide(&self, round: &Round) -> bool {
        let Abstraction { target, is_suited, kinds, hand, .. } = self.abstraction;
        let size = round.first_draw(MAX_THROWN.min(hand.len()));
        let pile = self.position.pile.iter().map(|&copies| copies.into());
        let draws = choices::distinct_draws(pile, size)[size];
        let steps = draws.saturating_mul((MAX_THROWN * kinds.len()) as u64);
        *is_suited && target.only().is_none() && steps > self.allowance
    }

    /// No play can beat seeing the most cards that the discards allow, and keeping them all.
    fn upper_bound(&mut self, to_draw: usize, discards: usize) -> f64 {
        let Some(straights) = &mut self.straights else { return 1.0 };
        let seen = (to_draw + MAX_THROWN * discards).min(self.position.pile_size);
        straights.keeping_all(&self.position, seen, &mut self.steps)
    }

    /// The odds with best play, for a hand that lacks the target and has `to_draw` cards coming.
    fn value(&mut self, to_draw: usize, discards: usize) -> Outcome<f64> {
        if to_draw == 0 && (discards == 0 || self.position.pile_size == 0) {
            return Ok(0.0);
        }
        self.step()?;
        if discards == 0 && to_draw < PLAY {
            self.steps += self.evaluation_steps;
            if !self.position.is_within(to_draw) {
                return Ok(0.0);
            } else if to_draw == 1 {
                self.steps += self.evaluation_steps * self.abstraction.kinds.len() as u64;
                return Ok(ratio(self.position.outs(), self.position.pile_size));
            }
        }
        let (shard, key) = self.address(discards);
        if let Some(&known) = self.table[shard].get(&key) {
            return Ok(known);
        }
        let value = if to_draw == 0 {
            self.best_discard(discards)?
        } else {
            self.average_draw(to_draw, discards)?
        };
        self.steps += ENTRY_STEPS;
        self.entries += 1;
        self.table[shard].insert(key, value);
        Ok(value)
    }

    /// The shard of the table, and a key that packs more tightly than a `u128`.
    #[expect(clippy::cast_possible_truncation, reason = "splits the hash")]
    #[inline]
    fn address(&self, discards: usize) -> (usize, (u64, u64)) {
        let salt = zobrist_key(1 << 60 | discards as u64);
        let key = self.position.hash.wrapping_add(salt);
        let shard = self.position.pile_hash.wrapping_add(salt as u64) % SHARDS;
        (shard as usize, ((key >> 64) as u64, key as u64))
    }

    fn average_draw(&mut self, to_draw: usize, discards: usize) -> Outcome<f64> {
        let mut sum = 0.0;
        for kind in 0..self.abstraction.kinds.len() {
            let copies = self.position.pile[kind];
            if copies > 0 {
                let counts_as = self.position.draw(kind);
                let is_made = counts_as != BLANK && self.position.is_within(0);
                sum += f64::from(copies)
                    * if is_made { 1.0 } else { self.value(to_draw - 1, discards)? };
                self.position.undraw(kind, counts_as);
                self.steps += self.evaluation_steps;
            }
        }
        Ok(sum * ratio(1, self.position.pile_size))
    }

    /// Skips dominated discards: blanks go before any other card, and
    /// jokers after.
    fn best_discard(&mut self, discards: usize) -> Outcome<f64> {
        let room = MAX_THROWN.min(self.position.pile_size);
        if let (Some(straights), 1) = (&mut self.straights, discards) {
            return Ok(straights.best_last_discard(&self.position, &mut self.steps));
        }
        // A blank is always worth replacing, unless the card drawn for it may be wanted later.
        let pile_lasts = discards == 1 || self.position.pile_size >= MAX_THROWN * discards;
        let blanks = usize::from(self.position.hand[BLANK]).min(room);
        let mut best = 0.0_f64;
        for thrown in 1..=blanks {
            self.position.throw(BLANK);
            if thrown == blanks || !pile_lasts {
                best = best.max(self.value(thrown, discards - 1)?);
            }
        }
        let (mut kinds, mut count) = ([0; MAX_HAND], 0);
        for kind in self.position.held_kinds() {
            kinds[count] = kind;
            count += 1;
        }
        best = best.max(self.throw_more(&kinds[..count], blanks, room, discards - 1)?);
        (0..blanks).for_each(|_| self.position.take(BLANK));
        Ok(best)
    }

    /// The best of throwing one or more further cards, all of these `kinds`.
    fn throw_more(
        &mut self,
        kinds: &[usize],
        thrown: usize,
        room: usize,
        discards: usize,
    ) -> Outcome<f64> {
        let mut best = 0.0_f64;
        if thrown == room {
            return Ok(best);
        }
        for (index, &kind) in kinds.iter().enumerate() {
            let hand = &self.position.hand;
            let is_kept =
                Some(kind) == self.abstraction.joker && hand[..kind].iter().any(|&cards| cards > 0);
            if hand[kind] > 0 && !is_kept {
                self.position.throw(kind);
                best = best.max(self.value(thrown + 1, discards)?);
                best = best.max(self.throw_more(&kinds[index..], thrown + 1, room, discards)?);
                self.position.take(kind);
            }
        }
        Ok(best)
    }

    #[inline]
    fn step(&mut self) -> Outcome<()> {
        self.steps += 1;
        if self.steps - self.reported < POLL_STEPS { Ok(()) } else { self.report() }
    }

    #[cold]
    #[expect(clippy::cast_precision_loss, reason = "only shown on a progress bar")]
    fn report(&mut self) -> Outcome<()> {
        self.control.advance((self.steps - self.reported) as f64 * self.progress_per_step);
        self.reported = self.steps;
        // An entry takes 25 bytes, in a table that may be under half full.
        self.memory.set(58 * self.entries).map_err(|stopped| Stop::Failed(stopped.into()))?;
        if self.steps > self.allowance { Err(Stop::OverBudget) } else { Ok(()) }
    }
}
