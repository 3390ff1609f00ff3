//! The guard tree in `bonsai-bt`, with its checks in native code.

use bonsai_bt::{ActionArgs, BT, Behavior, Event, Status, UpdateArgs};

use super::Guards;
use crate::dice::{DT, Dice};

/// For each branch: the input that must be high, how high, and the input that must be low.
const BRANCHES: [(usize, f64, usize); 8] =
    [(0, 0.75, 1), (1, 0.75, 2), (2, 0.75, 3), (3, 0.75, 0), (0, 0.5, 2), (1, 0.5, 3), (2, 0.5, 0), (3, 0.5, 1)];

#[derive(Clone, Debug)]
enum Leaf {
    Above(usize, f64),
    Below(usize, f64),
    Work(u32),
}

struct Blackboard {
    dice: Dice,
    inputs: [f64; 4],
    /// The gain of the leaf left running, and the tick in which it expects to go on. `bonsai-bt` has no halt hook, so
    /// a leaf must notice by itself that it was passed over.
    running: (u32, usize),
    k: u32,
    counter: u64,
}

impl Blackboard {
    fn run(&mut self, leaf: &Leaf, tick: usize) -> Status {
        let status = |holds| if holds { Status::Success } else { Status::Failure };
        match *leaf {
            Leaf::Above(input, bound) => status(self.inputs[input] > bound),
            Leaf::Below(input, bound) => status(self.inputs[input] < bound),
            Leaf::Work(gain) => {
                self.k = if self.running == (gain, tick) && self.k < 3 { self.k + 1 } else { 1 };
                self.running = (gain, tick + 1);
                self.counter += u64::from(gain * self.k);
                if self.k < 3 { Status::Running } else { Status::Success }
            }
        }
    }
}

pub struct Bonsai(Vec<BT<Leaf, Blackboard>>);

impl Bonsai {
    pub fn new(agents: usize) -> Self {
        let branch = |((high, bound, low), gain)| {
            let leaves = [Leaf::Above(high, bound), Leaf::Below(low, 0.5), Leaf::Work(gain)];
            Behavior::Sequence(leaves.map(Behavior::Action).into()).memory(false)
        };
        let tree = Behavior::Select(BRANCHES.into_iter().zip(1..).map(branch).collect()).memory(false);
        let agent =
            |(dice, inputs)| BT::new(tree.clone(), Blackboard { dice, inputs, running: (0, 0), k: 0, counter: 0 });
        Self((0..agents).map(Dice::for_agent).map(agent).collect())
    }
}

impl Guards for Bonsai {
    fn tick(&mut self, tick: usize) {
        let event: Event = UpdateArgs { dt: DT }.into();
        for agent in &mut self.0 {
            let blackboard = agent.blackboard_mut();
            blackboard.inputs[tick % 4] = blackboard.dice.draw();
            agent.tick(&event, &mut |args: ActionArgs<Event, Leaf>, blackboard: &mut Blackboard| {
                (blackboard.run(args.action, tick), args.dt)
            });
            if agent.is_finished() {
                agent.reset_bt();
            }
        }
    }

    fn sum(&self) -> u64 {
        self.0.iter().map(|agent| agent.blackboard().counter).sum()
    }
}
