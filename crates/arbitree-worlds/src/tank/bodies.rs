//! Where all tanks and bullets are, packed so that a tank in a crowd can sift them four at a time.

use glam::DVec2;
use wide::f32x4;

const LANES: usize = 4;
/// How many bodies are sifted into the bits of one word.
const WORD: usize = u64::BITS as usize;
/// Far more than the rounding of single precision, anywhere in the largest arena.
const SLACK: f64 = 0.01;

#[derive(Clone, Debug, Default)]
pub(super) struct Bodies {
    /// The `x` and the `y` of four at a time. A place with no body holds NaN, which is in no wedge.
    places: Vec<[[f32; LANES]; 2]>,
    /// The cell of the arena's shadows that holds each.
    pub cells: Vec<u16>,
}

impl Bodies {
    pub fn clear(&mut self) {
        self.places.clear();
        self.cells.clear();
    }

    /// Adds one under the next index. One that is not `there` is never found.
    pub fn push(&mut self, position: DVec2, cell: u16, there: bool) {
        let index = self.cells.len();
        self.cells.push(cell);
        self.places.resize(index / LANES + 1, [[f32::NAN; LANES]; 2]);
        if there {
            let [x, y] = &mut self.places[index / LANES];
            (x[index % LANES], y[index % LANES]) = (position.x as f32, position.y as f32);
        }
    }

    /// The bodies in the wedge from `eye` about a unit `direction`, and perhaps some at its edge, a word at a time.
    /// `half` is the unit vector of half the wedge's angle.
    #[inline(always)]
    pub fn in_wedge(&self, eye: DVec2, direction: DVec2, half: DVec2) -> impl Iterator<Item = Picks> {
        let splat = |value: f64| f32x4::splat(value as f32);
        let measure = |axis: DVec2, slack: f64| [axis.x, axis.y, slack - axis.dot(eye)].map(splat);
        let (ahead, aside, cosine) =
            (measure(direction * half.y, SLACK), measure(direction.perp(), 0.0), splat(half.x));
        let sift = move |bits: u64, place: &[[f32; LANES]; 2]| {
            let along =
                |[x, y, start]: [f32x4; 3]| x * f32x4::from_array(place[0]) + y * f32x4::from_array(place[1]) + start;
            bits << LANES | u64::from((along(aside).abs() * cosine).simd_le(along(ahead)).to_bitmask())
        };
        let words = self.places.chunks(WORD / LANES).enumerate();
        words.map(move |(word, places)| Picks { first: word * WORD, bits: places.iter().rfold(0, sift) })
    }
}

/// Indices that have passed some tests, as bits. Gathering answers this way spares an unpredictable branch for each.
#[derive(Clone, Copy)]
pub(super) struct Picks {
    first: usize,
    bits: u64,
}

impl Picks {
    #[inline(always)]
    pub fn narrow(self, test: impl Fn(usize) -> bool) -> Self {
        Self { bits: self.fold(0, |bits, pick| bits | u64::from(test(pick)) << (pick - self.first)), ..self }
    }
}

impl Iterator for Picks {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lowest = (self.bits != 0).then(|| self.first + self.bits.trailing_zeros() as usize);
        self.bits &= self.bits.wrapping_sub(1);
        lowest
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg32;

    use super::*;

    #[test]
    fn finds_all_that_are_in_a_wedge_of_any_width_and_few_others() {
        let mut rng = Pcg32::seed_from_u64(1);
        for _ in 0..200 {
            let (heading, half) = (rng.random_range(-3.2..3.2), rng.random_range(0.0..std::f64::consts::PI));
            let mut point = || DVec2::new(rng.random_range(0.0..500.0), rng.random_range(0.0..500.0));
            let (eye, direction) = (point(), DVec2::from_angle(heading));
            let mut points: Vec<_> = (0..140).map(|_| point()).collect();
            points.extend([-half, half].map(|edge| eye + 300.0 * DVec2::from_angle(heading + edge)));
            let mut bodies = Bodies::default();
            points.iter().enumerate().for_each(|(index, point)| bodies.push(*point, 0, index != 7));
            let found: Vec<_> = bodies.in_wedge(eye, direction, DVec2::from_angle(half)).flatten().collect();
            for (index, point) in points.iter().enumerate() {
                let outside = direction.angle_to(*point - eye).abs() - half;
                if index == 7 || outside > 0.01 {
                    assert!(!found.contains(&index), "{point} from {eye}");
                } else if outside < 1e-9 {
                    assert!(found.contains(&index), "{point} from {eye}");
                }
            }
        }
    }
}
