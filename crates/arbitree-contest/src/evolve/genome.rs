//! A brain as evolution sees it: behaviors under arbiters.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

/// A behavior or, with children, an arbiter.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Genome {
    /// A leaf's `type`, or an arbiter's `by`.
    pub kind: String,
    /// The numbers that are not left at their defaults.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub args: Map<String, Value>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub children: Vec<Genome>,
}

impl Genome {
    pub fn size(&self) -> usize {
        1 + self.children.iter().map(Self::size).sum::<usize>()
    }

    /// The node with this index in tree order, which must be below [`Self::size`].
    pub fn node(&mut self, mut index: usize) -> &mut Self {
        for child in 0..self.children.len() {
            let size = self.children[child].size();
            match index {
                0 => break,
                _ if index <= size => return self.children[child].node(index - 1),
                _ => index -= size,
            }
        }
        self
    }

    /// Puts each only child in the place of its arbiter.
    pub fn tidy(&mut self) {
        self.children.iter_mut().for_each(Self::tidy);
        if self.children.len() == 1 {
            *self = self.children.remove(0);
        }
    }

    /// Every tree that lacks one branch, one arbiter or one argument of this one.
    pub fn simplifications(&self) -> Vec<Self> {
        let mut simpler = Vec::new();
        for index in 0..self.size() {
            let node = self.clone().node(index).clone();
            let mut change = |change: &dyn Fn(&mut Self)| {
                let mut tree = self.clone();
                change(tree.node(index));
                tree.tidy();
                simpler.push(tree);
            };
            for (place, child) in node.children.iter().enumerate() {
                change(&|node| drop(node.children.remove(place)));
                if !child.children.is_empty() {
                    change(&|node| drop(node.children.splice(place..=place, child.children.clone())));
                }
            }
            node.args.keys().for_each(|key| change(&|node| drop(node.args.shift_remove(key))));
        }
        simpler
    }

    /// As a node of a brain file.
    pub fn to_node(&self) -> Value {
        let is_leaf = self.children.is_empty();
        let mut node =
            if is_leaf { json!({ "type": self.kind }) } else { json!({ "type": "arbitrate", "by": self.kind }) };
        for (key, value) in &self.args {
            node[key] = value.clone();
        }
        if !is_leaf {
            node["children"] = self.children.iter().map(Self::to_node).collect();
        }
        node
    }
}
