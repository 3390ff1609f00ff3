//! Reads the keys of a node, or of a part of one, as its description says.

use std::ops::Range;

use super::Compiler;
use crate::expr::{Checked, Checker, ExprId, Op, Problem, Typed};
use crate::program::{Test, TestInfo};
use crate::{
    Json, JsonKind, JsonMember, Key, KeyKind, NodeId, Severity, Spec, Status, Type, Value, ValueRef, limits, wording,
};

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

impl<'a> Site<'_, 'a> {
    pub fn get(&self, key: &str) -> Option<&'a Json> {
        self.json.get(key)
    }

    /// A key as a step of a JSON pointer.
    pub fn escaped(key: &str) -> String {
        key.replace('~', "~0").replace('/', "~1")
    }

    fn key(&self, key: &str) -> &Key {
        self.spec.key(key).expect("a node reads only the keys of its description")
    }
}

/// A literal or an expression as short text.
pub(super) fn as_text(json: &Json) -> String {
    wording::brief(&json.as_text())
}

impl<'a> Compiler<'a> {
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

    /// A literal, in which a string is text.
    pub fn literal(&mut self, json: &Json) -> Option<Value> {
        let example = r#"true, 1.5, [1, 2] or "text"; a vector of expressions is "vec2(a, b)""#;
        Value::infer(&json.to_value()).or_else(|| self.misshapen(json, "a value", example))
    }

    /// Where a stretch of a string's value lies in the file.
    fn within(&self, json: &Json, stretch: Range<usize>) -> Range<usize> {
        let raw = &self.program.document.sources()[self.file].text()[json.span.clone()];
        let (start, has_escapes) = (json.span.start + 1, raw.contains('\\'));
        if has_escapes { json.span.clone() } else { start + stretch.start..start + stretch.end.max(stretch.start + 1) }
    }

    pub(super) fn report_problems(&mut self, json: &Json, problems: Vec<Problem>) {
        for Problem { span, message, help } in problems {
            self.report(Severity::Error, self.within(json, span), message, || help);
        }
    }

    /// A literal or an expression, of the given type if there is one.
    pub fn expression(&mut self, json: &Json, kind: Option<Type>) -> Option<Checked> {
        let checked = match &json.kind {
            // With no room for more errors, looking for them only takes time.
            _ if self.diagnostics.is_full() => return None,
            JsonKind::Text(text) => {
                let checker =
                    Checker::new(&mut self.program.pool, &mut self.program.names, &mut self.scope, self.registry, text);
                checker.check().map_err(|problems| self.report_problems(json, problems)).ok()?
            }
            _ => {
                let value = self.literal(json)?;
                Checked { value: self.program.pool.constant(value.as_ref()), probes: Vec::new() }
            }
        };
        if let Some(kind) = kind.filter(|kind| *kind != checked.value.kind) {
            let found = checked.value.kind;
            self.error(json.head(), format!("expected {kind}, found {found}"), Checker::conversion(found, kind));
            return None;
        }
        Some(checked)
    }

    /// The value of a key, or else its default.
    pub fn value(&mut self, site: &Site, key: &str) -> Option<Typed> {
        let described = site.key(key);
        let KeyKind::Value(kind) = described.kind else { return None };
        let Some(json) = site.get(key) else {
            let default = described.default.as_ref()?;
            if default.kind() != kind {
                let message = format!("`{}` was registered with the default {default} for `{key}`", site.spec.name);
                self.error(site.json.head(), message, format!("that argument is a {kind}; give it such a default"));
                return Some(self.stand_in(kind));
            }
            return Some(self.program.pool.constant(default.as_ref()));
        };
        let (min, max) = (described.min.unwrap_or(f64::NEG_INFINITY), described.max.unwrap_or(f64::INFINITY));
        if let Some(number) = json.as_f64().filter(|number| !(min..=max).contains(number)) {
            let range = if max.is_finite() { format!("from {min} to {max}") } else { format!("{min} or more") };
            self.error(json.head(), format!("`{key}` cannot be {number}"), format!("it must be {range}"));
        }
        Some(self.expression(json, Some(kind)).map_or_else(|| self.stand_in(kind), |checked| checked.value))
    }

    /// What takes the place of an expression that has an error, so that compiling can go on.
    fn stand_in(&mut self, kind: Type) -> Typed {
        self.program.pool.constant(ValueRef::zero(kind))
    }

    pub fn optional_number(&mut self, site: &Site, key: &str) -> Option<ExprId> {
        self.value(site, key).map(|value| value.id)
    }

    /// A number that is required or has a default.
    pub fn number(&mut self, site: &Site, key: &str) -> ExprId {
        self.optional_number(site, key).unwrap_or_else(|| self.stand_in(Type::Number).id)
    }

    /// A number of things, which as a literal must be whole.
    pub fn count(&mut self, site: &Site, key: &str) -> Option<ExprId> {
        if let Some(json) = site.get(key).filter(|json| json.as_f64().is_some_and(|number| number.fract() != 0.0)) {
            self.error(json.head(), format!("`{key}` must be a whole number"), "round it");
        }
        self.optional_number(site, key)
    }

    /// A condition that may be left out, which traces show under `label`.
    pub fn test(&mut self, node: NodeId, label: &str, json: Option<&Json>) -> Option<Test> {
        let Some(Checked { value, probes }) = self.expression(json?, Some(Type::Bool)) else {
            return Some(Test::default());
        };
        let within =
            if let Op::Within(within) = self.program.pool.ops[value.id as usize] { Some(within) } else { None };
        let probes: Vec<_> =
            probes.into_iter().map(|probe| (probe, self.program.pool.probes[probe as usize].value)).collect();
        let sole_probe = match (&probes[..], within) {
            ([(probe, shown)], Some(within)) => {
                matches!(self.program.pool.ops[shown.id as usize], Op::Read(at) if at == within.at).then_some(*probe)
            }
            _ => None,
        };
        self.program.tests.push(TestInfo { node, key: label.to_owned(), text: as_text(json?), probes });
        Some(Test { within, expression: value.id, index: self.program.tests.len() as u32 - 1, sole_probe })
    }
}
