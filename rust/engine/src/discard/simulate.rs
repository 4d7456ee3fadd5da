//! Plays seeded games by the policy.

use super::policy::Policy;
use super::position::{GOLDEN_RATIO, Position, mix};
use super::routes::Routes;
use super::view::View;
use super::{Choice, Question, Round, choices};
use crate::{Control, Result};

/// Games are played in batches with seeds of their own, so threads cannot change the outcome.
const BATCH: u64 = 100;
const LEAST_BATCHES: u64 = 10;
const MOST_BATCHES: u64 = 10_000;
/// Choices beyond those asked for that get a trial run.
const RUNNERS_UP: usize = 5;

pub fn advise(
    round: &Round,
    question: Question,
    steps: u64,
    control: &Control,
) -> Result<Vec<Choice>> {
    let view = View::new(round.job, question.target);
    let routes = Routes::new(&view);
    let start = Position::new(&view);
    let discards = question.discards - usize::from(round.deal == 0);
    let games = Games { view: &view, routes: &routes, start: &start, round, discards, control };
    if round.deal > 0 {
        return games.play(vec![Vec::new()], steps, 0);
    }

    let mut policy = Policy::new(&view, &routes);
    let mut scored = Vec::new();
    for thrown in choices::distinct(&view) {
        control.check()?;
        scored.push((policy.score(&start.without(&thrown), thrown.len(), discards), thrown));
    }
    scored.sort_by(|left, right| right.0.total_cmp(&left.0));
    let hopefuls =
        scored.into_iter().take(round.top.saturating_add(RUNNERS_UP)).map(|(_, thrown)| thrown);
    // The figures come from fresh games, since those that picked the winners flatter them.
    let picked = choices::ranked(games.play(hopefuls.collect(), steps / 2, 1)?, round.top);
    let finalists = picked.into_iter().map(|choice| choice.thrown).collect();
    Ok(choices::ranked(games.play(finalists, steps / 2, 2)?, round.top))
}

struct Games<'a> {
    view: &'a View<'a>,
    routes: &'a Routes,
    start: &'a Position<'a>,
    round: &'a Round<'a>,
    /// Those left after the first draw.
    discards: usize,
    control: &'a Control,
}

impl Games<'_> {
    /// Shares `steps` among the first discards. They all meet the same random numbers.
    #[expect(clippy::cast_precision_loss, reason = "there are at most a million games")]
    fn play(&self, firsts: Vec<Vec<usize>>, steps: u64, stream: u64) -> Result<Vec<Choice>> {
        let seed = mix(mix(self.round.seed).wrapping_add(stream));
        // A batch that is not counted tells what one costs.
        let mut policy = Policy::new(self.view, self.routes);
        self.batch(&firsts[0], &mut policy, !seed)?;
        let batches =
            (steps / firsts.len() as u64 / policy.steps.max(1)).clamp(LEAST_BATCHES, MOST_BATCHES);

        let choice = |thrown: Vec<usize>| {
            let shares = self.control.share(0..batches, |queue| {
                let (mut policy, mut wins) = (Policy::new(self.view, self.routes), 0);
                while let Some(batch) = queue.take() {
                    wins += self.batch(&thrown, &mut policy, mix(seed.wrapping_add(batch)))?;
                }
                Ok(wins)
            })?;
            let (wins, trials) = (shares.into_iter().sum::<u64>(), batches * BATCH);
            Ok(Choice { thrown, probability: wins as f64 / trials as f64, trials: Some(trials) })
        };
        firsts.into_iter().map(choice).collect()
    }

    /// The games won in one batch.
    fn batch(&self, thrown: &[usize], policy: &mut Policy, seed: u64) -> Result<u64> {
        let first = self.start.without(thrown);
        let mut wins = 0;
        for game in 0..BATCH {
            self.control.check()?;
            let mut random = Random(mix(seed.wrapping_add(game)));
            let mut position = first.clone();
            let mut to_draw = self.round.deal + thrown.len();
            for discards in (0..=self.discards).rev() {
                policy.steps += 1 + to_draw as u64;
                for _ in 0..to_draw {
                    position.draw(random.kind_from(&position));
                }
                if position.is_within(0) {
                    wins += 1;
                    break;
                }
                to_draw = if discards > 0 { policy.discard(&mut position, discards) } else { 0 };
            }
        }
        Ok(wins)
    }
}

/// `SplitMix64`, written out so that a seed gives the same games whatever crate is current.
struct Random(u64);

impl Random {
    fn kind_from(&mut self, position: &Position) -> usize {
        self.0 = self.0.wrapping_add(GOLDEN_RATIO);
        let mut card = (u128::from(mix(self.0)) * position.pile_size as u128) >> 64;
        let holds_it =
            |&copies: &u16| card.checked_sub(copies.into()).map(|rest| card = rest).is_none();
        position.pile.iter().position(holds_it).expect("the card is within the pile")
    }
}
