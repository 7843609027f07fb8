//! Puzzles from games. In a puzzle, every move but one is proved to lose, so the solution is unique
//! however long anyone searches.

use crate::analysis::Analyst;
use crate::analysis::review::{Habit, faces_three, forcing_win};
use crate::game::{Board, Cell, Colour, Ending, Game, Rows, referee};
use crate::record::{Property, Record};
use crate::search::prover::Prover;
use crate::search::{Pv, Request};
use crate::util::Random;

/// Shares of the limits. The first searches are short, because most positions are no puzzle.
const SEARCH_FOR_A_THREAT: f64 = 0.05;
const FIRST_LOOK: f64 = 0.1;
const SEARCH_OF_THE_OTHERS: f64 = 1.0;
const PROOF_OF_THE_WIN: f64 = 2.0;
const SEARCH_OF_THE_DEFENCE: f64 = 3.0;
const PROOF_AGAINST_THE_DEFENCE: f64 = 15.0;
/// If another move has a higher win chance after the first look, it is hardly going to be refuted.
const MOST_CHANCE_OF_THE_OTHERS: f64 = 0.15;
/// A defence has to leave a game. With a lower win chance it may only lose more slowly, and with a
/// higher one it may be a win that was not proved.
const CHANCES_OF_A_DEFENCE: std::ops::Range<f64> = 0.25..0.9;
/// The variations that one call tries, their length, and how far below the best their moves may score.
const VARIATIONS: usize = 4;
const PLIES_OF_A_VARIATION: usize = 16;
const MOST_POINTS_GIVEN_AWAY: i32 = 250;
/// The most plies that have to be seen, for each difficulty but the highest.
const PLIES_BY_DIFFICULTY: [usize; 4] = [6, 10, 16, 24];

/// What a puzzle asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    all(feature = "json", any(test, target_os = "unknown")),
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "camelCase")
)]
pub enum Goal {
    /// One move wins by force.
    Win,
    /// One move avoids a forced loss.
    Defend,
}

impl Goal {
    /// `win` or `defend`.
    pub fn name(self) -> &'static str {
        if self == Self::Win { "win" } else { "defend" }
    }
}

/// A position in which every move but one is proved to lose.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Puzzle {
    /// The position, with the solver to move.
    pub position: Game,
    /// What the one move achieves.
    pub goal: Goal,
    /// The one move. For a win, the main line follows it to the five or the foul.
    pub solution: Vec<Cell>,
    /// From 1 to 5, by how many plies have to be seen.
    pub difficulty: u8,
    /// The habit that the puzzle trains.
    pub habit: Habit,
    /// Whether the player in the game failed to find the solution.
    pub was_missed: bool,
    /// Whether the position did not occur in the game, but comes from a variation of it.
    pub is_variation: bool,
    /// The edge that the position's rows count from.
    pub(crate) rows: Rows,
}

/// What became of a try at a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    all(feature = "json", any(test, target_os = "unknown")),
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "camelCase")
)]
pub enum Try {
    /// The puzzle is done.
    Solved,
    /// The move keeps the win. The line begins with the reply that holds out longest.
    Right(Vec<Cell>),
    /// The move loses by force. The line is the opponent's win, and is empty after a foul.
    Loses(Vec<Cell>),
    /// No win was found after the move. The line begins with the best reply.
    LetsGo(Vec<Cell>),
}

impl Puzzle {
    /// The puzzle as SGF: a set-up, with the solution as its main line.
    pub fn to_sgf(&self) -> String {
        let stones = self.position.board.moves().len();
        let board =
            self.solution.iter().fold(self.position.board.clone(), |board, &it| board.after(it));
        let mut record = Record::of_game(board, Ending::Open, self.rows);
        (record.set_up, record.preset) = (stones, stones);
        let mut tree = record.to_tree();
        tree.mark_as_derived();
        tree.edit_note(tree.main_path()[0], |note| {
            note.comment = format!("{}. Difficulty {} of 5.", self.task(), self.difficulty);
            note.properties.push(vec![Property::new("GOAL", self.goal.name())]);
        });
        tree.to_sgf()
    }

    /// Such as `Black to move and win`.
    pub fn task(&self) -> String {
        format!("{} to move and {}", self.position.board.to_move, self.goal.name())
    }
}

/// The puzzles in a game, in the order of play. Of several in a row for one side, only the first is
/// kept, unless the player failed a later one.
pub fn puzzles_in(analyst: &mut Analyst, prover: &Prover, record: &Record) -> Vec<Puzzle> {
    let (mut puzzles, mut solved_before) = (Vec::new(), [None; 2]);
    for (position, played) in choices_in(record) {
        let puzzle = puzzle_at(analyst, prover, &position, Some(played), record.rows);
        let before = &mut solved_before[position.board.to_move as usize];
        let continues = *before == Some(Goal::Win);
        *before = puzzle.as_ref().filter(|it| !it.was_missed).map(|it| it.goal);
        puzzles.extend(puzzle.filter(|puzzle| puzzle.was_missed || !continues));
    }
    puzzles
}

/// The puzzles in variations of a game. Each starts from a position that was still open, and goes on
/// with moves that are picked at random among the best few.
pub fn puzzles_near(
    analyst: &mut Analyst,
    prover: &Prover,
    record: &Record,
    random: &mut Random,
) -> Vec<Puzzle> {
    let mut starts = choices_in(record);
    starts.retain(|(position, _)| {
        analyst.best(&position.board, SEARCH_FOR_A_THREAT).score.is_estimate()
    });
    let mut puzzles = Vec::new();
    for _ in 0..VARIATIONS.min(starts.len()) {
        let (start, _) = &starts[random.below(starts.len())];
        let line = variation(analyst, start, random);
        // The positions of one variation are much alike, so one puzzle among them is enough.
        let mut choices = line.iter().filter(|position| is_a_choice(position));
        puzzles.extend(
            choices.find_map(|position| puzzle_at(analyst, prover, position, None, record.rows)),
        );
    }
    puzzles
}

fn variation(analyst: &mut Analyst, start: &Game, random: &mut Random) -> Vec<Game> {
    let (mut position, mut line) = (start.clone(), Vec::new());
    while line.len() < PLIES_OF_A_VARIATION && position.ending == Ending::Open {
        let request = Request { lines: 3, ..Request::analysis(analyst.share(SEARCH_FOR_A_THREAT)) };
        let lines = analyst.search(&position.board, &request).lines;
        let is_good = |it: &&Pv| lines[0].score - it.score <= MOST_POINTS_GIVEN_AWAY;
        let moves: Vec<Cell> = lines.iter().filter(is_good).map(Pv::first_move).collect();
        if lines[0].score.is_loss()
            || random.pick(&moves).is_none_or(|it| position.play(it).is_err())
        {
            break;
        }
        line.push(position.clone());
    }
    line
}

/// Each position in which a player had a choice, with the move that was played. A puzzle's position is
/// given as moves, so the game is followed only while they alternate and are legal.
fn choices_in(record: &Record) -> Vec<(Game, Cell)> {
    let (mut position, mut choices) =
        (Game::new(record.board.rule, record.board.size()), Vec::new());
    for (index, &played) in record.board.moves().iter().enumerate() {
        if !record.board.holds(played, position.board.to_move) {
            break;
        }
        choices.extend(
            (index >= record.preset && is_a_choice(&position)).then(|| (position.clone(), played)),
        );
        if position.play(played).is_err() {
            break;
        }
    }
    choices
}

fn is_a_choice(position: &Game) -> bool {
    position.ending == Ending::Open && !referee::is_forced(&position.board)
}

fn puzzle_at(
    analyst: &mut Analyst,
    prover: &Prover,
    position: &Game,
    played: Option<Cell>,
    rows: Rows,
) -> Option<Puzzle> {
    let board = &position.board;
    let (only, best_other) = only_move(analyst, board)?;
    let after = board.after(only);
    let (goal, solution, habit, plies) =
        match analyst.prove(prover, &after, board.to_move, PROOF_OF_THE_WIN) {
            Some(proof) => {
                let (habit, line) = forcing_win(analyst, prover, board).unwrap_or_else(|| {
                    (Habit::MissedThrees, Pv::before(only, &proof.main_line()).moves)
                });
                let plies = Some(line.len()).filter(|&plies| plies > 3 && line[0] == only)?;
                (Goal::Win, line, habit, plies)
            }
            None => {
                holds(analyst, prover, &after).then_some(())?;
                (
                    Goal::Defend,
                    vec![only],
                    habit_of_defence(analyst, prover, board, &best_other),
                    best_other.score.plies_to_end()?,
                )
            }
        };
    let difficulty = 1 + PLIES_BY_DIFFICULTY.iter().filter(|&&most| plies > most).count() as u8;
    Some(Puzzle {
        position: position.clone(),
        goal,
        solution,
        difficulty,
        habit,
        was_missed: played.is_some_and(|played| played != only),
        is_variation: played.is_none(),
        rows,
    })
}

/// The one move that is not proved to lose, and the longest of the others' lines.
fn only_move(analyst: &mut Analyst, board: &Board) -> Option<(Cell, Pv)> {
    let is_threatened = referee::legal_moves(board).nth(2).is_some()
        && analyst.best(&board.passed(), SEARCH_FOR_A_THREAT).score.is_win();
    let best =
        is_threatened.then(|| analyst.best(board, FIRST_LOOK)).filter(|it| !it.score.is_loss())?;
    let mut best_other =
        |share: f64| analyst.best_except(board, &[best.first_move()], share).best().clone();
    let other = match best_other(FIRST_LOOK) {
        other if other.score.is_loss() => other,
        other if other.score.win_chance() > MOST_CHANCE_OF_THE_OTHERS => return None,
        _ => best_other(SEARCH_OF_THE_OTHERS),
    };
    other.score.is_loss().then(|| (best.first_move(), other))
}

/// Whether a defence leaves a real game. `after` is the position after it.
fn holds(analyst: &mut Analyst, prover: &Prover, after: &Board) -> bool {
    let chance = (-analyst.best(after, SEARCH_OF_THE_DEFENCE).score).win_chance();
    CHANCES_OF_A_DEFENCE.contains(&chance)
        && analyst.prove(prover, after, after.to_move, PROOF_AGAINST_THE_DEFENCE).is_none()
}

fn habit_of_defence(analyst: &mut Analyst, prover: &Prover, board: &Board, wrong: &Pv) -> Habit {
    let mut end = board.after(wrong.first_move());
    let has_bans = board.rule.has_bans(Colour::Black) && board.to_move == Colour::Black;
    let line = has_bans
        .then(|| forcing_win(analyst, prover, &end))
        .flatten()
        .map(|it| it.1)
        .unwrap_or_default();
    let is_trap = line.iter().any(|&cell| {
        let is_trapped = referee::banned_block(&end).is_some();
        end.play(cell);
        is_trapped
    });
    match (is_trap, faces_three(analyst, board)) {
        (true, _) => Habit::Foul,
        (false, true) => Habit::WrongDefence,
        (false, false) => Habit::OverlookedAttack,
    }
}

/// Judges a try at a puzzle. `board` is the puzzle's position, or a later one along a win, and `cell`
/// must be free on it. `known` is the solution from that position on, if the solver has kept to it.
pub fn judge(
    analyst: &mut Analyst,
    prover: &Prover,
    board: &Board,
    goal: Goal,
    known: &[Cell],
    cell: Cell,
) -> Try {
    if let Some(verdict) = judge_at_sight(board, goal, known, cell) {
        return verdict;
    }
    let after = board.after(cell);
    let reply = analyst.best(&after, 0.2);
    let sides = if reply.score.win_chance() > 0.5 {
        [after.to_move, board.to_move]
    } else {
        [board.to_move, after.to_move]
    };
    match sides.into_iter().find_map(|side| analyst.prove(prover, &after, side, 0.5)) {
        Some(proof) if proof.winner == board.to_move => won(proof.main_line().moves),
        Some(proof) => Try::Loses(proof.main_line().moves),
        None if reply.score.is_win() => Try::Loses(reply.moves),
        None => Try::LetsGo(reply.moves),
    }
}

/// The verdict on a try that ends the game or follows the solution. Any other needs a search.
pub fn judge_at_sight(board: &Board, goal: Goal, known: &[Cell], cell: Cell) -> Option<Try> {
    match Ending::after_playing(&mut board.clone(), cell) {
        Ending::Open => (known.first() == Some(&cell)).then(|| won(known[1..].to_vec())),
        Ending::Five(_) => Some(Try::Solved),
        Ending::Foul(_) => Some(Try::Loses(Vec::new())),
        _ if goal == Goal::Defend => Some(Try::Solved),
        _ => Some(Try::LetsGo(Vec::new())),
    }
}

/// The verdict on a try that wins. A puzzle is done once only the block and the five are left.
fn won(line: Vec<Cell>) -> Try {
    if line.len() <= 2 { Try::Solved } else { Try::Right(line) }
}
