//! Reynolds' three rules of flocking.

use glam::DVec2;

use super::Body;

/// What a body needs to know of its neighbours in order to flock, gathered in one pass over them.
///
/// ```
/// use arbitree_nav::DVec2;
/// use arbitree_nav::steer::{Body, Flockmates, SpatialIndex};
///
/// let flock = [0.0, 1.0, 50.0].map(|x| Body::new(DVec2::new(x, 0.0), 2.0, 8.0));
/// let mut index = SpatialIndex::new();
/// index.rebuild(5.0, flock.iter().map(|body| body.position));
///
/// let near = index.within(flock[0].position, 5.0).filter(|&other| other != 0);
/// let mates = Flockmates::gather(&flock[0], 2.0, near.map(|other| (flock[other].position, flock[other].velocity)));
/// assert_eq!(mates.count, 1);
/// assert!(flock[0].cohesion(&mates).is_some_and(|velocity| velocity.x > 0.0));
/// assert!(flock[0].separation(&mates).is_some_and(|velocity| velocity.x < 0.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Flockmates {
    /// How many there are.
    pub count: u32,
    /// Their mean position.
    pub center: DVec2,
    /// Their mean velocity.
    pub velocity: DVec2,
    /// The sum of pushes away from those that are too close: each is 0 at the edge of personal space, and 1 on contact.
    pub crowding: DVec2,
}

impl Flockmates {
    /// Sums up neighbours, given as position and velocity. Those nearer than `personal_space` crowd the body.
    pub fn gather(body: &Body, personal_space: f64, neighbours: impl IntoIterator<Item = (DVec2, DVec2)>) -> Self {
        let mut mates = Self::default();
        for (position, velocity) in neighbours {
            mates.count += 1;
            mates.center += position;
            mates.velocity += velocity;
            let away = body.position - position;
            if personal_space > 0.0 && away.length_squared() < personal_space * personal_space {
                mates.crowding += away.try_normalize().unwrap_or_else(|| body.forward()) - away / personal_space;
            }
        }
        let count = f64::from(mates.count.max(1));
        Self { center: mates.center / count, velocity: mates.velocity / count, ..mates }
    }
}

impl Body {
    /// Away from flockmates that are too close, and faster the closer they are. `None` if none is.
    pub fn separation(&self, mates: &Flockmates) -> Option<DVec2> {
        (mates.crowding != DVec2::ZERO).then(|| mates.crowding.clamp_length_max(1.0) * self.max_speed)
    }

    /// Full speed the way that flockmates are going. `None` if there are none, or they go nowhere.
    pub fn alignment(&self, mates: &Flockmates) -> Option<DVec2> {
        mates.velocity.try_normalize().map(|way| way * self.max_speed)
    }

    /// Toward the middle of its flockmates. `None` if there are none.
    pub fn cohesion(&self, mates: &Flockmates) -> Option<DVec2> {
        (mates.count > 0).then(|| self.seek(mates.center))
    }
}
