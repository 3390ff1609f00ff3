# The manual's games must play to their ends.
cargo build --quiet --workspace --examples
target/debug/examples/miner | grep 'home with 4 gold'
target/debug/examples/stealth | grep 'the yard is quiet: 0 weapons drawn, 0 claims held'
