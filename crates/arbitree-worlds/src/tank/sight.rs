//! What a tank sees: the tanks and bullets in its turret's cone that no wall hides.

use std::sync::Arc;

use glam::DVec2;

use super::percept::{BulletSighting, Message, Sighting, TankPercept};
use super::rules::DT;
use super::state::{Tank, TankWorld};

impl TankWorld {
    pub(super) fn sees(&self, viewer: &Tank, point: DVec2) -> bool {
        let offset = point - viewer.position;
        let (ahead, squared) = (offset.dot(viewer.turret.direction()), offset.length_squared());
        // `ahead >= cosine * distance`, with both sides squared and their signs kept: no root is needed.
        let in_cone = ahead * ahead.abs() >= self.view_cosine * self.view_cosine.abs() * squared;
        (in_cone & (squared <= self.rules.sight * self.rules.sight)) && self.arena.is_clear(viewer.position, point)
    }

    pub(super) fn perceive(&self, index: usize, percept: &mut TankPercept) {
        let me = &self.tanks[index];
        if !Arc::ptr_eq(&percept.arena, &self.arena) {
            percept.arena = Arc::clone(&self.arena);
        }
        percept.rules = self.rules;
        (percept.color, percept.team) = (me.color, me.team);
        (percept.position, percept.velocity, percept.speed) = (me.position, me.velocity, me.speed);
        (percept.heading, percept.turret_heading) = (me.hull, me.turret);
        percept.hp = me.hp;
        percept.reload_left = f64::from(me.reload_ticks) * DT;
        percept.bumped = me.on_wall || me.blocked;
        (percept.hit, percept.hit_from) = (me.hit, me.hit_from);
        percept.keys = me.controls.keys;
        (percept.pointing, percept.pointer) = (me.controls.pointer.is_some(), me.controls.pointer.unwrap_or_default());

        self.see_tanks(index, percept);
        percept.bullets.clear();
        for bullet in &self.bullets {
            if bullet.owner != index && self.sees(me, bullet.position) {
                let velocity = bullet.direction * self.rules.bullet_speed;
                percept.bullets.push(BulletSighting { position: bullet.position, velocity });
            }
        }
        percept.messages.clear();
        for (sender, message) in &self.delivered {
            let addressed =
                message.receiver == me.color || (message.receiver.as_str() == Message::ALL && *sender != index);
            if addressed && self.tanks[*sender].side == me.side {
                percept.messages.push(message.clone());
            }
        }
    }

    fn see_tanks(&self, index: usize, percept: &mut TankPercept) {
        let me = &self.tanks[index];
        percept.enemies.clear();
        percept.teammates.clear();
        percept.enemies_left = 0;
        for (other, tank) in self.tanks.iter().enumerate().filter(|(_, tank)| tank.alive) {
            percept.enemies_left += usize::from(tank.side != me.side);
            if other != index && self.sees(me, tank.position) {
                let sighting = Sighting {
                    color: tank.color,
                    position: tank.position,
                    velocity: tank.velocity,
                    heading: tank.hull.angle(),
                    turret_heading: tank.turret.angle(),
                    hp: tank.hp,
                    distance: tank.position.distance(me.position),
                };
                let list = if tank.side == me.side { &mut percept.teammates } else { &mut percept.enemies };
                list.insert(list.partition_point(|seen| seen.distance <= sighting.distance), sighting);
            }
        }
    }
}
