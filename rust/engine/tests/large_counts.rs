//! Counts far beyond enumeration, against generating functions that share no code with `grouped`.
//!
//! A polynomial's coefficient of x^k is the number of ways to draw k cards. Where a condition holds
//! separately for each rank or each suit, its polynomial is a product over them.

#[expect(dead_code, reason = "only `grouped` can reach these sizes")]
mod common;

use std::ops::{Add, Mul, RangeInclusive};

use common::{plain, standard_deck, uncapped};
use everyhand_engine::Category::{
    self, FiveOfAKind, Flush, FlushFive, FlushHouse, FourOfAKind, FullHouse, HighCard, Pair,
    RoyalFlush, Straight, StraightFlush, ThreeOfAKind, TwoPair,
};
use everyhand_engine::{Job, Kind, Rank, Rules, Tally, grouped};
use itertools::{Itertools, iproduct};

/// Coefficients up to the largest draw of a test. Overflow panics in a test build.
#[derive(Clone)]
struct Polynomial(Vec<u128>);

impl Add for Polynomial {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.iter().zip_eq(other.0).map(|(left, right)| left + right).collect())
    }
}

impl Mul for Polynomial {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let coefficient = |k: usize| (0..=k).map(|j| self.0[j] * other.0[k - j]).sum();
        Self((0..self.0.len()).map(coefficient).collect())
    }
}

const ANY: usize = usize::MAX;

/// Builds polynomials for draws of up to `largest` cards.
#[derive(Clone, Copy)]
struct Formulas {
    largest: usize,
}

impl Formulas {
    /// The ways to draw a number of cards within `drawn` from `cards`, by Pascal's rule.
    fn draw(self, cards: usize, drawn: RangeInclusive<usize>) -> Polynomial {
        let mut ways = vec![0; self.largest + 1];
        ways[0] = 1;
        for (_, k) in iproduct!(0..cards, (1..=self.largest).rev()) {
            ways[k] += ways[k - 1];
        }
        Polynomial((0..).zip(ways).map(|(k, ways)| ways * u128::from(drawn.contains(&k))).collect())
    }

    fn sum(self, terms: impl Iterator<Item = Polynomial>) -> Polynomial {
        terms.fold(Polynomial(vec![0; self.largest + 1]), Add::add)
    }

    fn product(self, factors: impl Iterator<Item = Polynomial>) -> Polynomial {
        factors.fold(self.draw(0, 0..=0), Mul::mul)
    }

    /// At most `most` cards from each pile.
    fn at_most(self, most: usize, piles: &[usize]) -> Polynomial {
        self.product(piles.iter().map(|&cards| self.draw(cards, 0..=most)))
    }

    /// Exactly one rank has `least` cards or more, and no other has a pair.
    fn lone_group(self, least: usize, ranks: &[usize]) -> Polynomial {
        self.sum((0..13).map(|rank| {
            let others = [&ranks[..rank], &ranks[rank + 1..]].concat();
            self.draw(ranks[rank], least..=ANY) * self.at_most(1, &others)
        }))
    }

    /// The ranks drawn are a set without a straight, with at most `most` cards of each.
    fn no_straight(self, most: usize, ranks: &[usize]) -> Polynomial {
        let present = ranks.iter().map(|&cards| self.draw(cards, 1..=most)).collect_vec();
        self.sum(sets_without_a_straight().map(|set| {
            self.product((0..13).filter(|rank| set >> rank & 1 == 1).map(|r| present[r].clone()))
        }))
    }

    /// The draws that do not contain `category`.
    fn without(self, category: Category, deck: &Grid) -> Polynomial {
        let ranks = &deck.by_rank();
        let in_every_suit = |one_suit: &dyn Fn(&[usize]) -> Polynomial| {
            self.product(deck.0.iter().map(|suit| one_suit(suit)))
        };
        let no_full_house = |ranks: &[usize]| self.at_most(2, ranks) + self.lone_group(3, ranks);
        match category {
            HighCard => self.sum([].into_iter()),
            Pair => self.at_most(1, ranks),
            TwoPair => self.at_most(1, ranks) + self.lone_group(2, ranks),
            ThreeOfAKind => self.at_most(2, ranks),
            Straight => self.no_straight(ANY, ranks),
            Flush => self.at_most(4, &deck.by_suit()),
            FullHouse => no_full_house(ranks),
            FourOfAKind => self.at_most(3, ranks),
            StraightFlush => in_every_suit(&|suit| self.no_straight(ANY, suit)),
            RoyalFlush => in_every_suit(&|suit| {
                // By the first of the five royal ranks that is missing.
                self.sum((8..13).map(|missing| {
                    let free = suit[..8].iter().chain(&suit[missing + 1..]).sum();
                    let present = suit[8..missing].iter().map(|&cards| self.draw(cards, 1..=ANY));
                    self.product(present) * self.draw(free, 0..=ANY)
                }))
            }),
            FiveOfAKind => self.at_most(4, ranks),
            FlushHouse => in_every_suit(&no_full_house),
            FlushFive => in_every_suit(&|suit| self.at_most(4, suit)),
        }
    }
}

/// Bit `r` stands for the rank of index `r`.
fn sets_without_a_straight() -> impl Iterator<Item = u32> {
    (0..1 << 13).filter(|set| {
        let with_low_ace = set << 1 | set >> 12;
        (0..10).all(|lowest| with_low_ace >> lowest & 0b11111 != 0b11111)
    })
}

/// The copies of each card, by suit and rank.
struct Grid(Vec<[usize; 13]>);

impl Grid {
    fn shoe(decks: usize) -> Self {
        Self(vec![[decks; 13]; 4])
    }

    /// No two suits are alike, and some cards are missing.
    fn uneven(suits: usize, most_copies: usize) -> Self {
        let copies = |suit: usize, rank: usize| (suit * (rank + 2) + rank) % 11 % (most_copies + 1);
        Self((0..suits).map(|suit| std::array::from_fn(|rank| copies(suit, rank))).collect())
    }

    fn by_rank(&self) -> Vec<usize> {
        (0..13).map(|rank| self.0.iter().map(|suit| suit[rank]).sum()).collect()
    }

    fn by_suit(&self) -> Vec<usize> {
        self.0.iter().map(|suit| suit.iter().sum()).collect()
    }

    fn cards(&self) -> Vec<Kind> {
        let cells = (0..).zip(&self.0).flat_map(|(suit, ranks)| {
            (0..).zip(ranks).map(move |(rank, &copies)| vec![plain(rank, suit); copies])
        });
        cells.concat()
    }
}

/// Counts with only `order` and high card in force.
fn count(deck: &[Kind], order: &[Category], sizes: RangeInclusive<usize>) -> Vec<Tally> {
    let rules = Rules { order: [order, &[HighCard]].concat(), ..Rules::default() };
    grouped::count(&Job::listing(deck, &[], rules).unwrap(), &sizes.collect_vec(), &uncapped(2))
        .unwrap()
}

/// Asserts which draws have none of `order`, and so have high card as their best.
fn assert_none_of(
    order: &[Category],
    deck: &[Kind],
    sizes: RangeInclusive<usize>,
    expected: &Polynomial,
) {
    let all = Formulas { largest: *sizes.end() }.draw(deck.len(), 0..=ANY);
    for (size, tally) in sizes.clone().zip_eq(count(deck, order, sizes)) {
        let case = format!("{order:?}, {size} of {} cards", deck.len());
        assert_eq!(tally.best[HighCard.index()], expected.0[size], "{case}");
        if let [category] = order {
            assert_eq!(tally.contains[category.index()], all.0[size] - expected.0[size], "{case}");
        }
    }
}

fn assert_each(categories: &[Category], deck: &Grid, sizes: RangeInclusive<usize>) {
    for &category in categories {
        let expected = Formulas { largest: *sizes.end() }.without(category, deck);
        assert_none_of(&[category], &deck.cards(), sizes.clone(), &expected);
    }
}

#[test]
fn the_formulas_give_the_known_five_card_counts() {
    let without = |category| Formulas { largest: 5 }.without(category, &Grid::shoe(1)).0[5];
    let containing = [Straight, Flush, FullHouse, StraightFlush, RoyalFlush]
        .map(|category| 2_598_960 - without(category));
    assert_eq!(containing, [10_240, 5_148, 3_744, 40, 4]);
}

#[test]
fn every_draw_size_of_the_standard_deck() {
    assert_eq!(Grid::shoe(1).cards().into_iter().sorted().collect_vec(), standard_deck());
    assert_each(&Category::ALL[1..], &Grid::shoe(1), 0..=52);
}

/// C(416, 9) is below 2^64 and C(416, 10) above, so these use both widths of integer.
#[test]
fn an_eight_deck_shoe_on_both_sides_of_two_to_the_64() {
    assert_each(&Category::ALL[1..], &Grid::shoe(8), 5..=9);
    assert_each(&Category::ALL[1..], &Grid::shoe(8), 10..=22);
}

/// C(67, 33) is just below 2^64, so the sums of inclusion-exclusion wrap.
#[test]
fn the_largest_total_that_fits_64_bits() {
    let mut deck = Grid::shoe(1);
    deck.0[0] = [2; 13];
    deck.0[1][..2].fill(2);
    assert_eq!(deck.cards().len(), 67);
    assert_each(&Category::ALL[1..], &deck, 33..=33);
}

#[test]
fn half_of_a_two_deck_shoe() {
    assert_each(&Category::ALL[1..], &Grid::shoe(2), 50..=52);
}

#[test]
fn uneven_decks() {
    assert_each(&Category::ALL[1..], &Grid::uneven(3, 9), 12..=18);
    assert_each(&[Flush, Straight, FiveOfAKind, RoyalFlush], &Grid::uneven(6, 3), 22..=24);
}

/// Six suits can make a flush at once.
#[test]
fn sixteen_suits() {
    assert_each(&[Flush, FiveOfAKind, RoyalFlush], &Grid(vec![[1; 13]; 16]), 28..=30);
    assert_each(&[Flush, StraightFlush], &Grid::uneven(16, 2), 10..=10);
}

/// C(130, 65) is 9.5e37, and the limit is 1e38.
#[test]
fn the_largest_total_allowed() {
    let mut deck = Grid::shoe(2);
    deck.0[..2].fill([3; 13]);
    assert_each(&[Straight, StraightFlush, RoyalFlush], &deck, 65..=65);
}

#[test]
fn sets_of_categories() {
    let (formulas, deck) = (Formulas { largest: 20 }, Grid::shoe(6));
    let expected = formulas.no_straight(3, &deck.by_rank());
    assert_none_of(&[FourOfAKind, Straight], &deck.cards(), 12..=20, &expected);
    let expected = formulas.product(deck.0.iter().map(|suit| formulas.no_straight(4, suit)));
    assert_none_of(&[FlushFive, StraightFlush], &deck.cards(), 19..=20, &expected);
}

/// A high-card draw has distinct ranks without a straight, and at most four cards of any suit.
#[test]
fn high_card_in_the_largest_shoe() {
    let deck = Grid::shoe(19).cards();
    let tallies = count(&deck, &Rules::default().order[..Category::COUNT - 1], 8..=9);
    for (size, tally) in (8..=9).zip_eq(tallies) {
        let ranks = sets_without_a_straight().filter(|set| set.count_ones() == size).count();
        let suits = (0..size).map(|_| 0..4).multi_cartesian_product();
        let suits = suits.filter(|suits| suits.iter().counts().values().all(|&n| n < 5)).count();
        assert_eq!(tally.best[HighCard.index()], (ranks * suits) as u128 * 19_u128.pow(size));
    }
}

/// Each joker lowers the limit on every rank by one, and each joker or wild that on every suit.
#[test]
fn jokers_wilds_and_stones() {
    let (formulas, shoe) = (Formulas { largest: 20 }, Grid::shoe(6));
    let wilds = (0..13).filter_map(Rank::new).map(Kind::Wild).collect_vec();
    let deck = [shoe.cards(), wilds, vec![Kind::Joker; 6], vec![Kind::Stone; 9]].concat();
    let without_five = |helpers: usize, piles: &[usize]| {
        let term =
            |drawn| formulas.draw(helpers, drawn..=drawn) * formulas.at_most(4 - drawn, piles);
        formulas.sum((0..5).map(term)) * formulas.draw(9, 0..=ANY)
    };
    assert_none_of(&[FiveOfAKind], &deck, 12..=20, &without_five(6, &[25; 13]));
    assert_none_of(&[Flush], &deck, 12..=20, &without_five(6 + 13, &shoe.by_suit()));
}
