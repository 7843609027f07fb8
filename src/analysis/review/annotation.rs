//! A review as SGF, with comments and variations.

use anyhow::Result;

use super::Review;
use super::verdict::{ReviewedMove, Verdict};
use crate::game::Cell;
use crate::record::{NodeId, Play, Property, Record, Tree};

impl Review {
    /// The reviewed game as SGF. Each fault has a comment, and the better line and the proof are
    /// variations. `record` must be the one that was reviewed.
    pub fn to_sgf(&self, record: &Record) -> String {
        let (mut tree, mut parent) = (record.to_tree(), NodeId::ROOT);
        tree.mark_as_derived();
        let mut moves = self.moves.iter().enumerate().skip(record.set_up);
        for node in tree.main_path() {
            if let Play::Stone(_) = tree.play(node)
                && let Some((index, reviewed)) = moves.next()
            {
                let comment = comment_on(reviewed, self.losing_move == Some(index));
                tree.edit_note(node, |note| {
                    note.comment = comment;
                    note.properties.extend(mark_of(reviewed.verdict()).map(|mark| vec![mark]));
                });
                let better = reviewed.better.as_ref().map(|line| &line.moves);
                let proof = reviewed.lapse.as_ref().map(|lapse| &lapse.proof);
                for line in better.into_iter().chain(proof) {
                    add_line(&mut tree, parent, line, record).expect("a position has few lines");
                }
            }
            parent = node;
        }
        tree.to_sgf()
    }
}

/// Adds a line as a variation. It stops rather than lengthen the game, which would change its result.
fn add_line(tree: &mut Tree, mut node: NodeId, line: &[Cell], record: &Record) -> Result<()> {
    let end_of_game = tree.main_line(NodeId::ROOT).last();
    for &cell in line {
        if Some(node) == end_of_game {
            break;
        }
        node = tree.child(node, Play::Stone(record.rows.symmetry().apply(tree.size(), cell)))?;
    }
    Ok(())
}

fn comment_on(reviewed: &ReviewedMove, lost_the_game: bool) -> String {
    if reviewed.is_preset {
        return String::new();
    }
    let (colour, best) = (reviewed.colour, reviewed.best());
    let mut sentences = vec![format!("{colour}: {}.", reviewed.played.score.in_brief())];
    let notes = reviewed.notes(lost_the_game);
    sentences.extend((!notes.is_empty()).then(|| format!("Note: {}.", notes.join(", "))));
    let better = format!("Better was {} ({}).", best.first_move(), best.score.in_brief());
    sentences.extend(reviewed.better.is_some().then_some(better));
    sentences.join(" ")
}

/// SGF's mark for a doubtful, a bad or a very bad move.
fn mark_of(verdict: Verdict) -> Option<Property> {
    match verdict {
        Verdict::Best | Verdict::Fine => None,
        Verdict::Inaccuracy => Some(Property::new("DO", "")),
        Verdict::Mistake => Some(Property::new("BM", "1")),
        Verdict::Blunder | Verdict::MissedWin | Verdict::Foul => Some(Property::new("BM", "2")),
    }
}
