//! What every format is read into.

use crate::game::notation::Point;
use crate::game::{ByColour, Outcome, Rule, Size};

/// What a file says, before any of it is checked against the rules.
#[derive(Clone, Debug, Default)]
pub struct Draft {
    pub size: Option<Size>,
    pub rule: Option<Rule>,
    pub players: ByColour<Option<String>>,
    pub outcome: Option<Outcome>,
    pub moves: Vec<WrittenMove>,
}

#[derive(Clone, Debug)]
pub struct WrittenMove {
    pub point: Point,
    /// As the file has it, for messages.
    pub text: String,
    pub line: usize,
}

/// The rule that a league or a program's label names.
pub fn rule_named_in(label: &str) -> Option<Rule> {
    let label = label.to_ascii_lowercase();
    // Last first, so that "caro-overline" is not taken for "caro".
    let named = Rule::ALL.into_iter().rev().find(|rule| label.contains(rule.name()));
    named.or(label.contains("fastgame").then_some(Rule::Freestyle))
}
