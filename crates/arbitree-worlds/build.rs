//! Makes a release build notice new files in `assets/`. A debug build reads that folder at run time.

fn main() {
    let embeds = std::env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_none();
    println!("cargo::rerun-if-changed={}", if embeds { "assets" } else { "build.rs" });
}
