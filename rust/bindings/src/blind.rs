//! Balatro's rounds, and edits of its deck.

use everyhand_balatro::blind::{self, Advice, Effort, Player, Round};
use everyhand_balatro::{Scorer, edits};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::balatro::{BuildSpec, CardSpec, Job};
use crate::run::Run;

/// The Python class `RoundSpec`, read by attribute.
#[derive(FromPyObject)]
pub struct RoundSpec {
    build: BuildSpec,
    /// The face-up cards in hand, and then those unseen.
    cards: Vec<CardSpec>,
    face_up: usize,
    face_down: usize,
    forced: Option<usize>,
    hand_size: usize,
    needed: f64,
}

impl RoundSpec {
    fn round<'a>(&self, job: &'a Job) -> Round<'a> {
        let (mut hand, mut unseen) =
            (job.ids[..self.face_up].to_vec(), job.ids[self.face_up..].to_vec());
        hand.sort_unstable();
        unseen.sort_unstable();
        let Self { face_down, hand_size, needed, .. } = *self;
        let forced = self.forced.map(|at| job.ids[at]);
        Round {
            build: &job.build,
            kinds: &job.kinds,
            state: job.state.clone(),
            hand,
            face_down,
            unseen,
            hand_size,
            needed,
            forced,
        }
    }
}

#[pyclass(frozen, get_all)]
pub struct BalatroMove {
    is_play: bool,
    cards: Vec<usize>,
    held: Vec<usize>,
    face_down: usize,
    chance: f64,
    games: Option<usize>,
    is_tied: bool,
    score: Option<f64>,
    category: Option<usize>,
}

#[pyfunction]
pub fn balatro_advise(
    py: Python,
    round: RoundSpec,
    top: usize,
    budget: f64,
    seed: u64,
    run: Run,
) -> PyResult<Vec<BalatroMove>> {
    let job = Job::new(&round.build, &round.cards)?;
    let position = round.round(&job);
    let advice = run.watch(py, |control| position.advise(Effort { budget, seed, top }, control))?;
    let described = |Advice { choice, chance, games, is_tied, score, category }| {
        let mut cards = job.places(choice.cards.iter().chain(&choice.held).copied(), round.forced);
        let (held, is_play, face_down) =
            (cards.split_off(choice.cards.len()), choice.is_play, choice.face_down);
        BalatroMove { is_play, cards, held, face_down, chance, games, is_tied, score, category }
    };
    Ok(advice.into_iter().map(described).collect())
}

/// For the benchmark.
#[pyfunction]
pub fn balatro_rounds(
    py: Python,
    round: RoundSpec,
    player: (String, f64),
    games: usize,
    seed: u64,
    run: Run,
) -> PyResult<Vec<(bool, f64, f64)>> {
    let job = Job::new(&round.build, &round.cards)?;
    let player = match (player.0.as_str(), player.1) {
        ("advised", budget) => Player::Advised(Effort { budget, seed, top: 4 }),
        ("policy", _) => Player::Policy,
        ("best_hand", _) => Player::BestHand,
        ("flushes", _) => Player::Flushes,
        _ => return Err(PyValueError::new_err("unknown player")),
    };
    let round = round.round(&job);
    let records =
        run.watch(py, |control| blind::play_rounds(&round, player, games, seed, control))?;
    Ok(records.iter().map(|game| (game.is_won, game.advantage, game.later)).collect())
}

/// For training the simulated player. The result is the bytes of 32-bit floats.
#[pyfunction]
pub fn balatro_examples(
    py: Python,
    round: RoundSpec,
    weights: Vec<f32>,
    effort: (f64, u64),
    seed: u64,
    run: Run,
) -> PyResult<Vec<u8>> {
    let job = Job::new(&round.build, &round.cards)?;
    let round = round.round(&job);
    let rows = run.watch(py, |control| blind::examples(&round, &weights, effort, seed, control))?;
    Ok(rows.into_iter().flat_map(f32::to_le_bytes).collect())
}

/// `cards` has the deck, and then new cards. An edit is the places of an old and a new card.
#[pyfunction]
pub fn balatro_gains(
    py: Python,
    build: BuildSpec,
    cards: Vec<CardSpec>,
    sizes: (usize, usize),
    changes: Vec<(usize, Option<usize>)>,
    effort: (f64, u64),
    run: Run,
) -> PyResult<Vec<f64>> {
    let (Job { build, state, kinds, ids }, (deck, draw)) = (&Job::new(&build, &cards)?, sizes);
    let changes: Vec<_> = changes.iter().map(|&(old, new)| (old, new.map(|at| ids[at]))).collect();
    run.watch(py, |control| {
        edits::gains(
            (&Scorer::new(build, kinds, state), state),
            (&ids[..deck], draw),
            &changes,
            effort,
            control,
        )
    })
}
