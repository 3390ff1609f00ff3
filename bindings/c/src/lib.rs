//! The engine behind a C interface. `include/arbitree.h` is generated from this crate.

#![expect(clippy::missing_safety_doc, reason = "one rule holds for all functions, and opens the header")]

mod agent;
mod boundary;
mod brain;
mod command;

pub use self::agent::*;
pub use self::boundary::{arbitree_error, arbitree_error_field, arbitree_version};
pub use self::brain::*;
pub use self::command::*;

#[cfg(test)]
mod tests {
    use std::path::Path;

    #[test]
    fn the_header_is_current() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
        let config = cbindgen::Config::from_file(folder.join("cbindgen.toml")).unwrap();
        let header = cbindgen::Builder::new().with_config(config).with_src(folder.join("src/lib.rs")).generate();
        let changed = header.unwrap().write_to_file(folder.join("include/arbitree.h"));
        assert!(!changed, "include/arbitree.h was out of date, and has been written anew: commit it");
    }
}
