//! Reads the keys that hold a literal or an expression, and those that name a memory.

use std::ops::Range;

use super::fields::as_text;
use super::{Builder, Site};
use crate::expr::{Checked, Checker, Condition, Form, Local, Name, Number, Operand, Problem, Term};
use crate::node::program::TestInfo;
use crate::node::{Operands, Test};
use crate::value::{DataType, RecordType};
use crate::{Json, JsonKind, JsonMember, KeyKind, NodeId, Severity, Type, Value};

impl<'a> Builder<'a> {
    /// A literal of whichever plain type it looks like, in which a string is text.
    pub fn literal(&mut self, json: &Json) -> Option<Value> {
        let example = r#"true, 1.5, [1, 2] or "text"; a vector of expressions is "vec2(a, b)""#;
        Value::infer(&json.to_value()).or_else(|| self.misshapen(json, "a value", example))
    }

    pub fn typed_literal(&mut self, json: &Json, data_type: &DataType) -> Option<Value> {
        let written = json.to_value();
        self.may_take(data_type.bytes_for(&written)).then_some(())?;
        let read = data_type.read("", &written).map_err(|error| {
            let message = if error.name.is_empty() { error.message } else { error.to_string() };
            self.error(json.head(), message, format!("its type is {data_type}"));
        });
        read.ok()
    }

    /// Where a part of a string's value lies in the file.
    fn within(&self, json: &Json, part: Range<usize>) -> Range<usize> {
        let raw = &self.program.document.sources()[self.file].text()[json.span.clone()];
        let (start, has_escapes) = (json.span.start + 1, raw.contains('\\'));
        if has_escapes { json.span.clone() } else { start + part.start..start + part.end.max(part.start + 1) }
    }

    pub fn report_problems(&mut self, json: &Json, problems: Vec<Problem>) {
        for Problem { span, message, help } in problems {
            self.faulty.insert((self.file, json.span.start));
            self.report(Severity::Error, self.within(json, span), message, || help);
        }
    }

    fn checker<'c>(&'c mut self, text: &'c str) -> Checker<'c> {
        Checker::new(&mut self.program.names, &mut self.scope, &self.registry.functions, text)
    }

    /// A literal or an expression, of the wanted type if there is one. A record or a list may be written out.
    pub fn expression(&mut self, json: &Json, wanted: Option<&DataType>) -> Option<Checked> {
        let checked = match (&json.kind, wanted) {
            // With no room for more errors, looking for them only takes time.
            _ if self.diagnostics.is_full() => return None,
            // In a tree that is called many times, one report of a slip is enough.
            _ if self.faulty.contains(&(self.file, json.span.start)) => return None,
            (JsonKind::Text(text), _) => {
                self.checker(text).check().map_err(|problems| self.report_problems(json, problems)).ok()?
            }
            (JsonKind::Object(members), Some(wanted @ DataType::Record(record))) => {
                Term::folded(Form::Compose, wanted.clone(), self.fields_of(members, record, "field")?).into()
            }
            (JsonKind::Array(items), Some(wanted @ DataType::List(item))) => {
                let items: Vec<_> = items.iter().map(|json| Some(self.expression(json, Some(item))?.term)).collect();
                Term::folded(Form::Compose, wanted.clone(), items.into_iter().collect::<Option<Vec<_>>>()?).into()
            }
            (_, Some(wanted @ DataType::Plain(Type::Id))) => Term::plain(self.typed_literal(json, wanted)?).into(),
            _ => Term::plain(self.literal(json)?).into(),
        };
        match wanted.map_or(Ok(checked.term.clone()), |wanted| Checker::coerce(&checked.term, wanted, json.head())) {
            Ok(term) => {
                self.note_term(json, &term);
                Some(Checked { term, ..checked })
            }
            Err(Problem { span, message, help }) => {
                self.report(Severity::Error, span, message, || help);
                None
            }
        }
    }

    /// A value for each field of a record, which is zero if it is left out. `what` is the word for a field.
    pub fn fields_of(&mut self, members: &[JsonMember], record: &RecordType, what: &str) -> Option<Vec<Term>> {
        self.may_copy(record.zero.as_ref()).then_some(())?;
        let mut fields: Vec<_> = record.types.iter().map(|field| Some(Term::zero(field))).collect();
        let mut is_sound = true;
        for JsonMember { key, key_span, value } in members {
            let Some(index) = record.position(key) else {
                let help = || crate::wording::suggestion(key, record.fields().map(|(name, _)| name));
                let message = format!("unknown {what} `{}`", crate::wording::brief(key));
                self.report(Severity::Error, key_span.clone(), message, help);
                is_sound = false;
                continue;
            };
            fields[index] = self.expression(value, Some(&record.types[index])).map(|checked| checked.term);
        }
        fields.into_iter().collect::<Option<_>>().filter(|_| is_sound)
    }

    /// The list that a key names.
    pub fn list(&mut self, site: &Site<'_, 'a>, key: &str) -> Option<Term> {
        let (json, text) = self.name(site, key)?;
        let list = self.checker(text).check_list().map_err(|problems| self.report_problems(json, problems)).ok()?.term;
        self.program.names.assembler.prepare(&list);
        self.note_term(json, &list);
        Some(list)
    }

    /// The value of a key, or else its default. After an error it is a placeholder, so that compiling can go on.
    pub fn value(&mut self, site: &Site, key: &str) -> Option<Term> {
        let described = site.key(key);
        let data_type = match described.kind {
            KeyKind::Value(kind) => DataType::from(kind),
            _ => return Some(self.expression(site.get(key)?, None).map_or(Term::plain(false), |checked| checked.term)),
        };
        let Some(json) = site.get(key) else {
            let (default, kind) = (described.default.as_ref()?, data_type.kind());
            if default.kind() != kind {
                let message = format!("`{}` was registered with the default {default} for `{key}`", site.spec.name);
                self.error(site.json.head(), message, format!("that argument is a {kind}; give it such a default"));
                return Some(Term::zero(&data_type));
            }
            return Some(Term::constant(default.clone(), data_type));
        };
        let (min, max) = (described.min.unwrap_or(f64::NEG_INFINITY), described.max.unwrap_or(f64::INFINITY));
        if let Some(number) = json.as_f64().filter(|number| !(min..=max).contains(number)) {
            let range = if max.is_finite() { format!("from {min} to {max}") } else { format!("{min} or more") };
            self.error(json.head(), format!("`{key}` cannot be {number}"), format!("it must be {range}"));
        }
        // A registered leaf that takes a record or a list takes any.
        let takes_any = matches!(data_type.kind(), Type::Record | Type::List);
        let term = self.expression(json, Some(&data_type).filter(|_| !takes_any)).map(|checked| checked.term);
        if let Some(found) = term.as_ref().filter(|term| term.kind() != data_type.kind()) {
            self.error(json.head(), format!("expected a {}, found {}", data_type.kind(), found.data_type), "name one");
        }
        Some(term.unwrap_or_else(|| Term::zero(&data_type)))
    }

    /// The operations of those of a node's expressions that have been compiled.
    pub fn operations_so_far(&self, site: &Site) -> usize {
        self.written[site.node as usize].terms.iter().map(|(_, term)| term.operations).sum()
    }

    pub fn operand(&mut self, term: &Term) -> Operand {
        self.program.names.assembler.any(term)
    }

    pub fn optional_number(&mut self, site: &Site, key: &str) -> Option<Number> {
        self.value(site, key).map(|term| self.program.names.assembler.number(&term))
    }

    /// A number that is required or has a default.
    pub fn number(&mut self, site: &Site, key: &str) -> Number {
        self.optional_number(site, key).unwrap_or(Number::Constant(0.0))
    }

    /// A number of things, which as a literal must be whole.
    pub fn count(&mut self, site: &Site, key: &str) -> Option<Number> {
        if let Some(json) = site.get(key).filter(|json| json.as_f64().is_some_and(|number| number.fract() != 0.0)) {
            self.error(json.head(), format!("`{key}` must be a whole number"), "round it");
        }
        self.optional_number(site, key)
    }

    /// A condition that traces do not show.
    pub fn condition(&mut self, site: &Site, key: &str) -> Option<Condition> {
        self.value(site, key).map(|term| self.program.names.assembler.condition(&term))
    }

    /// A condition that may be left out, which traces show under `label`.
    pub fn test(&mut self, node: NodeId, label: &str, json: Option<&Json>) -> Option<Test> {
        let Checked { term, probes } =
            self.expression(json?, Some(&DataType::BOOL)).unwrap_or(Term::plain(false).into());
        let (first, program) = (self.program.probes.len() as u32, &mut self.program);
        probes.iter().for_each(|probe| program.names.assembler.prepare(&probe.term));
        program.probes.extend(probes);
        let probes = first..program.probes.len() as u32;
        program.tests.push(TestInfo { node, key: label.to_owned(), text: as_text(json?), probes });
        Some(Test { condition: program.names.assembler.condition(&term), index: program.tests.len() as u32 - 1 })
    }

    /// The memory with this name, the tree's own or else the brain's, and its type.
    pub fn memory_named(&mut self, name: &str, span: Range<usize>) -> Option<(usize, DataType)> {
        let found = if let Some((local, used)) = self.scope.locals.get_mut(name) {
            *used = true;
            match local {
                Local::Memory(variable, term) => return Some((*variable, term.data_type.clone())),
                Local::Argument(_) => Some("an argument"),
                Local::Broken => return None,
            }
        } else {
            match self.program.names.touch(name) {
                Some(Name::Memory(variable, term)) => return Some((*variable, term.data_type.clone())),
                Some(Name::Broken) => return None,
                other => other.map(|name| name.describe()),
            }
        };
        match found {
            Some(what) => self.error(span, format!("`{name}` is {what}"), "only memory can be written"),
            None => self.unknown(span, "memory", name, |builder| {
                let (locals, names) = (builder.scope.locals.iter(), builder.program.names.table.iter());
                let locals = locals.filter(|(_, (local, _))| matches!(local, Local::Memory(..))).map(|(name, _)| name);
                let own = names.filter(|(_, (name, _))| matches!(name, Name::Memory(..))).map(|(name, _)| name);
                locals.chain(own).map(String::as_str).collect()
            }),
        }
        None
    }

    /// For an entry of `into`: whether a value of one type can go into a memory of the other.
    pub fn check_storable(&mut self, entry: &JsonMember, found: &DataType, wanted: &DataType) -> bool {
        let fits = found == wanted || (found.kind() == Type::Text && *wanted == Type::Text.into());
        if !fits {
            let message =
                format!("`{}` is a {found}, but the memory `{}` is a {wanted}", entry.value.as_text(), entry.key);
            self.error(entry.value.head(), message, "a memory's first value, or its `type`, gives its type");
        }
        fits
    }

    /// An object from memories to their new values: the variables, and the operands for them.
    pub fn assignments(&mut self, json: Option<&'a Json>) -> (Box<[usize]>, Operands) {
        let members = self.members(json);
        let assignment = |member: &JsonMember| {
            let (variable, data_type) = self.memory_named(&member.key, member.key_span.clone()).unzip();
            let value = self.expression(&member.value, data_type.as_ref())?;
            Some((variable?, value.term))
        };
        let (variables, terms): (Vec<_>, Vec<_>) = members.iter().filter_map(assignment).unzip();
        (variables.into(), self.operands(&terms))
    }
}
