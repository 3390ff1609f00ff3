use arbitree_worlds::{Replay, Worlds};
use serde_json::json;

use crate::Rig;

#[test]
fn the_library_tells_the_kinds_of_files_apart() {
    let rig = Rig::new();
    let tank = "\u{feff}// mine\r\n{ \"format\": 1, \"world\": \"tank\", \"root\": { \"type\": \"wait\" }, }";
    rig.write("inside/blindé 1.json", tank);
    rig.write("inside/LOUD.JSON", tank);
    rig.write("inside/broken.json", r#"{ "format": 1, "root": { "#);
    rig.write("inside/a.test.json", r#"{ "format": 1, "tests": [] }"#);
    rig.write("inside/package.json", r#"{ "name": "other" }"#);
    rig.obey(json!({ "do": "save_scene", "name": "maps/mine.json", "overwrite": false }));
    rig.obey(json!({ "do": "save_replay", "name": "one.replay", "overwrite": false }));

    let library = rig.library();
    let own = |kind: &str| {
        let entries = library[kind].as_array().unwrap().iter().filter(|entry| entry["bundled"] == false);
        entries.map(|entry| json!([entry["name"], entry["world"]])).collect::<Vec<_>>()
    };
    assert_eq!(
        own("brains"),
        [json!(["LOUD.JSON", "tank"]), json!(["blindé 1.json", "tank"]), json!(["broken.json", null])]
    );
    assert_eq!(own("scenes"), [json!(["maps/mine.json", "tank"])]);
    assert_eq!((&library["tests"], &library["replays"]), (&json!(["a.test.json"]), &json!(["one.replay"])));
}

#[test]
fn bad_orders_name_their_cause() {
    let rig = Rig::new();
    rig.write("inside/not.replay", "hello");
    rig.refuse(json!({ "do": "open", "brains": ["snipr"] }), "sniper");
    rig.refuse(json!({ "do": "open", "brains": ["sniper", "rookie"], "teams": ["a"] }), "number of teams");
    rig.refuse(json!({ "do": "open", "scene": "absent.json" }), "cannot read");
    rig.refuse(json!({ "do": "open_replay", "name": "not.replay" }), "not a");
    rig.refuse(json!({ "do": "set_memory", "name": "nothing", "value": 1 }), "nothing");
    rig.refuse(json!({ "do": "break", "node": "nowhere", "on": "tick", "condition": "" }), "no such node");
    rig.refuse(json!({ "do": "try_out", "file": "absent.json", "text": "{}" }), "no agent here runs");
    rig.obey(json!({ "do": "select", "seat": 99 }));
    rig.obey(json!({ "do": "seek", "tick": u64::MAX }));
    rig.obey(json!({ "do": "save_scene", "name": "map.json", "overwrite": false }));
    assert_eq!(rig.order(json!({ "do": "save_scene", "name": "map.json", "overwrite": false })).0, 409);
}

#[test]
fn a_match_that_is_watched_and_rewound_is_the_headless_one() {
    let rig = Rig::new();
    rig.obey(json!({ "do": "open", "brains": ["sniper", "rookie"], "seed": 5 }));
    for tick in 0..150 {
        if tick == 100 {
            rig.obey(json!({ "do": "seek", "tick": 70 }));
        }
        rig.obey(json!({ "do": "step" }));
    }
    rig.obey(json!({ "do": "save_replay", "name": "seen.replay", "overwrite": false }));
    let seen = Replay::read(rig.outside.path().join("inside/seen.replay")).unwrap();

    let worlds = Worlds::bundled();
    let brains = ["sniper", "rookie"].map(|name| worlds.brain(name).unwrap());
    let mut lineup = worlds.lineup(&worlds.default_scene("tank").unwrap(), brains).unwrap();
    lineup.seed = 5;
    let headless = Replay::record(&mut *lineup.start().unwrap());
    assert_eq!((seen.ticks(), seen.frame(120)), (120, headless.frame(120)));
}
