//! Classical weights that are guessed without any games. A first fit starts from them.

use crate::eval::{ClassicalPart, VALUE_PARTS, Weights};
use crate::position::{Code, Pattern};

/// A line's value in points, and its policy score.
fn guess(pattern: Pattern) -> (i16, i16) {
    match pattern {
        Pattern::Dead | Pattern::Banned | Pattern::ClosedOne | Pattern::OpenOne => (0, 0),
        Pattern::ClosedTwo | Pattern::LooseTwo => (1, 2),
        Pattern::NarrowTwo => (2, 6),
        Pattern::OpenTwo | Pattern::WideTwo => (3, 8),
        Pattern::ClosedThree | Pattern::LooseThree => (4, 8),
        Pattern::NarrowThree => (12, 16),
        Pattern::WideThree => (16, 20),
        Pattern::Four => (14, 16),
        Pattern::OpenFour => (30, 40),
        Pattern::Five => (30, 80),
    }
}

pub fn weights() -> Weights {
    let mut numbers = vec![0; ClassicalPart::TOTAL];
    for (index, patterns) in Code::all().enumerate() {
        let value =
            patterns.map(|pattern| guess(pattern).0).iter().sum::<i16>() * VALUE_PARTS as i16;
        let score = patterns.map(|pattern| guess(pattern).1).iter().sum::<i16>();
        // Having the move makes one's own lines worth more than the opponent's.
        numbers[ClassicalPart::OwnValue.start() + index] = value * 5 / 4;
        numbers[ClassicalPart::TheirValue.start() + index] = -value;
        numbers[ClassicalPart::Attack.start() + index] = score;
        numbers[ClassicalPart::Defence.start() + index] = score * 3 / 4;
    }
    Weights::new(numbers).expect("this is one set of weights")
}
