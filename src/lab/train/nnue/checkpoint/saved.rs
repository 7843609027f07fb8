//! The contents of a checkpoint, and its body as it is written today.

use anyhow::{Context, Result, bail, ensure};

use crate::eval::Weights;
use crate::eval::nnue::CHANNELS;
use crate::eval::weights_migration::ShortHead;
use crate::game::Rule;
use crate::lab::train::nnue::floats::Floats;
use crate::lab::train::nnue::term::Term;
use crate::util::checksum;

pub struct Saved {
    pub fingerprint: Fingerprint,
    pub epochs_done: u16,
    pub steps: u32,
    pub start: Weights,
    pub terms: Vec<Term>,
}

/// Identifies a training: the checksum of its starting weights, followed by its job.
pub struct Fingerprint {
    pub checksum: u32,
    /// The heads that the weights had when the checksum was taken, if they were not today's.
    pub head: Option<ShortHead>,
}

impl Fingerprint {
    pub fn of(start: &Weights, job: &[u8]) -> Self {
        Self { checksum: checksum(&[&start.to_bytes(), job].concat()), head: None }
    }

    pub fn matches(&self, start: &Weights, job: &[u8]) -> bool {
        let file = self.head.map_or_else(|| start.to_bytes(), |head| head.file_of(start));
        self.checksum == checksum(&[&file, job].concat())
    }
}

impl Saved {
    pub fn from_body(mut body: &[u8]) -> Result<Self> {
        let [checksum, epochs_done, steps, length] = take_words(&mut body)?;
        let start = body.split_off(..length as usize).context("it is cut short")?;
        Ok(Self {
            fingerprint: Fingerprint { checksum, head: None },
            epochs_done: epochs_done.try_into()?,
            steps,
            start: Weights::from_bytes(start)?,
            terms: read_terms(body)?,
        })
    }

    pub fn to_body(&self) -> Vec<u8> {
        let (start, epochs_done) = (self.start.to_bytes(), self.epochs_done.into());
        let header = [self.fingerprint.checksum, epochs_done, self.steps, start.len() as u32];
        let rows =
            self.terms.iter().flat_map(|term| [term.value, term.mean_gradient, term.mean_square]);
        let mut body = [header.map(u32::to_le_bytes).as_flattened(), &start].concat();
        body.extend(rows.flat_map(|row| row.0).flat_map(f32::to_le_bytes));
        body
    }
}

pub fn take_words<const N: usize>(bytes: &mut &[u8]) -> Result<[u32; N]> {
    let (words, _) = bytes.split_off(..4 * N).context("it is cut short")?.as_chunks();
    Ok(std::array::from_fn(|at| u32::from_le_bytes(words[at])))
}

pub fn read_terms(bytes: &[u8]) -> Result<Vec<Term>> {
    let (terms, []) = bytes.as_chunks::<{ 3 * 4 * CHANNELS }>() else { bail!("it is cut short") };
    let term = |bytes: &[u8; _]| {
        let (floats, _) = bytes.as_chunks();
        let [value, mean_gradient, mean_square] = [0, 1, 2].map(|row| {
            Floats(std::array::from_fn(|at| f32::from_le_bytes(floats[row * CHANNELS + at])))
        });
        Term { value, mean_gradient, mean_square }
    };
    Ok(terms.iter().map(term).collect())
}

/// A checkpoint does not name its rule, but a wrong one shows in the number of terms.
pub fn check_term_count(terms: &[Term], expected: usize, rule: Rule) -> Result<()> {
    ensure!(terms.len() == expected, "it was not made for the rule {rule}");
    Ok(())
}
