//! A page's forms, their values and what came of sending them.

use std::fmt::{self, Display, Formatter};

use awgt_forms::FormSurvey;
use awgt_run::FORMAT;
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::text::{BAD, COMMAND, DOUBTFUL, FAINT, GOOD, STRONG, brief, counted, cut, plain};

const LONGEST_CELL: usize = 40;

pub(crate) struct FormsReport {
    pub page: String,
    pub seed: u64,
    pub may_submit: bool,
    /// Or why the page could not be read.
    pub forms: Result<Vec<FormSurvey>, String>,
}

impl FormsReport {
    pub(crate) fn json(&self) -> Value {
        let forms = self.forms.as_deref().unwrap_or_default();
        let mut json =
            json!({ "format": FORMAT, "page": self.page, "seed": self.seed, "forms": forms });
        if let Err(cause) = &self.forms {
            json["error"] = cause.as_str().into();
        }
        json
    }

    fn outcome(&self, f: &mut Formatter<'_>, form: &FormSurvey) -> fmt::Result {
        let reason = form.reason.as_deref().map(brief);
        let (style, verdict, detail) = match (form.accepted, reason) {
            (Some(true), _) => (GOOD, "✓ accepted", None),
            (Some(false), reason) => (BAD, "✗ not accepted", reason),
            (None, None) if form.states.is_empty() => {
                (FAINT, "- not filled", Some("it has no field that can be used now".to_owned()))
            }
            (None, None) if !self.may_submit => {
                (FAINT, "- not submitted", Some("pass --allow-writes to submit it".to_owned()))
            }
            (None, reason) => (DOUBTFUL, "? not submitted", reason),
        };
        let detail = detail.map(|detail| format!(": {detail}")).unwrap_or_default();
        writeln!(f, "    {style}{verdict}{style:#}{detail}")
    }
}

impl Display for FormsReport {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        // The cause goes to standard error.
        let Ok(forms) = &self.forms else { return Ok(()) };
        let page = plain(&self.page);
        if forms.is_empty() {
            return writeln!(f, "{STRONG}{page}{STRONG:#} has no form.\n");
        }
        let count = counted(forms.len(), "form");
        writeln!(f, "{STRONG}{page}{STRONG:#}  {FAINT}{count}, seed {}{FAINT:#}", self.seed)?;
        for (number, form) in (1..).zip(forms) {
            let kind = form.kind.as_str().replace('_', " ");
            let count = counted(form.fields.len(), "field");
            writeln!(f, "\n{number:>2}. {STRONG}{kind}{STRONG:#}  {FAINT}{count}{FAINT:#}")?;
            fields(f, form)?;
            states(f, form)?;
            self.outcome(f, form)?;
        }
        writeln!(f)
    }
}

/// A table of label, name, category and value. A star marks what is required.
fn fields(f: &mut Formatter<'_>, form: &FormSurvey) -> fmt::Result {
    let cell = |text: &str| cut(text, LONGEST_CELL);
    let rows = form.fields.iter().map(|field| {
        let label = cell(&field.label) + if field.required { " *" } else { "" };
        let value = cell(field.value.as_deref().unwrap_or_default());
        [label, cell(&field.name), field.category.as_str().to_owned(), value]
    });
    let heading = ["Label", "Name", "Category", "Value"].map(String::from);
    let rows: Vec<_> = [heading].into_iter().chain(rows).collect();
    let padded = |row: &[String; 4], column: usize| {
        let width = rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
        row[column].clone() + &" ".repeat(width - row[column].width())
    };
    for (index, row) in rows.iter().enumerate() {
        let ([label, name, category], value) = ([0, 1, 2].map(|it| padded(row, it)), &row[3]);
        if index == 0 {
            writeln!(f, "    {FAINT}{label}  {name}  {category}  {value}{FAINT:#}")?;
        } else if value.is_empty() {
            writeln!(f, "    {label}  {name}  {COMMAND}{}{COMMAND:#}", row[2])?;
        } else {
            writeln!(f, "    {label}  {name}  {COMMAND}{category}{COMMAND:#}  {value}")?;
        }
    }
    Ok(())
}

/// Each state after the first, by the last step to it and the fields that no earlier one has.
fn states(f: &mut Formatter<'_>, form: &FormSurvey) -> fmt::Result {
    for (index, state) in form.states.iter().enumerate().skip(1) {
        let is_new =
            |name: &&String| form.states[..index].iter().all(|it| !it.fields.contains(name));
        let added: Vec<_> = state.fields.iter().filter(is_new).map(String::as_str).collect();
        let step = state.steps.last().map(brief).unwrap_or_default();
        write!(f, "    {FAINT}state {}:{FAINT:#} {step}", index + 1)?;
        if !added.is_empty() {
            write!(f, " {FAINT}shows{FAINT:#} {}", brief(added.join(", ")))?;
        }
        match state.accepted {
            Some(true) => writeln!(f, "  {GOOD}✓{GOOD:#}"),
            Some(false) => writeln!(f, "  {BAD}✗{BAD:#}"),
            None => writeln!(f),
        }?;
    }
    Ok(())
}
