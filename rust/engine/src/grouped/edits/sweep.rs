//! Meets in the middle of each edit.
//!
//! An edit's first changes are made on the way forwards, and its last on the way backwards. Its
//! count is the dot product of the two vectors where they meet. Routes that begin alike share their
//! vectors, so the 9,139 ways to change three of 39 cards take about a hundred passes.

use everyhand_runtime::{Control, Stopped, ratio};

use super::stocks::Change;
use super::trellis::Trellis;
use crate::grouped::interner::Interner;
use crate::grouped::states::Ring;

/// The backward vectors that are kept at once. The forward routes are walked again for each batch.
const BATCH_BYTES: usize = 128 << 20;

const FORWARDS: usize = 0;
const BACKWARDS: usize = 1;

/// The changes on the way, and then the place to stop with a stock of 0. Layers are counted from
/// the end where the route starts.
type Route = Vec<Change>;

/// A route, and the number of the edit or of the vector that it is for.
type Trip = (Route, usize);

/// The trips of one batch, each list sorted.
struct Batch<'a> {
    backwards: &'a [Trip],
    forwards: Vec<Trip>,
}

/// The count after each list of changes, or nothing if that takes over `limit` products.
pub fn count<N: Ring>(
    trellis: &Trellis,
    edits: &[Vec<Change>],
    limit: u64,
    control: &Control,
) -> Result<Option<Vec<u128>>, Stopped> {
    let (widths, layers) = (&trellis.widths, trellis.widths.len() - 1);
    let (mut distinct, mut tails) = (Interner::default(), Interner::default());
    let numbers: Vec<_> = edits.iter().map(|changes| distinct.intern(changes)).collect();
    let split = |changes: &Vec<Change>| {
        let (head, tail) = changes.split_at(changes.len().div_ceil(2));
        let cut = head.last().map_or(0, |&(layer, _)| layer + 1);
        let tail = tail.iter().rev().map(|&(layer, stock)| (layers - 1 - layer, stock));
        let tail: Route = tail.chain([(layers - cut, 0)]).collect();
        ([head, &[(cut, 0)]].concat(), tails.intern(tail))
    };
    let halves: Vec<Trip> = distinct.into_items().into_iter().map(split).collect();
    let mut tails: Vec<Trip> = tails.into_items().into_iter().zip(0..).collect();
    tails.sort_unstable();
    let width_at = |tail: &Route| widths[layers - tail[tail.len() - 1].0];
    let batches = batches(&tails, &halves, |tail| width_at(tail) * size_of::<N>());

    let (mut work, mut trips) = (0, 0);
    for Batch { backwards, forwards } in &batches {
        work += products::<BACKWARDS>(trellis, backwards) + products::<FORWARDS>(trellis, forwards);
        work += forwards.iter().map(|(head, _)| widths[head[head.len() - 1].0] as u64).sum::<u64>();
        trips += backwards.len() + forwards.len();
    }
    if work > limit {
        return Ok(None);
    }

    let (mut counts, mut memory) = (vec![0; halves.len()], control.reserve());
    for Batch { backwards, forwards } in &batches {
        let kept = backwards.iter().map(|(tail, _)| width_at(tail)).chain(widths.iter().copied());
        memory.set(kept.sum::<usize>() * size_of::<N>())?;
        let mut vectors = vec![Vec::new(); tails.len()];
        let copy = |_, vector: &[N]| vector.to_vec();
        for (tail, vector) in travel::<N, _, BACKWARDS>(trellis, backwards, trips, control, copy)? {
            vectors[tail] = vector;
        }
        let meet = |edit: usize, vector: &[N]| {
            let pairs = vector.iter().zip(&vectors[halves[edit].1]);
            pairs.fold(N::from(0), |sum, (&head, &tail)| sum.plus(head.times(tail)))
        };
        for (edit, count) in travel::<N, _, FORWARDS>(trellis, forwards, trips, control, meet)? {
            counts[edit] = count.into();
        }
    }
    Ok(Some(numbers.into_iter().map(|edit| counts[edit]).collect()))
}

/// `halves` has each edit's forward route, and the number of its tail.
fn batches<'a>(
    tails: &'a [Trip],
    halves: &[Trip],
    bytes_of: impl Fn(&Route) -> usize,
) -> Vec<Batch<'a>> {
    let (mut batch_of, mut batch, mut bytes) = (vec![0; tails.len()], 0, 0);
    for (route, tail) in tails {
        if bytes > BATCH_BYTES {
            (batch, bytes) = (batch + 1, 0);
        }
        bytes += bytes_of(route);
        batch_of[*tail] = batch;
    }
    let runs = tails.chunk_by(|left, right| batch_of[left.1] == batch_of[right.1]);
    let mut batches: Vec<_> =
        runs.map(|backwards| Batch { backwards, forwards: Vec::new() }).collect();
    for (edit, (head, tail)) in halves.iter().enumerate() {
        batches[batch_of[*tail]].forwards.push((head.clone(), edit));
    }
    for batch in &mut batches {
        batch.forwards.sort_unstable();
    }
    batches
}

fn layer_at<const SIDE: usize>(trellis: &Trellis, step: usize) -> usize {
    if SIDE == FORWARDS { step } else { trellis.widths.len() - 2 - step }
}

/// The work of [`travel`], by a dry run.
fn products<const SIDE: usize>(trellis: &Trellis, trips: &[Trip]) -> u64 {
    let (mut known, mut total) = (rustc_hash::FxHashMap::default(), 0);
    let mut cross = |(): &(), (step, stock): Change| {
        let work = || trellis.work(layer_at::<SIDE>(trellis, step), stock) as u64;
        total += *known.entry((step, stock)).or_insert_with(work);
        Ok(())
    };
    descend(&(), (0, 0), trips, &mut cross, &mut |_, ()| ()).map_or(u64::MAX, |()| total)
}

/// The number of each trip, and what `arrive` makes of the vector at its end.
fn travel<N: Ring, T: Send, const SIDE: usize>(
    trellis: &Trellis,
    trips: &[Trip],
    all_trips: usize,
    control: &Control,
    arrive: impl Fn(usize, &[N]) -> T + Sync,
) -> Result<Vec<(usize, T)>, Stopped> {
    let cross = |counts: &Vec<N>, (step, stock): Change| {
        control.check()?;
        Ok(trellis.cross::<N, SIDE>(counts, layer_at::<SIDE>(trellis, step), stock))
    };
    let layers = trellis.widths.len() - 1;
    let mut unedited = vec![vec![N::from(1); trellis.widths[SIDE * layers]]];
    for step in 0..layers {
        unedited.push(cross(&unedited[step], (step, 0))?);
    }
    let branches: Vec<_> = trips.chunk_by(|left, right| left.0[0] == right.0[0]).collect();
    let follow = |branch: &&[Trip]| {
        let (step, mut found) = (branch[0].0[0].0, Vec::new());
        let mut keep = |number, vector: &Vec<N>| found.push((number, arrive(number, vector)));
        descend(&unedited[step], (step, 0), branch, &mut { cross }, &mut keep)?;
        control.advance(ratio(branch.len(), all_trips));
        Ok(found)
    };
    Ok(control.map(&branches, |branch| branch.len(), follow)?.into_iter().flatten().collect())
}

/// Walks the trie of sorted `trips`, which share their first `depth` changes and are at `step`.
fn descend<V>(
    vector: &V,
    (mut step, depth): (usize, usize),
    trips: &[Trip],
    cross: &mut impl FnMut(&V, Change) -> Result<V, Stopped>,
    arrive: &mut impl FnMut(usize, &V),
) -> Result<(), Stopped> {
    let mut moved = None;
    for branch in trips.chunk_by(|left, right| left.0[depth] == right.0[depth]) {
        let (next, stock) = branch[0].0[depth];
        while step < next {
            moved = Some(cross(moved.as_ref().unwrap_or(vector), (step, 0))?);
            step += 1;
        }
        let here = moved.as_ref().unwrap_or(vector);
        if stock == 0 {
            for (_, number) in branch {
                arrive(*number, here);
            }
        } else {
            descend(&cross(here, (step, stock))?, (step + 1, depth + 1), branch, cross, arrive)?;
        }
    }
    Ok(())
}
