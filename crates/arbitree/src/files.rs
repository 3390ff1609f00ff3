//! Reading and writing files, as every part of arbitree does it.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use serde_json::Value;

pub use crate::wording::in_plain_words;
use crate::{Diagnostic, Diagnostics};

/// Reads a whole file, refusing one of more than `limit` bytes.
pub fn read_limited(path: &Path, limit: u64) -> Result<Vec<u8>, Diagnostics> {
    let refuse = |message: String| Diagnostics::from(Diagnostic::about(path.display().to_string(), message));
    if path.is_dir() {
        return Err(refuse("this is a folder, not a file".to_owned()));
    }
    let mut bytes = Vec::new();
    let size = File::open(path)
        .and_then(|file| match file.metadata()?.len() {
            size if size > limit => Ok(size),
            _ => file.take(limit + 1).read_to_end(&mut bytes).map(|size| size as u64),
        })
        .map_err(|error| match in_another_case(path) {
            Some(name) => refuse(format!("there is no such file, but there is `{name}`; letter case counts")),
            None => refuse(format!("cannot read the file: {error}")),
        })?;
    if size > limit {
        return Err(refuse(format!("the file is larger than the limit of {limit} bytes")));
    }
    Ok(bytes)
}

/// The file beside a missing one whose name differs only in letter case.
fn in_another_case(path: &Path) -> Option<String> {
    let wanted = path.file_name().filter(|_| !path.exists())?.to_str()?;
    let folder = fs::read_dir(Path::new(".").join(path.parent()?)).ok()?;
    let mut names = folder.filter_map(|entry| entry.ok()?.file_name().into_string().ok());
    names.find(|name| name != wanted && name.to_lowercase() == wanted.to_lowercase())
}

/// Replaces a file in one step, so that a crash or a full disk leaves the old one whole.
///
/// It follows a symbolic link and keeps the file's permissions. A device or a pipe is written to directly.
pub fn write_atomic(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return fs::write(path, bytes);
    }
    let path = if existing.is_some() { fs::canonicalize(path)? } else { std::path::absolute(path)? };
    let folder = path.parent().unwrap_or(&path);
    // Made like any new file, and not private as temporary files are.
    let mut draft = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
    if let Some(metadata) = existing {
        draft.as_file().set_permissions(metadata.permissions())?;
    }
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    Ok(())
}

/// JSON laid out as a person would: indented, with whatever is short and holds no list of objects on one line.
pub fn pretty_json(value: &Value) -> String {
    let mut text = String::new();
    lay_out(value, 0, &mut text);
    text + "\n"
}

const LINE_WIDTH: usize = 100;

/// The members of an array or an object, each with what is written before it.
type Members<'a> = Vec<(String, &'a Value)>;

fn members(value: &Value) -> Option<(char, Members<'_>, char)> {
    match value {
        Value::Array(items) => Some(('[', items.iter().map(|item| (String::new(), item)).collect(), ']')),
        Value::Object(keys) => Some((
            '{',
            keys.iter().map(|(key, item)| (format!("{}: ", Value::from(key.as_str())), item)).collect(),
            '}',
        )),
        _ => None,
    }
}

fn one_line(value: &Value, room: usize) -> Option<String> {
    let Some((open, members, close)) = members(value) else { return Some(value.to_string()) };
    if value.as_array().is_some_and(|items| items.iter().any(Value::is_object)) {
        return None;
    }
    let mut inside = String::new();
    for (label, member) in members {
        let separator = if inside.is_empty() { "" } else { ", " };
        let room = room.checked_sub(inside.len() + label.len() + 4)?;
        inside += &format!("{separator}{label}{}", one_line(member, room)?);
    }
    let pad = if value.is_object() && !inside.is_empty() { " " } else { "" };
    (inside.len() <= room).then(|| format!("{open}{pad}{inside}{pad}{close}"))
}

fn lay_out(value: &Value, depth: usize, text: &mut String) {
    if let Some(line) = one_line(value, LINE_WIDTH.saturating_sub(2 * depth)).filter(|_| depth > 0) {
        return text.push_str(&line);
    }
    let Some((open, members, close)) = members(value) else { return text.push_str(&value.to_string()) };
    text.push(open);
    for (index, (label, member)) in members.into_iter().enumerate() {
        text.push_str(if index == 0 { "\n" } else { ",\n" });
        text.push_str(&"  ".repeat(depth + 1));
        text.push_str(&label);
        lay_out(member, depth + 1, text);
    }
    text.push_str(&format!("\n{}{close}", "  ".repeat(depth)));
}
