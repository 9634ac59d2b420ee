//! A date, a time of day, or both.

use time::{Date, Month, Weekday};

/// The minutes in a day.
pub(super) const DAY: i64 = 24 * 60;

/// Minutes since the first Julian day. A time of day alone lies in that day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Moment(pub(super) i64);

impl Moment {
    /// 1 January 1990.
    pub(super) const BIRTH: Self = Self(2_447_893 * DAY);
    /// 1 January 2025.
    pub(super) const GONE_BY: Self = Self(2_460_677 * DAY);
    /// 1 January 2035.
    pub(super) const TO_COME: Self = Self(2_464_329 * DAY);

    /// The start of this day, in UTC.
    pub(super) fn today() -> Self {
        const UNIX_EPOCH: i64 = 2_440_588;
        let seconds = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        Self((UNIX_EPOCH + i64::try_from(seconds / 86_400).unwrap_or_default()) * DAY)
    }

    /// Reads the values of HTML's date and time inputs, and dates that end with the year.
    pub(super) fn read(text: &str, day_first: bool) -> Option<Self> {
        let groups = text.split(|letter: char| !letter.is_ascii_digit());
        let numbers = groups.filter(|group| !group.is_empty()).map(|it| it.parse::<u16>().ok());
        let numbers: Vec<u16> = numbers.collect::<Option<_>>()?;
        let small = |number: u16| u8::try_from(number).ok();
        let date = |year: u16, month, day| {
            Date::from_calendar_date(year.into(), Month::try_from(small(month)?).ok()?, small(day)?)
                .ok()
        };
        let (date, time) = match numbers[..] {
            _ if !text.starts_with(|letter: char| letter.is_ascii_digit()) => return None,
            [year @ 1000..=9999, week] if text.contains('W') => {
                let monday = Date::from_iso_week_date(year.into(), small(week)?, Weekday::Monday);
                (Some(monday.ok()?), &[][..])
            }
            [year @ 1000..=9999, month] if text.contains('-') => {
                (Some(date(year, month, 1)?), &[][..])
            }
            [year @ 1000..=9999, month, day, ref time @ ..] => {
                (Some(date(year, month, day)?), time)
            }
            [first, second, year @ 1000..=9999, ref time @ ..] => {
                let day_first = second <= 12 && (day_first || first > 12 || text.contains('.'));
                let (month, day) = if day_first { (second, first) } else { (first, second) };
                (Some(date(year, month, day)?), time)
            }
            [..24, ..60, ..] if text.contains(':') => (None, &numbers[..]),
            _ => return None,
        };
        let minutes = match *time {
            [hour, minute, ..] if text.ends_with("pm") => {
                i64::from(hour % 12 + 12) * 60 + i64::from(minute)
            }
            [hour, minute, ..] => i64::from(hour) * 60 + i64::from(minute),
            _ => 0,
        };
        Some(Self(date.map_or(0, |date| i64::from(date.to_julian_day())) * DAY + minutes))
    }

    pub(super) fn is_time(self) -> bool {
        self.0 < DAY
    }

    /// The minutes to the next value that is plainly another.
    pub(super) fn unit(self) -> i64 {
        if self.is_time() { 30 } else { DAY }
    }

    pub(super) fn plus(self, minutes: i64) -> Self {
        Self(self.0.saturating_add(minutes).max(0))
    }

    pub(super) fn is_weekend(self) -> bool {
        matches!(self.date().weekday(), Weekday::Saturday | Weekday::Sunday)
    }

    fn date(self) -> Date {
        let day = i32::try_from(self.0 / DAY).ok();
        day.and_then(|day| Date::from_julian_day(day).ok()).unwrap_or(Date::MAX)
    }

    /// Writes it in a layout such as `dd.mm.yyyy hh:mm`, in any of the usual languages' letters.
    pub(super) fn write(self, layout: &str) -> String {
        let date = self.date();
        let (week_year, week, _) = date.to_iso_week_date();
        let two = |number: u8| format!("{number:02}");
        let parts: [(&[&str], String); 8] = [
            (&["thh:mm"], "Thh:mm".to_owned()),
            (&["hh:mm"], format!("{:02}:{:02}", self.0 % DAY / 60, self.0 % 60)),
            (&["ss"], two(0)),
            (&["yyyy-ww"], format!("{week_year:04}-W{week:02}")),
            (&["yyyy", "jjjj", "aaaa"], format!("{:04}", date.year())),
            (&["yy"], format!("{:02}", date.year() % 100)),
            (&["mm"], two(date.month().into())),
            (&["dd", "tt", "jj", "gg"], two(date.day())),
        ];
        parts.iter().fold(layout.to_owned(), |text, (names, value)| {
            names.iter().fold(text, |text, name| text.replace(name, value))
        })
    }
}
