//! What a viewer draws of a battle.

use std::f64::consts::TAU;

use glam::DVec2;
use serde_json::{Value, json};

use super::rules::TANK_RADIUS;
use super::state::{Tank, TankWorld};

/// The rays that outline what a tank sees.
const VIEW_RAYS: u32 = 160;

impl TankWorld {
    pub(super) fn draw(&self, viewer: Option<usize>) -> Value {
        let eyes = viewer.map(|viewer| &self.tanks[viewer]).filter(|tank| tank.alive);
        let shows =
            |owner: usize, point: DVec2| viewer == Some(owner) || eyes.is_none_or(|eyes| self.sees(eyes, point));
        let tanks = self.tanks.iter().enumerate().filter(|(agent, tank)| tank.alive && shows(*agent, tank.position));
        let tanks = tanks.map(|(agent, tank)| {
            json!({
                "agent": agent,
                "color": tank.color,
                "team": tank.team,
                "position": tank.position,
                "heading": tank.hull.angle(),
                "turret": tank.turret.angle(),
                "hp": tank.hp,
                "ready": tank.reload_ticks == 0,
            })
        });
        let bullets = self.bullets.iter().filter(|bullet| shows(bullet.owner, bullet.position));
        let bullets = bullets
            .map(|bullet| json!({ "agent": bullet.owner, "position": bullet.position, "direction": bullet.direction }));
        let mut frame = json!({ "tanks": Value::from_iter(tanks), "bullets": Value::from_iter(bullets) });
        if let Some(eyes) = eyes {
            frame["view"] = json!(self.view_outline(eyes));
        }
        frame
    }

    fn view_outline(&self, tank: &Tank) -> Vec<DVec2> {
        let width = self.rules.field_of_view.min(TAU);
        let rim = (0..=VIEW_RAYS).map(|ray| {
            let direction =
                DVec2::from_angle(tank.turret.angle() + width * (f64::from(ray) / f64::from(VIEW_RAYS) - 0.5));
            tank.position + direction * self.arena.free_distance(tank.position, direction, self.rules.sight)
        });
        std::iter::once(tank.position).chain(rim).collect()
    }

    pub(super) fn draw_scenery(&self) -> Value {
        json!({
            "size": self.arena.size(),
            "walls": self.arena.inner_walls(),
            "tank_radius": TANK_RADIUS,
            "max_hp": self.rules.hp,
            "field_of_view": self.rules.field_of_view,
            "sight": self.rules.sight,
        })
    }
}
