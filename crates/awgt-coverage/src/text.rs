//! Positions in a script. The parser counts bytes; the engine and source maps count UTF-16 units.

#[derive(Debug)]
pub(crate) struct Text {
    units: Vec<u16>,
    line_starts: Vec<u32>,
    /// The offset after each character beyond ASCII, in bytes and in units.
    wide_ends: Vec<(u32, u32)>,
}

impl Text {
    pub(crate) fn new(script: &str) -> Self {
        let (mut line_starts, mut wide_ends) = (vec![0], Vec::new());
        let (mut bytes, mut units) = (0_u32, 0_u32);
        let narrow = |length: usize| u32::try_from(length).unwrap_or(1);
        for letter in script.chars() {
            bytes = bytes.saturating_add(narrow(letter.len_utf8()));
            units = units.saturating_add(narrow(letter.len_utf16()));
            if letter == '\n' {
                line_starts.push(units);
            } else if !letter.is_ascii() {
                wide_ends.push((bytes, units));
            }
        }
        Self { units: script.encode_utf16().collect(), line_starts, wide_ends }
    }

    /// The offset in units of one in bytes.
    pub(crate) fn offset(&self, byte: u32) -> u32 {
        let passed = self.wide_ends.partition_point(|(end, _)| *end <= byte);
        self.wide_ends[..passed].last().map_or(byte, |(bytes, units)| units + (byte - bytes))
    }

    /// The line and column of an offset in units, from 1.
    pub(crate) fn line_and_column(&self, offset: u32) -> (u32, u32) {
        let line = self.line_starts.partition_point(|start| *start <= offset);
        (line.try_into().unwrap_or(u32::MAX), offset - self.line_starts[line - 1] + 1)
    }

    /// Whether a position, counted from 0, is within its line and not in the middle of a word.
    pub(crate) fn may_start_token(&self, line: u32, column: u32) -> bool {
        let Some(line) = self.line(line) else { return false };
        let is_in_word = |at: Option<usize>| {
            let unit = at.and_then(|at| u8::try_from(*line.get(at)?).ok());
            unit.is_some_and(|unit| unit.is_ascii_alphanumeric() || unit == b'_')
        };
        let column = column as usize;
        column <= line.len() && !(is_in_word(Some(column)) && is_in_word(column.checked_sub(1)))
    }

    /// Whether something ends at a position, counted from 0, so that nothing can start there.
    pub(crate) fn is_at_an_end(&self, line: u32, column: u32) -> bool {
        let unit = self.line(line).and_then(|line| u8::try_from(*line.get(column as usize)?).ok());
        unit.is_some_and(|unit| b")]};,\r\n".contains(&unit))
    }

    fn line(&self, line: u32) -> Option<&[u16]> {
        let mut starts = self.line_starts.iter().skip(line as usize).map(|start| *start as usize);
        self.units.get(starts.next()?..starts.next().unwrap_or(self.units.len()))
    }
}
