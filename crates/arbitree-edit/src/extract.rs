//! Moves a node to a tree of its own, which is passed all that the node read from around it.

use serde_json::json;

use crate::declarations::{Declarations, Declared, Linked};
use crate::error::{EditError, refuse};
use crate::format::{self, matching};
use crate::items;
use crate::mentions::{Binding, Owner, mentions};
use crate::pointer::Pointer;
use crate::restructure::{hand_over_place, node, place_keys};
use crate::syntax::{File, Json};

pub(crate) fn extract(file: &mut File, linked: &[Linked], at: &Pointer, name: &str) -> Result<Pointer, EditError> {
    node(file, at)?;
    let tree = Pointer::default().join("trees").join(name);
    if name.is_empty() {
        return refuse("the tree needs a name");
    }
    if file.has(&tree) || linked.iter().any(|linked| linked.file.has(&tree)) {
        return Err(EditError::Taken(name.to_owned()));
    }
    let arguments = read_from_around(file, linked, at);
    let body = file.replace(at, file.fresh("", &json!({ "type": "call", "tree": name })))?;
    let root = items::add(file, &tree.join("root"), body)?;
    hand_over_place(file, &root, at)?;
    for Binding { owner, name } in arguments {
        let argument = tree.join("args").join(&name);
        match owner {
            Owner::Tree(outer) if file.has(&outer.join("args").join(&name)) => {
                let declaration = file.copy(&outer.join("args").join(&name))?;
                items::add(file, &argument, declaration)?;
            }
            Owner::Item(over) if format::item_name(file.get(&over)?) == Some(&name) => {
                let item_type = item_type(file, linked, &over, &name)?;
                items::add_value(file, &argument, &item_type.into())?;
            }
            Owner::Tree(outer) => {
                return refuse(format!("this uses `{name}`, which is memory private to the tree `{}`", outer.last()));
            }
            // All that is left is the position of an item.
            _ => drop(items::add_value(file, &argument, &"number".into())?),
        }
        items::set(file, &at.join("with").join(&name), &json!(name))?;
    }
    Ok(at.clone())
}

/// The items, and the names of the enclosing tree, that the node or one beneath it uses.
fn read_from_around(file: &File, linked: &[Linked], at: &Pointer) -> Vec<Binding> {
    let staying: Vec<Pointer> = place_keys(file, at).into_iter().map(|key| at.join(key)).collect();
    let mut found = Vec::new();
    for mention in mentions(file, linked) {
        let moves = mention.at.starts_with(at) && !staying.contains(&mention.at);
        let is_around = |binding: &Binding| match &binding.owner {
            Owner::Tree(_) => true,
            Owner::Item(over) => !over.starts_with(at),
            _ => false,
        };
        found.extend(mention.binding.filter(|binding| moves && is_around(binding) && !found.contains(binding)));
    }
    found
}

/// The name of the type of a node's items. Records that have none get one under `types`.
fn item_type(file: &mut File, linked: &[Linked], over: &Pointer, item: &str) -> Result<String, EditError> {
    let from = file.get(over)?.get("from").and_then(Json::as_str).unwrap_or("").trim();
    let Some(written) = type_of_path(file, linked, over, from).and_then(|list| list.get("list")) else {
        return refuse(format!("this reads `{item}`, and no declaration gives the type of the items of `{from}`"));
    };
    if let Some(name) = written.as_str() {
        return Ok(name.to_owned());
    }
    let fields: Vec<(String, Option<&str>)> = written.entries().map(|(name, of)| (name, of.as_str())).collect();
    let declared = declared_types(file, linked);
    let is_same = |record: &Json| record.entries().map(|(name, of)| (name, of.as_str())).eq(fields.iter().cloned());
    if let Some((at, _)) = declared.iter().find(|(_, json)| json.get("record").is_some_and(is_same)) {
        return Ok(at.last().to_owned());
    }
    let mut letters = if item == "it" { "item" } else { item }.chars();
    let wanted: String = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    let mut names = [wanted.clone()].into_iter().chain((2..).map(|number| format!("{wanted}{number}")));
    let name = names.find(|name| declared.iter().all(|(at, _)| at.last() != name)).unwrap_or_default();
    let record = json!({ "record": serde_json::Value::from_iter(fields) });
    items::add_value(file, &Pointer::default().join("types").join(&name), &record)?;
    Ok(name)
}

fn declared_types<'a>(file: &'a File, linked: &'a [Linked]) -> Vec<format::Found<'a>> {
    let files = [file].into_iter().chain(linked.iter().map(|linked| &linked.file));
    files.flat_map(|file| matching(&format::top(file), "types/*")).collect()
}

/// The type of a declared name, or of a field of it, as it is read at a place.
fn type_of_path<'a>(file: &'a File, linked: &'a [Linked], at: &Pointer, path: &str) -> Option<&'a Json> {
    let tree =
        format::enclosing_tree(at).and_then(|tree| Some(Declarations::of_tree(&(tree.clone(), file.get(&tree).ok()?))));
    let mut scopes = tree.into_iter().chain([Declarations::of_brain(file, linked)]);
    let (name, declared) =
        scopes.find_map(|scope| scope.name_in(path).and_then(|name| Some((name, scope.get(name)?))))?;
    let Declared::Typed(whole) = declared else { return None };
    let types = declared_types(file, linked);
    path[name.len()..].split('.').skip(1).try_fold(whole, |record, field| {
        types.iter().find(|(at, _)| Some(at.last()) == record.as_str())?.1.get("record")?.get(field)
    })
}
