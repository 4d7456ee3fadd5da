//! Weighted model counting: the draws that follow each path through the diagrams.
//!
//! An edge that takes `k` of a kind's `n` cards stands for C(n, k) draws. In two cards from four
//! aces and 48 others, the path "one ace, then one other" has 4 × 48 = 192 draws.

use std::collections::BTreeMap;

use everyhand_runtime::{Pascal, Reservation};
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::diagram::{Diagram, Node, Space};
use super::frontier::{self, BATCH, for_each_left, room_for};
use super::listing::{Edge, Listing, Step};
use crate::partial::{Simplifier, Verdict};
use crate::program::ExprId;
use crate::{
    Budget, Distribution, Expr, IndexMap, Kind, Pile, Program, Query, Result, Value, narrow,
};

/// An expression that has a diagram of its own.
#[derive(Clone, Copy)]
pub struct Piece<'a> {
    /// The parts that it reads, as bits. Its space has levels for these alone.
    pub parts: u32,
    pub space: &'a Space,
    pub diagram: &'a Diagram<'a>,
}

pub struct Paths<'a> {
    pub program: &'a Program,
    pub pile: &'a Pile,
    /// With levels for every part.
    pub space: &'a Space,
    pub pieces: FxHashMap<ExprId, Piece<'a>>,
    pub budget: &'a Budget<'a>,
}

#[derive(PartialEq, Eq, Hash)]
struct State {
    /// The node of each piece.
    nodes: SmallVec<[Node; 6]>,
    /// The cards that each part lacks, then those of the current kind that earlier parts took.
    cards: SmallVec<[u16; 8]>,
}

impl Paths<'_> {
    pub fn count(&self, query: &Query, root: usize, deal: &[usize]) -> Result<Distribution> {
        Ok(Walk::new(self, query, root, deal, false).run()?.rows)
    }

    pub fn list(&self, query: &Query, deal: &[usize]) -> Result<Listing> {
        Walk::new(self, query, 0, deal, true).run()
    }

    /// The pieces that these expressions are made of.
    fn pieces_of(&self, roots: impl Iterator<Item = ExprId>) -> Vec<ExprId> {
        let mut seen: crate::IndexSet<_> = roots.collect();
        let mut found = Vec::new();
        for index in 0.. {
            let Some(&id) = seen.get_index(index) else { break };
            match &self.program.exprs[id] {
                Expr::Constant(_) => {}
                Expr::Apply(_, operands) if !self.pieces.contains_key(&id) => seen.extend(operands),
                _ => found.push(id),
            }
        }
        found
    }
}

/// The kind and the part of each level.
pub(super) fn slots(kinds: &[Kind]) -> impl DoubleEndedIterator<Item = (&Kind, usize)> {
    kinds.iter().flat_map(|kind| (0..kind.forms.len()).map(move |part| (kind, part)))
}

struct Walk<'a> {
    paths: &'a Paths<'a>,
    query: &'a Query,
    root: usize,
    deal: &'a [usize],
    pieces: Vec<(ExprId, Piece<'a>)>,
    /// For each piece, whether the condition depends on it.
    in_condition: Vec<bool>,
    /// Whether to keep the edges, for a listing.
    keeps_edges: bool,
    /// Counts may wrap on a path that cannot be completed, but never on one that can.
    pascal: Pascal<u128>,
}

/// The states that have one number of cards to come, and the draws that reach each.
struct States<'a> {
    draws: IndexMap<State, u128>,
    _memory: Reservation<'a>,
}

/// Where the walk has got to.
struct Level<'a> {
    index: usize,
    kind: &'a Kind,
    part: usize,
    /// The held cards of this kind and those after it.
    held: usize,
    /// The cards that can be drawn of the kinds after this one.
    later: usize,
    /// For each piece that has this level, its own index for it.
    in_pieces: Vec<Option<usize>>,
}

impl Level<'_> {
    /// Whether a part with so much room can take these of the `free` cards, and still be filled.
    fn allows(&self, copies: usize, free: usize, room: usize) -> bool {
        self.kind.is_held || (room.saturating_sub(self.later)..=free.min(room)).contains(&copies)
    }
}

impl<'a> Walk<'a> {
    fn new(
        paths: &'a Paths,
        query: &'a Query,
        root: usize,
        deal: &'a [usize],
        keeps_edges: bool,
    ) -> Self {
        let (ids, in_condition) =
            (paths.pieces_of(query.roots()), paths.pieces_of([query.given].into_iter()));
        Self {
            paths,
            query,
            root,
            deal,
            pieces: ids.iter().map(|id| (*id, paths.pieces[id])).collect(),
            in_condition: ids.iter().map(|id| in_condition.contains(id)).collect(),
            keeps_edges,
            pascal: Self::pascal(paths, root, u128::wrapping_add),
        }
    }

    fn pascal(paths: &Paths, root: usize, add: fn(u128, u128) -> u128) -> Pascal<u128> {
        let copies = paths.pile.0.iter().map(|kind| kind.positions.len()).max().unwrap_or(0);
        Pascal::new(copies, paths.space.sizes[root], add)
    }

    fn run(self) -> Result<Listing> {
        let (pile, control) = (self.paths.pile, self.paths.budget.control);
        let (mut states, mut history) = (self.start(), Vec::new());
        let (mut memory, mut kept_bytes) = (control.reserve(), 0);
        let (mut held, mut later) = (pile.held().len(), pile.size());
        let mut levels_passed = vec![0; self.pieces.len()];
        for (index, (kind, part)) in slots(&pile.0).enumerate() {
            if !kind.is_held && part == 0 {
                later -= kind.positions.len();
            }
            let own_level = |((_, piece), passed): (&(ExprId, Piece), &mut usize)| {
                let is_read = kind.is_held || piece.parts >> part & 1 == 1;
                is_read.then(|| std::mem::replace(passed, *passed + 1))
            };
            let in_pieces = self.pieces.iter().zip(&mut levels_passed).map(own_level).collect();
            let level = Level { index, kind, part, held, later, in_pieces };
            let (next, mut edges) = self.step(&level, &states)?;
            if kind.is_held {
                held -= kind.positions.len();
            }
            if self.keeps_edges {
                edges.sort_unstable();
                let draws: Vec<_> = states.iter().flat_map(|s| s.draws.values().copied()).collect();
                kept_bytes += 16 * (edges.capacity() + draws.len());
                memory.set(kept_bytes)?;
                history.push(Step { edges, draws });
            }
            states = next;
        }
        self.finish(&states[0].draws, history)
    }

    /// The one state before any card, in its place by the cards to come.
    fn start(&self) -> Vec<States<'a>> {
        let size = self.paths.space.sizes[self.root];
        let reserve = || self.paths.budget.control.reserve();
        let mut states: Vec<_> =
            (0..=size).map(|_| States { draws: IndexMap::default(), _memory: reserve() }).collect();
        let nodes = self.pieces.iter().map(|(_, piece)| piece.diagram.roots[self.root]).collect();
        let cards = self.deal.iter().chain(&[0]).map(|&size| short(size)).collect();
        states[size].draws.insert(State { nodes, cards }, 1);
        states
    }

    fn step(&self, level: &Level, before: &[States]) -> Result<(Vec<States<'a>>, Vec<Edge>)> {
        let Paths { space, budget, .. } = self.paths;
        let sizes: Vec<_> = before.iter().map(|states| states.draws.len()).collect();
        let read =
            |left| space.moves_to(level.index, left).map_while(|(at, _)| sizes.get(at)).sum();
        let reads: Vec<_> = (0..sizes.len()).map(read).collect();
        let firsts = frontier::starts(sizes.iter().copied());
        let arrive = |left| self.arrive(level, (left, reads[left]), before, &firsts);
        let (after, edges): (Vec<_>, Vec<_>) =
            for_each_left(&reads, budget.control, arrive)?.into_iter().unzip();
        let firsts = frontier::starts(after.iter().map(|states| states.draws.len()));
        let numbered = edges.into_iter().zip(firsts).flat_map(|(edges, first)| {
            edges.into_iter().map(move |edge| Edge { to: edge.to + narrow(first), ..edge })
        });
        Ok((after, numbered.collect()))
    }

    /// The states after a level that have `left` cards to come, and any edges that lead to them.
    fn arrive(
        &self,
        level: &Level,
        (left, reads): (usize, usize),
        before: &[States],
        firsts: &[usize],
    ) -> Result<(States<'a>, Vec<Edge>)> {
        let Paths { space, budget, .. } = self.paths;
        let mut next: IndexMap<State, u128> =
            IndexMap::with_capacity_and_hasher(room_for(reads), FxBuildHasher);
        let mut edges = Vec::new();
        let (mut memory, mut simplifier, mut made) = (budget.control.reserve(), None, 0);
        for (source, at) in space.moves_to(level.index, left) {
            let Some(sources) = before.get(source).map(|states| &states.draws) else { break };
            for (index, (state, &draws)) in sources.iter().enumerate() {
                if index % BATCH == BATCH - 1 || index + 1 == sources.len() {
                    let steps = frontier::steps_for(std::mem::take(&mut made), next.len());
                    budget.spend(steps + (index % BATCH / 8) as u64)?;
                    memory.set(32 * edges.len() + 224 * next.len())?;
                }
                let free = level.kind.positions.len() - usize::from(state.cards[self.deal.len()]);
                if !level.allows(at.copies, free, state.cards[level.part].into()) {
                    continue;
                }
                made += 1;
                let Some(after) = self.after(level, state, at.copies, &mut simplifier) else {
                    continue;
                };
                let entry = next.entry(after);
                if self.keeps_edges {
                    let (to, from) = (narrow(entry.index()), narrow(firsts[source] + index));
                    edges.push(Edge { to, from, copies: narrow(at.copies), free: narrow(free) });
                }
                let all = entry.or_default();
                *all = all.wrapping_add(draws.wrapping_mul(self.pascal.choose(free, at.copies)));
            }
        }
        Ok((States { draws: next, _memory: memory }, edges))
    }

    /// The cards to come in these parts, with the held ones.
    fn left(&self, level: &Level, state: &State, parts: u32) -> usize {
        let rooms = state.cards[..self.deal.len()].iter().enumerate();
        let rooms = rooms.filter(|(part, _)| parts >> part & 1 == 1);
        level.held + rooms.map(|(_, &room)| usize::from(room)).sum::<usize>()
    }

    /// None if the condition has failed.
    fn after(
        &self,
        level: &Level,
        state: &State,
        copies: usize,
        simplifier: &mut Option<Simplifier<'a>>,
    ) -> Option<State> {
        let mut after = State {
            nodes: SmallVec::from_slice(&state.nodes),
            cards: SmallVec::from_slice(&state.cards),
        };
        let mut has_news = false;
        for (index, (id, piece)) in self.pieces.iter().enumerate() {
            let node = state.nodes[index];
            let Some(own) = level.in_pieces[index].filter(|_| piece.diagram.value(node).is_none())
            else {
                continue;
            };
            let at = piece.space.taking(copies, own, self.left(level, state, piece.parts));
            after.nodes[index] = piece.diagram.child(node, at);
            match piece.diagram.value(after.nodes[index]).filter(|_| self.in_condition[index]) {
                Some(0) if *id == self.query.given => return None,
                Some(_) if *id != self.query.given => has_news = true,
                _ => {}
            }
        }
        if has_news && self.verdict(&after, simplifier) == Verdict::Excluded {
            return None;
        }
        let used = self.deal.len();
        if !level.kind.is_held {
            after.cards[level.part] -= short(copies);
            let is_last_part = level.part + 1 == self.deal.len();
            after.cards[used] = if is_last_part { 0 } else { state.cards[used] + short(copies) };
        }
        Some(after)
    }

    fn verdict(&self, state: &State, simplifier: &mut Option<Simplifier<'a>>) -> Verdict {
        let nodes = self.pieces.iter().zip(&state.nodes);
        let facts =
            nodes.filter_map(|((id, piece), &node)| Some((*id, piece.diagram.value(node)?)));
        let new = || Simplifier::new(self.paths.program, self.query);
        simplifier.get_or_insert_with(new).simplified(facts, &|_| false).1
    }

    fn finish(self, states: &IndexMap<State, u128>, history: Vec<Step>) -> Result<Listing> {
        let mut rows = BTreeMap::<Vec<Value>, Vec<(u32, u128)>>::new();
        let (mut memory, mut simplifier) = (self.paths.budget.control.reserve(), None);
        for (index, (state, &draws)) in states.iter().enumerate() {
            if let Verdict::Answered(answers) = self.verdict(state, &mut simplifier) {
                rows.entry(answers).or_default().push((narrow(index), draws));
            }
            if index % BATCH == BATCH - 1 || index + 1 == states.len() {
                memory.set(rows.len() * (192 + 48 * self.query.answers.len()))?;
            }
        }
        let total = |ends: &[(u32, u128)]| ends.iter().map(|&(_, draws)| draws).sum();
        let pascal = if self.keeps_edges {
            Self::pascal(self.paths, self.root, u128::saturating_add)
        } else {
            self.pascal
        };
        Ok(Listing {
            rows: rows.iter().map(|(answers, ends)| (answers.clone(), total(ends))).collect(),
            kinds: self.paths.pile.0.clone(),
            history,
            ends: rows.into_values().collect(),
            pascal,
        })
    }
}

fn short(cards: usize) -> u16 {
    u16::try_from(cards).expect("a deck has at most 1,000 cards")
}
