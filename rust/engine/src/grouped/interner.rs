//! Interning: gives each distinct item a number, in order of first appearance.

use std::hash::Hash;

use rustc_hash::FxHashMap;

pub struct Interner<T>(FxHashMap<T, usize>);

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<T: Eq + Hash> Interner<T> {
    pub fn intern(&mut self, item: T) -> usize {
        let next = self.0.len();
        *self.0.entry(item).or_insert(next)
    }

    /// As `intern`, but copies the item only if it is new.
    pub fn intern_ref(&mut self, item: &T) -> usize
    where
        T: Clone,
    {
        self.0.get(item).copied().unwrap_or_else(|| self.intern(item.clone()))
    }

    pub fn into_items(self) -> Vec<T> {
        let mut numbered: Vec<_> = self.0.into_iter().collect();
        numbered.sort_unstable_by_key(|&(_, number)| number);
        numbered.into_iter().map(|(item, _)| item).collect()
    }
}
