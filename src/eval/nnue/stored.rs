//! The network's weights as they are kept in a file.

use anyhow::{Result, ensure};

use super::{Layout, Vector};
use crate::game::{Colour, Rule};
use crate::position::LineTable;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredNnue {
    rule: Rule,
    rows: Vec<Vector>,
}

impl StoredNnue {
    pub fn new(rule: Rule, rows: Vec<Vector>) -> Result<Self> {
        ensure!(rows.len() == Layout::of(rule).rows(), "the network has the wrong size");
        Ok(Self { rule, rows })
    }

    /// The rule that decides the layout of the rows.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn rows(&self) -> &[Vector] {
        &self.rows
    }

    /// The rows, converted to the layout of any rule. Rules differ in which lines they tell apart,
    /// so each line gets the vector of the feature that it would be under this network's rule.
    pub fn rows_for(&self, rule: Rule) -> impl Iterator<Item = Vector> {
        let (own, wanted) = (Layout::of(self.rule), Layout::of(rule));
        let features = LineTable::of(rule).features_under(self.rule);
        let heads =
            Colour::BOTH.into_iter().take(wanted.heads).flat_map(move |mover| own.head(mover));
        features.chain(heads).map(|index| self.rows[index])
    }
}
