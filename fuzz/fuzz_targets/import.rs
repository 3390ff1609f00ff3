#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    arbitree_fuzz::load(if text.contains("BehaviorType") { "agent.json" } else { "tree.bt" }, text);
});
