//! A bundled brain's includes are not in the user's folder, so its copy must hold them.

use arbitree::{Document, JsonKind};
use arbitree_edit::{Edit, apply, copy};

use crate::Refusal;

/// The brain's text with the declarations and trees of its includes, and their comments, written into it.
pub(super) fn with_includes_merged(document: &Document) -> Result<String, Refusal> {
    let edit = |text: &str, edit: Edit| apply(text, &[edit]).map(|edited| edited.text).map_err(Refusal::new);
    let mut text = edit(document.text(), Edit::Unset { at: "/include".into() })?;
    for source in &document.sources()[1..] {
        let included = source.json()?;
        for section in ["inputs", "motors", "actions", "events", "memory", "define", "params", "trees"] {
            let own = arbitree::Source::new("", &text).json()?;
            let own = own.get(section);
            match included.get(section).map(|declared| &declared.kind) {
                Some(JsonKind::Object(members)) => {
                    for member in members.iter().filter(|member| own.is_none_or(|own| own.get(&member.key).is_none())) {
                        let at = format!("/{section}/{}", member.key.replace('~', "~0").replace('/', "~1"));
                        let copied = copy(source.text(), &at).map_err(Refusal::new)?;
                        text = edit(&text, Edit::Paste { at, text: copied })?;
                    }
                }
                Some(JsonKind::Array(items)) => {
                    for item in items {
                        text = edit(&text, Edit::Add { at: format!("/{section}/-"), value: item.to_value() })?;
                    }
                }
                _ => {}
            }
        }
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use arbitree::Brain;
    use arbitree_worlds::Worlds;

    #[test]
    fn every_bundled_brain_loads_alone_with_the_same_nodes() {
        let worlds = Worlds::bundled();
        let identities =
            |brain: &Brain| (0..brain.nodes().len() as u32).map(|id| brain.identity(id)).collect::<Vec<_>>();
        for bundled in worlds.brains() {
            let brain = worlds.brain(&format!("{}/{}", bundled.world, bundled.name)).unwrap();
            let merged = super::with_includes_merged(brain.document()).unwrap();
            assert_eq!(identities(&Brain::parse(&merged, worlds.registry()).unwrap()), identities(&brain));
        }
    }
}
