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

    /// Brings `cells` up to date. Call it whenever anything has moved, come or gone.
    pub(super) fn locate_bodies(&mut self) {
        self.cells.clear();
        if self.tanks.len() >= CROWD && (1..=MOST_WALLS).contains(&self.arena.inner_walls().len()) {
            let shadows = self.arena.shadows();
            self.cells.extend(self.tanks.iter().map(|tank| shadows.cell(tank.position)));
            self.cells.extend(self.bullets.iter().map(|bullet| shadows.cell(bullet.position)));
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
        if self.cells.is_empty() {
            for (other, tank) in self.tanks.iter().enumerate() {
                if other != index && tank.alive && self.sees(me, tank.position) {
                    note_tank(me, tank, percept);
                }
            }
            for bullet in self.bullets.iter().filter(|bullet| bullet.owner != index && self.sees(me, bullet.position)) {
                self.note_bullet(bullet, percept);
            }
        } else {
            self.look_around_in_crowd(index, percept);
        }
    }

    fn look_around_in_crowd(&self, index: usize, percept: &mut TankPercept) {
        let (me, shadows) = (&self.tanks[index], self.arena.shadows());
        let outlook = shadows.outlook(self.cells[index]);
        let (tank_cells, bullet_cells) = self.cells.split_at(self.tanks.len());
        for (chunk, (tanks, cells)) in self.tanks.chunks(Picks::MOST).zip(tank_cells.chunks(Picks::MOST)).enumerate() {
            let picks = Picks::of(cells, |cell| outlook.may_see(*cell)).narrow(|pick| {
                tanks[pick].alive & (chunk * Picks::MOST + pick != index) & self.in_cone(me, tanks[pick].position)
            });
            for pick in picks.filter(|pick| shadows.is_clear(outlook, me.position, tanks[*pick].position, cells[*pick]))
            {
                note_tank(me, &tanks[pick], percept);
            }
        }
        for (bullets, cells) in self.bullets.chunks(Picks::MOST).zip(bullet_cells.chunks(Picks::MOST)) {
            let picks = Picks::of(cells, |cell| outlook.may_see(*cell))
                .narrow(|pick| (bullets[pick].owner != index) & self.in_cone(me, bullets[pick].position));
            for pick in
                picks.filter(|pick| shadows.is_clear(outlook, me.position, bullets[*pick].position, cells[*pick]))
            {
                self.note_bullet(&bullets[pick], percept);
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

/// Indices that have passed some tests, as bits. Gathering answers this way spares an unpredictable branch for each.
#[derive(Clone, Copy)]
struct Picks(u64);

impl Picks {
    const MOST: usize = u64::BITS as usize;

    fn of<T>(items: &[T], test: impl Fn(&T) -> bool) -> Self {
        Self(items.iter().rfold(0, |bits, item| 2 * bits + u64::from(test(item))))
    }

    fn narrow(self, test: impl Fn(usize) -> bool) -> Self {
        Self(self.fold(0, |bits, pick| bits | (u64::from(test(pick)) << pick)))
    }
}

impl Iterator for Picks {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let lowest = (self.0 != 0).then(|| self.0.trailing_zeros() as usize);
        self.0 &= self.0.wrapping_sub(1);
        lowest
    }
}
