//! Edits that change the shape of the tree around one node.

use serde_json::{Value, json};

use crate::error::{EditError, refuse};
use crate::format::{self, CHILD_KEYS, COMMON_KEYS, Found};
use crate::pointer::Pointer;
use crate::syntax::{File, Json};
use crate::{expression, items};

/// Each guard, with the operator that joins two of them into one.
const GUARDS: [(&str, &str); 3] = [("if", "&&"), ("while", "&&"), ("until", "||")];

fn node<'a>(file: &'a File, at: &Pointer) -> Result<Found<'a>, EditError> {
    let json = file.get(at)?;
    if !json.is_object() || json.get("type").is_none() {
        return refuse(format!("`{at}` is not a node"));
    }
    Ok((at.clone(), json))
}

fn child_places(file: &File, at: &Pointer) -> Result<Vec<Pointer>, EditError> {
    Ok(format::children(&node(file, at)?).into_iter().map(|(child, _)| child).collect())
}

/// Moves the keys that a node's parent reads to the node that takes its place. A `utility` reads guards too.
fn hand_over_place(file: &mut File, from: &Pointer, to: &Pointer) -> Result<(), EditError> {
    let guards: &[&str] = if file.has(&from.join("score")) { &["if", "while"] } else { &[] };
    for key in ["disabled", "score", "weight"].iter().chain(guards) {
        if file.has(&from.join(key)) && !file.has(&to.join(key)) {
            items::relocate(file, &from.join(key), &to.join(key))?;
        }
    }
    Ok(())
}

/// Moves a node's guards to its only child, joining them to the child's own.
fn hand_over_guards(file: &mut File, from: &Pointer, to: &Pointer) -> Result<(), EditError> {
    for (key, operator) in GUARDS {
        let (outer, inner) = (from.join(key), to.join(key));
        match (file.get(&outer).map(Json::as_str), file.get(&inner).map(Json::as_str)) {
            (Err(_), _) => {}
            (Ok(_), Err(_)) => drop(items::relocate(file, &outer, &inner)?),
            (Ok(Some(first)), Ok(Some(second))) => {
                let joined = json!(format!("({first}) {operator} ({second})"));
                items::set(file, &inner, &joined)?;
                items::unset(file, &outer)?;
            }
            _ => return refuse(format!("this node and its child each have `{key}`; remove one first")),
        }
    }
    Ok(())
}

pub(crate) fn wrap(file: &mut File, at: &Pointer, wrapper: &Value, slot: &Pointer) -> Result<Pointer, EditError> {
    node(file, at)?;
    if slot.len() == 0 {
        return refuse("the slot must point into the wrapper, as `/child` does");
    }
    let wrapped = file.replace(at, file.fresh("", wrapper))?;
    let place = slot.steps().into_iter().fold(at.clone(), |place, step| place.join(step));
    let inner = items::add(file, &place, wrapped)?;
    hand_over_place(file, &inner, at)?;
    Ok(at.clone())
}

pub(crate) fn unwrap(file: &mut File, at: &Pointer) -> Result<Pointer, EditError> {
    let children = child_places(file, at)?;
    let holder = at.parent();
    match &children[..] {
        [] => return refuse("this node has no child to take its place"),
        [only] => hand_over_guards(file, at, only).and_then(|()| hand_over_place(file, at, only))?,
        _ if !file.get(&holder)?.is_array() => return refuse("only one node fits here, and this has several children"),
        _ => {
            if let Some((key, _)) = GUARDS.iter().find(|(key, _)| file.has(&at.join(key))) {
                return refuse(format!("several children cannot share this node's `{key}`; move or remove it first"));
            }
        }
    }
    let mut index = file.get(&holder)?.position(at.last()).unwrap_or(0);
    let mut last_first = children.iter().rev().map(|child| file.take(child)).collect::<Result<Vec<_>, _>>()?;
    if let Some(first) = last_first.pop() {
        let comments = file.replace(at, first)?.into_comments();
        file.comment_above(at, comments)?;
    }
    while let Some(next) = last_first.pop() {
        index += 1;
        file.put(&holder, index, "", next)?;
    }
    Ok(at.clone())
}

pub(crate) fn change_type(
    file: &mut File,
    at: &Pointer,
    template: &Value,
    keys: &[String],
) -> Result<Pointer, EditError> {
    let (Some(members), Some(kind)) = (template.as_object(), template["type"].as_str()) else {
        return refuse("the template must be an object with a `type`");
    };
    let takes = |key: &str| keys.iter().any(|taken| taken == key);
    let mut homeless = child_places(file, at)?;
    homeless.retain(|child| !takes(child.steps()[at.len()]));
    let mut free: Vec<Pointer> = CHILD_KEYS.iter().filter(|key| takes(key)).map(|key| at.join(key)).collect();
    free.retain(|place| !file.has(place));
    // An `interrupt` has its `watch` first, but a lone node is meant as its `child`.
    free.sort_by_key(|place| place.last() != "child");
    if takes("children") {
        free = vec![at.join("children").join("-"); homeless.len()];
    }
    if homeless.len() > free.len() {
        return refuse(format!("`{kind}` has no place for all of this node's children; move or delete some first"));
    }
    let last_first = homeless.iter().rev().map(|child| file.take(child)).collect::<Result<Vec<_>, _>>()?;
    let present: Vec<String> = file.get(at)?.entries().map(|(key, _)| key).collect();
    for key in present.iter().filter(|key| !takes(key) && !COMMON_KEYS.contains(&key.as_str())) {
        items::unset(file, &at.join(key))?;
    }
    for (place, child) in free.iter().zip(last_first.into_iter().rev()) {
        items::add(file, place, child)?;
    }
    for (key, value) in members {
        if key == "type" || !file.has(&at.join(key)) {
            items::set(file, &at.join(key), value)?;
        }
    }
    Ok(at.clone())
}

pub(crate) fn disable(file: &mut File, at: &Pointer, disabled: bool) -> Result<Pointer, EditError> {
    node(file, at)?;
    let key = at.join("disabled");
    if disabled { items::set(file, &key, &json!(true)) } else { items::unset(file, &key) }?;
    Ok(at.clone())
}

pub(crate) fn extract(file: &mut File, at: &Pointer, name: &str) -> Result<Pointer, EditError> {
    node(file, at)?;
    let tree = Pointer::default().join("trees").join(name);
    if name.is_empty() {
        return refuse("the tree needs a name");
    }
    if file.has(&tree) {
        return Err(EditError::Taken(name.to_owned()));
    }
    let body = file.replace(at, file.fresh("", &json!({ "type": "call", "tree": name })))?;
    let root = items::add(file, &tree.join("root"), body)?;
    hand_over_place(file, &root, at)?;
    let Some(outer) = format::enclosing_tree(at) else { return Ok(at.clone()) };
    if let Some(private) = used_names(file, &outer.join("memory"), &root)?.first() {
        return refuse(format!("this uses `{private}`, which is memory private to the tree `{}`", outer.last()));
    }
    for argument in used_names(file, &outer.join("args"), &root)? {
        let declaration = file.copy(&outer.join("args").join(&argument))?;
        items::add(file, &tree.join("args").join(&argument), declaration)?;
        items::set(file, &at.join("with").join(&argument), &json!(argument))?;
    }
    Ok(at.clone())
}

/// Those of the names declared in `section` that the subtree at `root` reads or writes.
fn used_names(file: &File, section: &Pointer, root: &Pointer) -> Result<Vec<String>, EditError> {
    let nodes = format::subtree(node(file, root)?);
    let readings: Vec<Found> = nodes.iter().flat_map(format::readings).collect();
    let writings: Vec<Found> = nodes.iter().flat_map(format::writings).collect();
    let is_used = |name: &String| {
        let mut expressions = readings.iter().filter_map(|(_, json)| json.as_str());
        expressions.any(|text| !expression::uses(text, name, |_| false).is_empty())
            || writings.iter().any(|(written, _)| written.last() == name)
    };
    Ok(file.get(section).into_iter().flat_map(Json::entries).map(|(name, _)| name).filter(is_used).collect())
}
