//! Finds a perfect hash by hash and displace: a key for each rank, and a *pilot* for each bucket.
//!
//! The ranks of `As Ah Kd 7c 2s` have the key 2 × key(A) + key(K) + key(7) + key(2). Its top 13
//! bits choose a bucket, and its low 17 bits, XOR that bucket's pilot, choose a slot. Each pilot is
//! the first number that sends all of its bucket's keys to free slots.
//!
//! A rank's key is one factor times four *small* bytes, of which seven add up without a carry.

use std::cmp::Reverse;
use std::collections::HashMap;

use itertools::Itertools;

use crate::hash::{BUCKETS, SLOTS, bucket, slot};
use crate::ranking::RANKS;

const SMALL: u32 = u8::MAX as u32 / 7;

pub struct PerfectHash {
    pub small_keys: Vec<[u8; 4]>,
    pub factor: u32,
    pub rank_keys: Vec<u32>,
    pub pilots: Vec<u16>,
    /// One for each hand, and no two alike.
    pub slots: Vec<usize>,
}

pub fn find(hands: &[Vec<usize>]) -> PerfectHash {
    // Any scattered numbers will do; these come from a linear congruential generator.
    let mut state = 1_u64;
    let mut scattered = || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 32) as u32
    };
    let mut small_keys = Vec::new();
    while small_keys.len() < RANKS {
        small_keys.push([(); 4].map(|()| (scattered() % (SMALL + 1)).to_le_bytes()[0]));
        if !tell_apart(&small_keys, hands) {
            small_keys.pop();
        }
    }
    loop {
        if let Some(perfect) = place(hands, &small_keys, scattered() | 1) {
            return perfect;
        }
    }
}

/// Whether the keys so far give different sums to the hands, less their higher ranks.
fn tell_apart(small_keys: &[[u8; 4]], hands: &[Vec<usize>]) -> bool {
    let mut by_sum = HashMap::new();
    hands.iter().all(|ranks| {
        let known = &ranks[..ranks.partition_point(|&rank| rank < small_keys.len())];
        let sum: u32 = known.iter().map(|&rank| u32::from_le_bytes(small_keys[rank])).sum();
        *by_sum.entry(sum).or_insert(known) == known
    })
}

/// Places the fullest buckets first, while the table is still empty.
fn place(hands: &[Vec<usize>], small_keys: &[[u8; 4]], factor: u32) -> Option<PerfectHash> {
    let rank_keys: Vec<_> =
        small_keys.iter().map(|&key| u32::from_le_bytes(key).wrapping_mul(factor)).collect();
    let key = |ranks: &Vec<usize>| ranks.iter().map(|&r| rank_keys[r]).fold(0, u32::wrapping_add);
    let keys: Vec<u32> = hands.iter().map(key).collect();
    let mut buckets = vec![Vec::new(); BUCKETS];
    for &key in &keys {
        buckets[bucket(key)].push(key);
    }
    buckets.retain(|members| !members.is_empty());
    buckets.sort_by_key(|members| Reverse(members.len()));

    let (mut taken, mut pilots) = (vec![false; SLOTS], vec![0; BUCKETS]);
    for members in buckets {
        if !members.iter().map(|&key| slot(key, 0)).all_unique() {
            return None;
        }
        let fits = |&pilot: &u16| members.iter().all(|&key| !taken[slot(key, pilot)]);
        let pilot = (0..=u16::MAX).find(fits)?;
        for &key in &members {
            taken[slot(key, pilot)] = true;
        }
        pilots[bucket(members[0])] = pilot;
    }
    let slots = keys.iter().map(|&key| slot(key, pilots[bucket(key)])).collect();
    Some(PerfectHash { small_keys: small_keys.to_vec(), factor, rank_keys, pilots, slots })
}
