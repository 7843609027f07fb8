//! The versions of the checkpoint format, and how each becomes today's [`Saved`].
//!
//! Version 1 differs from version 2 in three ways. It does not hold its starting weights, its
//! fingerprint covers those weights in their format version 2, and it has no risk head.

use anyhow::Result;

use super::saved::{Fingerprint, Saved, check_term_count, read_terms, take_words};
use crate::eval::Weights;
use crate::eval::weights_migration::{is_row_of_version_two, to_version_two};
use crate::game::Rule;
use crate::lab::train::Args;
use crate::lab::train::nnue::model::Model;
use crate::lab::train::nnue::term::Term;
use crate::util::FileKind;

const CURRENT: u8 = 2;
const FILE: FileKind = FileKind { name: "checkpoint", magic: b"FFCP", versions: &[1, CURRENT] };

pub fn seal(saved: &Saved) -> Vec<u8> {
    FILE.seal(CURRENT, &saved.to_body())
}

/// The options supply what an old file lacks, so they must be those that it was made with.
pub fn read(bytes: &[u8], args: &Args) -> Result<Saved> {
    match FILE.open(bytes)? {
        (1, body) => read_version_one(body, args),
        (_, body) => Saved::from_body(body),
    }
}

fn read_version_one(mut body: &[u8], args: &Args) -> Result<Saved> {
    let [checksum, epochs_done, steps] = take_words(&mut body)?;
    let start = args.starting_weights(|| embedded_in_version_one(args.rule))?;
    Ok(Saved {
        fingerprint: Fingerprint { checksum, encode: to_version_two },
        epochs_done: epochs_done.try_into()?,
        steps,
        terms: with_risk_heads(read_terms(body)?, &start, args)?,
        start,
    })
}

/// Puts the stored terms in their places among today's. The others stay untrained.
fn with_risk_heads(stored: Vec<Term>, start: &Weights, args: &Args) -> Result<Vec<Term>> {
    let mut model = Model::new(args.rule, start.network.as_ref(), args.seed);
    let was_stored = |&term: &usize| is_row_of_version_two(args.rule, model.rows_of_term(term)[0]);
    let places: Vec<usize> = (0..model.terms.len()).filter(was_stored).collect();
    check_term_count(&stored, places.len(), args.rule)?;
    places.into_iter().zip(stored).for_each(|(place, term)| model.terms[place] = term);
    Ok(model.terms)
}

/// The weights that a training without `--start` began from when version 1 was written.
fn embedded_in_version_one(rule: Rule) -> Weights {
    let bytes: &[u8] = match rule {
        Rule::Freestyle => include_bytes!("../../../../../weights/version-2/freestyle.weights"),
        Rule::Standard => include_bytes!("../../../../../weights/version-2/standard.weights"),
        Rule::Renju => include_bytes!("../../../../../weights/version-2/renju.weights"),
        Rule::Caro | Rule::CaroOverline => {
            include_bytes!("../../../../../weights/version-2/caro.weights")
        }
    };
    Weights::from_bytes(bytes).expect("the embedded weights are whole")
}
