//! What a tank sees: the tanks and bullets in its turret's cone that no wall hides.

use std::sync::Arc;

use glam::DVec2;

use super::percept::{BulletSighting, Message, Sighting, TankPercept};
use super::rules::DT;
use super::shadows::MOST_WALLS;
use super::state::{Bullet, Tank, TankWorld};

/// From this many tanks on, it pays to rule out most of what is hidden with the arena's shadows.
const CROWD: usize = 8;

impl TankWorld {
    #[inline(always)]
    pub(super) fn sees(&self, viewer: &Tank, point: DVec2) -> bool {
        self.in_cone(viewer, point) && self.arena.is_clear(viewer.position, point)
    }

    #[inline(always)]
    fn in_cone(&self, viewer: &Tank, point: DVec2) -> bool {
        let offset = point - viewer.position;
        let (ahead, squared) = (offset.dot(viewer.turret.direction()), offset.length_squared());
        // `ahead >= cosine * distance`, with both sides squared and their signs kept: no root is needed.
        let in_angle = ahead * ahead.abs() >= self.view_cosine * self.view_cosine.abs() * squared;
        in_angle & (squared <= self.rules.sight * self.rules.sight)
    }

    /// Brings `bodies` up to date. Call it whenever anything has moved, come or gone.
    pub(super) fn locate_bodies(&mut self) {
        self.bodies.clear();
        if self.tanks.len() >= CROWD && (1..=MOST_WALLS).contains(&self.arena.inner_walls().len()) {
            let shadows = self.arena.shadows();
            let tanks = self.tanks.iter().map(|tank| (tank.position, tank.alive));
            for (position, there) in tanks.chain(self.bullets.iter().map(|bullet| (bullet.position, true))) {
                self.bodies.push(position, shadows.cell(position), there);
            }
        }
    }

    pub(super) fn perceive(&self, index: usize, percept: &mut TankPercept) {
        let me = &self.tanks[index];
        // A percept that holds this arena has been filled before, and these do not change.
        if !Arc::ptr_eq(&percept.arena, &self.arena) {
            percept.arena = Arc::clone(&self.arena);
            (percept.rules, percept.color, percept.team) = (self.rules, me.color, me.team.clone());
        }
        (percept.position, percept.velocity, percept.speed) = (me.position, me.velocity, me.speed);
        (percept.heading, percept.turret_heading) = (me.hull, me.turret);
        (percept.hp, percept.enemies_left) = (me.hp, me.enemies_left);
        percept.reload_left = f64::from(me.reload_ticks) * DT;
        percept.bumped = me.on_wall || me.blocked;
        (percept.hit, percept.hit_from) = (me.hit, me.hit_from);
        percept.keys = me.controls.keys;
        (percept.pointing, percept.pointer) = (me.controls.pointer.is_some(), me.controls.pointer.unwrap_or_default());

        self.look_around(index, percept);
        percept.messages.clear();
        for (sender, message) in self.delivered.iter().filter(|(sender, _)| self.tanks[*sender].side == me.side) {
            if message.receiver == me.color || (message.receiver.as_str() == Message::ALL && *sender != index) {
                percept.messages.push(message.clone());
            }
        }
    }

    fn look_around(&self, index: usize, percept: &mut TankPercept) {
        percept.enemies.clear();
        percept.teammates.clear();
        percept.bullets.clear();
        let me = &self.tanks[index];
        if self.bodies.cells.is_empty() {
            for (other, tank) in self.tanks.iter().enumerate() {
                if other != index && tank.alive && self.sees(me, tank.position) {
                    note_tank(me, tank, percept);
                }
            }
            for bullet in &self.bullets {
                if bullet.owner != index && self.sees(me, bullet.position) {
                    self.note_bullet(bullet, percept);
                }
            }
        } else {
            self.look_around_in_crowd(index, percept);
        }
    }

    /// Sees the same as testing everything, but rules most of it out by cheaper tests first.
    fn look_around_in_crowd(&self, index: usize, percept: &mut TankPercept) {
        let (me, shadows, cells) = (&self.tanks[index], self.arena.shadows(), &self.bodies.cells[..]);
        let visible_set = shadows.visible_set(cells[index]);
        let half = DVec2::new(self.view_cosine, (1.0 - self.view_cosine * self.view_cosine).sqrt());
        for picks in self.bodies.in_wedge(me.position, me.turret.direction(), half) {
            for body in picks.narrow(|body| visible_set.may_see(cells[body]) & (body != index)) {
                let bullet = body.checked_sub(self.tanks.len()).map(|bullet| &self.bullets[bullet]);
                let point = bullet.map_or_else(|| self.tanks[body].position, |bullet| bullet.position);
                if !self.in_cone(me, point) || !shadows.is_clear(visible_set, me.position, point, cells[body]) {
                    continue;
                }
                match bullet {
                    None => note_tank(me, &self.tanks[body], percept),
                    Some(bullet) if bullet.owner != index => self.note_bullet(bullet, percept),
                    Some(_) => {}
                }
            }
        }
    }

    #[inline(always)]
    fn note_bullet(&self, bullet: &Bullet, percept: &mut TankPercept) {
        let velocity = bullet.direction * self.rules.bullet_speed;
        percept.bullets.push(BulletSighting { position: bullet.position, velocity });
    }
}

#[inline(always)]
fn note_tank(me: &Tank, tank: &Tank, percept: &mut TankPercept) {
    let list = if tank.side == me.side { &mut percept.teammates } else { &mut percept.enemies };
    let mut place = list.len();
    list.push(Sighting {
        color: tank.color,
        position: tank.position,
        velocity: tank.velocity,
        heading: tank.hull.angle(),
        turret_heading: tank.turret.angle(),
        hp: tank.hp,
        distance: tank.position.distance(me.position),
    });
    while place > 0 && list[place - 1].distance > list[place].distance {
        list.swap(place - 1, place);
        place -= 1;
    }
}
