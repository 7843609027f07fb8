//! Puzzles as a page to print: six to a sheet of paper, and the solutions on a sheet of their own.

use crate::analysis::coach::puzzles::Puzzle;
use crate::game::notation;
use crate::shell::picture::Picture;

const START: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Puzzles</title>
<style>
body { font: 15px/1.4 system-ui, sans-serif; max-width: 190mm; margin: 1em auto; padding: 0 10px; }
main { display: grid; grid-template-columns: repeat(auto-fill, minmax(75mm, 1fr)); gap: 3mm 8mm; }
figure { margin: 0; break-inside: avoid; }
svg { width: 100%; height: auto; }
section { break-before: page; margin-top: 4em; }
@media print {
  body { margin: 0 auto; font-size: 10pt; }
  h1 { display: none; }
  svg { width: 72mm; }
  svg rect { fill: #fff; }
}
</style>
<h1>Puzzles</h1>
<main>
"#;

pub fn of<'a>(puzzles: impl Iterator<Item = &'a Puzzle>) -> String {
    let (mut figures, mut solutions) = (String::new(), String::new());
    for (number, puzzle) in (1..).zip(puzzles) {
        let (board, task) = (&puzzle.position.board, puzzle.task());
        let picture = Picture::of_line(board, puzzle.rows, &[], task.clone());
        let about = format!(
            "{}, {}, difficulty {} of 5",
            board.rule,
            puzzle.habit.name(),
            puzzle.difficulty
        );
        figures += &format!(
            "<figure><figcaption><b>{number}. {task}</b><br>{about}</figcaption>\n{picture}</figure>\n"
        );
        solutions += &format!("<li>{}</li>\n", notation::write_pos(&puzzle.solution, " "));
    }
    format!(
        "{START}{figures}</main>\n<section><h2>Solutions</h2>\n<ol>\n{solutions}</ol></section>\n</html>\n"
    )
}
