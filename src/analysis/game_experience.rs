//! How the course of a game changes the experience of its earlier positions.

use std::time::Duration;

use super::experience::{Experience, Precedent, Setback};
use crate::eval::Score;
use crate::game::{Board, Cell};

/// Only this many of a game's first turns are kept, as later positions hardly ever recur.
const MOST_VISITS: usize = 20;
/// A move counts as a setback once the game has lowered its score by this many points. Smaller
/// falls are common in sound play, and avoiding such moves costs more than it gains.
const LEAST_FALL: i32 = 200;
/// Scores beyond this count as this much, because the game is decided either way.
const DECISIVE: i32 = 600;
/// The engine is not told the result, so a game counts as won or lost from this score on. That is
/// early enough to come before most adjudications.
const WON: i32 = 500;

/// One of the engine's turns in the current game.
pub struct Visit {
    pub key: u64,
    pub board: Board,
    pub experience: Experience,
    pub played: Cell,
    /// The score that the move had when it was chosen.
    pub score: Score,
    /// The score of the best other move, if the search found it.
    pub runner_up: Option<Score>,
    /// The usual time for a move when this one was chosen. It is `None` if the search was not one
    /// that may set a precedent.
    pub time: Option<Duration>,
}

impl Visit {
    /// Whether a board comes later in the same game. A host may list the stones in any order.
    fn leads_to(&self, later: &Board) -> bool {
        let board = &self.board;
        (board.size(), board.rule, board.to_move) == (later.size(), later.rule, later.to_move)
            && later.holds(self.played, board.to_move)
            && board.moves().iter().all(|&cell| board.stone(cell) == later.stone(cell))
    }

    /// Records that the played move led to a position of this score. Returns whether that changed
    /// the experience.
    fn note_outcome(&mut self, outcome: Score) -> bool {
        let setbacks = &mut self.experience.setbacks;
        let is_known = |setback: &Setback| setback.cell == self.played;
        let known = setbacks.iter().position(is_known);
        // A setback's score only falls, because the opponent can always repeat its best line.
        match known {
            Some(index) if outcome < setbacks[index].score => setbacks[index].score = outcome,
            None if capped(self.score) - capped(outcome) >= LEAST_FALL => {
                setbacks.push(Setback { cell: self.played, score: outcome });
            }
            _ => return false,
        }
        true
    }

    /// Makes the played move the precedent if the game is won, or no longer the precedent if it has
    /// failed. Returns whether that changed the experience.
    fn note_prospect(&mut self, prospect: Prospect) -> bool {
        let (cell, score, before) = (self.played, self.score, self.experience.precedent);
        let is_setback = self.experience.setbacks.iter().any(|setback| setback.cell == cell);
        let precedent = &mut self.experience.precedent;
        if is_setback || prospect == Prospect::Lost {
            precedent.take_if(|precedent| precedent.cell == cell);
        } else if prospect == Prospect::Won && score.points() < WON {
            // A position that is won already is searched anew, so that the search finds the proof.
            *precedent = self.time.map(|time| Precedent { cell, score, time }).or(before);
        }
        *precedent != before
    }

    /// The position's score, given that the played move led to `outcome`. Another move may be better
    /// than that. If none has been searched, the score falls only half of the way.
    fn revised_score(&self, outcome: Score) -> Score {
        let outcome = outcome.min(self.score);
        let halfway = Score::estimate((capped(self.score) + capped(outcome)) / 2);
        self.runner_up.unwrap_or(halfway).max(outcome).min(self.score)
    }
}

fn capped(score: Score) -> i32 {
    score.points().clamp(-DECISIVE, DECISIVE)
}

/// What a game says about the moves that have been played in it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Prospect {
    Won,
    Open,
    /// The game has been lost at some turn. If it is won after all, that is luck.
    Lost,
}

/// The engine's turns in the current game, whose experience changes as the game goes on.
#[derive(Default)]
pub struct GameExperience {
    visits: Vec<Visit>,
}

impl GameExperience {
    /// Forgets the turns that do not lead to this board, as after a take-back or in a new game.
    pub fn go_to(&mut self, board: &Board) {
        self.visits.retain(|visit| visit.leads_to(board));
    }

    /// The number of search results to keep of the next turn, which is zero late in the game. Early
    /// positions recur most often, so they get the most.
    pub fn room_for_results(&self) -> usize {
        const OF_FIRST_MOVE: usize = 4096;
        if self.visits.len() < MOST_VISITS { OF_FIRST_MOVE >> (self.visits.len() / 3) } else { 0 }
    }

    /// Adds a turn, and backs its score up through the earlier ones. Returns the turns whose
    /// experience has to be saved.
    pub fn add(&mut self, visit: Visit) -> Vec<&Visit> {
        let (mut outcome, prospect) = (visit.score, self.prospect(visit.score));
        let mut changed = vec![self.visits.len()];
        for (index, earlier) in self.visits.iter_mut().enumerate().rev() {
            // A proved win holds even if a later search has failed to find it again.
            outcome = if earlier.score.is_win() { earlier.score } else { outcome.delayed(2) };
            let changes = [earlier.note_outcome(outcome), earlier.note_prospect(prospect)];
            changed.extend(changes.contains(&true).then_some(index));
            outcome = earlier.revised_score(outcome);
        }
        self.visits.push(visit);
        changed.into_iter().filter(|&it| it < MOST_VISITS).map(|it| &self.visits[it]).collect()
    }

    fn prospect(&self, latest: Score) -> Prospect {
        let mut scores = self.visits.iter().map(|visit| visit.score).chain([latest]);
        if scores.any(|score| score.points() <= -WON) {
            Prospect::Lost
        } else if latest.points() >= WON {
            Prospect::Won
        } else {
            Prospect::Open
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Rule, Size};

    const TIME: Duration = Duration::from_secs(1);

    /// Plays a game in which Black's moves have these scores. `known` is each turn's experience.
    fn play(known: &[Experience], scores: &[Score]) -> Vec<Experience> {
        let (mut game, mut board) =
            (GameExperience::default(), Board::new(Size::FIFTEEN, Rule::Freestyle));
        for (x, &score) in scores.iter().enumerate() {
            let played = Cell::new(x, 0);
            game.go_to(&board);
            game.add(Visit {
                key: 0,
                board: board.clone(),
                experience: known.get(x).cloned().unwrap_or_default(),
                played,
                score,
                runner_up: None,
                time: Some(TIME),
            });
            board.play(played);
            board.play(Cell::new(x, 9));
        }
        game.visits.into_iter().map(|visit| visit.experience).collect()
    }

    fn setbacks_after(scores: &[Score]) -> Vec<Option<Score>> {
        play(&[], scores).iter().map(|it| it.setbacks.first().map(|it| it.score)).collect()
    }

    fn has_precedents<const N: usize>(known: &[Experience], points: [i32; N]) -> Vec<bool> {
        play(known, &points.map(Score::estimate)).iter().map(|it| it.precedent.is_some()).collect()
    }

    #[test]
    fn a_loss_is_backed_up_with_half_its_weight_at_each_turn() {
        let (level, score) = (Score::DRAW, |points| Some(Score::estimate(points)));
        assert_eq!(
            setbacks_after(&[level, level, level, level, level, Score::loss_in(8)]),
            [None, None, None, score(-300), Some(Score::loss_in(10)), None]
        );
    }

    #[test]
    fn a_game_that_goes_well_or_stays_won_leaves_no_setback() {
        for points in [[0, 100, 300], [0, -150, 0], [2000, 900, 700]] {
            assert_eq!(setbacks_after(&points.map(Score::estimate)), [None; 3]);
        }
        assert_eq!(setbacks_after(&[Score::win_in(21), Score::DRAW]), [None; 2]);
    }

    #[test]
    fn the_moves_that_led_to_a_won_position_become_precedents() {
        assert_eq!(has_precedents(&[], [0, 100, 400]), [false; 3]);
        assert_eq!(has_precedents(&[], [0, 100, 600, 900]), [true, true, false, false]);
    }

    #[test]
    fn a_win_by_luck_sets_no_precedent() {
        assert_eq!(has_precedents(&[], [0, -600, 900]), [false; 3]);
        assert_eq!(has_precedents(&[], [0, 0, -250, 900]), [true, false, true, false]);
    }

    #[test]
    fn a_loss_or_a_setback_ends_a_precedent() {
        let known = play(&[], &[0, 0, 0, 0, 600].map(Score::estimate));
        assert_eq!(has_precedents(&known, [0, 0, 0, 0, 0]), [true, true, true, true, false]);
        assert_eq!(has_precedents(&known, [0, 0, 0, 0, -250]), [true, true, true, false, false]);
        assert_eq!(has_precedents(&known, [0, 0, 0, 0, -600]), [false; 5]);
    }
}
