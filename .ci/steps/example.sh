# The manual's tiny game must play to its end.
cargo build --quiet --workspace --examples
target/debug/examples/miner | grep 'home with 4 gold'
