//! The two methods against each other, on decks too big for the reference in Python.

mod common;

use common::{Method, grid, plain, standard_deck, uncapped};
use everyhand_engine::{Category, Draws, Job, Kind, Rank, Rules, Suit, classify};
use everyhand_runtime::rows::{Positions, Rows};
use itertools::{Itertools, iproduct};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{RngSeed, TestCaseResult};

/// Few enough draws for the portable path to take milliseconds.
const MAX_DRAWS: u128 = 3_000_000;

#[derive(Debug, Clone)]
struct Case {
    deck: Vec<Kind>,
    held: Vec<Kind>,
    rules: Rules,
}

impl Case {
    fn job(&self) -> Job {
        Job::listing(&self.deck, &self.held, self.rules.clone()).unwrap()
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

/// The usual ranks have a circuit of their own, and with few a run can reach from ace to ace.
fn rules() -> impl Strategy<Value = Rules> {
    let ranks = prop_oneof![Just(13), 1..=9_usize, 10..=32_usize];
    (ranks, any::<[bool; 2]>(), prop::bool::weighted(0.75), orders()).prop_map(
        |(ranks, [four_fingers, shortcut], low_ace, order)| Rules {
            ranks,
            four_fingers,
            shortcut,
            low_ace,
            order,
        },
    )
}

/// Every rank, a scattered few, or neighbours, which may lie on both sides of the ace.
fn rank_pools(count: usize) -> impl Strategy<Value = Vec<u8>> {
    let all = (0..).take(count).collect_vec();
    let neighbours = (prop_oneof![0..count, count.saturating_sub(5)..count], 4..=7_usize)
        .prop_map(move |(start, len)| (0..).take(count).cycle().skip(start).take(len).collect());
    prop_oneof![Just(all.clone()), subsequence(all, 1..=count), neighbours]
}

fn suit_pools() -> impl Strategy<Value = Vec<u8>> {
    let among = |count, most| subsequence((0..count).collect_vec(), 1..=most);
    prop_oneof![among(4, 4), among(16, 4), among(8, 8), among(16, 16)]
}

/// `special` weighs the kinds that are not plain. Each is often absent, which takes other paths.
fn cards(ranks: Vec<u8>, suits: Vec<u8>, special: [u8; 5]) -> impl Strategy<Value = Kind> + Clone {
    (select(ranks), select(suits), 0..40_usize).prop_map(move |(rank, suit, roll)| {
        let (rank, suit) = (Rank::new(rank).unwrap(), Suit::new(suit).unwrap());
        let kinds = [
            Kind::Wild(rank),
            Kind::Joker,
            Kind::Stone,
            Kind::Suitless(rank),
            Kind::Rankless(suit),
        ];
        let mut faces = kinds.into_iter().zip(special).flat_map(|(kind, n)| vec![kind; n.into()]);
        faces.nth(roll).unwrap_or(Kind::Plain(rank, suit))
    })
}

/// With `regular`, the deck starts from every rank in every suit, so that suits are
/// interchangeable.
fn cases(regular: bool) -> impl Strategy<Value = Case> {
    let special = [[2, 12], [1, 5], [3, 3], [2, 8], [2, 8]].map(|[a, b]| select(vec![0, 0, a, b]));
    let pools = rules().prop_flat_map(|rules| (rank_pools(rules.ranks), suit_pools(), Just(rules)));
    (pools, special).prop_flat_map(move |((ranks, suits, rules), special)| {
        let grid = iproduct!(&ranks, &suits).map(|(&rank, &suit)| plain(rank, suit));
        let base = if regular { grid.take(64).collect() } else { Vec::new() };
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

/// Few cards of few ranks, so that draws large enough for several flushes can be enumerated.
/// Between them these decks reach each way to count that `grouped` chooses from.
fn crowded_cases() -> impl Strategy<Value = Case> {
    let suits =
        prop_oneof![2..=4_u8, 3..=4_u8, 5..=8_u8].prop_map(|count| (0..count).collect_vec());
    let ranks = subsequence(vec![0, 1, 2, 3, 4, 8, 9, 10, 11, 12], 4..=7);
    let special =
        [[0, 3, 10], [0, 0, 3], [0, 0, 2], [0, 0, 3], [0, 0, 3]].map(|n| select(n.to_vec()));
    let switches = [prop::bool::weighted(0.8); 2];
    (ranks, suits, special, switches, orders()).prop_flat_map(
        |(ranks, suits, special, [four_fingers, shortcut], order)| {
            let rules = Rules { four_fingers, shortcut, order, ..Rules::default() };
            let card = cards(ranks, suits, special);
            let held = prop_oneof![Just(Vec::new()), vec(card.clone(), 0..=3)];
            (vec(card, 20..=24), held).prop_map(move |(deck, held)| Case {
                deck,
                held,
                rules: rules.clone(),
            })
        },
    )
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
    fn on_large_draws_from_crowded_decks(case in crowded_cases(), size in 7..=16_usize) {
        methods_agree(&case, &[size], 2)?;
    }

    /// Like suits share one table, and their states are sorted.
    #[test]
    fn on_large_draws_from_like_suits(
        column in vec(prop_oneof![0..4_u8, 10..13_u8], 6),
        suits in 3..=4_u8,
        shortcut in any::<bool>(),
        size in 8..=17_usize,
    ) {
        let deck = iproduct!(column, 0..suits).map(|(rank, suit)| plain(rank, suit)).collect();
        let rules = Rules { four_fingers: true, shortcut, ..Rules::default() };
        methods_agree(&Case { deck, held: Vec::new(), rules }, &[size], 1)?;
    }

    #[test]
    fn with_classify(mut case in cases(false), size in 1..=9_u16) {
        case.deck.truncate(15);
        case.held.clear();
        let (job, rows) = (case.job(), Draws::new(15, size).take(10_000));
        let rows = Rows { positions: Positions::Words(&rows), width: size.into() };
        let best = classify(&job, rows, &uncapped(1))?;
        let mut counts = [0; Category::COUNT];
        for category in best {
            counts[usize::from(category)] += 1;
        }
        prop_assert_eq!(counts, Method::Grouped.count(&job, &[size.into()], &uncapped(1))?[0].best);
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
    for (four_fingers, shortcut, low_ace) in iproduct!(switch, switch, switch) {
        let rules = Rules { four_fingers, shortcut, low_ace, ..Rules::default() };
        methods_agree(&Case { deck: standard_deck(), held: Vec::new(), rules }, &[6], 2)?;
    }
    Ok(())
}

#[test]
fn on_the_most_ranks_and_suits() -> TestCaseResult {
    let held = vec![plain(31, 15), plain(29, 15), plain(0, 0)];
    for four_fingers in [false, true] {
        let rules = Rules { ranks: 32, four_fingers, shortcut: true, ..Rules::default() };
        methods_agree(&Case { deck: grid(32, 16), held: held.clone(), rules }, &[2], 2)?;
    }
    Ok(())
}

/// Wilds and jokers that lack only one card have automata of their own, and these are the largest.
#[test]
fn on_many_suits_that_one_card_may_complete() -> TestCaseResult {
    let wilds = grid(14, 1).into_iter().filter_map(Kind::rank).map(Kind::Wild);
    let deck = grid(14, 16).into_iter().step_by(7).chain(wilds).collect_vec();
    for (jokers, four_fingers) in iproduct!(0..4, [false, true]) {
        let rules = Rules { ranks: 14, four_fingers, shortcut: true, ..Rules::default() };
        let held = vec![Kind::Joker; jokers];
        methods_agree(&Case { deck: deck.clone(), held, rules }, &[5 - jokers], 2)?;
    }
    Ok(())
}

/// Positions and copies past 255 would overflow a byte.
#[test]
fn on_the_largest_decks() -> TestCaseResult {
    let shoe = standard_deck().into_iter().cycle().take(997).collect();
    let lopsided =
        [vec![plain(12, 0); 300], vec![Kind::Joker; 300], vec![Kind::Stone; 300]].concat();
    for deck in [shoe, lopsided] {
        let held = vec![plain(12, 0), plain(11, 0), plain(11, 0)];
        methods_agree(&Case { deck, held, rules: Rules::default() }, &[1, 2], 2)?;
    }
    let deck = [vec![plain(12, 0); 257], vec![plain(11, 0); 2]].concat();
    methods_agree(&Case { deck, held: Vec::new(), rules: Rules::default() }, &[257, 258, 259], 2)
}
