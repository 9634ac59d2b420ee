//! From a plan's text to a [`Plan`] that has no mistake in it.

use std::path::Path;
use std::time::Duration;

use toml::{Table, Value};
use url::Url;

use super::keys::{Entry, Keys, Mistake, refuse_repeats};
use super::{App, Arm, Budget, Commands, Pairs, Plan};
use crate::cell::{Cell, PORT, with_port};
use crate::{Harness, Job};

/// As in the paper on strategies and abstractions.
const USUAL_SEEDS: u64 = 5;
const MOST_SEEDS: u64 = 1000;
const USUAL_READY_TIMEOUT: Duration = Duration::from_mins(1);
/// Stands in for `{port}` while a plan is checked. Nothing connects to it.
const SOME_PORT: u16 = 1024;

/// The keys that stand before any table. TOML puts one that is written later into that table.
const TOP_KEYS: [&str; 6] =
    ["strategies", "abstractions", "seeds", "time", "max-actions", "compare"];

pub(super) fn plan(text: &str, path: &Path, harness: &impl Harness) -> Result<Plan, Mistake> {
    let mut keys = Keys::parse(text)?;
    let [strategies, abstractions, seeds, time, max_actions, compare] =
        TOP_KEYS.map(|key| keys.take(key));
    let (common, apps) = (keys.take("flags"), keys.take("apps"));
    keys.rest_among(&[])?;
    let lacks = |what: &str| Mistake { offset: 0, message: format!("the plan lacks {what}") };

    let common = common.map(|it| flags(it.table("[flags]")?, harness)).transpose()?;
    let common = common.unwrap_or_default();
    let listed = apps.map(|apps| apps.table("[apps.shop]")).transpose()?;
    let listed = listed.filter(|apps| !apps.entries().is_empty());
    let listed =
        listed.ok_or_else(|| lacks("an app; add a table such as [apps.shop] with its `url`"))?;
    let apps = listed.entries().iter().map(|entry| app(entry, &common, harness));
    let apps = apps.collect::<Result<_, _>>()?;

    let strategies = strategies.ok_or_else(|| {
        lacks(r#"strategies; add strategies = ["frontier", "random"] at the top"#)
    })?;
    let time = time.map(|it| it.duration()).transpose()?;
    let max_actions = max_actions.map(|it| count(&it, u32::MAX.into())).transpose()?;
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let plan = Plan {
        name: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
        folder: folder.unwrap_or(Path::new(".")).to_owned(),
        apps,
        arms: arms(&strategies, abstractions.as_ref(), harness)?,
        seeds: seeds.map_or(Ok((1..=USUAL_SEEDS).collect()), |it| self::seeds(&it))?,
        pairs: compare.map_or(Ok(Pairs::First), |it| pairs(&it))?,
        budget: Budget::new(time, max_actions).ok_or_else(|| {
            lacks(r#"a budget; add time = "60s" or max-actions = 300 at the top"#)
        })?,
    };
    for (app, entry) in plan.apps.iter().zip(listed.entries()) {
        for arm in &plan.arms {
            let cell = Cell { plan: &plan, app, arm, seed: 0 };
            let job: Job = cell.job(SOME_PORT, Path::new(""));
            let fault = |why| entry.mistake(format!("`{}` with `{}`: {why}", app.name, arm.label));
            harness.check(&job).map_err(fault)?;
        }
    }
    Ok(plan)
}

fn app(entry: &Entry, common: &Table, harness: &impl Harness) -> Result<App, Mistake> {
    let name = folder_name(entry, &entry.key)?;
    let mut keys = entry.table("[apps.shop]")?;
    let url = keys.take("url").map(|it| address(&it)).transpose()?;
    let mut command = |key| keys.take(key).map(|it| it.text()).transpose();
    let commands = Commands {
        start: command("start")?,
        ready: command("ready")?,
        reset: command("reset")?,
        stop: command("stop")?,
    };
    let ready_timeout = keys.take("ready-timeout").map(|it| it.duration()).transpose()?;
    let is_demo = keys
        .take("demo")
        .map_or(Ok(false), |it| it.value()?.as_bool().ok_or_else(|| it.must_be("true or false")))?;
    let mut all_flags = common.clone();
    all_flags.extend(flags(keys, harness)?);

    let has_port = url.as_ref().is_some_and(|url| url.contains(PORT));
    let fault = if is_demo && (url.is_some() || commands.given().next().is_some()) {
        "is the demo, which needs no `url` and no commands"
    } else if !is_demo && url.is_none() {
        "needs a `url`, or `demo = true`"
    } else if has_port && commands.start.is_none() {
        "has {port} in its `url`, but no `start` command to give the port to"
    } else if !has_port && commands.given().any(|(_, line)| line.contains(PORT)) {
        "has {port} in a command, so its `url` needs it too"
    } else if commands.stop.is_some() && commands.start.is_none() {
        "has `stop` but no `start`, so its second run would find it gone"
    } else {
        let ready_timeout = ready_timeout.unwrap_or(USUAL_READY_TIMEOUT);
        return Ok(App { name, url, commands, ready_timeout, flags: all_flags });
    };
    Err(entry.mistake(format!("`{name}` {fault}")))
}

fn address(entry: &Entry) -> Result<String, Mistake> {
    let text = entry.text()?;
    let url = Url::parse(&with_port(&text, SOME_PORT)).ok();
    match url.filter(|url| matches!(url.scheme(), "http" | "https")) {
        None => Err(entry.must_be(r#"a whole address, such as "http://localhost:{port}/""#)),
        Some(url) if url.password().is_some() => {
            Err(entry.must_be("without a password; use `user` and `password-env`"))
        }
        Some(_) => Ok(text),
    }
}

/// The rest of a table, as flags that the harness knows and accepts.
fn flags(keys: Keys, harness: &impl Harness) -> Result<Table, Mistake> {
    if let Some(astray) = keys.entries().iter().find(|it| TOP_KEYS.contains(&it.key.as_str())) {
        return Err(astray.must_be("at the top of the plan, before any table"));
    }
    let flag = |entry: Entry| {
        let value = entry.value()?;
        let mut sample = value.clone();
        crate::cell::fill_port(&mut sample, SOME_PORT);
        check(&entry, &entry.key, &sample, harness)?;
        Ok((entry.key, value))
    };
    keys.rest_among(&harness.flag_names())?.into_iter().map(flag).collect()
}

fn check(at: &Entry, flag: &str, value: &Value, harness: &impl Harness) -> Result<(), Mistake> {
    harness.check_flag(flag, value).map_err(|why| at.mistake(why))
}

/// Each strategy with each abstraction.
fn arms(
    strategies: &Entry,
    abstractions: Option<&Entry>,
    harness: &impl Harness,
) -> Result<Vec<Arm>, Mistake> {
    let abstractions = match abstractions {
        Some(list) => distinct(list, |it| known_name(it, "abstraction", harness), Clone::clone)?,
        None => vec![harness.default_abstraction()],
    };
    let variants = distinct(strategies, |it| variant(it, harness), |it| it.name.clone())?;
    let arm = |variant: &Variant, abstraction: &String| Arm {
        label: match abstractions.len() {
            1 => variant.name.clone(),
            _ => format!("{} + {abstraction}", variant.name),
        },
        variant: variant.name.clone(),
        strategy: variant.strategy.clone(),
        abstraction: abstraction.clone(),
        flags: variant.flags.clone(),
    };
    Ok(variants.iter().flat_map(|it| abstractions.iter().map(|other| arm(it, other))).collect())
}

/// An item of `strategies`.
struct Variant {
    name: String,
    strategy: String,
    flags: Table,
}

fn variant(entry: &Entry, harness: &impl Harness) -> Result<Variant, Mistake> {
    if !entry.is_table() {
        let strategy = known_name(entry, "strategy", harness)?;
        return Ok(Variant { name: strategy.clone(), strategy, flags: Table::new() });
    }
    let mut keys = entry.table(r#"{ strategy = "llm" }"#)?;
    let name = keys.take("name").map(|it| folder_name(&it, &it.text()?)).transpose()?;
    let strategy = keys.take("strategy");
    let flags = flags(keys, harness)?;
    let strategy = strategy.ok_or_else(|| entry.mistake("this table needs a `strategy`"))?;
    let strategy = known_name(&strategy, "strategy", harness)?;
    Ok(Variant { name: name.unwrap_or_else(|| strategy.clone()), strategy, flags })
}

fn known_name(entry: &Entry, flag: &str, harness: &impl Harness) -> Result<String, Mistake> {
    let name = entry.text()?.trim().to_lowercase();
    check(entry, flag, &name.as_str().into(), harness)?;
    folder_name(entry, &name)
}

/// A name that is safe as a folder's, on a file system that ignores case too.
fn folder_name(entry: &Entry, name: &str) -> Result<String, Mistake> {
    let is_plain = |letter: char| letter.is_alphanumeric() || matches!(letter, '-' | '_');
    if (1..=60).contains(&name.len()) && name.chars().all(is_plain) {
        return Ok(name.to_lowercase());
    }
    Err(entry.mistake("a name must be 1 to 60 letters, digits, `-` or `_`"))
}

fn seeds(entry: &Entry) -> Result<Vec<u64>, Mistake> {
    if entry.is_list() {
        distinct(entry, Entry::number, u64::to_string)
    } else {
        Ok((1..=count(entry, MOST_SEEDS)?).collect())
    }
}

fn count(entry: &Entry, most: u64) -> Result<u64, Mistake> {
    let count = entry.number().ok().filter(|count| (1..=most).contains(count));
    count.ok_or_else(|| entry.must_be(&format!("a number from 1 to {most}")))
}

fn pairs(entry: &Entry) -> Result<Pairs, Mistake> {
    match entry.text()?.to_lowercase().as_str() {
        "first" => Ok(Pairs::First),
        "all" => Ok(Pairs::All),
        _ => Err(entry.must_be(r#""first" or "all""#)),
    }
}

/// Reads each item of a list, no two of which may have the same name.
fn distinct<'a, T>(
    list: &Entry<'a>,
    read: impl Fn(&Entry<'a>) -> Result<T, Mistake>,
    name: impl Fn(&T) -> String,
) -> Result<Vec<T>, Mistake> {
    let items = list.items()?;
    let values = items.iter().map(read).collect::<Result<Vec<_>, _>>()?;
    let names: Vec<_> = values.iter().map(name).collect();
    refuse_repeats(items.iter().zip(&names))?;
    Ok(values)
}
