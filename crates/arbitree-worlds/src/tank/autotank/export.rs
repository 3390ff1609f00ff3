//! Writes a brain as an AutoTank agent.

use arbitree::{Brain, Diagnostic, Diagnostics, Json, JsonKind, Key, Reference, Registry, Source, files};
use serde_json::{Value, json};

use super::{ARBITERS, COMPOSITE, TUTORIAL, WEIGHTED, classes, pascal_case, tutorial};

/// The bundled leaves and arbiters that AutoTank lacks. One that a user registered is taken to be there too.
const ONLY_OURS: [&str; 6] = ["aim_at", "blend", "drive_to", "navigate_to", "orbit", "send"];
/// Keys that an agent file has no place for, and that do not change what a node does.
const DROPPED: [&str; 4] = ["type", "name", "note", "disabled"];

/// The text of an AutoTank agent that does what a tank brain does. `registry` is that of the tank world.
///
/// Params and calls are written out. All else that such a file cannot hold is an error at its place.
pub fn to_autotank(brain: &Brain, registry: &Registry) -> Result<String, Diagnostics> {
    let sources = brain.document().sources();
    let files = sources.iter().map(|source| Ok((source, source.json()?))).collect::<Result<Vec<_>, Diagnostics>>()?;
    let writer = Writer { brain, files: &files, reference: classes(registry) };
    let (source, main) = &files[0];
    let root = Node { source, json: main.get("root").unwrap_or(main) };
    Ok(files::pretty_json(&if root.is_disabled() { behavior_of("NoOp") } else { writer.behavior(root, &[])? }))
}

struct Writer<'a> {
    brain: &'a Brain,
    files: &'a [(&'a Source, Json)],
    reference: Reference,
}

#[derive(Clone, Copy)]
struct Node<'a> {
    source: &'a Source,
    json: &'a Json,
}

impl<'a> Node<'a> {
    fn text(self, key: &str) -> &'a str {
        self.json.get(key).and_then(Json::as_str).unwrap_or_default()
    }

    fn is_disabled(self) -> bool {
        self.json.get("disabled").is_some_and(|disabled| disabled.to_value() == true)
    }

    fn refuse(self, key: &str, what: String) -> Diagnostics {
        let member = self.json.as_object().unwrap_or_default().iter().find(|member| member.key == key);
        let span = member.map_or(self.json.span.clone(), |member| member.key_span.start..member.value.span.end);
        Diagnostic::error(self.source, span, format!("an AutoTank agent cannot hold {what}"))
            .with_help("it is a tree of AutoTank's own behaviors and arbiters, with constant arguments")
            .into()
    }
}

fn behavior_of(class: &str) -> Value {
    json!({ "BehaviorType": format!("AT.UBF.Behaviors.{class}") })
}

impl Writer<'_> {
    /// `taken` are the node's keys that its parent has dealt with.
    fn behavior(&self, node: Node, taken: &[&str]) -> Result<Value, Diagnostics> {
        let kind = node.text("type");
        let taken_with = |keys: &[&'static str]| [taken, keys].concat();
        match self.reference.nodes.iter().find(|spec| spec.name == kind && !ONLY_OURS.contains(&kind)) {
            Some(spec) => self.with_arguments(behavior_of(&pascal_case(kind)), node, &spec.keys, taken),
            None if kind == "arbitrate" => self.composite(node, &taken_with(&["by", "children"])),
            None if kind == "call" => {
                self.with_arguments(Value::Null, node, &[], &taken_with(&["tree"]))?;
                let tree = node.text("tree");
                let found = self.files.iter().find_map(|(source, file)| Some((*source, file.get("trees")?.get(tree)?)));
                // An argument could hide a param.
                let plain = found.filter(|(_, tree)| tree.get("args").is_none() && tree.get("memory").is_none());
                match plain.and_then(|(source, tree)| Some(Node { source, json: tree.get("root")? })) {
                    Some(root) if root.is_disabled() => Ok(behavior_of("NoOp")),
                    Some(root) => self.behavior(root, &[]),
                    None => Err(node.refuse("tree", "a tree with arguments or memory".to_owned())),
                }
            }
            None if ["type", "test", "then", "else"]
                .iter()
                .all(|key| node.json.get(key).is_some_and(|own| own.to_value() == tutorial()[key])) =>
            {
                self.with_arguments(behavior_of(TUTORIAL), node, &[], &taken_with(&["test", "then", "else"]))
            }
            None => Err(node.refuse("type", format!("the node `{kind}`"))),
        }
    }

    fn composite(&self, node: Node, taken: &[&str]) -> Result<Value, Diagnostics> {
        let by = node.text("by");
        let spec = self.reference.arbiters.iter().find(|spec| spec.name == by && !ONLY_OURS.contains(&by));
        let spec = spec.ok_or_else(|| node.refuse("by", format!("the arbiter `{by}`")))?;
        let children = node.json.get("children").and_then(Json::as_array).unwrap_or_default();
        let children: Vec<Node> =
            children.iter().map(|json| Node { json, ..node }).filter(|child| !child.is_disabled()).collect();

        let is_weighted = by == "random" && children.iter().any(|child| child.json.get("weight").is_some());
        let class = match ARBITERS.iter().find(|(_, known)| *known == by) {
            _ if is_weighted => WEIGHTED.to_owned(),
            known => known.map_or_else(|| pascal_case(by), |(class, _)| (*class).to_owned()),
        };
        let arbiter = json!({ "ArbiterType": format!("AT.UBF.Arbiters.{class}") });
        let mut arbiter = self.with_arguments(arbiter, node, &spec.keys, taken)?;
        if is_weighted {
            arbiter["Weights"] = self.percentages(node, &children)?.into();
        }
        let children = children.iter().map(|child| self.behavior(*child, if is_weighted { &["weight"] } else { &[] }));
        let children = children.collect::<Result<Vec<_>, _>>()?;
        Ok(json!({ "BehaviorType": format!("AT.UBF.{COMPOSITE}"), "Arbiter": arbiter, "Children": children }))
    }

    /// AutoTank's weights are whole numbers that total 100.
    fn percentages(&self, parent: Node, children: &[Node]) -> Result<Vec<u32>, Diagnostics> {
        let weight = |child: &Node| match child.json.get("weight") {
            Some(weight) => Ok(self.constant(*child, "weight", weight)?.as_f64().unwrap_or_default().max(0.0)),
            None => Ok(1.0),
        };
        let weights = children.iter().map(weight).collect::<Result<Vec<f64>, Diagnostics>>()?;
        let total: f64 = weights.iter().sum();
        let whole = |share: f64| ((share - share.round()).abs() < 1e-9).then_some(share.round() as u32);
        let shares: Option<_> = weights.iter().map(|weight| whole(100.0 * weight / total)).collect();
        shares.ok_or_else(|| parent.refuse("by", "weights that are not whole percentages of their total".to_owned()))
    }

    fn with_arguments(
        &self,
        mut object: Value,
        node: Node,
        keys: &[Key],
        taken: &[&str],
    ) -> Result<Value, Diagnostics> {
        for member in node.json.as_object().unwrap_or_default() {
            let key = member.key.as_str();
            if keys.iter().any(|known| known.name == key) {
                object[pascal_case(key)] = self.constant(node, key, &member.value)?;
            } else if !DROPPED.contains(&key) && !taken.contains(&key) {
                return Err(node.refuse(key, format!("the key `{key}` here")));
            }
        }
        Ok(object)
    }

    /// A literal, or a param's value. AutoTank refuses a number that has no decimal point.
    fn constant(&self, node: Node, key: &str, json: &Json) -> Result<Value, Diagnostics> {
        let expression = match &json.kind {
            JsonKind::Number(number) => return Ok((*number).into()),
            JsonKind::Text(expression) => expression.trim(),
            _ => return Ok(json.to_value()),
        };
        let param =
            self.brain.params().iter().find(|param| param.name == expression).map(|param| param.value.to_json());
        let number = || expression.parse().ok().filter(|number: &f64| number.is_finite()).map(Value::from);
        let text = || {
            expression
                .strip_prefix('\'')?
                .strip_suffix('\'')
                .filter(|text| !text.contains(['\'', '\\']))
                .map(Value::from)
        };
        let value = param.or_else(number).or_else(text).ok_or_else(|| node.refuse(key, "an expression".to_owned()))?;
        Ok(value.as_f64().map_or(value, Value::from))
    }
}
