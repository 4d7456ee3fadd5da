//! What each layer holds in the edited decks. A *stock* is a layer's number of cards in each slot.

use crate::grouped::interner::Interner;

/// The cards that go, and those that come.
pub type Edit = (Vec<usize>, Vec<usize>);

/// A card's layer, and its slot there.
pub type Place = (usize, usize);

/// A layer, and the index of the stock that an edit leaves there.
pub type Change = (usize, usize);

pub struct Stocks {
    /// By layer. The first is that of the deck itself.
    pub layers: Vec<Vec<Vec<usize>>>,
    /// By edit, in the order of the layers.
    pub(super) changes: Vec<Vec<Change>>,
    /// The most cards that one edit brings.
    pub(super) most_given: usize,
}

impl Stocks {
    /// A card is an index into `places`. An edit may take only cards that the deck has.
    pub fn new(
        places: &[Place],
        (layers, slots): (usize, usize),
        deck: &[usize],
        edits: &[Edit],
    ) -> Self {
        let mut unedited = vec![vec![0; slots]; layers];
        for (layer, slot) in deck.iter().map(|&card| places[card]) {
            unedited[layer][slot] += 1;
        }
        let mut known: Vec<_> = (0..layers).map(|_| Interner::default()).collect();
        for (known, stock) in known.iter_mut().zip(&unedited) {
            known.intern_ref(stock);
        }
        let changes_of = |(taken, given): &Edit| {
            let mut touched: Vec<_> = taken.iter().chain(given).map(|&at| places[at].0).collect();
            touched.sort_unstable();
            touched.dedup();
            let change = |layer: usize| {
                let slot_of = |&card: &usize| (places[card].0 == layer).then_some(places[card].1);
                let mut stock = unedited[layer].clone();
                given.iter().filter_map(slot_of).for_each(|slot| stock[slot] += 1);
                taken.iter().filter_map(slot_of).for_each(|slot| stock[slot] -= 1);
                (layer, known[layer].intern(stock))
            };
            touched.into_iter().map(change).filter(|&(_, stock)| stock > 0).collect()
        };
        Self {
            changes: edits.iter().map(changes_of).collect(),
            layers: known.into_iter().map(Interner::into_items).collect(),
            most_given: edits.iter().map(|(_, given)| given.len()).max().unwrap_or(0),
        }
    }

    /// The greatest `measure` of a layer's stocks.
    pub fn most(&self, layer: usize, measure: impl Fn(&[usize]) -> usize) -> usize {
        self.layers[layer].iter().map(|stock| measure(stock)).max().unwrap_or(0)
    }

    /// The cards that each of a layer's stocks has beyond the deck's own.
    pub(super) fn given(&self, layer: usize) -> Vec<usize> {
        let stocks = &self.layers[layer];
        let beyond = |(has, had): (&usize, &usize)| has.saturating_sub(*had);
        stocks.iter().map(|stock| stock.iter().zip(&stocks[0]).map(beyond).sum()).collect()
    }
}
