//! Random trees, crossover and mutation, over whatever leaves and arbiters a world has.

use arbitree::{Key, KeyKind, Registry, Spec, Type};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

use super::genome::Genome;
use crate::error::{Error, Result};
use crate::stats::{normal, round_within};

const CROSSOVER_RATE: f64 = 0.5;

/// What trees are made of.
pub(super) struct Palette {
    leaves: Vec<Spec>,
    arbiters: Vec<Spec>,
    most_nodes: usize,
}

impl Palette {
    /// The world's own leaves and all arbiters that need no argument, less those named in `without`.
    pub fn new(registry: &Registry, without: &[String], most_nodes: usize) -> Result<Self> {
        let (reference, built_in) = (registry.reference(), Registry::new().reference());
        let (mut leaves, mut arbiters) = (reference.nodes, reference.arbiters);
        leaves.retain(|leaf| !built_in.nodes.iter().any(|known| known.name == leaf.name));
        let names: Vec<&str> = leaves.iter().chain(&arbiters).map(|spec| spec.name.as_str()).collect();
        if let Some(unknown) = without.iter().find(|name| !names.contains(&name.as_str())) {
            let known = names.join(", ");
            return Err(Error::Options(format!("`{unknown}` is no leaf or arbiter of this world; it has {known}")));
        }
        let is_usable = |spec: &Spec| !without.contains(&spec.name) && !spec.keys.iter().any(|key| key.required);
        leaves.retain(is_usable);
        arbiters.retain(|arbiter| is_usable(arbiter) && arbiter.name != "none");
        if leaves.is_empty() || arbiters.is_empty() {
            return Err(Error::Refused("evolution needs an arbiter, and a leaf that has no required argument".into()));
        }
        Ok(Self { leaves, arbiters, most_nodes })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.leaves.iter().chain(&self.arbiters).map(|spec| spec.name.as_str())
    }

    pub fn random(&self, rng: &mut Pcg64) -> Genome {
        loop {
            let tree = self.grow(2, rng);
            if tree.size() <= self.most_nodes {
                return tree;
            }
        }
    }

    /// A changed copy of `mother`, which may have a branch of `father`.
    pub fn breed(&self, mother: &Genome, father: &Genome, rng: &mut Pcg64) -> Genome {
        let mut child = mother.clone();
        if rng.random_bool(CROSSOVER_RATE) {
            let branch = any_node(&mut father.clone(), rng).clone();
            match any_node(&mut child, rng) {
                node if !node.children.is_empty() && rng.random_bool(0.5) => insert(node, branch, rng),
                node => *node = branch,
            }
        } else {
            self.mutate(any_node(&mut child, rng), rng);
        }
        child.tidy();
        if child.size() <= self.most_nodes { child } else { mother.clone() }
    }

    fn grow(&self, depth: usize, rng: &mut Pcg64) -> Genome {
        let mut node = any_of(if depth == 0 { &self.leaves } else { &self.arbiters }, rng);
        for _ in 0..if depth == 0 { 0 } else { rng.random_range(2..=4) } {
            node.children.push(self.grow(if rng.random_bool(0.2) { depth - 1 } else { 0 }, rng));
        }
        node
    }

    fn mutate(&self, node: &mut Genome, rng: &mut Pcg64) {
        let count = node.children.len();
        match (count, rng.random_range(0..8)) {
            (0, 0..2) => *node = self.grow(0, rng),
            (0, 2) => {
                let leaf = std::mem::replace(node, any_of(&self.arbiters, rng));
                node.children.push(leaf);
                insert(node, self.grow(0, rng), rng);
            }
            (0, _) => nudge(node, &self.leaves, rng),
            (_, 0..3) => insert(node, self.grow(0, rng), rng),
            (_, 3) => drop(node.children.remove(rng.random_range(0..count))),
            (_, 4) => node.children.swap(rng.random_range(0..count), rng.random_range(0..count)),
            (_, 5..7) => *node = Genome { children: std::mem::take(&mut node.children), ..any_of(&self.arbiters, rng) },
            _ => nudge(node, &self.arbiters, rng),
        }
    }
}

fn any_of(specs: &[Spec], rng: &mut Pcg64) -> Genome {
    let kind = specs[rng.random_range(0..specs.len())].name.clone();
    Genome { kind, args: serde_json::Map::new(), children: Vec::new() }
}

fn any_node<'a>(tree: &'a mut Genome, rng: &mut Pcg64) -> &'a mut Genome {
    tree.node(rng.random_range(0..tree.size()))
}

fn insert(arbiter: &mut Genome, child: Genome, rng: &mut Pcg64) {
    arbiter.children.insert(rng.random_range(0..=arbiter.children.len()), child);
}

/// Changes one of a node's numbers, by an amount in scale with its default.
fn nudge(node: &mut Genome, specs: &[Spec], rng: &mut Pcg64) {
    let keys = specs.iter().filter(|spec| spec.name == node.kind).flat_map(|spec| &spec.keys);
    let numbers = keys.filter(|key| key.kind == KeyKind::Value(Type::Number));
    let numbers: Vec<(&Key, f64)> =
        numbers.filter_map(|key| Some((key, key.default.as_ref()?.to_json().as_f64()?))).collect();
    let Some((key, default)) = numbers.choose(rng) else { return };
    let old = node.args.get(&key.name).and_then(serde_json::Value::as_f64).unwrap_or(*default);
    let scale = default.abs().max(0.5);
    let moved = old + 0.5 * scale * normal(rng);
    let new = round_within(moved, moved - 5.0 * scale, moved + 5.0 * scale);
    // With no stated range, a number that is not negative by default, such as a priority, stays so.
    let floor = key.min.unwrap_or(if *default >= 0.0 { 0.0 } else { f64::MIN });
    let new = new.max(floor).min(key.max.unwrap_or(f64::MAX));
    node.args.insert(key.name.clone(), arbitree::Value::Number(new).to_json());
}

#[cfg(test)]
mod tests {
    use arbitree::Brain;
    use arbitree_worlds::Worlds;

    use super::*;
    use crate::stats::generator;

    #[test]
    fn every_child_is_a_brain_within_the_limit() {
        let worlds = Worlds::bundled();
        let tanks = worlds.registry().world("tank").unwrap();
        let (palette, mut rng) = (Palette::new(tanks, &["lead_fire".into()], 9).unwrap(), generator(0, 0));
        let mut pair = [palette.random(&mut rng), palette.random(&mut rng)];
        let mut seen = std::collections::BTreeSet::new();
        for step in 0..600 {
            pair[step % 2] = palette.breed(&pair[step % 2], &palette.random(&mut rng), &mut rng);
            let text = serde_json::json!({ "format": 1, "root": pair[step % 2].to_node() }).to_string();
            assert!(Brain::parse(&text, tanks).unwrap().nodes().len() <= 9 && !text.contains("lead_fire"), "{text}");
            seen.insert(text);
        }
        assert!(seen.len() > 300, "{}", seen.len());
    }
}
