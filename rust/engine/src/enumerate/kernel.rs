//! One thread's loop: build a block, pass every outer combination through it, count the lanes.

use everyhand_decisions::Poll;
use everyhand_runtime::{Control, Queue, next_combination};

use super::block::{Block, Layout, Offsets};
use super::circuit::{Circuit, Found, SUITED, Suited};
use super::lanes::{Lanes, Words};
use super::plan::{Chunks, Plan};
use super::straights::{PrefixCache, StraightCircuit};
use crate::{Category, Result, Tally};

/// Passes that are counted together, so that the running sums stay in registers.
const BATCH: usize = 4;
/// The prefix cache ends at the rank of the card that has this many above it. With fewer, it would
/// be reset too often to help.
const FREE_CARDS: usize = 2;

/// What a thread needs for one enumeration.
#[derive(Clone, Copy)]
pub struct Task<'q, 'a> {
    pub plan: &'a Plan<'a>,
    pub queue: &'q Queue<Chunks<'a>>,
    /// How much of the job's progress the enumeration stands for.
    pub share: f64,
    pub control: &'a Control,
}

/// Tallies chunks until the queue is empty.
#[inline(always)]
pub fn run_kernel<
    V: Lanes,
    const OFF_SUIT: usize,
    const SHORTCUT: bool,
    const JOKERS: bool,
    const USUAL: bool,
>(
    Task { plan, queue, share, control }: Task,
) -> Result<Tally> {
    assert_eq!(plan.split.lanes, V::COUNT, "the plan was made for this register");
    assert!(!USUAL || plan.layout.is_usual(), "the plan was made for this layout");
    let circuit = Circuit::<OFF_SUIT, SHORTCUT, JOKERS, USUAL>::new(plan);
    let mut worker = Worker::<V> {
        plan,
        poll: Poll::new(control),
        block: Block::new(plan),
        cache: PrefixCache::new(plan),
        outer: vec![0; plan.split.outer],
        shared: vec![plan.held; plan.split.outer + 1],
        counts: Counts::new(plan),
    };
    let (mut built, share) = (None, share / plan.split.work());
    while let Some(chunk) = queue.take() {
        let mut passes = 0;
        for block in chunk.blocks.clone() {
            if built.replace(block) != Some(block) {
                worker.block.build(plan, block);
            }
            for first in chunk.firsts.clone() {
                let lanes = plan.combinations_below(first).saturating_sub(block * V::COUNT as u64);
                let lanes = usize::try_from(lanes).map_or(V::COUNT, |lanes| lanes.min(V::COUNT));
                if lanes > 0 {
                    let made = worker.pass_all(&circuit, first, lanes)?;
                    worker.counts.draws += made * lanes as u64;
                    passes += made;
                }
            }
        }
        control.advance(share * plan.split.work_in(&chunk, passes));
    }
    Ok(worker.counts.finish())
}

struct Worker<'a, V> {
    plan: &'a Plan<'a>,
    poll: Poll<'a>,
    block: Block<V>,
    cache: PrefixCache<V>,
    outer: Vec<usize>,
    /// Entry `n` is the held cards and the first `n` outer cards.
    shared: Vec<Offsets>,
    counts: Counts<V>,
}

impl<V: Lanes> Worker<'_, V> {
    /// Evaluates the first `lanes` lanes with each outer combination that starts at `first`,
    /// and returns how many those were.
    #[inline(always)]
    fn pass_all<
        const OFF_SUIT: usize,
        const SHORTCUT: bool,
        const JOKERS: bool,
        const USUAL: bool,
    >(
        &mut self,
        circuit: &Circuit<OFF_SUIT, SHORTCUT, JOKERS, USUAL>,
        first: usize,
        lanes: usize,
    ) -> Result<u64> {
        let (cards, outer, shared) =
            (&self.plan.cards[..], &mut self.outer[..], &mut self.shared[..]);
        let layout = if USUAL { Layout::USUAL } else { self.plan.layout };
        outer.iter_mut().zip(first..).for_each(|(card, position)| *card = position);
        let live = V::load(&Words::range(0, lanes).0);
        let (mut changed, mut passes) = (0, 0);
        let last = outer.len().saturating_sub(1);
        // What the lanes contain if the last card has its rank but no suit. It holds for as long
        // as only that card's suit changes.
        let (mut suitless, mut suitless_rank) = ([V::none(); SUITED.len()], None);
        let (cache, pivot) = (&mut self.cache, last.saturating_sub(FREE_CARDS));
        let ordinal_of = |card: &usize| cards[*card].rank.map_or(0, |rank| rank.index() + 1);
        cache.reset_to(outer.get(pivot).map_or(0, ordinal_of));
        loop {
            if StraightCircuit::<OFF_SUIT, SHORTCUT, JOKERS, USUAL>::USES_CACHE && changed <= pivot
            {
                let ordinal = outer.get(pivot).map_or(0, ordinal_of);
                if changed < pivot || ordinal != cache.ordinal() {
                    cache.reset_to(ordinal);
                }
            }
            for place in changed..outer.len() {
                let [before, after, ..] = &mut shared[place..] else { unreachable!() };
                after.set_to_sum(before, &cards[outer[place]], layout);
            }
            let (before, after) = (&shared[last], &shared[outer.len()]);
            let (rank, suits) = outer
                .last()
                .map_or((None, 0..0), |&card| (cards[card].rank, cards[card].suits.clone()));
            let all = self.block.view(0, after, layout);
            if suitless_rank.replace(rank) != Some(rank) || changed < last {
                let found = self.counts.new_ranks();
                circuit.match_ranks(all, live, cache, found);
                suitless = [V::none(); SUITED.len()];
                for suit in 1..self.plan.layout.views() {
                    let suit = self.block.view(suit, before, layout);
                    circuit.match_suit(all, suit, cache, found, &mut suitless);
                }
            }
            let (found, suited) = self.counts.next_pass();
            *suited = suitless;
            for suit in suits {
                circuit.match_suit(all, self.block.view(suit, after, layout), cache, found, suited);
            }
            passes += 1;
            if self.counts.is_full() {
                self.counts.flush();
                self.poll.check()?;
            }
            match outer.get_mut(1..).and_then(|rest| next_combination(rest, cards.len())) {
                Some(index) => changed = index + 1,
                None => return Ok(passes),
            }
        }
    }
}

struct Counted {
    category: Category,
    /// Its place in [`SUITED`].
    suited: Option<usize>,
    /// Whether a draw can have a better category without containing this one.
    has_rival: bool,
}

/// Sums of set lanes, spread over the words of a register. High card needs none.
struct Counts<V> {
    /// The other categories in force that the deck can make, strongest first.
    order: Vec<Counted>,
    /// How many of those are better than high card.
    above_high_card: usize,
    draws: u64,
    /// A ring of what the latest passes found of ranks. Those that differ only in a suit share one.
    by_rank: [Found<V>; BATCH],
    latest: usize,
    /// For each pass not yet counted, its place in that ring, and what it found of suits.
    places: [usize; BATCH],
    suited: [Suited<V>; BATCH],
    filled: usize,
    contains: [V; Category::COUNT],
    this_or_better: [V; Category::COUNT],
}

impl<V: Lanes> Counts<V> {
    #[inline(always)]
    fn new(plan: &Plan) -> Self {
        let zeros = [V::none(); Category::COUNT];
        let (mut order, mut above_high_card) = (Vec::<Counted>::new(), 0);
        for &category in &plan.rules.order {
            if category == Category::HighCard {
                above_high_card = order.len();
            } else if plan.possible.contains(category) {
                order.push(Counted {
                    category,
                    suited: SUITED.iter().position(|&other| other == category),
                    has_rival: order.iter().any(|better| !better.category.implies(category)),
                });
            }
        }
        Self {
            order,
            above_high_card,
            draws: 0,
            by_rank: [zeros; BATCH],
            latest: 0,
            places: [0; BATCH],
            suited: [[V::none(); _]; BATCH],
            filled: 0,
            contains: zeros,
            this_or_better: zeros,
        }
    }

    #[inline(always)]
    fn new_ranks(&mut self) -> &mut Found<V> {
        self.latest = (self.latest + 1) % BATCH;
        &mut self.by_rank[self.latest]
    }

    #[inline(always)]
    fn next_pass(&mut self) -> (&Found<V>, &mut Suited<V>) {
        let pass = self.filled % BATCH;
        self.filled += 1;
        self.places[pass] = self.latest;
        (&self.by_rank[self.latest % BATCH], &mut self.suited[pass])
    }

    #[inline(always)]
    fn is_full(&self) -> bool {
        self.filled == BATCH
    }

    #[inline(always)]
    fn flush(&mut self) {
        let (mut found, mut so_far) = ([V::none(); BATCH], [V::none(); BATCH]);
        for &Counted { category, suited, has_rival } in &self.order {
            let index = category.index();
            for pass in 0..BATCH {
                found[pass] = match suited {
                    Some(suited) => self.suited[pass][suited],
                    None => self.by_rank[self.places[pass] % BATCH][index],
                };
                so_far[pass] = so_far[pass] | found[pass];
            }
            self.contains[index] = self.contains[index].add_words(V::count_ones(found));
            if has_rival {
                self.this_or_better[index] =
                    self.this_or_better[index].add_words(V::count_ones(so_far));
            }
        }
        self.filled = 0;
    }

    #[inline(always)]
    fn finish(mut self) -> Tally {
        *self.new_ranks() = [V::none(); _];
        while !self.is_full() {
            *self.next_pass().1 = [V::none(); _];
        }
        self.flush();
        let (mut tally, mut better) = (Tally::default(), 0);
        for (place, &Counted { category, has_rival, .. }) in self.order.iter().enumerate() {
            let index = category.index();
            tally.contains[index] = self.contains[index].sum_words().into();
            if place < self.above_high_card {
                let sums = if has_rival { &self.this_or_better } else { &self.contains };
                let this_or_better = u128::from(sums[index].sum_words());
                tally.best[index] = this_or_better - std::mem::replace(&mut better, this_or_better);
            }
        }
        tally.contains[Category::HighCard.index()] = self.draws.into();
        tally.best[Category::HighCard.index()] = u128::from(self.draws) - better;
        tally
    }
}
