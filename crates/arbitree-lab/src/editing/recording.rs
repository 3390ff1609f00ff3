//! Saves a stretch of a run as a test.

use std::path::{Path, PathBuf};

use arbitree::{Diagnostics, Source, testing};
use arbitree_edit::{Edit, merge_includes};
use axum::Json;
use axum::extract::State;
use path_clean::PathClean;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::files;
use crate::folder::name_of;
use crate::subject::{Recorded, Stretch};
use crate::{Refusal, Reply, Shared, blocking};

const NO_TESTS: &str = "{\n  \"format\": 1,\n  \"tests\": []\n}\n";

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
enum Expected {
    Motors,
    Status,
    Actions,
    Memory,
}

#[derive(Deserialize)]
pub(super) struct Recording {
    from: u64,
    to: u64,
    file: String,
    name: String,
    expect: Vec<Expected>,
}

#[derive(Serialize)]
pub(super) struct Saved {
    /// The file that the test names, unless it holds the brain itself.
    brain: Option<String>,
    /// Of the new test, which fails if the run was of unsaved text.
    failures: Vec<String>,
}

pub(super) async fn record(State(lab): State<Shared>, Json(recording): Json<Recording>) -> Reply<Saved> {
    blocking(move || {
        let (shelf, file) = (&lab.shelf, &recording.file);
        if !file.ends_with(".test.json") {
            return Err(Refusal::new("the name of a test file ends in .test.json"));
        }
        let before = files::read_text(&shelf.folder, file)?;
        let stretch = lab.session().stretch(recording.from, recording.to)?;
        let path = shelf.folder.has(&stretch.name).then(|| stretch.name.clone());
        let brain = match &path {
            Some(path) => json!(path_from(file, path)),
            None => Source::new(file, merge_includes(stretch.brain.document())?).json()?.to_value(),
        };
        let test = test_of(&stretch, brain, &recording);

        let alone = Source::new(file, json!({ "format": 1, "tests": [test] }).to_string());
        let results = testing::run_source(&alone, shelf.registry(), &mut |path| super::testing::load(shelf, path));
        let failures = results?.into_iter().flat_map(|result| result.failures).collect();

        let text = before.as_deref().unwrap_or(NO_TESTS);
        check_is_test_file(&Source::new(file, text))?;
        let edited = arbitree_edit::apply(text, &[Edit::Add { at: "/tests/-".into(), value: test }])?;
        files::write(&shelf.folder, file, &edited.text, before.map(|text| files::version_of(text.as_bytes())))?;
        Ok(Saved { brain: path, failures })
    })
    .await
}

fn check_is_test_file(source: &Source) -> Result<(), Diagnostics> {
    #[derive(Deserialize)]
    struct TestFile {
        #[serde(rename = "tests")]
        _tests: Vec<serde::de::IgnoredAny>,
    }
    source.deserialize::<TestFile>().map(drop)
}

/// The path to `target` from the folder of `file`.
fn path_from(file: &str, target: &str) -> String {
    let (folder, target) = (Path::new(file).clean().with_file_name(""), Path::new(target).clean());
    let shared = folder.iter().zip(&target).take_while(|(one, other)| one == other).count();
    let up = folder.iter().skip(shared).map(|_| "..".as_ref());
    name_of(&up.chain(target.iter().skip(shared)).collect::<PathBuf>())
}

fn test_of(stretch: &Stretch, brain: Value, recording: &Recording) -> Value {
    let dt = stretch.ticks.first().map(|first| first.dt);
    let mut before = &Value::Null;
    let mut ticks = Vec::new();
    for recorded in &stretch.ticks {
        let mut tick = json!({
            "dt": (Some(recorded.dt) != dt).then_some(recorded.dt),
            "inputs": changed(before, &recorded.inputs),
            "events": recorded.events,
            "finish": recorded.finish,
            "expect": expectation(stretch, recorded, &recording.expect),
        });
        if let Value::Object(tick) = &mut tick {
            tick.retain(|_, value| ![Value::Null, json!([]), json!({})].contains(value));
        }
        ticks.push(tick);
        before = &recorded.inputs;
    }
    json!({ "name": recording.name, "brain": brain, "dt": dt, "snapshot": stretch.start, "ticks": ticks })
}

/// An input keeps its last value, so a tick need name only those that differ.
fn changed(before: &Value, now: &Value) -> Map<String, Value> {
    let inputs = now.as_object().into_iter().flatten();
    inputs.filter(|(name, value)| before[name] != **value).map(|(name, value)| (name.clone(), value.clone())).collect()
}

fn expectation(
    stretch: &Stretch,
    Recorded { command, memory, .. }: &Recorded,
    wanted: &[Expected],
) -> Map<String, Value> {
    let mut expect = Map::new();
    if wanted.contains(&Expected::Status) {
        expect.insert("status".into(), command["status"].clone());
    }
    if wanted.contains(&Expected::Motors) && !stretch.brain.motors().is_empty() {
        let motors = stretch.brain.motors().iter().map(|motor| (&motor.name, command["motors"][&motor.name].clone()));
        expect.insert("motors".into(), motors.collect());
    }
    if wanted.contains(&Expected::Actions) && !stretch.brain.actions().is_empty() {
        for list in ["halt", "start"] {
            let actions = command[list].as_array().into_iter().flatten();
            expect.insert(list.into(), actions.map(|action| action["name"].clone()).collect());
        }
    }
    if wanted.contains(&Expected::Memory) {
        expect.insert("memory".into(), memory.clone());
    }
    expect
}

#[cfg(test)]
mod tests {
    use super::path_from;

    #[test]
    fn a_test_names_its_brain_from_its_own_folder() {
        assert_eq!(path_from("a.test.json", "a.json"), "a.json");
        assert_eq!(path_from("./a.test.json", "brains/a.json"), "brains/a.json");
        assert_eq!(path_from("ai/tests/a.test.json", "ai/brains/a.json"), "../brains/a.json");
    }
}
