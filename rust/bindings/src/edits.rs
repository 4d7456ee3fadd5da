//! Many edits of one deck, counted together. Each function gives `None` past a limit.

use everyhand_engine::grouped::edits::{self, Edit, Limits};
use everyhand_questions::Error;
use everyhand_questions::grouped::edits::{self as asked, Edited};
use pyo3::prelude::*;

use crate::convert::{JobSpec, category, unknown_code};
use crate::questions::Question;
use crate::run::Run;

#[pyfunction]
pub fn count_edits(
    py: Python,
    job: JobSpec,
    target: (Vec<u8>, usize),
    edits: Vec<Edit>,
    limits: (usize, u64),
    run: Run,
) -> PyResult<Option<Vec<u128>>> {
    let ((categories, size), (edges, products)) = (target, limits);
    let (job, limits) = (job.build()?, Limits { edges, products });
    let categories: Vec<_> =
        categories.into_iter().map(category).collect::<Option<_>>().ok_or_else(unknown_code)?;
    run.watch(py, |control| {
        edits::count_containing(&job, &categories, size, &edits, limits, control)
    })
}

#[pyfunction]
pub fn count_asked_edits(
    py: Python,
    question: &Question,
    asked: (Vec<usize>, Vec<usize>),
    edited: (Vec<usize>, Vec<Edit>, u128),
    limits: (usize, u64),
    run: Run,
) -> PyResult<Option<Vec<Vec<u128>>>> {
    let ((tests, deal), (deck, edits, most_draws), (edges, products)) = (asked, edited, limits);
    let (Question { program, pile }, limits) = (question, Limits { edges, products });
    let edited = Edited { deck: &deck, edits: &edits, most_draws };
    run.watch(py, |control| {
        match asked::count((program, pile), &tests, &deal, &edited, limits, control) {
            Err(Error::TooCostly | Error::Undefined) => Ok(None),
            counts => counts.map(Some),
        }
    })
}
