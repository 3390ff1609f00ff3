use std::net::{Ipv4Addr, Ipv6Addr, TcpListener};

use arbitree_server::{Error, Server};
use arbitree_worlds::Worlds;
use serde_json::json;

use crate::rig::{Rig, options};

#[test]
fn it_listens_on_loopback_by_every_name() {
    let rig = Rig::new(&["reflex"]);
    assert!(rig.address.ip().is_loopback());
    let ipv6 = TcpListener::bind((Ipv6Addr::LOCALHOST, 0)).is_ok().then_some("[::1]");
    for host in ["localhost", "127.0.0.1"].into_iter().chain(ipv6) {
        assert_eq!(rig.raw("GET", &format!("http://{host}:{}/", rig.address.port()), &[], "").text, "pong");
    }
    rig.raw("GET", "/", &[("Host", "localhost.example.com")], "").refused(403, "Host");
}

#[test]
fn a_port_in_use_is_named() {
    let rig = Rig::new(&["reflex"]);
    let taken = options(|options| options.port = rig.address.port());
    let error = Server::bind(Worlds::bundled(), &["reflex"], taken).err().unwrap();
    assert!(matches!(error, Error::Listen { address, .. } if address == rig.address), "{error}");
}

#[test]
fn another_address_needs_a_token() {
    let open = options(|options| options.host = Some(Ipv4Addr::UNSPECIFIED.into()));
    let error = Server::bind(Worlds::bundled(), &["reflex"], open).err().unwrap();
    assert!(error.to_string().contains("needs a token"), "{error}");
    let empty = options(|options| options.token = Some(String::new()));
    assert!(matches!(Server::bind(Worlds::bundled(), &["reflex"], empty), Err(Error::Options(_))));
}

#[test]
fn a_token_guards_both_protocols() {
    let rig = Rig::with(&["reflex"], |options| options.token = Some("sesame".into()));
    for (method, path) in [("GET", "/"), ("PUT", "/init"), ("POST", "/v1/agents")] {
        rig.raw(method, path, &[], "").refused(401, "Authorization");
        rig.raw(method, path, &[("Authorization", "Bearer sesam")], "").refused(401, "Authorization");
    }
    let headers = [("Authorization", "bearer sesame"), ("Host", "game-server:5000")];
    assert_eq!(rig.raw("GET", "/v1/agents", &headers, "").ok(), json!({"agents": []}));
}

#[test]
fn only_named_origins_may_call() {
    let page = [("Origin", "http://localhost:8080")];
    let closed = Rig::new(&["reflex"]);
    closed.raw("POST", "/v1/agents", &page, "").refused(403, "Origin");
    assert_eq!(closed.get("/v1/agents"), json!({"agents": []}));

    let rig = Rig::with(&["reflex"], |options| options.cors = vec!["http://LocalHost:8080/".into()]);
    let preflight = rig.raw("OPTIONS", "/step", &[page[0], ("Access-Control-Request-Method", "PUT")], "");
    assert!(preflight.headers["access-control-allow-methods"].to_str().unwrap().contains("PUT"));
    let reply = rig.raw("PUT", "/init", &page, "");
    assert_eq!((reply.status, reply.headers["access-control-allow-origin"].to_str().unwrap()), (200, page[0].1));
    rig.raw("PUT", "/init", &[("Origin", "http://localhost:8081")], "").refused(403, "Origin");
}
