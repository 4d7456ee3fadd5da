//! A straight with one or two discards after the first draw, by branch and bound.
//!
//! Every first draw leaves a pile, and the piles are independent work for the threads. With several
//! first discards to rank, one pass over the piles bounds them all, and only those that may be among
//! the best are worked out in full.

use std::array;
use std::collections::BTreeSet;

use everyhand_runtime::Reservation;
use rustc_hash::FxHashMap;

use super::bounds::{Bounds, LANES, Lattice, Ranking};
use super::two_draws::TwoDraws;
use super::{
    Copies, Draw, MAX_RANKS, NO_COPIES, Ranks, count_draws, draws, formulas, is_in_range, members,
    size_of, total,
};
use crate::discard::budget::{Budget, Outcome};
use crate::discard::schedule::Task;
use crate::discard::{Choice, MAX_THROWN, Round};
use crate::{Category, CategorySet, Kind};

/// Smaller draws are seldom best, and share the bounds of this one.
const SMALL_DRAW: usize = 4;
/// First discards whose bounds fall short of the best by this share of the risk of failure are
/// worked out along with them, which saves another pass.
const CLOSE: f64 = 0.02;
/// Setting up the tables, and the least that a pile takes.
const SETUP_STEPS: u64 = 200_000;
const PILE_STEPS: u64 = 50;

/// The ranks kept, and the cards drawn.
type First = (Ranks, usize);

/// Whether this method applies, with `later` discards after the first draw.
pub fn covers(round: &Round, target: CategorySet, later: usize) -> bool {
    target.only() == Some(Category::Straight)
        && (1..=2).contains(&later)
        && is_in_range(round, later)
        && !round.job.all_kinds().any(|kind| kind == Kind::Joker)
}

/// The odds of the best first discards, and perhaps of others.
pub fn advise(task: &Task, budget: &Budget) -> Outcome<Vec<Choice>> {
    let (round, job, discards, later) = (task.round, task.round.job, &task.firsts, task.later);
    let bit = |kind: Kind| kind.rank().map_or(0, |rank| 1 << rank.index());
    let first = |thrown: &Vec<usize>| {
        let kept = job.held_kinds().enumerate().filter(|(place, _)| !thrown.contains(place));
        (kept.fold(0, |set, (_, kind)| set | bit(kind)), round.first_draw(thrown.len()))
    };
    let firsts = Vec::from_iter(discards.iter().map(first).collect::<BTreeSet<First>>());
    let mut pile = NO_COPIES;
    job.deck_kinds().filter_map(Kind::rank).for_each(|rank| pile[rank.index()] += 1);

    budget.expect(SETUP_STEPS)?;
    budget.spend(SETUP_STEPS)?;
    let all = job.all_kinds().fold(0, |set, kind| set | bit(kind));
    let lattice = Lattice::new(formulas(round, all), job.held.len() + round.vacancies(), all);
    let game = Game { lattice: &lattice, pile, size: job.deck.len(), budget };
    let odds =
        if later == 1 { game.one_more(&firsts)? } else { game.two_more(&firsts, round.top)? };
    let choice = |thrown| odds.get(&first(thrown)).map(|&odds| Choice::exact(thrown.clone(), odds));
    Ok(discards.iter().filter_map(choice).collect())
}

struct Game<'a> {
    lattice: &'a Lattice,
    pile: Copies,
    size: usize,
    budget: &'a Budget<'a>,
}

impl Game<'_> {
    fn one_more(&self, firsts: &[First]) -> Outcome<FxHashMap<First, f64>> {
        let mut worker = Worker::new(self)?;
        worker.bounds.load([self.pile; LANES], self.size);
        let mut found = FxHashMap::default();
        for group in by_draw(firsts) {
            worker.bounds.last_discard(group[0].1, &mut worker.last[0]);
            self.budget.spend(worker.bounds.take_steps())?;
            let (last, pile) = ((&worker.last[0], 0), (&self.pile, self.size));
            let odds_of = |(): &mut (), &first: &First| {
                let (odds, steps) = TwoDraws::odds(self.lattice, last, pile, first, f64::INFINITY);
                self.budget.spend(steps).map(|()| odds.expect("there is no limit to the slack"))
            };
            found.extend(group.iter().copied().zip(self.budget.map(&group, || Ok(()), odds_of)?));
        }
        Ok(found)
    }

    fn two_more(&self, firsts: &[First], top: usize) -> Outcome<FxHashMap<First, f64>> {
        if firsts.len() <= top {
            return self.pass(firsts, true);
        }
        let bounds = self.pass(firsts, false)?;
        let last_of_top = |odds: &FxHashMap<First, f64>| {
            let mut odds: Vec<_> = odds.values().copied().collect();
            odds.sort_by(|left, right| right.total_cmp(left));
            odds[top - 1]
        };
        let floor = last_of_top(&bounds);
        let (likely, mut others): (Vec<_>, Vec<_>) =
            firsts.iter().partition(|&first| bounds[first] >= floor - CLOSE * (1.0 - floor).abs());
        let mut found = self.pass(&likely, true)?;
        let floor = last_of_top(&found);
        others.retain(|first| bounds[first] >= floor);
        found.extend(self.pass(&others, true)?);
        Ok(found)
    }

    /// The odds of each first discard, or else upper bounds on them.
    fn pass(&self, firsts: &[First], is_exact: bool) -> Outcome<FxHashMap<First, f64>> {
        let (formulas, mut found) = (&self.lattice.formulas, FxHashMap::default());
        let (blanks, mut memory) = (self.size - total(&self.pile), self.budget.control.reserve());
        for group in by_draw(firsts) {
            let drawn = group[0].1;
            // Partial draws are listed too, on the way.
            let count = count_draws(&self.pile, drawn, drawn)[drawn];
            self.budget.expect(count_draws(&self.pile, blanks, drawn)[drawn] * PILE_STEPS)?;
            let bytes = 3 * std::mem::size_of::<Draw>() + std::mem::size_of::<f64>() * group.len();
            memory.set(usize::try_from(count).unwrap_or(usize::MAX).saturating_mul(bytes))?;

            let mut piles = draws(formulas, &self.pile, blanks, drawn);
            if group.iter().all(|&(kept, _)| kept == 0) {
                self.merge_mirror_images(&mut piles);
            }
            // Piles that share a vector need fewer sets if their hands are alike.
            piles.sort_by_key(|draw| (size_of(draw.ranks), draw.ranks));
            let is_made =
                |draw: &Draw| group.iter().all(|first| formulas.is_run[first.0 | draw.ranks]);
            let made: f64 = piles.extract_if(.., |draw| is_made(draw)).map(|draw| draw.ways).sum();
            let sums = self.budget.map(
                &piles.chunks(LANES).collect::<Vec<_>>(),
                || Worker::new(self),
                |worker, piles| worker.sums(piles, &group, is_exact),
            )?;
            for (at, &first) in group.iter().enumerate() {
                let sum = sums.iter().map(|sums| sums[at]).collect::<Vec<_>>();
                found.insert(first, (made + pairwise_sum(&sum)) / formulas.ways(self.size, drawn));
            }
        }
        Ok(found)
    }

    /// If the runs and the pile read the same from either end, so do the odds.
    fn merge_mirror_images(&self, piles: &mut Vec<Draw>) {
        let is_run = &self.lattice.formulas.is_run;
        let ranks = is_run.len().ilog2() as usize;
        // An ace that is both low and high stays where it is.
        for reversed in [ranks - 1, ranks] {
            let image = |rank: usize| if rank < reversed { reversed - 1 - rank } else { rank };
            let of_set = |set: Ranks| members(set).fold(0, |set, rank| set | 1 << image(rank));
            let of_pile = |pile: &Copies| -> Copies { array::from_fn(|rank| pile[image(rank)]) };
            if of_pile(&self.pile) == self.pile
                && (0..is_run.len()).all(|set| is_run[set] == is_run[of_set(set)])
            {
                piles.retain_mut(|draw| {
                    let (own, other) =
                        ((draw.ranks, draw.left), (of_set(draw.ranks), of_pile(&draw.left)));
                    draw.ways *= if own < other { 2.0 } else { 1.0 };
                    own <= other
                });
                return;
            }
        }
    }
}

/// Those that draw alike, the largest draw first.
fn by_draw(firsts: &[First]) -> Vec<Vec<First>> {
    let sizes: BTreeSet<_> = firsts.iter().map(|first| first.1).collect();
    let group = |size| firsts.iter().copied().filter(|first| first.1 == size).collect();
    sizes.into_iter().rev().map(group).collect()
}

/// Keeps the rounding of a long sum below what would reorder equal choices.
fn pairwise_sum(terms: &[f64]) -> f64 {
    if terms.len() <= 2 {
        return terms.iter().sum();
    }
    let (left, right) = terms.split_at(terms.len() / 2);
    pairwise_sum(left) + pairwise_sum(right)
}

/// One thread's tables.
struct Worker<'a> {
    game: &'a Game<'a>,
    bounds: Bounds<'a>,
    /// The keeps at the last discard, after a draw of `SMALL_DRAW` cards or fewer, and so on.
    last: [Ranking; MAX_THROWN - SMALL_DRAW + 1],
    /// The keeps at the discard before it.
    next: Ranking,
    /// For one pile: the exact odds of keeps.
    known: FxHashMap<Ranks, f64>,
    _memory: Reservation<'a>,
}

impl<'a> Worker<'a> {
    fn new(game: &'a Game) -> Outcome<Self> {
        let mut memory = game.budget.control.reserve();
        memory.set(Bounds::BYTES)?;
        Ok(Self {
            game,
            bounds: Bounds::new(game.lattice),
            last: array::from_fn(|_| Ranking::new(game.lattice)),
            next: Ranking::new(game.lattice),
            known: FxHashMap::default(),
            _memory: memory,
        })
    }

    /// For each first discard, its odds summed over the draws that leave these piles.
    fn sums(&mut self, piles: &[Draw], firsts: &[First], is_exact: bool) -> Outcome<Vec<f64>> {
        let lattice = self.game.lattice;
        let size = self.game.size - firsts[0].1;
        let is_open = |&hand: &Ranks| !lattice.formulas.is_run[hand];
        let hands = piles.iter().flat_map(|pile| firsts.iter().map(|first| first.0 | pile.ranks));
        let (held, fewest, most) =
            hands.filter(is_open).fold((0, MAX_RANKS, 0), |(held, fewest, most), hand| {
                (held | hand, size_of(hand).min(fewest), size_of(hand).max(most))
            });

        self.bounds.load(array::from_fn(|lane| piles[lane % piles.len()].left), size);
        let smallest = lattice.drawn((1 << most) - 1).max(1);
        for drawn in smallest..=lattice.drawn(0) {
            let last = &mut self.last[drawn.saturating_sub(SMALL_DRAW)];
            if drawn == smallest || drawn > SMALL_DRAW {
                self.bounds.last_discard(drawn.max(SMALL_DRAW), last);
            }
            // A hand with few ranks keeps them all, and draws the most that it can.
            let fewest = if drawn == MAX_THROWN { fewest } else { MAX_RANKS };
            self.bounds.draw(drawn, (held, fewest), last, &mut self.next);
        }
        self.bounds.rank((held, fewest), &mut self.next);
        self.game.budget.spend(self.bounds.take_steps())?;

        let mut sums = vec![0.0; firsts.len()];
        for (lane, pile) in piles.iter().enumerate() {
            self.known.clear();
            for (sum, first) in sums.iter_mut().zip(firsts) {
                let hand = first.0 | pile.ranks;
                let odds = match (is_open(&hand), is_exact) {
                    (false, _) => 1.0,
                    (true, false) => self.next.best(hand, lane).1,
                    (true, true) => self.best_discard(hand, lane, (&pile.left, size))?,
                };
                *sum += pile.ways * odds;
            }
        }
        Ok(sums)
    }

    fn best_discard(&mut self, hand: Ranks, lane: usize, pile: (&Copies, usize)) -> Outcome<f64> {
        let Game { lattice, budget, .. } = self.game;
        let mut try_keep = |kept: Ranks, slack: f64| -> Outcome<f64> {
            let drawn = lattice.drawn(kept);
            if let Some(&odds) = self.known.get(&kept).or((drawn == 0).then_some(&0.0)) {
                return Ok(odds);
            }
            let last = (&self.last[drawn.saturating_sub(SMALL_DRAW)], lane);
            let (odds, steps) = TwoDraws::odds(lattice, last, pile, (kept, drawn), slack);
            self.known.extend(odds.map(|odds| (kept, odds)));
            budget.spend(steps).map(|()| odds.unwrap_or(0.0))
        };
        let (first, _) = self.next.best(hand, lane);
        let mut best = try_keep(first, f64::INFINITY)?;
        let mut rivals = Vec::new();
        self.next.above(lattice, (hand, lane), best, |kept, bound| rivals.push((bound, kept)));
        rivals.sort_unstable_by(|left, right| right.0.total_cmp(&left.0));
        for (bound, kept) in rivals {
            if kept != first && bound > best {
                best = best.max(try_keep(kept, bound - best)?);
            }
        }
        Ok(best)
    }
}
