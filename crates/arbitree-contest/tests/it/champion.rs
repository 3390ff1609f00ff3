use arbitree_worlds::Worlds;
use serde_json::json;

use crate::support::{hold, threads};

#[test]
fn the_champion_takes_most_decided_matches_from_every_bundled_tank_below_it() {
    let rivals = Worlds::bundled()
        .brains()
        .into_iter()
        .filter(|brain| brain.world == "tank" && !["champion", "grandmaster"].contains(&&*brain.name));
    for rival in rivals {
        let (report, _) = hold(&threads(2), json!({ "entrants": ["champion", rival.name], "seeds": 12, "seed": 5000 }));
        let record = &report.standings.iter().find(|standing| standing.name == "champion").unwrap().record;
        assert!(
            10 * record.wins >= 7 * (record.wins + record.losses) && record.draws < 12,
            "{}: {record:?}",
            rival.name
        );
    }
}

#[test]
fn the_grandmaster_takes_65_percent_of_the_points_from_every_bundled_tank_and_from_what_beats_the_champion() {
    let bundled =
        Worlds::bundled().brains().into_iter().filter(|brain| brain.world == "tank" && brain.name != "grandmaster");
    let others = ["stander", "bred_against_champion"].map(|name| format!("../../benchmarks/contests/{name}.json"));
    for rival in bundled.map(|brain| brain.name).chain(others) {
        let options =
            json!({ "entrants": ["grandmaster", rival], "scenes": ["open", "rooms"], "seeds": 6, "seed": 5000 });
        let (report, _) = hold(&threads(2), options);
        let record = &report.standings.iter().find(|standing| standing.name == "grandmaster").unwrap().record;
        assert!(record.percent().unwrap() >= 65.0, "{rival}: {record:?}");
    }
}
