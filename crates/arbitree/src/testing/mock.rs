//! Mocks: leaves that follow a script, and note each call.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};

use indexmap::IndexMap;

use crate::node::registry::leaf::Native;
use crate::{Leaf, LeafError, LeafResult, Spec, Status, Tick};

pub(super) struct Mocks {
    leaves: HashMap<String, Arc<Native>>,
    calls: mpsc::Receiver<String>,
}

struct Mock {
    name: String,
    script: Vec<char>,
    ticks: AtomicUsize,
    calls: mpsc::Sender<String>,
}

impl Leaf for Mock {
    type Context = ();
    type State = ();

    fn tick(&self, (): &mut (), (): &mut (), _: &mut Tick) -> LeafResult {
        let letter = self.script[self.ticks.fetch_add(1, Ordering::Relaxed) % self.script.len()];
        self.calls.send(format!("{}:{letter}", self.name))?;
        match letter {
            'R' => Ok(Status::Running),
            'E' => Err("the mock's script says so".into()),
            _ => Ok((letter == 'S').into()),
        }
    }

    fn halt(&self, (): &mut (), (): &mut ()) -> Result<(), LeafError> {
        Ok(self.calls.send(format!("{}:halt", self.name))?)
    }
}

impl Mocks {
    pub fn new(scripts: &IndexMap<String, String>) -> Result<Self, String> {
        let (sender, calls) = mpsc::channel();
        let mut leaves = HashMap::new();
        for (name, script) in scripts {
            if script.is_empty() || script.contains(|letter| !"RSFE".contains(letter)) {
                return Err(format!("the script of the mock `{name}` must be made of the capitals R, S, F and E"));
            }
            let mock =
                Mock { name: name.clone(), script: script.chars().collect(), ticks: 0.into(), calls: sender.clone() };
            leaves.insert(name.clone(), Arc::new(Native::new(Spec::new("a mock", ""), mock)));
        }
        Ok(Self { leaves, calls })
    }

    pub fn leaves(&self) -> HashMap<String, Arc<Native>> {
        self.leaves.clone()
    }

    /// The calls since the last time.
    pub fn take_calls(&self) -> Vec<String> {
        self.calls.try_iter().collect()
    }
}
