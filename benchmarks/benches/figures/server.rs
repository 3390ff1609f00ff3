//! Agents stepped over HTTP on loopback: the time of one step, the rate in batches, and memory over a million steps.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::thread;
use std::time::Duration;

use arbitree_server::{Options, Server};
use arbitree_worlds::Worlds;
use serde_json::{Value, json};

use crate::harness::{Bench, Figure, Target, peak_heap_bytes, wall_time};

/// The Unity sample's guard: two vectors in, and a motor or host actions out.
const BRAIN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../bindings/unity/Samples~/Guard/guard.json");

pub fn run(bench: &mut Bench) {
    let server = bind();
    let url = server.url();
    let _running = server.spawn();
    single_steps(bench, &url);
    batches(bench, &url);
    memory(bench);
}

fn bind() -> Server {
    let mut options = Options::default();
    options.port = 0;
    Server::bind(Worlds::bundled(), &[BRAIN], options).unwrap()
}

fn single_steps(bench: &mut Bench, url: &str) {
    let count = bench.size(20_000, 20);
    let mut game = Game::new(url, 1);
    let path = format!("/v1/agents/{}/step", game.ids[0]);
    let ours = median_microseconds(count, || {
        game.tick += 1;
        let (reply, time) = game.post(&path, &game.step(0));
        game.check(&reply);
        time
    });
    let bare = bare_round_trip(count, game.step(0).to_string().as_bytes());
    let figure = Figure::new("one step over HTTP, median", ours, "µs");
    bench.report(figure.beside("an echo over bare TCP", bare).target(Target::AtMost(300.0)));
}

fn batches(bench: &mut Bench, url: &str) {
    let agents = bench.size(5000, 20);
    let mut game = Game::new(url, agents);
    let rounds = bench.size(100, 20);
    let time: Duration = (0..rounds).map(|_| game.step_all()).sum();
    let rate = (agents * rounds) as f64 / time.as_secs_f64();
    bench.report(Figure::new("batches of 5,000 over HTTP", rate, "steps a second").target(Target::AtLeast(200_000.0)));
}

fn memory(bench: &mut Bench) {
    let agents = bench.size(1000, 10);
    let peak_kilobytes = |rounds: usize| {
        let server = bind();
        let url = server.url();
        let (finished, stop) = tokio::sync::oneshot::channel::<()>();
        let client = thread::spawn(move || {
            let _finished = finished;
            let mut game = Game::new(&url, agents);
            for _ in 0..rounds {
                game.step_all();
            }
        });
        let heap = peak_heap_bytes(|| server.run_until(stop).unwrap());
        client.join().unwrap();
        heap as f64 / 1000.0
    };
    let (short, long) = (peak_kilobytes(bench.size(100, 2)), peak_kilobytes(bench.size(1000, 4)));
    let figure = Figure::new("the server's peak heap over 1,000,000 steps", long, "kB");
    bench.report(figure.beside("over 100,000", short).target(Target::Within(1.1)));
}

fn median_microseconds(count: usize, mut sample: impl FnMut() -> Duration) -> f64 {
    let mut times: Vec<_> = (0..count).map(|_| sample()).collect();
    times.sort_unstable();
    times[count / 2].as_secs_f64() * 1e6
}

fn bare_round_trip(count: usize, message: &[u8]) -> f64 {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut near = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    let (far, _) = listener.accept().unwrap();
    thread::spawn(move || std::io::copy(&mut &far, &mut &far));
    let mut echo = message.to_vec();
    median_microseconds(count, || {
        wall_time(|| near.write_all(message).and_then(|()| near.read_exact(&mut echo)).unwrap())
    })
}

/// A client whose intruder comes near for five ticks of every ten, so that actions keep starting and halting.
struct Game {
    http: ureq::Agent,
    url: String,
    ids: Vec<String>,
    tick: u64,
}

impl Game {
    fn new(url: &str, agents: usize) -> Self {
        let http = ureq::Agent::config_builder().proxy(None).build().new_agent();
        let mut game = Self { http, url: url.to_owned(), ids: Vec::new(), tick: 0 };
        game.ids =
            serde_json::from_value(game.post("/v1/agents", &json!({ "count": agents })).0["ids"].take()).unwrap();
        game
    }

    /// Times from the first byte sent to the last received; writing and reading the JSON is the game's work.
    fn post(&self, path: &str, body: &Value) -> (Value, Duration) {
        let (url, body, mut reply) = (format!("{}{path}", self.url), body.to_string(), Vec::new());
        let time = wall_time(|| reply = self.http.post(url).send(body).unwrap().body_mut().read_to_vec().unwrap());
        (serde_json::from_slice(&reply).unwrap(), time)
    }

    fn intruder_is_near(&self) -> bool {
        self.tick % 10 >= 5
    }

    fn step(&self, agent: usize) -> Value {
        let x = agent as f64 * 1.25;
        let gap = if self.intruder_is_near() { 2.0 } else { 20.5 };
        let inputs = json!({ "position": [x, 0.0, 3.5], "intruder": [x + gap, 0.0, 3.5] });
        json!({ "id": self.ids[agent], "tick": self.tick, "dt": 0.02, "inputs": inputs })
    }

    fn step_all(&mut self) -> Duration {
        self.tick += 1;
        let steps: Vec<_> = (0..self.ids.len()).map(|agent| self.step(agent)).collect();
        let (reply, time) = self.post("/v1/step", &json!({ "steps": steps }));
        let results = reply["results"].as_array().unwrap();
        assert_eq!(results.len(), self.ids.len());
        results.iter().for_each(|result| self.check(result));
        time
    }

    fn check(&self, result: &Value) {
        assert_eq!(result["tick"], self.tick);
        if self.intruder_is_near() {
            assert_eq!((&result["motors"]["velocity"], &result["open"]), (&json!([4.0, 0.0, 0.0]), &json!([])));
        } else {
            assert_eq!(result["open"][0]["name"], "walk_to");
        }
    }
}
