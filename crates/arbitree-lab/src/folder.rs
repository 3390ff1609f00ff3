//! The one folder that the lab may read and write.

use std::fs;
use std::path::{Component, Path, PathBuf};

use arbitree::{Diagnostic, Diagnostics, Source, files};
use path_clean::PathClean;
use walkdir::WalkDir;

use crate::Refusal;

/// The lab may be opened on a home folder, so a listing looks only so far.
const LISTING_DEPTH: usize = 4;
const LISTING_ENTRIES: usize = 20_000;

/// Files are named by their path from the root, with `/` between the parts.
pub(crate) struct Folder {
    root: PathBuf,
}

pub(crate) use files::Stamp;

impl Folder {
    pub(crate) fn open(path: &Path) -> Result<Self, Refusal> {
        match path.canonicalize() {
            Ok(root) if root.is_dir() => Ok(Self { root }),
            Ok(_) => Err(Refusal::new(format!("{} is not a folder", path.display()))),
            Err(error) => Err(Refusal::new(format!("cannot open {}: {error}", path.display()))),
        }
    }

    pub(crate) fn root(&self) -> &Path {
        &self.root
    }

    /// The path of a file that need not exist yet, unless the name or a link in it leads out of the folder.
    pub(crate) fn resolve(&self, name: &str) -> Result<PathBuf, Refusal> {
        let outside = || Refusal::forbidden(format!("`{name}` is outside the folder that the lab was opened on"));
        if !Path::new(name).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
            return Err(outside());
        }
        let path = self.root.join(name);
        let existing = path.ancestors().find(|ancestor| ancestor.symlink_metadata().is_ok());
        match existing.map(Path::canonicalize) {
            Some(Ok(real)) if real.starts_with(&self.root) => Ok(path),
            _ => Err(outside()),
        }
    }

    pub(crate) fn read(&self, name: &str) -> Result<Source, Diagnostics> {
        let path = self.resolve(name).map_err(|refusal| Diagnostic::about(name, refusal.to_string()))?;
        Ok(Source::new(name, Source::read(&path)?.text()))
    }

    pub(crate) fn write(&self, name: &str, bytes: &[u8]) -> Result<(), Refusal> {
        let path = self.resolve(name)?;
        path.parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| files::write_atomic(&path, bytes))
            .map_err(|error| Refusal::new(format!("cannot write {name}: {error}")))
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.resolve(name).is_ok_and(|path| path.is_file())
    }

    pub(crate) fn stamp(&self, name: &str) -> Stamp {
        files::stamp(&self.resolve(name).ok()?)
    }

    /// The names of the folder's files, without hidden ones and the output of builds.
    pub(crate) fn names(&self) -> Vec<String> {
        WalkDir::new(&self.root)
            .min_depth(1)
            .max_depth(LISTING_DEPTH)
            .sort_by_key(|entry| (entry.file_type().is_dir(), entry.file_name().to_owned()))
            .into_iter()
            .filter_entry(|entry| !is_skipped(&entry.file_name().to_string_lossy()))
            .take(LISTING_ENTRIES)
            .flatten()
            .filter(|entry| !entry.file_type().is_dir())
            .filter_map(|entry| entry.path().strip_prefix(&self.root).ok().map(name_of))
            .collect()
    }
}

fn is_skipped(part: &str) -> bool {
    part.starts_with('.') || part == "target" || part == "node_modules"
}

/// Refuses a name that [`Folder::names`] would never give.
pub(crate) fn check_is_listed(name: &str) -> Result<(), Refusal> {
    let parts: Vec<&str> = name.split(['/', '\\']).collect();
    let cause = if parts.iter().any(|part| part.is_empty() || is_skipped(part)) {
        "no part of a name may be empty, start with a dot, or be `target` or `node_modules`".to_owned()
    } else if parts.len() > LISTING_DEPTH {
        format!("it looks only {LISTING_DEPTH} levels deep")
    } else {
        return Ok(());
    };
    Err(Refusal::new(format!("the lab would not list {name}: {cause}")))
}

/// The path to `target` from the folder of `file`.
pub(crate) fn path_from(file: &str, target: &str) -> String {
    let (folder, target) = (Path::new(file).clean().with_file_name(""), Path::new(target).clean());
    let shared = folder.iter().zip(&target).take_while(|(one, other)| one == other).count();
    let up = folder.iter().skip(shared).map(|_| "..".as_ref());
    name_of(&up.chain(target.iter().skip(shared)).collect::<PathBuf>())
}

/// A relative path as the lab names it on every system.
pub(crate) fn name_of(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

#[cfg(test)]
mod tests {
    use super::path_from;

    #[test]
    fn a_file_names_another_from_its_own_folder() {
        assert_eq!(path_from("a.test.json", "a.json"), "a.json");
        assert_eq!(path_from("./a.test.json", "brains/a.json"), "brains/a.json");
        assert_eq!(path_from("ai/tests/a.test.json", "ai/brains/a.json"), "../brains/a.json");
    }
}
