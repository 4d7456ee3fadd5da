//! A decision tree that grows as the hands come.
//!
//! A node asks for one measure, and has a child for each of its values. A leaf holds the answer.
//! Hands hardly ever repeat, but `set(3)` sees only their ranks, and `flush` only their suits. So
//! each measure remembers its values by the counts of the cards that it can tell apart.

use std::array::from_fn;
use std::sync::{Mutex, PoisonError};

use everyhand_runtime::Control;
use everyhand_runtime::lanes::LANES;
use everyhand_runtime::rows::{Batch, BatchJudge, Rows};
use fearless_simd::Simd;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::program::{ExprId, Form, Known};
use crate::{Error, IndexMap, IndexSet, Judge, Pile, Program, Result, Value, narrow};

/// A measure remembers so many hands, in about 9 MB.
const MOST_REMEMBERED: usize = 400_000;
/// In place of a value's number.
const UNKNOWN: u32 = u32::MAX;
/// A tree with more branches starts again.
const MOST_BRANCHES: usize = 1 << 18;

pub fn classify(
    program: &Program,
    pile: &Pile,
    id: ExprId,
    (rows, parts): (Rows, &[usize]),
    control: &Control,
) -> Result<(Vec<Value>, Vec<u32>)> {
    let cards = pile.cards();
    assert!(cards.len() <= POSITIONS, "a deck has at most 1,000 cards");
    let part_of = (0..parts.len()).flat_map(|part| vec![part; parts[part]]);
    let forms: Vec<Vec<Form>> =
        part_of.map(|part| cards.iter().map(|forms| forms[part]).collect()).collect();
    let views = program.measures(&[id]).into_iter().map(|id| (id, keys(program, id, &forms)));
    let job = Job {
        program,
        id,
        views: views.collect(),
        forms,
        held: pile.held(),
        answers: Mutex::default(),
    };
    let indices = rows.answers::<_, Error>(cards.len(), control, || Tree::new(&job, control))?;
    let answers = job.answers.into_inner().unwrap_or_else(PoisonError::into_inner);
    Ok((answers.into_iter().collect(), indices))
}

struct Job<'a> {
    program: &'a Program,
    id: ExprId,
    /// The keys of each measure.
    views: IndexMap<ExprId, Option<Keys>>,
    /// By place in the row, and then by position.
    forms: Vec<Vec<Form>>,
    held: Vec<Form>,
    answers: Mutex<IndexSet<Value>>,
}

/// What a card adds to the key of its hand, by place in the row and then by position.
/// The length lets a mask replace the bounds check.
type Keys = Vec<[u64; POSITIONS]>;
const POSITIONS: usize = 1 << 10;

/// A key has a digit for each kind of card that the measure sees. None if it would overflow.
fn keys(program: &Program, measure: ExprId, forms: &[Vec<Form>]) -> Option<Keys> {
    let kinds = program.partition(&[measure]);
    let mut holders = IndexMap::<usize, IndexSet<usize>>::default();
    for (position, &form) in forms.iter().flat_map(|forms| forms.iter().enumerate()) {
        holders.entry(kinds[form]).or_default().insert(position);
    }
    // The measure ignores the cards of kind 0.
    let (mut digits, mut digit) = (FxHashMap::from_iter([(0, 0)]), 1_u64);
    for (&kind, positions) in holders.iter().filter(|&(&kind, _)| kind != 0) {
        digits.insert(kind, digit);
        digit = digit.checked_mul(positions.len().min(forms.len()) as u64 + 1)?;
    }
    let by_position =
        |forms: &Vec<Form>| from_fn(|at| forms.get(at).map_or(0, |&form| digits[&kinds[form]]));
    Some(forms.iter().map(by_position).collect())
}

#[inline]
fn key_of(by_place: &[[u64; POSITIONS]], row: &[u16]) -> u64 {
    let cards = by_place.iter().zip(&row[..by_place.len()]);
    cards.map(|(keys, &position)| keys[usize::from(position) % POSITIONS]).sum()
}

#[derive(Clone, Copy)]
enum Branch {
    /// The index of a node.
    Node(u32),
    /// The index of an answer.
    Leaf(u32),
}

struct Node {
    /// The values of the measures on the way here.
    known: Known,
    /// An index in the job's views.
    measure: usize,
    /// By the number of the measure's value.
    branches: Vec<Option<Branch>>,
}

/// One measure's values, numbered as they turn up.
#[derive(Default)]
struct Numbers {
    values: IndexSet<Value>,
    by_key: FxHashMap<u64, u32>,
}

struct Tree<'a> {
    job: &'a Job<'a>,
    control: &'a Control,
    judge: Judge<'a>,
    /// By index in the job's views.
    numbers: Vec<Numbers>,
    root: Branch,
    nodes: Vec<Node>,
    branches: usize,
    hand: Vec<Form>,
}

impl BatchJudge for Tree<'_> {
    /// An index in the job's answers.
    type Answer = u32;

    fn judge<S: Simd>(&mut self, _: S, batch: Batch, answers: &mut [u32]) {
        if self.branches > MOST_BRANCHES {
            *self = Self::new(self.job, self.control);
        }
        let lanes: [usize; LANES] = from_fn(|lane| lane);
        match self.root {
            Branch::Node(node) => self.visit(node, &lanes[..answers.len()], batch, answers),
            Branch::Leaf(answer) => answers.fill(answer),
        }
    }
}

impl<'a> Tree<'a> {
    fn new(job: &'a Job, control: &'a Control) -> Self {
        let mut tree = Self {
            job,
            control,
            judge: Judge::new(job.program, control),
            numbers: job.views.iter().map(|_| Numbers::default()).collect(),
            root: Branch::Node(0),
            nodes: Vec::new(),
            branches: 0,
            hand: job.held.clone(),
        };
        tree.root = tree.explore(Known::new());
        tree
    }

    /// Answers the rows in `lanes`. They go together, so that their waits for memory overlap.
    #[inline(never)]
    fn visit(&mut self, node: u32, lanes: &[usize], batch: Batch, answers: &mut [u32]) {
        let measure = self.nodes[node as usize].measure;
        let (mut keys, mut numbers) = ([0; LANES], [UNKNOWN; LANES]);
        let view = &self.job.views[measure];
        if let Some(by_place) = view {
            for (key, &lane) in keys.iter_mut().zip(lanes) {
                // A literal width unrolls the sum.
                *key = match by_place.len() {
                    5 => key_of(&by_place[..5], batch.row(lane)),
                    7 => key_of(&by_place[..7], batch.row(lane)),
                    _ => key_of(by_place, batch.row(lane)),
                };
            }
            let by_key = &self.numbers[measure].by_key;
            for (number, key) in numbers.iter_mut().zip(&keys[..lanes.len()]) {
                *number = by_key.get(key).map_or(UNKNOWN, |&number| number);
            }
        }
        let mut onward = SmallVec::<[(u32, usize); LANES]>::new();
        for ((&lane, &key), number) in lanes.iter().zip(&keys).zip(&mut numbers) {
            if *number == UNKNOWN {
                *number = self.measure_anew(measure, batch.row(lane), view.as_ref().map(|_| key));
            }
            let number = *number;
            let branch = self.nodes[node as usize].branches.get(number as usize).copied().flatten();
            match branch.unwrap_or_else(|| self.grow(node as usize, number as usize)) {
                Branch::Node(next) => onward.push((next, lane)),
                Branch::Leaf(answer) => answers[lane] = answer,
            }
        }
        onward.sort_unstable();
        for alike in onward.chunk_by(|a, b| a.0 == b.0) {
            let lanes: SmallVec<[_; LANES]> = alike.iter().map(|&(_, lane)| lane).collect();
            self.visit(alike[0].0, &lanes, batch, answers);
        }
    }

    /// The number of the measure's value for this row.
    #[inline(never)]
    fn measure_anew(&mut self, measure: usize, row: &[u16], key: Option<u64>) -> u32 {
        let Job { views, forms, held, .. } = self.job;
        self.hand.truncate(held.len());
        self.hand.extend(forms.iter().zip(row).map(|(forms, &at)| forms[usize::from(at)]));
        let Numbers { values, by_key } = &mut self.numbers[measure];
        let number =
            narrow(values.insert_full(self.judge.measure(views.keys()[measure], &self.hand)).0);
        if let Some(key) = key.filter(|_| by_key.len() < MOST_REMEMBERED) {
            by_key.insert(key, number);
        }
        number
    }

    #[cold]
    fn grow(&mut self, node: usize, number: usize) -> Branch {
        let Node { ref known, measure, .. } = self.nodes[node];
        let mut known = known.clone();
        known.push((self.job.views.keys()[measure], self.numbers[measure].values[number]));
        let branch = self.explore(known);
        let branches = &mut self.nodes[node].branches;
        let more = (number + 1).saturating_sub(branches.len());
        branches.resize(branches.len() + more, None);
        branches[number] = Some(branch);
        self.branches += more;
        branch
    }

    /// The answer that follows from these values, or a new node for the next measure that it needs.
    fn explore(&mut self, known: Known) -> Branch {
        let Job { program, id, views, answers, .. } = self.job;
        let mut needed = None;
        let value = program.evaluate(*id, &mut known.clone(), |measure| {
            needed = needed.or_else(|| views.get_index_of(&measure));
            0
        });
        let Some(measure) = needed else {
            let mut answers = answers.lock().unwrap_or_else(PoisonError::into_inner);
            return Branch::Leaf(narrow(answers.insert_full(value).0));
        };
        self.nodes.push(Node { known, measure, branches: Vec::new() });
        Branch::Node(narrow(self.nodes.len() - 1))
    }
}
