//! The file formats, and how to recognise them by extension.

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
    PlayOk,
    C5,
    Link,
    MoveString,
}

impl Format {
    /// The format that a file name's extension stands for, if any. A trailing `.gz` is ignored.
    pub fn of_name(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        Some(match name.strip_suffix(".gz").unwrap_or(&name).rsplit_once('.')?.1 {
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
}
