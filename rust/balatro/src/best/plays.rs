//! The sets of cards that are worth playing.

use smallvec::SmallVec;

use crate::card::{ACE, Id};
use crate::effect::ALL_HELD_BLACK;
use crate::score::{Hand, LARGEST_PLAY, Scorer};

/// Up to five places in a hand.
#[derive(Debug, Clone, Copy, Default)]
pub struct Selection {
    places: [u16; LARGEST_PLAY],
    size: usize,
}

impl Selection {
    pub fn of(places: &[u16]) -> Self {
        places.iter().fold(Self::default(), |selection, &place| selection.with(place))
    }

    #[inline]
    pub fn places(&self) -> &[u16] {
        &self.places[..self.size]
    }

    #[inline]
    pub fn ids(&self, hand: &[Id]) -> SmallVec<[Id; LARGEST_PLAY]> {
        let ids = self.places.map(|place| hand[usize::from(place)]);
        SmallVec::from_buf_and_len(ids, self.size)
    }

    /// The cards that it leaves.
    pub fn others(&self, hand: &[Id]) -> Hand {
        let mut kept = Hand::from_slice(hand);
        for &place in self.places() {
            kept[usize::from(place)] = Id::MAX;
        }
        kept.retain(|id| *id != Id::MAX);
        kept
    }

    /// With those of `places` that it lacks, if there is room for them all.
    fn including(self, mut places: impl Iterator<Item = u16>) -> Option<Self> {
        places.try_fold(self, |selection, place| match selection.places() {
            own if own.contains(&place) => Some(selection),
            own => (own.len() < LARGEST_PLAY).then(|| selection.with(place)),
        })
    }

    #[inline]
    pub fn with(mut self, place: u16) -> Self {
        self.places[self.size] = place;
        self.size += 1;
        self
    }

    /// Visits it with every `least` to `most` more of `places`, as far as there is room.
    pub fn extend(self, places: &[u16], least: usize, most: usize, visit: &mut impl FnMut(Self)) {
        if least == 0 {
            visit(self);
        }
        if most > 0 && self.size < LARGEST_PLAY {
            for at in 0..(places.len() + 1).saturating_sub(least.max(1)) {
                let rest = &places[at + 1..];
                self.with(places[at]).extend(rest, least.saturating_sub(1), most - 1, visit);
            }
        }
    }
}

pub type Places = SmallVec<[u16; 16]>;

impl Scorer<'_> {
    /// Visits, at least once, each play of a sorted hand that may be its best.
    pub(crate) fn each_play(&self, hand: &[Id], visit: &mut impl FnMut(Selection)) {
        if self.kickers_matter || self.all_score {
            let all: Places = (0..).take(hand.len()).collect();
            Selection::default().extend(&all, 1, LARGEST_PLAY, visit);
        } else if self.sees_all_held {
            self.each_play_without_kickers(hand, &mut |selection| {
                self.with_useful_kickers(hand, selection, visit);
            });
        } else {
            self.each_play_without_kickers(hand, visit);
        }
    }

    /// As `each_play`, when every play must have the `forced` card.
    pub(crate) fn each_play_with(
        &self,
        hand: &[Id],
        forced: Option<Id>,
        visit: &mut impl FnMut(Selection),
    ) {
        let place = (0..).zip(hand).find(|(_, id)| Some(**id) == forced).map(|(place, _)| place);
        self.each_play(hand, &mut |selection| {
            if let Some(selection) = selection.including(place.into_iter()) {
                visit(selection);
            }
        });
    }

    /// Raised Fist wants the lowest cards out of the hand, and Blackboard all that are not black.
    fn with_useful_kickers(
        &self,
        hand: &[Id],
        selection: Selection,
        visit: &mut impl FnMut(Selection),
    ) {
        let cards = || (0..).zip(hand.iter().copied());
        let red = cards().filter(|card| !self.is_black(card.1)).map(|card| card.0);
        let black = (self.wanted & ALL_HELD_BLACK != 0).then(|| selection.including(red)).flatten();
        for mut selection in [Some(selection), black.filter(|black| black.size > selection.size)]
            .into_iter()
            .flatten()
        {
            visit(selection);
            for (place, _) in
                cards().filter(|card| self.has_fist && !self.card(card.1).shape.is_stone())
            {
                let Some(longer) = selection.including([place].into_iter()) else { break };
                if longer.size > selection.size {
                    visit(longer);
                }
                selection = longer;
            }
        }
    }

    /// The plays in which every card makes the category or is a stone. An 8-card hand has about 12.
    ///
    /// With Four Fingers a flush or straight also gets any fifth card, which may bring a pair.
    pub(crate) fn each_play_without_kickers(&self, hand: &[Id], visit: &mut impl FnMut(Selection)) {
        let (none, all): (_, Places) = (Selection::default(), (0..).take(hand.len()).collect());
        let shape = |place: &u16| self.card(hand[usize::from(*place)]).shape;
        let mut by_rank: [&[u16]; ACE as usize + 1] = Default::default();
        let (mut ranks, mut paired) = (0, SmallVec::<[&[u16]; 8]>::new());
        for group in all.chunk_by(|a, b| shape(a).rank == shape(b).rank) {
            let rank = shape(&group[0]).rank;
            by_rank[rank.checked_ilog2().unwrap_or(0) as usize] = group;
            ranks |= rank;
            if rank != 0 && group.len() > 1 {
                paired.push(group);
            }
        }
        let stones = by_rank[0];
        none.extend(stones, 1, LARGEST_PLAY, visit);
        let mut with_stones =
            |selection: Selection| selection.extend(stones, 0, LARGEST_PLAY, visit);
        none.extend(&all[stones.len()..], 1, 1, &mut with_stones);
        for (at, group) in paired.iter().enumerate() {
            none.extend(group, 2, LARGEST_PLAY, &mut |selection| {
                with_stones(selection);
                for other in &paired[at + 1..] {
                    selection.extend(other, 2, 3, &mut with_stones);
                }
            });
        }
        let length = self.rules.run_length();
        let mut with_fifth = |selection: Selection| {
            visit(selection);
            let others = all.iter().filter(|place| !selection.places().contains(place));
            others
                .take_while(|_| length < LARGEST_PLAY)
                .for_each(|&place| visit(selection.with(place)));
        };
        for nibble in [1, 1 << 4, 1 << 8, 1 << 12] {
            let suited = all.iter().filter(|place| shape(place).suits & nibble != 0);
            if suited.clone().count() >= length {
                none.extend(&suited.copied().collect::<Places>(), length, length, &mut with_fifth);
            }
        }
        if self.rules.straight(ranks) != 0 {
            by_rank[1] = by_rank[usize::from(ACE)];
            for lowest in 1..by_rank.len() {
                self.each_straight(none, &by_rank[lowest..], &mut with_fifth);
            }
        }
    }

    /// Goes on with a card of the first of `ranks`.
    fn each_straight(
        &self,
        selection: Selection,
        ranks: &[&[u16]],
        visit: &mut impl FnMut(Selection),
    ) {
        for longer in
            ranks.first().into_iter().copied().flatten().map(|&place| selection.with(place))
        {
            if longer.size == self.rules.run_length() {
                visit(longer);
                continue;
            }
            for step in 1..=1 + usize::from(self.rules.shortcut) {
                self.each_straight(longer, ranks.get(step..).unwrap_or_default(), visit);
            }
        }
    }
}
