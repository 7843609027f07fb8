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

    /// The rule whose lines the rows stand for.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn rows(&self) -> &[Vector] {
        &self.rows
    }

    /// The rows in a rule's layout. Each rule tells other lines apart, and a line that is new to
    /// this network takes the vector of the one that it was taken for.
    pub fn rows_for(&self, rule: Rule) -> impl Iterator<Item = Vector> {
        let (own, wanted) = (Layout::of(self.rule), Layout::of(rule));
        let features = LineTable::of(rule).features_under(self.rule);
        let heads =
            Colour::BOTH.into_iter().take(wanted.heads).flat_map(move |mover| own.head(mover));
        features.chain(heads).map(|index| self.rows[index])
    }
}
