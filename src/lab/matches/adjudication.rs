//! Ending a game early, once both engines agree on how it stands.

use crate::game::{Colour, Outcome};

/// The score that an engine reported for its move, from its own side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ReportedScore {
    Wins,
    Loses,
    Points(i32),
}

impl ReportedScore {
    /// Reads the word after `score`, `ev` or `eval`. The message must be in lower case.
    pub fn in_message(message: &str) -> Option<Self> {
        let mut words = message.split_whitespace();
        words.find(|&word| matches!(word, "score" | "ev" | "eval"))?;
        match words.next()? {
            proof if proof.starts_with("+m") => Some(Self::Wins),
            proof if proof.starts_with("-m") => Some(Self::Loses),
            points => points.parse().ok().map(Self::Points),
        }
    }

    fn points(self) -> i64 {
        match self {
            Self::Wins => i64::MAX,
            Self::Loses => -i64::MAX,
            Self::Points(points) => points.into(),
        }
    }
}

#[derive(clap::Args, Clone, Copy, Debug, Default)]
pub struct Adjudication {
    /// End a game once both engines have announced the same forced win
    #[arg(long)]
    pub adjudicate: bool,
    /// End a game once both engines have scored one side this far ahead for 3 moves each
    #[arg(long, value_name = "POINTS", value_parser = clap::value_parser!(u32).range(1..))]
    pub win_score: Option<u32>,
    /// Draw a game of 50 stones or more once both engines' scores have been within this many
    /// points of zero for 6 moves each
    #[arg(long, value_name = "POINTS")]
    pub draw_score: Option<u32>,
}

impl Adjudication {
    /// The result, if the game can be ended now. `scores` has one entry for each stone, from the
    /// engine that played it.
    pub fn verdict(self, scores: &[Option<ReportedScore>]) -> Option<Outcome> {
        const FEWEST_STONES_FOR_A_DRAW: usize = 50;
        let agree = |moves_each: usize, colour: Colour, holds: &dyn Fn(i64) -> bool| {
            let Some(first) = scores.len().checked_sub(2 * moves_each) else { return false };
            (first..scores.len()).all(|index| {
                let sign = if Colour::after_stones(index) == colour { 1 } else { -1 };
                scores[index].is_some_and(|score| holds(sign * score.points()))
            })
        };
        let has_won = |&colour: &Colour| {
            (self.adjudicate && agree(1, colour, &|points| points == ReportedScore::Wins.points()))
                || self
                    .win_score
                    .is_some_and(|lead| agree(3, colour, &|points| points >= lead.into()))
        };
        let is_drawn = scores.len() >= FEWEST_STONES_FOR_A_DRAW
            && self
                .draw_score
                .is_some_and(|most| agree(6, Colour::Black, &|points| points.abs() <= most.into()));
        Colour::BOTH
            .into_iter()
            .find(has_won)
            .map(Outcome::Win)
            .or(is_drawn.then_some(Outcome::Draw))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn verdict(rules: Adjudication, scores: &str) -> Option<Outcome> {
        let score =
            |score| ReportedScore::in_message(&format!("message depth 3-9 | eval {score} | h8"));
        rules.verdict(&scores.split(' ').map(score).collect::<Vec<_>>())
    }

    #[test]
    fn a_proof_counts_only_if_both_see_it() {
        let rules = Adjudication { adjudicate: true, ..Adjudication::default() };
        assert_eq!(verdict(rules, "0 +m9 -m8"), Some(Outcome::Win(Colour::White)));
        for scores in ["+m9 -5000", "+m9 +m9", "+m9 ?", "+m9"] {
            assert_eq!(verdict(rules, scores), None, "{scores}");
        }
        assert_eq!(verdict(Adjudication::default(), "+m9 -m8"), None);
    }

    #[test]
    fn scores_have_to_last() {
        let rules = Adjudication { adjudicate: false, win_score: Some(500), draw_score: Some(10) };
        assert_eq!(verdict(rules, "600 -500 700 -900 +m9 -800"), Some(Outcome::Win(Colour::Black)));
        assert_eq!(verdict(rules, "600 -499 700 -900 +m9 -800"), None);
        assert_eq!(verdict(rules, &["-10"; 50].join(" ")), Some(Outcome::Draw));
        assert_eq!(verdict(rules, &["-10"; 49].join(" ")), None);
    }
}
