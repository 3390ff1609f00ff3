//! Reads a brain's file and those that it includes into a document.

use std::path::{Path, PathBuf};

use path_clean::PathClean;

use crate::{Diagnostic, Diagnostics, Document, Json, Registry, Source, files, limits};

type Fetch<'a> = &'a mut dyn FnMut(&Path) -> Result<Source, Diagnostics>;

impl Document {
    /// Reads a brain file, in our format or one that the registry can import, and the files that it includes.
    pub fn read(path: impl AsRef<Path>, registry: &Registry) -> Result<Self, Diagnostics> {
        Self::with_includes(Source::read(path)?, registry, &mut Source::read_regular)
    }

    /// Like [`Self::read`], for a file that is not trusted: neither it nor an include may lie outside `folder`.
    pub fn read_within(
        path: impl AsRef<Path>,
        folder: impl AsRef<Path>,
        registry: &Registry,
    ) -> Result<Self, Diagnostics> {
        let mut fetch = |path: &Path| Source::read_within(path, &folder);
        Self::with_includes(fetch(path.as_ref())?, registry, &mut fetch)
    }

    /// A brain that includes nothing.
    pub fn parse(source: Source, registry: &Registry) -> Result<Self, Diagnostics> {
        Self::with_includes(source, registry, &mut |path| {
            Err(Diagnostic::about(path.display().to_string(), "a brain that is not read from a file has no folder")
                .into())
        })
    }

    /// A brain that includes nothing, from JSON that is already parsed.
    pub fn from_value(name: &str, value: &serde_json::Value) -> Result<Self, Diagnostics> {
        Self::parse(Source::new(name, files::pretty_json(value)), &Registry::new())
    }

    /// A brain whose includes come from `fetch`, which gets each path joined to the folder of the file that names it.
    pub fn with_includes(source: Source, registry: &Registry, fetch: Fetch) -> Result<Self, Diagnostics> {
        let mut findings = Diagnostics::default();
        let imported = registry.import(&source, &mut findings);
        let main = match &imported {
            None => source,
            Some(Some(brain)) if !findings.has_errors() => Source::new(source.name(), files::pretty_json(brain)),
            Some(_) => {
                if !findings.has_errors() {
                    findings.push(Diagnostic::about(source.name(), "the file could not be converted"));
                }
                return Err(findings);
            }
        };
        let mut includes = Includes { fetch, sources: Vec::new(), paths: Vec::new(), chain: Vec::new(), world: None };
        includes.add(Path::new(main.name()).clean(), main)?;
        let Includes { sources, world, .. } = includes;
        Ok(Self { sources, world, imported: imported.is_some(), overrides: Vec::new(), findings })
    }
}

/// The files that one names: whether it would `extend` or `include` each, the entry, and its path.
fn links<'j>(json: &'j Json, folder: &Path) -> Vec<(&'static str, &'j Json, PathBuf)> {
    let included =
        json.get("include").and_then(Json::as_array).unwrap_or_default().iter().map(|entry| ("include", entry));
    // An entry of the wrong shape is the compiler's to report.
    let place =
        |(verb, entry): (_, &'j Json)| Some((verb, entry, folder.join(entry.as_str()?.replace('\\', "/")).clean()));
    json.get("extends").map(|entry| ("extend", entry)).into_iter().chain(included).filter_map(place).collect()
}

/// The files that one file of a document extends and includes, by their positions in it.
#[derive(Clone, Default)]
pub(super) struct Links {
    pub base: Option<usize>,
    pub includes: Vec<usize>,
}

/// A document does not store which file named which, so this goes through them as reading it did.
pub(super) fn all_links(document: &Document, files: &[Json]) -> Vec<Links> {
    fn visit(file: usize, files: &[Json], paths: &mut Vec<PathBuf>, all: &mut [Links]) {
        let folder = paths[file].parent().unwrap_or(&paths[file]).to_owned();
        for (verb, _, path) in links(&files[file], &folder) {
            let target = paths.iter().position(|known| *known == path).unwrap_or(paths.len());
            match verb {
                _ if target >= files.len() => continue,
                "extend" => all[file].base = Some(target),
                _ => all[file].includes.push(target),
            }
            if target == paths.len() {
                paths.push(path);
                visit(target, files, paths, all);
            }
        }
    }
    let mut all = vec![Links::default(); files.len()];
    visit(0, files, &mut vec![Path::new(document.sources()[0].name()).clean()], &mut all);
    all
}

/// A walk over the files that a brain includes.
struct Includes<'a> {
    fetch: Fetch<'a>,
    sources: Vec<Source>,
    paths: Vec<PathBuf>,
    /// The files from the main one to the one being read.
    chain: Vec<usize>,
    world: Option<String>,
}

impl Includes<'_> {
    fn add(&mut self, path: PathBuf, source: Source) -> Result<(), Diagnostics> {
        let json = source.json()?;
        let folder = path.parent().unwrap_or(&path).to_owned();
        self.world = self.world.take().or_else(|| json.get("world")?.as_str().map(str::to_owned));
        self.chain.push(self.sources.len());
        self.sources.push(source.clone());
        self.paths.push(path);
        for (verb, entry, path) in links(&json, &folder) {
            let relative = entry.as_text();
            let refuse = |message: String| Diagnostic::error(&source, entry.span.clone(), message);
            if let Some(known) = self.paths.iter().position(|known| *known == path) {
                let Some(start) = self.chain.iter().position(|file| *file == known) else { continue };
                let cycle: Vec<&str> =
                    self.chain[start..].iter().chain([&known]).map(|file| self.sources[*file].name()).collect();
                let error = refuse(format!("these files {verb} each other: {}", cycle.join(" → ")));
                return Err(error.with_help("move what they share into a third file").into());
            }
            if self.sources.len() > limits::INCLUDES {
                return Err(refuse(format!("more includes than the limit of {}", limits::INCLUDES)).into());
            }
            let included = (self.fetch)(&path).map_err(|cause| {
                let (cause, kind) = cause.first().map(|cause| (&*cause.message, cause.kind())).unwrap_or_default();
                refuse(format!("cannot {verb} `{relative}`: {cause}"))
                    .with_help("the path is relative to the file that names it")
                    .with_kind(kind)
            })?;
            let size: usize = self.sources.iter().chain([&included]).map(|source| source.text().len()).sum();
            if size > limits::EXPANDED_BYTES {
                let limit = limits::EXPANDED_BYTES;
                return Err(refuse(format!("with its includes the brain is over the limit of {limit} bytes")).into());
            }
            self.add(path, included)?;
        }
        self.chain.pop();
        Ok(())
    }
}
