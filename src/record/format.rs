//! The kinds of file, and what their names say of them.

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
    /// Only some formats have an ending of their own. A further `.gz` does not count.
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
