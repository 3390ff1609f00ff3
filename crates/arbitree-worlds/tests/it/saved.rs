use arbitree_worlds::{Replay, Worlds};
use serde_json::{Value, json};

use crate::matches::eventful;
use crate::tanks::*;

/// The first line and the format number.
const HEAD: usize = "arbitree saved match\n".len() + 4;

/// The header, the world and the agents.
type Body = (Vec<u8>, Vec<u8>, Vec<Vec<u8>>);

fn refusal(bytes: &[u8]) -> String {
    WORLDS.restore(bytes).err().unwrap()[0].message.clone()
}

fn body(bytes: &[u8]) -> Body {
    postcard::from_bytes(&bytes[HEAD + 8..]).unwrap()
}

/// A save with another body, and the right checksum for it.
fn resealed(bytes: &[u8], body: &Body) -> Vec<u8> {
    let body = postcard::to_stdvec(body).unwrap();
    [&bytes[..HEAD], &xxhash_rust::xxh3::xxh3_64(&body).to_le_bytes(), &body].concat()
}

#[test]
fn a_saved_match_and_a_fork_go_on_bit_for_bit() {
    let mut game = eventful(|_| {});
    let (mut restored, mut fork) = (Worlds::bundled().restore(&game.save()).unwrap(), game.fork());
    assert_eq!((restored.frame(None), restored.info(3)), (game.frame(None), game.info(3)));
    let outcome = game.run();
    assert!(outcome.ticks > 400);
    assert_eq!((restored.run(), fork.run()), (outcome, outcome));
}

#[test]
fn a_crowd_goes_on_bit_for_bit() {
    for lineup in [bundled("maze", &["brawler"; 12]), bundled("flock", &[])] {
        let mut game = lineup.start().unwrap();
        step(&mut game, 20);
        let mut restored = WORLDS.restore(&game.save()).unwrap();
        step(&mut game, 20);
        step(&mut restored, 20);
        assert_eq!(restored.hash(), game.hash());
    }
}

#[test]
fn an_arena_with_the_most_walls_can_be_saved_and_sent() {
    let walls =
        |count| Value::from_iter((0..count).map(|x| json!({ "from": [f64::from(x) / 100.0, 1], "to": [0, 2] })));
    let game = start(json!({ "walls": walls(5000), "seats": [at(30.0, 20.0, 0.0)] }), []);
    assert_eq!(WORLDS.restore(&game.save()).unwrap().scenery(), game.scenery());
    assert!(WORLDS.remote("tank").unwrap().parse(&game.percept(0).unwrap()).is_ok());
    assert!(staged("tank", json!({ "walls": walls(5001) }), []).err().unwrap()[0].message.contains("at most 5000"));
}

#[test]
fn damaged_newer_and_foreign_bytes_are_refused() {
    let mut game = start(json!({ "time_limit": 1 }), [leaf("no_op"), leaf("no_op")]);
    let bytes = game.save();
    for at in HEAD..bytes.len() {
        let mut flipped = bytes.clone();
        flipped[at] ^= 1;
        assert!(
            [refusal(&flipped), refusal(&bytes[..at])]
                .iter()
                .all(|said| said.starts_with("the saved match is damaged"))
        );
    }
    let mut newer = bytes;
    newer[HEAD - 4] = 2;
    assert_eq!(refusal(&newer), "the saved match has format 2, and this version reads format 1");
    assert_eq!(refusal(&[]), "this is not a saved match: the file is empty");
    assert_eq!(refusal(&Replay::record(&mut *game).to_bytes()), "this is not a saved match");
    assert!(Worlds::new().restore(&game.save()).err().unwrap()[0].message.contains("does not have"));
}

#[test]
fn a_changed_world_behind_a_right_checksum_is_refused_or_plays_on() {
    for scene in ["teams", "monster", "ambush"] {
        let mut game = bundled(scene, &[]).start().unwrap();
        step(&mut game, 20);
        let (bytes, mut refused) = (game.save(), 0);
        for at in 0..body(&bytes).1.len() {
            let mut body = body(&bytes);
            body.1[at] ^= 0x55;
            match WORLDS.restore(&resealed(&bytes, &body)) {
                Ok(mut game) => {
                    step(&mut game, 3);
                    assert!(game.frame(Some(0)).is_object() && game.picture().is_some() == (scene == "ambush"));
                }
                Err(errors) => refused += usize::from(errors[0].message.contains("no match could reach")),
            }
        }
        assert!(refused > 0, "{scene}");
    }
}
