use arbitree_worlds::Worlds;
use serde_json::json;

use crate::support::{hold, threads};

#[test]
fn the_champion_takes_most_decided_matches_from_every_other_bundled_tank() {
    let rivals =
        Worlds::bundled().brains().into_iter().filter(|brain| brain.world == "tank" && brain.name != "champion");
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
