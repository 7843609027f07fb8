//! Random actions on every screen, with reloads in between.

use serde_json::{Value, json};

use super::Tab;
use crate::util::Random;

/// An action, and whether it may change what is stored.
fn random_action(tab: &Tab, random: &mut Random) -> (Value, bool) {
    let cell = format!("{}{}", char::from(b'd' + random.below(6) as u8), 4 + random.below(6));
    let screen = tab.view("/screen");
    let edits_by_tap = tab.view("/whatIf").is_null() && (screen == "play" || screen == "analyse");
    let mut one_of = |names: &[&'static str]| random.pick(names).unwrap();
    let (rule, size) = (one_of(&["renju", "caro", "freestyle"]), one_of(&["9", "15", "20x15"]));
    let edits = [
        json!({ "edit": one_of(&["delete", "promote", "pass", "clear"]) }),
        json!({ "edit": { "comment": one_of(&["", "a ] b\\", "黑胜\nline"]) } }),
        json!({ "edit": { "toMove": one_of(&["black", "white"]) } }),
        json!({ "setBoard": { "rule": rule, "size": size } }),
        json!({ "level": one_of(&["0", "20"]) }),
        json!({ "act": one_of(&["resign", "keep", "swap", "more"]) }),
        json!("keepWhatIf"),
    ];
    let opening = one_of(&["swap", "swap2"]);
    let others = [
        json!({ "show": one_of(&["play", "analyse", "review", "train", "games", "coach"]) }),
        json!({ "show": one_of(&["play", "analyse", "review"]) }),
        json!(one_of(&["analyse", "mainLine", "playFromHere", "hint", "leaveWhatIf"])),
        json!(one_of(&["tryInstead", "showBetter", "showProof"])),
        json!({ "setUp": one_of(&["black", "white", "eraser"]) }),
        json!({ "setUp": null }),
        json!({ "train": one_of(&["next", "tryAgain", "solution", "refutation"]) }),
        json!({ "newGame": { "rule": rule, "size": size, "colour": "black", "level": "0", "openingRule": opening } }),
        json!({ "step": random.below(8) }),
        json!({ "step": random.below(3) }),
    ];
    match random.below(10) {
        0..4 => (json!({ "pick": cell }), edits_by_tap),
        4..6 => (edits[random.below(edits.len())].clone(), true),
        _ => (others[random.below(others.len())].clone(), false),
    }
}

/// Answers the jobs that are quick: the engine's moves outside an opening rule, and first looks.
fn work_a_little(tab: &mut Tab) {
    let job = tab.reply["jobs"][0]["job"].as_str().unwrap_or_default();
    if job.ends_with(r#""nodes":2000}}"#)
        || (job.contains(r#""openingRule":null"#) && job.ends_with(r#""level":"0"}}"#))
    {
        tab.work_once();
    }
}

#[test]
fn only_edits_change_what_is_stored_and_undo_restores_it() {
    let mut undone = 0;
    for seed in 0..20 {
        let (mut tab, mut random) = (Tab::new(), Random::new(seed));
        tab.open(
            Some("game.sgf"),
            "(;RU[4]SZ[15]PB[one]RE[B+R];B[ff]C[start];W[fg](;B[gg])(;B[ee]))",
        );
        for _ in 0..300 {
            let (action, is_edit) = random_action(&tab, &mut random);
            let (before, was_on) = (tab.stored(), tab.view("/screen").clone());
            let after = tab.act(action.clone()).stored();
            assert!(is_edit || after == before, "seed {seed}: {action} is no edit");
            let changed: Vec<&String> =
                before.keys().filter(|&id| after.get(id) != before.get(id)).collect();
            assert!(changed.len() <= 1, "seed {seed}: {action}");

            if random.percent_chance(20) {
                let (position, what_if) =
                    (tab.view("/position").clone(), tab.view("/whatIf").clone());
                let is_reviewed = tab.view("/screen") == "review";
                tab.reload();
                assert_eq!(tab.view("/whatIf"), &what_if, "seed {seed}");
                assert!(is_reviewed || *tab.view("/position") == position, "seed {seed}: {action}");
                assert_eq!(tab.stored(), after, "seed {seed}");
            }
            let is_typing = action["edit"]["comment"].is_string();
            if let ([id], false, true) = (&changed[..], is_typing, was_on != "review") {
                assert_eq!(
                    tab.act(json!("undo")).stored().get(*id),
                    before.get(*id),
                    "seed {seed}: {action}"
                );
                assert_eq!(tab.act(json!("redo")).stored(), after, "seed {seed}: {action}");
                undone += 1;
            }
            work_a_little(&mut tab);
        }
    }
    assert!(undone > 500, "{undone}");
}
