//! Writes what a brain includes into it.

use arbitree::Document;

use crate::error::EditError;
use crate::format::VARIABLE_SECTIONS;
use crate::items;
use crate::pointer::Pointer;
use crate::syntax::File;

/// A brain as one file that includes nothing, so that it loads from any folder.
///
/// The declarations and trees of its includes come with their comments. What the brain itself declares stays as it is.
pub fn merge_includes(document: &Document) -> Result<String, EditError> {
    let (mut file, top) = (File::parse(document.text())?, Pointer::default());
    items::unset(&mut file, &top.join("include"))?;
    if let Some(world) = document.world().filter(|_| !file.has(&top.join("world"))) {
        items::add_value(&mut file, &top.join("world"), &world.into())?;
    }
    for source in &document.sources()[1..] {
        let mut included = File::parse(source.text())?;
        for section in VARIABLE_SECTIONS.into_iter().chain(["motors", "actions", "trees"]) {
            join_section(&mut file, &mut included, &top.join(section))?;
        }
    }
    let text = file.to_text();
    // Files that are each within the limit of size may be past it together.
    File::parse(&text).map(|_| text)
}

fn join_section(file: &mut File, included: &mut File, section: &Pointer) -> Result<(), EditError> {
    let Ok(declared) = included.get(section) else { return Ok(()) };
    let (is_list, steps) = (declared.is_array(), declared.entries().map(|(step, _)| step).collect::<Vec<_>>());
    if !file.has(section) {
        let empty = if is_list { serde_json::json!([]) } else { serde_json::json!({}) };
        items::add_value(file, section, &empty)?;
    }
    for step in steps {
        let mut fragment = included.copy(&section.join(&step))?;
        fragment.forget_line_endings();
        items::add(file, &section.join(if is_list { "-" } else { &step }), fragment)?;
    }
    Ok(())
}
