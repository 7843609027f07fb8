//! `fivefold library check`: checks the wins and losses that a library claims.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use serde_json::json;

use super::inputs::read_file_or_link;
use super::options::{ReadArgs, StartArgs};
use super::wording::Wording;
use crate::analysis::json;
use crate::game::Colour;
use crate::record::proof::{self, Findings, Scope};
use crate::record::{Contents, Library, NodeId, ReadOptions, Tree, counted};
use crate::shell::console::printable;
use crate::shell::source::describe_rule;

/// Check that a library proves the wins and losses that it claims
///
/// Every W and L label, and every stored win or loss, is played through against every defence. Nothing
/// is searched. The exit status is 0 if all claims hold, and otherwise 1.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  fivefold library check proof.sgf\n  fivefold library check mine.lib kagetsu --winner black"
)]
pub struct Args {
    file: PathBuf,
    #[command(flatten)]
    start: StartArgs,
    /// Check only that this side wins the position, whatever the labels say
    #[arg(long, value_name = "COLOUR")]
    winner: Option<Colour>,
    /// The most holes to list
    #[arg(long, value_name = "N", default_value_t = 20)]
    holes: usize,
    #[command(flatten)]
    read: ReadArgs,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let options = args.read.options_for(&args.start.moves);
    let library = read_file_or_link(&args.file, options)?;
    let mut parts = Vec::new();
    for options in parts_to_check(args, &library, options) {
        let tree = library.tree(options)?;
        let scope = Scope {
            start: start_of(args, &library, &tree, options)?,
            winner: args.winner,
            includes_searched: true,
        };
        let findings = proof::check(&tree, scope, args.holes)
            .with_context(|| args.file.display().to_string())?;
        parts.push((tree, findings));
    }
    let mut notes = library.notes();
    notes.extend(library.other_boards(parts[0].0.setting).filter(|_| parts.len() == 1));
    let (claims, holes) =
        parts.iter().fold((0, 0), |sum, (_, it)| (sum.0 + it.claims, sum.1 + it.hole_count));
    if args.json {
        let parts: Vec<_> =
            parts.iter().map(|(tree, findings)| part_as_json(tree, findings, options)).collect();
        let answer = json!({ "proved": claims > 0 && holes == 0, "claims": claims, "hole_count": holes, "parts": parts, "notes": notes });
        writeln!(io::stdout(), "{answer:#}")?;
    } else {
        notes.iter().try_for_each(|note| writeln!(io::stdout(), "{}", printable(note)))?;
        parts.iter().try_for_each(|(tree, findings)| write_part(tree, findings, options))?;
    }
    let file = args.file.display();
    ensure!(
        claims > 0,
        "{file} claims no win or loss. To check one, give the position's moves and --winner"
    );
    if holes > 0 {
        bail!(
            "{file} does not prove what it claims: it has {}. `fivefold library expand --holes` fills those that can be filled",
            counted(holes, "hole")
        );
    }
    Ok(())
}

/// The options that pick each rule and size to check: all that the file holds, unless the command
/// line picks one, or names a position.
fn parts_to_check(args: &Args, library: &Library, options: ReadOptions) -> Vec<ReadOptions> {
    let boards = library.boards();
    let is_picked = options.rule.is_some()
        || options.size.is_some()
        || args.start.is_given()
        || args.winner.is_some();
    if is_picked || boards.len() < 2 {
        return vec![options];
    }
    let pick = |((rule, size), _)| ReadOptions { rule: Some(rule), size: Some(size), ..options };
    boards.into_iter().map(pick).collect()
}

fn start_of(args: &Args, library: &Library, tree: &Tree, options: ReadOptions) -> Result<NodeId> {
    if !args.start.is_given() {
        return Ok(NodeId::ROOT);
    }
    ensure!(
        args.winner.is_some() || matches!(library.contents, Contents::Trees(_)),
        "a database has no lines, so a position needs --winner"
    );
    let game = args.start.game(&args.read, library, options)?;
    let found = tree.find(&game.board.image(game.rows.symmetry()));
    Ok(found.with_context(|| format!("{} does not have this position", args.file.display()))?.0)
}

fn write_part(tree: &Tree, findings: &Findings, options: ReadOptions) -> io::Result<()> {
    let (wording, mut out) = (Wording::new(tree, options), io::stdout());
    let rule = describe_rule(tree.setting, options);
    writeln!(out, "{} on {}, rule {rule}", counted(tree.count_moves(), "move"), tree.size())?;
    let Some((claim, path, holds)) = &findings.first else { return Ok(()) };
    let verdict = match (holds, findings.hole_count) {
        (true, 0) => "Proved",
        (true, _) => "The first claim holds",
        (false, _) => "Not proved",
    };
    writeln!(out, "{verdict}: {} wins {}.", claim.winner, wording.place(path))?;
    let holding = findings.claims - findings.failed_claims;
    writeln!(out, "Claims that hold: {holding} of {}.", findings.claims)?;
    findings.holes.iter().try_for_each(|hole| writeln!(out, "Hole {}", wording.hole(hole)))?;
    match findings.hole_count - findings.holes.len() {
        0 => Ok(()),
        more => writeln!(out, "And {more} more: --holes N lists up to N."),
    }
}

fn part_as_json(tree: &Tree, findings: &Findings, options: ReadOptions) -> serde_json::Value {
    let wording = Wording::new(tree, options);
    let first = findings.first.as_ref().map(|(claim, path, holds)| {
        json!({ "winner": claim.winner.name(), "line": wording.line(path), "holds": holds })
    });
    let hole = |hole: &proof::Hole| json!({ "winner": hole.claim.winner.name(), "line": wording.line(&hole.path), "flaw": wording.flaw(hole) });
    json!({
        "rule": tree.rule().name(),
        "size": tree.size().to_string(),
        "assumed": json::of_assumptions(tree.setting),
        "claims": findings.claims,
        "failed": findings.failed_claims,
        "first": first,
        "holes": findings.holes.iter().map(hole).collect::<Vec<_>>(),
    })
}
