//! The prover's trees must pass the checker, and the checker must agree with its slow twin on them
//! once they are spoilt.

use super::{Proof, Solution, SolveOptions, solve};
use crate::analysis::{Analyst, Limits};
use crate::game::samples::{board_of, random_board};
use crate::game::{Board, Cell, Colour, Ending, Rule, Stone, Symmetry};
use crate::record::proof::{Scope, check, wins_slowly};
use crate::record::{Builder, NodeId, Play, Setting, Tree, Visit};
use crate::search::Unobserved;
use crate::search::prover::Prover;
use crate::util::Random;

/// A freestyle opening that White wins, with quiet moves.
const QUIET_WIN: &str = "15 freestyle h8h9i8g8i9g7j7";

fn solved_by(prover: &Prover, board: &Board, nodes: u64, threads: usize) -> Solution {
    let mut engine = crate::system::engine();
    engine.threads = threads;
    let analyst = &mut Analyst {
        engine: &mut engine,
        limits: Limits::nodes(nodes),
        observer: &mut Unobserved,
    };
    solve(analyst, prover, board, SolveOptions::default(), &mut |_| {})
}

fn proof_of(board: &Board, nodes: u64) -> Option<Proof> {
    solved_by(&Prover::new(usize::MAX), board, nodes, 1).proof
}

fn tree_of(proof: &Proof) -> Tree {
    proof.tree(proof.board.moves().len(), Symmetry::IDENTITY).unwrap().0
}

fn holes_in(tree: &Tree, start: NodeId, winner: Option<Colour>) -> usize {
    let findings = check(tree, Scope { start, winner, includes_searched: true }, 1).unwrap();
    assert!(findings.claims > 0);
    findings.hole_count
}

/// Proofs of random positions on small boards, under each rule in turn.
fn random_proofs(seed: u64) -> impl Iterator<Item = Proof> {
    let mut random = Random::new(seed);
    Rule::ALL.into_iter().cycle().map(move |rule| {
        loop {
            let board = random_board(&mut random, rule, 9, 50);
            let is_plain = board.moves().iter().all(|&it| board.stone(it) != Some(Stone::Dead));
            let proof = (is_plain && !board.is_full()).then(|| proof_of(&board, 3000)).flatten();
            if let Some(proof) = proof.filter(|proof| (5..400).contains(&proof.plan.size())) {
                break proof;
            }
        }
    })
}

/// A copy of a tree that starts with a set-up, with one thing changed at random.
fn spoilt(tree: &Tree, random: &mut Random) -> Tree {
    let nodes: Vec<NodeId> = tree.node_ids().skip(2).collect();
    let (victim, kind) = (random.pick(&nodes).unwrap(), random.below(4));
    let start = tree.board_after(&tree.main_path()[..1]);
    let near = |cell: &Cell| start.moves().iter().any(|stone| stone.gaps(*cell).0 <= 2);
    let free: Vec<Cell> = start.free_cells().filter(near).collect();
    let cell = random.pick(&free).unwrap();
    let rule = if kind == 3 { random.pick(&Rule::ALL).unwrap() } else { tree.rule() };
    let (mut builder, mut walk) = (Builder::new(Setting::certain(tree.size(), rule)), tree.walk());
    while let Some(visit) = walk.next() {
        let Visit::Enter(id) = visit else { continue };
        builder.back_to(walk.path().len() - 1);
        let play = match tree.play(id) {
            Play::SetUp(set_up) => {
                let mut set_up = tree.set_up(set_up).clone();
                set_up.cells.extend((kind == 2).then(|| (cell, random.pick(&Colour::BOTH))));
                builder.tree.play_of(set_up).unwrap()
            }
            _ if id == victim && kind == 0 => {
                walk.skip_children();
                continue;
            }
            _ if id == victim && kind == 1 => Play::Stone(cell),
            play => play,
        };
        builder.descend(play).unwrap();
    }
    builder.tree
}

/// Spoils a proof, and returns whether the checker still accepts it. The slow twin has to agree.
fn survives_spoiling(proof: &Proof, random: &mut Random) -> bool {
    let tree = spoilt(&tree_of(proof), random);
    let path = &tree.main_path()[..1];
    let scope = Scope { start: path[0], winner: Some(proof.winner), includes_searched: true };
    let is_accepted = check(&tree, scope, 1).unwrap().failed_claims == 0;
    let is_proof = wins_slowly(&tree, &tree.board_after(path), proof.winner);
    assert_eq!(is_accepted, is_proof, "{}", tree.to_sgf());
    is_accepted
}

#[test]
fn every_proof_checks_and_its_lines_end_the_game() {
    for proof in random_proofs(1).take(150) {
        let tree = tree_of(&proof);
        assert_eq!(holes_in(&tree, NodeId::ROOT, None), 0, "{}", tree.to_sgf());
        assert!(wins_slowly(&tree, &proof.board, proof.winner), "{}", tree.to_sgf());
        let (mut board, line) = (proof.board.clone(), proof.main_line());
        let ending =
            line.moves.iter().map(|&it| Ending::after_playing(&mut board, it)).last().unwrap();
        assert_eq!(ending.outcome(&board), Some(crate::game::Outcome::Win(proof.winner)));
        assert!(line.moves.len() <= line.score.plies_to_end().unwrap());
    }
}

#[test]
fn a_spoilt_proof_is_rejected_unless_it_still_wins() {
    let (mut random, mut verdicts) = (Random::new(2), [0; 2]);
    for proof in random_proofs(2).take(100) {
        (0..5).for_each(|_| verdicts[usize::from(survives_spoiling(&proof, &mut random))] += 1);
    }
    assert!(verdicts.iter().all(|&count| count > 100), "{verdicts:?}");
}

/// `FIVEFOLD_POSITIONS` names a file whose lines have a size, a rule and moves.
#[test]
#[ignore = "it needs a file of positions, and takes minutes"]
fn spoilt_proofs_of_a_file() {
    let text = std::fs::read_to_string(std::env::var("FIVEFOLD_POSITIONS").unwrap()).unwrap();
    let boards = text.lines().filter(|line| !line.starts_with('#')).map(board_of);
    let proofs = boards.filter_map(|board| proof_of(&board, 100_000));
    let small: Vec<Proof> =
        proofs.filter(|proof| proof.plan.size() < 300 && proof.plan.order() < 2).collect();
    let mut random = Random::new(3);
    let spoil = |proof: &&Proof| survives_spoiling(proof, &mut random);
    let accepted = small.iter().cycle().take(1000).filter(spoil).count();
    assert!(accepted < 1000);
    let summary = format!("{accepted} of 1000 spoilt copies of {} proofs still win\n", small.len());
    std::io::Write::write_all(&mut std::io::stdout(), summary.as_bytes()).unwrap();
}

#[test]
fn quiet_moves_are_proved_on_several_threads_and_in_little_memory() {
    for (bytes, threads) in [(usize::MAX, 3), (4 << 20, 1)] {
        let solution = solved_by(&Prover::new(bytes), &board_of(QUIET_WIN), 3_000_000, threads);
        let proof = solution.proof.unwrap();
        assert!(proof.plan.order() >= 2);
        assert_eq!(holes_in(&tree_of(&proof), NodeId::ROOT, None), 0);
    }
}

#[cfg(feature = "tools")]
#[test]
fn short_runs_add_up_through_checkpoints() {
    let board = board_of("15 freestyle h8f10f7e5");
    let mut saved = Prover::new(usize::MAX).to_bytes(&board);
    let mut run = || {
        let mut prover = Prover::new(usize::MAX);
        prover.load(&saved, &board).unwrap();
        let proof = solved_by(&prover, &board, 60_000, 1).proof;
        saved = prover.to_bytes(&board);
        proof
    };
    assert!(run().is_none());
    let proof = (0..20).find_map(|_| run()).unwrap();
    assert_eq!(holes_in(&tree_of(&proof), NodeId::ROOT, None), 0);
    for length in [0, 4, 9, saved.len() - 1] {
        assert!(Prover::new(usize::MAX).load(&saved[..length], &board).is_err());
    }
    assert!(Prover::new(usize::MAX).load(&saved, &board_of(QUIET_WIN)).is_err());
}
