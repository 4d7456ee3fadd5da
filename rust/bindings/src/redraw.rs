//! A draw poker game: its categories under best holds, and the holds of one hand.

use everyhand_questions::Query;
use everyhand_questions::grouped::redraw::{self, Game, Tables};
use pyo3::prelude::*;

use crate::questions::Question;
use crate::run::Run;

/// The question, its condition and its answer, how many categories it has, and the hand's size.
type GameSpec<'py> = (PyRef<'py, Question>, (usize, usize), usize, usize);

fn with_game<T>(spec: &GameSpec, work: impl FnOnce(&Game) -> T) -> T {
    let (ref question, (given, answer), categories, size) = *spec;
    let query = &Query { given, answers: vec![answer] };
    work(&Game { program: &question.program, pile: &question.pile, query, categories, size })
}

#[pyclass(frozen)]
pub struct Redraw(Tables);

#[pymethods]
impl Redraw {
    #[staticmethod]
    fn of(
        py: Python,
        game: GameSpec,
        swaps: Vec<Vec<u16>>,
        limit: u64,
        run: Run,
    ) -> PyResult<Option<Self>> {
        let tables = with_game(&game, |game| {
            run.watch(py, |control| Tables::new(game, &swaps, (limit, control)))
        });
        Ok(tables?.map(Self))
    }

    #[staticmethod]
    fn holds(
        py: Python,
        game: GameSpec,
        hand: Vec<u16>,
        limit: u64,
        run: Run,
    ) -> PyResult<Option<Vec<Vec<u128>>>> {
        with_game(&game, |game| {
            run.watch(py, |control| redraw::holds(game, &hand, (limit, control)))
        })
    }

    fn price(&self, py: Python, pays: Vec<i128>, run: Run) -> PyResult<Vec<i128>> {
        run.watch(py, |control| self.0.price(&pays, control))
    }
}
