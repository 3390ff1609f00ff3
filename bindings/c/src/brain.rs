//! Loading brains.

use std::ffi::{CString, c_char};
use std::path::{Path, PathBuf};

use arbitree::{Diagnostic, Diagnostics, Document, Registry, Source};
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

/// The files that a brain in memory may include.
struct Includes<'a> {
    files: &'a [Source],
    /// The paths that were found by their file names alone.
    found_by_name: Vec<PathBuf>,
}

impl Includes<'_> {
    fn fetch(&mut self, path: &Path) -> std::result::Result<Source, Diagnostics> {
        let is_called = |file: &Source, path: &Path| Path::new(&file.name().replace('\\', "/")).clean() == path;
        if let Some(file) = self.files.iter().find(|file| is_called(file, path) && path.parent() != Some(Path::new("")))
        {
            return Ok(file.clone());
        }
        let refuse = |cause: &str| Err(Diagnostic::about(path.display().to_string(), cause).into());
        let name = Path::new(path.file_name().unwrap_or_default());
        let namesakes: Vec<_> = self.files.iter().filter(|file| is_called(file, name)).collect();
        let is_taken = self.found_by_name.iter().any(|other| other != path && other.ends_with(name));
        match namesakes[..] {
            [] => refuse("it is not among the files given"),
            [file, ref others @ ..] if !is_taken && others.iter().all(|other| other.text() == file.text()) => {
                self.found_by_name.push(path.to_owned());
                Ok(Source::new(path.display().to_string(), file.text()))
            }
            _ => refuse("two included files have this name, so give each with its path"),
        }
    }
}

/// Loads a brain from memory. The first file is the brain; any others are there for it to include.
/// One whose name has no folder is found from any folder.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arbitree_brain_parse(files: *const File, count: usize) -> Option<Box<Brain>> {
    guard(|| {
        let read =
            |file: &File| Ok(Source::new(unsafe { text(file.name, "name") }?, unsafe { text(file.text, "text") }?));
        let sources = unsafe { array(files, count, "files") }?.iter().map(read).collect::<Result<Vec<_>>>()?;
        let (main, files) = sources.split_first().ok_or_else(|| Error::new("count", "give at least one file"))?;
        let mut includes = Includes { files, found_by_name: Vec::new() };
        Brain::compile(&Document::with_includes(main.clone(), &Registry::new(), &mut |path| includes.fetch(path))?)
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
