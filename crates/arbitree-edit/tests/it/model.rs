//! A plain model of a commented brain, and a writer that gives it an untidy layout.

use serde_json::{Map, Value, json};

/// Choices drawn in turn from a list that proptest makes and shrinks.
pub struct Dice(pub std::vec::IntoIter<u16>);

impl Dice {
    pub fn below(&mut self, bound: usize) -> usize {
        usize::from(self.0.next().unwrap_or(0)) % bound
    }

    fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.below(choices.len())]
    }
}

#[derive(Clone, Debug)]
pub struct Node {
    pub id: usize,
    /// `sequence` or `selector`, with any children; `invert`, with one at most; or a leaf.
    pub kind: &'static str,
    pub settings: Map<String, Value>,
    pub children: Vec<Node>,
    pub comments: Vec<String>,
}

impl Node {
    pub fn new(kind: &'static str, next_id: &mut usize) -> Node {
        *next_id += 1;
        Node { id: *next_id, kind, settings: Map::new(), children: Vec::new(), comments: Vec::new() }
    }

    pub fn random(dice: &mut Dice, depth: usize, next_id: &mut usize) -> Node {
        let kind = if depth == 0 { "sequence" } else { ["wait", "sequence", "invert", "wait"][dice.below(4)] };
        let mut node = Node::new(if depth > 2 { "wait" } else { kind }, next_id);
        if dice.below(2) == 1 {
            node.settings.insert("until".into(), json!("hp < 3"));
        }
        let count = match node.kind {
            "sequence" => dice.below(4) + usize::from(depth == 0),
            "invert" => 1,
            _ => 0,
        };
        node.children = (0..count).map(|_| Node::random(dice, depth + 1, next_id)).collect();
        node
    }

    pub fn has_list(&self) -> bool {
        matches!(self.kind, "sequence" | "selector")
    }

    pub fn slot(&self, index: usize) -> String {
        if self.has_list() { format!("/children/{index}") } else { "/child".into() }
    }

    pub fn to_value(&self) -> Value {
        let mut value = json!({"type": self.kind, "name": format!("n{}", self.id)});
        value.as_object_mut().unwrap().extend(self.settings.clone());
        if self.has_list() {
            value["children"] = self.children.iter().map(Node::to_value).collect();
        } else if let Some(child) = self.children.first() {
            value["child"] = child.to_value();
        }
        value
    }

    /// The path of child indices to each node, this one first.
    pub fn paths(&self) -> Vec<Vec<usize>> {
        let below = self
            .children
            .iter()
            .enumerate()
            .flat_map(|(index, child)| child.paths().into_iter().map(move |path| [vec![index], path].concat()));
        std::iter::once(Vec::new()).chain(below).collect()
    }

    pub fn at(&mut self, path: &[usize]) -> &mut Node {
        path.iter().fold(self, |node, &index| &mut node.children[index])
    }

    pub fn pointer(&self, path: &[usize]) -> String {
        path.split_first()
            .map_or(String::new(), |(&index, rest)| self.slot(index) + &self.children[index].pointer(rest))
    }

    /// Now and then a comment of this node's. One that `ends_line` may be of either kind.
    fn comment(&mut self, dice: &mut Dice, ends_line: bool) -> String {
        if dice.below(3) != 1 {
            return String::new();
        }
        let words = format!("<{}.{}> \"é\", ]", self.id, self.comments.len());
        self.comments.push(words.clone());
        match (ends_line, dice.below(2)) {
            (true, 0) => format!(" // {words}\n"),
            (true, _) => format!(" /* {words} */\n"),
            (false, _) => format!("/* {words} */"),
        }
    }

    /// Writes the node as an item of its parent, with comments in every place that can hold one.
    pub fn write(&mut self, dice: &mut Dice, key: &str, comma: bool) -> String {
        let gap = |dice: &mut Dice| dice.pick(&[" ", "\n  ", "", "\n\t"]);
        let above = self.comment(dice, true);
        let mut text = if above.is_empty() { gap(dice).to_owned() } else { format!("\n{above}") };
        text += &format!("{key}{}{{{}", self.comment(dice, false), self.comment(dice, true));
        text += &format!("{}\"type\": \"{}\",", gap(dice), self.kind);
        text += &self.comment(dice, true);
        for (key, value) in self.settings.clone() {
            let (before, inside) = (self.comment(dice, false), self.comment(dice, false));
            text += &format!("{}{before}\"{key}\":{inside}{value},{}", gap(dice), self.comment(dice, true));
        }
        text += &format!("{}\"name\": \"n{}\"", gap(dice), self.id);
        let (trailing_comma, count) = (dice.below(2) == 1, self.children.len());
        if self.has_list() {
            text += &format!(", \"children\": [{}", self.comment(dice, true));
            for (index, child) in self.children.iter_mut().enumerate() {
                text += &child.write(dice, "", index + 1 < count || trailing_comma);
            }
            text += &format!("\n{}]", self.comment(dice, true));
        } else if let Some(child) = self.children.first_mut() {
            text += &format!(",{}", child.write(dice, "\"child\": ", trailing_comma));
        }
        text + gap(dice) + "}" + &self.comment(dice, false) + if comma { "," } else { "" } + &self.comment(dice, true)
    }
}
