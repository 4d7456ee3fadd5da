//! The best mean score of every opening hand.
//!
//! The deck is split in two. *Fixed* kinds are dealt in every possible way, one after another:
//! those that do something while held, and those with so many copies that merging them pays. For
//! each such deal, the other cards are *free*: all their draws are tallied at once by `subsets`,
//! from the scores of the few plays that can be best. Past the budget, hands are sampled.

mod subsets;

use std::cmp::Reverse;

use everyhand_runtime::{Control, Random, Reservation, Stopped, binomial};
use rustc_hash::{FxHashMap, FxHashSet};

use self::subsets::Subsets;
use crate::best::{Pick, Places, Search};
use crate::build::State;
use crate::card::Id;
use crate::effect::ALL_HELD_BLACK;
use crate::score::{Hand, LARGEST_PLAY, Scorer};
use crate::{WORK_A_SECOND, real, whole};

/// The most elements in the tables of one deal. Larger deals fix their top free cards as well.
const LARGEST_TABLES: usize = 170_000_000;
/// Deals with larger tables take turns, and share the threads.
const SMALL_TABLES: usize = 20_000_000;
const BATCH: usize = 256;
const PLAYS_A_TASK: usize = 4096;
const PILOT_HANDS: usize = 32;
const MOST_SAMPLES: usize = 1 << 20;
/// The work for each draw that is tallied, and for each subset of up to five cards.
const DRAW_WORK: f64 = 1.8;
const SUBSET_WORK: f64 = 3.0;

/// By the bits of the score, which sort as scores do.
type Tally = FxHashMap<u64, u128>;

pub struct Distribution {
    /// Each score, in order, and how many hands have it.
    pub scores: Vec<(f64, u128)>,
    /// Whether those are all the hands, or a sample.
    pub is_whole: bool,
    /// Whether all luck was followed exactly.
    pub is_luck_exact: bool,
}

pub struct Job<'a> {
    pub scorer: &'a Scorer<'a>,
    pub state: &'a State,
    pub deck: &'a [Id],
    pub draw: usize,
}

struct Plan {
    /// Each kind, with its copies.
    fixed: Vec<(Id, usize)>,
    free: Vec<Id>,
    work: f64,
}

impl Job<'_> {
    /// `budget` is in seconds of one core.
    pub fn count(
        &self,
        budget: f64,
        seed: u64,
        control: &Control,
    ) -> Result<Distribution, Stopped> {
        let (hand_work, play_work) = self.pilot(control)?;
        let (plan, budget) = (self.plan(hand_work, play_work), budget * WORK_A_SECOND);
        let is_whole = plan.work <= budget
            && binomial(self.deck.len(), self.draw).is_some_and(|n| n < 10_u128.pow(38));
        let parts = if is_whole {
            self.count_all(&plan, control)?
        } else {
            self.sample(whole(budget / 2.0 / hand_work).clamp(BATCH, MOST_SAMPLES), seed, control)?
        };
        let mut all = std::collections::BTreeMap::<u64, u128>::new();
        for (score, hands) in parts.iter().flat_map(|part| &part.0) {
            *all.entry(*score).or_default() += hands;
        }
        let scores = all.into_iter().filter(|&(_, hands)| hands > 0);
        Ok(Distribution {
            scores: scores.map(|(bits, hands)| (f64::from_bits(bits), hands)).collect(),
            is_whole,
            is_luck_exact: parts.iter().all(|part| part.1),
        })
    }

    fn search(&self) -> Search<'_> {
        Search::new(self.scorer, self.state, self.deck.len() - self.draw)
    }

    fn deal(&self, deck: &mut [Id], random: &mut Random) -> Hand {
        for at in 0..self.draw {
            deck.swap(at, at + random.below(deck.len() - at));
        }
        let mut hand = Hand::from_slice(&deck[..self.draw]);
        hand.sort_unstable();
        hand
    }

    /// The work of one hand's best play, and of one play of up to five cards.
    fn pilot(&self, control: &Control) -> Result<(f64, f64), Stopped> {
        let (mut deck, mut random) = (self.deck.to_vec(), Random::new(0));
        let (mut hands, mut plays) = (self.search(), self.search());
        for _ in 0..PILOT_HANDS {
            control.check()?;
            let hand = self.deal(&mut deck, &mut random);
            hands.best_score(&hand);
            // The plays of a whole deck are mostly flushes and straights, so all five cards score.
            let (played, held) = deck[..self.draw].split_at(self.draw.min(LARGEST_PLAY));
            for card in played {
                plays.improve(&[*card], held, &mut -1.0, |_, _| {});
            }
        }
        Ok((300.0 + real(hands.work / PILOT_HANDS), 100.0 + real(plays.work / PILOT_HANDS)))
    }

    /// The split of the deck that needs least work.
    fn plan(&self, hand_work: f64, play_work: f64) -> Plan {
        let scorer = self.scorer;
        let mut deck = self.deck.to_vec();
        deck.sort_unstable();
        let sees_all =
            scorer.has_fist || scorer.hook_matters || scorer.wanted & ALL_HELD_BLACK != 0;
        let is_seen = |id: Id| sees_all || !scorer.card(id).held.steps.is_empty();
        let mut kinds: Vec<_> =
            deck.chunk_by(|a, b| a == b).map(|same| (same[0], same.len())).collect();
        kinds.sort_by_key(|&(id, copies)| (!is_seen(id), Reverse(copies)));
        let seen = kinds.partition_point(|&(id, _)| is_seen(id));
        // The share of all five-card sets that are plays, from a sample of the deck.
        let some: Vec<_> = deck.iter().copied().step_by(deck.len().div_ceil(30)).collect();
        let mut plays = 0;
        scorer.each_play(&some, &mut |_| plays += 1);
        let share =
            real(plays) / (1..=LARGEST_PLAY).map(|size| ways(some.len(), size)).sum::<f64>();
        let split = |fixed: usize| {
            let free = kinds[fixed..].iter().flat_map(|&(id, copies)| vec![id; copies]);
            let (fixed, mut free) = (kinds[..fixed].to_vec(), free.collect::<Vec<_>>());
            free.sort_unstable();
            let work_of = |(dealt, deals): (usize, f64)| {
                let size = self.draw - dealt;
                let up_to = |cards| (0..=LARGEST_PLAY).map(|size| ways(cards, size)).sum::<f64>();
                let subsets: f64 = (0..=size.min(LARGEST_PLAY)).map(|k| ways(free.len(), k)).sum();
                deals
                    * match size {
                        0 => hand_work,
                        _ if size > free.len() => 0.0,
                        _ => {
                            up_to(free.len() + dealt) * share * play_work
                                + subsets * SUBSET_WORK
                                + ways(free.len(), size) * DRAW_WORK
                        }
                    }
            };
            let work = deals_by_size(&fixed, self.draw).into_iter().enumerate().map(work_of).sum();
            Plan { fixed, free, work }
        };
        let all = split(kinds.len());
        (seen..kinds.len()).map(split).fold(all, |a, b| if b.work < a.work { b } else { a })
    }

    fn count_all(&self, plan: &Plan, control: &Control) -> Result<Vec<(Tally, bool)>, Stopped> {
        let (mut parts, deck) = (Vec::new(), self.deck.len());
        let fixed_cards = deck - plan.free.len();
        for dealt in self.draw.saturating_sub(plan.free.len())..=self.draw.min(fixed_cards) {
            let size = self.draw - dealt;
            let share =
                ways(fixed_cards, dealt) * ways(plan.free.len(), size) / ways(deck, self.draw);
            let each = control.subtask(share / deals_by_size(&plan.fixed, dealt)[dealt]);
            let mut deals = Deals::new(&plan.fixed, dealt);
            let per_batch = match size {
                0 => BATCH,
                _ if Subsets::new(plan.free.len(), size).stored() > SMALL_TABLES => usize::MAX,
                _ => 1,
            };
            let batches = std::iter::from_fn(|| {
                Some(deals.by_ref().take(per_batch).collect::<Vec<_>>()).filter(|b| !b.is_empty())
            });
            let most = if per_batch == usize::MAX { 1 } else { usize::MAX };
            parts.extend(control.run_workers(
                batches.take(most),
                |queue| -> Result<_, Stopped> {
                    let (mut tally, mut search) = (Tally::default(), self.search());
                    while let Some(batch) = queue.take() {
                        for (cards, weight) in &batch {
                            control.check()?;
                            if size == 0 {
                                *tally.entry(search.best_score(cards).to_bits()).or_default() +=
                                    weight;
                            } else {
                                let deal =
                                    Deal { fixed: cards, free: &plan.free, size, weight: *weight };
                                deal.tally(&mut search, &mut tally, &each)?;
                            }
                        }
                        each.advance(if size == 0 { real(batch.len()) } else { 0.0 });
                    }
                    Ok((tally, search.is_exact))
                },
            )?);
        }
        Ok(parts)
    }

    fn sample(
        &self,
        hands: usize,
        seed: u64,
        control: &Control,
    ) -> Result<Vec<(Tally, bool)>, Stopped> {
        let (batches, first) = (hands / BATCH, Random::new(seed).bits());
        control.run_workers(0..batches as u64, |queue| {
            let (mut tally, mut search) = (Tally::default(), self.search());
            while let Some(batch) = queue.take() {
                let (mut deck, mut random) = (self.deck.to_vec(), Random::new(first ^ batch));
                for _ in 0..BATCH {
                    control.check()?;
                    let score = search.best_score(&self.deal(&mut deck, &mut random));
                    *tally.entry(score.to_bits()).or_default() += 1;
                }
                control.advance(1.0 / real(batches));
            }
            Ok((tally, search.is_exact))
        })
    }
}

/// The hands that have the `fixed` cards, which can be dealt in `weight` ways, and `size` free ones.
#[derive(Clone, Copy)]
struct Deal<'a> {
    fixed: &'a [Id],
    free: &'a [Id],
    size: usize,
    weight: u128,
}

impl Deal<'_> {
    fn tally(
        self,
        search: &mut Search,
        tally: &mut Tally,
        control: &Control,
    ) -> Result<(), Stopped> {
        let subsets = Subsets::new(self.free.len(), self.size);
        if let (true, [free @ .., top]) = (subsets.stored() > LARGEST_TABLES, self.free) {
            let (fixed, share) =
                ([self.fixed, &[*top]].concat(), real(self.size) / real(self.free.len()));
            let with = Deal { fixed: &fixed, free, size: self.size - 1, ..self };
            with.tally(search, tally, &control.subtask(share))?;
            let without = Self { free, ..self };
            return if free.len() < self.size {
                Ok(())
            } else {
                without.tally(search, tally, &control.subtask(1.0 - share))
            };
        }
        let mut memory = control.reserve();
        let plays = self.plays(search, control, &mut memory)?;
        let scores: FxHashSet<u64> = plays.iter().map(|play| play.1).chain([0]).collect();
        let mut scores = Vec::from_iter(scores);
        scores.sort_unstable();
        let valued = plays
            .iter()
            .map(|(pick, score)| (pick.places(), scores.partition_point(|s| s < score)));
        let counts = subsets.tally(valued, scores.len(), control)?;
        for (&score, count) in scores.iter().zip(counts).filter(|&(_, count)| count > 0) {
            *tally.entry(score).or_default() += u128::from(count) * self.weight;
        }
        Ok(())
    }

    /// The free cards of each play that may be best, and the bits of its score.
    fn plays(
        self,
        search: &mut Search,
        control: &Control,
        memory: &mut Reservation,
    ) -> Result<Vec<(Pick, u64)>, Stopped> {
        let free = self.free.iter().zip(0..).map(|(&id, place)| (id, Some(place)));
        let mut cards: Vec<_> = self.fixed.iter().map(|&id| (id, None)).chain(free).collect();
        cards.sort_unstable();
        let hand: Vec<_> = cards.iter().map(|card| card.0).collect();
        let fixed: Places =
            (0..).zip(&cards).filter(|(_, c)| c.1.is_none()).map(|(at, _)| at).collect();
        let (mut plays, mut outcome) = (Vec::new(), Ok(()));
        search.scorer.each_play(&hand, &mut |pick| {
            if plays.len() % PLAYS_A_TASK == 0 {
                outcome = outcome.and_then(|()| memory.set(64 * plays.len()));
            }
            let free = pick.places().iter().filter(|&&at| cards[usize::from(at)].1.is_some());
            if outcome.is_ok() && free.count() <= self.size {
                plays.push((pick, 0));
            }
        });
        outcome?;
        let exact =
            control.run_workers(plays.chunks_mut(PLAYS_A_TASK), |queue| -> Result<_, Stopped> {
                let mut search = Search::new(search.scorer, search.state, search.pile);
                for (pick, bits) in std::iter::from_fn(|| queue.take()).flatten() {
                    control.check()?;
                    let kept = fixed.iter().filter(|at| !pick.places().contains(at));
                    let (held, mut score): (Hand, _) =
                        (kept.map(|&at| hand[usize::from(at)]).collect(), 0.0);
                    search.improve(&pick.ids(&hand), &held, &mut score, |_, _| {});
                    let mut free: Places =
                        pick.places().iter().filter_map(|&at| cards[usize::from(at)].1).collect();
                    free.sort_unstable();
                    (*pick, *bits) = (Pick::of(&free), score.to_bits());
                }
                Ok(search.is_exact)
            })?;
        search.is_exact &= !exact.contains(&false);
        Ok(plays)
    }
}

/// Each multiset of `size` cards, sorted, and the ways to deal it.
struct Deals<'a> {
    kinds: &'a [(Id, usize)],
    /// The copies taken of each kind. `None` after the last.
    taken: Option<Vec<usize>>,
}

impl<'a> Deals<'a> {
    fn new(kinds: &'a [(Id, usize)], size: usize) -> Self {
        let mut taken = vec![0; kinds.len()];
        fill(&mut taken, kinds, size);
        Self { kinds, taken: Some(taken) }
    }
}

/// Takes so many cards from the first kinds.
fn fill(taken: &mut [usize], kinds: &[(Id, usize)], mut cards: usize) {
    for (taken, &(_, copies)) in taken.iter_mut().zip(kinds) {
        *taken = copies.min(cards);
        cards -= *taken;
    }
}

impl Iterator for Deals<'_> {
    type Item = (Hand, u128);

    fn next(&mut self) -> Option<Self::Item> {
        let (taken, mut hand, mut weight) = (self.taken.as_mut()?, Hand::new(), 1);
        for (&(id, copies), &taken) in self.kinds.iter().zip(&*taken).filter(|(_, n)| **n > 0) {
            hand.extend(std::iter::repeat_n(id, taken));
            weight *= if copies == 1 { 1 } else { binomial(copies, taken)? };
        }
        hand.sort_unstable();
        // Move one card up to the first kind with room, and put those below it back at the start.
        let mut below = 0;
        let has_room = |at: &usize| {
            let found = below > 0 && taken[*at] < self.kinds[*at].1;
            below += if found { 0 } else { taken[*at] };
            found
        };
        match (0..taken.len()).find(has_room) {
            Some(at) => {
                taken[at] += 1;
                fill(&mut taken[..at], self.kinds, below - 1);
            }
            None => self.taken = None,
        }
        Some((hand, weight))
    }
}

/// How many different multisets there are of each size.
fn deals_by_size(kinds: &[(Id, usize)], largest: usize) -> Vec<f64> {
    let mut deals = vec![0.0; largest + 1];
    deals[0] = 1.0;
    for &(_, copies) in kinds {
        for size in (1..=largest).rev() {
            deals[size] += deals[size.saturating_sub(copies)..size].iter().sum::<f64>();
        }
    }
    deals
}

pub(crate) fn ways(cards: usize, size: usize) -> f64 {
    (0..size).map(|at| real(cards.saturating_sub(at)) / real(at + 1)).product()
}
