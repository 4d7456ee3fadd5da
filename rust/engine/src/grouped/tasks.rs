//! Which runs of the dynamic program an order of the categories takes, and what they add up to.

use crate::{Category, CategorySet, Job, Tally};

/// The draws that contain no `excluded` category.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Task {
    pub excluded: CategorySet,
    /// Unless this is empty, only the draws that contain one of these.
    pub required: CategorySet,
    /// The draws that contain this are counted apart.
    pub marked: Option<Category>,
}

/// A task's draws without its marked category, and with it.
pub type Outcome<N> = [N; 2];

impl Task {
    /// A suit has far more states for a straight flush than for anything else.
    pub fn is_costly(self) -> bool {
        self.excluded.contains(Category::StraightFlush)
    }

    /// A flush house multiplies those states again.
    pub fn is_costliest(self) -> bool {
        self.is_costly() && self.excluded.contains(Category::FlushHouse)
    }

    /// A guess at the relative cost, for ordering the tasks and for the progress bar.
    pub fn weight(self) -> usize {
        match self.excluded.iter().filter(|category| category.is_suited()).count() {
            0 => 1,
            _ if !self.is_costly() => 10,
            suited => 100 * suited * suited,
        }
    }
}

/// How to find the draws whose best category is at some place of the order.
#[derive(Clone, Copy)]
enum Best {
    /// Those of the task, less the ones whose best category comes later.
    Remainder(Task),
    /// One part of the task's outcome.
    Part(Task, usize),
}

pub struct Tasks {
    pub all: Vec<Task>,
    /// By place in the order: the category, its best draws, and the draws that lack it.
    places: Vec<(Category, Best, Task)>,
}

impl Tasks {
    pub fn new(job: &Job) -> Self {
        let (order, possible) = (&job.rules.order, job.possible());
        let lacking = |categories| Task {
            excluded: minimal(categories, possible),
            required: CategorySet::default(),
            marked: None,
        };
        let mut bests = Vec::new();
        while bests.len() < order.len() {
            let (above, rest) = order.split_at(bests.len());
            let task = lacking(above);
            // A large set uses up cards, so far fewer states lead to one. Two share a run.
            let is_large_set = |category: &&Category| {
                matches!(
                    category,
                    Category::FullHouse | Category::FourOfAKind | Category::FiveOfAKind
                )
            };
            let sets = rest.iter().take_while(is_large_set).take(2).copied();
            if task.is_costliest() && is_large_set(&&rest[0]) {
                let task = Task { required: sets.clone().collect(), marked: Some(rest[0]), ..task };
                bests.extend(sets.zip([1, 0]).map(|(_, part)| Best::Part(task, part)));
            } else {
                bests.push(Best::Remainder(task));
            }
        }
        let place = |(alone, best): (&'_ [Category], _)| {
            (alone[0], best, Task { excluded: minimal(alone, possible), ..lacking(&[]) })
        };
        let places: Vec<_> = order.chunks(1).zip(bests).map(place).collect();
        let both = |&(_, Best::Remainder(task) | Best::Part(task, _), alone): &_| [task, alone];
        let mut all: Vec<_> = places.iter().flat_map(both).collect();
        all.sort_unstable();
        all.dedup();
        Self { all, places }
    }

    pub fn tally(&self, total: u128, outcome: impl Fn(Task) -> Outcome<u128>) -> Tally {
        let (mut tally, mut later) = (Tally::default(), 0);
        for &(category, best, alone) in self.places.iter().rev() {
            let best = match best {
                Best::Remainder(task) => outcome(task)[0] - later,
                Best::Part(task, part) => outcome(task)[part],
            };
            tally.best[category.index()] = best;
            tally.contains[category.index()] = total - outcome(alone)[0];
            later += best;
        }
        tally
    }
}

/// The members that are worth excluding: those that can be made, and that imply no other member.
pub fn minimal(categories: &[Category], possible: CategorySet) -> CategorySet {
    let is_covered = |category: Category| {
        categories.iter().any(|&other| other != category && category.implies(other))
    };
    categories
        .iter()
        .copied()
        .filter(|&category| possible.contains(category) && !is_covered(category))
        .collect()
}
