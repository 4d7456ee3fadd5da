//! A play's score over all its luck: the rolls of its steps, and those made before the first.

use super::tally::{Average, Explained, Explainer, Source, Spread, Tally};
use super::{Hand, Play, Running, Scorer};
use crate::build::State;
use crate::card::Id;
use crate::effect::Gain;
use crate::real;

/// With luck, `chips`, `mult` and `score` are means.
#[derive(Debug, Clone, Copy)]
pub struct Summary {
    pub chips: f64,
    pub mult: f64,
    pub score: f64,
    pub least: f64,
    pub most: f64,
    /// Of reaching the score that was asked about.
    pub(crate) chance: f64,
    /// False if the luck had too many outcomes to follow one by one.
    pub is_exact: bool,
    pub(crate) work: usize,
}

impl Scorer<'_> {
    /// The score if every roll gave its mean, and whether there was any.
    ///
    /// It leaves out The Hook and Space Joker, but reports them as luck.
    #[inline]
    pub fn average(&self, state: &State, play: &Play, held: &[Id]) -> (f64, bool) {
        let (running, is_random) = self.average_counters(state, play, held);
        (running.score(self.build.plasma), is_random)
    }

    #[inline]
    fn average_counters(&self, state: &State, play: &Play, held: &[Id]) -> (Running, bool) {
        if play.is_refused {
            return (Running::default(), false);
        }
        let is_random = self.hook_matters || self.level_rolls > 0;
        let mut tally = Average { running: self.start(state, play, 0), odds: self.odds, is_random };
        self.run(state, play, held, &mut tally);
        (tally.running, tally.is_random)
    }

    /// Whether the true mean is below `average` + 1, as it is while no roll acts on another.
    pub(crate) fn is_bounded_by_average(&self) -> bool {
        let has_cat = self.main.iter().any(|step| step.gain == Gain::TimesWithLuck);
        let rolls_first = self.hook_matters || self.level_rolls > 0;
        !(has_cat || rolls_first || self.odds.reads_money || self.build.plasma)
    }

    pub fn summary(&self, state: &State, play: &Play, held: &[Id], needed: f64) -> Summary {
        let plasma = self.build.plasma;
        let (running, is_random) = self.average_counters(state, play, held);
        let ((chips, mult), score) = (running.balanced(plasma), running.score(plasma));
        let sure = Summary {
            chips,
            mult,
            score,
            least: score,
            most: score,
            chance: f64::from(score >= needed),
            is_exact: true,
            work: 0,
        };
        if !is_random {
            return sure;
        }
        let mut all = Summary { chips: 0.0, mult: 0.0, score: 0.0, most: 0.0, chance: 0.0, ..sure };
        all.least = f64::INFINITY;
        self.each_start(state, held, |chance, state, held, raised| {
            let spread = self.spread(state, play, held, raised);
            for (running, p) in &spread.branches {
                let ((chips, mult), score) = (running.balanced(plasma), running.score(plasma));
                all.chips += chance * p * chips;
                all.mult += chance * p * mult;
                all.score += chance * p * score;
                all.chance += chance * p * f64::from(score >= needed);
                (all.least, all.most) = (all.least.min(score), all.most.max(score));
            }
            all.is_exact &= spread.is_exact;
            all.work += 100 + 4 * spread.work;
        });
        let score = if all.least == all.most { all.least } else { tidy(all.score) };
        let chance = if all.least >= needed { 1.0 } else { all.chance };
        Summary { chance, chips: tidy(all.chips), mult: tidy(all.mult), score, ..all }
    }

    /// Each score that the play can make, in order, with its chance.
    pub fn distribution(&self, state: &State, play: &Play, held: &[Id]) -> Vec<(f64, f64)> {
        if play.is_refused {
            return vec![(0.0, 1.0)];
        }
        let mut scores = Vec::new();
        self.each_start(state, held, |chance, state, held, raised| {
            let branches = self.spread(state, play, held, raised).branches;
            scores
                .extend(branches.iter().map(|(end, p)| (end.score(self.build.plasma), chance * p)));
        });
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

    pub(crate) fn spread(&self, state: &State, play: &Play, held: &[Id], raised: i8) -> Spread {
        let branches = vec![(self.start(state, play, raised), 1.0)];
        let mut spread = Spread { branches, odds: self.odds, is_exact: true, work: 0 };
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
