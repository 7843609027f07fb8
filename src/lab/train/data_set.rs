//! The games to train on. They are read from their files when needed, and only a small index entry
//! for each is kept in memory.

use std::collections::{BTreeMap, HashSet};
use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;
use walkdir::WalkDir;

use super::Args;
use super::targets::TrainingGame;
use crate::game::Rows;
use crate::game::Rule;
use crate::lab::game_file::GameReader;
use crate::record::{ReadOptions, counted};
use crate::shell::console::{say, warn};
use crate::shell::source::Source;
use crate::util::checksum;

const HELD_OUT_PERCENT: usize = 4;
/// Games with the same first stones are held out together. Otherwise the held-out games would share
/// positions with the training games, and their loss would look too good.
const OPENING_STONES: usize = 3;

pub struct DataSet<'a> {
    args: &'a Args,
    files: Vec<PathBuf>,
    pub training: Vec<GameEntry>,
    pub held_out: Vec<GameEntry>,
}

/// Where a game is stored, and the hashes that identify it.
#[derive(Clone)]
pub struct GameEntry {
    file: usize,
    /// The byte range of a self-play record, or `None` for a .psq game, which is a whole file.
    bytes: Option<Range<u64>>,
    rule: Rule,
    /// A hash of the first stones.
    opening: u32,
    /// A hash of the board size and the moves, for finding repeated games.
    identity: u64,
    pub fingerprint: u32,
}

impl<'a> DataSet<'a> {
    /// Reads every file once, so that damage is found before any work is done.
    pub fn open(args: &'a Args) -> Result<Self> {
        let files = list_files(&args.data)?;
        let games = distinct(list_games(&files, args)?, args.rule);
        let (training, held_out) = hold_out(games);
        ensure!(
            !training.is_empty(),
            "training needs {} games from at least two openings. --rule names another rule",
            args.rule
        );
        say(format!(
            "{} to train on, {} held out",
            counted(training.len(), "game"),
            held_out.len()
        ));
        Ok(Self { args, files, training, held_out })
    }

    pub fn read(&self, entry: &GameEntry) -> Result<TrainingGame> {
        let path = &self.files[entry.file];
        let game = match &entry.bytes {
            Some(bytes) => read_record(path, bytes),
            None => read_psq(path, self.args).map(Some),
        };
        let is_same = |game: &TrainingGame| game.fingerprint() == entry.fingerprint;
        game.and_then(|game| game.filter(is_same).context("a game is not where it was"))
            .with_context(|| format!("{} has changed during the training", path.display()))
    }
}

impl GameEntry {
    fn new(game: &TrainingGame, file: usize, bytes: Option<Range<u64>>) -> Self {
        let opening =
            game.moves().take(OPENING_STONES).flat_map(|cell| [cell.x() as u8, cell.y() as u8]);
        let mut hasher = DefaultHasher::new();
        (game.size, game.moves().collect::<Vec<_>>()).hash(&mut hasher);
        Self {
            file,
            bytes,
            rule: game.rule,
            opening: checksum(&opening.collect::<Vec<u8>>()),
            identity: hasher.finish(),
            fingerprint: game.fingerprint(),
        }
    }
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

fn list_games(files: &[PathBuf], args: &Args) -> Result<Vec<GameEntry>> {
    let list = |(file, path): (usize, &PathBuf)| match has_extension(path, "psq") {
        true => read_psq(path, args).map(|game| vec![GameEntry::new(&game, file, None)]),
        false => list_records(path, file).with_context(|| path.display().to_string()),
    };
    let mut games = Vec::new();
    for listed in files.par_iter().enumerate().map(list).collect::<Vec<_>>() {
        match listed {
            Ok(more) => games.extend(more),
            Err(problem) if args.skip_damaged => warn(format_args!("left out: {problem:#}")),
            Err(problem) => bail!("{problem:#} (--skip-damaged leaves such files out)"),
        }
    }
    Ok(games)
}

fn list_records(path: &Path, file: usize) -> Result<Vec<GameEntry>> {
    let (mut reader, mut games) = (GameReader::new(File::open(path)?), Vec::new());
    while let Some((game, bytes)) = reader.next_game()? {
        games.push(GameEntry::new(&TrainingGame::from_self_play(&game), file, Some(bytes)));
    }
    reader.check_whole()?;
    Ok(games)
}

fn read_record(path: &Path, bytes: &Range<u64>) -> Result<Option<TrainingGame>> {
    let mut file = File::open(path)?;
    file.seek(SeekFrom::Start(bytes.start))?;
    let found = GameReader::new(file.take(bytes.end - bytes.start)).next_game()?;
    Ok(found.map(|(game, _)| TrainingGame::from_self_play(&game)))
}

fn read_psq(path: &Path, args: &Args) -> Result<TrainingGame> {
    let record = Source::File(path).read(ReadOptions {
        rule: Some(args.rule),
        rows: Some(Rows::Top),
        ..ReadOptions::default()
    })?;
    ensure!(
        record.place.games == 1,
        "{}: it holds several games, and each needs a file of its own",
        path.display()
    );
    Ok(TrainingGame::from_record(&record, args))
}

/// Drops repeated games and those of other rules.
fn distinct(mut games: Vec<GameEntry>, rule: Rule) -> Vec<GameEntry> {
    let read = games.len();
    games.retain(|game| game.rule == rule);
    let (under_rule, mut seen) = (games.len(), HashSet::new());
    games.retain(|game| seen.insert(game.identity));
    let (other_rules, repeats) = (read - under_rule, under_rule - games.len());
    say(format!(
        "{read} games read: {other_rules} under other rules and {repeats} repeats left out"
    ));
    games
}

/// Splits the games into a training set and a held-out set.
fn hold_out(games: Vec<GameEntry>) -> (Vec<GameEntry>, Vec<GameEntry>) {
    let wanted = (games.len() * HELD_OUT_PERCENT).div_ceil(100);
    let mut by_opening: BTreeMap<u32, Vec<GameEntry>> = BTreeMap::new();
    for game in games {
        by_opening.entry(game.opening).or_default().push(game);
    }
    let (mut training, mut held_out) = (Vec::new(), Vec::new());
    // Small groups are held out first. One tournament opening could otherwise fill the whole set.
    let mut groups: Vec<Vec<GameEntry>> = by_opening.into_values().collect();
    groups.sort_by_key(|games| games.len() > wanted.div_ceil(8));
    for games in groups {
        if held_out.len() < wanted { &mut held_out } else { &mut training }.extend(games);
    }
    (training, held_out)
}
