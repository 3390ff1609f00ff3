use crate::support::Folder;

#[test]
fn it_does_not_start_with_a_bad_brain_or_too_few_teams() {
    let folder = Folder::new();
    folder.write("bad.json", r#"{"format": 1, "root": {"type": "wiat"}}"#);
    let refusal = |args: &[&str]| folder.json(&[&["lab", "--port", "0", "--no-open"], args].concat(), 1);
    assert_eq!(refusal(&["bad.json"])["diagnostics"][0]["line"], 1);
    folder.write("maps/yard.json", r#"{"format": 1, "world": "tank", "seats": [{"brain": "../bad.json"}]}"#);
    assert!(refusal(&["maps/yard.json"])["error"].as_str().unwrap().contains("--folder"));
    let outside = folder.path().join("bad.json");
    assert!(refusal(&["--folder", "maps", outside.to_str().unwrap()])["error"].as_str().unwrap().contains("--folder"));
    assert!(refusal(&["missing.json"])["error"].as_str().unwrap().contains("cannot read"));
    assert!(refusal(&["sniper", "rookie", "--teams", "a"])["error"].as_str().unwrap().contains("number of teams"));
}
