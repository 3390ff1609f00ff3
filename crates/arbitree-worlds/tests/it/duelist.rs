use arbitree_worlds::Worlds;

#[test]
fn the_robocode_tree_beats_the_rookie_in_the_open() {
    let worlds = Worlds::bundled();
    let brains = ["duelist", "rookie"].map(|name| worlds.brain(name).unwrap());
    let mut lineup = worlds.lineup(&worlds.scene("open").unwrap(), brains).unwrap();
    let wins = (0..20).filter(|&seed| {
        lineup.seed = seed;
        lineup.start().unwrap().run().winners == [0]
    });
    assert!(wins.count() >= 14);
}
