//! Numbers distinct items as they come.

use std::hash::Hash;

use rustc_hash::FxHashMap;

pub struct Numbering<T>(FxHashMap<T, usize>);

impl<T> Default for Numbering<T> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<T: Eq + Hash> Numbering<T> {
    pub fn number(&mut self, item: T) -> usize {
        let next = self.0.len();
        *self.0.entry(item).or_insert(next)
    }

    /// As `number`, but copies the item only if it is new.
    pub fn number_ref(&mut self, item: &T) -> usize
    where
        T: Clone,
    {
        self.0.get(item).copied().unwrap_or_else(|| self.number(item.clone()))
    }

    pub fn into_items(self) -> Vec<T> {
        let mut numbered: Vec<_> = self.0.into_iter().collect();
        numbered.sort_unstable_by_key(|&(_, number)| number);
        numbered.into_iter().map(|(item, _)| item).collect()
    }
}
