//! Proves, where it can, that some players need more cards than there are.

use crate::{Card, Holding};

/// Whether some of the ranges each need one of fewer cards, as five of `A2+` need the four aces.
///
/// The cards are picked greedily, so `false` proves nothing.
pub fn has_shortage(ranges: &[&[Holding]]) -> bool {
    let partners: Vec<Partners> = ranges.iter().map(|range| partners_in(range)).collect();
    (1_usize..1 << ranges.len()).any(|players| {
        let mut pooled = [0; Card::COUNT];
        for (_, own) in partners.iter().enumerate().filter(|(at, _)| players >> at & 1 == 1) {
            pooled.iter_mut().zip(own).for_each(|(all, own)| *all |= own);
        }
        is_covered_by(players.count_ones() - 1, pooled)
    })
}

/// For each card, a bit for each card that it is held with.
type Partners = [u64; Card::COUNT];

fn partners_in(range: &[Holding]) -> Partners {
    let mut partners = [0; Card::COUNT];
    for [first, second] in range.iter().map(|holding| holding.cards.map(Card::position)) {
        partners[first] |= 1 << second;
        partners[second] |= 1 << first;
    }
    partners
}

/// Whether taking away so many of the commonest cards leaves no holding.
fn is_covered_by(cards: u32, mut partners: Partners) -> bool {
    for _ in 0..cards {
        let commonest = (0..Card::COUNT).max_by_key(|&card| partners[card].count_ones());
        let commonest = commonest.unwrap_or_default();
        partners = partners.map(|others| others & !(1 << commonest));
        partners[commonest] = 0;
    }
    partners == [0; Card::COUNT]
}
