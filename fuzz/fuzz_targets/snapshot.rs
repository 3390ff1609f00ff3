#![no_main]

use std::sync::LazyLock;

use arbitree::{BoardSnapshot, Brain, Registry, Snapshot};
use xxhash_rust::xxh3::xxh3_64;

const TEXTS: [&str; 2] = [
    include_str!("../../crates/arbitree/tests/fixtures/everything.json"),
    include_str!("../../crates/arbitree/tests/fixtures/squad.json"),
];

static BRAINS: LazyLock<[Brain; 2]> = LazyLock::new(|| TEXTS.map(|text| Brain::parse(text, &Registry::new()).unwrap()));

// The checksum is made right, or nothing would get past it.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let body = &bytes[..bytes.len().saturating_sub(8)];
    let bytes = [body, &xxh3_64(body).to_le_bytes()].concat();
    for brain in &*BRAINS {
        let mut board = BoardSnapshot::from_bytes(&bytes).ok().and_then(|board| brain.restore_board(&board).ok());
        let agents = match Snapshot::from_bytes(&bytes) {
            Ok(snapshot) => [brain.restore(&snapshot), brain.migrate(&snapshot)].into_iter().flatten().collect(),
            Err(_) => Vec::from_iter(board.is_some().then(|| brain.spawn(0))),
        };
        for mut agent in agents {
            if let Some(board) = board.take().or_else(|| brain.spawn_board("squad", 5).ok()).as_mut() {
                board.join(&mut agent).expect("the brain declares the board");
                let _ = agent.tick(&mut (), 0.5);
                board.end_round(&mut agent);
            }
            arbitree_fuzz::exercise(agent);
        }
    }
});
