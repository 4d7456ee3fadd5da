//! Counts lanes by the values of their measures, with a most-significant-digit radix sort.
//!
//! Each plane splits a set of lanes in two, and empty sets are dropped. What is left after the last
//! plane has one value for every measure, so the rest of the question is worked out only once for
//! each such combination.

use everyhand_runtime::{Control, Reservation};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::planes::{Planes, WORDS};
use crate::program::{ExprId, Known};
use crate::{Program, Query, Result, Value};

/// The number of each measure's value.
type Numbers = SmallVec<[u32; 16]>;
/// A measure's index, a bit of its number, and the lanes that have that bit.
type Plane<'a> = (usize, u32, &'a [u64]);

const MOST_COMBINATIONS: usize = 1 << 16;

pub struct Tally<'a> {
    program: &'a Program,
    queries: &'a [Query],
    measures: &'a [ExprId],
    /// A stack of sets of lanes, as the words that are not empty.
    words: Vec<(usize, u64)>,
    combinations: FxHashMap<Numbers, u128>,
    /// By query.
    answers: Vec<FxHashMap<Vec<Value>, u128>>,
    memory: Reservation<'a>,
}

impl<'a> Tally<'a> {
    pub fn new(
        program: &'a Program,
        queries: &'a [Query],
        measures: &'a [ExprId],
        control: &'a Control,
    ) -> Self {
        let (combinations, answers) =
            (FxHashMap::default(), vec![FxHashMap::default(); queries.len()]);
        Self {
            program,
            queries,
            measures,
            words: Vec::new(),
            combinations,
            answers,
            memory: control.reserve(),
        }
    }

    /// Counts the first `prefix` lanes that are in no `clashing` plane. Returns how many they are.
    pub fn add<'p>(
        &mut self,
        measures: &[Planes],
        prefix: usize,
        clashing: impl Iterator<Item = &'p [u64]>,
    ) -> Result<u32> {
        let (mut live, mut marked) = ([u64::MAX; WORDS], [0; WORDS]);
        let live = &mut live[..prefix.div_ceil(64)];
        live[live.len() - 1] >>= live.len() * 64 - prefix;
        for plane in clashing {
            live.iter_mut().zip(plane).for_each(|(live, clash)| *live &= !clash);
        }
        let mut planes = SmallVec::<[Plane; 32]>::new();
        for (measure, own) in measures.iter().enumerate() {
            for (bit, plane) in (0..).zip(own.current()) {
                marked.iter_mut().zip(&plane[..live.len()]).for_each(|(any, word)| *any |= word);
                planes.push((measure, 1 << bit, plane));
            }
        }
        // Most lanes are in no plane, and need no sorting.
        let unmarked = live.iter().zip(&marked).map(|(live, any)| (live & !any).count_ones()).sum();
        let mut numbers = smallvec![0; measures.len()];
        self.record(&numbers, unmarked);
        let rest = live.iter().zip(&marked).map(|(live, any)| live & any).enumerate();
        self.words.clear();
        self.words.extend(rest.filter(|&(_, lanes)| lanes != 0));
        let lanes = unmarked + self.split(0, &planes, &mut numbers);
        if self.combinations.len() > MOST_COMBINATIONS {
            self.answer(measures)?;
        }
        Ok(lanes)
    }

    /// Counts the set that starts at `start` on the stack, and takes it off.
    fn split(&mut self, start: usize, planes: &[Plane], numbers: &mut Numbers) -> u32 {
        let mut counted = 0;
        for (index, &(measure, bit, plane)) in planes.iter().enumerate() {
            let end = self.words.len();
            if self.words[start..].iter().all(|&(word, lanes)| lanes & plane[word] == 0) {
                continue;
            }
            self.words.resize(2 * end - start, (0, 0));
            let (set, inside) = self.words[start..].split_at_mut(end - start);
            let (mut kept, mut moved) = (0, 0);
            for at in 0..set.len() {
                let (word, lanes) = set[at];
                (set[kept], inside[moved]) =
                    ((word, lanes & !plane[word]), (word, lanes & plane[word]));
                kept += usize::from(lanes & !plane[word] != 0);
                moved += usize::from(lanes & plane[word] != 0);
            }
            self.words.truncate(end + moved);
            numbers[measure] |= bit;
            counted += self.split(end, &planes[index + 1..], numbers);
            numbers[measure] &= !bit;
            self.words.truncate(start + kept);
        }
        let lanes = self.words.drain(start..).map(|(_, lanes)| lanes.count_ones()).sum();
        self.record(numbers, lanes);
        counted + lanes
    }

    fn record(&mut self, numbers: &Numbers, lanes: u32) {
        if lanes == 0 {
            return;
        }
        match self.combinations.get_mut(numbers) {
            Some(draws) => *draws += u128::from(lanes),
            None => drop(self.combinations.insert(numbers.clone(), lanes.into())),
        }
    }

    fn answer(&mut self, measures: &[Planes]) -> Result<()> {
        for (numbers, draws) in self.combinations.drain() {
            let values = measures.iter().zip(numbers).map(|(own, n)| own.values[n as usize]);
            let mut known: Known = self.measures.iter().copied().zip(values).collect();
            let measure = |_| unreachable!("every measure is known");
            for (query, rows) in self.queries.iter().zip(&mut self.answers) {
                if let Some(answers) = self.program.answers(query, &mut known, measure) {
                    *rows.entry(answers.into_vec()).or_default() += draws;
                }
            }
        }
        let rows = self.answers.iter().zip(self.queries);
        let bytes = rows.map(|(rows, query)| rows.len() * (192 + 32 * query.answers.len())).sum();
        Ok(self.memory.set(bytes)?)
    }

    pub fn finish(mut self, measures: &[Planes]) -> Result<Vec<FxHashMap<Vec<Value>, u128>>> {
        self.answer(measures)?;
        Ok(self.answers)
    }
}
