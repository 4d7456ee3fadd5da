//! `everyhand._core`: converts arguments, releases the GIL, and passes on progress and Ctrl-C.
//!
//! Design decisions:
//!
//! - **Only this crate knows Python.** It holds no card logic, and the others build without `PyO3`.
//! - **Plain values cross over**: card codes, tuples and arrays. Text and tables stay in Python.
//! - **A long job runs on its own thread.** Python handles signals only on the main thread, so the
//!   caller waits there and wakes regularly to check for them and to report progress.

#![expect(clippy::needless_pass_by_value, reason = "PyO3 hands over its arguments")]

mod balatro;
mod blind;
mod convert;
mod edits;
mod holdem;
mod questions;
mod redraw;
mod run;
mod scripts;
mod steady;

use pyo3::prelude::*;

#[pymodule]
mod _core {
    use everyhand_engine::discard::{self, Round};
    use everyhand_engine::enumerate::{self, Simd};
    use everyhand_engine::{self as engine, grouped};
    use numpy::PyArray1;
    use pyo3::prelude::*;
    use pyo3::types::PyList;

    use crate::convert::{
        Advice, Counts, JobSpec, RowArray, advice, counts, questions_of, raise, simd_named,
    };
    use crate::run::Run;

    #[pymodule_export]
    use crate::balatro::{
        BalatroJoker, BalatroPlay, BalatroStep, balatro_acting, balatro_best, balatro_count,
        balatro_explain, balatro_jokers, balatro_outcomes, balatro_score,
    };

    #[pymodule_export]
    use crate::blind::{
        BalatroMove, BalatroNetwork, balatro_advise, balatro_compare, balatro_examples,
        balatro_gains, balatro_network, balatro_prospects, balatro_rounds,
    };
    #[pymodule_export]
    use crate::steady::balatro_totals;

    #[pymodule_export]
    use crate::convert::TooCostly;

    #[pymodule_export]
    use crate::scripts::{Script, ScriptError};

    #[pymodule_export]
    use crate::edits::{count_asked_edits, count_edits};

    #[pymodule_export]
    use crate::holdem::{
        holdem_costs, holdem_estimate, holdem_exact, holdem_rank, holdem_rank_rows,
        holdem_simulate, holdem_starting_hands, holdem_strengths,
    };

    #[pymodule_export]
    use crate::questions::{Listing, Question};

    #[pymodule_export]
    use crate::redraw::Redraw;

    #[pymodule_export]
    const HOLDEM_FLOORS: [u16; 10] = everyhand_holdem::FLOORS;

    #[pymodule_export]
    const STRENGTH_LEVEL_SHIFT: usize = engine::strength::LEVEL_SHIFT;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Respects affinity masks and container quotas.
    #[pyfunction]
    fn usable_cores() -> usize {
        std::thread::available_parallelism().map_or(1, usize::from)
    }

    #[pyfunction]
    fn simd_paths() -> Vec<&'static str> {
        Simd::available().into_iter().map(Simd::name).collect()
    }

    #[pyfunction]
    fn count_grouped(
        py: Python,
        job: JobSpec,
        sizes: Vec<usize>,
        run: Run,
    ) -> PyResult<Vec<Counts>> {
        let job = job.build()?;
        run.watch(py, |control| grouped::count(&job, &sizes, control)).map(counts)
    }

    #[pyfunction]
    fn count_enumerated(
        py: Python,
        job: JobSpec,
        sizes: Vec<usize>,
        simd: &str,
        run: Run,
    ) -> PyResult<Vec<Counts>> {
        let (job, simd) = (job.build()?, simd_named(simd)?);
        run.watch(py, |control| enumerate::count(&job, &sizes, simd, control)).map(counts)
    }

    #[pyfunction]
    fn enumeration_seconds(
        py: Python,
        job: JobSpec,
        sizes: Vec<usize>,
        simd: &str,
    ) -> PyResult<f64> {
        let (job, simd) = (job.build()?, simd_named(simd)?);
        py.detach(|| enumerate::estimated_seconds(&job, &sizes, simd)).map_err(raise)
    }

    #[pyfunction]
    #[pyo3(signature = (job, hand_size, questions, top, budget, seed, run, found=None))]
    #[expect(clippy::too_many_arguments, reason = "one call carries the whole round")]
    fn advise(
        py: Python,
        job: JobSpec,
        hand_size: usize,
        questions: Vec<(Vec<u8>, usize)>,
        top: usize,
        budget: f64,
        seed: u64,
        run: Run,
        found: Option<Py<PyList>>,
    ) -> PyResult<Vec<Vec<Advice>>> {
        let (job, questions) = (job.build()?, questions_of(&questions)?);
        let round = Round { job: &job, hand_size, top, budget, seed, simd: Simd::available()[0] };
        // The progress callback can show these early. One that is lost still comes at the end.
        let tell = |index: usize, choices: &[discard::Choice]| {
            if let Some(found) = &found {
                let answer = (index, advice(vec![choices.to_vec()]).remove(0));
                Python::attach(|py| found.bind(py).append(answer).ok());
            }
        };
        run.watch(py, |control| discard::advise(&round, &questions, &tell, control)).map(advice)
    }

    #[pyfunction]
    fn classify<'py>(
        py: Python<'py>,
        job: JobSpec,
        array: RowArray<'py>,
        run: Run,
    ) -> PyResult<Bound<'py, PyArray1<u8>>> {
        let (job, rows) = (job.build()?, array.rows()?);
        let best = run.watch(py, |control| engine::classify(&job, rows, control))?;
        Ok(PyArray1::from_vec(py, best))
    }

    #[pyclass]
    struct Draws(engine::Draws);

    #[pymethods]
    impl Draws {
        #[new]
        fn new(deck: u16, size: u16) -> Self {
            Self(engine::Draws::new(deck, size))
        }

        fn take<'py>(&mut self, py: Python<'py>, rows: usize) -> Bound<'py, PyArray1<u16>> {
            PyArray1::from_vec(py, py.detach(|| self.0.take(rows)))
        }
    }
}
