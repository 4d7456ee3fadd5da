//! Cuts the draws of one size into blocks, and the blocks into chunks of work for the threads.
//!
//! A thread finds the start of any block by unranking in the combinatorial number system. With
//! three inner cards and 1,024 lanes, block 1 starts at 1,024 = C(19, 3) + C(11, 2) + C(0, 1). That
//! is cards 0, 11 and 19, or `2s 4c 6c` in the standard deck.

use std::ops::Range;

use everyhand_runtime::{Pascal, binomial};

use super::block::{Counters, Layout, Offsets};
use crate::category::PLAY;
use crate::{CategorySet, Error, Job, Kind, Result, Rules};

/// Building a block costs about this many passes through the circuit.
const BUILD_COST: u64 = 150;
/// The passes in a chunk: enough to hide the cost of the queue, few enough to balance threads.
const CHUNK_PASSES: u64 = 8_192;

/// The sizes of the two parts of a draw.
#[derive(Clone, Copy)]
pub struct Split {
    cards: usize,
    pub inner: usize,
    pub outer: usize,
    pub lanes: usize,
}

#[expect(clippy::cast_precision_loss, reason = "only compares costs")]
impl Split {
    /// Few inner cards leave lanes empty; many mean many blocks to build.
    pub fn cheapest(cards: usize, size: usize, lanes: usize) -> Self {
        let split = |inner| Self { cards, inner, outer: size - inner, lanes };
        let costs = (1..=size).map(|inner| (split(inner).work(), inner));
        split(costs.min_by(|left, right| left.0.total_cmp(&right.0)).map_or(0, |(_, inner)| inner))
    }

    /// The cost, in passes through the circuit.
    pub fn work(self) -> f64 {
        let blocks = Self::choose(self.cards - self.outer, self.inner) / self.lanes as f64;
        let part_filled = Self::choose(self.cards - self.inner, self.outer);
        blocks.ceil() * BUILD_COST as f64 + self.draws() / self.lanes as f64 + 0.7 * part_filled
    }

    /// The cost of one chunk, given the passes that it took.
    pub fn work_in(self, chunk: &Chunk, passes: u64) -> f64 {
        let is_last_of_its_blocks = chunk.firsts.end > self.cards - self.outer;
        let blocks = if is_last_of_its_blocks { chunk.blocks.end - chunk.blocks.start } else { 0 };
        (blocks * BUILD_COST + passes) as f64
    }

    fn draws(self) -> f64 {
        Self::choose(self.cards, self.inner + self.outer)
    }

    fn choose(n: usize, k: usize) -> f64 {
        binomial(n, k).map_or(f64::INFINITY, |ways| ways as f64)
    }
}

/// Some blocks, each to be joined with the outer combinations that start at one of `firsts`.
pub struct Chunk {
    pub blocks: Range<u64>,
    pub firsts: Range<usize>,
}

pub struct Plan<'a> {
    pub rules: &'a Rules,
    pub possible: CategorySet,
    pub split: Split,
    pub jokers: usize,
    pub layout: Layout,
    /// For each card but the jokers, the counters that it adds to. Lowest rank first.
    pub cards: Vec<Counters>,
    pub held: Offsets,
    pascal: Pascal<u64>,
}

impl<'a> Plan<'a> {
    pub fn new(job: &'a Job, jokers: usize, split: Split) -> Result<Self> {
        let suits = job.suits();
        let jokers = (jokers + Kind::Joker.copies_in(job.held_kinds())).min(PLAY);
        let layout = Layout::new(&job.rules, suits.len(), jokers);
        let counters = |kind| Counters::of(kind, &suits, &job.rules, layout);
        let mut kinds: Vec<_> = job.deck_kinds().filter(|&kind| kind != Kind::Joker).collect();
        kinds.sort_by_key(|kind| kind.rank());
        let mut held = Offsets::EMPTY;
        for kind in job.held_kinds() {
            let before = held;
            held.set_to_sum(&before, &counters(kind), layout);
        }
        let plan = Self {
            rules: &job.rules,
            possible: job.possible(),
            split,
            jokers,
            layout,
            cards: kinds.into_iter().map(counters).collect(),
            held,
            pascal: Pascal::new(split.cards, split.inner.max(split.outer), u64::saturating_add),
        };
        if plan.combinations_below(plan.last_first()) > u64::MAX / 2 {
            Err(Error::TooManyDraws)
        } else {
            Ok(plan)
        }
    }

    /// The highest that the first outer card can be; with no outer cards, the end of the deck.
    fn last_first(&self) -> usize {
        self.split.cards - self.split.outer
    }

    /// The inner combinations whose cards all lie below `card`.
    pub fn combinations_below(&self, card: usize) -> u64 {
        self.pascal.choose(card, self.split.inner)
    }

    /// The inner combination in the first lane of a block.
    pub fn first_combination(&self, block: u64) -> Vec<usize> {
        let mut index = block * self.split.lanes as u64;
        let mut chosen = vec![0; self.split.inner];
        let mut card = self.split.cards;
        for place in (0..self.split.inner).rev() {
            while self.pascal.choose(card, place + 1) > index {
                card -= 1;
            }
            chosen[place] = card;
            index -= self.pascal.choose(card, place + 1);
        }
        chosen
    }

    /// All the work, costliest first.
    pub fn chunks(&self) -> Chunks<'_> {
        let blocks = self.combinations_below(self.last_first()).div_ceil(self.split.lanes as u64);
        let lowest = if self.split.outer == 0 { self.last_first() } else { self.split.inner };
        Chunks { plan: self, blocks: 0..blocks, lowest, first: lowest }
    }
}

pub struct Chunks<'a> {
    plan: &'a Plan<'a>,
    blocks: Range<u64>,
    /// The lowest outer card that the next block meets, and the lowest not yet handed out.
    lowest: usize,
    first: usize,
}

impl Iterator for Chunks<'_> {
    type Item = Chunk;

    fn next(&mut self) -> Option<Chunk> {
        if self.blocks.is_empty() {
            return None;
        }
        let Plan { split, pascal, .. } = self.plan;
        let (block, first, last) = (self.blocks.start, self.first, self.plan.last_first());
        let passes = pascal.choose(split.cards - first, split.outer);
        if passes > 4 * CHUNK_PASSES {
            self.first += 1;
            return Some(Chunk { blocks: block..block + 1, firsts: first..first + 1 });
        }
        let blocks =
            if first == self.lowest { (CHUNK_PASSES / (passes + BUILD_COST)).max(1) } else { 1 };
        self.blocks.start = (block + blocks).min(self.blocks.end);
        let next_lane = self.blocks.start * split.lanes as u64;
        while self.lowest < last && self.plan.combinations_below(self.lowest) <= next_lane {
            self.lowest += 1;
        }
        self.first = self.lowest;
        Some(Chunk { blocks: block..self.blocks.start, firsts: first..last + 1 })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let Plan { split, .. } = self.plan;
        let per_block = split.cards + 1;
        (0, usize::try_from(self.blocks.end).ok().and_then(|blocks| blocks.checked_mul(per_block)))
    }
}
