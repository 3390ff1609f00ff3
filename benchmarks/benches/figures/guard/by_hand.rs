//! The guard tree as a programmer would write it with no library.

use super::Guards;
use crate::dice::Dice;

struct Guard {
    dice: Dice,
    inputs: [f64; 4],
    /// The gain of the branch that ran last, or 0.
    gain: u32,
    k: u32,
    counter: u64,
}

impl Guard {
    fn tick(&mut self) {
        let [f0, f1, f2, f3] = self.inputs;
        if f0 > 0.75 && f1 < 0.5 {
            self.work(1);
        } else if f1 > 0.75 && f2 < 0.5 {
            self.work(2);
        } else if f2 > 0.75 && f3 < 0.5 {
            self.work(3);
        } else if f3 > 0.75 && f0 < 0.5 {
            self.work(4);
        } else if f0 > 0.5 && f2 < 0.5 {
            self.work(5);
        } else if f1 > 0.5 && f3 < 0.5 {
            self.work(6);
        } else if f2 > 0.5 && f0 < 0.5 {
            self.work(7);
        } else if f3 > 0.5 && f1 < 0.5 {
            self.work(8);
        } else {
            self.gain = 0;
        }
    }

    fn work(&mut self, gain: u32) {
        self.k = if gain == self.gain && self.k < 3 { self.k + 1 } else { 1 };
        self.gain = gain;
        self.counter += u64::from(gain * self.k);
    }
}

pub struct ByHand(Vec<Guard>);

impl ByHand {
    pub fn new(agents: usize) -> Self {
        let guard = |(dice, inputs)| Guard { dice, inputs, gain: 0, k: 0, counter: 0 };
        Self((0..agents).map(Dice::for_agent).map(guard).collect())
    }
}

impl Guards for ByHand {
    fn tick(&mut self, tick: usize) {
        for guard in &mut self.0 {
            guard.inputs[tick % 4] = guard.dice.draw();
            guard.tick();
        }
    }

    fn sum(&self) -> u64 {
        self.0.iter().map(|guard| guard.counter).sum()
    }
}
