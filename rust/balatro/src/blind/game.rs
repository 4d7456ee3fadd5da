//! One shuffle of a round, played move by move.

use everyhand_runtime::{Random, mix};

use super::{Move, Round, Scorers};
use crate::build::{Boss, State};
use crate::card::Id;
use crate::draws::without;
use crate::score::{Hand, LARGEST_PLAY};

#[derive(Clone)]
pub struct Game<'a, 'b> {
    pub scorers: &'b Scorers<'a>,
    pub state: State,
    /// The face-up cards, sorted.
    pub hand: Hand,
    pub needed: f64,
    pub forced: Option<Id>,
    /// A player may look at how many there are, and at them and the pile together.
    pub face_down: Hand,
    pub pile: Vec<Id>,
    /// The dice that its plays have rolled.
    pub rolled: usize,
    /// Cards and rolls have a stream each, so that every move meets the same cards.
    cards: Random,
    rolls: Random,
}

impl<'a, 'b> Game<'a, 'b> {
    pub fn new(scorers: &'b Scorers<'a>, seed: u64) -> Self {
        let Round { ref state, ref hand, ref unseen, needed, forced, .. } = *scorers.round;
        let mut game = Self {
            scorers,
            state: state.clone(),
            hand: hand[..].into(),
            needed,
            forced,
            face_down: Hand::new(),
            pile: unseen.clone(),
            rolled: 0,
            cards: Random::new(seed),
            rolls: Random::new(mix(!seed)),
        };
        let (round, scorer) = (scorers.round, scorers.of(state));
        for _ in 0..round.face_down {
            // The Mark gives away that its face-down cards are faces.
            let may_hide = |id: &Id| scorer.boss != Some(Boss::Mark) || scorer.card(*id).is_face;
            let places: Vec<_> =
                (0..game.pile.len()).filter(|&at| may_hide(&game.pile[at])).collect();
            let at = places.get(game.cards.below(places.len())).copied().unwrap_or(0);
            game.face_down.push(game.pile.swap_remove(at));
        }
        if !round.is_dealt() {
            let debuffs = scorer.next_debuffed(state);
            let mut size = round.hand_size.min(game.pile.len());
            if !debuffs.is_empty() && state.debuffed == round.build.perished() {
                game.state.debuffed = debuffs[game.rolls.below(debuffs.len())];
                size = scorers.refill(&game.state, 0, game.pile.len());
            }
            game.draw(size, scorer.boss == Some(Boss::House));
        }
        game
    }

    /// Swaps a known hand for a typical later one, and leaves the pile as large as it was.
    ///
    /// With a small pile the known cards stay, as most of them will.
    pub fn redeal(&mut self) {
        let number = self.hand.len() + self.face_down.len();
        if self.scorers.round.is_dealt() && self.pile.len() >= 2 * number {
            let pile = self.pile.clone();
            (self.hand, self.face_down) = Default::default();
            self.draw(number, false);
            self.pile = pile;
        }
    }

    /// Spends a discard on random cards of the pile, which leaves the hand a typical one.
    pub fn waste_discard(&mut self) {
        let scorer = self.scorers.of(&self.state);
        let number = self.pile.len().min(LARGEST_PLAY - 1);
        let thrown: Hand =
            (0..number).map(|_| self.pile.swap_remove(self.cards.below(self.pile.len()))).collect();
        scorer.discard(
            &mut self.state,
            if thrown.is_empty() { &self.hand[..self.hand.len().min(1)] } else { &thrown },
        );
    }

    pub fn is_won(&self) -> bool {
        self.needed <= 0.0
    }

    pub fn is_over(&self) -> bool {
        self.is_won() || self.state.hands == 0 || self.hand.len() + self.face_down.len() == 0
    }

    /// The round as the player now sees it.
    pub fn seen(&self) -> Round<'a> {
        let mut unseen = [&self.pile[..], &self.face_down].concat();
        unseen.sort_unstable();
        Round {
            state: self.state.clone(),
            hand: self.hand.to_vec(),
            face_down: self.face_down.len(),
            unseen,
            needed: self.needed,
            forced: self.forced,
            ..self.scorers.round.clone()
        }
    }

    pub fn make(&mut self, choice: &Move) {
        let (scorer, mut cards) = (self.scorers.of(&self.state), choice.cards.clone());
        let turned = choice.face_down.min(LARGEST_PLAY - cards.len());
        cards.extend(self.face_down.drain(..turned));
        if choice.is_play {
            let play = scorer.play(&self.state, &cards, self.pile.len());
            let held: Hand = choice.held.iter().chain(&self.face_down).copied().collect();
            let (outcome, rolls) = scorer.roll(&self.state, &play, &held, &mut self.rolls);
            self.rolled += rolls;
            // No boss both takes cards and hides them.
            self.hand = without(&outcome.held, &self.face_down);
            self.needed =
                if outcome.score >= self.needed { 0.0 } else { self.needed - outcome.score };
            self.state = outcome.state;
        } else {
            scorer.discard(&mut self.state, &cards);
            self.hand.clone_from(&choice.held);
        }
        if !self.is_won() && self.state.hands > 0 {
            let number = self.scorers.refill(
                &self.state,
                self.hand.len() + self.face_down.len(),
                self.pile.len(),
            );
            self.draw(number, choice.is_play && scorer.boss == Some(Boss::Fish));
        }
    }

    fn draw(&mut self, number: usize, all_face_down: bool) {
        let scorer = self.scorers.of(&self.state);
        for _ in 0..number {
            let card = self.pile.swap_remove(self.cards.below(self.pile.len()));
            let is_face_down = match scorer.boss {
                Some(Boss::Wheel) => self.rolls.fraction() < scorer.odds.one_in(7.0),
                Some(Boss::Mark) => scorer.card(card).is_face,
                _ => all_face_down,
            };
            if is_face_down { &mut self.face_down } else { &mut self.hand }.push(card);
        }
        self.hand.sort_unstable();
        let is_forced = scorer.boss == Some(Boss::Bell) && !self.hand.is_empty();
        self.forced = is_forced.then(|| self.hand[self.rolls.below(self.hand.len())]);
    }
}
