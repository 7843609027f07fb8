//! The engine plays each opening rule against itself. A referee checks the actions. It is written
//! from the rules' descriptions, and shares no code with the implementation.

use super::human_game::HumanGame;
use super::level::Strength;
use super::{Analyst, Limits};
use crate::game::{Colour, OpeningRule, Rule, Size};
use crate::search::Unobserved;
use crate::system;
use crate::util::Random;

/// Checks a list of actions. Each is a word with its player's number, which is 0 for the opener.
struct Referee {
    said: std::vec::IntoIter<(usize, String)>,
    black: usize,
    stones: Vec<(i32, i32)>,
}

impl Referee {
    fn word(&mut self, by: char) -> String {
        let (speaker, word) = self.said.next().expect("the opening ended early");
        assert_eq!(speaker == self.black, by == 'B', "{word} is out of turn");
        word
    }

    /// Reads a free cell, and returns its offset from the centre.
    fn free_cell(&mut self, by: char) -> (i32, i32) {
        let word = self.word(by);
        let cell = (
            i32::from(word.as_bytes()[0]) - i32::from(b'h'),
            word[1..].parse::<i32>().unwrap() - 8,
        );
        assert!(!self.stones.contains(&cell) && cell.0.abs().max(cell.1.abs()) <= 7);
        cell
    }

    fn stones(&mut self, by: char, squares: &[i32]) {
        for square in squares {
            let (x, y) = self.free_cell(by);
            assert!(2 * x.abs().max(y.abs()) < *square);
            self.stones.push((x, y));
        }
    }

    /// Reads a choice of colour, and returns whether the player took the third option.
    fn choice(&mut self, by: char) -> bool {
        let word = self.word(by);
        assert!(["keep", "swap", "more"].contains(&word.as_str()));
        self.black ^= usize::from(word == "swap");
        word == "more"
    }

    fn swap(&mut self, by: char) {
        assert!(!self.choice(by));
    }

    fn fifths(&mut self, count: usize) {
        let offers: Vec<(i32, i32)> = (0..count).map(|_| self.free_cell('B')).collect();
        for [a, b, c, d] in [[1, 0, 0, 1], [0, 1, 1, 0], [0, -1, 1, 0], [-1, 0, 0, 1]]
            .into_iter()
            .flat_map(|it| [it, it.map(|n| -n)])
        {
            let image = |(x, y): (i32, i32)| (a * x + b * y, c * x + d * y);
            let keeps = (0..4).all(|at| {
                [at, at ^ 2].iter().any(|&other| image(self.stones[at]) == self.stones[other])
            });
            for (index, &offer) in offers.iter().enumerate().filter(|_| keeps) {
                assert!(!offers[..index].contains(&image(offer)), "{offers:?} has twins");
            }
        }
        let picked = self.free_cell('W');
        assert!(count > 0 && offers.contains(&picked));
        self.stones.push(picked);
    }

    fn watch(&mut self, rule: OpeningRule) {
        match rule {
            OpeningRule::Swap | OpeningRule::Swap2 => {
                self.stones('B', &[15; 3]);
                if self.choice('W') {
                    assert_eq!(rule, OpeningRule::Swap2);
                    self.stones('W', &[15; 2]);
                    self.swap('B');
                }
            }
            OpeningRule::Rif | OpeningRule::Yamaguchi => {
                self.stones('B', &[1, 3, 5]);
                let count =
                    if rule == OpeningRule::Rif { 2 } else { self.word('B').parse().unwrap() };
                self.swap('W');
                self.stones('W', &[15]);
                self.fifths(count);
            }
            OpeningRule::Soosyrv => {
                self.stones('B', &[1, 3, 5]);
                self.swap('W');
                self.stones('W', &[15]);
                let count = self.word('W').parse().unwrap();
                assert!(count <= 8);
                self.swap('B');
                self.fifths(count);
            }
            OpeningRule::Taraguchi => self.watch_taraguchi(),
        }
        assert_eq!(self.said.next(), None);
    }

    fn watch_taraguchi(&mut self) {
        for (by, square, other) in [('B', 1, 'W'), ('W', 3, 'B'), ('B', 5, 'W')] {
            self.stones(by, &[square]);
            self.swap(other);
        }
        self.stones('W', &[7]);
        if self.choice('B') {
            return self.fifths(10);
        }
        self.stones('B', &[9]);
        self.swap('W');
    }
}

#[test]
fn fifty_openings_under_each_rule_are_legal_and_varied() {
    let (engine, mut random) = (&mut system::engine(), Random::new(17));
    for rule in OpeningRule::ALL {
        let mut starts = std::collections::HashSet::new();
        for game in 0..50 {
            let limits = Limits { nodes: Some(20 + 2 * game), ..Limits::default() };
            let mut analyst = Analyst { engine, limits, observer: &mut Unobserved };
            let mut played =
                HumanGame::new(Rule::Renju, Size::FIFTEEN, Colour::Black, Some(rule)).unwrap();
            let mut said = Vec::new();
            while played.stage().opening.is_some() {
                for action in played
                    .stage()
                    .advise(&mut analyst, Strength::FULL, &mut random)
                    .unwrap()
                    .actions
                {
                    said.push((usize::from(!played.stage().is_humans_turn()), action.to_string()));
                    played.take_turn(vec![action]).unwrap();
                }
            }
            let mut referee = Referee { said: said.into_iter(), black: 0, stones: Vec::new() };
            referee.watch(rule);
            let stones = played
                .stage()
                .game
                .moves()
                .iter()
                .map(|cell| (cell.x() as i32 - 7, cell.y() as i32 - 7));
            assert_eq!(
                (stones.collect::<Vec<_>>(), played.stage().human == Colour::Black),
                (referee.stones.clone(), referee.black == 0)
            );
            starts.insert(referee.stones);
        }
        assert!(starts.len() > 10, "{rule}: {}", starts.len());
    }
}
