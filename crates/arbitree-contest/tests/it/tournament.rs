use std::fs;

use arbitree_contest::{SideResult, Tournament};
use serde_json::json;

use crate::support::{hold, options, threads, worlds};

#[test]
fn totals_are_the_sums_of_the_rows_and_rank_follows_them() {
    let settings = json!({ "entrants": ["timid", "bold", "half", "target"], "scenes": ["standoff"], "seeds": 150 });
    let (report, rows) = hold(&threads(2), settings);
    assert_eq!((report.matches, report.ticks), (1800, rows.iter().map(|row| row.ticks).sum()));
    for standing in &report.standings {
        let own = || rows.iter().flat_map(|row| &row.sides).filter(|side| side.name == standing.name);
        let count = |result| own().filter(|side| side.result == result).count();
        let record = &standing.record;
        assert_eq!(
            [record.wins, record.draws, record.losses],
            [SideResult::Win, SideResult::Draw, SideResult::Loss].map(count)
        );
        assert_eq!(record.points(), standing.against.iter().map(|record| record.points()).sum::<f64>());
        assert!(standing.low < standing.rating && standing.rating < standing.high);
    }
    let names: Vec<&str> = report.standings.iter().map(|standing| standing.name.as_str()).collect();
    assert_eq!(names, ["bold", "half", "timid", "target"]);
    assert!(report.standings.is_sorted_by(|a, b| a.rating > b.rating));
}

#[test]
fn a_brain_that_fails_forfeits_with_its_error() {
    let (report, _) =
        hold(&threads(1), json!({ "entrants": ["crasher", "target"], "scenes": ["standoff"], "seeds": 2 }));
    let [winner, crasher] = &report.standings[..] else { panic!() };
    assert_eq!((winner.record.wins, crasher.record.losses, crasher.forfeits), (4, 4, 4));
    let error = crasher.error.as_ref().unwrap();
    assert!(error.contains("out of tea") && error.contains("arbitree play crasher target"), "{error}");
}

#[test]
fn a_melee_gives_each_entrant_each_seat_equally_often() {
    let entrants = ["rookie", "veteran", "target", "circler", "spinner"];
    let (_, rows) = hold(&threads(2), json!({ "entrants": entrants, "scenes": ["pit"], "seeds": 3, "melee": 3 }));
    for (entrant, seat) in entrants.iter().flat_map(|entrant| (0..3).map(move |seat| (entrant, seat))) {
        assert_eq!(rows.iter().filter(|row| row.sides[seat].name == *entrant).count(), 3);
    }
}

#[test]
fn in_a_world_for_one_entrants_are_ranked_by_their_scores() {
    let (report, rows) = hold(&threads(2), json!({ "entrants": ["reflex", "hunter"], "seeds": 4 }));
    assert!(rows.len() == 8 && rows.iter().all(|row| row.sides.len() == 1));
    let [best, worst] = &report.standings[..] else { panic!() };
    assert_eq!((best.name.as_str(), best.record.wins, worst.record.losses), ("hunter", 4, 4));
    assert!(best.score > worst.score);
}

#[test]
fn results_that_were_cut_anywhere_resume_to_the_same_file_and_table() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("results.jsonl");
    let entrants = ["half", "bold", "crasher"];
    let settings = json!({ "entrants": entrants, "scenes": ["standoff"], "seeds": 3, "results": path, "resume": true });
    let whole = json!(hold(&threads(2), settings.clone()));
    let bytes = fs::read(&path).unwrap();
    let header = bytes.iter().position(|byte| *byte == b'\n').unwrap();
    for end in
        [0, header, header + 1, bytes.len() - 1, bytes.len()].into_iter().chain((header..bytes.len()).step_by(499))
    {
        fs::write(&path, &bytes[..end]).unwrap();
        assert_eq!(json!(hold(&threads(1), settings.clone())), whole, "cut at {end}");
        assert_eq!(fs::read(&path).unwrap(), bytes, "cut at {end}");
    }
}

#[test]
fn results_of_another_tournament_are_refused_and_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("results.jsonl");
    let settings =
        json!({ "entrants": ["half", "bold"], "scenes": ["standoff"], "seeds": 3, "results": path, "resume": true });
    hold(&threads(1), settings.clone());
    let stored = fs::read_to_string(&path).unwrap();
    let rules = format!("\"rules_version\":{}", worlds().rules_version("tank").unwrap());
    for (key, value, text, cause) in [
        ("resume", json!(false), stored.clone(), "exists"),
        ("entrants", json!(["half", "timid"]), stored.clone(), "the entrant `timid`"),
        ("scenes", json!(["pit"]), stored.clone(), "the scene `pit`"),
        ("seed", json!(9), stored.clone(), "first seed"),
        ("seeds", json!(2), stored.clone(), "more seeds"),
        ("seeds", json!(3), stored.replace(&rules, "\"rules_version\":0"), "version 0 of the tank world's rules"),
        ("seeds", json!(3), stored.replace("{\"number\":2", "{2"), "line 3 is damaged"),
        ("seeds", json!(3), "my notes".to_owned(), "not a tournament's results"),
    ] {
        fs::write(&path, &text).unwrap();
        let mut settings = settings.clone();
        settings[key] = value;
        let error =
            Tournament::new(&worlds(), options(settings)).unwrap().run(&threads(1), &mut |_| Ok(())).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn coverage_names_what_never_ran_and_what_never_won() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("gaps.json");
    let vote = |name: &str| json!({ "type": "vote", "name": name, "motors": { "turn": 1 } });
    let states = json!({
        "start": { "enter": { "type": "succeed" }, "transitions": [{ "to": "busy" }] },
        "busy": { "do": { "type": "arbitrate", "by": "subsumption", "children": [vote("loud"), vote("drowned")] },
                  "transitions": [{ "to": "lost", "if": "hp < 0" }] },
        "lost": { "do": { "type": "sequence", "name": "unreached", "children": [vote("beneath")] } },
    });
    let brain =
        json!({ "format": 1, "world": "tank", "root": { "type": "machine", "start": "start", "states": states } });
    fs::write(&path, brain.to_string()).unwrap();
    let settings = json!({ "entrants": [path, "target"], "scenes": ["standoff"], "seeds": 1, "coverage": true });
    let text = hold(&threads(1), settings).0.coverage[0].to_string();
    let gaps: Vec<String> = text.lines().skip(1).map(|line| line.rsplit_once("  ").unwrap().0).map(squeeze).collect();
    assert_eq!(
        gaps,
        [
            "never entered lost",
            "never taken busy → lost (if hp < 0)",
            "never won a motor drowned",
            "never ran unreached"
        ]
    );
}

fn squeeze(line: &str) -> String {
    line.split_whitespace().collect::<Vec<_>>().join(" ")
}
