//! The files that commands write, and which of those that exist they may replace.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

/// The extensions of drawings, sheets and pages.
const REPORTS: [&str; 10] = ["csv", "tsv", "html", "htm", "svg", "txt", "dot", "gv", "mmd", "mermaid"];

/// Refuses a file that could not be written before the work is done, and not after.
pub(crate) fn check(path: &Path, replace: bool) -> anyhow::Result<()> {
    let folder = Path::new(".").join(path.parent().unwrap_or(path));
    ensure!(!path.is_dir(), "cannot write {}: it is a folder", path.display());
    ensure!(folder.is_dir(), "cannot write {}: its folder does not exist", path.display());
    check_free(path, replace)?;
    arbitree::files::check_writable(path).with_context(|| format!("cannot write {}", path.display()))
}

/// [`check`] for a drawing, a sheet or a page, which replaces an older one. `tournament --csv a.json b.json c.json` is
/// an easy slip, and must not cost anyone a brain.
pub(crate) fn check_report(path: &Path) -> anyhow::Result<()> {
    let is_report = path.extension().is_some_and(|own| REPORTS.iter().any(|known| own.eq_ignore_ascii_case(known)));
    // `/dev/stdout` is a file when the shell has sent it to one.
    let is_free = !path.is_file() || path.starts_with("/dev");
    ensure!(is_report || is_free, "{} exists and is not a report; choose another name", path.display());
    check(path, true)
}

fn check_free(path: &Path, replace: bool) -> anyhow::Result<()> {
    ensure!(
        replace || !path.exists(),
        "{} exists already; choose another name, or pass --force to replace it",
        path.display()
    );
    Ok(())
}

/// Writes a file in one step, in place of any other.
pub(crate) fn write(path: &Path, text: &str) -> anyhow::Result<()> {
    arbitree::files::write_atomic(path, text.as_bytes()).with_context(|| format!("cannot write {}", path.display()))
}

/// Writes files, with their folders, and gives their names. If any exists, none is written unless `replace` is set.
pub(crate) fn create(files: &[(PathBuf, String)], replace: bool) -> anyhow::Result<Vec<String>> {
    files.iter().try_for_each(|(path, _)| check_free(path, replace))?;
    let new: Vec<&PathBuf> = files.iter().map(|(path, _)| path).filter(|path| !path.exists()).collect();
    let written = files.iter().try_for_each(|(path, text)| {
        let folder = path.parent().unwrap_or(path);
        fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
        write(path, text)
    });
    // A part of them would stand in the way of the next try.
    written.inspect_err(|_| new.into_iter().for_each(|path| drop(fs::remove_file(path))))?;
    Ok(files.iter().map(|(path, _)| path.display().to_string()).collect())
}
