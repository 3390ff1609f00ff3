use serde_json::json;

use crate::Rig;

const BRAIN: &str = r#"{ "format": 1, "world": "tank", "root": { "type": "wait" } }"#;

#[test]
fn only_its_own_page_is_answered() {
    let rig = Rig::new();
    let host = &rig.host;
    assert!(host.starts_with("127.0.0.1:"));
    let local = host.replace("127.0.0.1", "localhost");
    for (headers, status) in [
        (format!("Host: {host}\r\nOrigin: http://{host}"), 200),
        (format!("Host: {local}\r\nOrigin: http://{local}"), 200),
        (format!("Host: {host}\r\nOrigin: http://other.test"), 403),
        (format!("Host: {host}\r\nOrigin: http://127.0.0.1:1"), 403),
        (format!("Host: {host}\r\nOrigin: null"), 403),
        ("Host: other.test\r\nOrigin: http://other.test".to_owned(), 403),
        ("Host: localhost.other.test".to_owned(), 403),
    ] {
        assert_eq!(rig.ask("GET /api/library", &headers, "").0, status, "{headers}");
    }
    assert_eq!(rig.ask("GET /api/updates", &format!("Host: {host}\r\nOrigin: http://other.test"), "").0, 403);
}

#[test]
fn nothing_outside_the_folder_is_read_or_written() {
    let rig = Rig::new();
    rig.write("other.json", BRAIN);
    rig.write("inside/includer.json", r#"{ "format": 1, "include": ["../other.json"], "root": { "type": "wait" } }"#);
    let absolute = rig.outside.path().join("other.json");
    let mut names = vec!["../other.json", "sub/../../other.json", absolute.to_str().unwrap()];
    #[cfg(unix)]
    {
        use std::os::unix::fs::symlink;
        symlink(rig.outside.path(), rig.outside.path().join("inside/up")).unwrap();
        symlink(&absolute, rig.outside.path().join("inside/link.json")).unwrap();
        symlink(rig.outside.path().join("new.json"), rig.outside.path().join("inside/dangling.json")).unwrap();
        names.extend(["up/other.json", "up/new/new.json", "link.json", "dangling.json"]);
    }
    for name in names {
        rig.refuse(json!({ "do": "open", "brains": [name] }), "outside");
        rig.refuse(json!({ "do": "open", "scene": name }), "outside");
        rig.refuse(json!({ "do": "open_replay", "name": name }), "outside");
        rig.refuse(json!({ "do": "save_scene", "name": name, "overwrite": true }), "outside");
    }
    rig.refuse(json!({ "do": "open", "brains": ["includer.json"] }), "outside");
    assert_eq!(std::fs::read_to_string(absolute).unwrap(), BRAIN);
    assert_eq!(std::fs::read_dir(rig.outside.path()).unwrap().count(), 2);
}
