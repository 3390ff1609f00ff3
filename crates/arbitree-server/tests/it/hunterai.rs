use serde_json::{Value, json};

use crate::rig::Rig;

const UNITY: &str = include_str!("../fixtures/hunter-unity-step.json");
const TERMINAL: &str = include_str!("../fixtures/hunter-terminal-step.json");

/// One of HunterAI's two grid clients, in its own coordinates, sharing no code with the hunter world.
struct Client {
    unity: bool,
    size: (i32, i32),
    hunter: (i32, i32),
    rotation: i32,
    monsters: Vec<(i32, i32)>,
}

impl Client {
    fn new(unity: bool, size: (i32, i32), hunter: (i32, i32), monsters: &[(i32, i32)]) -> Self {
        Self { unity, size, hunter, rotation: 0, monsters: monsters.to_vec() }
    }

    fn inside(&self, (x, y): (i32, i32)) -> bool {
        let (left, low) = if self.unity { (-(self.size.0 / 2), -(self.size.1 / 2)) } else { (0, 0) };
        (left..left + self.size.0).contains(&x) && (low..low + self.size.1).contains(&y)
    }

    fn cell(&self, ahead: i32, aside: i32) -> (i32, i32) {
        let up = if self.unity { 1 } else { -1 };
        let (x, y) = [(0, up), (1, 0), (0, -up), (-1, 0)][self.rotation as usize / 90];
        (self.hunter.0 + x * ahead + y * aside, self.hunter.1 + y * ahead + x * aside)
    }

    fn state(&self) -> Value {
        let position = |(x, y)| if self.unity { json!({"x": x, "y": y}) } else { json!([x, y]) };
        let cone = (0..=if self.unity { 3 } else { 2 }).flat_map(|i| (-i..=i).map(move |j| self.cell(i, j)));
        let vision = cone.filter_map(|(x, y)| {
            // The terminal indexes Python lists, where -1 is the far side.
            let wrap = |at: i32, size: i32| if at < 0 && !self.unity { at + size } else { at };
            let read = (wrap(x, self.size.0), wrap(y, self.size.1));
            let content = if read == self.hunter && !self.unity { 2 } else { self.monsters.contains(&read).into() };
            self.inside(read).then(|| json!({"Position": position((x, y)), "Content": content}))
        });
        json!({
            "Vision": vision.collect::<Vec<_>>(), "MonsterCount": self.monsters.len(),
            "MapSize": {"x": self.size.0, "y": self.size.1}, "HunterPosition": position(self.hunter),
            "HunterRotation": self.rotation, "HunterProjectileDistance": 3,
        })
    }

    fn step(&mut self, rig: &Rig) -> Value {
        let headers: &[_] = if self.unity { &[("Content-Type", "application/json")] } else { &[] };
        let action = rig.raw("PUT", "/step", headers, &self.state().to_string()).ok()["action"].clone();
        match action["id"].as_str() {
            Some("move_forward") => self.hunter = self.cell(1, 0),
            Some("rotate_right") => self.rotation = (self.rotation + 90) % 360,
            Some("rotate_left") => self.rotation = (self.rotation + 270) % 360,
            Some("shoot") => {
                let hit = (1..=3).map(|i| self.cell(i, 0)).find(|cell| self.monsters.contains(cell));
                self.monsters.retain(|&monster| monster != hit.expect("a miss can crash the terminal client"));
            }
            _ => assert!(action.is_null() && self.monsters.is_empty(), "{action}"),
        }
        assert!(self.inside(self.hunter) && !self.monsters.contains(&self.hunter));
        action
    }

    fn clear(&mut self, rig: &Rig) {
        assert!((0..300).any(|_| self.step(rig).is_null()), "{:?} are left", self.monsters);
    }
}

#[test]
fn reflex_speaks_the_protocol_to_the_letter() {
    let rig = Rig::new(&["reflex"]);
    assert_eq!(rig.raw("GET", "/", &[], "").text, "pong");
    for content_type in ["application/json", "application/x-www-form-urlencoded", ""] {
        let headers: &[_] = if content_type.is_empty() { &[] } else { &[("Content-Type", content_type)] };
        let put = |path, body| rig.raw("PUT", path, headers, body).text;
        assert_eq!(put("/step", r#"{"monster_visible":false}"#), r#"{"action":null}"#);
        assert_eq!(put("/step", r#"{"monster_visible":true}"#), r#"{"action":{"id":"shoot"}}"#);
        assert_eq!(put("/step", "{}"), r#"{"action":{"id":"shoot"}}"#);
        assert_eq!([put("/init", "{}"), put("/init", "")], [r#"{"ok":true}"#; 2]);
        assert_eq!(put("/step", "{}"), r#"{"action":null}"#);
    }
}

#[test]
fn the_hunter_clears_maps_of_every_shape_in_both_dialects() {
    let rig = Rig::new(&["hunter"]);
    for (width, height) in [(10, 10), (9, 9), (7, 4), (4, 11), (1, 9), (8, 1)] {
        for unity in [true, false] {
            let (left, low) = if unity { (-(width / 2), -(height / 2)) } else { (0, 0) };
            let (right, high) = (left + width - 1, low + height - 1);
            let mut corners = vec![(left, low), (right, low), (right, high), (left, high)];
            corners.sort_unstable();
            corners.dedup();
            rig.raw("PUT", "/init", &[], "").ok();
            Client::new(unity, (width, height), (left + width / 2, low + height / 2), &corners).clear(&rig);
        }
    }
}

#[test]
fn a_monster_that_appears_where_the_hunter_has_looked_is_found() {
    let rig = Rig::new(&["hunter"]);
    let mut client = Client::new(true, (10, 10), (0, 0), &[(-5, -5), (4, 4)]);
    client.clear(&rig);
    client.monsters.push((0, 1));
    client.clear(&rig);
}

#[test]
fn the_terminals_false_cells_are_no_monsters() {
    assert_eq!(Rig::new(&["reflex"]).raw("PUT", "/step", &[], TERMINAL).text, r#"{"action":null}"#);
    let rig = Rig::new(&["hunter"]);
    for sample in [UNITY, TERMINAL] {
        let action = rig.raw("PUT", "/step", &[], sample).ok()["action"]["id"].clone();
        assert!(["move_forward", "rotate_left", "rotate_right"].contains(&action.as_str().unwrap()));
    }
}

#[test]
fn a_bad_state_is_named_and_changes_nothing() {
    let rig = Rig::new(&["hunter"]);
    assert!(rig.raw("PUT", "/step", &[], "{}").text.contains("MapSize"));
    rig.raw("PUT", "/step", &[], UNITY).ok();
    let before = rig.snapshot("default");
    let cases = [
        ("MapSize", json!({"x": 1_000_000, "y": 1_000_000})),
        ("MapSize", json!({"x": 0, "y": 5})),
        ("HunterPosition", json!({"x": 5, "y": 0})),
        ("HunterPosition", json!("middle")),
        ("HunterRotation", json!(45)),
        ("MonsterCount", json!(-1)),
        ("Vision", json!(3)),
    ];
    for (field, value) in cases {
        let mut state: Value = serde_json::from_str(UNITY).unwrap();
        state[field] = value;
        let reply = rig.call("PUT", "/step", state);
        assert!(reply.status == 400 && reply.text.contains(field), "{reply:?}");
        assert_eq!(rig.snapshot("default"), before);
    }
}

#[test]
fn a_hunters_snapshot_holds_its_map() {
    let (rig, other) = (Rig::new(&["hunter"]), Rig::new(&["hunter"]));
    let mut client = Client::new(true, (10, 10), (0, 0), &[(-5, -5), (4, 4)]);
    (0..6).for_each(|_| drop(client.step(&rig)));
    other.call("PUT", "/v1/agents/default/snapshot", rig.snapshot("default")).ok();
    while !client.monsters.is_empty() {
        assert_eq!(other.call("PUT", "/step", client.state()).ok()["action"], client.step(&rig));
    }
}

#[test]
fn any_brain_answers_with_its_action_motor_and_reads_only_what_it_declares() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("own.json");
    let brain = json!({
        "format": 1,
        "inputs": {"MapSize.x": "number", "Vision": {"list": {"Content": "number"}}},
        "motors": {"action": "text"},
        "root": {"type": "vote", "motors": {"action": "count(Vision) > MapSize.x ? 'dance' : 'sit'"}},
    });
    std::fs::write(&path, brain.to_string()).unwrap();
    let rig = Rig::new(&[path.to_str().unwrap()]);
    assert_eq!(rig.raw("PUT", "/step", &[], UNITY).text, r#"{"action":{"id":"dance"}}"#);
    rig.call("PUT", "/step", json!({"MapSize": {"x": "wide"}})).refused(400, "MapSize.x");
}
