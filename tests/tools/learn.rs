//! The learning loop.

use std::fs;

use crate::desk::{Desk, assert_has};

const LEARN: &str =
    "learn --size 9 --games 6 --shards 2 --nodes 100 --epochs 1 --gate-games 6 --gate-nodes 100";

#[test]
fn the_loop_ends_the_same_after_interruptions_and_through_a_runner() {
    let desk = Desk::new();
    let said = desk.run(&format!("{LEARN} --generations 2 steady"));
    assert_has(&said, &["generation 2: gating match", "12 games read", "6 games, ", "positions/s"]);

    // A kill in the first generation's gate, and then one in the middle of a game's record.
    let broken = |generations: u32| {
        desk.run(&format!("{LEARN} --generations {generations} --runner sh broken"))
    };
    assert_has(&broken(1), &["0 games kept, 3 played", "3 games kept, 0 played"]);
    fs::remove_file(desk.0.path().join("broken/0001/verdict.json")).unwrap();
    fs::create_dir(desk.0.path().join("broken/0002")).unwrap();
    let shard = desk.read("steady/0002/1.games");
    desk.write("broken/0002/1.games", &shard[..30]);
    let said = broken(2);
    assert!(said.contains("generation 1: gating") && !said.contains("generation 1: training"));
    for file in ["0002/candidate.weights", "best.weights"] {
        assert!(desk.read(&format!("broken/{file}")) == desk.read(&format!("steady/{file}")));
    }
}

#[test]
fn several_sizes_share_the_games() {
    let desk = Desk::new();
    let said = desk.run(&format!("{LEARN} --size 10x8,11 --generations 1 run"));
    assert_has(&said, &["6 games read", "generation 1: gating match"]);
    // A record's width and height follow its header, seed, number and nodes.
    let size = |shard| desk.read(&format!("run/0001/{shard}.games"))[23..25].to_vec();
    assert_eq!([1, 2, 3, 4, 5, 6].map(size), [[9, 9], [10, 8], [11, 11]].repeat(2)[..]);
    assert_has(&desk.error("learn --size 15,23 other"), &["--size", "23"]);
}

#[test]
fn the_best_weights_are_the_last_that_were_promoted() {
    let desk = Desk::new();
    desk.run(&format!("{LEARN} --generations 0 run"));
    assert!(desk.read("run/best.weights") == desk.read("run/start.weights"));
    for (generation, rule, promoted) in [(1, "standard", true), (2, "caro", false)] {
        fs::create_dir(desk.0.path().join(format!("run/000{generation}"))).unwrap();
        desk.run(&format!(
            "train --network --rule {rule} --epochs 0 -o run/000{generation}/candidate.weights"
        ));
        let verdict = format!(r#"{{"pairs":[0,0,1,0,1],"promoted":{promoted},"seconds":90}}"#);
        desk.write(&format!("run/000{generation}/verdict.json"), verdict);
    }
    let said = desk.run(&format!("{LEARN} --generations 1 run"));
    assert_has(&said, &["generation 1: promoted after 2 min; 4 games, 75.0%", "2: not promoted"]);
    assert!(desk.read("run/best.weights") == desk.read("run/0001/candidate.weights"));
}

#[test]
fn the_loop_keeps_out_of_what_is_not_its_own() {
    let desk = Desk::new();
    desk.write("best.weights", "precious");
    assert_has(&desk.error("learn ."), &["holds other files"]);
    assert_eq!(desk.read("best.weights"), b"precious");
    desk.run("learn --generations 0 run");
    assert_has(&desk.error("learn --rule renju run"), &["under the rule freestyle"]);
    assert_has(&desk.error("learn --runner false run"), &["--runner false", "it failed"]);
}
