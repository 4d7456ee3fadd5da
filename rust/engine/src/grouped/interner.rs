//! Interning: gives each distinct item a number, in order of first appearance.

use std::hash::Hash;
use std::iter::repeat_with;

use rustc_hash::{FxBuildHasher, FxHashMap};

pub struct Interner<T>(FxHashMap<T, usize>);

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<T: Eq + Hash> Interner<T> {
    pub fn with_capacity(items: usize) -> Self {
        Self(FxHashMap::with_capacity_and_hasher(items, FxBuildHasher))
    }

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
        let mut items: Vec<_> = repeat_with(|| None).take(self.0.len()).collect();
        for (item, number) in self.0 {
            items[number] = Some(item);
        }
        items.into_iter().map(|item| item.expect("the numbers have no gaps")).collect()
    }
}
