//! One thread's loop: build a block, pass every outer combination through it, count the lanes.

use super::block::{Block, Offsets};
use super::circuit::Circuit;
use super::lanes::{Lanes, Words};
use super::plan::{Plan, Portions};
use crate::combinations::advance;
use crate::control::Queue;
use crate::{Category, Control, Result, Tally};

/// Passes that are counted together, so that the running sums stay in registers.
const BATCH: usize = 8;

/// Tallies portions until the queue is empty. The options become constants of the circuit here.
#[inline(always)]
pub fn sweep<V: Lanes>(
    plan: &Plan,
    queue: &Queue<Portions>,
    share: f64,
    control: &Control,
) -> Result<Tally> {
    let worker = Worker::<V>::new(plan, share, control);
    match (plan.rules.four_fingers, plan.rules.shortcut, plan.jokers > 0) {
        (false, false, false) => worker.run::<0, false, false>(queue),
        (false, true, false) => worker.run::<0, true, false>(queue),
        (true, false, false) => worker.run::<1, false, false>(queue),
        (true, true, false) => worker.run::<1, true, false>(queue),
        (false, false, true) => worker.run::<0, false, true>(queue),
        (false, true, true) => worker.run::<0, true, true>(queue),
        (true, false, true) => worker.run::<1, false, true>(queue),
        (true, true, true) => worker.run::<1, true, true>(queue),
    }
}

struct Worker<'a, V> {
    plan: &'a Plan<'a>,
    share: f64,
    control: &'a Control,
    block: Block<V>,
    counts: Counts<V>,
}

impl<'a, V: Lanes> Worker<'a, V> {
    #[inline(always)]
    fn new(plan: &'a Plan, share: f64, control: &'a Control) -> Self {
        Self { plan, share, control, block: Block::new(plan), counts: Counts::new(plan) }
    }

    #[inline(always)]
    fn run<const STRAYS: usize, const SHORTCUT: bool, const JOKERS: bool>(
        mut self,
        queue: &Queue<Portions>,
    ) -> Result<Tally> {
        let plan = self.plan;
        let circuit = Circuit::<STRAYS, SHORTCUT, JOKERS>::new(plan);
        let mut outer = vec![0; plan.split.outer];
        // Entry `n` is the held cards and the first `n` outer cards.
        let mut shared = vec![plan.held; plan.split.outer + 1];
        let mut built = None;
        while let Some(portion) = queue.take() {
            let mut draws = 0_u64;
            for block in portion.blocks {
                if built.replace(block) != Some(block) {
                    self.block.build(plan, block);
                }
                for first in portion.firsts.clone() {
                    let lanes =
                        plan.combinations_below(first).saturating_sub(block * V::COUNT as u64);
                    let lanes =
                        usize::try_from(lanes).map_or(V::COUNT, |lanes| lanes.min(V::COUNT));
                    if lanes > 0 {
                        outer.iter_mut().zip(first..).for_each(|(card, position)| *card = position);
                        draws += lanes as u64
                            * self.pass_all(&circuit, &mut outer, &mut shared, lanes)?;
                    }
                }
            }
            self.control.advance(self.share * plan.split.share(draws));
        }
        Ok(self.counts.finish())
    }

    /// Judges the first `lanes` lanes with each outer combination that starts as `outer` does,
    /// and returns how many those were.
    #[inline(always)]
    fn pass_all<const STRAYS: usize, const SHORTCUT: bool, const JOKERS: bool>(
        &mut self,
        circuit: &Circuit<STRAYS, SHORTCUT, JOKERS>,
        outer: &mut [usize],
        shared: &mut [Offsets],
        lanes: usize,
    ) -> Result<u64> {
        let cards = &self.plan.cards[..];
        let live = V::load(&Words::range(0, lanes));
        let (mut changed, mut passes) = (0, 0);
        loop {
            for place in changed..outer.len() {
                shared[place + 1] = shared[place].with(&cards[outer[place]]);
            }
            circuit.judge(&self.block, &shared[outer.len()], live, self.counts.next_slot());
            passes += 1;
            if self.counts.is_full() {
                self.counts.flush();
                self.control.check()?;
            }
            match outer.get_mut(1..).and_then(|rest| advance(rest, cards.len())) {
                Some(index) => changed = index + 1,
                None => return Ok(passes),
            }
        }
    }
}

/// Sums of set lanes, spread over the words of a register.
struct Counts<V> {
    /// The categories in force that the deck can make, strongest first.
    order: Vec<Category>,
    /// For each pass not yet counted, the lanes that contain each category.
    pending: [[V; Category::COUNT]; BATCH],
    filled: usize,
    contains: [V; Category::COUNT],
    this_or_better: [V; Category::COUNT],
}

impl<V: Lanes> Counts<V> {
    #[inline(always)]
    fn new(plan: &Plan) -> Self {
        let zeros = [V::none(); Category::COUNT];
        let order = plan
            .rules
            .order
            .iter()
            .copied()
            .filter(|&category| plan.possible.contains(category))
            .collect();
        Self { order, pending: [zeros; BATCH], filled: 0, contains: zeros, this_or_better: zeros }
    }

    #[inline(always)]
    fn next_slot(&mut self) -> &mut [V; Category::COUNT] {
        self.filled += 1;
        &mut self.pending[self.filled - 1]
    }

    #[inline(always)]
    fn is_full(&self) -> bool {
        self.filled == BATCH
    }

    #[inline(always)]
    fn flush(&mut self) {
        let (mut found, mut so_far) = ([V::none(); BATCH], [V::none(); BATCH]);
        for category in &self.order {
            let index = category.index();
            for pass in 0..BATCH {
                found[pass] = self.pending[pass][index];
                so_far[pass] = so_far[pass] | found[pass];
            }
            self.contains[index] = self.contains[index].add_words(V::count_ones(&found));
            self.this_or_better[index] =
                self.this_or_better[index].add_words(V::count_ones(&so_far));
        }
        self.filled = 0;
    }

    #[inline(always)]
    fn finish(mut self) -> Tally {
        self.pending[self.filled..].fill([V::none(); Category::COUNT]);
        self.flush();
        let (mut tally, mut better) = (Tally::default(), 0);
        for index in self.order.iter().map(|category| category.index()) {
            let this_or_better = u128::from(self.this_or_better[index].sum_words());
            tally.contains[index] = self.contains[index].sum_words().into();
            tally.best[index] = this_or_better - std::mem::replace(&mut better, this_or_better);
        }
        tally
    }
}
