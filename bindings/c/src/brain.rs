//! Loading brains.

use std::ffi::{CString, c_char};
use std::path::Path;

use arbitree::{Diagnostic, Document, Registry, Source};
use path_clean::PathClean;

use crate::boundary::{Error, Result, array, c_text, given, guard, text};

/// A compiled brain file.
pub struct Brain {
    pub(crate) brain: arbitree::Brain,
    warnings: CString,
}

impl Brain {
    fn compile(document: &Document) -> Result<Box<Self>> {
        let brain = arbitree::Brain::compile(document, &Registry::new())?;
        Ok(Box::new(Self { warnings: c_text(&brain.warnings().to_string()), brain }))
    }
}

/// A file that is in memory. It will never have more members.
#[repr(C)]
pub struct File {
    /// Its path, which messages show and `include` looks for.
    pub name: *const c_char,
    /// What it holds.
    pub text: *const c_char,
}

/// Loads a brain file and the files that it includes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arbitree_brain_load(path: *const c_char) -> Option<Box<Brain>> {
    guard(|| Brain::compile(&Document::read(unsafe { text(path, "path") }?, &Registry::new())?))
}

/// Loads a brain from memory. The first file is the brain; any others are there for it to include.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arbitree_brain_parse(files: *const File, count: usize) -> Option<Box<Brain>> {
    guard(|| {
        let read =
            |file: &File| Ok(Source::new(unsafe { text(file.name, "name") }?, unsafe { text(file.text, "text") }?));
        let sources = unsafe { array(files, count, "files") }?.iter().map(read).collect::<Result<Vec<_>>>()?;
        let main = sources.first().ok_or_else(|| Error::new("count", "give at least one file"))?;
        let mut fetch = |path: &Path| {
            let found =
                sources.iter().find(|source| Path::new(&source.name().replace('\\', "/")).clean() == path).cloned();
            found.ok_or_else(|| Diagnostic::about(path.display().to_string(), "it is not among the files given").into())
        };
        Brain::compile(&Document::with_includes(main.clone(), &Registry::new(), &mut fetch)?)
    })
}

/// What loading found doubtful, or "". It lasts as long as the brain.
#[unsafe(no_mangle)]
pub extern "C" fn arbitree_brain_warnings(brain: Option<&Brain>) -> *const c_char {
    guard(|| Ok(given(brain, "brain")?.warnings.as_ptr())).unwrap_or_default()
}

/// Frees a brain; its agents live on. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn arbitree_brain_free(brain: Option<Box<Brain>>) {
    drop(brain);
}
