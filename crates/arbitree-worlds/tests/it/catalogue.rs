use std::fs;

use arbitree::Source;
use arbitree_worlds::Worlds;
use serde_json::{Value, json};

use crate::support::{WORLDS, staged};

#[test]
fn every_bundled_brain_is_clean_and_every_scene_starts() {
    for bundled in WORLDS.brains() {
        let brain = WORLDS.brain(&format!("{}/{}", bundled.world, bundled.name)).unwrap();
        assert!(brain.warnings().is_empty() && !bundled.note.is_empty(), "{}: {}", bundled.name, brain.warnings());
    }
    for bundled in WORLDS.scenes() {
        let scene = WORLDS.scene(&format!("{}/{}", bundled.world, bundled.name)).unwrap();
        let mut game = WORLDS.lineup(&scene, []).unwrap().start().unwrap();
        game.step();
        assert_eq!(game.info(0).and_then(|info| info.failure), None, "{}", bundled.name);
    }
}

#[test]
fn a_misspelt_name_gets_a_suggestion() {
    assert_eq!(WORLDS.brain("snipper").unwrap_err()[0].help.as_deref(), Some("did you mean `sniper`?"));
    assert_eq!(WORLDS.scene("Maze").err().unwrap()[0].help.as_deref(), Some("did you mean `maze`?"));
}

#[test]
fn faults_in_a_scene_are_placed_in_its_text() {
    for (keys, column, message) in [
        (r#""time_limt": 5"#, 1, "did you mean `time_limit`?"),
        (r#""Walls": []"#, 1, "did you mean `walls`?"),
        (r#""time_limit": -1"#, 15, "above 0"),
        (r#""size": [5000, 40]"#, 9, "from 8 to 500"),
        (r#""rules": { "speed": 99 }"#, 21, "from 0.1 to 25"),
        (r#""rules": { "sped": 9 }"#, 12, "did you mean `speed`?"),
        (r#""walls": [{ "from": [1, 1], "to": [1, 99] }]"#, 11, "outside the arena"),
        (r#""seats": [{ "brain": "snipper" }]"#, 22, "did you mean `sniper`?"),
        (r#""rules": { "reload": null }"#, 22, "expected a number, found null"),
        (r#""rules": { "friendly_fire": "no" }"#, 29, r#"expected true or false, found the text "no""#),
        (r#""size": [40]"#, 9, "expected [x, y], found a list of 1"),
        (r#""size": { "x": 40, "y": true }"#, 25, "expected a number, found true"),
        (r#""walls": {}"#, 10, "expected a list, found an object"),
        (r#""walls": [{ "from": { "x": 1, "y": 1 } }]"#, 11, "the key `to` is missing"),
        (r#""extras": [{ "brain": "target", "count": 1.5 }]"#, 42, "expected a whole number, 0 or more, found 1.5"),
        (r#""seats": [{}]"#, 11, "no brain"),
        (r#""seats": [{ "brain": "target", "position": [0, 0] }]"#, 44, "overlaps a wall"),
        (r#""seats": [{ "brain": "target", "color": "<b>" }]"#, 41, "CSS name"),
        (r#""extras": [{ "brain": "target", "count": 99999999999 }]"#, 11, "at most 20000"),
    ] {
        let source = Source::new("s.json", format!("{{ \"format\": 1, \"world\": \"tank\",\n{keys} }}"));
        let errors = WORLDS.scene_from(source).and_then(|scene| WORLDS.lineup(&scene, [])?.start()).err().unwrap();
        let said = format!("{} {}", errors[0].message, errors[0].help.clone().unwrap_or_default());
        assert!((errors[0].line, errors[0].column) == (2, column) && said.contains(message), "{keys}: {errors}");
    }
}

#[test]
fn files_of_other_kinds_are_named_as_such() {
    for (text, message) in [
        (r#"{ "format": 1, "world": "tank", "root": {} }"#, "this is a brain, not a scene"),
        (r#"{ "format": 2, "world": "tank" }"#, "this version reads scenes of `\"format\": 1` only"),
        (r#"{ "format": 1, "world": "tanks" }"#, "unknown world `tanks`"),
        (r#"{ "format": "1", "world": "tank" }"#, "`format` must be the number 1"),
        (r#"{ "format": 1, "World": "tank" }"#, "unknown key `World`"),
        (r#"{ "Format": 1, "world": "tank" }"#, "unknown key `Format`"),
        ("[]", "a scene is a JSON object"),
    ] {
        assert_eq!(WORLDS.scene_from(Source::new("s.json", text)).err().unwrap()[0].message, message);
    }
}

#[test]
fn a_scene_finds_brains_beside_it_but_not_outside_a_confined_folder() {
    let outer = tempfile::tempdir().unwrap();
    let folder = outer.path().join("my défis");
    fs::create_dir(&folder).unwrap();
    let brain = r#"{ "format": 1, "root": { "type": "find_enemy" } }"#;
    fs::write(folder.join("near.json"), brain).unwrap();
    fs::write(outer.path().join("far.json"), brain).unwrap();
    let scene = "\u{feff}{ \"format\": 1, \"world\": \"tank\", // ours\r\n\"seats\": [{ \"brain\": \"near.json\" }, { \"brain\": \"../far.json\" },] }";
    fs::write(folder.join("scene.json"), scene).unwrap();

    let scene = WORLDS.scene(folder.join("scene.json").to_str().unwrap()).unwrap();
    assert_eq!(
        WORLDS.lineup(&scene, []).unwrap().seats.iter().map(|seat| seat.brain.name()).collect::<Vec<_>>(),
        ["near", "far"]
    );

    let mut confined = Worlds::bundled();
    confined.confine(&folder);
    assert!(confined.brain_for("tank", "near.json").is_ok() && confined.brain("sniper").is_ok());
    let errors = confined.lineup(&confined.scene("scene.json").unwrap(), []).err().unwrap();
    assert!(errors[0].message.contains("outside the folder"));
}

#[test]
fn a_fault_in_one_agent_is_placed_at_its_seat_or_extra() {
    for (world, brain, key, value) in [
        ("tank", "target", "position", "[0, 0]"),
        ("tank", "target", "role", r#""medic""#),
        ("chase", "boid", "position", "[-5, 0]"),
        ("chase", "boid", "role", r#""wolf""#),
    ] {
        let (good, bad) =
            (format!(r#""brain": "{brain}""#), format!("{{ \"brain\": \"{brain}\", \"{key}\":\n{value} }}"));
        for cast in [
            format!(r#""seats": [{{ {good} }}, {bad}]"#),
            format!(r#""seats": [{{ {good} }}], "extras": [{{ {good}, "count": 3 }}, {bad}]"#),
        ] {
            let source = Source::new("s.json", format!(r#"{{ "format": 1, "world": "{world}", {cast} }}"#));
            let errors = WORLDS.lineup(&WORLDS.scene_from(source).unwrap(), []).unwrap().start().err().unwrap();
            assert_eq!((errors[0].line, errors[0].column), (2, 1), "{errors}");
        }
    }
}

#[test]
fn a_vector_may_be_a_pair_or_have_x_and_y() {
    let with_vectors = |at: fn(i32, i32) -> Value| {
        let scenes = [
            (
                "tank",
                json!({ "size": at(30, 20), "walls": [{ "from": at(1, 2), "to": at(3, 4) }], "seats": [{ "brain": "target", "position": at(9, 8) }] }),
            ),
            (
                "chase",
                json!({ "tiles": at(9, 8), "obstacles": [at(1, 2)], "seats": [{ "brain": "boid", "position": at(90, 80) }] }),
            ),
            (
                "hunter",
                json!({ "size": at(9, 8), "monsters": [at(1, 2)], "seats": [{ "brain": "hunter", "position": at(3, 4) }] }),
            ),
        ];
        let games = scenes.map(|(world, keys)| staged(world, keys, []).unwrap().start().unwrap());
        let percept = json!({ "position": at(1, 2), "arena_size": at(30, 20), "enemies": [{ "velocity": at(3, 4) }] });
        let percept = WORLDS.remote("tank").unwrap().parse(&percept).unwrap().to_json();
        (games.map(|game| (game.scenery(), game.frame(None))), percept)
    };
    assert_eq!(with_vectors(|x, y| json!([x, y])), with_vectors(|x, y| json!({ "y": y, "x": x })));
}

#[test]
fn a_brain_of_some_other_game_is_refused_a_seat() {
    for (file, lacked) in [
        (
            json!({ "format": 1, "motors": { "jump": "bool" }, "root": { "type": "vote", "motors": { "jump": true } } }),
            "motor `jump`",
        ),
        (json!({ "format": 1, "actions": { "wave": {} }, "root": { "type": "wave" } }), "action `wave`"),
    ] {
        let errors = WORLDS.compile_for("tank", &arbitree::Document::from_value("b.json", &file).unwrap()).unwrap_err();
        assert_eq!(errors[0].message, format!("this brain names no world, and the tank world has no {lacked}"));
    }
}
