#![no_main]

use std::io::Read;

use arbitree_fuzz::WORLDS;
use arbitree_worlds::Replay;
use flate2::Compression;
use flate2::read::DeflateEncoder;
use xxhash_rust::xxh3::xxh3_64;

fn pack(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    DeflateEncoder::new(bytes, Compression::none()).read_to_end(&mut packed).unwrap();
    packed
}

// The input is a replay's unpacked parts with zero bytes between them. They are packed and sealed here, or nothing
// would get past the checksum.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = Replay::from_bytes("raw", bytes);
    let mut parts = bytes.split(|byte| *byte == 0).map(pack);
    let body = postcard::to_stdvec(&(parts.next().unwrap(), parts.collect::<Vec<_>>())).unwrap();
    let sealed = [b"arbitree replay\n".as_slice(), &1_u32.to_le_bytes(), &xxh3_64(&body).to_le_bytes(), &body].concat();
    let Ok(replay) = Replay::from_bytes("sealed", &sealed) else { return };
    for tick in [0, replay.ticks(), u64::MAX] {
        replay.frame(tick);
        replay.scenery(tick);
    }
    if let Ok(mut game) = replay.rerun(&WORLDS) {
        game.step();
        game.frame(Some(0));
    }
});
