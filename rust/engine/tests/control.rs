//! Cancellation, progress, the memory cap and refused jobs.

mod common;

use std::thread;
use std::time::Duration;

use common::{Method, grid, plain, standard_deck, uncapped};
use everyhand_engine::{Card, Category, Error, Job, Kind, Rules, classify};
use everyhand_runtime::rows::{BadRow, Positions, Rows};
use everyhand_runtime::{Control, Stopped};
use itertools::Itertools;

fn shoe(cards: usize) -> Vec<Kind> {
    standard_deck().into_iter().cycle().take(cards).collect()
}

fn job(cards: usize) -> Job {
    Job::listing(&shoe(cards), &[], Rules::default()).unwrap()
}

/// Its suit automata have many states, so `grouped` needs both time and memory.
fn costly_job() -> Job {
    let rules = Rules { four_fingers: true, shortcut: true, ..Rules::default() };
    Job::listing(&standard_deck(), &[], rules).unwrap()
}

#[test]
fn a_job_cancelled_beforehand_gives_no_result() {
    for method in Method::all() {
        let control = uncapped(2);
        control.cancel();
        assert_eq!(
            method.count(&job(52), &[7], &control),
            Err(Stopped::Cancelled.into()),
            "{method:?}"
        );
    }
}

#[test]
fn an_endless_enumeration_stops_when_cancelled() {
    for method in Method::all().skip(1) {
        let control = uncapped(2);
        let outcome = thread::scope(|scope| {
            let worker = scope.spawn(|| method.count(&job(208), &[13], &control));
            // Either side of the start is a valid moment; the pause makes the later one likely.
            thread::sleep(Duration::from_millis(50));
            control.cancel();
            worker.join().unwrap()
        });
        assert_eq!(outcome, Err(Stopped::Cancelled.into()), "{method:?}");
    }
}

#[test]
fn a_grouped_count_stops_midway_when_cancelled() {
    let control = uncapped(1);
    let outcome = thread::scope(|scope| {
        let worker = scope.spawn(|| Method::Grouped.count(&costly_job(), &[16], &control));
        while control.progress() <= 0.0 && !worker.is_finished() {
            thread::yield_now();
        }
        control.cancel();
        worker.join().unwrap()
    });
    assert_eq!(outcome, Err(Stopped::Cancelled.into()));
}

#[test]
fn progress_ends_at_one() {
    let deck = [shoe(40), vec![Kind::Joker; 2], vec![Kind::Stone]].concat();
    let job = Job::listing(&deck, &[], Rules::default()).unwrap();
    for method in Method::all() {
        let control = uncapped(2);
        method.count(&job, &[5, 6], &control).unwrap();
        assert!(control.progress() > 0.99, "{method:?} ended at {}", control.progress());
    }
}

#[test]
fn the_memory_cap_stops_a_grouped_count() {
    for threads in [1, 3] {
        let control = Control::new(threads, 100_000);
        assert_eq!(
            Method::Grouped.count(&costly_job(), &[12], &control),
            Err(Stopped::OutOfMemory.into())
        );
    }
}

#[test]
fn the_memory_cap_stops_the_widest_deck() {
    let wilds = grid(32, 1).into_iter().filter_map(Kind::rank).map(Kind::Wild);
    let deck = grid(32, 16).into_iter().step_by(3).chain(wilds).collect_vec();
    let rules = Rules { ranks: 32, four_fingers: true, shortcut: true, ..Rules::default() };
    let job = Job::listing(&deck, &[], rules).unwrap();
    let outcome = Method::Grouped.count(&job, &[14], &Control::new(2, 20_000_000));
    assert_eq!(outcome, Err(Stopped::OutOfMemory.into()));
}

#[test]
fn a_job_within_the_memory_cap_is_unaffected() {
    let capped = Method::Grouped.count(&job(52), &[8], &Control::new(2, 20_000_000)).unwrap();
    assert_eq!(capped, Method::Grouped.count(&job(52), &[8], &uncapped(2)).unwrap());
}

/// Here a layer takes over a 32nd of the cap, so the last ranks are counted in parts.
#[test]
fn a_job_near_the_memory_cap_gives_the_same_counts() {
    let control = Control::new(1, 64_000_000);
    let capped = Method::Grouped.count(&costly_job(), &[16], &control).unwrap();
    assert_eq!(capped, Method::Grouped.count(&costly_job(), &[16], &uncapped(2)).unwrap());
    assert!(control.progress() > 0.99);
}

#[test]
fn tallies_come_in_the_order_of_the_sizes() {
    for method in Method::all() {
        let tallies = method.count(&job(52), &[5, 2, 5, 1], &uncapped(1)).unwrap();
        let pairs = tallies.iter().map(|tally| tally.best[Category::Pair.index()]).collect_vec();
        assert_eq!(pairs, [1_098_240, 78, 1_098_240, 0], "{method:?}");
    }
}

#[test]
fn a_draw_past_the_deck_is_refused() {
    for method in Method::all() {
        let outcome = method.count(&job(52), &[5, 53], &uncapped(1));
        assert_eq!(outcome, Err(Error::DrawTooLarge { size: 53, deck: 52 }), "{method:?}");
    }
}

#[test]
fn draws_are_limited_to_fewer_than_ten_to_the_38() {
    // C(130, 65) is 9.5e37. C(131, 65) is 1.9e38, which would still fit the integer.
    assert_eq!(job(130).total(65), Ok(95_067_625_827_960_698_145_584_333_020_095_113_100));
    for (method, (cards, size)) in Method::all().cartesian_product([(131, 65), (1_000, 500)]) {
        assert_eq!(
            method.count(&job(cards), &[size], &uncapped(1)),
            Err(Error::TooManyDraws),
            "{method:?}"
        );
    }
}

#[test]
fn held_cards_count_toward_the_deck_limit() {
    let error = |deck, held| Job::listing(&shoe(deck), &shoe(held), Rules::default()).err();
    assert_eq!(error(1_000, 0), None);
    assert_eq!(error(1_001, 0), Some(Error::DeckTooLarge(1_001)));
    assert_eq!(error(999, 2), Some(Error::DeckTooLarge(1_001)));
}

#[test]
fn cards_must_be_in_the_table_and_its_kinds_among_the_ranks() {
    let error = |ranks, card| {
        let rules = Rules { ranks, ..Rules::default() };
        Job::new(vec![plain(4, 15)], vec![Card(0)], vec![Card(card)], rules).err()
    };
    assert_eq!([error(5, 0), error(32, 0)], [None, None]);
    assert_eq!([error(4, 0), error(5, 1)], [Some(Error::UnknownCard), Some(Error::UnknownCard)]);
    assert_eq!([error(0, 0), error(33, 0)], [Some(Error::BadRanks(0)), Some(Error::BadRanks(33))]);
}

#[test]
fn an_order_needs_high_card_and_no_repeats() {
    use Category::{HighCard, Pair};
    for order in [vec![], vec![Pair], vec![Pair, Pair, HighCard]] {
        let rules = Rules { order, ..Rules::default() };
        assert_eq!(Job::listing(&shoe(52), &[], rules).err(), Some(Error::BadOrder));
    }
}

#[test]
fn classify_names_the_row_at_fault() {
    let error = |positions: &[u16]| {
        let rows = Rows { positions: Positions::Words(positions), width: 2 };
        classify(&job(52), rows, &uncapped(1)).err()
    };
    assert_eq!(error(&[0, 1, 0, 51]), None);
    let past_the_deck = BadRow::NoSuchPosition { row: 1, position: 52, deck: 52 };
    assert_eq!(error(&[0, 1, 0, 52]), Some(past_the_deck.into()));
    assert_eq!(error(&[0, 1, 7, 7]), Some(BadRow::RepeatedPosition { row: 1, position: 7 }.into()));
}
