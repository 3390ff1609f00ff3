#![no_main]

use std::sync::LazyLock;

use arbitree::{Brain, Registry, Snapshot};
use xxhash_rust::xxh3::xxh3_64;

const BRAIN: &str = include_str!("../../crates/arbitree/tests/fixtures/everything.json");

static EVERYTHING: LazyLock<Brain> = LazyLock::new(|| Brain::parse(BRAIN, &Registry::new()).unwrap());

// The checksum is made right, or nothing would get past it.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let body = &bytes[..bytes.len().saturating_sub(8)];
    let Ok(snapshot) = Snapshot::from_bytes(&[body, &xxh3_64(body).to_le_bytes()].concat()) else { return };
    for agent in [EVERYTHING.restore(&snapshot), EVERYTHING.migrate(&snapshot)].into_iter().flatten() {
        arbitree_fuzz::exercise(agent);
    }
});
