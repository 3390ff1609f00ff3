//! How good a brain is at this game, as one number.

use arbitree::Brain;

use crate::game::{Game, Result};
use crate::yard::{DT, Yard};

/// All four guards get the brain, and the seed decides how hurt each begins. A second of fire at the intruder earns a
/// point, and a guard who falls costs ten.
pub fn episode(brain: &Brain, seed: u64) -> Result<f64> {
    let mut yard = Yard::new();
    let wounds = seed.wrapping_mul(0x9e37_79b9_7f4a_7c15).to_be_bytes();
    yard.guards.iter_mut().zip(wounds).for_each(|(guard, wound)| guard.hp -= f64::from(wound) / 3.0);
    let brains = vec![brain.clone(); yard.guards.len()];
    let (mut game, mut firing) = (Game::with_brains(yard, &brains)?, 0);
    while game.yard.now() < 18.0 {
        game.frame(&mut [])?;
        firing += game.yard.guards.iter().filter(|guard| guard.is_firing).count();
    }
    let fallen = game.yard.guards.iter().filter(|guard| guard.hp <= 0.0).count();
    Ok(firing as f64 * DT - 10.0 * fallen as f64)
}
