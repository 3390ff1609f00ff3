//! `define`: names for expressions, with or without arguments.

use crate::expr::{Checker, Definition, Name, Scope, Template, parse_heading};
use crate::node::Builder;
use crate::{Json, JsonMember};

/// The name that a key under `define` declares.
pub(super) fn defined_name(key: &str) -> &str {
    parse_heading(key).map_or(key, |(name, _)| name)
}

impl<'a> Builder<'a> {
    pub(super) fn definition(&mut self, member: &'a JsonMember) {
        let meaning = match (parse_heading(&member.key), member.value.as_str()) {
            (None, Some(text)) => Some(Name::Definition(Definition::Unchecked(text.to_owned()))),
            (None, None) => self.expression(&member.value, None).map(Definition::Checked).map(Name::Definition),
            (Some((_, arguments)), _) => self.template(member, &arguments).map(Name::Template),
        };
        self.declare(defined_name(&member.key), Some(member.key_span.clone()), meaning.unwrap_or(Name::Broken));
    }

    fn template(&mut self, member: &'a JsonMember, arguments: &[&str]) -> Option<Template> {
        if let Some((_, twice)) = arguments.iter().enumerate().find(|(index, name)| arguments[..*index].contains(name))
        {
            self.error(member.key_span.clone(), format!("two arguments are named `{twice}`"), "rename one");
        }
        let text = self.word(Some(&member.value))?.into();
        Some(Template {
            arguments: arguments.iter().map(|name| (*name).to_owned()).collect(),
            text,
            is_expanding: false,
        })
    }

    /// Reports the faults of each definition where it stands, whether or not anything reads it.
    pub(super) fn check_definitions(&mut self) {
        for (file, top) in self.files.iter().enumerate() {
            self.file = file;
            for member in top.get("define").and_then(Json::as_object).unwrap_or_default() {
                let name = defined_name(&member.key);
                if self.diagnostics.is_full() || self.places.get(name) != Some(&(file, member.key_span.clone())) {
                    continue;
                }
                let (names, scope) = (&mut self.program.names, &mut Scope::default());
                let problems = Checker::new(names, scope, &self.registry.functions, "").define(name);
                self.report_problems(&member.value, problems);
            }
        }
    }
}
