//! The versions of the checkpoint format, and how each becomes today's [`Saved`].
//!
//! Versions 1 and 2 were written for a [`ShortHead`]. So they have fewer terms, and their
//! fingerprints cover a shorter weights file. Version 1 also does not hold its starting weights.

use anyhow::Result;

use super::saved::{Fingerprint, Saved, check_term_count, read_terms, take_words};
use crate::eval::Weights;
use crate::eval::weights_migration::ShortHead;
use crate::game::Rule;
use crate::lab::train::Args;
use crate::lab::train::nnue::model::Model;
use crate::util::FileKind;

const CURRENT: u8 = 3;
const FILE: FileKind = FileKind { name: "checkpoint", magic: b"FFCP", versions: &[1, 2, CURRENT] };

pub fn seal(saved: &Saved) -> Vec<u8> {
    FILE.seal(CURRENT, &saved.to_body())
}

/// The options supply what an old file lacks, so they must be those that it was made with.
pub fn read(bytes: &[u8], args: &Args) -> Result<Saved> {
    match FILE.open(bytes)? {
        (1, body) => padded(read_version_one(body, args)?, ShortHead::BeforeRiskHead, args),
        (2, body) => padded(Saved::from_body(body)?, ShortHead::BeforeSupports, args),
        (_, body) => Saved::from_body(body),
    }
}

fn read_version_one(mut body: &[u8], args: &Args) -> Result<Saved> {
    let [checksum, epochs_done, steps] = take_words(&mut body)?;
    let start = args.starting_weights(|| embedded_in_version_one(args.rule))?;
    Ok(Saved {
        fingerprint: Fingerprint { checksum, head: None },
        epochs_done: epochs_done.try_into()?,
        steps,
        terms: read_terms(body)?,
        start,
    })
}

/// Puts the stored terms in their places among today's. The others stay untrained.
fn padded(saved: Saved, head: ShortHead, args: &Args) -> Result<Saved> {
    let mut model = Model::new(args.rule, saved.start.network.as_ref(), args.seed);
    let was_stored = |&term: &usize| head.has_row(args.rule, model.rows_of_term(term)[0]);
    let places: Vec<usize> = (0..model.terms.len()).filter(was_stored).collect();
    check_term_count(&saved.terms, places.len(), args.rule)?;
    places.into_iter().zip(saved.terms).for_each(|(place, term)| model.terms[place] = term);
    let fingerprint = Fingerprint { head: Some(head), ..saved.fingerprint };
    Ok(Saved { fingerprint, terms: model.terms, ..saved })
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
