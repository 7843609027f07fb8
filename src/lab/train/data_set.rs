//! Games, and what each of their positions has to teach.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use rayon::prelude::*;
use walkdir::WalkDir;

use super::Args;
use crate::cli::console::{say, warn};
use crate::cli::source::Source;
use crate::eval::Evaluator;
use crate::game::{Board, Cell, Colour, Ending, Outcome, Rule, Size};
use crate::lab::game_file::{self, Detour, SelfPlayGame, Stretch};
use crate::position::{Duty, Position};
use crate::record::{ReadOptions, Record};
use crate::util::checksum;

/// The share of a position's target that comes from how the game went on, not from its own score.
/// Scores alone only echo the evaluation that made them, and results alone are mostly noise.
const HINDSIGHT: f64 = 0.75;
const HELD_OUT_PERCENT: usize = 4;
/// Games that share this many first stones are held out together, or they would leak.
const OPENING_STONES: usize = 3;

pub struct DataSet {
    pub training: Vec<TrainingGame>,
    pub held_out: Vec<TrainingGame>,
}

pub struct TrainingGame {
    size: Size,
    rule: Rule,
    steps: Vec<Step>,
    branches: Vec<Branch>,
}

/// Other steps that could have followed the first `fork` of a game's own.
struct Branch {
    fork: usize,
    steps: Vec<Step>,
}

/// A move, and the targets for the position before it.
#[derive(Clone, Copy)]
pub struct Step {
    pub played: Cell,
    pub best: Option<Cell>,
    pub win_chance: Option<f32>,
}

impl TrainingGame {
    fn from_self_play(game: &SelfPlayGame) -> Self {
        let branch =
            |detour: &Detour| Branch { fork: detour.fork, steps: steps_of(&detour.stretch, None) };
        Self {
            size: game.size,
            rule: game.rule,
            steps: steps_of(&game.main_line, Some(game.outcome)),
            branches: game.detours.iter().map(branch).collect(),
        }
    }

    fn from_record(record: &Record, Args { teachers, network, .. }: &Args) -> Self {
        /// Records do not mark where the given opening ends.
        const PRESUMED_OPENING: usize = 6;
        let is_teacher = |colour: Colour| {
            let name = record.players[colour].as_deref().unwrap_or_default().to_lowercase();
            teachers.is_empty()
                || teachers.iter().any(|teacher| name.starts_with(&teacher.to_lowercase()))
        };
        let teaches = Colour::BOTH.map(is_teacher);
        // A forfeit, or a game between unequal players, says little of the positions. A tournament
        // also has few openings, whose results a network would learn by heart.
        let outcome = match record.ending {
            _ if *network || teaches[0] != teaches[1] => None,
            Ending::Five(_) | Ending::FullBoard => record.outcome_on_board(),
            _ => record.outcome().filter(|&outcome| outcome == Outcome::Draw),
        };
        let step = |(index, &played): (usize, &Cell)| {
            let (mover, is_chosen) = (Colour::after_stones(index), index >= PRESUMED_OPENING);
            let win_chance =
                outcome.filter(|_| is_chosen).map(|outcome| outcome.points_for(mover) as f32);
            Step {
                played,
                best: (is_chosen && teaches[mover as usize]).then_some(played),
                win_chance,
            }
        };
        let board = &record.board;
        Self {
            size: board.size(),
            rule: board.rule,
            steps: board.moves().iter().enumerate().map(step).collect(),
            branches: Vec::new(),
        }
    }

    /// Shows each position that has a target. The search never evaluates one that is won or
    /// forced, so those are left out.
    pub fn replay(&self, evaluator: &Evaluator, mut show: impl FnMut(&Position, &Duty, &Step)) {
        let mut position = evaluator.position(&Board::new(self.size, self.rule));
        let mut take = |step: &Step, position: &mut Position| {
            let has_targets = step.best.is_some() || step.win_chance.is_some();
            if has_targets && !position.faces_four() && position.quick_win().is_none() {
                let duty = position.duty();
                show(position, &duty, step);
            }
            position.play(step.played);
        };
        for (stones, step) in self.steps.iter().enumerate() {
            for branch in self.branches.iter().filter(|branch| branch.fork == stones) {
                branch.steps.iter().for_each(|step| take(step, &mut position));
                branch.steps.iter().for_each(|_| position.undo());
            }
            take(step, &mut position);
        }
    }

    /// Differs between games that teach different things.
    pub fn fingerprint(&self) -> u32 {
        let steps = self.branches.iter().flat_map(|branch| &branch.steps).chain(&self.steps);
        let words = steps.flat_map(|step| {
            let best = step.best.map_or(u32::MAX, |cell| cell.index() as u32);
            [step.played.index() as u32, best, step.win_chance.map_or(u32::MAX, f32::to_bits)]
        });
        let words = words.chain([self.size.width() as u32, self.size.height() as u32]);
        checksum(&words.flat_map(u32::to_le_bytes).collect::<Vec<u8>>())
    }

    fn moves(&self) -> impl Iterator<Item = Cell> {
        self.steps.iter().map(|step| step.played)
    }
}

/// The steps of searched play. A game's main line has an outcome, and a detour just breaks off.
fn steps_of(stretch: &Stretch, outcome: Option<Outcome>) -> Vec<Step> {
    let stones = stretch.lead_in.len() + stretch.turns.len();
    let mut later = outcome.map(|outcome| outcome.points_for(Colour::after_stones(stones)));
    let mut steps = Vec::with_capacity(stones);
    for turn in stretch.turns.iter().rev() {
        let own = turn.score.win_chance();
        // What follows an exploring move says nothing of this position.
        let hindsight = later.filter(|_| turn.played == turn.best).map_or(own, |later| 1.0 - later);
        let target = own + HINDSIGHT * (hindsight - own);
        let best = (!turn.score.is_loss()).then_some(turn.best);
        steps.push(Step { played: turn.played, best, win_chance: Some(target as f32) });
        later = Some(target);
    }
    let unsearched = |&played: &Cell| Step { played, best: None, win_chance: None };
    steps.extend(stretch.lead_in.iter().rev().map(unsearched));
    steps.reverse();
    steps
}

/// The distinct games under the wanted rule.
pub fn load(args: &Args) -> Result<Vec<TrainingGame>> {
    let files = list_files(&args.data)?;
    let mut games: Vec<TrainingGame> = Vec::new();
    for file in files.par_iter().map(|path| load_file(path, args)).collect::<Vec<_>>() {
        match file {
            Ok(more) => games.extend(more),
            Err(problem) if args.skip_damaged => warn(format_args!("left out: {problem:#}")),
            Err(problem) => anyhow::bail!("{problem:#} (--skip-damaged leaves such files out)"),
        }
    }
    let read = games.len();
    games.retain(|game| game.rule == args.rule);
    let under_rule = games.len();
    let mut seen = HashSet::new();
    games.retain(|game| seen.insert((game.size, game.moves().collect::<Vec<_>>())));
    let (other_rules, repeats) = (read - under_rule, under_rule - games.len());
    say(format!(
        "{read} games read: {other_rules} under other rules and {repeats} repeats left out"
    ));
    Ok(games)
}

fn list_files(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in
        paths.iter().flat_map(|path| WalkDir::new(path).follow_links(true).sort_by_file_name())
    {
        let entry = entry?;
        let is_wanted = entry.depth() == 0
            || has_extension(entry.path(), "psq")
            || has_extension(entry.path(), "games");
        if entry.file_type().is_file() && is_wanted {
            files.push(entry.into_path());
        }
    }
    ensure!(
        !files.is_empty(),
        "there is nothing to train on: name self-play files or folders of .psq games"
    );
    Ok(files)
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

fn load_file(path: &Path, args: &Args) -> Result<Vec<TrainingGame>> {
    if has_extension(path, "psq") {
        let record = Source::File(path)
            .read(ReadOptions { rule: Some(args.rule), ..ReadOptions::default() })?;
        ensure!(
            record.place.games == 1,
            "{}: it holds several games, and each needs a file of its own",
            path.display()
        );
        Ok(vec![TrainingGame::from_record(&record, args)])
    } else {
        Ok(game_file::load(path)?.iter().map(TrainingGame::from_self_play).collect())
    }
}

/// Splits whole games into those to train on and those to measure by.
pub fn hold_out(games: Vec<TrainingGame>) -> Result<DataSet> {
    let wanted = (games.len() * HELD_OUT_PERCENT).div_ceil(100);
    let mut by_opening: BTreeMap<u32, Vec<TrainingGame>> = BTreeMap::new();
    for game in games {
        let opening =
            game.moves().take(OPENING_STONES).flat_map(|cell| [cell.x() as u8, cell.y() as u8]);
        by_opening.entry(checksum(&opening.collect::<Vec<u8>>())).or_default().push(game);
    }
    let (mut training, mut held_out) = (Vec::new(), Vec::new());
    // One opening of a tournament can have enough games to be all that is measured.
    let mut groups: Vec<Vec<TrainingGame>> = by_opening.into_values().collect();
    groups.sort_by_key(|games| games.len() > wanted.div_ceil(8));
    for games in groups {
        if held_out.len() < wanted { &mut held_out } else { &mut training }.extend(games);
    }
    ensure!(
        !training.is_empty(),
        "training needs games under this rule from at least two openings"
    );
    say(format!("{} games to train on, {} held out", training.len(), held_out.len()));
    Ok(DataSet { training, held_out })
}
