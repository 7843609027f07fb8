//! Reading and writing weights files. `docs/formats.md` describes the bytes.

mod body;
pub mod migration;

use anyhow::Result;

use super::Weights;
use body::{Dimensions, Header};
use migration::{CLASSICAL_ONLY, CURRENT, FILE};

impl Weights {
    /// The first four bytes of every weights file.
    pub const MARK: &[u8; 4] = FILE.magic;

    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        migration::read(bytes)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let Some(network) = &self.network else {
            return FILE.seal(CLASSICAL_ONLY, &body::write(Vec::new(), self, &[]));
        };
        let rule = network.rule();
        let header = Header { rule, sets: self.sets().into(), dimensions: Dimensions::of(rule) };
        FILE.seal(CURRENT, &body::write(header.to_bytes(), self, network.rows()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::samples::fixed_weights;
    use crate::game::Rule;

    #[test]
    fn version_three_states_its_dimensions_and_other_ones_are_named() {
        let whole = fixed_weights(Rule::Freestyle).to_bytes();
        let words = [0_u32, 1, 19_716, 32, 1694, 1, 3482];
        assert_eq!(whole[..33], [b"FFWT\x03", words.map(u32::to_le_bytes).as_flattened()].concat());
        let mut wider = whole[5..whole.len() - 4].to_vec();
        wider[12] = 64;
        let problem = Weights::from_bytes(&FILE.seal(CURRENT, &wider)).unwrap_err();
        assert!(problem.to_string().contains("64 channels"), "{problem}");
    }

    #[test]
    fn a_body_of_the_wrong_size_is_refused_though_its_checksum_is_right() {
        let weights = fixed_weights(Rule::Freestyle);
        let version_two = migration::ShortHead::BeforeRiskHead.file_of(&weights);
        for (whole, header) in [(version_two, 2), (weights.to_bytes(), 28)] {
            let body = &whole[5..whole.len() - 4];
            let cuts =
                [0, 2, body.len() - 1, body.len() - 64].map(|length| body[..length].to_vec());
            let misstated = (0..header).flat_map(|place| [1, 255].map(|bits| (place, bits)));
            let misstated = misstated.map(|(place, bits)| {
                let mut body = body.to_vec();
                body[place] ^= bits;
                body
            });
            for body in cuts.into_iter().chain(misstated) {
                assert!(Weights::from_bytes(&FILE.seal(whole[4], &body)).is_err());
            }
        }
    }

    #[test]
    fn a_file_is_read_back_whole_or_not_at_all() {
        for rule in Rule::ALL {
            let weights = Weights::embedded(rule);
            let bytes = weights.to_bytes();
            assert_eq!(Weights::from_bytes(&bytes).unwrap(), weights);
            for place in [0, 4, 5, 1000, bytes.len() - 1] {
                let mut damaged = bytes.clone();
                damaged[place] ^= 2;
                assert!(Weights::from_bytes(&damaged).is_err());
                assert!(Weights::from_bytes(&bytes[..place]).is_err());
            }
        }
    }
}
