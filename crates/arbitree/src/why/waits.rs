//! Explains what a halt that takes time keeps from running.

use crate::node::Explainer;
use crate::{NodeId, NodeReport};

/// Whether a node gave its status only after waiting for a child, or for its own halt.
fn has_waited(report: &NodeReport) -> bool {
    report.waiting || (report.stopping && report.status.is_some())
}

impl Explainer<'_> {
    /// "jump cannot be interrupted", for the nodes that are delaying a halt in this one's subtree.
    fn delays(&self, node: NodeId) -> String {
        let entries = &self.brain.0.nodes;
        let shields = |counts: fn(&NodeReport) -> bool| {
            let subtree = (node..entries[node as usize].end).filter_map(|node| self.report.node(node));
            let shields = subtree.filter(|own| counts(own) && entries[own.node as usize].body.own_traits().delays_halt);
            // Without a name, it is known by its child.
            let named = |own: &NodeReport| self.label(own.node + u32::from(self.info(own.node).name.is_none()));
            Some(shields.map(named).collect::<Vec<_>>().join(" and ")).filter(|labels| !labels.is_empty())
        };
        match shields(|own| own.stopping) {
            Some(labels) => format!("{labels} cannot be interrupted"),
            None => {
                format!("{} stopped only in this tick", shields(|own| own.halted).as_deref().unwrap_or("its child"))
            }
        }
    }

    pub(super) fn own_wait(&self, report: &NodeReport) -> Option<String> {
        has_waited(report).then(|| format!("{} waits: {}", self.label(report.node), self.delays(report.node)))
    }

    /// For a node that is stopping, or that lies beneath a waiting one and so does not run.
    pub(super) fn wait(&self, node: NodeId) -> Option<Vec<String>> {
        if self.report.node(node).is_some_and(|own| own.stopping) {
            return Some(vec![format!("{} is stopping: {}", self.label(node), self.delays(node))]);
        }
        let path = self.brain.ancestry(node).filter_map(|node| self.report.node(node));
        let is_stopping = |report: &NodeReport| report.stopping || (report.halted && report.status.is_none());
        let waiter = path.take_while(|report| !is_stopping(report)).find(|report| report.waiting)?;
        Some(vec![format!("{} waits: {}", self.label(node), self.delays(waiter.node))])
    }
}
