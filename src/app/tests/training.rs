use std::collections::HashSet;

use serde_json::{Value, json};

use super::Tab;
use crate::analysis::Limits;
use crate::analysis::coach::puzzles::Goal;
use crate::analysis::solve::SolveResult;
use crate::api::Engine;
use crate::app::train::{Card, Task, built_in};
use crate::game::{Cell, Colour, Outcome};

const MINUTE: u64 = 60_000;

fn posed(tab: &Tab) -> Card {
    tab.app.trainer.attempt.as_ref().unwrap().card.clone()
}

fn solution_of(card: &Card) -> (Goal, &[Cell]) {
    let Task::Puzzle { goal, solution, .. } = &card.task else { panic!("it is a puzzle") };
    (*goal, solution)
}

fn solve(tab: &mut Tab) {
    for cell in solution_of(&posed(tab)).1.iter().step_by(2) {
        if tab.view("/own/attempt/state/kind") == "asking" {
            tab.pick(&cell.to_string());
        }
    }
    assert_eq!(tab.view("/own/attempt/state/kind"), "solved");
}

#[test]
fn every_built_in_puzzle_is_new_and_its_win_ends_the_game() {
    let ids: HashSet<&String> = built_in().iter().map(|(id, _)| id).collect();
    assert!(ids.len() == built_in().len() && ids.len() >= 500);
    for (_, card) in built_in() {
        let ((goal, solution), mut line) = (solution_of(card), card.line.clone());
        let solver: Colour = line.position().board().to_move;
        line.check().unwrap();
        solution.iter().for_each(|&cell| line.play(cell).unwrap());
        assert_eq!(line.position().outcome, (goal == Goal::Win).then_some(Outcome::Win(solver)));
    }
}

/// Run this after changing the puzzles. It takes some minutes.
#[test]
#[ignore = "slow"]
fn every_built_in_puzzle_has_one_solution() {
    let mut faulty = Vec::new();
    for (index, (_, card)) in built_in().iter().enumerate() {
        let ((goal, solution), mut game) = (solution_of(card), card.line.position().game);
        let mut engine = Engine::new();
        let other = engine.with_analyst(Limits::nodes(2_000_000), |analyst| {
            analyst.best_except(&game.board, &solution[..1], 1.0).best().clone()
        });
        game.play(solution[0]).unwrap();
        let result =
            engine.solve(&game, Limits::nodes(1_000_000), Default::default()).unwrap().result();
        let expected = if goal == Goal::Win { SolveResult::Loss } else { SolveResult::Unknown };
        faulty.extend((!other.score.is_loss() || result != expected).then_some(index + 1));
    }
    assert_eq!(faulty, [0; 0], "these lines are faulty");
}

#[test]
fn a_failed_puzzle_comes_back_at_growing_intervals() {
    let mut tab = Tab::new();
    let first = posed(tab.act(json!({ "show": "train" })));
    assert_eq!(tab.pick("a1").work().view("/own/attempt/state/kind"), "wrong");
    let mut waits = Vec::new();
    while let Some(wait) = tab.view("/own/comesBackIn").as_u64() {
        waits.push(wait / MINUTE);
        tab.context.now += wait - 1;
        assert_ne!(posed(tab.act(json!({ "train": "next" }))), first);
        tab.context.now += 1;
        assert_eq!(posed(tab.reload().act(json!({ "train": "next" }))), first);
        solve(&mut tab);
    }
    assert!(waits.len() == 7 && waits[0] == 10 && waits.is_sorted_by(|one, next| one < next));
}

#[test]
fn puzzles_that_are_solved_at_once_get_harder_and_do_not_come_back() {
    let mut tab = Tab::new();
    tab.act(json!({ "show": "train" }));
    for _ in 0..8 {
        solve(&mut tab);
        assert_eq!(tab.view("/own/comesBackIn"), &Value::Null);
        tab.act(json!({ "train": "next" }));
    }
    assert_eq!(posed(&tab).difficulty(), Some(3));
}

#[test]
fn a_mistake_is_posed_again_and_any_good_move_puts_it_right() {
    for good in ["g8", "k8"] {
        let mut tab = Tab::with_link("freestyle", "h8h9i8i9j8j9o15");
        tab.act(json!({ "show": "review" })).work().act(json!({ "learn": "black" }));
        while tab.view("/own/attempt/task/played") != "o15" {
            assert!(tab.act(json!({ "train": "next" })).view("/own/lesson").is_object());
        }
        assert_eq!(tab.pick("c3").work().view("/own/attempt/state/loses"), true);
        assert_eq!(tab.pick(good).work().view("/own/attempt/state/kind"), "solved");
        tab.context.now += 10 * MINUTE;
        tab.reload().act(json!({ "train": "next" }));
        assert_eq!(tab.view("/own/attempt/task/played"), "o15");
    }
}
