//! Tallies the categories of all seven-card draws with the `pokers` evaluator, as fast as it allows.
//!
//! Prints the seconds of the best run, then the nine counts from high card to straight flush.

use std::array;
use std::hint::black_box;
use std::time::{Duration, Instant};

use pokers::{CARDS, Hand};

const RUNS: usize = 3;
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

fn main() {
    let tables = Tables::new();
    let mut best = Duration::MAX;
    let mut tally = [0; LANES];
    for _ in 0..RUNS {
        let start = Instant::now();
        tally = black_box(black_box(&tables).tally_all_draws());
        best = best.min(start.elapsed());
    }
    println!("{}", best.as_secs_f64());
    for count in &tally[1..=9] {
        println!("{count}");
    }
}
