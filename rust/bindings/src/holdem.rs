//! The hold'em functions of `everyhand._core`.

use everyhand_holdem::{self as holdem, Card, Holding, Player, Shares, Spot, Strength};
use everyhand_holdem::{exact, simulate};
use numpy::{PyArray1, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::convert::{RowArray, raise, row_by_row, unknown_code};
use crate::run::Run;

/// Win, tie, equity and variance.
type PlainShares = (f64, f64, f64, f64);
type PlainRange = Vec<(u8, u8, f64)>;

/// Each player's range or `None`, the board and the dead cards.
#[derive(FromPyObject)]
pub struct SpotSpec(Vec<Option<PlainRange>>, Vec<u8>, Vec<u8>);

impl SpotSpec {
    fn build(&self) -> PyResult<Spot> {
        let holding = |&(first, second, weight): &(u8, u8, f64)| {
            Some(Holding { cards: [Card::at(first)?, Card::at(second)?], weight })
        };
        let player = |range: &Option<PlainRange>| match range {
            Some(range) => range.iter().map(holding).collect::<Option<_>>().map(Player::Range),
            None => Some(Player::Random),
        };
        let players = self.0.iter().map(player).collect::<Option<_>>().ok_or_else(unknown_code)?;
        Spot::new(players, &cards(&self.1)?, &cards(&self.2)?).map_err(raise)
    }
}

#[pyfunction]
pub fn holdem_rank(hand: &[u8]) -> PyResult<Strength> {
    holdem::strength(&cards(hand)?).map_err(raise)
}

#[pyfunction]
pub fn holdem_rank_rows<'py>(
    py: Python<'py>,
    array: RowArray<'py>,
    run: Run,
) -> PyResult<Bound<'py, PyArray1<u16>>> {
    let rows = array.rows()?;
    Ok(PyArray1::from_vec(py, run.watch(py, |control| holdem::rank_rows(rows, control))?))
}

#[pyfunction]
pub fn holdem_strengths<'py>(py: Python<'py>, board: &[u8]) -> PyResult<Bound<'py, PyArray1<u16>>> {
    Ok(PyArray1::from_vec(py, holdem::strengths(&cards(board)?).map_err(raise)?))
}

#[pyfunction]
pub fn holdem_costs(py: Python, spot: SpotSpec, run: Run) -> PyResult<(f64, f64)> {
    let spot = spot.build()?;
    run.watch(py, |control| {
        simulate::seconds_per_trial(&spot, control).map(|trial| (exact::seconds(&spot), trial))
    })
}

#[pyfunction]
pub fn holdem_exact(py: Python, spot: SpotSpec, run: Run) -> PyResult<(Vec<PlainShares>, u128)> {
    let spot = spot.build()?;
    let (shares, deals) = run.watch(py, |control| exact::equity(&spot, control))?;
    Ok((all_plain(shares), deals))
}

#[pyfunction]
pub fn holdem_simulate(
    py: Python,
    spot: SpotSpec,
    trials: u64,
    seed: u64,
    run: Run,
) -> PyResult<Vec<PlainShares>> {
    let spot = spot.build()?;
    run.watch(py, |control| simulate::equity(&spot, trials, seed, control)).map(all_plain)
}

#[pyfunction]
pub fn holdem_starting_hands(py: Python, run: Run) -> PyResult<Vec<PlainShares>> {
    run.watch(py, exact::starting_hands).map(all_plain)
}

#[pyfunction]
#[pyo3(signature = (hand, board, ranges, randoms, trials, seed))]
pub fn holdem_estimate(
    py: Python,
    hand: [u8; 2],
    board: &[u8],
    ranges: Option<PyReadonlyArray2<f32>>,
    randoms: u8,
    trials: u64,
    seed: u64,
) -> PyResult<PlainShares> {
    let own = cards(&hand)?;
    let mut players = vec![Player::Range(vec![Holding { cards: [own[0], own[1]], weight: 1.0 }])];
    if let Some(ranges) = &ranges {
        if ranges.shape()[1] != Card::PAIRS {
            return Err(PyValueError::new_err("a range is a row of 1,326 weights"));
        }
        players.extend(row_by_row(ranges)?.chunks(Card::PAIRS).map(weighted));
    }
    players.resize(players.len() + usize::from(randoms), Player::Random);
    let spot = Spot::new(players, &cards(board)?, &[]).map_err(raise)?;
    Ok(plain(py.detach(|| simulate::estimate(&spot, trials, seed)).map_err(raise)?[0]))
}

fn weighted(weights: &[f32]) -> Player {
    let holding = |(cards, &weight): (_, &f32)| Holding { cards, weight: weight.into() };
    Player::Range(Card::pairs().zip(weights).map(holding).collect())
}

fn cards(positions: &[u8]) -> PyResult<Vec<Card>> {
    positions.iter().copied().map(Card::at).collect::<Option<_>>().ok_or_else(unknown_code)
}

fn plain(shares: Shares) -> PlainShares {
    (shares.win, shares.tie, shares.equity, shares.variance)
}

fn all_plain(shares: Vec<Shares>) -> Vec<PlainShares> {
    shares.into_iter().map(plain).collect()
}
