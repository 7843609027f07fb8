//! Wording that many messages share.

use super::tree::Tree;

/// A count with its noun, such as `1 move` or `2 moves`.
pub fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// A message that only the main line was read, if the tree has other variations.
pub fn main_line_only(tree: &Tree) -> Option<String> {
    let variations: usize = tree.node_ids().map(|id| tree.steps(id).skip(1).count()).sum();
    let others = counted(variations, "other variation");
    (variations > 0).then(|| format!("Only the main line is read, and not its {others}."))
}

/// A message about text that lies outside a file's games, unless that text is blank.
pub fn unread_text(bytes: &[u8]) -> Option<String> {
    let is_blank = |it: char| it.is_whitespace() || it.is_control() || it == '\u{feff}';
    let text = String::from_utf8_lossy(bytes);
    let first_line = text.trim_start_matches(is_blank).lines().next()?;
    Some(format!("Text outside its games is not read: {}.", crate::util::excerpt(first_line)))
}
