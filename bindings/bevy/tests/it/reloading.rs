use std::fs;

use arbitree_bevy::{BrainAsset, Mind};
use bevy_asset::AssetLoadFailedEvent;

use crate::game::Game;

fn brain(speed: &str) -> String {
    format!(
        "\u{feff}{{ \"format\": 1, \"include\": [\"../déjà vu.json\"],\r\n\"root\": {{ \"type\": \"parallel\", \"children\": [
            {{ \"type\": \"sing\" }}, {{ \"type\": \"vote\", \"motors\": {{ \"speed\": {speed} }} }}, ] }} }}"
    )
}

fn load_error(game: &mut Game) -> String {
    let mut failures = Vec::new();
    game.run_until(|game| {
        failures = game.messages::<AssetLoadFailedEvent<BrainAsset>>();
        !failures.is_empty()
    });
    failures[0].error.to_string()
}

#[test]
fn an_edit_applies_running_actions_go_on_and_a_broken_edit_is_ignored() {
    let folder = tempfile::tempdir().unwrap();
    let (main, shared) = (folder.path().join("brains/bard.json"), folder.path().join("déjà vu.json"));
    fs::create_dir(folder.path().join("brains")).unwrap();
    fs::write(&main, brain("1")).unwrap();
    fs::write(shared, r#"{ "format": 1, "motors": { "speed": "number" }, "actions": { "sing": {} } }"#).unwrap();
    let mut game = Game::new(&folder);
    let bard = game.spawn(Mind::new(game.assets().load("brains/bard.json")));
    game.run_until(|game| game.decision(bard).number("speed") == 1.0);

    fs::write(&main, brain("2")).unwrap();
    game.assets().reload("brains/bard.json");
    game.run_until(|game| game.decision(bard).number("speed") == 2.0);
    assert_eq!(game.actions(bard).iter().map(|action| action.id()).collect::<Vec<_>>(), [1]);

    fs::write(&main, brain("\"fast\"")).unwrap();
    game.assets().reload("brains/bard.json");
    let error = load_error(&mut game);
    assert!(error.contains("bard.json:3"), "{error}");
    game.0.update();
    assert_eq!(game.decision(bard).number("speed"), 2.0);
}

#[test]
fn an_include_may_not_leave_the_assets() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("bard.json"), brain("1")).unwrap();
    let mut game = Game::new(&folder);
    let _brain = game.assets().load::<BrainAsset>("bard.json");
    assert!(load_error(&mut game).contains("outside the assets"));
}
