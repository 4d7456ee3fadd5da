//! Computes the evaluator's tables, so that no run has to.

#[path = "../src/hash.rs"]
mod hash;
mod perfect_hash;
mod ranking;

use std::collections::BTreeSet;
use std::path::Path;
use std::{env, fs};

use itertools::Itertools;

use ranking::{RANKS, Value, suited, unsuited};

fn main() -> std::io::Result<()> {
    let hands: Vec<Vec<usize>> = (5..=7)
        .flat_map(|size| (0..RANKS).combinations_with_replacement(size))
        .filter(|ranks| ranks.windows(5).all(|five| five[0] != five[4]))
        .collect();
    let plain: Vec<Value> = hands.iter().map(|ranks| unsuited(ranks)).collect();
    let flush: Vec<Option<Value>> = (0..1 << RANKS).map(suited).collect();

    let classes: BTreeSet<&Value> = plain.iter().chain(flush.iter().flatten()).collect();
    let classes: Vec<&Value> = classes.into_iter().collect();
    let strength = |value: &Value| 1 + classes.partition_point(|&class| class < value);

    assert_eq!(classes.len(), 7_462, "the number of distinct five-card hands");

    let perfect = perfect_hash::find(&hands);
    let mut by_slot = vec![0; hash::SLOTS];
    for (&slot, value) in perfect.slots.iter().zip(&plain) {
        by_slot[slot] = strength(value);
    }
    let flushes: Vec<_> = flush.iter().map(|value| value.as_ref().map_or(0, strength)).collect();
    let floors: Vec<_> =
        classes.chunk_by(|a, b| a.category == b.category).map(|same| strength(same[0])).collect();

    let mut key_bytes = [[0; 16]; 4];
    for (rank, key) in perfect.small_keys.iter().enumerate() {
        for (bytes, &byte) in key_bytes.iter_mut().zip(key) {
            bytes[rank] = byte;
        }
    }

    let source = [
        format!("pub const KEY_FACTOR: u32 = {};\n", perfect.factor),
        table("const KEY_BYTES", "[u8; 16]", &key_bytes),
        table("const RANK_KEYS", "u32", &perfect.rank_keys),
        table("static PILOTS", "u16", &perfect.pilots),
        table("static UNSUITED", "u16", &by_slot),
        table("static FLUSHES", "u16", &flushes),
        table("const FLOORS", "u16", &floors),
    ];
    println!("cargo::rerun-if-changed=build");
    let folder = env::var_os("OUT_DIR").expect("Cargo names the folder");
    fs::write(Path::new(&folder).join("tables.rs"), source.concat())
}

fn table(name: &str, kind: &str, values: &[impl std::fmt::Debug]) -> String {
    format!("pub {name}: [{kind}; {}] = {values:?};\n", values.len())
}
