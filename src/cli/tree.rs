//! `fivefold tree`: minimax and alpha-beta on a small board, for learners.

use std::io::{self, BufWriter, Write};

use anyhow::{Result, ensure};
use serde_json::json;

use crate::analysis::minimax::{Grid, Player, Tree, Value};
use crate::game::{Cell, Rows, Size, notation};
use crate::shell::options::RowArgs;

/// See textbook minimax and alpha-beta at work on a small board
///
/// The tree is grown breadth-first, and the values are backed up through the MAX and MIN levels.
/// MAX is the first player. A leaf's value is the number of lines still open to MAX minus the
/// number open to MIN, or plus or minus infinity once somebody has won.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  fivefold tree --size 3 --row 3 --depth 2\n  fivefold tree b2b1a1 --depth 2 --dot | dot -Tsvg > tree.svg"
)]
pub struct Args {
    /// The moves so far, such as b2b1
    #[arg(default_value = "", hide_default_value = true)]
    position: String,
    /// The number of cells along each side of the board
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(2..=Size::MAX_SIDE as i64))]
    size: u8,
    /// How many marks in a row are needed to win
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(2..))]
    row: u8,
    /// How many moves to look ahead
    #[arg(long, default_value_t = 2)]
    depth: usize,
    /// Print the tree for Graphviz; the branches that alpha-beta cuts are dashed
    #[arg(long, conflicts_with = "json")]
    dot: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    view: RowArgs,
}

pub fn run(args: &Args) -> Result<()> {
    ensure!(args.row <= args.size, "a row of {} does not fit a board of {}", args.row, args.size);
    let mut grid = Grid::new(args.size.into(), args.row.into());
    for (point, name) in notation::pos_points(&args.position)? {
        grid.play_checked(point.x, point.y, &name)?;
    }
    let tree = Tree::search(&mut grid, args.depth)?;
    let mut out = BufWriter::new(io::stdout());
    match (args.json, args.dot) {
        (true, _) => writeln!(out, "{:#}", to_json(&tree))?,
        (_, true) => write_dot(&mut out, &tree)?,
        _ => write_lesson(&mut out, &grid, &tree, args.view.rows.unwrap_or_default())?,
    }
    Ok(out.flush()?)
}

fn to_json(tree: &Tree) -> serde_json::Value {
    // JSON has no number for infinity.
    let value = |value: Value| match value {
        Value::Lines(lines) => json!(lines),
        won => json!(won.to_string()),
    };
    let moves = tree
        .first_moves()
        .iter()
        .map(|node| json!({ "move": node.cell.to_string(), "value": value(node.value) }));
    json!({
        "best": tree.best().map(|cell| cell.to_string()),
        "value": value(tree.root().value),
        "minimax_nodes": tree.nodes.len(),
        "alphabeta_nodes": tree.visited(0..tree.nodes.len()),
        "moves": moves.collect::<Vec<_>>(),
    })
}

fn write_lesson(out: &mut impl Write, grid: &Grid, tree: &Tree, rows: Rows) -> io::Result<()> {
    let (root, total) = (tree.root(), tree.nodes.len());
    writeln!(out, "MAX is X and MIN is O. {} is to move.\n", root.to_move)?;
    write_grid(out, grid, tree, rows)?;
    match grid.value() {
        Value::Lines(lead) => {
            let [max, min] = [Player::Max, Player::Min].map(|player| grid.open_lines(player));
            writeln!(
                out,
                "\nAs it stands, the lines open to MAX less those open to MIN are {max} - {min} = {lead}."
            )?;
        }
        won => writeln!(out, "\nThe game is already won, so its value is {won}.")?,
    }
    if let Some(best) = tree.best() {
        writeln!(out, "\nEach move's value, backed up from depth {}:", tree.levels.len() - 1)?;
        for node in tree.first_moves() {
            writeln!(
                out,
                "  {:<3} {:>5}{}",
                node.cell,
                node.value,
                if node.cell == best { "  <- best" } else { "" }
            )?;
        }
        let aim = if root.to_move == Player::Max { "highest" } else { "lowest" };
        writeln!(out, "{} chooses {best}, with the {aim} value: {}.", root.to_move, root.value)?;
    }
    writeln!(out, "\ndepth  level    minimax  alpha-beta")?;
    for (depth, level) in tree.levels.iter().enumerate() {
        let player = tree.nodes[level.start].to_move;
        writeln!(
            out,
            "{depth:>5}  {player:<5} {:>10} {:>11}",
            level.len(),
            tree.visited(level.clone())
        )?;
    }
    let visited = tree.visited(0..total);
    writeln!(
        out,
        "\nMinimax looks at {total} nodes. Alpha-beta finds the same value, {}, from {visited}.",
        root.value
    )
}

/// The board, with each move's backed-up value on its cell.
fn write_grid(out: &mut impl Write, grid: &Grid, tree: &Tree, rows: Rows) -> io::Result<()> {
    let label = |cell: Cell| match (
        grid.mark(cell),
        tree.first_moves().iter().find(|node| node.cell == cell),
    ) {
        (Some(Player::Max), _) => "X".into(),
        (Some(Player::Min), _) => "O".into(),
        (None, Some(node)) => node.value.to_string(),
        (None, None) => ".".into(),
    };
    let row = |label: &dyn Fn(usize) -> String| {
        (0..grid.side()).map(|x| format!("{:>5}", label(x))).collect::<String>()
    };
    writeln!(out, "  {}", row(&|x| Cell::column_letter(x).into()))?;
    rows.downwards(grid.side())
        .try_for_each(|y| writeln!(out, "{:>2}{}", y + 1, row(&|x| label(Cell::new(x, y)))))
}

fn write_dot(out: &mut impl Write, tree: &Tree) -> io::Result<()> {
    const CUT: &str = ", style=dashed, color=gray60, fontcolor=gray50";
    writeln!(out, "digraph minimax {{")?;
    writeln!(
        out,
        "  label=\"Boxes are MAX and ovals MIN. Alpha-beta cuts the dashed branches. Best play is blue.\";"
    )?;
    writeln!(
        out,
        "  ordering=out; nodesep=0.15; node [width=0.5, height=0.4]; edge [arrowhead=none];"
    )?;
    let mut on_best_line = 0;
    for (index, node) in tree.nodes.iter().enumerate() {
        let shape = if node.to_move == Player::Max { "box" } else { "ellipse" };
        writeln!(
            out,
            "  n{index} [label=\"{}\", shape={shape}{}];",
            node.value,
            if node.is_visited { "" } else { CUT }
        )?;
        for number in node.children() {
            let child = &tree.nodes[number];
            let (note, style) = match child.is_visited {
                true if index == on_best_line && child.value == node.value => {
                    on_best_line = number;
                    ("", ", color=blue, penwidth=2.5")
                }
                true => ("", ""),
                false => (if node.is_visited { "\\ncut" } else { "" }, CUT),
            };
            writeln!(out, "  n{index} -> n{number} [label=\"{}{note}\"{style}];", child.cell)?;
        }
    }
    writeln!(out, "}}")
}
