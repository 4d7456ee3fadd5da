//! Tries the policy's moves on the same shuffles, drops the worse half again and again, and then
//! measures the best on new shuffles.

use everyhand_runtime::{Control, Stopped, mix};

use super::game::Game;
use super::policy::{CONSOLATION, Care, Policy};
use super::{Advice, Effort, Move, Round, Scorers};
use crate::{WORK_A_SECOND, real, whole};

/// The shares of the budget. The rest goes on choosing the move.
const LEARNING: f64 = 0.2;
const MEASURING: f64 = 0.16;
/// More games of the best move, whose chance is the answer. Under a second, choosing comes first.
const SHARPENING: f64 = 0.22;
/// Trying n moves takes at least this many games times n squared.
const GAMES_A_MOVE: f64 = 40.0;
/// The network's opinion of a move counts for so many games.
const PRIOR_GAMES: f64 = 150.0;
const MOST_MOVES: usize = 24;
const BATCH: usize = 32;
const PILOT_GAMES: usize = 8;
const PILOT_MOVES: usize = 6;
const ROLL_WORK: usize = 15;
/// Standard errors within which two moves are too close to tell apart.
const TIED: f64 = 1.96;

/// For each game, how it ended: 1 for a win.
type Results = Vec<f32>;

pub struct Trial<'a> {
    pub round: &'a Round<'a>,
    pub policy: &'a Policy,
    pub care: Care,
    pub seed: u64,
}

pub fn advise(round: &Round, effort: Effort, control: &Control) -> Result<Vec<Advice>, Stopped> {
    let work = effort.brief() * WORK_A_SECOND;
    let policy = &Policy::learn(round, LEARNING * work, effort.seed, control)?;
    let (trial, scorers) = (
        Trial { round, policy, care: Care::Full, seed: mix(effort.seed ^ 1) },
        Scorers::new(round),
    );
    let mut moves = if round.is_dealt() {
        trial.policy.candidates(&Game::new(&scorers, 0))
    } else {
        vec![(Move::default(), 0.0)]
    };
    // A last play ends its games at once, and a move may keep or throw the cards that are slow.
    let is_uneven = round.state.hands == 1 || scorers.of(&round.state).has_lucky_cards();
    let affordable = |trial: &Trial| -> Result<f64, Stopped> {
        let mut slowest = 0;
        for (choice, _) in moves.iter().take(if is_uneven { PILOT_MOVES } else { 1 }) {
            control.check()?;
            let pilot = (0..PILOT_GAMES).map(|game| trial.play(&scorers, choice, game).1);
            slowest = slowest.max(pilot.sum::<usize>() / PILOT_GAMES);
        }
        Ok(work / (1_000.0 + real(slowest)))
    };
    // On a small budget, many rough games choose better than a few good ones.
    let contest =
        Trial { care: if effort.brief() < 1.0 { Care::Quick } else { Care::Full }, ..trial };
    let (games, contest_games) = (affordable(&trial)?, affordable(&contest)?);
    moves.truncate(
        whole((contest_games / GAMES_A_MOVE).sqrt())
            .clamp(effort.top.max(2), MOST_MOVES.max(effort.top)),
    );
    let rounds = moves.len().next_power_of_two().ilog2();
    let sharpening = SHARPENING * effort.brief().min(1.0);
    let choosing = if rounds == 0 { 0.0 } else { 1.0 - LEARNING - MEASURING - sharpening };
    let with_prior = |(choice, chance): (Move, f32)| (choice, PRIOR_GAMES * f64::from(chance));
    let mut ranked: Vec<_> = moves.into_iter().map(with_prior).collect();
    let (mut left, mut played) = (ranked.len(), 0);
    while left > 1 {
        let share = choosing / f64::from(rounds);
        let number = batches(contest_games * share / real(left));
        let moves: Vec<_> = ranked[..left].iter().map(|pair| &pair.0).collect();
        let results = contest.run(&moves, played..played + number, &control.subtask(share))?;
        for ((_, total), results) in ranked.iter_mut().zip(results) {
            *total += results.iter().map(|&end| f64::from(end)).sum::<f64>();
        }
        ranked[..left].sort_by(|a, b| b.1.total_cmp(&a.1));
        (left, played) = (left.div_ceil(2), played + number);
    }
    ranked.truncate(effort.top.max(1));
    let (share, moves): (_, Vec<_>) =
        (1.0 - LEARNING - choosing - sharpening, ranked.iter().map(|pair| &pair.0).collect());
    let number = batches(games * share / real(moves.len()));
    let mut results = trial.run(&moves, played..played + number, &control.subtask(share))?;
    let more = played + number..played + number + batches(games * sharpening);
    results[0].extend(trial.run(&moves[..1], more, &control.subtask(sharpening))?.concat());
    let (scorer, won) = (scorers.of(&round.state), |end: &f32| f64::from(*end == 1.0));
    let described = moves.iter().zip(&results).enumerate().map(|(place, (&choice, own))| {
        let gaps = || own.iter().zip(&results[0]).map(|(own, first)| won(first) - won(own));
        let (gap, squares): (f64, f64) = (gaps().sum(), gaps().map(|gap| gap * gap).sum());
        let chance = own.iter().map(won).sum::<f64>() / real(own.len());
        let is_tied = place > 0 && gap <= TIED * squares.sqrt();
        Advice {
            games: Some(own.len()),
            is_tied,
            ..round.described(&scorer, choice.clone(), chance)
        }
    });
    let mut advice: Vec<_> = described.collect();
    advice[1..].sort_by(|a, b| b.chance.total_cmp(&a.chance));
    Ok(advice)
}

fn batches(games: f64) -> usize {
    whole(games / real(BATCH)).max(1)
}

impl Trial<'_> {
    /// Plays each of the `batches` of shuffles with each of the moves.
    pub fn run(
        &self,
        moves: &[&Move],
        batches: std::ops::Range<usize>,
        control: &Control,
    ) -> Result<Vec<Results>, Stopped> {
        let share = 1.0 / real(batches.len());
        let by_worker = control.run_workers(batches, |queue| -> Result<_, Stopped> {
            let (scorers, mut done) = (Scorers::new(self.round), Vec::new());
            while let Some(batch) = queue.take() {
                let games = |&choice: &&Move| -> Result<Results, Stopped> {
                    let numbers = (0..BATCH).map(|game| PILOT_GAMES + batch * BATCH + game);
                    let end =
                        |number| control.check().map(|()| self.play(&scorers, choice, number).0);
                    numbers.map(end).collect()
                };
                done.push((batch, moves.iter().map(games).collect::<Result<Vec<_>, _>>()?));
                control.advance(share);
            }
            Ok(done)
        })?;
        let mut done: Vec<_> = by_worker.into_iter().flatten().collect();
        done.sort_unstable_by_key(|batch| batch.0);
        Ok((0..moves.len())
            .map(|at| done.iter().flat_map(|batch| &batch.1[at]).copied().collect())
            .collect())
    }

    /// How the game ends, and its work.
    fn play(&self, scorers: &Scorers, first: &Move, number: usize) -> (f32, usize) {
        let (mut game, mut work) = (Game::new(scorers, self.seed ^ mix(number as u64)), 0);
        if self.round.is_dealt() {
            game.make(first);
        }
        while !game.is_over() {
            let (choice, spent) = self.policy.choose(&game, self.care);
            game.make(&choice);
            work += spent;
        }
        work += ROLL_WORK * game.rolled;
        let consolation = CONSOLATION * (1.0 - game.needed / self.round.needed.min(1e300)).max(0.0);
        (super::policy::single(if game.is_won() { 1.0 } else { consolation }), work)
    }
}
