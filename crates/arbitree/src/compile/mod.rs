//! Checks a document against a registry and lays it out as a program.

mod actions;
mod boards;
mod declarations;
mod definitions;
mod lints;
mod node_types;
mod params;
mod read;
mod types;
mod variants;

use std::path::Path;
use std::sync::Arc;

use xxhash_rust::xxh3::Xxh3;

use crate::node::Builder;
use crate::node::builder::Mocks;
use crate::node::program::Program;
use crate::{Brain, Diagnostic, Diagnostics, Document, Json, Registry, Source, nodes, wording};

#[derive(Default)]
pub(crate) struct Options {
    pub mocks: Mocks,
    pub may_lack_root: bool,
    pub hints: bool,
}

impl Brain {
    /// Reads and compiles a brain file.
    pub fn load(path: impl AsRef<Path>, registry: &Registry) -> Result<Self, Diagnostics> {
        Self::compile(&Document::read(path, registry)?, registry)
    }

    /// Compiles the text of a brain that includes nothing.
    pub fn parse(text: &str, registry: &Registry) -> Result<Self, Diagnostics> {
        Self::compile(&Document::parse(Source::new("brain", text), registry)?, registry)
    }

    /// Checks and compiles a document. On failure it gives all of the errors together.
    pub fn compile(document: &Document, registry: &Registry) -> Result<Self, Diagnostics> {
        compile(document, registry, &Options::default())
    }

    /// The errors and warnings of a document, which need not have a `root` if it has something to include.
    pub fn check(document: &Document, registry: &Registry) -> Diagnostics {
        check(document, registry, false)
    }

    /// Like [`Self::check`], with [hints](crate::Severity::Hint) too.
    pub fn check_with_hints(document: &Document, registry: &Registry) -> Diagnostics {
        check(document, registry, true)
    }
}

fn check(document: &Document, registry: &Registry, hints: bool) -> Diagnostics {
    let options = Options { may_lack_root: true, hints, ..Options::default() };
    compile(document, registry, &options).map_or_else(|errors| errors, |brain| brain.warnings().clone())
}

pub(crate) fn compile(document: &Document, registry: &Registry, options: &Options) -> Result<Brain, Diagnostics> {
    let files: Vec<Json> = document.sources().iter().map(|source| source.json()).collect::<Result<_, _>>()?;
    let registry = choose_world(document, &files, registry)?;
    let declared = || {
        let stem = || Path::new(document.sources()[0].name()).file_stem()?.to_str();
        let name = files[0].get("name").and_then(Json::as_str).or_else(stem).unwrap_or_default().to_owned();
        let program = Program::new(name, document, registry);
        let mut builder = Builder::new(program, &files, registry, &options.mocks, Builder::body);
        builder.overrides = variants::overrides(document, &files);
        builder.declare_all().map(|()| builder)
    };
    let mut builder = declared()?;
    builder.wants_hints = options.hints;
    builder.root(options.may_lack_root);
    let mut uncalled = None;
    if builder.trees.len() > builder.called.len() && !builder.overflowed {
        // Trees that nothing calls are checked too, in a program that is thrown away.
        let mut spare = declared()?;
        spare.called.clone_from(&builder.called);
        nodes::call::check_uncalled_trees(&mut spare);
        builder.diagnostics.extend(spare.diagnostics);
        uncalled = Some(spare.program.names);
    }
    if !builder.has_errors() {
        builder.lint(uncalled.as_ref());
    }
    builder.finish()
}

fn choose_world<'a>(document: &Document, files: &[Json], registry: &'a Registry) -> Result<&'a Registry, Diagnostics> {
    let mut chosen: Option<&Registry> = None;
    for (source, json) in document.sources().iter().zip(files) {
        let Some((json, name)) = json.get("world").and_then(|json| Some((json, json.as_str()?))) else { continue };
        let refuse = |message: String| Diagnostic::error(source, json.span.clone(), message);
        if let Some(first) = chosen.and_then(Registry::name).filter(|first| *first != name) {
            let error = refuse(format!("this file is for the world `{name}`, but the brain is for `{first}`"));
            return Err(error.with_help("a brain and its includes share one world").into());
        }
        chosen = Some(registry.world(name).ok_or_else(|| {
            refuse(format!("unknown world `{}`", wording::brief(name)))
                .with_help("this program has registered no worlds")
                .with_suggestion(name, registry.worlds().chain([registry]).filter_map(Registry::name))
        })?);
    }
    Ok(chosen.unwrap_or(registry))
}

fn fingerprint(document: &Document, files: &[Json]) -> u64 {
    let mut hash = Xxh3::new();
    for json in files {
        hash.update(json.to_value().to_string().as_bytes());
    }
    hash.update(serde_json::json!(document.overrides).to_string().as_bytes());
    hash.digest()
}

impl Builder<'_> {
    fn root(&mut self, may_lack_root: bool) {
        self.file = self.overrides.root;
        let top = &self.files[self.file];
        match top.get("root") {
            Some(root) => {
                let root = self.tree_root(None, "root", "/root".to_owned(), root);
                self.warn_of_ranking(root);
            }
            None if may_lack_root && top.as_object().is_some_and(|keys| keys.len() > 1) => {
                self.warn(top.head(), "the file has no `root`, so it can only be included", "add a `root` to run it");
            }
            None => self.error(top.head(), "the brain has no `root`", r#"add one, such as "root": { "type": "wait" }"#),
        }
    }

    fn finish(mut self) -> Result<Brain, Diagnostics> {
        self.diagnostics.sort();
        if self.diagnostics.has_errors() {
            return Err(self.diagnostics);
        }
        let mut program = self.program;
        program.fingerprint = fingerprint(&program.document, self.files);
        program.warnings = self.diagnostics;
        Ok(Brain(Arc::new(program)))
    }
}
