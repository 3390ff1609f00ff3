//! The whole `arbitree` command, with one more tank leaf.

use arbitree::{Spec, Status};
use arbitree_worlds::Worlds;
use arbitree_worlds::tank::TankPercept;

/// The bundled worlds, with `ram` among the tank's leaves.
pub fn worlds() -> Worlds {
    let mut worlds = Worlds::bundled();
    let tank = worlds.registry_mut().world_mut("tank").expect("the tank world is bundled");
    let mut spec = Spec::new("ram", "Drives at the enemy. Fails if none is near.");
    let within = spec.arg("within", 15.0, "How near it must be.");
    tank.leaf(spec, move |me: &mut TankPercept, tick| {
        let Some(enemy) = me.enemy().filter(|enemy| enemy.distance < tick.arg(within)) else {
            return Ok(Status::Failure);
        };
        tick.vote_named("drive", 1.0.into())?;
        tick.vote_named("turn", me.turn_toward(enemy.position).into())?;
        tick.priority(0.9);
        Ok(Status::Running)
    });
    worlds
}

fn main() -> std::process::ExitCode {
    arbitree_cli::run(std::env::args_os(), worlds()).into()
}
