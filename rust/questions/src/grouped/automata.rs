//! The automata that diagrams are built from: one for each measure, and one for arithmetic.
//!
//! Each keeps as little as it can. `shape(suit)`, read suit by suit, keeps the sizes of the
//! finished suits in order and the size of the current one: after four spades, two hearts and one
//! diamond, that is `[4, 2]` and `1`.

use std::sync::{Mutex, PoisonError};

use everyhand_runtime::binomial;
use smallvec::{Array, SmallVec, smallvec};

use super::diagram::{Automaton, Diagram, Move, Node, Space, Step};
use super::family::{Families, Family};
use crate::program::{ExprId, Form};
use crate::{Judge, Op, Statistic, UNDEFINED, Value};

fn heap<A: Array>(items: &SmallVec<A>) -> usize {
    if items.spilled() { items.capacity() * size_of::<A::Item>() } else { 0 }
}

pub struct Constant(pub Value);

impl Automaton for Constant {
    type State = ();

    fn start(&self, _: usize) {}

    fn step(&self, (): &(), _: Move) -> Step<()> {
        Step::Done(self.0)
    }

    fn finish(&self, (): &()) -> Value {
        self.0
    }
}

/// The product construction, which Bryant calls *apply*: runs the operands' diagrams side by side.
pub struct Product<'a> {
    pub op: Op,
    pub operands: Vec<&'a Diagram<'a>>,
}

impl Product<'_> {
    fn settle(&self, mut nodes: [Node; 3]) -> Step<[Node; 3]> {
        let value = |index: usize| self.operands[index].value(nodes[index]);
        match (self.op, value(0)) {
            (_, Some(UNDEFINED)) => return Step::Done(UNDEFINED),
            (Op::If, Some(condition)) => {
                let (branch, other) = if condition == 0 { (2, 1) } else { (1, 2) };
                if let Some(value) = value(branch) {
                    return Step::Done(value);
                }
                nodes[other] = Node::IGNORED;
            }
            (op, Some(left)) => {
                if let Some(right) = value(1) {
                    return Step::Done(op.apply(left, right));
                }
            }
            (_, None) => {}
        }
        Step::Go(nodes)
    }

    fn each(&self, node: impl Fn(usize, &Diagram) -> Node) -> [Node; 3] {
        std::array::from_fn(|at| self.operands.get(at).map_or(Node::IGNORED, |of| node(at, of)))
    }
}

impl Automaton for Product<'_> {
    type State = [Node; 3];

    fn start(&self, root: usize) -> Self::State {
        self.each(|_, operand| operand.roots[root])
    }

    fn step(&self, nodes: &Self::State, at: Move) -> Step<Self::State> {
        self.settle(self.each(|index, operand| operand.child(nodes[index], at)))
    }

    fn finish(&self, nodes: &Self::State) -> Value {
        match self.settle(*nodes) {
            Step::Done(value) => value,
            Step::Go(_) => unreachable!("with no cards left, every operand is at a terminal"),
        }
    }
}

pub struct Sum {
    /// By level: its value, and the largest value after it.
    values: Vec<(Option<i64>, Option<i64>)>,
    top: usize,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct PartialSum {
    /// The values that are sure to count.
    total: i64,
    /// How many more may count.
    room: usize,
    /// Ascending values that count unless larger ones come.
    candidates: SmallVec<[i64; 2]>,
}

impl Sum {
    pub fn new(values: &[Option<i64>], top: usize, space: &Space) -> Self {
        let mut values: Vec<_> = space.levels.iter().map(|at| (values[at.form], None)).collect();
        for level in (1..values.len()).rev() {
            values[level - 1].1 = values[level].0.max(values[level].1);
        }
        Self { values, top }
    }
}

impl Automaton for Sum {
    type State = PartialSum;

    fn start(&self, _: usize) -> PartialSum {
        PartialSum { total: 0, room: self.top, candidates: SmallVec::new() }
    }

    fn step(&self, state: &PartialSum, at: Move) -> Step<PartialSum> {
        let (PartialSum { mut total, mut room, mut candidates }, (value, later)) =
            (state.clone(), self.values[at.level]);
        if let Some(value) = value {
            let place = candidates.partition_point(|&other| other < value);
            candidates.insert_many(place, std::iter::repeat_n(value, at.copies));
            candidates.drain(..candidates.len().saturating_sub(room));
        }
        while let Some(&largest) =
            candidates.last().filter(|&&v| room > at.left || Some(v) >= later)
        {
            (total, room) = (total + largest, room - 1);
            candidates.pop();
        }
        candidates.shrink_to_fit();
        if room == 0 || later.is_none() {
            return Step::Done(total.into());
        }
        Step::Go(PartialSum { total, room: room.min(at.left + candidates.len()), candidates })
    }

    fn finish(&self, state: &PartialSum) -> Value {
        state.total.into()
    }

    fn weight(state: &PartialSum) -> usize {
        heap(&state.candidates)
    }
}

pub struct Groups {
    /// By level: its key, and whether no later level has that key.
    keys: Vec<Option<(u16, bool)>>,
    statistic: Statistic,
}

/// Each group's key and size, in order. A group that can grow no more has the key `CLOSED`.
type Sizes = SmallVec<[(u16, u16); 8]>;

const CLOSED: u16 = u16::MAX;

fn short(number: usize) -> u16 {
    u16::try_from(number).expect("there are fewer than 65,535 cards and forms")
}

impl Groups {
    pub fn new(keys: &[Option<usize>], statistic: Statistic, space: &Space) -> Self {
        let mut seen = crate::IndexSet::default();
        let mut key = |form: usize| keys[form].map(|key| seen.insert_full(key));
        let backwards = space.levels.iter().rev().map(|level| key(level.form));
        let mut keys: Vec<_> = backwards.map(|key| key.map(|(k, last)| (short(k), last))).collect();
        keys.reverse();
        Self { keys, statistic }
    }
}

impl Automaton for Groups {
    type State = Sizes;

    fn start(&self, _: usize) -> Sizes {
        Sizes::new()
    }

    fn step(&self, state: &Sizes, at: Move) -> Step<Sizes> {
        let mut sizes = state.clone();
        if let Some((key, is_last)) = self.keys[at.level] {
            let open = sizes.iter().position(|&(other, _)| other == key);
            let mut size = open.map_or(0, |index| sizes.remove(index).1) + short(at.copies);
            if self.statistic == Statistic::Distinct {
                size = size.min(1);
            }
            if size > 0 {
                let group = (if is_last { CLOSED } else { key }, size);
                sizes.insert(sizes.partition_point(|&other| other < group), group);
            }
            if let ([.., (CLOSED, _), (CLOSED, _)], Statistic::Most) = (&sizes[..], self.statistic)
            {
                sizes.remove(sizes.len() - 2);
            }
        }
        Step::Go(sizes)
    }

    fn finish(&self, state: &Sizes) -> Value {
        let mut sizes: SmallVec<[usize; 16]> = state.iter().map(|&(_, size)| size.into()).collect();
        sizes.sort_unstable_by(|a, b| b.cmp(a));
        self.statistic.of(&sizes)
    }

    fn weight(state: &Sizes) -> usize {
        heap(state)
    }
}

/// The subset construction: a state holds every remainder that a pattern may still be waiting for.
pub struct Has<'a> {
    pub families: &'a Families<'a>,
    pub space: &'a Space,
    /// One for each list of patterns.
    pub roots: Vec<Family>,
}

/// The last list that has been made, and the remainders of later lists, each with its number.
type Remainders = (u32, SmallVec<[(u32, Family); 6]>);

impl Automaton for Has<'_> {
    type State = Remainders;

    fn start(&self, _: usize) -> Remainders {
        (0, (1..).zip(self.roots.iter().copied()).collect())
    }

    fn step(&self, &(mut made, ref waiting): &Remainders, at: Move) -> Step<Remainders> {
        let mut next: SmallVec<[_; 32]> = SmallVec::new();
        for &(list, family) in waiting {
            let form = self.space.levels[at.level].form;
            for (_, rest) in self.families.remainders(family, form, at) {
                if self.families.fewest(rest) == 0 {
                    made = made.max(list);
                }
                next.push((list, rest));
            }
        }
        next.retain(|&mut (list, _)| list > made);
        next.sort_unstable();
        next.dedup();
        if next.is_empty() {
            return Step::Done(made.into());
        }
        Step::Go((made, SmallVec::from_slice(&next)))
    }

    fn finish(&self, (made, _): &Remainders) -> Value {
        (*made).into()
    }

    fn weight(state: &Remainders) -> usize {
        heap(&state.1)
    }
}

/// As [`Has`], but each remainder comes with the number of subsets that have led to it.
pub struct Ways<'a> {
    pub families: &'a Families<'a>,
    pub space: &'a Space,
    pub root: Family,
}

impl Automaton for Ways<'_> {
    type State = SmallVec<[(Family, Value); 2]>;

    fn start(&self, _: usize) -> Self::State {
        smallvec![(self.root, 1)]
    }

    fn step(&self, state: &Self::State, at: Move) -> Step<Self::State> {
        let mut next: SmallVec<[(Family, Value); 32]> = SmallVec::new();
        for &(family, ways) in state {
            let form = self.space.levels[at.level].form;
            for (taken, rest) in self.families.remainders(family, form, at) {
                let choices = binomial(at.copies, taken).and_then(|n| Value::try_from(n).ok());
                next.push((rest, Op::Multiply.apply(ways, choices.unwrap_or(UNDEFINED))));
            }
        }
        next.sort_unstable_by_key(|&(family, _)| family);
        next.dedup_by(|(family, ways), (first, total)| {
            let is_same = family == first;
            if is_same {
                *total = Op::Add.apply(*total, *ways);
            }
            is_same
        });
        Step::Go(SmallVec::from_slice(&next))
    }

    fn finish(&self, state: &Self::State) -> Value {
        let made = state.iter().filter(|&&(family, _)| self.families.fewest(family) == 0);
        made.fold(0, |total, &(_, ways)| Op::Add.apply(total, ways))
    }

    fn weight(state: &Self::State) -> usize {
        heap(state)
    }
}

/// For a measure that has no automaton of its own. It keeps every card, and judges the whole hand.
pub struct Judged<'a> {
    pub id: ExprId,
    pub judge: Mutex<Judge<'a>>,
    /// By level: its form, unless the measure ignores it.
    pub forms: Vec<Option<Form>>,
}

impl Automaton for Judged<'_> {
    type State = SmallVec<[u16; 8]>;

    fn start(&self, _: usize) -> Self::State {
        SmallVec::new()
    }

    fn step(&self, state: &Self::State, at: Move) -> Step<Self::State> {
        let mut cards = state.clone();
        if let Some(form) = self.forms[at.level] {
            cards.extend(std::iter::repeat_n(short(form), at.copies));
        }
        Step::Go(cards)
    }

    fn finish(&self, state: &Self::State) -> Value {
        let cards: SmallVec<[Form; 16]> = state.iter().map(|&form| form.into()).collect();
        self.judge.lock().unwrap_or_else(PoisonError::into_inner).value(self.id, &cards)
    }

    fn weight(state: &Self::State) -> usize {
        heap(state)
    }
}
