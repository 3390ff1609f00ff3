//! Reads the keys of a node, or of a part of one, as its description says.

use super::Builder;
use crate::{Json, JsonMember, Key, KeyKind, NodeId, Severity, Spec, Status, limits, wording};

/// An object being compiled: a node, or a state, transition, goal or step of one.
pub(crate) struct Site<'s, 'a> {
    pub node: NodeId,
    pub json: &'a Json,
    pub spec: &'s Spec,
    /// What goes before a key in the place of a child, such as `states.patrol.`.
    pub place: String,
    /// The object's JSON pointer after the node's.
    pub pointer: String,
}

impl<'s, 'a> Site<'s, 'a> {
    /// A whole node.
    pub fn new(node: NodeId, json: &'a Json, spec: &'s Spec) -> Self {
        Self { node, json, spec, place: String::new(), pointer: String::new() }
    }

    pub fn get(&self, key: &str) -> Option<&'a Json> {
        self.json.get(key)
    }

    /// A key as a step of a JSON pointer.
    pub fn escaped(key: &str) -> String {
        key.replace('~', "~0").replace('/', "~1")
    }

    pub(super) fn key(&self, key: &str) -> &Key {
        self.spec.key(key).expect("a node reads only the keys of its description")
    }
}

/// A literal or an expression as short text.
pub(super) fn as_text(json: &Json) -> String {
    wording::brief(&json.as_text())
}

impl<'a> Builder<'a> {
    pub fn misshapen<T>(&mut self, json: &Json, wanted: &str, example: &str) -> Option<T> {
        self.error(
            json.head(),
            format!("expected {wanted}, found {}", json.describe()),
            format!("write it like {example}"),
        );
        None
    }

    fn at_most<T>(&mut self, limit: usize, json: &Json, entries: Option<&'a [T]>) -> &'a [T] {
        if entries.is_some_and(|entries| entries.len() > limit) {
            self.overflowed = true;
            self.error(json.head(), format!("more entries than the limit of {limit}"), "split it");
        }
        entries.filter(|entries| entries.len() <= limit).unwrap_or_default()
    }

    fn members_up_to(&mut self, limit: usize, json: Option<&'a Json>) -> &'a [JsonMember] {
        let Some(json) = json else { return &[] };
        let members = json.as_object().or_else(|| self.misshapen(json, "an object", r#"{ "name": … }"#));
        self.at_most(limit, json, members)
    }

    /// The members of an object that may be left out.
    pub fn members(&mut self, json: Option<&'a Json>) -> &'a [JsonMember] {
        self.members_up_to(limits::CHILDREN, json)
    }

    /// Like [`Self::members`], for arguments and fields, which are few enough to be searched one by one.
    pub fn fields(&mut self, json: Option<&'a Json>) -> &'a [JsonMember] {
        self.members_up_to(limits::FIELDS, json)
    }

    /// The items of a list that may be left out.
    pub fn items(&mut self, json: Option<&'a Json>) -> &'a [Json] {
        let Some(json) = json else { return &[] };
        let items = json.as_array().or_else(|| self.misshapen(json, "a list", "[ … ]"));
        self.at_most(limits::CHILDREN, json, items)
    }

    /// Plain text that may be left out.
    pub fn word(&mut self, json: Option<&'a Json>) -> Option<&'a str> {
        json?.as_str().or_else(|| self.misshapen(json?, "a string", r#""this""#))
    }

    /// A key that names something, with its JSON to point at.
    pub fn name(&mut self, site: &Site<'_, 'a>, key: &str) -> Option<(&'a Json, &'a str)> {
        site.get(key).zip(self.word(site.get(key)))
    }

    pub fn is_set(&mut self, json: Option<&Json>) -> bool {
        let flag = json
            .and_then(|json| json.as_bool().or_else(|| self.misshapen(json, "true or false", "true, without quotes")));
        flag.unwrap_or_default()
    }

    /// Reports the keys of an object that are not among the `known`.
    pub fn only_keys<'k>(&mut self, json: &'a Json, known: impl Iterator<Item = &'k str> + Clone) {
        for member in self.members(Some(json)) {
            if member.key != "note" && !known.clone().any(|key| key == member.key) {
                let help = || wording::suggestion(&member.key, known.clone());
                self.report(
                    Severity::Error,
                    member.key_span.clone(),
                    format!("unknown key `{}`", wording::brief(&member.key)),
                    help,
                );
            }
        }
    }

    /// Reports the keys that none of the descriptions has, and those that one needs and the object lacks.
    pub fn check_keys(&mut self, json: &'a Json, specs: &[&Spec]) {
        let keys = || specs.iter().flat_map(|spec| &spec.keys);
        self.only_keys(json, keys().map(|key| key.name.as_str()));
        let Some(members) = json.as_object() else { return };
        let is_unknown = |member: &&JsonMember| member.key != "note" && keys().all(|key| key.name != member.key);
        for key in keys().filter(|key| key.required && json.get(&key.name).is_none()) {
            // A slip in its name has been reported already.
            if !members.iter().filter(is_unknown).any(|member| crate::nearest(&member.key, [&*key.name]).is_some()) {
                let span = json.get("type").unwrap_or(json).head();
                self.error(
                    span,
                    format!("`{}` needs the key `{}`", specs[0].name, key.name),
                    format!("add it. {}", key.summary),
                );
            }
        }
    }

    /// A state, transition, goal or step of the site's node, with its keys checked.
    pub fn part<'s>(
        &mut self,
        site: &Site,
        json: &'a Json,
        spec: &'s Spec,
        place: &str,
        path: [&str; 2],
    ) -> Site<'s, 'a> {
        self.check_keys(json, &[spec]);
        let pointer = format!("{}/{}/{}", site.pointer, path[0], Site::escaped(path[1]));
        Site { node: site.node, json, spec, place: format!("{}{place}.", site.place), pointer }
    }

    /// One of the words that the key's description lists.
    pub fn choice(&mut self, site: &Site<'_, 'a>, key: &str) -> Option<String> {
        let Key { kind: KeyKind::Choice(words), default, .. } = site.key(key) else { return None };
        let Some(json) = site.get(key) else { return Some(default.as_ref()?.as_ref().text().to_owned()) };
        let word = self.word(Some(json))?;
        if !words.iter().any(|known| known == word) {
            let help = || wording::suggestion(word, words.iter().map(String::as_str));
            self.report(Severity::Error, json.head(), format!("`{key}` cannot be `{}`", wording::brief(word)), help);
        }
        Some(word.to_owned())
    }

    pub fn status(&mut self, site: &Site<'_, 'a>, key: &str) -> Option<Status> {
        let word = self.choice(site, key)?;
        Status::ALL.into_iter().find(|status| status.name() == word)
    }
}
