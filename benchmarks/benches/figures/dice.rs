//! The inputs of the engine's workloads: four numbers for each agent, of which one is drawn anew on every tick.

/// Seconds in a tick.
pub const DT: f64 = 0.02;

/// A linear congruential generator, so that every rival, in any language, can be given the same inputs.
#[derive(Clone)]
pub struct Dice(u32);

impl Dice {
    /// An agent's generator and its first four inputs.
    pub fn for_agent(index: usize) -> (Self, [f64; 4]) {
        let mut dice = Self((index as u32).wrapping_mul(2_654_435_761).wrapping_add(12_345));
        let inputs = std::array::from_fn(|_| dice.draw());
        (dice, inputs)
    }

    /// From 0 up to 1.
    pub fn draw(&mut self) -> f64 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        f64::from(self.0 >> 8) / f64::from(1 << 24)
    }
}
