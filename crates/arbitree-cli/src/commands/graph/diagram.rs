//! A brain as boxes and arrows, which every format draws.

use arbitree::{Brain, NodeId, NodeInfo};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Branch,
    Leaf,
    State,
    Step,
}

impl Role {
    pub fn colour(self) -> &'static str {
        match self {
            Self::Branch => "#dbe8fb",
            Self::Leaf => "#f3f3f3",
            Self::State => "#fdeec5",
            Self::Step => "#d9f2df",
        }
    }
}

/// A node, a state or a step.
pub(super) struct Shape {
    pub role: Role,
    /// Its title, and then its details.
    pub lines: Vec<String>,
    /// The shapes that it holds, each with the key that it holds it under, unless that goes without saying.
    pub parts: Vec<(String, usize)>,
    /// The states that it leads to, each with the conditions.
    pub transitions: Vec<(String, usize)>,
    /// Whether it is a state that only transitions lead to, so that no arrow from its machine is needed.
    pub is_entered: bool,
}

/// The first shape is the root.
pub(super) struct Diagram(pub Vec<Shape>);

pub(super) struct Arrow<'a> {
    pub from: usize,
    pub to: usize,
    pub label: &'a str,
    pub is_transition: bool,
}

/// Users' text on one line, without what a terminal would obey or XML forbids.
fn printable(text: &str) -> String {
    let is_unfit = |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
    let mut letters = text.chars().map(|letter| if is_unfit(letter) { ' ' } else { letter });
    let shown: String = letters.by_ref().take(72).collect();
    if letters.next().is_some() { shown + "…" } else { shown }
}

fn describe(info: &NodeInfo) -> Vec<String> {
    let title = info.name.as_ref().map_or(info.kind.clone(), |name| format!("{name}: {}", info.kind));
    let setting = |(key, value): &(String, String)| match (key.as_str(), value.as_str()) {
        ("that" | "motors" | "memory" | "tree", _) => value.clone(),
        ("what", _) if info.kind == "claim" => value.clone(),
        ("reactive" | "shuffle" | "history" | "resume" | "disabled", "true") => key.clone(),
        _ => format!("{key} {value}"),
    };
    let settings = info.settings.iter().filter(|(key, _)| key != "start" || info.states.is_empty()).map(setting);
    [title].into_iter().chain(settings).chain(info.goals.iter().map(|goal| format!("goal {goal}"))).collect()
}

impl Diagram {
    pub fn of(brain: &Brain) -> Self {
        let mut diagram = Self(Vec::new());
        diagram.add_node(brain, 0);
        diagram
    }

    fn add(&mut self, role: Role, lines: &[String]) -> usize {
        let lines = lines.iter().map(|line| printable(line)).collect();
        self.0.push(Shape { role, lines, parts: Vec::new(), transitions: Vec::new(), is_entered: false });
        self.0.len() - 1
    }

    fn add_node(&mut self, brain: &Brain, node: NodeId) -> usize {
        let info = &brain.nodes()[node as usize];
        let is_leaf = info.children.is_empty() && info.states.is_empty() && info.steps.is_empty();
        let shape = self.add(if is_leaf { Role::Leaf } else { Role::Branch }, &describe(info));
        let first_part = self.0.len();
        self.add_states(shape, info);
        for step in &info.steps {
            let step = self.add(Role::Step, &[format!("step {step}")]);
            self.0[shape].parts.push((String::new(), step));
        }
        for child in &info.children {
            let (place, added) = (brain.nodes()[*child as usize].place.as_str(), self.add_node(brain, *child));
            // A place is like `then`, `steps.NAME.do` or `states.NAME.transitions.do`.
            let (path, key) = place.rsplit_once('.').unwrap_or(("", place));
            let (path, key) = match path.strip_suffix("transitions") {
                Some(owner) => (owner.trim_end_matches('.'), "in a transition"),
                None => (path, key),
            };
            let part = match path.split_once('.') {
                Some(("states", name)) => info.states.iter().position(|state| state.name == name),
                Some(("steps", name)) => info.steps.iter().position(|step| step == name),
                _ => None,
            };
            let is_plain =
                matches!(key, "children" | "do") || info.kind == "call" || info.children.len() == 1 && key == "child";
            let key = if is_plain { String::new() } else { key.to_owned() };
            self.0[part.map_or(shape, |part| first_part + part)].parts.push((key, added));
        }
        shape
    }

    fn add_states(&mut self, machine: usize, info: &NodeInfo) {
        let first = self.0.len();
        for state in &info.states {
            let lines: Vec<String> =
                [state.name.clone()].into_iter().chain(state.end.map(|end| format!("ends with {end}"))).collect();
            let shape = self.add(Role::State, &lines);
            self.0[machine].parts.push((if state.start { "start" } else { "" }.to_owned(), shape));
        }
        for transition in &info.transitions {
            let (from, label) = match transition.from {
                Some(state) => (first + state, transition.label.clone()),
                None => (machine, format!("from any state {}", transition.label)),
            };
            self.0[from].transitions.push((printable(label.trim_end()), first + transition.to));
            self.0[first + transition.to].is_entered |=
                !info.states[transition.to].start && from != first + transition.to;
        }
    }

    pub fn arrows(&self) -> impl Iterator<Item = Arrow<'_>> {
        self.0.iter().enumerate().flat_map(move |(from, shape)| {
            let parts = shape.parts.iter().filter(|(_, part)| !self.0[*part].is_entered).map(|part| (part, false));
            let arrows = parts.chain(shape.transitions.iter().map(|transition| (transition, true)));
            arrows.map(move |((label, to), is_transition)| Arrow { from, to: *to, label, is_transition })
        })
    }
}
