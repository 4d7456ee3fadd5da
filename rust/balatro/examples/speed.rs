//! Prints the seconds that one piece of work takes without Python, for the benchmark.

use std::hint::black_box;
use std::time::Instant;

use everyhand_balatro::best::{HandInPlay, PlayLimits, best_plays};
use everyhand_balatro::{
    Build, Card, Edition, Enhancement, HandLevel, Joker, RoundState, Rules, Scorer,
};
use everyhand_runtime::{Control, Random};

const PLAYS: u32 = 10_000_000;
const HANDS: u32 = 1_000;

fn main() {
    let jokers = ["blueprint", "photograph", "fibonacci", "hanging_chad", "duo"];
    let build = Build {
        jokers: jokers.map(Joker::new).to_vec(),
        levels: [HandLevel { level: 1, chips: 30.0, mult: 3.0, ..HandLevel::default() }; 12],
        planets: [0; 12],
        boss: None,
        most_played: None,
        plasma: false,
        odds: 1.0,
        rules: Rules::default(),
    };
    let state =
        RoundState { hands: 4, discards: 3, values: [0.0; 5][..].into(), ..RoundState::default() };
    let enhancements = [Enhancement::Glass, Enhancement::Mult, Enhancement::Steel];
    let card = |at: u8| Card {
        rank: 2 + at / 4,
        suit: at % 4,
        enhancement: enhancements.get(usize::from(at % 11)).copied(),
        edition: at.is_multiple_of(13).then_some(Edition::Holographic),
        seal: None,
        extra_chips: 0,
        debuffed: false,
    };
    let (deck, mut random) = ((0..52).map(card).collect::<Vec<_>>(), Random::new(0));
    let mut deal = || {
        let mut deck = deck.clone();
        (0..8).map(|_| deck.swap_remove(random.below(deck.len()))).collect::<Vec<_>>()
    };
    // Too many for the processor to learn their branches.
    let hands: Vec<_> = (0..100_000).map(|_| deal()).collect();
    let kinds = build.kinds(deck.iter().copied());
    let ids: Vec<_> = hands.iter().flat_map(|hand| kinds.ids(hand)).collect();
    let (control, start) = (Control::new(1, usize::MAX), Instant::now());
    let work = std::env::args().nth(1).unwrap_or_default();
    let repeats = if work == "plays" {
        let scorer = Scorer::new(&build, &kinds, &state);
        for hand in ids.chunks(8).cycle().take(PLAYS as usize) {
            black_box(scorer.quick_mean(&state, &scorer.play(&state, &hand[..5], 44), &hand[5..]));
        }
        1
    } else {
        let orders = if work == "jokers" { usize::MAX } else { 1 };
        for hand in &hands[..HANDS as usize] {
            let kinds = build.kinds(hand.iter().copied());
            let in_play = HandInPlay { hand: &kinds.ids(hand), forced: None, pile: 44 };
            let asked = PlayLimits { top: 1, orders, ordering: f64::INFINITY, following: 1.0 };
            black_box(best_plays((&build, &kinds, &state), &in_play, asked, &control).ok());
        }
        HANDS
    };
    println!("{}", (start.elapsed() / repeats).as_secs_f64());
}
