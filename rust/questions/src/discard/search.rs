//! Expectimax over multisets of kinds, with a transposition table.
//!
//! Cards are drawn one at a time, so a half-drawn hand is a position too, and is shared by all the
//! discards and draws that lead to it. The target is judged only once the hand is whole.

use everyhand_engine::discard::{Choice, distinct_draws, ranked};
use everyhand_runtime::{Control, Reservation, ratio};
use rustc_hash::FxHashMap;

use super::cached_judge::CachedJudge;
use super::cards::{MergedCards, SERPENT_DRAW, discards_from, includes, left_by};
use super::{Boss, hash_key};
use crate::{Error, Result};

/// Steps between checks of the budget and the control.
const POLL_STEPS: u64 = 4_096;
/// The steps that a new entry in the table counts for.
const ENTRY_STEPS: u64 = 4;
/// The table grows in small, quick steps, so that it never keeps Ctrl-C waiting.
const SHARDS: usize = 1 << 8;
/// An entry takes 25 bytes, in a table that may be under half full.
const ENTRY_BYTES: usize = 58;

/// The best choices, or `None` if finding them takes more than the `allowance` of steps.
pub fn advise(
    cards: &MergedCards,
    discards: usize,
    allowance: u64,
    control: &Control,
) -> Result<Option<Vec<Choice>>> {
    let first_discards = cards.first_discards();
    let draws = distinct_draws(cards.pile.iter().copied(), cards.round.hand_size.max(SERPENT_DRAW));
    let first_draw =
        |thrown: &Vec<usize>| cards.refill(cards.hand.len() - thrown.len(), cards.pile_size);
    // Each first draw is a position of its own, so their number may already rule the search out.
    let positions = first_discards.iter().map(|thrown| draws[first_draw(thrown)]);
    if positions.fold(0, u64::saturating_add) > allowance / ENTRY_STEPS {
        control.advance(1.0);
        return Ok(None);
    }
    let mut search = QuestionSearch::new(cards, allowance, control)?;
    let choice = |thrown: Vec<usize>| {
        search.hand = cards.kept(&thrown);
        let later = discards - usize::from(cards.is_dealt());
        let odds = search.value(search.hash(), first_draw(&thrown), later)?;
        Ok(Choice::exact(thrown, odds))
    };
    match first_discards.into_iter().map(choice).collect() {
        Ok(choices) => Ok(Some(ranked(choices, cards.round.top))),
        Err(Error::TooCostly) => Ok(None),
        Err(error) => Err(error),
    }
}

struct QuestionSearch<'a> {
    cards: &'a MergedCards<'a>,
    judge: CachedJudge<'a>,
    hand: Vec<usize>,
    pile: Vec<usize>,
    pile_size: usize,
    /// By kind: the key of a card in the hand, and of one in the pile.
    keys: Vec<(u128, u128)>,
    table: Vec<FxHashMap<(u64, u64), f64>>,
    entries: usize,
    reported: u64,
    allowance: u64,
    control: &'a Control,
    memory: Reservation<'a>,
}

impl<'a> QuestionSearch<'a> {
    fn new(cards: &'a MergedCards, allowance: u64, control: &'a Control) -> Result<Self> {
        Ok(Self {
            cards,
            judge: CachedJudge::new(cards, control)?,
            hand: Vec::new(),
            pile: cards.pile.clone(),
            pile_size: cards.pile_size,
            keys: (0..cards.pile.len())
                .map(|kind| (hash_key(0, kind), hash_key(1, kind)))
                .collect(),
            table: vec![FxHashMap::default(); SHARDS],
            entries: 0,
            reported: 0,
            allowance,
            control,
            memory: control.reserve(),
        })
    }

    /// Of the hand, beside the first pile. Each card drawn later takes its own key off.
    fn hash(&self) -> u128 {
        self.hand.iter().fold(0, |hash, &kind| hash.wrapping_add(self.keys[kind].0))
    }

    /// The odds with best play, for a hand that has `to_draw` cards coming.
    #[expect(clippy::cast_possible_truncation, reason = "splits the hash")]
    fn value(&mut self, hash: u128, to_draw: usize, discards: usize) -> Result<f64> {
        self.step()?;
        if to_draw == 0 && (discards == 0 || self.pile_size == 0) {
            return Ok(f64::from(self.judge.is_made(&self.hand)?));
        }
        let salted = hash.wrapping_add(hash_key(2, discards));
        let (high, low) = ((salted >> 64) as u64, salted as u64);
        let shard = high as usize % SHARDS;
        if let Some(&known) = self.table[shard].get(&(high, low)) {
            return Ok(known);
        }
        let value = if to_draw > 0 {
            self.average_draw(hash, to_draw, discards)?
        } else if self.judge.is_made(&self.hand)? {
            1.0
        } else {
            self.best_discard(hash, discards)?
        };
        self.judge.spend(ENTRY_STEPS);
        self.entries += 1;
        self.table[shard].insert((high, low), value);
        Ok(value)
    }

    fn average_draw(&mut self, hash: u128, to_draw: usize, discards: usize) -> Result<f64> {
        let mut sum = 0.0;
        self.pile_size -= 1;
        for kind in 0..self.pile.len() {
            let (copies, (held, piled)) = (self.pile[kind], self.keys[kind]);
            if copies > 0 {
                self.pile[kind] -= 1;
                self.hand.push(kind);
                let hash = hash.wrapping_add(held).wrapping_sub(piled);
                sum += ratio(copies, 1) * self.value(hash, to_draw - 1, discards)?;
                self.hand.pop();
                self.pile[kind] += 1;
            }
        }
        self.pile_size += 1;
        Ok(sum / ratio(self.pile_size, 1))
    }

    fn best_discard(&mut self, hash: u128, discards: usize) -> Result<f64> {
        let of_pile = hash.wrapping_sub(self.hash());
        let as_drawn = self.hand.clone();
        let mut hand = as_drawn.clone();
        hand.sort_unstable();
        let all = discards_from(&hand);
        let mut choices = Vec::with_capacity(all.len());
        for thrown in all {
            self.hand.clear();
            self.hand.extend(left_by(thrown, &hand));
            let to_draw = self.cards.refill(self.hand.len(), self.pile_size);
            let odds = self.value(of_pile.wrapping_add(self.hash()), to_draw, discards - 1)?;
            choices.push((thrown, odds));
        }
        self.hand = as_drawn;
        let best_of = |is_allowed: &dyn Fn(u32) -> bool| {
            let allowed = choices.iter().filter(|&&(thrown, _)| is_allowed(thrown));
            allowed.fold(0.0, |best: f64, &(_, odds)| best.max(odds))
        };
        if self.cards.round.boss != Some(Boss::Bell) {
            return Ok(best_of(&|_| true));
        }
        // The Bell is as likely to force any card.
        let with = |place: usize| best_of(&|thrown| includes(thrown, &hand, place));
        Ok((0..hand.len()).map(with).sum::<f64>() / ratio(hand.len(), 1))
    }

    #[expect(clippy::cast_precision_loss, reason = "only shown on a progress bar")]
    fn step(&mut self) -> Result<()> {
        self.judge.spend(1);
        let steps = self.judge.steps();
        if steps - self.reported < POLL_STEPS {
            return Ok(());
        }
        self.control.advance((steps - self.reported) as f64 / self.allowance as f64);
        self.reported = steps;
        self.memory.set(ENTRY_BYTES * self.entries)?;
        if steps > self.allowance { Err(Error::TooCostly) } else { Ok(()) }
    }
}
