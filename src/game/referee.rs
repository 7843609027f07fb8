//! Judges wins and renju's forbidden moves by counting stones. This is the slow reference that the
//! search's pattern tables are tested against.

use std::fmt;

use super::{Board, Cell, Colour, Direction, Stone};

/// Why Black may not play a cell in renju.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ban {
    /// It would make six or more in a row.
    Overline,
    /// It would make two fours at once.
    DoubleFour,
    /// It would make two open threes at once.
    DoubleThree,
}

impl fmt::Display for Ban {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::Overline => "overline",
            Self::DoubleFour => "double four",
            Self::DoubleThree => "double three",
        })
    }
}

/// The winning run that the side to move would make on a free cell.
pub fn winning_line(board: &Board, cell: Cell) -> Option<Vec<Cell>> {
    let mover = board.to_move;
    let mut runs = Direction::ALL.into_iter().map(|way| Run::through(board, cell, way, mover));
    runs.find(|run| run.wins(board, mover)).map(Run::cells)
}

/// A winning run that already stands on the board, and its owner. If both colours have one, the
/// owner is the side that moved last.
pub fn standing_five(board: &Board) -> Option<(Colour, Vec<Cell>)> {
    let colours = [!board.to_move, board.to_move];
    colours.into_iter().find_map(|colour| Some((colour, winning_run(board, colour)?.cells())))
}

/// Whether one colour has a winning run on the board.
#[cfg(any(feature = "tools", test))]
pub fn has_five(board: &Board, colour: Colour) -> bool {
    winning_run(board, colour).is_some()
}

fn winning_run(board: &Board, colour: Colour) -> Option<Run> {
    let runs = |cell: Cell| Direction::ALL.map(|way| Run::through(board, cell, way, colour));
    board.stones_of(colour).flat_map(runs).find(|run| run.wins(board, colour))
}

/// The reason why the side to move may not play a free cell, if there is one.
pub fn ban(board: &Board, cell: Cell) -> Option<Ban> {
    board.rule.has_bans(board.to_move).then(|| black_ban(&mut board.clone(), cell))?
}

pub fn is_legal(board: &Board, cell: Cell) -> bool {
    board.is_free(cell) && ban(board, cell).is_none()
}

pub fn legal_moves(board: &Board) -> impl Iterator<Item = Cell> {
    board.size().cells().filter(|&cell| is_legal(board, cell))
}

/// The free cells that the side to move may not play.
pub fn banned_cells(board: &Board) -> impl Iterator<Item = Cell> {
    board.free_cells().filter(|&cell| ban(board, cell).is_some())
}

/// The cells on which the side to move makes five.
pub fn fives(board: &Board) -> impl Iterator<Item = Cell> {
    board.free_cells().filter(|&cell| winning_line(board, cell).is_some())
}

/// The cell where the opponent threatens five, if there is exactly one and it is banned for the
/// side to move.
pub fn banned_block(board: &Board) -> Option<Cell> {
    let [five] = fives(&board.passed()).collect::<Vec<_>>()[..] else { return None };
    ban(board, five).map(|_| five)
}

/// Whether either side has a five to make, so that the next move is forced.
pub fn is_forced(board: &Board) -> bool {
    fives(board).next().is_some() || fives(&board.passed()).next().is_some()
}

/// Whether a black stone on a free cell makes threes on two lines, even if they are false.
pub fn makes_two_threes(board: &Board, cell: Cell) -> bool {
    with_black_stone(&mut board.clone(), cell, |board| {
        let has_three = |&direction: &Direction| !growths(board, cell, direction).is_empty();
        Direction::ALL.into_iter().filter(has_three).count() >= 2
    })
}

/// The free cells that the judging of Black's ban on a free cell looks at. A stone anywhere else
/// leaves the verdict as it is.
pub fn cells_deciding_ban(board: &Board, cell: Cell) -> Vec<Cell> {
    let mut deciding: Vec<Cell> = cells_in_line_with(board, cell).collect();
    with_black_stone(&mut board.clone(), cell, |board| {
        for direction in Direction::ALL {
            for growth in growths(board, cell, direction) {
                deciding.extend(cells_deciding_ban(board, growth));
            }
        }
    });
    deciding
}

/// The free cells within five steps of a cell along its lines, itself included.
pub fn cells_in_line_with(board: &Board, cell: Cell) -> impl Iterator<Item = Cell> {
    let line = move |way| (-5..=5).filter_map(move |steps| board.size().along(cell, way, steps));
    Direction::ALL.into_iter().flat_map(line).filter(|&other| board.is_free(other))
}

/// The unbroken line that a stone on `origin` is or would be part of.
#[derive(Clone, Copy)]
struct Run {
    origin: Cell,
    direction: Direction,
    /// Steps from the origin to the first stone, and to the last.
    first: i32,
    last: i32,
}

impl Run {
    fn through(board: &Board, origin: Cell, direction: Direction, colour: Colour) -> Self {
        let own = |steps: i32| {
            board.size().along(origin, direction, steps).is_some_and(|at| board.holds(at, colour))
        };
        let first = -((1..).take_while(|&steps| own(-steps)).count() as i32);
        let last = (1..).take_while(|&steps| own(steps)).count() as i32;
        Self { origin, direction, first, last }
    }

    fn length(self) -> usize {
        (self.last - self.first + 1) as usize
    }

    fn covers(self, steps: i32) -> bool {
        (self.first..=self.last).contains(&steps)
    }

    fn cells(self) -> Vec<Cell> {
        (self.first..=self.last).map(|steps| self.origin.along(self.direction, steps)).collect()
    }

    fn wins(self, board: &Board, colour: Colour) -> bool {
        let hemmed_in = [self.first - 1, self.last + 1].into_iter().all(|steps| {
            let end = board.size().along(self.origin, self.direction, steps);
            end.is_some_and(|end| board.holds(end, !colour))
        });
        board.rule.run_wins(colour, self.length(), hemmed_in)
    }
}

fn black_run_lengths(board: &Board, cell: Cell) -> [usize; 4] {
    Direction::ALL.map(|direction| Run::through(board, cell, direction, Colour::Black).length())
}

/// Applies renju's bans to a black stone on a free cell. A move that makes five is always allowed.
fn black_ban(board: &mut Board, cell: Cell) -> Option<Ban> {
    let lengths = black_run_lengths(board, cell);
    if lengths.contains(&5) {
        return None;
    }
    if lengths.iter().any(|&length| length > 5) {
        return Some(Ban::Overline);
    }
    with_black_stone(board, cell, |board| {
        let lines = Direction::ALL.into_iter();
        if lines.clone().map(|direction| fours(board, cell, direction)).sum::<usize>() >= 2 {
            return Some(Ban::DoubleFour);
        }
        let threes = lines.filter(|&direction| has_real_three(board, cell, direction)).count();
        (threes >= 2).then_some(Ban::DoubleThree)
    })
}

fn with_black_stone<T>(board: &mut Board, cell: Cell, look: impl FnOnce(&mut Board) -> T) -> T {
    board.put(cell, Stone::Live(Colour::Black));
    let seen = look(board);
    board.lift(cell);
    seen
}

/// The free cells on a line that could share a five with `cell`, and the steps to each.
fn free_neighbours(board: &Board, cell: Cell, direction: Direction) -> Vec<(i32, Cell)> {
    let neighbour = |steps: i32| Some((steps, board.size().along(cell, direction, steps)?));
    (-4..=4).filter_map(neighbour).filter(|&(_, other)| board.is_free(other)).collect()
}

/// Finds the free cells on a line that would complete an exact five with the black stone on `cell`.
/// Each is returned as its number of steps from `cell`.
fn completions(board: &Board, cell: Cell, direction: Direction) -> Vec<i32> {
    let completes = |&(steps, other): &(i32, Cell)| {
        let run = Run::through(board, other, direction, Colour::Black);
        run.length() == 5 && run.covers(-steps)
    };
    let neighbours = free_neighbours(board, cell, direction).into_iter();
    neighbours.filter(completes).map(|(steps, _)| steps).collect()
}

/// Whether the cells that complete a five are the two ends of four stones in a row.
fn is_straight_four(completions: &[i32]) -> bool {
    matches!(completions, [first, last] if last - first == 5)
}

/// Counts the fours through `cell` on one line. A straight four can be completed at either end, but
/// counts once.
fn fours(board: &Board, cell: Cell, direction: Direction) -> usize {
    let completions = completions(board, cell, direction);
    if is_straight_four(&completions) { 1 } else { completions.len() }
}

/// Whether a line has a three that counts towards a double three. It counts only if Black can turn
/// it into a straight four with a move that is not forbidden and does not make five.
fn has_real_three(board: &mut Board, cell: Cell, direction: Direction) -> bool {
    growths(board, cell, direction).into_iter().any(|growth| {
        !black_run_lengths(board, growth).contains(&5) && black_ban(board, growth).is_none()
    })
}

/// The free cells that would turn a three through the black stone on `cell` into a straight four.
fn growths(board: &mut Board, cell: Cell, direction: Direction) -> Vec<Cell> {
    let neighbours = free_neighbours(board, cell, direction).into_iter();
    let grows = |&(steps, other): &(i32, Cell)| {
        let run = Run::through(board, other, direction, Colour::Black);
        run.length() == 4
            && run.covers(-steps)
            && with_black_stone(board, other, |board| {
                is_straight_four(&completions(board, cell, direction))
            })
    };
    neighbours.filter(grows).map(|(_, other)| other).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rule;
    use crate::game::samples::picture;

    fn renju_ban(rows: &str) -> Option<Ban> {
        let (board, marks) = picture(Rule::Renju, rows);
        ban(&board, marks[0])
    }

    fn wins(rule: Rule, rows: &str) -> bool {
        let (board, marks) = picture(rule, rows);
        winning_line(&board, marks[0]).is_some()
    }

    #[test]
    fn each_rule_has_its_own_idea_of_a_win() {
        // In the order of `Rule::ALL`: freestyle, standard, renju, caro, caro with overlines.
        let verdicts = |row| Rule::ALL.map(|rule| wins(rule, row));
        assert_eq!(verdicts(".XX*XX."), [true; 5]);
        assert_eq!(verdicts("XX*XXO"), [true; 5], "the edge does not hem in");
        assert_eq!(verdicts("#XX*XXO"), [true; 5], "nor does a dead stone");
        assert_eq!(verdicts("O.XX*XXO"), [true; 5]);
        assert_eq!(verdicts("OXX*XXO"), [true, true, true, false, false]);
        assert_eq!(verdicts("OXXX*XXO"), [true, false, false, false, true]);
        assert_eq!(verdicts(".XX*X#."), [false; 5]);
    }

    #[test]
    fn two_fours_may_share_a_line() {
        assert_eq!(renju_ban(".X.X*X.X."), Some(Ban::DoubleFour));
        assert_eq!(renju_ban(".XX.*X.XX."), Some(Ban::DoubleFour));
        assert_eq!(renju_ban(".XXX.*.XXX."), Some(Ban::DoubleFour));
        assert_eq!(renju_ban("..XX*X..."), None);
        assert_eq!(renju_ban(".XXX*XX."), Some(Ban::Overline));
    }

    #[test]
    fn a_three_counts_only_if_it_can_become_a_straight_four() {
        let crossed_by = |row| format!("......... ......... .....X... .....X... {row} .........");
        let verdict = |row| renju_ban(&crossed_by(row));
        assert_eq!(verdict("...XX*..."), Some(Ban::DoubleThree));
        assert_eq!(verdict("..X.X*..."), Some(Ban::DoubleThree));
        assert_eq!(verdict(".O.XX*.O."), None);
        assert_eq!(verdict("X..XX*..X"), None);
        assert_eq!(verdict("..XXX*..."), None, "four and three are allowed");
    }

    #[test]
    fn a_three_is_false_if_its_growth_is_banned() {
        let rows = "
            .........
            .........
            ......X..
            ......X..
            ...X.X*..
            ...XX....
            ..X.X....
            .........
            .........";
        assert_eq!(renju_ban(rows), None);
    }

    #[test]
    fn a_five_outranks_every_ban() {
        let rows = "....X ....X ....X XXXX* ....X ....X";
        assert_eq!(renju_ban(rows), None);
        assert!(wins(Rule::Renju, rows));
    }
}
