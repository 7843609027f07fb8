//! The opening explorer's part of `library show`, and `library index`.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::options::ReadArgs;
use crate::analysis::coach::explorer::{Explorer, GameFilter};
use crate::game::Colour;
use crate::record::{
    Date, MOST_FILE_BYTES, Origin, ReadOptions, Setting, Settled, Stated, counted,
};
use crate::shell::collection::Collection;
use crate::shell::console::{printable, say_of};
use crate::shell::output::{self, Contents};
use crate::system::files;

/// Pack many games into one file, in which `library show` finds a position at once
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  fivefold library index games/ --output games.index\n  fivefold library show games.index h8i9"
)]
pub struct IndexArgs {
    /// Files of games, or folders of them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The file to write
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    read: ReadArgs,
}

#[derive(clap::Args)]
pub struct FilterArgs {
    /// Count only this player's games
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Count only the games in which that player had this colour
    #[arg(long, alias = "color", requires = "player")]
    colour: Option<Colour>,
    /// Count only games from this date on, such as 2024, 2024-05 or 2024-05-17
    #[arg(long, value_name = "DATE")]
    since: Option<Date>,
    /// Count only games up to this date, which is included
    #[arg(long, value_name = "DATE")]
    until: Option<Date>,
}

impl FilterArgs {
    pub fn filter(&self) -> GameFilter {
        GameFilter {
            player: self.player.clone(),
            colour: self.colour,
            since: self.since,
            until: self.until,
        }
    }

    pub fn is_given(&self) -> bool {
        self.player.is_some() || self.since.is_some() || self.until.is_some()
    }
}

pub fn write_index(args: &IndexArgs) -> Result<()> {
    output::check_are_not_among(&[&args.output], &args.files)?;
    if !is_index(&args.output) {
        output::check(&args.output, Contents::Other)?;
    }
    let collection = Collection::read(&args.files, &[&args.output], args.read.options());
    collection.announce()?;
    output::write_whole(&args.output, &explorer_of(&collection).to_bytes())?;
    let written = format!("{} written.", counted(collection.games.len(), "game"));
    say_of(
        &args.output,
        &[written].into_iter().chain(collection.assumed_rules()).collect::<Vec<_>>(),
    );
    Ok(())
}

pub fn is_index(path: &Path) -> bool {
    let mut mark = [0; 4];
    let read =
        path.is_file().then(|| File::open(path).and_then(|mut file| file.read_exact(&mut mark)));
    read.is_some() && mark == *Explorer::MARK
}

/// The games of an index, a folder or a file, and whether a rule had to be assumed for any.
pub fn read_games(path: &Path, options: ReadOptions) -> Result<(Explorer, bool)> {
    if is_index(path) {
        let explorer =
            files::read(path, MOST_FILE_BYTES).and_then(|bytes| Explorer::from_bytes(&bytes));
        return Ok((explorer.with_context(|| path.display().to_string())?, false));
    }
    let collection = Collection::read(&[path.into()], &[], options);
    collection.announce()?;
    Ok((explorer_of(&collection), collection.assumed_rules().is_some()))
}

/// The rule and size with the most games, among those that the options allow, and a sentence on the
/// others.
pub fn choose_board(
    explorer: &Explorer,
    is_assumed: bool,
    filter: &GameFilter,
    options: ReadOptions,
) -> Result<(Setting, usize, Option<String>)> {
    let mut boards = explorer.boards(filter);
    if let Some(name) = &filter.player {
        let any_time = GameFilter { player: Some(name.clone()), ..GameFilter::default() };
        ensure!(
            !explorer.boards(&any_time).is_empty(),
            "no game has a player named {}",
            printable(name)
        );
    }
    ensure!(!boards.is_empty(), "no game passes the filters");
    boards.sort_by_key(|&(rule, ..)| options.likely_rule != Some(rule));
    let fits = |&(rule, size, _): &(_, _, usize)| {
        options.rule.is_none_or(|it| it == rule) && options.size.is_none_or(|it| it == size)
    };
    let chosen = boards.iter().position(fits).map(|index| boards.remove(index));
    let others: Vec<String> = boards
        .iter()
        .map(|(rule, size, games)| format!("{} of {rule} on {size}", counted(*games, "game")))
        .collect();
    let (rule, size, games) =
        chosen.with_context(|| format!("there is no such game, only {}", others.join(", ")))?;
    let mut setting = Setting::settle(Stated { rule: Some(rule), ..Stated::board(size) }, options);
    if is_assumed {
        setting.rule = Settled { value: rule, origin: Origin::Likely };
    }
    let note = (!others.is_empty())
        .then(|| format!("It also holds {}: --rule and --size pick them.", others.join(", ")));
    Ok((setting, games, note))
}

fn explorer_of(collection: &Collection) -> Explorer {
    let mut explorer = Explorer::default();
    collection.games.iter().for_each(|game| explorer.add(&game.record));
    explorer
}
