//! Examples for training the policy's network.

use everyhand_runtime::{Control, Random, Stopped, mix};

use super::game::Game;
use super::policy::{Care, Network, Policy};
use super::{Round, Scorers};

/// The moves of one position that are tried on the same shuffle.
const COMPARED: usize = 4;
/// Each is picked from so many of the best.
const AMONG: [usize; COMPARED] = [1, 4, 8, usize::MAX];
const TRIAL_GAMES: u64 = 8;

/// Plays games with these weights, after `work` spent on learning the build. The round's target
/// should be out of reach, and is replaced by a close one.
///
/// Each row has the inputs for a move, and then the chance of winning as it stood a move later.
/// Rows come in groups, of the chosen move and others that it beat.
pub fn examples(
    round: &Round,
    weights: &[f32],
    (work, games): (f64, u64),
    seed: u64,
    control: &Control,
) -> Result<Vec<f32>, Stopped> {
    let (mut random, mut rows) = (Random::new(seed), Vec::new());
    let round = &Round { needed: close_target(round, &mut random, control)?, ..round.clone() };
    let (mut policy, scorers) = (Policy::learn(round, work, seed, control)?, Scorers::new(round));
    policy.network = Network::new(weights.iter().copied());
    let chance = |log_odds: f32| 1.0 / (1.0 + (-log_odds).exp2());
    let outlook = |game: &Game| {
        if game.is_over() {
            return f32::from(game.is_won());
        }
        policy.weigh(game, Care::Full, |chooser| chance(chooser.choices[0].log_odds))
    };
    for number in 0..games {
        control.check()?;
        let mut game = Game::new(&scorers, mix(seed) ^ number);
        while !game.is_over() {
            let (best, tried) = policy.weigh(&game, Care::Full, |chooser| {
                let (mut choices, mut tried) = (chooser.choices.clone(), Vec::new());
                let (best, now) = (chooser.carry_out(choices[0]), chance(choices[0].log_odds));
                // Little is learnt from a game that is all but decided.
                let is_useful = random.fraction() < 0.05 + f64::from(12.0 * now * (1.0 - now));
                while is_useful && tried.len() < COMPARED && !choices.is_empty() {
                    let among = AMONG[tried.len()].min(choices.len());
                    let choice = choices.remove(random.below(among));
                    tried
                        .extend(chooser.inputs(choice).map(|row| (row, chooser.carry_out(choice))));
                }
                (best, tried)
            });
            for (inputs, choice) in tried.iter().filter(|_| tried.len() == COMPARED) {
                let mut next = game.clone();
                next.make(choice);
                rows.extend(inputs.iter().copied().chain([outlook(&next)]));
            }
            game.make(&best);
        }
    }
    Ok(rows)
}

/// A score that the build makes in some games, when it plays for all that it can get.
fn close_target(round: &Round, random: &mut Random, control: &Control) -> Result<f64, Stopped> {
    let (policy, scorers) = (Policy::learn(round, 0.0, 0, control)?, Scorers::new(round));
    let total = |seed| {
        let mut game = Game::new(&scorers, seed);
        while !game.is_over() {
            game.make(&policy.choose(&game, Care::Full).0);
        }
        round.needed - game.needed
    };
    let mut totals: Vec<_> = (0..TRIAL_GAMES).map(total).collect();
    totals.sort_by(f64::total_cmp);
    let [low, high] = [1, 3].map(|quarter| 1.0 + totals[totals.len() * quarter / 4]);
    Ok(low * (1.03 * high / low).min(4.0).powf(1.7 * random.fraction() - 0.6))
}
