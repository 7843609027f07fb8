//! The date of a game.

use std::fmt;
use std::str::FromStr;

/// A day, a month or a year. It parses from `2024`, `2024-05` or `2024-05-17`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date {
    year: u32,
    /// 0 if it is not known.
    month: u32,
    day: u32,
}

/// A text that is not a [`Date`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a date such as 2024, 2024-05 or 2024-05-17")]
pub struct DateError;

impl Date {
    /// The date that a record's text begins with. Records add times and further days after it, and put
    /// question marks for what is not known.
    pub(crate) fn in_record(text: &str) -> Option<Self> {
        let is_part = |letter: char| letter.is_ascii_digit() || "-./".contains(letter);
        let start = text.trim().split(|letter| !is_part(letter)).next()?;
        start.trim_end_matches(|letter: char| !letter.is_ascii_digit()).parse().ok()
    }

    /// The last day of a month or a year, for comparing.
    pub(crate) fn end(self) -> Self {
        let last = |part: u32| if part == 0 { 99 } else { part };
        Self { month: last(self.month), day: last(self.day), ..self }
    }

    /// The date as a number such as 20240517.
    #[cfg(feature = "tools")]
    pub(crate) fn number(self) -> u32 {
        (self.year * 100 + self.month) * 100 + self.day
    }

    pub(crate) fn from_number(number: u32) -> Option<Self> {
        let date = Self { year: number / 10_000, month: number / 100 % 100, day: number % 100 };
        ((1000..=9999).contains(&date.year) && date.month <= 12 && date.day <= 31).then_some(date)
    }
}

impl FromStr for Date {
    type Err = DateError;

    fn from_str(text: &str) -> Result<Self, DateError> {
        let parts =
            text.trim().split(['-', '.', '/']).map(|part| part.parse().map_err(|_| DateError));
        let (year, month, day): (u32, u32, u32) = match parts.collect::<Result<Vec<_>, _>>()?[..] {
            [year @ ..=9999] => (year, 0, 0),
            [year @ ..=9999, month @ ..=12] => (year, month, 0),
            [year @ ..=9999, month @ ..=12, day @ ..=31] => (year, month, day),
            _ => return Err(DateError),
        };
        Self::from_number((year * 100 + month) * 100 + day).ok_or(DateError)
    }
}

impl fmt::Display for Date {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.year)?;
        let known = [self.month, self.day].into_iter().take_while(|&part| part > 0);
        known.into_iter().try_for_each(|part| write!(out, "-{part:02}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn records_write_dates_in_many_ways() {
        let read = |text| Date::in_record(text).map(|date| date.to_string()).unwrap_or_default();
        let texts = [
            "2024.05.07",
            "2024-5-7 18:30",
            "2024-05-07,08",
            "2024-??-??",
            "2024/05",
            "7.5.2024",
            "?",
        ];
        let dates = ["2024-05-07", "2024-05-07", "2024-05-07", "2024", "2024-05", "", ""];
        assert_eq!(texts.map(read), dates);
    }
}
