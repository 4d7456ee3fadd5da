//! A play's score over all its luck: the rolls of its steps, and those made before the first.
//!
//! Every roll is followed if that is quick. If not, the play's ends and `outline` often settle what
//! was asked. Only then is more work spent, as far as the job's [`Meter`] allows.

use everyhand_runtime::{Random, mix};

use super::meter::Meter;
use super::outline::{Ends, Outline};
use super::tally::{Average, Dice, Explained, Explainer, Source, Spread, Tally};
use super::{Hand, Play, Running, Scorer};
use crate::build::State;
use crate::card::Id;
use crate::effect::Gain;
use crate::real;

/// The work for following every roll of a play: in any case, and if there is a meter for it.
pub(super) const QUICK_WORK: usize = 20_000;
pub(super) const CLOSE_WORK: usize = 60_000_000;
/// That of one step, with dice or at both ends, and of one step on a group of an outline.
const STEP_WORK: usize = 10;
const GROUP_WORK: usize = 3;
/// The plays that are rolled where their outcomes cannot be followed.
const FEWEST_ROLLED: usize = 16;
const MOST_ROLLED: usize = 1 << 16;

/// A play, with the state that it is made in and the cards that it leaves.
pub(crate) type Made<'a> = (&'a State, &'a Play, &'a [Id]);

/// A mean or a chance.
#[derive(Debug, Clone, Copy)]
pub struct Figure {
    pub value: f64,
    pub is_exact: bool,
    pub work: usize,
}

/// With luck, `chips`, `mult` and `score` are means.
#[derive(Debug, Clone, Copy)]
pub struct Summary {
    pub chips: f64,
    pub mult: f64,
    pub score: f64,
    pub least: f64,
    pub most: f64,
    /// Of reaching the score that was asked about.
    chance: f64,
    /// False if the luck had too many outcomes to follow one by one.
    pub is_exact: bool,
    /// Whether the true mean is no more than `score`.
    is_ceiling: bool,
    work: usize,
}

impl Scorer<'_> {
    /// The score if every roll gave its mean, and the number of rolls.
    ///
    /// It leaves out The Hook and Space Joker, but reports them as luck.
    #[inline]
    pub fn average(&self, state: &State, play: &Play, held: &[Id]) -> (f64, usize) {
        let (running, rolls) = self.average_counters(state, play, held);
        (running.score(self.build.plasma), rolls)
    }

    #[inline]
    fn average_counters(&self, state: &State, play: &Play, held: &[Id]) -> (Running, usize) {
        if play.is_refused {
            return (Running::default(), 0);
        }
        let rolls = usize::from(self.hook_matters) + usize::from(self.level_rolls);
        let mut tally = Average { running: self.start(state, play, 0), odds: self.odds, rolls };
        self.run(state, play, held, &mut tally);
        (tally.running, tally.rolls)
    }

    /// Whether the true mean is below `average` + 1, as it is while no roll acts on another.
    pub(crate) fn is_bounded_by_average(&self) -> bool {
        let has_cat = self.main.iter().any(|step| step.gain == Gain::TimesWithLuck);
        let rolls_first = self.hook_matters || self.level_rolls > 0;
        !(has_cat || rolls_first || self.odds.reads_money || self.build.plasma)
    }

    /// Whether any card rolls dice when it scores.
    pub(crate) fn has_lucky_cards(&self) -> bool {
        self.cards.iter().flat_map(|card| &card.played.steps).any(|step| step.gain.is_random())
    }

    pub fn summary(
        &self,
        state: &State,
        play: &Play,
        held: &[Id],
        meter: Option<&Meter>,
    ) -> Summary {
        self.summary_over((state, play, held), -1.0, meter)
    }

    /// The mean score. If that is no more than `bar`, it may be any figure up to `bar`.
    pub(crate) fn mean(&self, made: Made, bar: f64, meter: Option<&Meter>) -> Figure {
        let Summary { score, is_exact, is_ceiling, work, .. } = self.summary_over(made, bar, meter);
        Figure { value: score, is_exact: is_exact || (is_ceiling && score <= bar), work }
    }

    fn summary_over(&self, made: Made, bar: f64, meter: Option<&Meter>) -> Summary {
        let quick = self.followed(made, 0.0, QUICK_WORK);
        if quick.is_exact {
            return quick;
        }
        let mut found = self.outlined(made);
        let is_settled = found.is_exact || (found.is_ceiling && found.score <= bar);
        let mut work = quick.work + found.work;
        if !is_settled && meter.is_some_and(Meter::follows_closely) {
            let close = self.followed(made, 0.0, CLOSE_WORK);
            work += close.work;
            found = if close.is_exact { close } else { found };
        }
        meter.inspect(|meter| meter.spend(work));
        Summary { work, ..found }
    }

    /// The chance of at least the `needed` score. An estimate is never 1.
    pub(crate) fn chance(&self, made: Made, needed: f64, meter: Option<&Meter>) -> Figure {
        let quick = self.followed(made, needed, QUICK_WORK);
        if quick.is_exact {
            return Figure { value: quick.chance, is_exact: true, work: quick.work };
        }
        let (least, most, steps) = self.ends(made);
        let mut work = quick.work + STEP_WORK * steps;
        let mut exact = (least >= needed || most < needed).then_some(f64::from(least >= needed));
        if exact.is_none() && meter.is_some_and(Meter::follows_closely) {
            let close = self.followed(made, needed, CLOSE_WORK);
            work += close.work;
            exact = close.is_exact.then_some(close.chance);
        }
        let value = exact.unwrap_or_else(|| {
            let scores = self.rolled(made, QUICK_WORK / (STEP_WORK * steps));
            work += STEP_WORK * steps * FEWEST_ROLLED + QUICK_WORK;
            let reaching = scores.iter().filter(|score| score.0 >= needed);
            reaching.map(|score| score.1).sum::<f64>().min(1.0 - 0.5 / real(scores.len()))
        });
        meter.inspect(|meter| meter.spend(work));
        Figure { value, is_exact: exact.is_some(), work }
    }

    /// By following every roll. Past `most_work` it is not exact, and only its `work` holds.
    fn followed(&self, made: Made, needed: f64, most_work: usize) -> Summary {
        let ((state, play, held), plasma) = (made, self.build.plasma);
        let (running, rolls) = self.average_counters(state, play, held);
        let ((chips, mult), score) = (running.balanced(plasma), running.score(plasma));
        let sure = Summary {
            chips,
            mult,
            score,
            least: score,
            most: score,
            chance: f64::from(score >= needed),
            is_exact: true,
            is_ceiling: true,
            work: 0,
        };
        if rolls == 0 {
            return sure;
        }
        let mut all = Summary { chips: 0.0, mult: 0.0, score: 0.0, most: 0.0, chance: 0.0, ..sure };
        all.least = f64::INFINITY;
        (all.is_exact, all.work) = self.each_branch(made, most_work, |running, p| {
            let ((chips, mult), score) = (running.balanced(plasma), running.score(plasma));
            all.chips += p * chips;
            all.mult += p * mult;
            all.score += p * score;
            all.chance += if score >= needed { p } else { 0.0 };
            (all.least, all.most) = (all.least.min(score), all.most.max(score));
        });
        let score = if all.least == all.most { all.least } else { tidy(all.score) };
        let chance = if all.least >= needed { 1.0 } else { all.chance };
        Summary { chance, chips: tidy(all.chips), mult: tidy(all.mult), score, ..all }
    }

    /// Visits each end of the play with its chance. Gives whether those were all, and the work.
    fn each_branch(
        &self,
        (state, play, held): Made,
        most_work: usize,
        mut visit: impl FnMut(&Running, f64),
    ) -> (bool, usize) {
        let (mut is_whole, mut work) = (true, 0);
        self.each_start(state, held, |chance, state, held, raised| {
            if is_whole {
                let left = most_work.saturating_sub(work).max(QUICK_WORK);
                let spread = self.spread((state, play, held), raised, left);
                for (running, p) in spread.branches.iter().filter(|end| chance * end.1 > 0.0) {
                    visit(running, chance * p);
                }
                is_whole = !spread.has_given_up();
                work += 100 + spread.work;
            }
        });
        (is_whole, work)
    }

    /// The least and the most that the play scores, and the steps that it took to find them.
    fn ends(&self, (state, play, held): Made) -> (f64, f64, usize) {
        let (mut least, mut most, mut steps) = (f64::INFINITY, 0.0_f64, 0);
        self.each_start(state, held, |_, state, held, raised| {
            let start = self.start(state, play, raised);
            let mut ends = Ends { worst: start, best: start, odds: self.odds, steps: 1 };
            self.run(state, play, held, &mut ends);
            least = least.min(ends.worst.score(self.build.plasma));
            most = most.max(ends.best.score(self.build.plasma));
            steps += ends.steps;
        });
        (least, most, steps)
    }

    /// With the means of the figures before they are rounded down.
    fn outlined(&self, made: Made) -> Summary {
        let ((state, play, held), (least, most, steps)) = (made, self.ends(made));
        let (mut means, mut is_ceiling, mut work) = ([0.0; 3], true, STEP_WORK * steps);
        self.each_start(state, held, |chance, state, held, raised| {
            let mut outline = Outline::new(self.start(state, play, raised), self.odds);
            self.run(state, play, held, &mut outline);
            for group in outline.groups.iter().filter(|group| chance * group.chance > 0.0) {
                for (sum, mean) in means.iter_mut().zip(group.means(self.build.plasma)) {
                    *sum += chance * group.chance * mean;
                }
            }
            is_ceiling &= outline.is_faithful;
            work += GROUP_WORK * outline.work;
        });
        let [chips, mult, score] = means.map(tidy);
        // `min` also replaces the NaN that an infinite mult can give.
        let (mult, score) = (mult.min(f64::INFINITY), score.min(most).max(least));
        let (chance, is_exact) = (0.0, least == most);
        Summary { chips, mult, score, least, most, chance, is_exact, is_ceiling, work }
    }

    /// The scores of about so many plays with dice, each with its share of the chance.
    fn rolled(&self, (state, play, held): Made, plays: usize) -> Vec<(f64, f64)> {
        let seed = play.scoring().iter().fold(0, |seed, &id| mix(seed ^ u64::from(id)));
        let (mut random, mut scores) = (Random::new(seed), Vec::new());
        let plays = plays.clamp(FEWEST_ROLLED, MOST_ROLLED);
        self.each_start(state, held, |chance, state, held, raised| {
            for _ in 0..plays {
                let running = self.start(state, play, raised);
                let mut dice = Dice { running, odds: self.odds, random: &mut random, rolls: 0 };
                self.run(state, play, held, &mut dice);
                scores.push((dice.running.score(self.build.plasma), chance / real(plays)));
            }
        });
        scores
    }

    /// Each score that the play can make, in order, with its chance. Of too many, a sample.
    pub fn distribution(&self, state: &State, play: &Play, held: &[Id]) -> Vec<(f64, f64)> {
        if play.is_refused {
            return vec![(0.0, 1.0)];
        }
        let (made, mut scores) = ((state, play, held), Vec::new());
        let note = |end: &Running, p| scores.push((end.score(self.build.plasma), p));
        if !self.each_branch(made, CLOSE_WORK, note).0 {
            scores = self.rolled(made, CLOSE_WORK / (STEP_WORK * self.ends(made).2));
        }
        scores.sort_by(|a, b| a.0.total_cmp(&b.0));
        let join = |same: &[(f64, f64)]| (same[0].0, same.iter().map(|score| score.1).sum());
        scores.chunk_by(|a, b| a.0 == b.0).map(join).collect()
    }

    /// The steps with the worst luck. The scorer must have been made to explain.
    pub fn explain(&self, state: &State, play: &Play, held: &[Id]) -> Vec<Explained> {
        let mut worst: Option<Explainer> = None;
        self.each_start(state, held, |_, state, held, raised| {
            let start = self.start(state, play, raised);
            let running = Running { chips: 0.0, mult: 0.0, ..start };
            let mut tally = Explainer { running, odds: self.odds, turn: None, steps: Vec::new() };
            tally.gain(Gain::Chips, start.chips, Source::Level);
            tally.gain(Gain::Mult, start.mult, Source::Level);
            self.run(state, play, held, &mut tally);
            let score = |tally: &Explainer| tally.running.score(self.build.plasma);
            if worst.as_ref().is_none_or(|worst| score(&tally) < score(worst)) {
                worst = Some(tally);
            }
        });
        worst.filter(|_| !play.is_refused).map(|tally| tally.steps).unwrap_or_default()
    }

    pub(crate) fn spread(&self, (state, play, held): Made, raised: i8, most_work: usize) -> Spread {
        let branches = vec![(self.start(state, play, raised), 1.0)];
        let mut spread = Spread { branches, odds: self.odds, work: 0, most_work };
        if !play.is_refused {
            self.run(state, play, held, &mut spread);
        }
        spread
    }

    /// Visits each way that The Hook and Space Jokers can go: its chance, the state, the cards
    /// still held, and the levels gained.
    fn each_start(
        &self,
        state: &State,
        held: &[Id],
        mut visit: impl FnMut(f64, &State, &[Id], i8),
    ) {
        let mut raise = |chance: f64, state: &State, held: &[Id]| {
            for (raised, p) in self.level_ups() {
                visit(chance * p, state, held, raised);
            }
        };
        if !self.hook_matters {
            return raise(1.0, state, held);
        }
        let pairs = hooked_pairs(held);
        for (taken, kept) in &pairs {
            let mut state = state.clone();
            self.count_discarded(&mut state, taken);
            raise(1.0 / real(pairs.len()), &state, kept);
        }
    }

    /// The levels that Space Jokers can add, with their chances.
    pub(crate) fn level_ups(&self) -> impl Iterator<Item = (i8, f64)> {
        let (p, rolls) = (self.odds.one_in(4.0), self.level_rolls.cast_signed());
        (0..=rolls).filter_map(move |wins| {
            let ways = (0..wins).fold(1.0, |w, n| w * f64::from(rolls - n) / f64::from(n + 1));
            let chance = ways * p.powi(wins.into()) * (1.0 - p).powi((rolls - wins).into());
            (chance > 0.0).then_some((wins, chance))
        })
    }
}

/// The equally likely ways for The Hook to take two cards: those taken, and those kept.
pub(crate) fn hooked_pairs(held: &[Id]) -> Vec<(Hand, Hand)> {
    if held.len() <= 2 {
        return vec![(held.into(), Hand::new())];
    }
    let split = |first: usize, second: usize| {
        let mut kept = Hand::from_slice(held);
        (Hand::from_slice(&[kept.remove(second), kept.remove(first)]), kept)
    };
    (0..held.len()).flat_map(|second| (0..second).map(move |first| split(first, second))).collect()
}

/// Rounds a sum of chances to 13 digits, so that equal means compare as equal.
fn tidy(mean: f64) -> f64 {
    let mut scale = 1.0;
    while mean > 0.0 && mean * scale < 1e12 {
        scale *= 10.0;
    }
    (mean * scale).round() / scale
}
