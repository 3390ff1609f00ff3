//! The keys at the top of a brain file: all that is declared before any node is read.

use std::ops::Range;
use std::sync::Arc;

use super::{COMMON, Compiler};
use crate::expr::{Checker, Definition, Name, Scope, is_name};
use crate::program::{EventPlace, InputPlace, MotorPlace, Variable};
use crate::runtime::state::{Block, List, Slot};
use crate::{
    ActionDeclaration, Declaration, Diagnostic, Diagnostics, Json, JsonMember, Key, KeyKind, NodeId, Param, Shape,
    Spec, Type, Value, limits, wording,
};

/// The format of brain files that this engine reads and writes.
const FORMAT: f64 = 1.0;

const TOP_LEVEL_KEYS: [&str; 15] = [
    "format", "name", "note", "world", "include", "inputs", "motors", "actions", "events", "memory", "define",
    "params", "trees", "root", "$schema",
];

/// A tree that `call` can use.
pub(crate) struct Tree<'a> {
    pub file: usize,
    pub json: &'a Json,
    /// Each argument's type, unless that has an error, and its default.
    pub args: Vec<(&'a str, Option<Type>, Option<&'a Json>)>,
    pub memory: Vec<(&'a JsonMember, Option<Value>)>,
}

impl<'a> Compiler<'a> {
    /// Stops early only for a file that is no brain at all, where further errors would be noise.
    pub(super) fn declare_all(&mut self) -> Result<(), Diagnostics> {
        let registry = self.registry;
        registry.inputs.iter().for_each(|input| self.input(input.clone(), None));
        registry.motors.iter().for_each(|motor| self.motor(motor.clone(), 0..0));
        registry.events.iter().for_each(|event| self.event(event.clone(), None));
        for (file, top) in self.files.iter().enumerate() {
            self.file = file;
            self.check_is_brain(top)?;
            self.declare_file(top);
        }
        self.file = 0;
        if !self.program.motors.is_empty() {
            self.program.priority_at = self.reserve(8);
            for motor in 0..self.program.motors.len() {
                self.program.motor_places[motor].source_at = self.reserve(size_of::<NodeId>());
            }
        }
        self.override_params();
        self.check_definitions();
        Ok(())
    }

    fn check_is_brain(&self, top: &Json) -> Result<(), Diagnostics> {
        let refuse = |span, message: String, help: &str| {
            Err(Diagnostic::error(&self.program.document.sources()[self.file], span, message).with_help(help).into())
        };
        let shape = r#"a brain is like { "format": 1, "root": { "type": "wait" } }"#;
        let Some(members) = top.as_object() else {
            return refuse(top.head(), format!("this is not a brain: the file holds {}", top.describe()), shape);
        };
        let has = |key: &str| members.iter().any(|member| member.key.eq_ignore_ascii_case(key));
        match top.get("format").and_then(Json::as_f64) {
            _ if has("root") || has("trees") => {}
            _ if has("tests") => {
                return refuse(top.head(), "this is a test file, not a brain".into(), "run it with `arbitree test`");
            }
            _ if has("seats") => {
                return refuse(top.head(), "this is a scene, not a brain".into(), "pass it with `--scene`");
            }
            None if !has("format") => {
                return refuse(top.head(), "this is not a brain: it has no `format` and no `root`".into(), shape);
            }
            _ => {}
        }
        match top.get("format").map(|json| (json, json.as_f64())) {
            Some((json, Some(format))) if format > FORMAT => refuse(
                json.head(),
                format!("the file has format {format}, but this version reads format {FORMAT}"),
                "update arbitree",
            ),
            _ => Ok(()),
        }
    }

    fn declare_file(&mut self, top: &'a Json) {
        self.only_keys(top, TOP_LEVEL_KEYS.into_iter());
        match top.get("format") {
            Some(json) if json.as_f64() == Some(FORMAT) => {}
            Some(json) => self.error(json.head(), "`format` must be the number 1", r#"write "format": 1"#),
            None => self.error(top.head(), "the file has no `format`", r#"add "format": 1"#),
        }
        for json in
            ["name", "note", "world"].into_iter().filter_map(|key| top.get(key)).chain(self.items(top.get("include")))
        {
            self.word(Some(json));
        }
        for member in self.members(top.get("inputs")) {
            match self.shape(&member.value) {
                Some(shape) => self.input(Declaration::new(&member.key, "", shape), Some(member.key_span.clone())),
                None => self.declare(&member.key, Some(member.key_span.clone()), Name::Broken),
            }
        }
        for member in self.members(top.get("motors")) {
            let kind = self.kind(&member.value).unwrap_or(Type::Number);
            self.motor(Declaration::new(&member.key, "", Shape::Value(kind)), member.key_span.clone());
        }
        for json in self.items(top.get("events")) {
            if let Some(name) = self.word(Some(json)) {
                self.event(Declaration::new(name, "", Shape::Value(Type::Bool)), Some(json.span.clone()));
            }
        }
        let sections = [
            ("memory", Self::memory as fn(&mut Self, &'a JsonMember)),
            ("params", Self::param),
            ("define", Self::definition),
            ("actions", Self::action),
            ("trees", Self::tree),
        ];
        for (section, declare) in sections {
            self.members(top.get(section)).iter().for_each(|member| declare(self, member));
        }
    }

    fn check_name(&mut self, name: &str, span: Range<usize>) {
        if !is_name(name) {
            let help = "a name is letters, digits and `_`, does not start with a digit, and may be dotted";
            self.error(span, format!("`{}` cannot be a name", wording::brief(name)), help);
        }
    }

    /// Adds a name to the brain's one namespace. One from the registry has no span.
    fn declare(&mut self, name: &str, span: Option<Range<usize>>, meaning: Name) {
        if self.diagnostics.is_full() {
            return;
        }
        if let Some(first) = self.program.names.get(name) {
            let place = self.places.get(name).map_or("by the game or the world".to_owned(), |(file, span)| {
                let source = &self.program.document.sources()[*file];
                format!("at {}:{}", source.name(), source.position(span.start).0)
            });
            let message = format!("`{name}` is already declared as {}, {place}", first.describe());
            return self.error(
                span.unwrap_or_default(),
                message,
                "inputs, events, memory, definitions and params share their names",
            );
        }
        if let Some(span) = span {
            self.check_name(name, span.clone());
            self.places.insert(name.to_owned(), (self.file, span));
        }
        self.program.names.table.insert(name.to_owned(), (meaning, false));
    }

    fn kind(&mut self, json: &'a Json) -> Option<Type> {
        let name = json.as_str().or_else(|| self.misshapen(json, "the name of a type", r#""number""#))?;
        let kind = Type::ALL.into_iter().find(|kind| kind.name() == name);
        if kind.is_none() {
            self.unknown(json.head(), "type", name, |_| Type::ALL.map(Type::name).into());
        }
        kind
    }

    fn typed_names(&mut self, json: Option<&'a Json>) -> Vec<(String, Type)> {
        let members = self.fields(json);
        members.iter().map(|member| (member.key.clone(), self.kind(&member.value).unwrap_or(Type::Number))).collect()
    }

    fn shape(&mut self, json: &'a Json) -> Option<Shape> {
        match json.as_object() {
            None => self.kind(json).map(Shape::Value),
            Some([only]) if only.key == "list" => Some(Shape::List(self.typed_names(Some(&only.value)))),
            Some(_) => self.misshapen(
                json,
                "a type",
                r#""number" or { "list": { "field": "vec2" } }; nest with a dotted name"#,
            ),
        }
    }

    /// Several files, and the registry, may declare the same input, motor or event if they agree on its type.
    fn input(&mut self, input: Declaration, span: Option<Range<usize>>) {
        let is_repeat = |old: &Declaration| old.name == input.name && old.shape == input.shape;
        if self.program.names.get(&input.name).is_some() && self.program.inputs.iter().any(is_repeat) {
            return;
        }
        let (meaning, place) = match &input.shape {
            Shape::Value(kind) => {
                let slot = self.slot(*kind);
                (Name::Input(slot), InputPlace::Value(slot))
            }
            Shape::List(fields) => {
                let mut list = List::default();
                let columns: Vec<_> =
                    fields.iter().map(|(name, kind)| (name.clone(), list.add_column(*kind))).collect();
                let lists = &mut self.program.head.side_mut().lists;
                lists.push(list);
                let index = lists.len() as u32 - 1;
                (Name::List(index, columns.clone()), InputPlace::List(index, columns))
            }
        };
        self.declare(&input.name, span, meaning);
        self.program.inputs.push(input);
        self.program.input_places.push(place);
    }

    fn motor(&mut self, motor: Declaration, span: Range<usize>) {
        let Shape::Value(kind) = motor.shape else { return };
        match self.program.motors.iter().find(|old| old.name == motor.name) {
            Some(old) if old.shape == motor.shape => {}
            Some(old) => self.error(
                span,
                format!("the motor `{}` is already declared as {}", old.name, old.shape),
                "give both one type",
            ),
            None if self.program.motors.len() == limits::MOTORS => {
                self.error(span, format!("more motors than the limit of {}", limits::MOTORS), "join some into vectors");
            }
            None => {
                let place = MotorPlace { source_at: 0, slot: self.slot(kind) };
                self.program.motors.push(motor);
                self.program.motor_places.push(place);
            }
        }
    }

    fn event(&mut self, event: Declaration, span: Option<Range<usize>>) {
        if matches!(self.program.names.get(&event.name), Some(Name::Event { .. })) {
            return;
        }
        let place = EventPlace { pending_at: self.reserve(1), now_at: self.reserve(1), last_at: self.reserve(8) };
        self.program.block.write(place.last_at, f64::NEG_INFINITY);
        self.declare(
            &event.name,
            span,
            Name::Event { now: Slot { kind: Type::Bool, at: place.now_at }, last: place.last_at },
        );
        self.program.events.push(event);
        self.program.event_places.push(place);
    }

    /// Adds a variable with its first value, and gives its index and its slot.
    pub fn variable(&mut self, name: &str, first: &Value, owner: Option<NodeId>) -> (u32, Slot) {
        let slot = self.slot(first.kind());
        slot.set(&mut self.program.head, &mut self.program.block, first.as_ref());
        self.program.variables.push(Variable { name: name.to_owned(), slot, owner });
        (self.program.variables.len() as u32 - 1, slot)
    }

    fn memory(&mut self, member: &'a JsonMember) {
        let meaning = self.literal(&member.value).map_or(Name::Broken, |first| {
            self.program.memory.push(Declaration::new(&member.key, "", Shape::Value(first.kind())));
            let (variable, slot) = self.variable(&member.key, &first, None);
            Name::Memory(variable, slot)
        });
        self.declare(&member.key, Some(member.key_span.clone()), meaning);
    }

    fn param(&mut self, member: &'a JsonMember) {
        let json = &member.value;
        let is_described = json.as_object().is_some() && json.get("x").is_none();
        if is_described {
            self.only_keys(json, ["value", "min", "max"].into_iter());
        }
        let given = if is_described { json.get("value") } else { Some(json) };
        let given = given
            .or_else(|| self.misshapen(json, "a param with a `value`", r#"{ "value": 30, "min": 0, "max": 100 }"#));
        let [min, max] = ["min", "max"]
            .map(|key| json.get(key)?.as_f64().or_else(|| self.misshapen(json.get(key)?, "a number", "100")));
        let mut meaning = Name::Broken;
        if let Some((given, value)) = given.and_then(|given| Some((given, self.literal(given)?))) {
            let param = Param { name: member.key.clone(), value, min, max, file: self.file };
            if let Err(cause) = param.admits(&param.value) {
                self.error(given.head(), cause, "change the value, or `min` and `max`");
            }
            meaning = Name::Param(param.value.clone());
            self.program.params.push(param);
        }
        self.declare(&member.key, Some(member.key_span.clone()), meaning);
    }

    fn override_params(&mut self) {
        for (name, value) in self.program.document.overrides.clone() {
            let params = &mut self.program.params;
            let error = |message: String| Diagnostic::about(self.program.document.sources()[0].name(), message);
            let Some(param) = params.iter_mut().find(|param| param.name == name) else {
                let error = error(format!("unknown param `{name}`")).with_help("the brain has no `params`");
                self.diagnostics.push(error.with_suggestion(&name, params.iter().map(|param| param.name.as_str())));
                continue;
            };
            match param.admits(&value) {
                Err(cause) => self.diagnostics.push(error(cause)),
                Ok(()) => {
                    self.program
                        .names
                        .table
                        .entry(name)
                        .and_modify(|(meaning, _)| *meaning = Name::Param(value.clone()));
                    param.value = value;
                }
            }
        }
    }

    fn definition(&mut self, member: &'a JsonMember) {
        let meaning = match member.value.as_str() {
            Some(text) => Some(Definition::Unchecked(text.to_owned())),
            None => self.expression(&member.value, None).map(Definition::Checked),
        };
        self.declare(&member.key, Some(member.key_span.clone()), meaning.map_or(Name::Broken, Name::Definition));
    }

    fn check_definitions(&mut self) {
        for (file, top) in self.files.iter().enumerate() {
            self.file = file;
            for member in top.get("define").and_then(Json::as_object).unwrap_or_default() {
                if self.diagnostics.is_full() {
                    return;
                }
                let program = &mut self.program;
                Checker::new(&mut program.pool, &mut program.names, &mut Scope::default(), self.registry, "")
                    .define(&member.key);
                let is_this_one = self.places.get(&member.key) == Some(&(file, member.key_span.clone()));
                if let Some(Name::Definition(Definition::Faulty(problems))) =
                    program.names.get(&member.key).filter(|_| is_this_one)
                {
                    let problems = problems.clone();
                    self.report_problems(&member.value, problems);
                }
            }
        }
    }

    fn action(&mut self, member: &'a JsonMember) {
        let (name, json) = (&member.key, &member.value);
        self.only_keys(json, ["args", "returns"].into_iter());
        let (args, returns) = (self.typed_names(json.get("args")), self.typed_names(json.get("returns")));
        for argument in json.get("args").and_then(Json::as_object).unwrap_or_default() {
            if argument.key == "into" || COMMON.key(&argument.key).is_some() {
                let message = format!("`{}` cannot be the name of an argument", argument.key);
                self.error(argument.key_span.clone(), message, "any node can have that key; choose another name");
            }
        }
        if let Some(first) = self.action_specs.get_index_of(name).map(|index| &self.program.actions[index]) {
            if first.args != args || first.returns != returns {
                self.error(
                    member.key_span.clone(),
                    format!("the action `{name}` is already declared otherwise"),
                    "make both the same",
                );
            }
            return;
        }
        let mut spec = Spec::new(name, "An action that the game carries out.");
        spec.keys =
            args.iter().map(|(name, kind)| Key::value(name, *kind, &format!("It is a {kind}.")).required()).collect();
        spec.push(Key::new("into", KeyKind::Assignments, "Memory names, each with the returned value to store in it."));
        self.action_specs.insert(name.clone(), Arc::new(spec));
        self.program.actions.push(ActionDeclaration {
            name: name.clone(),
            args,
            returns,
            shared_name: name.as_str().into(),
        });
    }

    fn tree(&mut self, member: &'a JsonMember) {
        let json = &member.value;
        self.only_keys(json, ["args", "memory", "root"].into_iter());
        if json.as_object().is_some() && json.get("root").is_none() {
            self.error(
                member.key_span.clone(),
                format!("the tree `{}` has no `root`", member.key),
                r#"write { "root": NODE }"#,
            );
        }
        let mut tree = Tree { file: self.file, json, args: Vec::new(), memory: Vec::new() };
        for argument in self.fields(json.get("args")) {
            self.check_name(&argument.key, argument.key_span.clone());
            if argument.value.as_object().is_some() {
                self.only_keys(&argument.value, ["type", "default"].into_iter());
            }
            let kind = self.kind(argument.value.get("type").unwrap_or(&argument.value));
            tree.args.push((&argument.key, kind, argument.value.get("default")));
        }
        for memory in self.members(json.get("memory")) {
            self.check_name(&memory.key, memory.key_span.clone());
            if tree.args.iter().any(|(argument, ..)| *argument == memory.key) {
                self.error(
                    memory.key_span.clone(),
                    format!("`{}` is already an argument of this tree", memory.key),
                    "rename one",
                );
            }
            tree.memory.push((memory, self.literal(&memory.value)));
        }
        if let Some(first) = self.trees.insert(&member.key, Arc::new(tree)) {
            let file = self.program.document.sources()[first.file].name();
            self.error(
                member.key_span.clone(),
                format!("the tree `{}` is already declared in {file}", member.key),
                "rename one",
            );
        }
    }
}

impl Param {
    fn admits(&self, value: &Value) -> Result<(), String> {
        let (name, kind) = (&self.name, self.value.kind());
        match (value, self.min, self.max) {
            _ if value.kind() != kind || !value.as_ref().is_finite() => {
                Err(format!("the param `{name}` is a {kind}, and cannot be {value}"))
            }
            (Value::Number(number), Some(min), _) if *number < min => {
                Err(format!("`{name}` is {number}, below its `min` of {min}"))
            }
            (Value::Number(number), _, Some(max)) if *number > max => {
                Err(format!("`{name}` is {number}, above its `max` of {max}"))
            }
            (Value::Number(_), ..) | (_, None, None) => Ok(()),
            _ => Err(format!("`{name}` is a {kind}, and only a number has a `min` or a `max`")),
        }
    }
}
