//! The inputs that forms are drawn from, as `pool.txt` lists them.

use std::sync::LazyLock;

use anyhow::{Context, Result};

use crate::rule::Rule;

pub(crate) static POOL: LazyLock<Vec<Input>> =
    LazyLock::new(|| read(include_str!("pool.txt")).expect("the pool is well formed"));

#[derive(Clone, Debug, Default)]
pub(crate) struct Input {
    pub name: &'static str,
    pub label: &'static str,
    /// An `input`'s type, or `textarea`, `select`, `multiple` or `datalist`.
    pub control: &'static str,
    pub options: Vec<&'static str>,
    pub rules: Vec<Rule>,
    pub placeholder: &'static str,
    pub weight: u32,
}

impl Input {
    pub(crate) fn named(name: &str) -> Option<&'static Self> {
        POOL.iter().find(|input| input.name == name)
    }

    /// The input that this one repeats or follows.
    pub(crate) fn partner(&self) -> Option<&'static Self> {
        self.rules.iter().find_map(Rule::partner)
    }

    /// Servers do not send a password back with a refusal, and cannot send a file.
    pub(crate) fn is_sent_back(&self) -> bool {
        !matches!(self.control, "password" | "file")
    }

    /// What a browser sends if nobody touches the control.
    pub(crate) fn untouched(&self) -> &'static str {
        match self.control {
            "color" => "#000000",
            "range" => "0",
            _ => "",
        }
    }
}

/// The lines of a data file that are neither blank nor comments.
pub(crate) fn entries(text: &'static str) -> impl Iterator<Item = &'static str> {
    text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}

fn read(text: &'static str) -> Result<Vec<Input>> {
    let (mut inputs, mut weight) = (Vec::new(), 0);
    for line in entries(text) {
        match line.strip_suffix(']').filter(|_| line.starts_with('[')) {
            Some(heading) => weight = heading.rsplit(' ').next().unwrap_or_default().parse()?,
            None => inputs.push(input(line, weight).context(line)?),
        }
    }
    Ok(inputs)
}

pub(crate) fn input(line: &'static str, weight: u32) -> Result<Input> {
    let mut columns = line.split(" | ");
    let [name, label, control, rules, placeholder] =
        std::array::from_fn(|_| columns.next().unwrap_or_default());
    let (control, options) = control.split_once(' ').unwrap_or((control, ""));
    let options = options.split_terminator(", ").collect();
    let rules = rules.split_terminator("; ").map(Rule::read).collect::<Result<_>>()?;
    Ok(Input { name, label, control, options, rules, placeholder, weight })
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_pool_has_200_inputs_in_six_groups() {
        assert_eq!(POOL.iter().map(|input| input.name).collect::<BTreeSet<_>>().len(), 200);
        assert_eq!(POOL.iter().map(|input| input.weight).collect::<BTreeSet<_>>().len(), 6);
    }
}
