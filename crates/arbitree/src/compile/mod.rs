//! Checks a document against a registry and lays it out as a program.

mod declarations;
mod fields;
mod lints;
mod node;

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use indexmap::IndexMap;
use xxhash_rust::xxh3::Xxh3;

pub(crate) use self::declarations::Tree;
pub(crate) use self::fields::Site;
pub(crate) use self::node::{COMMON, Ranking};
use crate::expr::{Names, Op, Pool, Scope};
use crate::program::Program;
use crate::registry::native::Native;
use crate::runtime::state::{Head, PREAMBLE, STATUS, Slot};
use crate::{Brain, Diagnostic, Diagnostics, Document, Json, NodeId, Registry, Severity, Spec, Status, Type, wording};

#[derive(Default)]
pub(crate) struct Options {
    /// Leaves that replace the bodies of the nodes with these names.
    pub mocks: HashMap<String, Arc<Native>>,
    pub may_lack_root: bool,
}

/// The work in progress. After an error it goes on with stand-ins, to find the others; its program is never run.
pub(crate) struct Compiler<'a> {
    pub program: Program,
    pub registry: &'a Registry,
    options: &'a Options,
    files: &'a [Json],
    /// The file being read.
    pub file: usize,
    pub scope: Scope,
    pub trees: IndexMap<&'a str, Arc<Tree<'a>>>,
    /// The trees being expanded, outermost first.
    pub calling: Vec<&'a str>,
    pub called: HashSet<&'a str>,
    action_specs: IndexMap<String, Arc<Spec>>,
    /// Where each name was declared.
    places: HashMap<String, (usize, Range<usize>)>,
    /// For each node, its `score` and `weight`.
    pub rankings: Vec<Ranking>,
    /// How many siblings of each place, type and name there have been.
    namesakes: HashMap<u64, u32>,
    depth: usize,
    pub expanded_bytes: usize,
    /// A limit has been passed, so nothing more is compiled.
    pub overflowed: bool,
    diagnostics: Diagnostics,
    /// The places and messages reported so far, which are cheaper to compare than to place again.
    reported: HashSet<(usize, usize, String)>,
}

pub(crate) fn compile(document: &Document, registry: &Registry, options: &Options) -> Result<Brain, Diagnostics> {
    let files: Vec<Json> = document.sources().iter().map(|source| source.json()).collect::<Result<_, _>>()?;
    let registry = choose_world(document, &files, registry)?;
    let mut compiler = Compiler::new(document, &files, registry, options);
    compiler.declare_all()?;
    compiler.root();
    let mut uncalled = None;
    if compiler.trees.len() > compiler.called.len() && !compiler.overflowed {
        // Trees that nothing calls are checked too, by a compiler whose program is thrown away.
        let mut spare = Compiler::new(document, &files, registry, options);
        spare.declare_all()?;
        spare.called.clone_from(&compiler.called);
        spare.check_uncalled_trees();
        compiler.diagnostics.extend(spare.diagnostics);
        uncalled = Some(spare.program.names);
    }
    if !compiler.diagnostics.has_errors() {
        compiler.lint(uncalled.as_ref());
    }
    compiler.finish()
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

impl<'a> Compiler<'a> {
    fn new(document: &Document, files: &'a [Json], registry: &'a Registry, options: &'a Options) -> Self {
        let stem = || Path::new(document.sources()[0].name()).file_stem()?.to_str();
        let name = files[0].get("name").and_then(Json::as_str).or_else(stem).unwrap_or_default().to_owned();
        let mut program = Program {
            nodes: Vec::new(),
            outline: Vec::new(),
            pool: Pool::default(),
            tests: Vec::new(),
            head: Head::new(0),
            block: vec![0; PREAMBLE],
            inputs: Vec::new(),
            input_places: Vec::new(),
            motors: Vec::new(),
            motor_places: Vec::new(),
            priority_at: 0,
            events: Vec::new(),
            event_places: Vec::new(),
            memory: Vec::new(),
            variables: Vec::new(),
            actions: Vec::new(),
            params: Vec::new(),
            shared: Vec::new(),
            contexts: Vec::new(),
            names: Names::default(),
            registry: registry.clone(),
            document: document.clone(),
            name,
            fingerprint: 0,
            warnings: Diagnostics::default(),
        };
        program.block[STATUS as usize] = Status::Failure as u8;
        Self {
            program,
            registry,
            options,
            files,
            file: 0,
            scope: Scope::default(),
            trees: IndexMap::new(),
            calling: Vec::new(),
            called: HashSet::new(),
            action_specs: IndexMap::new(),
            places: HashMap::new(),
            rankings: Vec::new(),
            namesakes: HashMap::new(),
            depth: 0,
            expanded_bytes: files.iter().map(|json| json.span.len()).sum(),
            overflowed: false,
            diagnostics: document.findings.clone(),
            reported: HashSet::new(),
        }
    }

    fn root(&mut self) {
        self.file = 0;
        let top = &self.files[0];
        match top.get("root") {
            Some(root) => drop(self.tree_root(None, "root", "/root".to_owned(), root)),
            None if self.options.may_lack_root && top.as_object().is_some_and(|keys| keys.len() > 1) => {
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
        for op in &program.pool.ops {
            if let Op::Registered(function, _) = op {
                program.contexts.extend(function.context.filter(|context| !program.contexts.contains(context)));
            }
        }
        program.fingerprint = fingerprint(&program.document, self.files);
        program.warnings = self.diagnostics;
        Ok(Brain(Arc::new(program)))
    }

    /// Adds zeroed bytes to the agent's block, and gives their offset.
    pub fn reserve(&mut self, bytes: usize) -> u32 {
        let at = self.program.block.len();
        self.program.block.resize(at + bytes, 0);
        at as u32
    }

    /// Gives a node its running flag, followed by `bytes` of other state.
    pub fn keep_state(&mut self, node: NodeId, bytes: usize) {
        self.program.nodes[node as usize].at = self.reserve(1 + bytes);
    }

    pub fn slot(&mut self, kind: Type) -> Slot {
        let at = match kind {
            Type::Text => {
                let texts = &mut self.program.head.side_mut().texts;
                texts.push(String::new());
                texts.len() as u32 - 1
            }
            Type::Bool => self.reserve(1),
            _ => self.reserve(8 * Slot::width(kind)),
        };
        Slot { kind, at }
    }

    fn report(
        &mut self,
        severity: Severity,
        span: Range<usize>,
        message: String,
        help: impl FnOnce() -> Option<String>,
    ) {
        if self.diagnostics.has_room(severity) && self.reported.insert((self.file, span.start, message.clone())) {
            let mut diagnostic = Diagnostic::error(&self.program.document.sources()[self.file], span, message);
            (diagnostic.severity, diagnostic.help) = (severity, help());
            self.diagnostics.push(diagnostic);
        }
    }

    pub fn error(&mut self, span: Range<usize>, message: impl Into<String>, help: impl Into<String>) {
        self.report(Severity::Error, span, message.into(), || Some(help.into()));
    }

    pub fn warn(&mut self, span: Range<usize>, message: impl Into<String>, help: impl Into<String>) {
        self.report(Severity::Warning, span, message.into(), || Some(help.into()));
    }

    /// Reports that `word` is no known `what`, and suggests the nearest that is.
    pub fn unknown(
        &mut self,
        span: Range<usize>,
        what: &str,
        word: &str,
        known: impl for<'c> FnOnce(&'c Compiler<'a>) -> Vec<&'c str>,
    ) {
        if !self.diagnostics.is_full() {
            let help = wording::suggestion(word, known(self)).unwrap_or_else(|| format!("declare the {what} first"));
            self.error(span, format!("unknown {what} `{}`", wording::brief(word)), help);
        }
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.has_errors()
    }

    /// The start of a node's first line, to point at.
    pub fn opening_of(&self, node: NodeId) -> Range<usize> {
        let info = &self.program.outline[node as usize];
        let text = &self.program.document.sources()[info.file].text()[info.span.clone()];
        let opening = text[..text.floor_char_boundary(60)].lines().next().unwrap_or_default();
        info.span.start..info.span.start + opening.len()
    }

    /// Reports that a limit has been passed, and stops compiling.
    pub fn overflow(&mut self, span: Range<usize>, message: String) {
        if !std::mem::replace(&mut self.overflowed, true) {
            self.error(span, message, "each `call` counts as a copy of its tree");
        }
    }
}
