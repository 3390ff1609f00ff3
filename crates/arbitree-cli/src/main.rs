//! The `arbitree` command, with the bundled worlds.

use std::process::ExitCode;

fn main() -> ExitCode {
    arbitree_cli::run(std::env::args_os(), arbitree_worlds::Worlds::bundled()).into()
}
