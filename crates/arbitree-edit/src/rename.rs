//! Renames a thing together with its uses.

use crate::error::{EditError, refuse};
use crate::format::{self, Found, VARIABLE_SECTIONS, items_of, member};
use crate::pointer::Pointer;
use crate::syntax::{File, Json};
use crate::{expression, items};

/// The places that mention a name.
#[derive(Default)]
struct Uses {
    keys: Vec<Pointer>,
    /// Strings, with their new contents.
    strings: Vec<(Pointer, String)>,
}

struct Renaming<'a> {
    file: &'a File,
    nodes: Vec<Found<'a>>,
    from: &'a str,
    to: &'a str,
    uses: Uses,
}

pub(crate) fn rename(file: &mut File, at: &Pointer, to: &str) -> Result<Pointer, EditError> {
    let declaration = file.get(at)?;
    let is_key = at.len() > 0 && file.get(&at.parent())?.is_object();
    let Some(from) = (if is_key { Some(at.last()) } else { declaration.as_str() }) else {
        return refuse(format!("`{at}` has no name to change"));
    };
    if to == from {
        return Ok(at.clone());
    }
    if to.is_empty() {
        return refuse("a name cannot be empty");
    }
    let mut renaming = Renaming { file, nodes: format::all_nodes(file), from, to, uses: Uses::default() };
    renaming.find_uses(at)?;
    let mut uses = renaming.uses;
    if is_key {
        uses.keys.push(at.clone());
    } else {
        uses.strings.push((at.clone(), to.to_owned()));
    }
    if uses.keys.iter().any(|key| file.has(&key.parent().join(to))) {
        return Err(EditError::Taken(to.to_owned()));
    }
    for (place, text) in &uses.strings {
        file.item_mut(place)?.value = Json::text(text);
    }
    for key in &uses.keys {
        file.item_mut(key)?.rename(to);
    }
    Ok(if is_key { at.parent().join(to) } else { at.clone() })
}

impl<'a> Renaming<'a> {
    fn find_uses(&mut self, at: &Pointer) -> Result<(), EditError> {
        let is_type = |kind: &str| self.nodes_where("type", kind);
        match at.steps()[..] {
            [section, _] if VARIABLE_SECTIONS.contains(&section) => self.variable(None)?,
            ["motors", _] => self.keys_in(&is_type("vote"), "motors"),
            ["actions", action] => self.strings_at(&is_type(action), "type"),
            ["actions", action, "args", _] => {
                let arguments = is_type(action).into_iter().filter_map(|node| member(&node, self.from));
                self.uses.keys.extend(arguments.map(|(key, _)| key));
            }
            ["actions", action, "returns", _] => {
                self.strings(is_type(action).iter().flat_map(|node| items_of(node, "into")));
            }
            ["trees", tree] => self.strings_at(&self.calls(tree), "tree"),
            ["trees", tree, "args", _] => {
                self.keys_in(&self.calls(tree), "with");
                self.variable(Some(at.prefix(2)))?;
            }
            ["trees", _, "memory", _] => self.variable(Some(at.prefix(2)))?,
            [.., "states", _] if let Some(machine) = items::machine_of_state(self.file, at) => {
                let machine = (machine.clone(), self.file.get(&machine)?);
                self.strings_at(&format::transitions(&machine), "to");
                self.strings_at(&[machine], "start");
            }
            [.., "facts", _] => {
                let plan = (at.parent().parent(), self.file.get(&at.parent().parent())?);
                self.keys_in(&items_of(&plan, "goals"), "want");
                self.keys_in(&items_of(&plan, "steps"), "needs");
                self.keys_in(&items_of(&plan, "steps"), "holds");
                self.keys_in(&items_of(&plan, "steps"), "effects");
            }
            _ => {}
        }
        Ok(())
    }

    fn nodes_where(&self, key: &str, value: &str) -> Vec<Found<'a>> {
        self.nodes.iter().filter(|(_, node)| node.get(key).and_then(Json::as_str) == Some(value)).cloned().collect()
    }

    fn calls(&self, tree: &str) -> Vec<Found<'a>> {
        self.nodes_where("tree", tree).into_iter().filter(|(_, node)| format::type_of(node) == "call").collect()
    }

    /// Notes those of the strings that are the old name.
    fn strings(&mut self, strings: impl Iterator<Item = Found<'a>>) {
        let same = strings.filter(|(_, json)| json.as_str() == Some(self.from));
        self.uses.strings.extend(same.map(|(at, _)| (at, self.to.to_owned())));
    }

    fn strings_at(&mut self, holders: &[Found<'a>], key: &str) {
        self.strings(holders.iter().filter_map(|holder| member(holder, key)));
    }

    fn keys_in(&mut self, holders: &[Found<'a>], key: &str) {
        let keys = holders.iter().filter_map(|holder| member(&member(holder, key)?, self.from));
        self.uses.keys.extend(keys.map(|(at, _)| at));
    }

    /// Whether a tree, or with `None` the file, declares a name for expressions.
    fn declares(&self, scope: Option<&Pointer>, name: &str) -> bool {
        match scope {
            Some(tree) => ["args", "memory"].iter().any(|section| self.file.has(&tree.join(section).join(name))),
            None => VARIABLE_SECTIONS.iter().filter_map(|section| self.file.top().get(section)).any(|section| {
                let lists_it = || section.items().iter().any(|item| item.value.as_str() == Some(name));
                if section.is_array() { lists_it() } else { section.get(name).is_some() }
            }),
        }
    }

    /// Finds the uses of a name that expressions read, which belongs to one tree or to the file.
    fn variable(&mut self, scope: Option<Pointer>) -> Result<(), EditError> {
        if !expression::is_name(self.to) {
            return refuse(format!("`{}` cannot be read by an expression; use letters, digits and `_`", self.to));
        }
        if self.declares(None, self.to) || self.declares(scope.as_ref(), self.to) {
            return Err(EditError::Taken(self.to.to_owned()));
        }
        let top = (Pointer::default(), self.file.top());
        let mut readings: Vec<Found> = self.nodes.iter().flat_map(format::readings).collect();
        readings.extend(items_of(&top, "define"));
        let arguments = items_of(&top, "trees").into_iter().flat_map(|tree| items_of(&tree, "args"));
        readings.extend(arguments.filter_map(|argument| member(&argument, "default")));

        let mut uses = std::mem::take(&mut self.uses);
        for (at, json) in readings {
            let mut text = json.as_str().unwrap_or("").to_owned();
            let spans = expression::uses(&text, self.from, |longer| self.declares(None, longer));
            if !spans.is_empty() && self.means_it(&at, scope.as_ref())? {
                spans.into_iter().rev().for_each(|span| text.replace_range(span, self.to));
                uses.strings.push((at, text));
            }
        }
        for (at, _) in self.nodes.iter().flat_map(format::writings) {
            if at.last() == self.from && self.means_it(&at, scope.as_ref())? {
                uses.keys.push(at);
            }
        }
        self.uses = uses;
        Ok(())
    }

    /// Whether the old name, written at this place, means the one declared in `scope`. It is an error if the new name
    /// would mean something else there.
    fn means_it(&self, at: &Pointer, scope: Option<&Pointer>) -> Result<bool, EditError> {
        let tree = format::enclosing_tree(at);
        let meant = tree.as_ref().filter(|tree| self.declares(Some(tree), self.from)) == scope;
        if meant && tree.is_some() && self.declares(tree.as_ref(), self.to) {
            return Err(EditError::Taken(self.to.to_owned()));
        }
        Ok(meant)
    }
}
