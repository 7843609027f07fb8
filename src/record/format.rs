//! The kinds of file, and how to tell them apart.

pub const RENLIB_MAGIC: &[u8] = b"\xffRenLib\xff";
pub const LZ4_MAGIC: &[u8] = b"\x04\x22\x4d\x18";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Psq,
    Sgf,
    RenLib,
    Database,
    Sav,
    Rec,
    Pos,
    Rif,
}

impl Format {
    pub fn of_name(name: &str) -> Option<Self> {
        Some(match name.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
            "psq" => Self::Psq,
            "sgf" => Self::Sgf,
            "lib" => Self::RenLib,
            "db" => Self::Database,
            "sav" => Self::Sav,
            "rec" => Self::Rec,
            "pos" => Self::Pos,
            "rif" => Self::Rif,
            _ => return None,
        })
    }

    /// The binary formats that show what they are, whatever the file is called.
    pub fn of_bytes(bytes: &[u8]) -> Option<Self> {
        let known = [(RENLIB_MAGIC, Self::RenLib), (LZ4_MAGIC, Self::Database)];
        known.into_iter().find(|(magic, _)| bytes.starts_with(magic)).map(|(_, format)| format)
    }
}
