//! Makes cells, rules and the like travel in JSON as the strings that players write.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::line::Turn;
use crate::analysis::level::Strength;
use crate::game::{Action, Cell, Colour, OpeningRule, Rows, Rule, Size};

macro_rules! as_text {
    ($($kind:ty: $name:expr),* $(,)?) => {$(
        impl Serialize for $kind {
            fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                out.collect_str(&$name(self))
            }
        }

        impl<'de> Deserialize<'de> for $kind {
            fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                String::deserialize(input)?.parse().map_err(de::Error::custom)
            }
        }
    )*};
}

as_text! {
    Action: Action::to_string,
    Cell: Cell::to_string,
    Colour: |colour: &Colour| colour.name(),
    OpeningRule: |rule: &OpeningRule| rule.name(),
    Rows: Rows::to_string,
    Rule: Rule::to_string,
    Size: size_name,
    Strength: Strength::to_string,
    Turn: Turn::to_string,
}

/// A size as links write it: `15`, or `20x15` if the board is not square.
fn size_name(size: &Size) -> String {
    if size.width() == size.height() { size.width().to_string() } else { size.to_string() }
}
