//! Answers a question for one hand. Patterns are found by backtracking search.
//!
//! For `has(set(2), run(3))` on `5s 5h 5d 6c 7c`, the search tries each alternative of the first
//! group in turn. Only the fives have two cards, so it takes `5s 5h`. It then tries the runs on
//! what is left, and finds `5d 6c 7c`. Had it found none, it would put a five back and go on.

use std::ops::RangeInclusive;

use everyhand_runtime::{Control, binomial, ratio};
use smallvec::{SmallVec, smallvec};

use crate::program::{ExprId, Form, Known, Pattern};
use crate::{Alternative, Error, IndexSet, Measure, Pile, Program, Result, UNDEFINED, Value};

/// Each form in a hand, with its copies.
type Hand = SmallVec<[(Form, usize); 16]>;

/// After a cancellation, the answers mean nothing, and the caller must check for it.
pub struct Judge<'a> {
    program: &'a Program,
    control: &'a Control,
    /// By expression.
    matchers: Vec<Matcher>,
}

/// The patterns of one measure, with its groups and classes numbered afresh from 0.
#[derive(Default)]
struct Matcher {
    lists: Vec<Vec<Pattern>>,
    groups: Vec<Vec<Alternative>>,
    /// The program's own number for each class.
    classes: IndexSet<usize>,
    /// For each form, the classes that it can serve in.
    serves: Vec<SmallVec<[usize; 2]>>,
}

impl Matcher {
    fn new(program: &Program, measure: &Measure) -> Self {
        let lists = match measure {
            Measure::Has(lists) => lists.as_slice(),
            Measure::Ways(patterns) => std::slice::from_ref(patterns),
            Measure::Sum { .. } | Measure::Groups { .. } => return Self::default(),
        };
        let (mut numbers, mut classes) = (IndexSet::default(), IndexSet::default());
        let mut lists = lists.to_vec();
        for group in lists.iter_mut().flatten().flatten() {
            *group = numbers.insert_full(*group).0;
        }
        let mut groups: Vec<_> = numbers.iter().map(|&at| program.groups[at].clone()).collect();
        for (_, class) in groups.iter_mut().flatten().flat_map(|way| &mut way.takes) {
            *class = classes.insert_full(*class).0;
        }
        let mut member_of = vec![SmallVec::<[usize; 2]>::new(); program.choices.len()];
        for (number, &class) in classes.iter().enumerate() {
            program.classes[class].iter().for_each(|&form| member_of[form].push(number));
        }
        let serves = |form| {
            let all = program.forms_of(&form).iter().flat_map(|&choice| &member_of[choice]);
            all.copied().collect::<IndexSet<_>>().into_iter().collect()
        };
        Self { lists, groups, classes, serves: (0..member_of.len()).map(serves).collect() }
    }

    /// How many cards a pattern may take.
    fn sizes(&self, pattern: &Pattern) -> RangeInclusive<usize> {
        let sizes = |&group: &usize| self.groups[group].iter().map(Alternative::size);
        let least = pattern.iter().map(|group| sizes(group).min().unwrap_or(0)).sum();
        least..=pattern.iter().map(|group| sizes(group).max().unwrap_or(0)).sum()
    }
}

impl<'a> Judge<'a> {
    pub fn new(program: &'a Program, control: &'a Control) -> Self {
        let matcher = |id| program.measure(id).map(|measure| Matcher::new(program, measure));
        let matchers = (0..program.exprs.len()).map(|id| matcher(id).unwrap_or_default()).collect();
        Self { program, control, matchers }
    }

    pub fn value(&self, id: ExprId, cards: &[Form]) -> Value {
        self.program.evaluate(id, &mut Known::new(), &|measure| self.measure(measure, cards))
    }

    fn measure(&self, id: ExprId, cards: &[Form]) -> Value {
        let matcher = &self.matchers[id];
        let useful = || counted(cards.iter().copied().filter(|&f| !matcher.serves[f].is_empty()));
        match self.program.measure(id).expect("only measures look at cards") {
            Measure::Sum { values, top } => {
                let mut values: SmallVec<[i64; 16]> =
                    cards.iter().filter_map(|&form| values[form]).collect();
                if *top < values.len() {
                    values.sort_unstable();
                }
                values.iter().rev().take(*top).map(|&value| Value::from(value)).sum()
            }
            Measure::Groups { keys, statistic } => {
                let groups = counted(cards.iter().filter_map(|&form| keys[form]));
                let mut sizes: SmallVec<[usize; 16]> = groups.iter().map(|group| group.1).collect();
                sizes.sort_unstable_by(|a, b| b.cmp(a));
                statistic.of(&sizes)
            }
            Measure::Has(_) => {
                let mut search = Search::new(self, matcher, useful(), false);
                let last = matcher.lists.iter().rposition(|patterns| search.any(patterns));
                last.map_or(0, |index| index as Value + 1)
            }
            Measure::Ways(_) => {
                let sizes: SmallVec<[_; 8]> =
                    matcher.lists[0].iter().map(|pattern| matcher.sizes(pattern)).collect();
                self.ways(matcher, &sizes, &useful(), &mut Hand::new()).unwrap_or(UNDEFINED)
            }
        }
    }

    /// The subsets that are `chosen` and some of `rest`, and that are a pattern.
    fn ways(
        &self,
        matcher: &Matcher,
        sizes: &[RangeInclusive<usize>],
        rest: &[(Form, usize)],
        chosen: &mut Hand,
    ) -> Option<Value> {
        self.control.check().ok()?;
        let size = chosen.iter().map(|&(_, copies)| copies).sum();
        let fits = sizes.iter().any(|sizes| sizes.contains(&size));
        let room = sizes.iter().map(|sizes| sizes.end().saturating_sub(size)).max().unwrap_or(0);
        let mut ways = Value::from(
            fits && Search::new(self, matcher, chosen.clone(), true).any(&matcher.lists[0]),
        );
        for (index, &(form, copies)) in rest.iter().enumerate() {
            for taken in 1..=copies.min(room) {
                chosen.push((form, taken));
                let further = self.ways(matcher, sizes, &rest[index + 1..], chosen)?;
                chosen.pop();
                let choices = Value::try_from(binomial(copies, taken)?).ok()?;
                ways = ways.checked_add(further.checked_mul(choices)?)?;
            }
        }
        Some(ways)
    }
}

fn counted(items: impl Iterator<Item = usize>) -> Hand {
    let mut counts = Hand::new();
    for item in items {
        match counts.iter_mut().find(|(other, _)| *other == item) {
            Some((_, copies)) => *copies += 1,
            None => counts.push((item, 1)),
        }
    }
    counts
}

struct Search<'a> {
    judge: &'a Judge<'a>,
    matcher: &'a Matcher,
    /// The cards that no group has taken yet.
    free: Hand,
    /// The cards in the whole hand that can serve in each class, to skip hopeless alternatives.
    supply: SmallVec<[u16; 64]>,
    must_use_all: bool,
    /// The forms of the cards taken, in order.
    taken: SmallVec<[Form; 16]>,
    set_ranks: SmallVec<[Form; 4]>,
}

/// The alternative that is being made, and the groups that follow it.
#[derive(Clone, Copy)]
struct Goal<'a> {
    groups: &'a [usize],
    index: usize,
    way: &'a Alternative,
}

impl<'a> Search<'a> {
    #[expect(clippy::cast_possible_truncation, reason = "a deck has at most 1,000 cards")]
    fn new(judge: &'a Judge, matcher: &'a Matcher, free: Hand, must_use_all: bool) -> Self {
        let mut supply = smallvec![0; matcher.classes.len()];
        for &(form, copies) in &free {
            matcher.serves[form].iter().for_each(|&class| supply[class] += copies as u16);
        }
        let (taken, set_ranks) = (SmallVec::new(), SmallVec::new());
        Self { judge, matcher, free, supply, must_use_all, taken, set_ranks }
    }

    fn any(&mut self, patterns: &'a [Pattern]) -> bool {
        patterns.iter().any(|pattern| self.make(pattern, 0))
    }

    /// Whether `groups` can be made, the first of them by an alternative from `first` on.
    fn make(&mut self, groups: &'a [usize], first: usize) -> bool {
        let Some(&group) = groups.first() else {
            return !self.must_use_all || self.free.iter().all(|&(_, copies)| copies == 0);
        };
        self.matcher.groups[group].iter().enumerate().skip(first).any(|(index, way)| {
            way.takes.iter().all(|&(cards, class)| usize::from(self.supply[class]) >= cards)
                && !way.set_rank.is_some_and(|rank| self.set_ranks.contains(&rank))
                && self.take(Goal { groups, index, way }, 0, 0, 0)
        })
    }

    /// Goes on with a take that has `done` of its cards, using the free cards from `first` on.
    fn take(&mut self, goal: Goal<'a>, take: usize, done: usize, first: usize) -> bool {
        let Some(&(cards, class)) = goal.way.takes.get(take) else {
            return self.finish(goal);
        };
        if done == cards {
            return self.take(goal, take + 1, 0, 0);
        }
        let (program, matcher) = (self.judge.program, self.matcher);
        (first..self.free.len()).any(|at| {
            let (card, copies) = self.free[at];
            if copies == 0 || !matcher.serves[card].contains(&class) {
                return false;
            }
            let mut as_form = |&form: &Form| {
                self.free[at].1 -= 1;
                self.taken.push(form);
                let is_made = self.take(goal, take, done + 1, at);
                self.taken.pop();
                self.free[at].1 += 1;
                is_made
            };
            // Only a condition cares which card a wild one becomes.
            if goal.way.condition.is_none() {
                return as_form(&card);
            }
            let members = &program.classes[matcher.classes[class]];
            let choices = program.forms_of(&card).iter();
            choices.filter(|form| members.binary_search(form).is_ok()).any(as_form)
        })
    }

    fn finish(&mut self, Goal { groups, index, way }: Goal<'a>) -> bool {
        if self.judge.control.check().is_err() {
            return true;
        }
        if let Some(condition) = way.condition {
            let cards = &self.taken[self.taken.len() - way.size()..];
            if matches!(self.judge.value(condition, cards), 0 | UNDEFINED) {
                return false;
            }
        }
        let sets = self.set_ranks.len();
        self.set_ranks.extend(way.set_rank);
        // Equal groups need be tried in only one order.
        let is_made =
            self.make(&groups[1..], if groups.get(1) == groups.first() { index } else { 0 });
        self.set_ranks.truncate(sets);
        is_made
    }
}

/// The value of `id` for each row of positions in the pile, which holds the parts in order.
pub fn classify(
    program: &Program,
    pile: &Pile,
    id: ExprId,
    (positions, parts): (&[u16], &[usize]),
    control: &Control,
) -> Result<Vec<Value>> {
    const CHUNK_ROWS: usize = 1 << 12;
    let pile = pile.merged(program, &[id]);
    let (judge, cards, held) = (Judge::new(program, control), pile.cards(), pile.held());
    let part_of: Vec<_> = (0..parts.len()).flat_map(|part| vec![part; parts[part]]).collect();
    let chunks: Vec<_> = positions.chunks(CHUNK_ROWS * part_of.len()).enumerate().collect();
    let values = control.map(
        &chunks,
        |_| 0,
        |&(chunk, rows)| -> Result<_> {
            let mut hand = held.clone();
            let value = |(row, positions): (usize, &[u16])| {
                hand.truncate(held.len());
                for (column, &at) in positions.iter().enumerate() {
                    let forms = cards.get(usize::from(at));
                    let Some(forms) = forms.filter(|_| !positions[..column].contains(&at)) else {
                        let (row, position) = (chunk * CHUNK_ROWS + row, at.into());
                        return Err(Error::BadPosition { row, position });
                    };
                    hand.push(forms[part_of[column]]);
                }
                Ok(judge.value(id, &hand))
            };
            let values: Result<Vec<_>> =
                rows.chunks(part_of.len()).enumerate().map(value).collect();
            control.advance(ratio(1, chunks.len()));
            Ok(values)
        },
    )?;
    control.check()?;
    // Taken in order, so that the first bad row is the one named on any number of threads.
    Ok(values.into_iter().collect::<Result<Vec<_>>>()?.concat())
}
