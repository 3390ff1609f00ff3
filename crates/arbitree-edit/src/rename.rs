//! Renames a thing together with its uses.

use std::collections::HashMap;

use crate::declarations::{self, Declarations, Linked};
use crate::error::{EditError, refuse};
use crate::expression::{heading, is_name};
use crate::format::{self, Found, VARIABLE_SECTIONS, items_of, matching, member};
use crate::items;
use crate::mentions::{Binding, Mention, Owner, mentions};
use crate::pointer::Pointer;
use crate::syntax::{File, Json};

/// What a renaming changes.
#[derive(Default)]
struct Changes {
    /// Keys, with their new names.
    keys: Vec<(Pointer, String)>,
    /// Strings, with their new contents.
    strings: Vec<(Pointer, String)>,
    /// What expressions read, with its new name.
    bindings: Vec<(Binding, String)>,
}

struct Renaming<'a> {
    file: &'a File,
    linked: &'a [Linked],
    nodes: Vec<Found<'a>>,
    from: &'a str,
    to: &'a str,
    changes: Changes,
}

pub(crate) fn rename(file: &mut File, linked: &[Linked], at: &Pointer, to: &str) -> Result<Pointer, EditError> {
    if to.is_empty() {
        return refuse("a name cannot be empty");
    }
    let is_node = || format::all_nodes(file).iter().any(|(node, _)| *node == at.parent());
    if at.last() == "as" && is_node() && format::item_name(file.get(&at.parent())?).is_some() {
        return rename_item(file, linked, &at.parent(), to);
    }
    let declaration = file.get(at)?;
    let is_key = at.len() > 0 && file.get(&at.parent())?.is_object();
    let Some(from) = (if is_key { Some(at.last()) } else { declaration.as_str() }) else {
        return refuse(format!("`{at}` has no name to change"));
    };
    // A definition keeps its arguments unless others are given.
    let is_definition = matches!(at.steps()[..], ["define", _]);
    let arguments = from.find('(').filter(|_| is_definition && !to.contains('(')).map_or("", |open| &from[open..]);
    let to = &format!("{to}{arguments}");
    if to == from {
        return Ok(at.clone());
    }
    let mut renaming = Renaming { file, linked, nodes: format::all_nodes(file), from, to, changes: Changes::default() };
    renaming.find_uses(at)?;
    let mut changes = renaming.changes;
    let declarations = if is_key { &mut changes.keys } else { &mut changes.strings };
    declarations.push((at.clone(), to.clone()));
    changes.make(file, linked, |_| Ok(()))?;
    Ok(if is_key { at.parent().join(to) } else { at.clone() })
}

/// Gives the item of a node over a list another name, of which `it` needs no `as`.
fn rename_item(file: &mut File, linked: &[Linked], node: &Pointer, to: &str) -> Result<Pointer, EditError> {
    check_is_word(to)?;
    let (owner, from) = (Owner::Item(node.clone()), format::item_name(file.get(node)?).unwrap_or_default());
    let bindings = ["", "_index"].map(|end| (Binding::new(&owner, format!("{from}{end}")), format!("{to}{end}")));
    let key = node.join("as");
    let declare =
        |file: &mut File| if to == "it" { items::unset(file, &key) } else { items::set(file, &key, &to.into()) };
    Changes { bindings: bindings.into(), ..Changes::default() }.make(file, linked, |file| declare(file).map(drop))?;
    Ok(node.clone())
}

fn check_is_name(name: &str) -> Result<(), EditError> {
    if is_name(name) {
        Ok(())
    } else {
        refuse(format!("`{name}` cannot be read by an expression; use letters, digits and `_`"))
    }
}

fn check_is_word(name: &str) -> Result<(), EditError> {
    if name.contains('.') {
        refuse(format!("this name cannot have a dot, as `{name}` does"))
    } else {
        check_is_name(name)
    }
}

impl Changes {
    fn new_name(&self, mention: &Mention) -> Option<&String> {
        self.bindings.iter().find(|(old, _)| Some(old) == mention.binding.as_ref()).map(|(_, new)| new)
    }

    /// Makes them, and `also`. It is an error if any name would then mean something else, by hiding or being hidden.
    fn make(
        mut self,
        file: &mut File,
        linked: &[Linked],
        also: impl FnOnce(&mut File) -> Result<(), EditError>,
    ) -> Result<(), EditError> {
        let before = if self.bindings.is_empty() { Vec::new() } else { mentions(file, linked) };
        let mut rewritten: HashMap<&Pointer, String> = HashMap::new();
        for mention in before.iter().rev() {
            let (Some(old), Some(new)) = (&mention.binding, self.new_name(mention).cloned()) else { continue };
            match (mention.start, file.get(&mention.at)?.as_str()) {
                (Some(start), Some(text)) => {
                    let text = rewritten.entry(&mention.at).or_insert_with(|| text.to_owned());
                    text.replace_range(start..start + old.name.len(), &new);
                }
                _ if new != old.name => self.keys.push((mention.at.clone(), new)),
                _ => {}
            }
        }
        if let Some((_, taken)) = self.keys.iter().find(|(key, new)| file.has(&key.parent().join(new))) {
            return Err(EditError::Taken(taken.clone()));
        }
        for (at, text) in
            self.strings.iter().map(|(at, text)| (at, text)).chain(rewritten.iter().map(|(at, text)| (*at, text)))
        {
            file.item_mut(at)?.value = Json::text(text);
        }
        for (key, name) in &self.keys {
            file.item_mut(key)?.rename(name);
        }
        also(file)?;

        for (old, now) in before.iter().zip(mentions(file, linked)) {
            let Some((was, is)) = old.binding.as_ref().zip(now.binding) else { continue };
            if is != Binding::new(&was.owner, self.new_name(old).unwrap_or(&was.name)) {
                return Err(EditError::Taken(is.name));
            }
        }
        Ok(())
    }
}

impl<'a> Renaming<'a> {
    fn find_uses(&mut self, at: &Pointer) -> Result<(), EditError> {
        let is_type = |kind: &str| self.nodes_where("type", kind);
        let declaration = (at.clone(), self.file.get(at)?);
        self.check_is_only_here(at)?;
        match at.steps()[..] {
            ["define", _] => self.definition(at)?,
            ["events", _] => {
                self.variable(&Owner::Brain, "")?;
                self.members(matching(&declaration, "data/*"))?;
            }
            ["events", event, "data", _] => {
                self.keys_in(&self.nodes_where("event", event), "with");
                self.variable(&Owner::Brain, &format!("{event}."))?;
            }
            [section, _] if VARIABLE_SECTIONS.contains(&section) => self.variable(&Owner::Brain, "")?,
            ["boards", _] => self.members(matching(&declaration, "*/*"))?,
            ["boards", board, "inputs" | "memory" | "claims", _] => {
                self.variable(&Owner::Brain, &format!("{board}."))?
            }
            ["types", _] => {
                check_is_name(self.to)?;
                self.strings(declarations::type_names(self.file));
            }
            ["motors", _] => self.keys_in(&is_type("vote"), "motors"),
            ["actions", action] => self.strings_at(&is_type(action), "type"),
            ["actions", action, "args", _] => {
                self.keys(is_type(action).iter().filter_map(|node| member(node, self.from)));
                self.strings(items_of(&(at.prefix(2), self.file.get(&at.prefix(2))?), "live"));
            }
            ["actions", action, "returns", _] => self.strings_at(&is_type(action), "into/*"),
            ["trees", tree] => self.strings_at(&self.calls(tree), "tree"),
            ["trees", tree, "args", _] => {
                self.keys_in(&self.calls(tree), "with");
                self.variable(&Owner::Tree(at.prefix(2)), "")?;
            }
            ["trees", tree, "memory", _] => {
                self.strings_at(&self.calls(tree), "into/*");
                self.variable(&Owner::Tree(at.prefix(2)), "")?;
            }
            [.., "states", _] if let Some(machine) = items::machine_of_state(self.file, at) => {
                let machine = (machine.clone(), self.file.get(&machine)?);
                self.strings_at(&format::transitions(&machine), "to");
                self.strings_at(&[machine], "start");
            }
            [.., "facts", _] => self.fact(&(at.parent().parent(), self.file.get(&at.parent().parent())?)),
            _ => {}
        }
        Ok(())
    }

    /// A variant that renamed its `range` would no longer replace that of the brain which it extends.
    fn check_is_only_here(&self, at: &Pointer) -> Result<(), EditError> {
        let [section, _] = at.steps()[..] else { return Ok(()) };
        let name = heading(self.from).0;
        let declares = |linked: &&Linked| {
            let mut entries = items_of(&format::top(&linked.file), section).into_iter();
            entries
                .any(|(at, json)| heading(json.as_str().filter(|_| section == "events").unwrap_or(at.last())).0 == name)
        };
        match self.linked.iter().find(declares).filter(|_| section != "root" && name != heading(self.to).0) {
            Some(other) => {
                refuse(format!("`{name}` is declared in {} too, and would no longer be the same", other.name))
            }
            None => Ok(()),
        }
    }

    fn nodes_where(&self, key: &str, value: &str) -> Vec<Found<'a>> {
        self.nodes.iter().filter(|(_, node)| node.get(key).and_then(Json::as_str) == Some(value)).cloned().collect()
    }

    fn calls(&self, tree: &str) -> Vec<Found<'a>> {
        self.nodes_where("tree", tree).into_iter().filter(|(_, node)| format::type_of(node) == "call").collect()
    }

    /// Notes those of the strings that are the old name.
    fn strings(&mut self, strings: impl IntoIterator<Item = Found<'a>>) {
        let same = strings.into_iter().filter(|(_, json)| json.as_str() == Some(self.from));
        self.changes.strings.extend(same.map(|(at, _)| (at, self.to.to_owned())));
    }

    fn strings_at(&mut self, holders: &[Found<'a>], path: &str) {
        self.strings(holders.iter().flat_map(|holder| matching(holder, path)));
    }

    fn keys(&mut self, keys: impl Iterator<Item = Found<'a>>) {
        self.changes.keys.extend(keys.map(|(at, _)| (at, self.to.to_owned())));
    }

    fn keys_in(&mut self, holders: &[Found<'a>], key: &str) {
        let from = self.from;
        self.keys(holders.iter().filter_map(|holder| member(&member(holder, key)?, from)));
    }

    /// A name that expressions read, after a prefix such as `squad.`.
    fn variable(&mut self, owner: &Owner, prefix: &str) -> Result<(), EditError> {
        self.bind(owner, &format!("{prefix}{}", self.from), format!("{prefix}{}", self.to))
    }

    /// The names of a board, or the data of an event, which begin with its own.
    fn members(&mut self, members: Vec<Found>) -> Result<(), EditError> {
        members.iter().try_for_each(|(at, _)| {
            self.bind(&Owner::Brain, &format!("{}.{}", self.from, at.last()), format!("{}.{}", self.to, at.last()))
        })
    }

    fn bind(&mut self, owner: &Owner, from: &str, to: String) -> Result<(), EditError> {
        check_is_name(&to)?;
        let is_in_tree = match owner {
            Owner::Tree(tree) => Declarations::of_tree(&(tree.clone(), self.file.get(tree)?)).get(&to).is_some(),
            _ => false,
        };
        if is_in_tree || Declarations::of_brain(self.file, self.linked).get(&to).is_some() {
            return Err(EditError::Taken(to));
        }
        self.changes.bindings.push((Binding::new(owner, from), to));
        Ok(())
    }

    /// If the number of arguments stays, each is renamed in the definition's text.
    fn definition(&mut self, at: &Pointer) -> Result<(), EditError> {
        let ((from, old), (to, new)) = (heading(self.from), heading(self.to));
        let (old, new) = (old.unwrap_or_default(), new.unwrap_or_default());
        new.iter().try_for_each(|argument| check_is_word(argument))?;
        if let Some((_, twice)) = new.iter().enumerate().find(|(index, name)| new[..*index].contains(name)) {
            return Err(EditError::Taken((*twice).to_owned()));
        }
        if old.len() == new.len() {
            let owner = Owner::Definition(self.file.get(&at.parent())?.position(at.last()).unwrap_or_default());
            let arguments = old.into_iter().zip(new).map(|(old, new)| (Binding::new(&owner, old), new.to_owned()));
            self.changes.bindings.extend(arguments);
        }
        if from == to { Ok(()) } else { self.bind(&Owner::Brain, from, to.to_owned()) }
    }

    fn fact(&mut self, plan: &Found<'a>) {
        self.keys_in(&items_of(plan, "goals"), "want");
        for key in ["needs", "holds", "effects"] {
            self.keys_in(&items_of(plan, "steps"), key);
        }
        let planned = Binding::new(&Owner::Plan(plan.0.clone()), format!("planned.{}", self.from));
        self.changes.bindings.push((planned, format!("planned.{}", self.to)));
    }
}
