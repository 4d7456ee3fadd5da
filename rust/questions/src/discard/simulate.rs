//! Monte Carlo estimates of the policy's odds.
//!
//! The policy picks the first discards, on far more trials than it has in a game. Each is then
//! measured in games of its own, on the same deals, so their differences are less noisy than their
//! odds.

use std::cmp::Reverse;

use everyhand_engine::discard::{Choice, ranked};
use everyhand_runtime::{Control, Random, mix, ratio};

use super::cards::MergedCards;
use super::policy::Policy;
use crate::Result;

const MIN_GAMES: usize = 200;
const MAX_GAMES: usize = 1_000_000;
/// The trials in each round of the policy's halving, within a game.
const TRIALS: usize = 400;
/// The first discards get one such trial for so many steps of the budget.
const STEPS_PER_FIRST_TRIAL: u64 = 400;
const MOST_FIRST_TRIALS: usize = 1 << 22;

pub fn advise(
    cards: &MergedCards,
    discards: usize,
    steps: u64,
    seed: u64,
    control: &Control,
) -> Result<Vec<Choice>> {
    let pile: Vec<_> =
        (0..cards.pile.len()).flat_map(|kind| vec![kind; cards.pile[kind]]).collect();
    let mut first_discards = cards.first_discards();
    first_discards.sort_by_key(|thrown| Reverse(thrown.len()));
    let bits = |thrown: &Vec<usize>| thrown.iter().map(|place| 1 << place).sum();
    let masks: Vec<_> = first_discards.iter().map(bits).collect();
    let trials = usize::try_from(steps / STEPS_PER_FIRST_TRIAL)
        .map_or(MOST_FIRST_TRIALS, |trials| trials.clamp(TRIALS, MOST_FIRST_TRIALS));
    let mut policy = Policy::new(cards, mix(!seed), control)?;
    let picked = policy.best(&cards.hand, &masks, &pile, cards.round.top, trials)?;
    let steps = steps.saturating_sub(policy.judge.steps()).max(steps / 2) / picked.len() as u64;
    drop(policy);

    let later = discards - usize::from(cards.is_dealt());
    let choices = control.map(
        &picked,
        |_| 0,
        |&first| -> Result<_> {
            let control = control.subtask(ratio(1, picked.len()));
            let games = QuestionGames {
                cards,
                kept: cards.kept(&first_discards[first]),
                pile: &pile,
                later,
            };
            let (won, played) = games.play(steps, seed, &control)?;
            let (thrown, trials) = (first_discards[first].clone(), Some(played as u64));
            Ok(Choice { thrown, probability: ratio(won, played), trials })
        },
    )?;
    Ok(ranked(choices, cards.round.top))
}

/// The games that follow one first discard.
struct QuestionGames<'a> {
    cards: &'a MergedCards<'a>,
    kept: Vec<usize>,
    /// The kind of each card.
    pile: &'a [usize],
    /// The discards left after the first draw.
    later: usize,
}

impl QuestionGames<'_> {
    /// The games won, and those played.
    #[expect(clippy::cast_precision_loss, reason = "only shown on a progress bar")]
    fn play(&self, steps: u64, seed: u64, control: &Control) -> Result<(usize, usize)> {
        let mut policy = Policy::new(self.cards, mix(mix(!seed)), control)?;
        let (mut won, mut played) = (0, 0);
        while played < MIN_GAMES || (played < MAX_GAMES && policy.judge.steps() < steps) {
            let before = policy.judge.steps().min(steps);
            let random = Random::new(mix(mix(seed).wrapping_add(played as u64)));
            won += usize::from(self.wins(&mut policy, random)?);
            played += 1;
            let after = policy.judge.steps().min(steps);
            control.advance((after - before) as f64 / steps.max(1) as f64);
        }
        Ok((won, played))
    }

    fn wins(&self, policy: &mut Policy, mut random: Random) -> Result<bool> {
        let (mut hand, mut pile, mut discards) =
            (self.kept.clone(), self.pile.to_vec(), self.later);
        loop {
            policy.judge.spend(2);
            for _ in 0..self.cards.refill(hand.len(), pile.len()) {
                hand.push(pile.swap_remove(random.below(pile.len())));
            }
            let is_made = policy.judge.is_made(&hand)?;
            if is_made || discards == 0 || pile.is_empty() {
                return Ok(is_made);
            }
            policy.discard(&mut hand, &pile, TRIALS)?;
            discards -= 1;
        }
    }
}
