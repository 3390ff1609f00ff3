//! One tick of a battle: tanks drive, collide and fire, and bullets fly.
//!
//! Each stage treats all tanks alike before the next begins, so the order of seats gives no advantage.

use glam::DVec2;

use super::geometry::circle_crossing;
use super::rules::{DT, TANK_RADIUS};
use super::state::{Bullet, TankWorld};
use crate::Marks;

/// A tank that closes in at less than this share of top speed only pushes, and does no damage.
const GENTLE_SHARE: f64 = 1.0 / 3.0;
/// Up to this many tanks, trying all is quicker than finding those near a bullet.
const FEW_TANKS: usize = 4;

impl TankWorld {
    pub(super) fn run_tick(&mut self, marks: &mut Marks) {
        self.steer();
        // A tank that is stopped may be in the way of another that counted on its moving.
        while self.collide(marks) {}
        self.move_and_fire();
        self.fly_bullets(marks);
        self.remove_wrecks(marks);
        self.locate_bodies();
        self.delivered.clear();
        std::mem::swap(&mut self.sent, &mut self.delivered);
    }

    fn steer(&mut self) {
        let rules = &self.rules;
        for tank in self.tanks.iter_mut().filter(|tank| tank.alive) {
            tank.hull.turn(tank.order.turn * rules.turn_rate * DT);
            tank.turret.turn(tank.order.turret * rules.turret_rate * DT);
            let most = rules.acceleration * DT;
            tank.speed += (tank.order.drive * rules.speed - tank.speed).max(-most).min(most);
            let wanted = tank.position + tank.hull.direction() * (tank.speed * DT);
            tank.next = if tank.speed == 0.0 { wanted } else { self.arena.slide(tank.position, wanted) };

            let on_wall = tank.next != wanted;
            if on_wall {
                tank.speed = (tank.next - tank.position).dot(tank.hull.direction()) / DT;
                tank.stats.wall_hits += u32::from(!tank.on_wall);
            }
            (tank.on_wall, tank.blocked, tank.hit) = (on_wall, false, false);
        }
    }

    /// Stops the tanks that are about to drive into others, and tells whether there were any.
    fn collide(&mut self, marks: &mut Marks) -> bool {
        const TOUCHING: f64 = 2.0 * TANK_RADIUS;
        self.sort_by_x();
        for left in 0..self.by_x.len() {
            let (x, a) = self.by_x[left];
            for right in left + 1..self.by_x.len() {
                let (other_x, b) = self.by_x[right];
                if other_x - x >= TOUCHING {
                    break;
                }
                if self.tanks[a].next.distance_squared(self.tanks[b].next) < TOUCHING * TOUCHING {
                    self.ram(a, b, marks);
                    self.ram(b, a, marks);
                }
            }
        }
        let mut stopped = false;
        for tank in self.tanks.iter_mut().filter(|tank| tank.blocked && tank.next != tank.position) {
            (tank.next, tank.speed, stopped) = (tank.position, 0.0, true);
        }
        stopped
    }

    /// Stops `rammer` if it is driving into `victim`, and hurts both by how fast it closes in.
    fn ram(&mut self, rammer: usize, victim: usize, marks: &mut Marks) {
        let toward = (self.tanks[victim].position - self.tanks[rammer].position).normalize_or_zero();
        let approach = |tank: usize| (self.tanks[tank].next - self.tanks[tank].position).dot(toward) / DT;
        if approach(rammer) <= 0.0 {
            return;
        }
        let force = (approach(rammer) - approach(victim).max(0.0)) / self.rules.speed;
        self.tanks[rammer].blocked = true;
        if force >= GENTLE_SHARE && self.can_hurt(rammer, victim) {
            let damage = (self.rules.ram_damage * force).round();
            self.hurt(victim, Some(rammer), damage, -toward);
            self.hurt(rammer, None, (damage / 2.0).round(), toward);
            marks.add("ram", victim, Some(rammer));
        }
    }

    fn move_and_fire(&mut self) {
        for (owner, tank) in self.tanks.iter_mut().enumerate().filter(|(_, tank)| tank.alive) {
            tank.velocity = (tank.next - tank.position) * (1.0 / DT);
            tank.position = tank.next;

            if tank.order.fire && tank.reload_ticks == 0 {
                // A bullet starts at the centre, so that a gun poked into a wall cannot fire beyond it.
                let (position, direction) = (tank.position, tank.turret.direction());
                let range = self.arena.range(position, direction);
                self.bullets.push(Bullet { position, direction, range, owner });
                tank.reload_ticks = (self.rules.reload / DT).round() as u32;
                tank.stats.shots += 1;
            }
            tank.reload_ticks = tank.reload_ticks.saturating_sub(1);
        }
    }

    fn fly_bullets(&mut self, marks: &mut Marks) {
        let stride = self.rules.bullet_speed * DT;
        let mut bullets = std::mem::take(&mut self.bullets);
        bullets.retain_mut(|bullet| {
            let flown = stride.min(bullet.range);
            if let Some(victim) = self.first_in_path(bullet, flown) {
                self.strike(bullet, victim, marks);
                return false;
            }
            bullet.position += bullet.direction * flown;
            bullet.range -= flown;
            bullet.range > 0.0
        });
        self.bullets = bullets;
    }

    fn first_in_path(&self, bullet: &Bullet, flown: f64) -> Option<usize> {
        let reach = flown + TANK_RADIUS;
        let near = if self.by_x.len() <= FEW_TANKS {
            &self.by_x[..]
        } else {
            let rest = &self.by_x[self.by_x.partition_point(|(x, _)| *x < bullet.position.x - reach)..];
            &rest[..rest.iter().take_while(|(x, _)| *x <= bullet.position.x + reach).count()]
        };
        let mut first: Option<(usize, f64)> = None;
        for &(_, index) in near {
            let tank = &self.tanks[index];
            if tank.position.distance_squared(bullet.position) <= reach * reach
                && index != bullet.owner
                && let Some(share) =
                    circle_crossing(bullet.position, bullet.direction * flown, tank.position, TANK_RADIUS)
                && first.is_none_or(|(_, earliest)| share < earliest)
            {
                first = Some((index, share));
            }
        }
        first.map(|(index, _)| index)
    }

    fn strike(&mut self, bullet: &Bullet, victim: usize, marks: &mut Marks) {
        if self.can_hurt(bullet.owner, victim) {
            let is_enemy = self.tanks[bullet.owner].side != self.tanks[victim].side;
            self.tanks[bullet.owner].stats.hits += u32::from(is_enemy);
            self.hurt(victim, Some(bullet.owner), self.rules.bullet_damage, -bullet.direction);
            marks.add("hit", victim, Some(bullet.owner));
        }
    }

    fn can_hurt(&self, attacker: usize, victim: usize) -> bool {
        self.rules.friendly_fire || self.tanks[attacker].side != self.tanks[victim].side
    }

    fn hurt(&mut self, victim: usize, attacker: Option<usize>, damage: f64, from: DVec2) {
        let tank = &mut self.tanks[victim];
        let (damage, side) = (damage.min(tank.hp), tank.side);
        if damage <= 0.0 {
            return;
        }
        tank.hp -= damage;
        tank.stats.damage_taken += damage;
        (tank.hit, tank.hit_from, tank.last_hurt_by) = (true, from.to_angle(), attacker);
        let killed = tank.hp <= 0.0;
        match attacker.map(|attacker| &mut self.tanks[attacker]) {
            Some(friend) if friend.side == side => friend.stats.team_damage += damage,
            Some(enemy) => {
                enemy.stats.damage_dealt += damage;
                enemy.stats.kills += u32::from(killed);
            }
            None => {}
        }
    }

    fn remove_wrecks(&mut self, marks: &mut Marks) {
        let mut any = false;
        for (index, tank) in self.tanks.iter_mut().enumerate().filter(|(_, tank)| tank.alive && tank.hp <= 0.0) {
            (tank.alive, any) = (false, true);
            marks.add("death", index, tank.last_hurt_by);
        }
        if any {
            self.count_the_living();
        }
    }

    /// Call it whenever a tank has come or gone.
    pub(super) fn count_the_living(&mut self) {
        let living = self.tanks.iter().enumerate().filter(|(_, tank)| tank.alive);
        self.by_x = living.map(|(index, tank)| (tank.next.x, index)).collect();
        let mut of_side = vec![0; self.tanks.len()];
        for (_, index) in &self.by_x {
            of_side[self.tanks[*index].side] += 1;
        }
        for tank in &mut self.tanks {
            tank.enemies_left = self.by_x.len() - of_side[tank.side];
        }
    }

    /// An insertion sort, since tanks seldom change places from one tick to the next.
    fn sort_by_x(&mut self) {
        for mut place in 0..self.by_x.len() {
            self.by_x[place].0 = self.tanks[self.by_x[place].1].next.x;
            while place > 0 && self.by_x[place - 1].0 > self.by_x[place].0 {
                self.by_x.swap(place - 1, place);
                place -= 1;
            }
        }
    }
}
