//! The inner loop of the dynamic program: one move, made from every state of a context.
//!
//! A move says how many plain cards are drawn of a rank. Each way to share them among the tracked
//! suits leads to a state of the next layer. Cards that change no suit's state are left as a pool.
//!
//! Which ways survive is too irregular to predict. So states go through in batches, one slot at a
//! time, and each pass filters its output without a branch.

use everyhand_runtime::Control;

use super::automaton::ACCEPT;
use super::states::{Key, Polynomial, Ring, States};
use super::suit_states::Transitions;
use super::symmetry::{SegmentTags, canonical_form, groups_of, sorted};
use super::transfers::{Amounts, Distribution, TransferCache};
use crate::Result;
use crate::category::PLAY;

/// Small enough for the passes to stay in the first-level cache.
const BATCH: usize = 128;

/// What one move offers the suit in a slot.
#[derive(Clone, Copy)]
pub struct Offer<'s> {
    /// The fewest and the most plain cards that it may end up with.
    pub fewest: usize,
    pub most: usize,
    /// Its tables in the contexts before and after the move.
    pub tables: [&'s Transitions; 2],
}

/// Three counts that must not fall below zero, each under a guard bit that a borrow clears:
///
/// - the move's cards that no suit has taken yet;
/// - the *slack*, or the cards that the draw has room for beyond its suits' needs;
/// - the cards that the suits may still decline, since the move's cards must go somewhere.
///
/// The top field is the index of the source in its batch.
#[derive(Clone, Copy, Default)]
struct Allowances(u64);

impl Allowances {
    const GUARDS: u64 = 1 << 15 | 1 << 31 | 1 << 47;

    fn pack(cards: usize, slack: usize, declined: usize) -> u64 {
        cards as u64 | (slack as u64) << 16 | (declined as u64) << 32
    }

    fn new(source: usize, cards: usize, slack: usize, declined: usize) -> Self {
        Self((source as u64) << 48 | Self::pack(cards, slack, declined) | Self::GUARDS)
    }

    fn less(self, cards: usize, slack: usize, declined: usize) -> Self {
        Self(self.0 - Self::pack(cards, slack, declined))
    }

    fn holds(self) -> bool {
        self.0 & Self::GUARDS == Self::GUARDS
    }

    fn cards(self) -> usize {
        (self.0 & 0x7FFF) as usize
    }

    fn slack(self) -> usize {
        (self.0 >> 16 & 0x7FFF) as usize
    }

    fn source(self) -> usize {
        (self.0 >> 48) as usize
    }
}

/// A state whose first slots have had their cards.
#[derive(Clone, Copy)]
pub struct Partial<const SLOTS: usize> {
    key: Key<SLOTS>,
    allowances: Allowances,
    amounts: Amounts,
}

/// The input of each slot's pass, and the output of the last. Kept to save allocating them.
pub type Buffers<const SLOTS: usize> = Vec<Vec<Partial<SLOTS>>>;

type Source<'p, N, const SLOTS: usize> = (&'p Key<SLOTS>, Polynomial<'p, N>);

pub struct Expansion<'s, 'a, N, const SLOTS: usize> {
    pub tags: &'s SegmentTags<SLOTS>,
    /// By slot.
    pub offers: &'s [Offer<'s>],
    /// The index of the move in its context.
    pub step: usize,
    /// What the move adds to the degree.
    pub drawn: usize,
    /// The plain cards to share, held ones included, and how many more the rank could offer.
    pub cards: usize,
    pub surplus: usize,
    /// The most cards that a draw may take, with the held ones that are still to come.
    pub highest: usize,
    pub distribution: Distribution<SLOTS>,
    pub wild_ways: N,
    pub has_stand_ins: bool,
    /// Whether some segment has several slots.
    pub is_sorted: bool,
    pub has_assignments: bool,
    pub control: &'a Control,
    pub cache: &'s mut TransferCache<'a, N, SLOTS>,
    pub next: &'s mut States<'a, N, SLOTS>,
}

impl<N: Ring, const SLOTS: usize> Expansion<'_, '_, N, SLOTS> {
    pub fn expand(
        &mut self,
        sources: &States<N, SLOTS>,
        buffers: &mut Buffers<SLOTS>,
    ) -> Result<()> {
        buffers.resize(1 + SLOTS, Vec::new());
        let (first, later) = buffers.split_first_mut().expect("just resized");
        let mut batch = Vec::with_capacity(BATCH.min(sources.len()));
        let mut sources = sources.iter().peekable();
        while sources.peek().is_some() {
            first.clear();
            batch.clear();
            for (key, source) in sources.by_ref().take(BATCH) {
                let lowest = source.lowest + self.drawn;
                let need = |(&state, offer): (_, &Offer)| offer.tables[0].need(state);
                let need: usize = key.iter().zip(self.offers).map(need).sum();
                let slack = (self.highest + self.cards).checked_sub(lowest + need);
                if let Some(slack) = slack.filter(|_| lowest < self.next.degrees.end) {
                    let allowances = Allowances::new(batch.len(), self.cards, slack, self.surplus);
                    first.push(Partial { key: *key, allowances, amounts: Amounts::default() });
                    batch.push((key, Polynomial { lowest, ..source }));
                }
            }
            self.share(0, first, later, &batch)?;
        }
        Ok(())
    }

    /// Gives cards to the suits from `slot` on.
    fn share(
        &mut self,
        slot: usize,
        partials: &mut [Partial<SLOTS>],
        buffers: &mut [Vec<Partial<SLOTS>>],
        sources: &[Source<N, SLOTS>],
    ) -> Result<()> {
        let is_tracked = |&slot: &usize| partials.iter().any(|each| each.key[slot] != ACCEPT);
        let Some(slot) = (slot..self.offers.len()).find(is_tracked) else {
            return self.arrive(partials, sources);
        };
        let (output, later) = buffers.split_first_mut().expect("one for each slot");
        for batch in self.offers[slot].pass(slot, self.step, partials, output).chunks_mut(BATCH) {
            self.share(slot + 1, batch, later, sources)?;
        }
        Ok(())
    }

    /// Adds the states whose suits have all had their cards to the next layer.
    #[inline(never)]
    fn arrive(
        &mut self,
        partials: &mut [Partial<SLOTS>],
        sources: &[Source<N, SLOTS>],
    ) -> Result<()> {
        self.control.check()?;
        // The cards of the pool meet no need.
        let mut kept = 0;
        for index in 0..partials.len() {
            let partial = partials[index];
            let allowances = partial.allowances.less(0, partial.allowances.cards(), 0);
            partials[kept] = Partial { allowances, ..partial };
            kept += usize::from(allowances.holds());
        }
        let partials = &mut partials[..kept];
        if self.has_stand_ins {
            for (slot, offer) in (0..SLOTS).zip(self.offers) {
                let stand_in = offer.tables[1].stand_ins();
                for Partial { key, allowances, .. } in &mut *partials {
                    key[slot] = stand_in(key[slot], allowances.slack());
                }
            }
        }
        if self.has_assignments {
            for &Partial { key, allowances, amounts } in &*partials {
                let (from, source) = &sources[allowances.source()];
                let (key, joins) = canonical_form(key, self.tags);
                let groups = groups_of(**from, self.tags);
                let distribution = Distribution { groups, amounts, ..self.distribution };
                if let Some(transfer) = self.cache.transfer(&distribution, joins)? {
                    let highest = source.lowest + allowances.slack();
                    self.next.add(key, source, &transfer, self.wild_ways, highest)?;
                }
            }
            return Ok(());
        }
        if self.is_sorted {
            for partial in &mut *partials {
                partial.key = sorted(partial.key, self.tags);
            }
        }
        for &Partial { key, allowances, amounts } in &*partials {
            let source = &sources[allowances.source()].1;
            let ways = self.cache.ways(&Distribution { amounts, ..self.distribution })?;
            if ways != N::from(0) {
                let highest = source.lowest + allowances.slack();
                self.next.add_multiple(key, source, ways.times(self.wild_ways), highest)?;
            }
        }
        Ok(())
    }
}

impl Offer<'_> {
    /// Each way in which the suit in `slot` can take its cards.
    fn pass<'o, const SLOTS: usize>(
        self,
        slot: usize,
        step: usize,
        partials: &[Partial<SLOTS>],
        output: &'o mut Vec<Partial<SLOTS>>,
    ) -> &'o mut [Partial<SLOTS>] {
        let choices = self.tables[0].row(ACCEPT, step).len();
        if output.len() < partials.len() * choices {
            output.resize(partials.len() * choices, partials[0]);
        }
        // A literal number of choices unrolls the loop over them.
        let unrolled = match choices {
            1 => Self::unrolled_pass::<SLOTS, 1>,
            2 => Self::unrolled_pass::<SLOTS, 2>,
            3 => Self::unrolled_pass::<SLOTS, 3>,
            4 => Self::unrolled_pass::<SLOTS, 4>,
            5 => Self::unrolled_pass::<SLOTS, 5>,
            _ => Self::unrolled_pass::<SLOTS, { PLAY + 1 }>,
        };
        let kept = unrolled(self, slot, step, partials, output);
        &mut output[..kept]
    }

    fn unrolled_pass<const SLOTS: usize, const CHOICES: usize>(
        self,
        slot: usize,
        step: usize,
        partials: &[Partial<SLOTS>],
        output: &mut [Partial<SLOTS>],
    ) -> usize {
        let Self { fewest, most, tables: [before, after] } = self;
        let (slot, mut kept) = (slot % SLOTS, 0);
        let (row_of, needs, later_needs) =
            (before.rows_of::<CHOICES>(step), before.needs(), after.needs());
        for partial in partials {
            let row = row_of(partial.key[slot]);
            let need = usize::from(needs[usize::from(partial.key[slot])]);
            // From some amount on, more cards make no difference, and count as one case.
            let mut is_new = true;
            for (own, state) in (fewest..).zip(row) {
                let is_enough = state == row[CHOICES - 1];
                let wasted = own + usize::from(later_needs[usize::from(state)]) - need;
                let unused = if is_enough { 0 } else { most - own };
                let allowances = partial.allowances.less(own, wasted, unused);
                let amounts = partial.amounts.and(Amounts::one(slot, own, is_enough));
                let next = &mut output[kept];
                *next = Partial { key: partial.key, allowances, amounts };
                next.key[slot] = state;
                kept += usize::from(is_new & allowances.holds());
                is_new = !is_enough;
            }
        }
        kept
    }
}
