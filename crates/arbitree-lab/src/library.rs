//! The lists that the page chooses from.

use arbitree::{Json, Source};
use arbitree_worlds::{Bundled, Scene};
use serde::Serialize;

use crate::shelf::Shelf;

#[derive(Default, Serialize)]
pub(crate) struct Library {
    folder: String,
    brains: Vec<BrainEntry>,
    scenes: Vec<SceneEntry>,
    replays: Vec<String>,
    tests: Vec<String>,
}

#[derive(Serialize)]
struct BrainEntry {
    name: String,
    world: Option<String>,
    bundled: bool,
}

#[derive(Serialize)]
struct SceneEntry {
    name: String,
    world: String,
    summary: String,
    time_limit: f64,
    /// Those of its seats.
    brains: Vec<String>,
    teams: Vec<Option<String>>,
    bundled: bool,
}

/// Whether a file is a scene, and not a brain, which it resembles.
pub(crate) fn is_scene(json: &Json) -> bool {
    json.get("world").is_some() && ["root", "trees"].iter().all(|key| json.get(key).is_none())
}

impl Library {
    pub(crate) fn of(shelf: &Shelf) -> Self {
        let mut library = Self { folder: shelf.folder.root().display().to_string(), ..Self::default() };
        for name in shelf.folder.names() {
            let lowercase = name.to_lowercase();
            if lowercase.ends_with(".test.json") {
                library.tests.push(name);
            } else if lowercase.ends_with(".replay") {
                library.replays.push(name);
            } else if [".json", ".jsonc", ".bt"].iter().any(|end| lowercase.ends_with(end))
                && let Ok(source) = shelf.folder.read(&name)
            {
                library.add_file(shelf, name, &source);
            }
        }
        for Bundled { name, world, .. } in &shelf.bundled_brains {
            library.brains.push(BrainEntry { name: name.clone(), world: Some(world.clone()), bundled: true });
        }
        for Bundled { name, source, .. } in &shelf.bundled_scenes {
            let scene = shelf.worlds.scene_from(source.clone());
            library.scenes.extend(scene.map(|scene| SceneEntry::new(shelf, name, &scene, true)));
        }
        library
    }

    /// A brain with errors is listed too, so that it can be mended.
    fn add_file(&mut self, shelf: &Shelf, name: String, source: &Source) {
        let json = source.json().ok();
        if json.as_ref().is_some_and(is_scene) {
            let scene = shelf.worlds.scene(&name);
            return self.scenes.extend(scene.map(|scene| SceneEntry::new(shelf, &name, &scene, false)));
        }
        let document = shelf.draft(&name, source.text()).ok();
        let has_nodes = match &json {
            Some(json) => json.get("format").is_some() && json.get("root").or(json.get("trees")).is_some(),
            None => source.text().contains("\"root\""),
        };
        if has_nodes || document.as_ref().is_some_and(|document| document.imported()) {
            let world = document.and_then(|document| document.world().map(str::to_owned));
            self.brains.push(BrainEntry { name, world, bundled: false });
        }
    }
}

impl SceneEntry {
    fn new(shelf: &Shelf, name: &str, scene: &Scene, bundled: bool) -> Self {
        let seats = shelf.worlds.lineup(scene, []).map(|lineup| lineup.seats).unwrap_or_default();
        Self {
            name: name.to_owned(),
            world: scene.world().to_owned(),
            summary: scene.note().to_owned(),
            time_limit: scene.time_limit(),
            brains: seats.iter().map(|seat| shelf.name_of_brain(&seat.brain)).collect(),
            teams: seats.into_iter().map(|seat| seat.team).collect(),
            bundled,
        }
    }
}
