//! The two methods against each other, on decks too big for the reference in Python.

mod common;

use common::{Method, plain, standard_deck, uncapped};
use everyhand_engine::{Card, Category, Job, LowAce, Rank, Rules};
use itertools::{Itertools, iproduct};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{RngSeed, TestCaseResult};

/// Few enough draws for the portable path to take milliseconds.
const MAX_DRAWS: u128 = 3_000_000;
/// The index of the six.
const LOWEST_SHORT_RANK: u8 = 4;

#[derive(Debug, Clone)]
struct Case {
    deck: Vec<Card>,
    held: Vec<Card>,
    rules: Rules,
}

impl Case {
    fn job(&self) -> Job {
        Job::new(&self.deck, &self.held, self.rules.clone()).unwrap()
    }
}

fn orders() -> impl Strategy<Value = Vec<Category>> {
    let usual = Rules::default().order;
    let poker =
        usual.iter().copied().filter(|&category| category < Category::FlushHouse).collect_vec();
    prop_oneof![
        Just(usual.clone()),
        Just(poker.clone()),
        Just(usual).prop_shuffle(),
        Just(poker).prop_shuffle()
    ]
}

fn rules() -> impl Strategy<Value = Rules> {
    let low_ace = select(vec![LowAce::BelowTwo, LowAce::BelowTwo, LowAce::BelowSix, LowAce::Never]);
    (any::<[bool; 3]>(), low_ace, orders()).prop_map(
        |([four_fingers, shortcut, smeared], low_ace, order)| Rules {
            four_fingers,
            shortcut,
            smeared,
            low_ace,
            order,
        },
    )
}

/// Every rank, a scattered few, or neighbours, which may lie on both sides of the ace.
fn rank_pools(lowest: u8) -> impl Strategy<Value = Vec<u8>> {
    let all = (lowest..13).collect_vec();
    let count = all.len();
    let neighbours = (0..count, 4..=7_usize)
        .prop_map(move |(start, len)| (lowest..13).cycle().skip(start).take(len).collect());
    prop_oneof![Just(all.clone()), subsequence(all, 1..=count), neighbours]
}

fn suit_pools() -> impl Strategy<Value = Vec<u8>> {
    prop_oneof![subsequence(vec![0, 1, 2, 3], 1..=4), subsequence((0..8).collect_vec(), 1..=8)]
}

/// `special` weighs wilds, jokers and stones. Each is often absent, which takes other code paths.
fn cards(ranks: Vec<u8>, suits: Vec<u8>, special: [u8; 3]) -> impl Strategy<Value = Card> + Clone {
    let [wilds, jokers, stones] = special;
    (select(ranks), select(suits), 0..32_u8).prop_map(move |(rank, suit, roll)| match roll {
        _ if roll < wilds => Card::Wild(Rank::new(rank).unwrap()),
        _ if roll < wilds + jokers => Card::Joker,
        _ if roll < wilds + jokers + stones => Card::Stone,
        _ => plain(rank, suit),
    })
}

/// With `regular`, the deck starts from every rank in every suit, so that suits are
/// interchangeable.
fn cases(regular: bool) -> impl Strategy<Value = Case> {
    let special = [select(vec![0, 0, 2, 10]), select(vec![0, 0, 1, 4]), select(vec![0, 0, 3])];
    let pools = rules().prop_flat_map(|rules| {
        let lowest = if rules.low_ace == LowAce::BelowSix { LOWEST_SHORT_RANK } else { 0 };
        (Just(rules), rank_pools(lowest), suit_pools())
    });
    (pools, special).prop_flat_map(move |((rules, ranks, suits), special)| {
        let grid = iproduct!(&ranks, &suits).map(|(&rank, &suit)| plain(rank, suit));
        let base = if regular { grid.take(56).collect() } else { Vec::new() };
        let card = cards(ranks, suits, special);
        let more = vec(card.clone(), if regular { 1..=4 } else { 15..=60 });
        let held = prop_oneof![Just(Vec::new()), vec(card, 1..=6)];
        (more, held).prop_map(move |(more, held)| Case {
            deck: [base.clone(), more].concat(),
            held,
            rules: rules.clone(),
        })
    })
}

fn affordable(job: &Job, sizes: impl Iterator<Item = usize>) -> Vec<usize> {
    sizes.filter(|&size| job.total(size).is_ok_and(|total| total <= MAX_DRAWS)).collect()
}

fn methods_agree(case: &Case, sizes: &[usize], threads: usize) -> TestCaseResult {
    let job = case.job();
    let expected = Method::Grouped.count(&job, sizes, &uncapped(threads))?;
    prop_assert_eq!(expected.len(), sizes.len());
    for method in Method::all().skip(1) {
        let tallies = method.count(&job, sizes, &uncapped(threads))?;
        for ((size, left), right) in sizes.iter().zip_eq(&expected).zip_eq(&tallies) {
            prop_assert_eq!(left, right, "grouped and {:?}, drawing {}", method, size);
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(52),
        failure_persistence: None,
        max_shrink_iters: 500,
        ..ProptestConfig::default()
    })]

    #[test]
    fn on_irregular_decks(case in cases(false), threads in 1..=3_usize) {
        methods_agree(&case, &affordable(&case.job(), 1..=10), threads)?;
    }

    #[test]
    fn on_nearly_regular_decks(case in cases(true), threads in 1..=3_usize) {
        methods_agree(&case, &affordable(&case.job(), 1..=10), threads)?;
    }

    /// `grouped` prunes by the largest size asked for, so a lone size is a case of its own.
    #[test]
    fn on_one_size(case in cases(false), pick in any::<prop::sample::Index>()) {
        let sizes = affordable(&case.job(), 0..=10);
        methods_agree(&case, &[*pick.get(&sizes)], 1)?;
    }

    #[test]
    fn on_nearly_the_whole_deck(mut case in cases(false), cards in 15..=30_usize) {
        case.deck.truncate(cards);
        let cards = case.deck.len();
        methods_agree(&case, &affordable(&case.job(), cards - 4..=cards), 2)?;
    }
}

#[test]
fn on_the_standard_deck_under_every_option() -> TestCaseResult {
    let switch = [false, true];
    for (four_fingers, shortcut, smeared, low_ace) in
        iproduct!(switch, switch, switch, [LowAce::BelowTwo, LowAce::Never])
    {
        let rules = Rules { four_fingers, shortcut, smeared, low_ace, ..Rules::default() };
        methods_agree(&Case { deck: standard_deck(), held: Vec::new(), rules }, &[6], 2)?;
    }
    Ok(())
}

/// Positions and copies past 255 would overflow a byte.
#[test]
fn on_the_largest_decks() -> TestCaseResult {
    let shoe = standard_deck().into_iter().cycle().take(997).collect();
    let lopsided =
        [vec![plain(12, 0); 300], vec![Card::Joker; 300], vec![Card::Stone; 300]].concat();
    for deck in [shoe, lopsided] {
        let held = vec![plain(12, 0), plain(11, 0), plain(11, 0)];
        methods_agree(&Case { deck, held, rules: Rules::default() }, &[1, 2], 2)?;
    }
    let deck = [vec![plain(12, 0); 257], vec![plain(11, 0); 2]].concat();
    methods_agree(&Case { deck, held: Vec::new(), rules: Rules::default() }, &[257, 258, 259], 2)
}
