use std::sync::atomic::{AtomicU32, Ordering};

use arbitree::{Spec, Status, Tick};
use arbitree_worlds::tank::TankPercept;
use arbitree_worlds::{Recorder, Replay, Worlds, limits};
use serde_json::{Value, json};

use crate::tanks::*;

fn refusal(bytes: &[u8]) -> String {
    Replay::from_bytes("x.replay", bytes).err().unwrap()[0].message.clone()
}

fn assert_alike(stored: &Value, live: &Value) {
    match (stored, live) {
        (Value::Number(stored), Value::Number(live)) => {
            assert_near(stored.as_f64().unwrap(), live.as_f64().unwrap(), 0.000_501)
        }
        (Value::Array(stored), Value::Array(live)) if stored.len() == live.len() => {
            stored.iter().zip(live).for_each(|(stored, live)| assert_alike(stored, live));
        }
        (Value::Object(_), Value::Object(live)) => live.iter().for_each(|(key, live)| assert_alike(&stored[key], live)),
        _ => assert_eq!(stored, live),
    }
}

#[test]
fn a_busy_one_minute_duel_is_under_200_kb() {
    let brains = ["sniper", "veteran"].map(|name| WORLDS.brain(name).unwrap());
    let replay = Replay::record(&mut *start(json!({ "rules": { "hp": 5000 } }), brains));
    assert!(replay.ticks() == 3000 && replay.outcome().unwrap().stats[0]["shots"] > 40.0);
    assert!(replay.to_bytes().len() < 200_000, "{} bytes", replay.to_bytes().len());
}

#[test]
fn a_replay_holds_the_frames_and_all_that_came_from_outside() {
    let (mut recorder, mut frames) = (None, Vec::new());
    let mut game = crate::matches::eventful(|game| {
        recorder.get_or_insert_with(|| Recorder::new(game)).capture(game);
        frames.push(game.frame(None));
    });
    let replay = Replay::from_bytes("x.replay", &recorder.unwrap().finish(&*game).to_bytes()).unwrap();
    for (tick, frame) in frames.iter().enumerate().rev() {
        assert_alike(&replay.frame(tick as u64).unwrap(), frame);
    }
    assert_eq!((replay.ticks(), replay.frame(301)), (300, None));
    let walls = |tick| replay.scenery(tick)["walls"].as_array().unwrap().len();
    assert_eq!(walls(31), walls(29) + 1);
    assert_eq!(replay.rerun(&WORLDS).unwrap().run(), game.run());
}

#[test]
fn a_match_that_cannot_be_run_again_still_shows_its_frames() {
    static CALLS: AtomicU32 = AtomicU32::new(0);
    let mut worlds = Worlds::bundled();
    let fickle = |_: &mut TankPercept, tick: &mut Tick| {
        tick.vote_named("turn", (1.0 / f64::from(CALLS.fetch_add(1, Ordering::Relaxed) + 1)).into())?;
        Ok(Status::Running)
    };
    worlds.registry_mut().world_mut("tank").unwrap().leaf(Spec::new("fickle", "Is not deterministic."), fickle);
    let fickle = brain_in(&worlds, json!({ "format": 1, "root": { "type": "fickle" } }));
    let replay = Replay::record(&mut *start(json!({ "time_limit": 1 }), [fickle, leaf("no_op")]));

    assert_eq!(replay.frame(50).unwrap()["tanks"][0]["hp"], 100);
    for (worlds, cause) in [(&worlds, "takes another course"), (&*WORLDS, "fickle"), (&Worlds::new(), "does not have")]
    {
        let errors = replay.rerun(worlds).err().unwrap();
        assert!(errors[0].message.contains("cannot be run again") && errors[1].message.contains(cause), "{errors}");
    }
}

#[test]
fn damaged_and_foreign_files_are_refused() {
    let bytes = Replay::record(&mut *start(json!({ "time_limit": 1 }), [leaf("no_op"), leaf("no_op")])).to_bytes();
    assert_eq!(refusal(b"{}"), "this is not a replay");
    for length in 16..bytes.len() {
        assert!(refusal(&bytes[..length]).contains("damaged"));
    }
    let mut newer = bytes;
    newer[16] = 2;
    assert_eq!(refusal(&newer), "the replay has format 2, and this version reads format 1");
}

#[test]
fn a_replay_that_claims_to_be_huge_is_refused() {
    use std::io::Read;
    let sealed = |body: &[u8]| {
        [b"arbitree replay\n\x01\0\0\0", &xxhash_rust::xxh3::xxh3_64(body).to_le_bytes()[..], body].concat()
    };
    let with_header = |header: &mut dyn Read| {
        let mut packed = Vec::new();
        flate2::read::DeflateEncoder::new(header, flate2::Compression::fast()).read_to_end(&mut packed).unwrap();
        sealed(&postcard::to_stdvec(&(packed, Vec::<Vec<u8>>::new())).unwrap())
    };
    assert!(refusal(&sealed(&postcard::to_stdvec(&(u64::MAX / 2)).unwrap())).contains("damaged"));
    assert!(refusal(&with_header(&mut std::io::repeat(b' ').take(65 << 20))).contains("over the limit"));
    let zeros = format!(r#"{{"sceneries":[[0,[{}0]]]}}"#, "0,".repeat(limits::STORED_VALUES));
    assert!(refusal(&with_header(&mut zeros.as_bytes())).contains("over the limit of 4000000 values"));

    // The count alone is refused: there are no such reels to read.
    let real = include_bytes!("../fixtures/duel-1.replay");
    let header: &[u8] = postcard::from_bytes(&real["arbitree replay\n".len() + 12..]).unwrap();
    assert!(refusal(&sealed(&postcard::to_stdvec(&(header, 30_000_000_usize)).unwrap())).contains("claims 250 ticks"));
}
