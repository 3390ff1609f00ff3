//! The brains that are served, and the files that they are reloaded from.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use arbitree::{Brain, Declaration, Diagnostics, Type};
use arbitree_worlds::Worlds;
use serde_json::{Map, Value, json};

use crate::senses::Senses;
use crate::{Error, Options};

pub(crate) struct Served {
    pub name: String,
    pub brain: Brain,
    pub senses: Senses,
    /// Why the file as it is now could not be loaded.
    pub error: Option<String>,
}

impl Served {
    /// The brain's declarations, written as its file writes them.
    pub fn describe(&self) -> Value {
        let brain = &self.brain;
        let actions = brain.actions().iter().map(|action| {
            (action.name.clone(), json!({ "args": types(&action.args), "returns": types(&action.returns) }))
        });
        json!({
            "name": self.name,
            "world": brain.world(),
            "fingerprint": format!("{:016x}", brain.fingerprint()),
            "inputs": shapes(brain.inputs()),
            "motors": shapes(brain.motors()),
            "memory": shapes(brain.memory()),
            "events": brain.events().iter().map(|event| &event.name).collect::<Vec<_>>(),
            "actions": actions.collect::<Map<_, _>>(),
            "error": self.error,
        })
    }
}

fn types(fields: &[(String, Type)]) -> Map<String, Value> {
    fields.iter().map(|(name, kind)| (name.clone(), json!(kind))).collect()
}

fn shapes(declarations: &[Declaration]) -> Map<String, Value> {
    declarations.iter().map(|declaration| (declaration.name.clone(), json!(declaration.shape))).collect()
}

pub(crate) enum Reload {
    Unchanged,
    Loaded(Box<Served>),
    Failed(String),
}

/// Where a served brain comes from.
pub(crate) struct BrainFile {
    path_or_name: String,
    name: String,
    world: Option<String>,
    /// The file and its includes. Asking for these again sees every way of saving, on every file system.
    stamps: Vec<(PathBuf, Stamp)>,
    error: Option<String>,
}

type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

impl BrainFile {
    pub fn load_all(
        brains: &[impl AsRef<str>],
        worlds: &Worlds,
        options: &Options,
    ) -> Result<(Vec<Self>, Vec<Served>), Error> {
        let (mut files, mut all) = (Vec::<Self>::new(), Vec::new());
        for path_or_name in brains.iter().map(AsRef::as_ref) {
            let name = Path::new(path_or_name).file_stem().unwrap_or_default().to_string_lossy().into_owned();
            if let Some(other) = files.iter().find(|file| file.name == name) {
                let other = &other.path_or_name;
                return Err(Error::Options(format!("{other} and {path_or_name} would both be served as `{name}`")));
            }
            let mut file =
                Self { path_or_name: path_or_name.into(), name, world: None, stamps: Vec::new(), error: None };
            let served = file.load(worlds)?;
            if !served.brain.warnings().is_empty() {
                (options.log)(&served.brain.warnings().to_string());
            }
            file.world = served.brain.world().map(str::to_owned);
            files.push(file);
            all.push(served);
        }
        if files.is_empty() {
            return Err(Error::Options("there is no brain to serve".into()));
        }
        Ok((files, all))
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn reload(&mut self, worlds: &Worlds) -> Reload {
        // A broken brain is tried each time, since what mends it may be an include that is not yet known.
        if self.error.is_none() && self.stamps.iter().all(|(path, known)| stamp(path) == *known) {
            return Reload::Unchanged;
        }
        let error = match self.load(worlds) {
            Ok(served) if served.brain.world() == self.world.as_deref() => {
                self.error = None;
                return Reload::Loaded(Box::new(served));
            }
            Ok(_) => format!("{} names another world now, which needs a restart", self.path_or_name),
            Err(diagnostics) => diagnostics.to_string(),
        };
        if self.error.replace(error.clone()).as_ref() == Some(&error) {
            Reload::Unchanged
        } else {
            Reload::Failed(error)
        }
    }

    fn load(&mut self, worlds: &Worlds) -> Result<Served, Diagnostics> {
        // Stamps taken before reading make a save during the read count as one more change.
        let known = self.stamps.iter().map(|(path, _)| path.clone()).chain([PathBuf::from(&self.path_or_name)]);
        let before: Vec<_> = known.map(|path| (stamp(&path), path)).collect();
        let document = worlds.document(&self.path_or_name)?;
        let stamped = |path: PathBuf| {
            let stamp = before.iter().find(|(_, known)| *known == path).map_or_else(|| stamp(&path), |found| found.0);
            (path, stamp)
        };
        self.stamps = document.sources().iter().map(|source| stamped(source.name().into())).collect();
        let brain = Brain::compile(&document, worlds.registry())?;
        Ok(Served { name: self.name.clone(), senses: Senses::new(worlds, &brain), brain, error: None })
    }
}
