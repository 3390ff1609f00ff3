use arbitree::{Spec, Tick};
use arbitree_contest::{Row, Runner, Threads, Tournament, TournamentOptions, TournamentReport};
use arbitree_worlds::Worlds;
use arbitree_worlds::tank::TankPercept;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// The bundled worlds, with a scene whose matches take a few ticks and brains that are made for it.
pub fn worlds() -> Worlds {
    let mut worlds = Worlds::bundled();
    let tanks = worlds.registry_mut().world_mut("tank").unwrap();
    tanks
        .leaf(Spec::new("crash", "Fails with an error."), |_: &mut TankPercept, _: &mut Tick| Err("out of tea".into()));

    let seats = json!([{ "position": [3, 5], "heading": 0 }, { "position": [9, 5], "heading": std::f64::consts::PI }]);
    let rules = json!({ "hp": 10, "bullet_speed": 200 });
    let standoff =
        json!({ "format": 1, "world": "tank", "time_limit": 0.1, "size": [12, 10], "seats": seats, "rules": rules });
    worlds.bundle("tank/scenes/standoff.json", &standoff.to_string());
    let pit = json!({ "format": 1, "world": "tank", "time_limit": 4, "size": [20, 16], "rules": { "hp": 20 } });
    worlds.bundle("tank/scenes/pit.json", &pit.to_string());

    for (name, nerve, draws) in [("half", 0.5, 1), ("half_too", 0.5, 2), ("bold", 0.6, 1), ("timid", 0.1, 1)] {
        worlds.bundle(&format!("tank/brains/{name}.json"), &gambler(nerve, draws));
    }
    worlds.bundle("tank/brains/crasher.json", r#"{ "format": 1, "world": "tank", "root": { "type": "crash" } }"#);
    worlds
}

/// In the standoff, it fires at once with the chance `nerve`, or never. Its win rate is half of that, plus a constant.
pub fn gambler(nerve: f64, draws: usize) -> String {
    let chance = format!("{}random() < nerve", "0 * random() + ".repeat(draws - 1));
    let fire = json!({ "type": "vote", "name": "fire", "if": chance, "motors": { "fire": true } });
    let params = json!({ "nerve": { "value": nerve, "min": 0, "max": 1 } });
    json!({ "format": 1, "world": "tank", "params": params, "root": { "type": "selector", "children": [fire, { "type": "wait" }] } })
        .to_string()
}

pub fn options<T: DeserializeOwned>(json: Value) -> T {
    serde_json::from_value(json).unwrap()
}

pub fn threads(count: usize) -> Threads {
    Threads::new(count.try_into().ok()).unwrap()
}

pub fn hold(runner: &dyn Runner, json: Value) -> (TournamentReport, Vec<Row>) {
    let (tournament, mut rows) = (Tournament::new(&worlds(), options::<TournamentOptions>(json)).unwrap(), Vec::new());
    let report = tournament.run(runner, &mut |row| {
        rows.push(row.clone());
        Ok(())
    });
    assert_eq!(rows.len(), tournament.matches());
    (report.unwrap(), rows)
}
