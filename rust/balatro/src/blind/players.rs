//! Whole rounds by the advice and by simpler players, to measure one against the others.

use everyhand_runtime::{Control, Stopped, mix};

use super::game::Game;
use super::goals::Deck;
use super::policy::{Care, Policy};
use super::simulate::Trial;
use super::{Effort, Move, Round, Scorers};
use crate::draws::without;
use crate::real;
use crate::score::{Hand, LARGEST_PLAY};

/// Batches of games that compare an advised move with the policy's own.
const COMPARING: usize = 8;
const LEARNING_WORK: f64 = 3e8;

#[derive(Clone, Copy)]
pub enum Player {
    /// Asks before every move.
    Advised(Effort),
    /// The player of the simulated games.
    Policy,
    /// Plays its best hand, with any spare cards that do no harm, and never discards.
    BestHand,
    /// Draws to its longest suit, with hands once the discards are gone, unless it can win now.
    Flushes,
}

#[derive(Default)]
pub struct Record {
    pub is_won: bool,
    /// The sum, over advised moves, of how much each beats the policy's move on new shuffles.
    ///
    /// Its mean is the advice's chance less the policy's, and it varies far less than wins do.
    pub advantage: f64,
    /// The part of it after the first move, which the first advice's chance leaves out.
    pub later: f64,
}

pub fn play_rounds(
    round: &Round,
    player: Player,
    games: usize,
    seed: u64,
    control: &Control,
) -> Result<Vec<Record>, Stopped> {
    let (policy, quiet) =
        (&Policy::learn(round, LEARNING_WORK, 0, control)?, &control.subtask(0.0));
    let play = |&number: &u64| -> Result<_, Stopped> {
        let (scorers, seed) = (Scorers::new(round), mix(mix(seed) ^ number));
        let (mut game, mut advantage, mut first) = (Game::new(&scorers, seed), 0.0, None);
        while !game.is_over() {
            let choice = match player {
                Player::Advised(effort) => {
                    let (round, seed) = (
                        &game.seen(),
                        mix(!seed ^ u64::from(game.state.hands + game.state.discards)),
                    );
                    let best = round.advise(Effort { seed, ..effort }, quiet)?.swap_remove(0);
                    let (own, trial) = (
                        policy.choose(&game, Care::Full).0,
                        Trial { round, policy, care: Care::Full, seed: mix(!seed) },
                    );
                    if own != best.choice {
                        let ends = trial.run(&[&best.choice, &own], 0..COMPARING, quiet)?;
                        let wins =
                            |at: usize| real(ends[at].iter().filter(|&&end| end == 1.0).count());
                        advantage += (wins(0) - wins(1)) / real(ends[0].len());
                    }
                    first = first.or(Some(advantage));
                    best.choice
                }
                Player::Policy => policy.choose(&game, Care::Full).0,
                Player::BestHand => policy.deck.best_play(&game, &policy.deck.prospects(&game)).1,
                Player::Flushes => draw_to_flush(&policy.deck, &game),
            };
            game.make(&choice);
        }
        control.advance(1.0 / real(games));
        Ok(Record { is_won: game.is_won(), advantage, later: advantage - first.unwrap_or(0.0) })
    };
    control.map(&(0..games as u64).collect::<Vec<_>>(), |_| 0, play)
}

fn draw_to_flush(deck: &Deck, game: &Game) -> Move {
    let (scorer, (score, best)) =
        (&*game.scorers.of(&game.state), deck.best_play(game, &deck.prospects(game)));
    let suited = |cards: &[_], suit: usize| -> Hand {
        cards
            .iter()
            .copied()
            .filter(|&id| scorer.card(id).shape.suits >> (4 * suit) & 1 == 1)
            .collect()
    };
    let suit =
        (0..4).max_by_key(|&suit| (suited(&game.hand, suit).len(), suited(&game.pile, suit).len()));
    let keep = suited(&game.hand, suit.unwrap_or(0));
    let mut thrown = without(&game.hand, &keep);
    thrown.sort_by_key(|&id| Some(id) != game.forced);
    thrown.truncate(LARGEST_PLAY);
    let is_last = game.state.hands + game.state.discards == 1;
    let is_stuck = thrown.is_empty() || game.forced.is_some_and(|card| !thrown.contains(&card));
    if score >= game.needed || keep.len() >= scorer.rules.run_length() || is_last || is_stuck {
        return best;
    }
    Move {
        is_play: game.state.discards == 0,
        held: without(&game.hand, &thrown),
        cards: thrown,
        face_down: 0,
    }
}
