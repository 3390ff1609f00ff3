//! Reads an AutoTank agent as a brain.

use std::ops::Range;

use arbitree::{
    Diagnostic, Diagnostics, Importer, Json, JsonKind, JsonMember, Key, KeyKind, Reference, Registry, Source, Spec,
    Type,
};
use serde_json::{Value, json};

use super::{ARBITERS, COMPOSITE, TUTORIAL, WEIGHTED, classes, pascal_case, tutorial};

/// AutoTank's manual names `LagFire` without an argument.
const LAG_SECONDS: f64 = 0.1;

pub(crate) struct AutoTank;

impl Importer for AutoTank {
    fn claims(&self, source: &Source) -> bool {
        // A wrong letter case and the British spelling are claimed too, so that they can be named as the cause.
        const KEYS: [&str; 2] = ["behaviortype", "behaviourtype"];
        let is_type = |member: &JsonMember| KEYS.contains(&&*member.key.trim_start_matches('_').to_ascii_lowercase());
        let text = source.text().to_ascii_lowercase();
        KEYS.iter().any(|key| text.contains(key))
            && source.json().is_ok_and(|json| json.as_object().unwrap_or_default().iter().any(is_type))
    }

    fn import(&self, source: &Source, registry: &Registry, diagnostics: &mut Diagnostics) -> Option<Value> {
        let reference = classes(registry);
        let mut reader = Reader { source, reference: &reference, diagnostics };
        let root = reader.behavior(&source.json().ok()?)?;
        Some(json!({ "format": 1, "world": "tank", "root": root }))
    }
}

struct Reader<'a> {
    source: &'a Source,
    reference: &'a Reference,
    diagnostics: &'a mut Diagnostics,
}

/// An object whose class has been read.
struct Object<'a> {
    /// Without its namespace.
    class: &'a str,
    class_span: Range<usize>,
    others: Vec<&'a JsonMember>,
}

impl<'a> Object<'a> {
    fn take(&mut self, key: &str) -> Option<&'a Json> {
        let index = self.others.iter().position(|member| member.key == key)?;
        Some(&self.others.remove(index).value)
    }
}

impl Reader<'_> {
    fn behavior(&mut self, json: &Json) -> Option<Value> {
        let mut object = self.object(json, "BehaviorType", "Behaviors")?;
        // AutoTank's own behaviors, and any that the user has added to the world.
        let leaves = self.reference.nodes.iter();
        match leaves.clone().find(|spec| pascal_case(&spec.name) == object.class) {
            Some(spec) if spec.name == "lag_fire" => {
                Some(self.with_arguments(json!({ "type": spec.name, "seconds": LAG_SECONDS }), &object, &spec.keys))
            }
            Some(spec) => Some(self.with_arguments(json!({ "type": spec.name }), &object, &spec.keys)),
            None if object.class == COMPOSITE => self.composite(&mut object),
            None if object.class == TUTORIAL => Some(self.with_arguments(tutorial(), &object, &[])),
            None => self.unknown_class("behavior", &object, leaves, [COMPOSITE, TUTORIAL]),
        }
    }

    fn composite(&mut self, object: &mut Object) -> Option<Value> {
        let [arbiter, children] = ["Arbiter", "Children"].map(|key| self.required(object, key));
        self.with_arguments(json!({}), object, &[]);
        let children = children.and_then(|children| {
            let list =
                children.as_array().or_else(|| self.error(&children.span, "`Children` is a list of behaviors"))?;
            Some(list.iter().map(|child| self.behavior(child).unwrap_or_default()).collect())
        });
        let mut children: Vec<Value> = children?;
        let mut node = self.arbiter(arbiter?, &mut children)?;
        node["children"] = children.into();
        Some(node)
    }

    fn arbiter(&mut self, json: &Json, children: &mut [Value]) -> Option<Value> {
        let mut object = self.object(json, "ArbiterType", "Arbiters")?;
        let known = ARBITERS.iter().find(|(class, _)| *class == object.class).map(|(_, by)| *by);
        let arbiters = &self.reference.arbiters;
        let Some(spec) =
            arbiters.iter().find(|spec| known.map_or(pascal_case(&spec.name) == object.class, |by| by == spec.name))
        else {
            return self.unknown_class("arbiter", &object, arbiters.iter(), ARBITERS.map(|(class, _)| class));
        };
        if object.class == WEIGHTED {
            let weights = self.required(&mut object, "Weights")?;
            self.weigh(weights, children)?;
        }
        Some(self.with_arguments(json!({ "type": "arbitrate", "by": spec.name }), &object, &spec.keys))
    }

    fn weigh(&mut self, json: &Json, children: &mut [Value]) -> Option<()> {
        let weights = json
            .as_array()
            .and_then(|list| list.iter().map(|item| item.as_f64().filter(|weight| *weight >= 0.0)).collect());
        let weights: Vec<f64> =
            weights.or_else(|| self.error(&json.span, "`Weights` is a list of numbers, none negative"))?;
        let total: f64 = weights.iter().sum();
        if weights.len() != children.len() {
            return self
                .error(&json.span, format!("there are {} weights for {} children", weights.len(), children.len()));
        }
        if (total - 100.0).abs() > 1e-6 {
            return self.error(&json.span, format!("the weights total {total}, and must total 100"));
        }
        for (child, weight) in children.iter_mut().zip(json.as_array()?) {
            child["weight"] = weight.to_value();
        }
        Some(())
    }

    /// Reads the key that names an object's class, in the spelling of any version.
    fn object<'j>(&mut self, json: &'j Json, key: &str, namespace: &str) -> Option<Object<'j>> {
        let members =
            json.as_object().or_else(|| self.error(&json.span, format!("expected an object with the key `{key}`")))?;
        let (classes, others): (Vec<_>, Vec<_>) =
            members.iter().partition(|member| member.key.strip_prefix('_').unwrap_or(&member.key) == key);
        let class = match classes[..] {
            [class] => &class.value,
            [] => return self.missing(key, &(json.span.start..json.span.start + 1), &others),
            [_, second, ..] => return self.error(&second.key_span, format!("`{key}` is given twice")),
        };
        let name =
            class.as_str().or_else(|| self.error(&class.span, format!("`{key}` is the name of a class, in quotes")))?;
        let name = ["AT.UBF.", "UBF.AT.", "UBF."].iter().find_map(|root| name.strip_prefix(root)).unwrap_or(name);
        let name = name.strip_prefix(namespace).and_then(|name| name.strip_prefix('.')).unwrap_or(name);
        Some(Object { class: name, class_span: class.span.clone(), others })
    }

    fn required<'j>(&mut self, object: &mut Object<'j>, key: &str) -> Option<&'j Json> {
        object.take(key).or_else(|| {
            // A misspelling of it is the error, and must not also be called an ignored argument.
            let misspelt: Vec<_> = object.others.extract_if(.., |member| resembles(member, key)).collect();
            self.missing(key, &object.class_span, &misspelt)
        })
    }

    fn missing<T>(&mut self, key: &str, span: &Range<usize>, present: &[&JsonMember]) -> Option<T> {
        let error = match present.iter().find(|member| resembles(member, key)) {
            Some(member) => {
                Diagnostic::error(self.source, member.key_span.clone(), format!("unknown key `{}`", member.key))
                    .with_help(format!("did you mean `{key}`?"))
            }
            None => Diagnostic::error(self.source, span.clone(), format!("the key `{key}` is missing")),
        };
        self.diagnostics.push(error);
        None
    }

    fn with_arguments(&mut self, mut node: Value, object: &Object, keys: &[Key]) -> Value {
        let keys: Vec<(String, &Key, Type)> = (keys.iter())
            .filter_map(|key| {
                if let KeyKind::Value(kind) = key.kind { Some((pascal_case(&key.name), key, kind)) } else { None }
            })
            .collect();
        for member in &object.others {
            if let Some((_, key, kind)) = keys.iter().find(|(name, ..)| *name == member.key) {
                node[&key.name] = self.argument(member, key, *kind).unwrap_or_default();
            } else {
                let message = format!("`{}` has no argument `{}`, so it is ignored", object.class, member.key);
                let warning = Diagnostic::warning(self.source, member.key_span.clone(), message);
                self.diagnostics
                    .push(warning.with_suggestion(&member.key, keys.iter().map(|(name, ..)| name.as_str())));
            }
        }
        for (name, ..) in keys.iter().filter(|(name, key, _)| {
            key.required && node[&key.name].is_null() && object.others.iter().all(|member| member.key != *name)
        }) {
            self.missing::<()>(name, &object.class_span, &[]);
        }
        node
    }

    fn argument(&mut self, member: &JsonMember, key: &Key, kind: Type) -> Option<Value> {
        let (json, span) = (member.value.to_value(), &member.value.span);
        if let Err(cause) = arbitree::Value::from_json(&json, kind) {
            return self.error(span, format!("`{}`: {cause}", member.key));
        }
        match &member.value.kind {
            JsonKind::Text(text) => Some(format!("'{}'", text.replace('\\', "\\\\").replace('\'', "\\'")).into()),
            JsonKind::Number(number) => {
                let held = number.clamp(key.min.unwrap_or(f64::MIN), key.max.unwrap_or(f64::MAX));
                if held == *number {
                    return Some(json);
                }
                let message = format!("`{}` is out of range, so {held} is used", member.key);
                self.diagnostics.push(Diagnostic::warning(self.source, span.clone(), message));
                Some(held.into())
            }
            _ => Some(json),
        }
    }

    fn unknown_class<'s, const N: usize>(
        &mut self,
        what: &str,
        object: &Object,
        specs: impl Iterator<Item = &'s Spec>,
        others: [&str; N],
    ) -> Option<Value> {
        let known: Vec<String> = specs.map(|spec| pascal_case(&spec.name)).collect();
        let error =
            Diagnostic::error(self.source, object.class_span.clone(), format!("unknown {what} `{}`", object.class));
        self.diagnostics.push(error.with_suggestion(object.class, known.iter().map(String::as_str).chain(others)));
        None
    }

    fn error<T>(&mut self, span: &Range<usize>, message: impl Into<String>) -> Option<T> {
        self.diagnostics.push(Diagnostic::error(self.source, span.clone(), message));
        None
    }
}

fn resembles(member: &JsonMember, key: &str) -> bool {
    arbitree::nearest(&member.key, [key]).is_some()
}
