//! `actions`: what the game carries out. Each becomes a type of node.

use std::sync::Arc;

use crate::expr::Scope;
use crate::node::Builder;
use crate::node::builder::{ActionType, COMMON, Parameter};
use crate::value::{DataType, RecordType};
use crate::{ActionDeclaration, Json, JsonMember, Key, KeyKind, Spec, Value};

impl<'a> Builder<'a> {
    /// The arguments of a tree or an action: each a type, or `{"type", "default"}`.
    pub(super) fn parameters(&mut self, json: Option<&'a Json>) -> Vec<Parameter<'a>> {
        let mut parameters = Vec::new();
        for JsonMember { key: name, value: json, .. } in self.fields(json) {
            if json.as_object().is_some() && json.get("list").is_none() {
                self.only_keys(json, ["type", "default"].into_iter());
            }
            let data_type = self.data_type(json.get("type").unwrap_or(json));
            parameters.push(Parameter { name, data_type, default: json.get("default") });
        }
        parameters
    }

    pub(super) fn action(&mut self, member: &'a JsonMember) {
        let (name, json) = (&member.key, &member.value);
        self.only_keys(json, ["args", "returns", "live", "returns_on_failure"].into_iter());
        let (args, gives) = (self.parameters(json.get("args")), self.record(None, json.get("returns")));
        for argument in json.get("args").and_then(Json::as_object).unwrap_or_default() {
            if argument.key == "into" || COMMON.key(&argument.key).is_some() {
                let message = format!("`{}` cannot be the name of an argument", argument.key);
                self.error(argument.key_span.clone(), message, "any node can have that key; choose another name");
            }
        }
        let field = |arg: &Parameter| (arg.name.to_owned(), arg.data_type.clone().unwrap_or(DataType::NUMBER));
        let takes = RecordType::new(None, args.iter().map(field));
        let declared = ActionDeclaration {
            name: name.clone(),
            args: takes.kinds(),
            returns: gives.kinds(),
            live: self.live_arguments(json.get("live"), &args),
            returns_on_failure: self.is_set(json.get("returns_on_failure")),
            takes,
            gives,
        };
        let defaults = |args: &[Parameter]| args.iter().map(|arg| arg.default.map(Json::as_text)).collect::<Vec<_>>();
        if let Some((index, _, first)) = self.actions.get_full(name.as_str()) {
            if !self.program.actions[index].is_like(&declared) || defaults(&first.args) != defaults(&args) {
                let message = format!("the action `{name}` is already declared otherwise");
                self.error(member.key_span.clone(), message, "make both the same");
            }
            return;
        }
        self.actions.insert(name, Arc::new(ActionType { file: self.file, spec: spec(&declared, &args), args }));
        self.program.head.side_mut().actions.arguments.push(Default::default());
        self.program.actions.push(declared);
    }

    fn live_arguments(&mut self, json: Option<&'a Json>, args: &[Parameter<'a>]) -> Vec<String> {
        let mut live = Vec::new();
        for json in self.items(json) {
            match self.word(Some(json)) {
                Some(name) if args.iter().any(|arg| arg.name == name) => live.push(name.to_owned()),
                Some(name) => {
                    self.unknown(json.head(), "argument", name, |_| args.iter().map(|arg| arg.name).collect())
                }
                None => {}
            }
        }
        live
    }

    /// Reports the faults of defaults, even of those that no node needs.
    pub(super) fn check_action_defaults(&mut self) {
        for action in self.actions.clone().values() {
            for Parameter { data_type, default, .. } in &action.args {
                if let Some(json) = default {
                    self.inside(action.file, Scope::default(), |builder| builder.expression(json, data_type.as_ref()));
                }
            }
        }
    }
}

impl ActionDeclaration {
    fn is_like(&self, other: &Self) -> bool {
        (&self.takes, &self.gives, &self.live, self.returns_on_failure)
            == (&other.takes, &other.gives, &other.live, other.returns_on_failure)
    }
}

fn spec(declared: &ActionDeclaration, args: &[Parameter]) -> Spec {
    let mut spec = Spec::new(&declared.name, "An action that the game carries out.");
    for (arg, data_type) in args.iter().zip(&declared.takes.types) {
        let mut key = Key::value(arg.name, data_type.kind(), &format!("It is a {data_type}."));
        key.required = arg.default.is_none();
        key.default =
            arg.default.filter(|json| json.as_str().is_none()).and_then(|json| Value::infer(&json.to_value()));
        spec.push(key);
    }
    spec.with(Key::new("into", KeyKind::Assignments, "Memory names, each with the returned value to store in it."))
}
