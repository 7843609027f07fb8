//! The rules that Gomocup plays.

use std::fmt;
use std::str::FromStr;

use super::Colour;
use super::parse_error::ParseError;

/// What wins a game. A rule parses from its [name](Rule::name) or its number in the Gomocup
/// protocol. The default is freestyle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Rule {
    /// Five or more in a row win.
    #[default]
    Freestyle,
    /// Exactly five win.
    Standard,
    /// White wins with five or more in a row. Black needs exactly five, and may not play a
    /// forbidden move: see [`Ban`](crate::Ban).
    Renju,
    /// Exactly five win, unless the opponent holds both ends.
    Caro,
    /// As caro, but six or more always win.
    CaroOverline,
}

impl Rule {
    /// Every rule.
    pub const ALL: [Self; 5] =
        [Self::Freestyle, Self::Standard, Self::Renju, Self::Caro, Self::CaroOverline];

    /// The rule's number in the protocol's `INFO rule` command.
    pub(crate) fn code(self) -> u8 {
        match self {
            Self::Freestyle => 0,
            Self::Standard => 1,
            Self::Renju => 4,
            Self::CaroOverline => 8,
            Self::Caro => 9,
        }
    }

    pub(crate) fn from_code(code: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|rule| rule.code() == code)
    }

    /// The name in lower case, such as `renju` or `caro-overline`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Freestyle => "freestyle",
            Self::Standard => "standard",
            Self::Renju => "renju",
            Self::Caro => "caro",
            Self::CaroOverline => "caro-overline",
        }
    }

    pub(crate) fn treats_colours_alike(self) -> bool {
        self != Self::Renju
    }

    pub(crate) fn is_caro(self) -> bool {
        matches!(self, Self::Caro | Self::CaroOverline)
    }

    pub(crate) fn has_bans(self, colour: Colour) -> bool {
        self == Self::Renju && colour == Colour::Black
    }

    /// Whether an unbroken run wins. It is `hemmed_in` if opposing stones touch both its ends.
    pub(crate) fn run_wins(self, colour: Colour, length: usize, hemmed_in: bool) -> bool {
        match length {
            ..5 => false,
            5 => !(self.is_caro() && hemmed_in),
            _ => match self {
                Self::Freestyle | Self::CaroOverline => true,
                Self::Standard | Self::Caro => false,
                Self::Renju => colour == Colour::White,
            },
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}

/// Reads a rule's name or its code.
impl FromStr for Rule {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let named = Self::ALL.into_iter().find(|rule| rule.name().eq_ignore_ascii_case(text));
        named.or_else(|| Self::from_code(text.parse().ok()?)).ok_or(ParseError::Rule)
    }
}
