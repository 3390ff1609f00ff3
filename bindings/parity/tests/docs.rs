//! The pages on C and Bevy show only code that is compiled and run.

use std::fs::read_to_string;

#[test]
fn the_code_of_each_page_is_from_its_example() {
    for (page, language, example) in [("c", "c", "c/examples/sentry.c"), ("bevy", "rust", "bevy/examples/crowd.rs")] {
        let page = read_to_string(format!("../../docs/{page}.md")).unwrap();
        let example = read_to_string(format!("../{example}")).unwrap();
        let opening = format!("```{language}\n");
        let blocks: Vec<&str> = page.split(&opening).skip(1).filter_map(|rest| rest.split("```").next()).collect();
        assert!(!blocks.is_empty());
        for block in blocks {
            assert!(example.contains(block), "this is not in the example:\n{block}");
        }
    }
}
