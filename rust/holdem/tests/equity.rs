//! Both kinds of equity against a visit to every deal.

#![expect(clippy::cast_precision_loss, reason = "the counts are small")]

use everyhand_holdem::{Card, Error, Holding, Player, Shares, Spot, exact, simulate, strength};
use everyhand_runtime::{Control, Random};
use itertools::Itertools;

struct Case {
    players: Vec<Player>,
    board: Vec<Card>,
    dead: Vec<Card>,
}

impl Case {
    /// Dead cards leave so few that every deal can be visited.
    fn random(seed: u64) -> Self {
        let mut random = Random::new(seed);
        let mut cards: Vec<Card> = Card::all().collect();
        // Neighbouring ranks, or two suits, make ties and flushes common.
        let theme = random.below(3);
        cards.sort_by_cached_key(|card| {
            let order = [0, card.rank() / 3, card.suit() / 2][theme];
            (order + random.below(2), random.bits())
        });
        let (players, street) = ([2, 2, 2, 3, 3, 4, 6, 10][random.below(8)], random.below(5));
        let board: Vec<Card> = cards.drain(..[0, 0, 3, 4, 5][street]).collect();
        let dead = cards.split_off(2 * players + 6 + random.below(4));
        let player = |index: usize| {
            if index == 1 && players <= 3 && random.below(3) == 0 {
                return Player::Random;
            }
            let mut pairs = vec![[cards[2 * index], cards[2 * index + 1]]];
            for _ in 0..random.below(if players > 4 { 2 } else { 5 }) {
                let first = random.below(cards.len() - 1);
                pairs
                    .push([cards[first], cards[first + 1 + random.below(cards.len() - first - 1)]]);
            }
            let weighted = |cards| Holding { cards, weight: [1.0, 0.3, 0.07][random.below(3)] };
            Player::Range(pairs.into_iter().map(weighted).collect())
        };
        Self { players: (0..players).map(player).collect(), board, dead }
    }

    fn spot(&self) -> Result<Spot, Error> {
        Spot::new(self.players.clone(), &self.board, &self.dead)
    }

    fn every_deal(&self) -> (Vec<Shares>, u128) {
        let is_left = |card: &Card| !self.board.contains(card) && !self.dead.contains(card);
        let left: Vec<Card> = Card::all().filter(is_left).collect();
        let holdings = |player: &Player| match player {
            Player::Range(range) => range.clone(),
            Player::Random => any_two_of(&left),
        };
        let mut sums = vec![Shares::default(); self.players.len()];
        let (mut deals, mut total) = (0, 0.0);
        for matchup in self.players.iter().map(holdings).multi_cartesian_product() {
            let held: Vec<Card> = matchup.iter().flat_map(|holding| holding.cards).collect();
            if !held.iter().all_unique() {
                continue;
            }
            let weight: f64 = matchup.iter().map(|holding| holding.weight).product();
            let remaining = left.iter().copied().filter(|card| !held.contains(card));
            for runout in remaining.combinations(5 - self.board.len()) {
                let seven = |two: &[Card]| strength(&[two, &self.board, &runout].concat()).unwrap();
                let winners: Vec<usize> =
                    (0..sums.len()).max_set_by_key(|&at| seven(&held[2 * at..][..2]));
                for &winner in &winners {
                    let sum = &mut sums[winner];
                    *(if winners.len() == 1 { &mut sum.win } else { &mut sum.tie }) += weight;
                    sum.equity += weight / winners.len() as f64;
                }
                (deals, total) = (deals + 1, total + weight);
            }
        }
        for sum in &mut sums {
            (sum.win, sum.tie, sum.equity) = (sum.win / total, sum.tie / total, sum.equity / total);
        }
        (sums, deals)
    }
}

fn any_two_of(cards: &[Card]) -> Vec<Holding> {
    let pairs = Card::pairs().filter(|pair| pair.iter().all(|card| cards.contains(card)));
    pairs.map(|cards| Holding { cards, weight: 1.0 }).collect()
}

fn figures(shares: &[Shares]) -> impl Iterator<Item = f64> {
    shares.iter().flat_map(|shares| [shares.win, shares.tie, shares.equity])
}

fn threads(count: usize) -> Control {
    Control::new(count, usize::MAX)
}

fn assert_close(simulated: &[Shares], exact: &[Shares], trials: u64) {
    for (got, want) in figures(simulated).zip(figures(exact)) {
        let error = (want * (1.0 - want) / trials as f64).abs().sqrt();
        assert!((got - want).abs() <= 5.0 * error + 2.0 / trials as f64, "{got} is not {want}");
    }
}

#[test]
fn exact_equity_is_that_of_every_deal() {
    for seed in 0..400 {
        let case = Case::random(seed);
        let (shares, deals) = exact::equity(&case.spot().unwrap(), &threads(2)).unwrap();
        let (expected, expected_deals) = case.every_deal();
        assert_eq!(deals, expected_deals, "seed {seed}");
        for (got, want) in figures(&shares).zip(figures(&expected)) {
            assert!((got - want).abs() < 1e-10, "seed {seed}: {got} is not {want}");
            assert_eq!(got == 0.0, want == 0.0, "seed {seed}: rounding left {got}");
        }
    }
}

#[test]
fn twins_have_the_equity_of_every_deal() {
    let mut dealable = 0;
    for seed in 0..300 {
        let mut case = Case::random(seed);
        let (mut random, players) = (Random::new(seed), case.players.len());
        for _ in 0..players / 2 {
            case.players[random.below(players)] = case.players[random.below(players)].clone();
        }
        let Ok(spot) = case.spot() else { continue };
        let (expected, expected_deals) = case.every_deal();
        let (shares, deals) = exact::equity(&spot, &threads(2)).unwrap_or_default();
        assert_eq!(deals, expected_deals, "seed {seed}");
        for (got, want) in figures(&shares).zip(figures(&expected)) {
            assert!((got - want).abs() < 1e-10, "seed {seed}: {got} is not {want}");
        }
        dealable +=
            usize::from(deals > 0 && !case.players.iter().map(|p| format!("{p:?}")).all_unique());
    }
    assert!(dealable > 30, "{dealable}");
}

#[test]
fn three_twins_and_two_more_have_the_equity_of_every_deal() {
    let cards: Vec<Card> = Card::all().skip(32).collect();
    let (wide, narrow) = (any_two_of(&cards[..7]), any_two_of(&cards[6..11]));
    let players = [&wide, &narrow, &wide, &narrow, &wide].map(|range| Player::Range(range.clone()));
    let case = Case {
        players: players.into(),
        board: cards[11..15].into(),
        dead: Card::all().take(32).collect(),
    };
    let (shares, deals) = exact::equity(&case.spot().unwrap(), &threads(1)).unwrap();
    let (expected, expected_deals) = case.every_deal();
    assert_eq!(deals, expected_deals);
    assert!(figures(&shares).zip(figures(&expected)).all(|(got, want)| (got - want).abs() < 1e-10));
}

#[test]
fn simulation_is_unbiased() {
    for seed in 0..200 {
        let spot = Case::random(seed).spot().unwrap();
        let simulated = simulate::equity(&spot, 40_000, seed, &threads(1)).unwrap();
        assert_close(&simulated, &exact::equity(&spot, &threads(1)).unwrap().0, 40_000);
    }
}

#[test]
fn threads_change_no_figure() {
    let mut weight = 0.5;
    let mut range = any_two_of(&Card::all().skip(28).collect_vec());
    for holding in &mut range {
        weight = 3.9 * weight * (1.0 - weight);
        holding.weight = weight;
    }
    let spot = Spot::new(vec![Player::Range(range); 2], &[], &[]).unwrap();
    assert_eq!(exact::equity(&spot, &threads(1)), exact::equity(&spot, &threads(5)));
    let simulated = |count| simulate::equity(&spot, 50_001, 7, &threads(count));
    assert_eq!(simulated(1), simulated(5));
}

#[test]
fn terms_may_be_evicted_on_the_way() {
    // Three random hands see far more terms than are kept at once.
    let cards = [0, 9, 22, 31, 48].map(|position| Card::at(position).unwrap());
    let dead = Card::all().filter(|card| card.suit() == 3 && !cards.contains(card));
    let spot = Spot::new(vec![Player::Random; 3], &cards, &dead.collect_vec()).unwrap();
    let (shares, deals) = exact::equity(&spot, &threads(2)).unwrap();
    assert_eq!(deals, 595 * 528 * 465);
    assert!(shares.iter().all(|shares| (shares.equity - 1.0 / 3.0).abs() < 1e-12));
}

#[test]
fn conflicting_ranges_are_dealt_without_bias() {
    // Five players must divide ten cards, which independent draws seldom do.
    let ten: Vec<Card> = Card::all().skip(42).collect();
    let liking = |favourite: Card| {
        let mut range = any_two_of(&ten);
        for holding in range.iter_mut().filter(|holding| holding.cards.contains(&favourite)) {
            holding.weight = 9.0;
        }
        Player::Range(range)
    };
    let players = [9, 9, 8, 3, 0].map(|index| liking(ten[index])).to_vec();
    let spot = Spot::new(players, &Card::all().step_by(7).take(3).collect_vec(), &[]).unwrap();
    let simulated = simulate::equity(&spot, 200_000, 0, &threads(2)).unwrap();
    assert_close(&simulated, &exact::equity(&spot, &threads(2)).unwrap().0, 200_000);
    assert!(simulate::seconds_per_trial(&spot, &threads(1)).unwrap() < 1e-7);
    let rough: f64 = simulate::estimate(&spot, 100, 0).unwrap().iter().map(|s| s.equity).sum();
    assert!((rough - 1.0).abs() < 1e-9);
}

#[test]
fn ranges_that_cannot_be_dealt_are_refused() {
    let aces = Player::Range(any_two_of(&Card::all().skip(48).collect_vec()));
    let spot = Spot::new(vec![aces.clone(); 3], &[], &[]).unwrap();
    assert_eq!(exact::equity(&spot, &threads(1)), Err(Error::Undealable));
    assert_eq!(simulate::equity(&spot, 1, 0, &threads(1)), Err(Error::Undealable));

    let with_card_from = |lowest| {
        let mut range = any_two_of(&Card::all().collect_vec());
        range.retain(|holding| holding.cards[0].position() >= lowest);
        Player::Range(range)
    };
    let spot = Spot::new(vec![with_card_from(48); 5], &[], &[]).unwrap();
    assert_eq!(simulate::equity(&spot, 1, 0, &threads(1)), Err(Error::Undealable));

    // These need nine of the eight aces and kings, which is too hard to prove.
    let spot = Spot::new([vec![with_card_from(44); 7], vec![aces]].concat(), &[], &[]).unwrap();
    assert_eq!(simulate::equity(&spot, 1, 0, &threads(1)), Err(Error::TooManyConflicts));
}

#[test]
fn starting_hands_agree_with_single_questions() {
    let table = exact::starting_hands(&threads(2)).unwrap();
    // AA, AKs, AKo and 32o, by their place in the grid.
    for (place, positions) in [(0, [51, 50]), (1, [51, 47]), (13, [51, 46]), (167, [4, 1])] {
        let hand = any_two_of(&positions.map(|position| Card::at(position).unwrap()));
        let spot = Spot::new(vec![Player::Range(hand), Player::Random], &[], &[]).unwrap();
        assert_eq!(table[place], exact::equity(&spot, &threads(2)).unwrap().0[0]);
    }
}

#[test]
fn a_seed_gives_known_results() {
    let broadway = Player::Range(any_two_of(&Card::all().skip(32).collect_vec()));
    let spot = Spot::new(vec![broadway, Player::Random], &[], &[]).unwrap();
    let shares = simulate::equity(&spot, 10_000, 7, &threads(2)).unwrap()[0];
    assert_eq!([shares.win, shares.tie].map(|share| format!("{share:.4}")), ["0.6353", "0.0211"]);
}
