//! The files in a folder that a command was given.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

/// Those whose names have one of these endings, at any depth, without hidden ones, pipes and the output of builds.
pub(crate) fn files_in(folder: &Path, endings: &[&str]) -> anyhow::Result<Vec<PathBuf>> {
    let is_skipped = |name: &str| name.starts_with('.') || matches!(name, "target" | "node_modules");
    let mut files = Vec::new();
    let walk = WalkDir::new(folder).sort_by_file_name().into_iter();
    for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_skipped(&entry.file_name().to_string_lossy())) {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        // A broken link is kept, to be reported.
        let is_file = entry.path().is_file() || !entry.path().exists();
        if is_file && endings.iter().any(|ending| name.ends_with(ending)) {
            files.push(entry.into_path());
        }
    }
    Ok(files)
}
