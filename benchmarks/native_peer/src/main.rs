//! Tallies the categories of all seven-card draws with the `pokers` evaluator, as fast as it allows.
//! Given a file with 16 bits for each card, it ranks the rows of seven there instead.
//!
//! Prints the seconds of the best run, then the nine counts from high card to straight flush.

use std::array;
use std::hint::black_box;
use std::time::{Duration, Instant};

use pokers::{CARDS, Hand};

/// The work is repeated for this long, and at least three times.
const REPEAT_FOR: Duration = Duration::from_millis(300);
/// A score's top four bits are its category, from 1 (high card) to 9 (straight flush).
const CATEGORY_SHIFT: u16 = 12;
const LANES: usize = 16;

type Tally = [u64; LANES];

struct Tables {
    /// Every two cards, ordered so that those below any card form a prefix. One long loop over
    /// these mispredicts less than two short ones.
    pairs: Vec<Hand>,
    /// Adding a row keeps the counters in vector registers; `counts[category] += 1` would wait on
    /// its own last store.
    one_hot: [[u16; LANES]; LANES],
}

impl Tables {
    fn new() -> Self {
        let pairs_topped_by = |high| (0..high).map(move |low| CARDS[high] + CARDS[low]);
        Self {
            pairs: (0..CARDS.len()).flat_map(pairs_topped_by).collect(),
            one_hot: array::from_fn(|row| array::from_fn(|lane| u16::from(lane == row))),
        }
    }

    fn tally_all_draws(&self) -> Tally {
        let mut tally = [0; LANES];
        for_each_card(Hand::default(), CARDS.len(), |one, below| {
            for_each_card(one, below, |two, below| {
                for_each_card(two, below, |three, below| {
                    for_each_card(three, below, |four, below| {
                        for_each_card(four, below, |five, below| {
                            self.tally_last_two(five, below, &mut tally);
                        });
                    });
                });
            });
        });
        tally
    }

    fn tally_last_two(&self, five: Hand, below: usize, tally: &mut Tally) {
        let pairs = &self.pairs[..below * below.saturating_sub(1) / 2];
        let flush_possible = (0..4).any(|suit| five.suit_count(suit) >= 3);
        let counts = if flush_possible {
            self.count_categories(pairs, |pair| (five + pair).evaluate())
        } else {
            self.count_categories(pairs, |pair| (five + pair).evaluate_without_flush())
        };
        for (total, count) in tally.iter_mut().zip(counts) {
            *total += u64::from(count);
        }
    }

    /// A deck has 1,326 pairs, so 16 bits hold any count.
    fn count_categories(&self, pairs: &[Hand], score: impl Fn(Hand) -> u16) -> [u16; LANES] {
        pairs.iter().fold([0; LANES], |counts, &pair| {
            let row = &self.one_hot[usize::from(score(pair) >> CATEGORY_SHIFT)];
            array::from_fn(|lane| counts[lane] + row[lane])
        })
    }
}

/// Visits `hand` with each of the first `below` cards added, along with that card's index.
fn for_each_card(hand: Hand, below: usize, mut visit: impl FnMut(Hand, usize)) {
    for (index, &card) in CARDS[..below].iter().enumerate() {
        visit(hand + card, index);
    }
}

/// It checks no row, and its output is allocated beforehand.
fn rank_rows(file: &[u8]) -> (Duration, Tally) {
    let cards: Vec<_> = file.as_chunks().0.iter().copied().map(u16::from_ne_bytes).collect();
    let (rows, _) = cards.as_chunks::<7>();
    let mut scores = vec![0; rows.len()];
    let best = best_time(|| {
        for (score, row) in black_box(&mut scores).iter_mut().zip(rows) {
            let add = |hand, &card: &u16| hand + CARDS[usize::from(card)];
            *score = row.iter().fold(Hand::default(), add).evaluate();
        }
    });
    let mut tally = [0; LANES];
    for score in scores {
        tally[usize::from(score >> CATEGORY_SHIFT)] += 1;
    }
    (best, tally)
}

fn count_draws() -> (Duration, Tally) {
    let (tables, mut tally) = (Tables::new(), [0; LANES]);
    (best_time(|| tally = black_box(black_box(&tables).tally_all_draws())), tally)
}

fn best_time(mut work: impl FnMut()) -> Duration {
    let (first, mut times) = (Instant::now(), Vec::new());
    while times.len() < 3 || first.elapsed() < REPEAT_FOR {
        let start = Instant::now();
        work();
        times.push(start.elapsed());
    }
    times.into_iter().min().unwrap_or_default()
}

fn main() -> std::io::Result<()> {
    let (best, tally) = match std::env::args_os().nth(1) {
        Some(path) => rank_rows(&std::fs::read(path)?),
        None => count_draws(),
    };
    println!("{}", best.as_secs_f64());
    for count in &tally[1..=9] {
        println!("{count}");
    }
    Ok(())
}
