use std::net::SocketAddr;

use arbitree_server::{Options, Running, Server};
use arbitree_worlds::Worlds;
use serde_json::{Value, json};
use ureq::http::{HeaderMap, Request};

pub const PORTER: &str = "tests/fixtures/porter.json";
pub const SQUAD: &str = "../../bindings/examples/squad.json";

pub struct Rig {
    pub address: SocketAddr,
    http: ureq::Agent,
    _running: Running,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
}

impl Reply {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.text).unwrap()
    }

    #[track_caller]
    pub fn ok(&self) -> Value {
        assert!(matches!(self.status, 200 | 201), "{self:?}");
        self.json()
    }

    #[track_caller]
    pub fn refused(&self, status: u16, field: &str) {
        assert_eq!((self.status, self.json()["field"].as_str().unwrap_or("")), (status, field), "{}", self.text);
        assert!(self.json()["error"].as_str().unwrap().starts_with(field));
    }
}

pub fn options(change: impl FnOnce(&mut Options)) -> Options {
    let mut options = Options::default();
    options.port = 0;
    change(&mut options);
    options
}

impl Rig {
    pub fn new(brains: &[&str]) -> Self {
        Self::with(brains, |_| ())
    }

    pub fn with(brains: &[&str], change: impl FnOnce(&mut Options)) -> Self {
        let server = Server::bind(Worlds::bundled(), brains, options(change)).unwrap();
        let http = ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().new_agent();
        Self { address: server.address(), http, _running: server.spawn() }
    }

    /// A server with porters of these ids.
    pub fn porters(ids: &[&str]) -> Self {
        let rig = Self::new(&[PORTER]);
        for id in ids {
            rig.call("PUT", &format!("/v1/agents/{id}"), json!({})).ok();
        }
        rig
    }

    /// Sends exactly these headers: no Content-Type is added.
    pub fn raw(&self, method: &str, path: &str, headers: &[(&str, &str)], body: &str) -> Reply {
        let url = if path.starts_with('/') { format!("http://{}{path}", self.address) } else { path.to_owned() };
        let request = Request::builder().method(method).uri(url);
        let request = headers.iter().fold(request, |request, &(name, value)| request.header(name, value));
        let response = if matches!(method, "POST" | "PUT" | "PATCH") {
            self.http.run(request.body(body.as_bytes()).unwrap())
        } else {
            self.http.run(request.body(()).unwrap())
        };
        let (head, mut body) = response.unwrap().into_parts();
        Reply { status: head.status.as_u16(), headers: head.headers, text: body.read_to_string().unwrap() }
    }

    pub fn call(&self, method: &str, path: &str, body: Value) -> Reply {
        self.raw(method, path, &[("Content-Type", "application/json")], &body.to_string())
    }

    #[track_caller]
    pub fn get(&self, path: &str) -> Value {
        self.raw("GET", path, &[], "").ok()
    }

    pub fn step(&self, id: &str, step: Value) -> Reply {
        self.call("POST", &format!("/v1/agents/{id}/step"), step)
    }

    #[track_caller]
    pub fn snapshot(&self, id: &str) -> Value {
        self.get(&format!("/v1/agents/{id}/snapshot"))
    }
}
