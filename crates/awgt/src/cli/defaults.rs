//! Flags that come from `awgt.toml` or from an earlier run.
//!
//! Each key becomes an argument that clap parses like any other, so a new flag needs no code here.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, ValueHint};
use toml::{Table, Value};

use super::values;
use crate::terminal;

const URL: &str = "url";
const PAGES: &str = "pages";
const VALUES: &str = "values";
const ALLOW_WRITES: &str = "allow-writes";
/// Keys that let data change. What was granted for one app must not carry over to another.
const WRITING: [&str; 3] = [ALLOW_WRITES, "allow-request", "reset"];

/// Values for flags that the command line leaves out, by the flags' long names.
pub(super) struct Defaults {
    /// The file or run folder, for messages.
    pub source: PathBuf,
    /// What relative paths start from.
    folder: PathBuf,
    values: Table,
}

impl Defaults {
    /// Defaults whose paths need no resolving.
    pub(super) fn new(source: &Path, values: Table) -> Self {
        Self { source: source.to_owned(), folder: PathBuf::new(), values }
    }

    /// Reads a TOML file, whose every key must be a flag of some command of `cli`.
    pub(super) fn read(path: &Path, cli: &clap::Command) -> Result<Self> {
        let text = fs_err::read_to_string(path)?;
        let text = text.trim_start_matches('\u{feff}');
        // The parser's own report spans lines and quotes the file, which may hold a secret header.
        let values: Table = text.parse().map_err(|error: toml::de::Error| {
            let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
            let line = before.matches('\n').count() + 1;
            anyhow!("{}, line {line}: {}", path.display(), error.message())
        })?;

        let known: Vec<_> =
            cli.get_subcommands().flat_map(clap::Command::get_arguments).filter_map(key).collect();
        if let Some(unknown) = values.keys().find(|key| !known.contains(&key.as_str())) {
            let likeness = |known: &str| strsim::jaro_winkler(known, unknown);
            let nearest = known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
            let nearest = nearest.unwrap_or(&URL);
            bail!("{}: unknown key `{unknown}`; the nearest is `{nearest}`", path.display());
        }
        let folder = path.parent().map(Path::to_owned).unwrap_or_default();
        Ok(Self { source: path.to_owned(), folder, values })
    }

    /// The arguments to add to those that `command` has been `given`.
    pub(super) fn arguments(
        &self,
        command: &clap::Command,
        given: &ArgMatches,
    ) -> Result<Vec<OsString>> {
        let is_given = |arg: &&Arg| {
            given.value_source(arg.get_id().as_str()) == Some(ValueSource::CommandLine)
        };
        let excludes = |a: &Arg, b: &Arg| command.get_arg_conflicts_with(a).contains(&b);
        let overruled = |arg: &Arg| {
            let mut given = command.get_arguments().filter(is_given);
            given.any(|other| other == arg || excludes(arg, other) || excludes(other, arg))
        };
        let addresses = |id| given.try_get_many::<String>(id).ok().flatten();
        let targets: Vec<_> = [URL, PAGES].into_iter().filter_map(addresses).flatten().collect();

        let mut arguments = Vec::new();
        for arg in command.get_arguments().filter(|arg| !overruled(arg)) {
            let Some((key, value)) = key(arg).and_then(|key| self.values.get_key_value(key)) else {
                continue;
            };
            let spelt = self.spell(arg, value).with_context(|| format!("`{key}`"))?;
            let restricts = value.as_bool() == Some(false) || spelt.is_empty();
            if restricts || self.holds(key, &targets) {
                arguments.extend(spelt);
            } else if !targets.is_empty() {
                let source = self.source.display();
                terminal::note(&format!(
                    "`{key}` in {source} holds only for its own `url`; pass --{key} to use it here"
                ));
            }
        }
        Ok(arguments)
    }

    /// Every value as arguments of `command`, for a source that names its app itself.
    pub(super) fn all(&self, command: &clap::Command) -> Result<Vec<OsString>> {
        let mut arguments = Vec::new();
        for arg in command.get_arguments() {
            if let Some((key, value)) = key(arg).and_then(|key| self.values.get_key_value(key)) {
                arguments.extend(self.spell(arg, value).with_context(|| format!("`{key}`"))?);
            }
        }
        Ok(arguments)
    }

    /// Whether a key applies to the apps at all the addresses that were given.
    fn holds(&self, key: &str, targets: &[&String]) -> bool {
        let origin = |text| values::origin(text).ok();
        match self.values.get(URL).and_then(Value::as_str) {
            Some(own) if WRITING.contains(&key) => {
                targets.iter().all(|it| origin(it) == origin(own))
            }
            _ => key != ALLOW_WRITES,
        }
    }

    /// A value as it would be typed on the command line.
    fn spell(&self, arg: &Arg, value: &Value) -> Result<Vec<OsString>> {
        let flag = arg.get_long().map(|long| format!("--{long}"));
        if !arg.get_action().takes_values() {
            let on = value.as_bool().context("write true or false")?;
            return Ok(flag.filter(|_| on).map(OsString::from).into_iter().collect());
        }
        if let Some(table) = value.as_table().filter(|_| arg.get_long() == Some(VALUES)) {
            return table.iter().map(|(field, value)| spell_fixed_value(field, value)).collect();
        }
        let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        let repeats = matches!(arg.get_action(), ArgAction::Append);
        ensure!(repeats || !value.is_array(), "write one value, not a list");

        let spell_item = |item: &Value| {
            let mut spelt =
                OsString::from(flag.as_ref().map_or(String::new(), |it| it.clone() + "="));
            match item {
                Value::String(path) if arg.get_value_hint() == ValueHint::AnyPath => {
                    spelt.push(self.folder.join(path));
                }
                Value::String(text) => spelt.push(text),
                Value::Integer(_) | Value::Float(_) | Value::Boolean(_) => {
                    spelt.push(item.to_string());
                }
                _ => bail!("write a string, a number, true or false"),
            }
            Ok(spelt)
        };
        items.iter().map(spell_item).collect()
    }
}

/// A line of the `[values]` table as it would be typed.
fn spell_fixed_value(field: &str, value: &Value) -> Result<OsString> {
    ensure!(!field.contains('='), "`{field}` holds a `=`; use the field's name in its place");
    let text = match value {
        Value::String(text) => text.clone(),
        Value::Datetime(time) => time.to_string(),
        Value::Array(_) => bail!("write one value for `{field}`, not a list"),
        Value::Table(_) => bail!("`{field}` is a table; put quotes around a name that has a dot"),
        Value::Integer(_) | Value::Float(_) | Value::Boolean(_) => value.to_string(),
    };
    Ok(format!("--{VALUES}={field}={text}").into())
}

/// The key that stands for an argument, if one may.
fn key(arg: &Arg) -> Option<&str> {
    match arg.get_long() {
        Some("config" | "help") => None,
        Some(long) => Some(long),
        None => (arg.get_id() == URL).then_some(URL),
    }
}
