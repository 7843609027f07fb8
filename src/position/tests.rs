//! Tests of the incremental position against slow reference implementations, on seeded random
//! boards under every rule.

use super::*;
use crate::game::referee;
use crate::game::samples::{board_of, move_loses_within, move_wins_within, picture, random_board};
use crate::util::Random;

/// A worth table with random values for every code, so that a stale shape changes the sums.
fn arbitrary_table(rule: Rule) -> WorthTable {
    WorthTable::new(rule, |owner, mover, code| {
        let bits =
            Random::new((code.index() * 4 + owner as usize * 2 + mover as usize) as u64).next();
        Contribution { value: bits as i16 % Contribution::MAX_VALUE, policy: (bits >> 57) as u8 }
    })
}

fn for_each_rule(seed: u64, check: impl Fn(Rule, &WorthTable, &mut Random)) {
    for rule in Rule::ALL {
        check(rule, &arbitrary_table(rule), &mut Random::new(seed));
    }
}

#[test]
fn playing_and_undoing_agree_with_a_rebuild() {
    for_each_rule(1, |rule, table, random| {
        for _ in 0..25 {
            let mut board = random_board(random, rule, 22, 20);
            let mut position = Position::new(&board, table);
            for _ in 0..200 {
                let free: Vec<Cell> = board.free_cells().collect();
                match random.pick(&free) {
                    Some(cell) if position.ply() == 0 || random.percent_chance(70) => {
                        let key = position.key_after(cell);
                        position.play(cell);
                        board.play(cell);
                        assert_eq!(position.key(), key);
                    }
                    _ => {
                        position.undo();
                        board.undo();
                    }
                }
                let rebuilt = Position::new(&board, table);
                assert_eq!(position.summary, rebuilt.summary);
                assert!(
                    position.lines == rebuilt.lines
                        && position.cells.worths == rebuilt.cells.worths
                        && position.cells.potentials == rebuilt.cells.potentials
                );
                assert!(position.cells.threats == rebuilt.cells.threats);
                assert!(position.cells.policies == rebuilt.cells.policies);
                assert_eq!(position.free_cells(), board.free_cells().collect());
                for cell in board.free_cells() {
                    assert_eq!(position.lines_through(cell), rebuilt.lines_through(cell));
                }
            }
        }
    });
}

#[test]
fn the_tension_counts_the_cells_that_threaten_and_build() {
    let table = arbitrary_table(Rule::Freestyle);
    let tension = |moves: &str| Position::new(&board_of(moves), &table).tension();
    assert_eq!(tension("15 freestyle h8a1"), 0);
    // Of the cells that make a three of h8 and i8, only g8 and j8 share a line with j11.
    assert_eq!(tension("15 freestyle h8a1i8o1j11a15"), 2);
}

#[test]
fn threats_in_line_agree_with_a_walk_along_the_line() {
    for_each_rule(5, |rule, table, random| {
        for _ in 0..25 {
            let board = random_board(random, rule, 22, 40);
            let position = Position::new(&board, table);
            for (cell, direction) in board.free_cells().flat_map(|c| Direction::ALL.map(|d| (c, d)))
            {
                let (dx, dy) = direction.step();
                let is_in_line = |other: &Cell| {
                    let offset =
                        (other.x() as i32 - cell.x() as i32, other.y() as i32 - cell.y() as i32);
                    (-4..=4).any(|steps| steps != 0 && offset == (steps * dx, steps * dy))
                };
                let others: Vec<Cell> = board.free_cells().filter(is_in_line).collect();
                let walked = ByColour::from_fn(|colour| {
                    others
                        .iter()
                        .fold(Threats(0), |all, &other| all | position.threats_at(other, colour))
                });
                assert_eq!(
                    position.threats_in_line_with(cell)[direction as usize],
                    walked,
                    "{cell} {board:?}"
                );
            }
        }
    });
}

#[test]
fn fives_and_bans_agree_with_the_referee() {
    for_each_rule(2, |rule, table, random| {
        let (mut fives, mut bans, mut false_bans) = (0, 0, 0);
        for _ in 0..if rule == Rule::Renju { 3000 } else { 400 } {
            let mut board = random_board(random, rule, 15, 70);
            // Removing most white stones leaves dense black shapes, where bans are hardest to
            // judge.
            for cell in board.moves().to_vec() {
                if board.holds(cell, Colour::White) && random.percent_chance(70) {
                    board.lift(cell);
                }
            }
            let mut position = Position::new(&board, table);
            for cell in board.free_cells() {
                let threats = position.threats_at(cell, board.to_move);
                let (five, ban) = (referee::winning_line(&board, cell), referee::ban(&board, cell));
                assert_eq!(threats.has(Threats::FIVE), five.is_some(), "{cell} {board:?}");
                assert_eq!(position.is_banned(cell), ban.is_some(), "{cell} {board:?}");
                fives += usize::from(five.is_some());
                bans += usize::from(ban.is_some());
                false_bans += usize::from(ban.is_none() && threats.has(Threats::SUSPECT));
            }
        }
        assert!(fives > 30 && (rule != Rule::Renju || (bans > 1000 && false_bans > 50)));
    });
}

/// Whether the side to move wins within `plies`. It tries every defence, but attacks only with
/// fours and open threes. It finds those from the shapes, and plays them out to check them.
fn threats_win(position: &mut Position, plies: usize) -> bool {
    let mover = position.to_move();
    if position.threats(mover).has(Threats::FIVE) {
        return true;
    }
    let weakest = if plies >= 5 { Pattern::NarrowThree } else { Pattern::Four };
    plies >= 3
        && position.free_cells().iter().any(|cell| {
            let is_forcing = position.shape(cell, mover).best() >= weakest;
            is_forcing && !position.is_banned(cell) && threats_win_with(position, cell, plies)
        })
}

/// Whether a move on `cell` wins within `plies` against every reply.
fn threats_win_with(position: &mut Position, cell: Cell, plies: usize) -> bool {
    position.play(cell);
    let wins = !position.is_full()
        && position.free_cells().iter().all(|reply| loses(position, reply, plies - 1));
    position.undo();
    wins
}

/// Whether a move on `cell` loses within `plies`.
fn loses(position: &mut Position, cell: Cell, plies: usize) -> bool {
    if position.threats_at(cell, position.to_move()).has(Threats::FIVE) {
        return false;
    }
    if position.is_banned(cell) {
        return true;
    }
    position.play(cell);
    let loses = (1..plies).step_by(2).any(|sooner| threats_win(position, sooner));
    position.undo();
    loses
}

#[test]
fn quick_wins_are_real() {
    for_each_rule(3, |rule, table, random| {
        let mut seen = [0; 6];
        for _ in 0..4000 {
            let board = random_board(random, rule, 11, 60);
            let mut position = Position::new(&board, table);
            let Some(win) = position.quick_win() else { continue };
            seen[win.plies()] += 1;
            for cell in position.first_moves(win).iter() {
                let is_real = match win.plies() {
                    5 => threats_win_with(&mut position, cell, 5),
                    plies => move_wins_within(&board, cell, plies),
                };
                assert!(is_real && referee::is_legal(&board, cell), "{win:?} {cell} {board:?}");
            }
        }
        assert!(seen[1] > 20 && seen[3] > 20 && seen[5] > 20, "{rule}: {seen:?}");
    });
}

#[test]
fn every_move_outside_the_duty_loses() {
    for_each_rule(4, |rule, table, random| {
        const EACH_KIND: usize = 25;
        let mut seen = [0; 7];
        while [2, 4, 6].into_iter().any(|plies| seen[plies] < EACH_KIND) {
            let board = random_board(random, rule, 11, 60);
            let mut position = Position::new(&board, table);
            let Duty::Defend { moves, or_lose_in } = position.duty() else { continue };
            if position.threats(board.to_move).has(Threats::FIVE) || seen[or_lose_in] == EACH_KIND {
                continue;
            }
            seen[or_lose_in] += 1;
            for cell in referee::legal_moves(&board) {
                let is_listed = moves.contains(cell);
                if or_lose_in == 2 {
                    assert_eq!(move_loses_within(&board, cell, 2), !is_listed, "{cell} {board:?}");
                } else {
                    assert!(
                        is_listed || loses(&mut position, cell, or_lose_in),
                        "{cell} {board:?}"
                    );
                }
            }
            assert!(moves.iter().all(|cell| board.is_free(cell)));
        }
    });
}

/// Asserts that the duty of Black, who is to move, is exactly the marked cells.
#[track_caller]
fn assert_duty(rule: Rule, rows: &str) {
    let (board, marks) = picture(rule, rows);
    let table = arbitrary_table(rule);
    let Duty::Defend { moves, .. } = Position::new(&board, &table).duty() else {
        panic!("no duty")
    };
    assert_eq!(moves.iter().collect::<Vec<_>>(), marks);
}

#[test]
fn an_open_three_leaves_only_its_true_defences() {
    assert_duty(Rule::Freestyle, "..*OOO*..");
    assert_duty(Rule::Freestyle, "X*OOO**..");
    assert_duty(Rule::Freestyle, ".*OO*O*..");
    assert_duty(Rule::Standard, "O.*OOO**.");
}

#[test]
fn a_caro_four_may_be_stopped_from_beyond_its_end() {
    assert_duty(Rule::Freestyle, "XOOOO*...");
    assert_duty(Rule::Caro, "XOOOO**..");
    assert_duty(Rule::Caro, "OOOO*....");
    assert_duty(Rule::Caro, ".*OOOO.X.");
}

#[test]
fn a_four_three_may_be_met_by_preparing_a_counter_four() {
    // White threatens e3. Black's block on f3 makes a four if the f-file gets one more stone.
    assert_duty(
        Rule::Freestyle,
        ".....*...
         ....**...
         XOOO**...
         ....OX...
         ....OX...
         ....**...
         .....*...
         .........",
    );
}

#[test]
fn codes_number_the_unordered_shapes() {
    assert!(Code::all().map(|patterns| Code::of(patterns).index()).eq(0..Code::COUNT));
    let [a, b, c, d] = [Pattern::Four, Pattern::Dead, Pattern::OpenTwo, Pattern::ClosedOne];
    assert_eq!(Code::of([a, b, c, d]), Code::of([c, a, d, b]));
}
