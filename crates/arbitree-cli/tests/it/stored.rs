//! What users keep of `--json`. A later report may have more keys than its fixture, and never fewer or other ones.

use std::mem::discriminant;

use serde_json::Value;

use crate::contests::with_pit;

/// The paths in `stored` at which `now` has nothing, or a value of another type.
fn lost(stored: &Value, now: &Value, path: &str) -> Vec<String> {
    match stored {
        Value::Null => Vec::new(),
        _ if discriminant(stored) != discriminant(now) => vec![path.to_owned()],
        Value::Object(keys) => {
            keys.iter().flat_map(|(key, old)| lost(old, &now[key], &format!("{path}.{key}"))).collect()
        }
        Value::Array(items) => items.first().map_or(Vec::new(), |old| lost(old, &now[0], &format!("{path}[0]"))),
        _ => Vec::new(),
    }
}

#[test]
fn reports_of_format_1_keep_their_keys() {
    let folder = with_pit();
    let search = "--against rookie --generations 1 --population 4 --matches 1 --check 30";
    for (command, stored) in [
        ("tournament rookie target --seeds 1 --list --coverage", include_str!("../fixtures/tournament-1.json")),
        ("compare rookie target --against target --max-pairs 4", include_str!("../fixtures/compare-1.json")),
        (&format!("tune rookie --out tuned.json {search}"), include_str!("../fixtures/tune-1.json")),
        (&format!("evolve {search}"), include_str!("../fixtures/evolve-1.json")),
    ] {
        let args: Vec<&str> = command.split(' ').chain(["--scene", "pit.json", "--json"]).collect();
        let [stored, now]: [Value; 2] =
            [stored, &folder.run(&args).stdout].map(|text| serde_json::from_str(text).unwrap());
        assert!(stored["format"] == 1 && now["format"] == 1, "{command}");
        assert_eq!(lost(&stored, &now, ""), [""; 0], "{command}");
    }
}
