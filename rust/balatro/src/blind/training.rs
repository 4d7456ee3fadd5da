//! Games for training the policy's network, and for telling whether new weights are better.
//!
//! The rounds given should have a target that is out of reach. It is replaced by a close one.

use everyhand_runtime::{Control, Random, Stopped, mix};

use super::game::SimulatedGame;
use super::policy::{Breadth, MoveChooser, MoveResult, Network, Policy};
use super::round::Scorers;
use super::{BlindRound, Move};

/// The moves of one position that are tried on the same shuffle.
pub const COMPARED_MOVES: usize = 4;
/// Each is picked from so many of the best.
const PICKED_AMONG: [usize; COMPARED_MOVES] = [1, 4, 8, usize::MAX];
/// The games that tell what a build can score.
const TARGET_GAMES: u64 = 8;

#[derive(Clone, Copy)]
pub struct TrainingGames {
    /// For fitting the policy to the build.
    pub work: f64,
    pub games: u64,
    pub seed: u64,
}

/// Each row has the inputs for a move, and then the chance of winning as it stood a move later.
/// Rows come in groups, of the chosen move and others that it beat.
pub fn examples(
    round: &BlindRound,
    network: &Network,
    TrainingGames { work, games, seed }: TrainingGames,
    control: &Control,
) -> Result<Vec<f32>, Stopped> {
    let (mut random, mut rows) = (Random::new(seed), Vec::new());
    let round = &with_close_target(round, network, &mut random, control)?;
    let (policy, scorers) =
        (Policy::learn(round, network, work, seed, control)?, Scorers::new(round));
    for number in 0..games {
        control.check()?;
        let mut game = SimulatedGame::new(&scorers, mix(seed) ^ number);
        while !game.is_over() {
            let (best, compared) = policy.with_candidates(&game, Breadth::Normal, |chooser| {
                (chooser.move_of(chooser.candidates[0]), moves_to_compare(chooser, &mut random))
            });
            for (choice, inputs) in compared {
                let mut next = game.clone();
                next.make(&choice);
                rows.extend(inputs);
                rows.push(chance_of_winning(&policy, &next));
            }
            game.make(&best);
        }
    }
    Ok(rows)
}

/// The games that each network wins, on the same shuffles and against a target that suits the
/// first.
pub fn compare(
    round: &BlindRound,
    networks: [&Network; 2],
    TrainingGames { work, games, seed }: TrainingGames,
    control: &Control,
) -> Result<[u64; 2], Stopped> {
    let round = &with_close_target(round, networks[0], &mut Random::new(seed), control)?;
    let mut policy = Policy::learn(round, networks[0], work, seed, control)?;
    let (scorers, mut wins) = (Scorers::new(round), [0; 2]);
    for (wins, network) in wins.iter_mut().zip(networks) {
        policy.network = network.clone();
        for number in 0..games {
            control.check()?;
            let mut game = SimulatedGame::new(&scorers, mix(!mix(seed)) ^ number);
            game.play_out(&policy, Breadth::Normal);
            *wins += u64::from(game.is_won());
        }
    }
    Ok(wins)
}

/// A whole group of moves with their inputs, or none.
fn moves_to_compare(chooser: &mut MoveChooser, random: &mut Random) -> Vec<(Move, Vec<f32>)> {
    // Little is learnt from a game that is all but decided.
    let chance = best_chance(chooser);
    if random.fraction() >= 0.05 + f64::from(12.0 * chance * (1.0 - chance)) {
        return Vec::new();
    }
    let (mut candidates, mut compared) = (chooser.candidates.clone(), Vec::new());
    while compared.len() < COMPARED_MOVES {
        if candidates.is_empty() {
            return Vec::new();
        }
        let among = PICKED_AMONG[compared.len()].min(candidates.len());
        let candidate = candidates.remove(random.below(among));
        if let MoveResult::GoesOn(inputs) = chooser.result_of(candidate) {
            compared.push((chooser.move_of(candidate), inputs.to_vec()));
        }
    }
    compared
}

fn best_chance(chooser: &MoveChooser) -> f32 {
    1.0 / (1.0 + (-chooser.candidates[0].log_odds).exp2())
}

/// In the network's opinion, unless the game is over.
fn chance_of_winning(policy: &Policy, game: &SimulatedGame) -> f32 {
    if game.is_over() {
        return f32::from(game.is_won());
    }
    policy.with_candidates(game, Breadth::Normal, |chooser| best_chance(chooser))
}

/// With a score that the build makes in some games, when it plays for all that it can get.
fn with_close_target<'a>(
    round: &BlindRound<'a>,
    network: &Network,
    random: &mut Random,
    control: &Control,
) -> Result<BlindRound<'a>, Stopped> {
    let (policy, scorers) = (Policy::learn(round, network, 0.0, 0, control)?, Scorers::new(round));
    let total = |seed| {
        let mut game = SimulatedGame::new(&scorers, seed);
        game.play_out(&policy, Breadth::Normal);
        round.needed - game.needed
    };
    let mut totals: Vec<_> = (0..TARGET_GAMES).map(total).collect();
    totals.sort_by(f64::total_cmp);
    let [low, high] = [1, 3].map(|quartile| 1.0 + totals[totals.len() * quartile / 4]);
    // From somewhat below the lower quartile to just above the upper one.
    let needed = low * (1.03 * high / low).min(4.0).powf(1.7 * random.fraction() - 0.6);
    Ok(BlindRound { needed, ..round.clone() })
}
