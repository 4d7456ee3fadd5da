//! Partial evaluation: what is left to know of a query once some of its measures are known.
//!
//! Of `a > b and a > c`, once `a` is 7 and `b` is 3, all that matters is that the first test held
//! and that `a` is 7. Had `b` been 9, the answer would be known, and `c` need never be asked. So
//! deals that agree on what still matters can be counted together.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::program::ExprId;
use crate::{Expr, IndexSet, Op, Program, Query, UNDEFINED, Value, narrow};

/// The known expressions that can still affect the answers, ascending, with their values.
pub(crate) type Facts = SmallVec<[(ExprId, Value); 3]>;

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// The condition fails.
    Excluded,
    Answered(Vec<Value>),
    /// The first expression that is wanted and can be asked now, if there is one.
    Open(Option<ExprId>),
}

pub(crate) struct Simplifier<'a> {
    program: &'a Program,
    query: &'a Query,
    needed: Vec<ExprId>,
    /// By expression: whether it can be undefined, so that it matters even where its value does not.
    may_fail: Vec<bool>,
    values: Vec<Option<Value>>,
}

impl<'a> Simplifier<'a> {
    pub fn new(program: &'a Program, query: &'a Query) -> Self {
        let needed = program.needed(&query.roots().collect::<Vec<_>>(), false);
        let mut may_fail = vec![false; program.exprs.len()];
        for &id in &needed {
            if let Expr::Apply(op, operands) = &program.exprs[id] {
                may_fail[id] = matches!(op, Op::Multiply | Op::Divide | Op::Remainder)
                    || operands.iter().any(|&operand| may_fail[operand]);
            }
        }
        Self { program, query, needed, may_fail, values: vec![None; program.exprs.len()] }
    }

    /// What matters of these facts, and where they leave the query.
    pub fn simplified(
        &mut self,
        facts: impl Iterator<Item = (ExprId, Value)>,
        can_ask: &impl Fn(ExprId) -> bool,
    ) -> (Facts, Verdict) {
        self.work_out(facts);
        let (mut facts, mut wanted) = (Facts::new(), None);
        let given = self.values[self.query.given];
        if given == Some(0) {
            facts.push((self.query.given, 0));
            return (facts, Verdict::Excluded);
        }
        let mut waiting: SmallVec<[ExprId; 16]> = self.query.roots().collect();
        waiting.reverse();
        let mut seen = SmallVec::<[bool; 64]>::from_elem(false, self.values.len());
        while let Some(id) = waiting.pop() {
            if std::mem::replace(&mut seen[id], true) {
                continue;
            }
            match (&self.program.exprs[id], self.values[id]) {
                (Expr::Constant(_), _) => {}
                (_, Some(value)) => facts.push((id, value)),
                _ if can_ask(id) => wanted = wanted.or(Some(id)),
                (Expr::Apply(op, operands), None) => match (op, self.values[operands[0]]) {
                    (Op::If, Some(test)) => waiting.extend([branch(operands, test), operands[0]]),
                    _ => waiting.extend(operands.iter().rev().copied()),
                },
                (Expr::Measure(_), None) => {}
            }
        }
        facts.sort_unstable();
        (facts, self.answers(given).map_or(Verdict::Open(wanted), Verdict::Answered))
    }

    fn answers(&self, given: Option<Value>) -> Option<Vec<Value>> {
        let is_undefined = given? == UNDEFINED;
        let answer = |&id: &ExprId| if is_undefined { Some(UNDEFINED) } else { self.values[id] };
        self.query.answers.iter().map(answer).collect()
    }

    fn work_out(&mut self, facts: impl Iterator<Item = (ExprId, Value)>) {
        self.needed.iter().for_each(|&id| self.values[id] = None);
        facts.for_each(|(id, value)| self.values[id] = Some(value));
        for &id in &self.needed {
            self.values[id] = self.values[id].or_else(|| self.value_of(id));
        }
    }

    fn value_of(&self, id: ExprId) -> Option<Value> {
        let of = |operand: ExprId| self.values[operand];
        match &self.program.exprs[id] {
            Expr::Constant(value) => Some(*value),
            Expr::Measure(_) => None,
            Expr::Apply(Op::If, operands) => match of(operands[0]) {
                Some(UNDEFINED) => Some(UNDEFINED),
                Some(test) => of(branch(operands, test)),
                None if self.may_fail[operands[0]] => None,
                None => of(operands[1]).filter(|&then| Some(then) == of(operands[2])),
            },
            Expr::Apply(op, operands) => Some(op.apply(of(operands[0])?, of(operands[1])?)),
        }
    }
}

fn branch(operands: &[ExprId], test: Value) -> ExprId {
    operands[if test == 0 { 2 } else { 1 }]
}

/// A node of [`Decisions`].
pub(crate) type Node = u32;

/// A decision diagram that grows as it is used. Each node asks for one measure, so that a hand
/// costs only the measures that matter to it, and a look-up for each.
pub(crate) struct Decisions<'a> {
    simplifier: Simplifier<'a>,
    /// By expression: whether it can be asked of a hand.
    can_ask: &'a [bool],
    facts: IndexSet<Facts>,
    verdicts: Vec<Verdict>,
    edges: FxHashMap<(Node, Value), Node>,
}

impl<'a> Decisions<'a> {
    pub fn new(program: &'a Program, query: &'a Query, can_ask: &'a [bool]) -> Self {
        let (facts, verdicts, edges) = Default::default();
        let simplifier = Simplifier::new(program, query);
        let mut decisions = Self { simplifier, can_ask, facts, verdicts, edges };
        decisions.node(&[], &[]);
        decisions
    }

    /// The node at which nothing more can be asked.
    #[inline]
    pub fn decide(&mut self, mut measure: impl FnMut(ExprId) -> Value) -> Node {
        let mut node = 0;
        while let Verdict::Open(Some(id)) = self.verdicts[node as usize] {
            let value = measure(id);
            node = if let Some(&next) = self.edges.get(&(node, value)) {
                next
            } else {
                let next = self.node(&self.facts(node).clone(), &[(id, value)]);
                self.edges.insert((node, value), next);
                next
            };
        }
        node
    }

    /// The node for two sets of facts together.
    pub fn node(&mut self, first: &[(ExprId, Value)], second: &[(ExprId, Value)]) -> Node {
        let all = first.iter().chain(second).copied();
        let (facts, verdict) = self.simplifier.simplified(all, &|id| self.can_ask[id]);
        let (index, is_new) = self.facts.insert_full(facts);
        if is_new {
            self.verdicts.push(verdict);
        }
        narrow(index)
    }

    pub fn facts(&self, node: Node) -> &Facts {
        &self.facts[node as usize]
    }

    pub fn verdict(&self, node: Node) -> &Verdict {
        &self.verdicts[node as usize]
    }

    pub fn bytes(&self) -> usize {
        320 * self.facts.len() + 96 * self.edges.len()
    }
}

/// The expressions that hold, those that do not, and the answers that follow.
pub type Case = (Vec<ExprId>, Vec<ExprId>, Vec<Value>);

/// Shannon expansion: the ways in which some yes-or-no expressions can settle the query.
///
/// None if they do not settle it, or need more than `most` cases.
pub fn cases(program: &Program, query: &Query, tests: &[ExprId], most: usize) -> Option<Vec<Case>> {
    let mut simplifier = Simplifier::new(program, query);
    let (mut found, mut waiting) = (Vec::new(), vec![Facts::new()]);
    for _ in 0..2 * most {
        let Some(facts) = waiting.pop() else { return Some(found) };
        let with = |value| facts.iter().filter(move |fact| fact.1 == value).map(|fact| fact.0);
        match simplifier.simplified(facts.iter().copied(), &|id| tests.contains(&id)).1 {
            Verdict::Excluded => {}
            Verdict::Answered(answers) => {
                found.push((with(1).collect(), with(0).collect(), answers));
            }
            Verdict::Open(test) => {
                for value in [0, 1] {
                    waiting.push(facts.iter().copied().chain([(test?, value)]).collect());
                }
            }
        }
    }
    None
}
