//! The figure of an overlap: an "upset" plot, as Venn diagrams end at three sets.

use askama::Template;

use super::style::{Pen, text_width};
use crate::stats::real;
use crate::{Measure, Overlap, Reach, Region, Results};

const WIDTH: f64 = 340.0;
const BASE: f64 = 112.0;
const TALLEST_BAR: f64 = 76.0;
const ROW: f64 = 17.0;

#[derive(Template)]
#[template(path = "upset.svg")]
pub(super) struct Upset {
    title: String,
    left: f64,
    height: f64,
    bar_width: f64,
    rows: Vec<Row>,
    columns: Vec<Column>,
}

/// An arm.
struct Row {
    label: String,
    y: f64,
}

/// A region: a bar, over a dot for each arm.
struct Column {
    x: f64,
    count: usize,
    top: f64,
    /// The arm's own, if the region is of one alone.
    colour: &'static str,
    /// The heights of the dots of the arms that reached it, from the top.
    dots: Vec<f64>,
}

impl Upset {
    pub(super) fn new(measure: Measure, overlap: &Overlap, results: &Results) -> Self {
        let row = |(index, reach): (usize, &Reach)| Row {
            label: format!("{} ({})", reach.arm, reach.reached),
            y: BASE + 13.0 + real(index) * ROW,
        };
        let rows: Vec<_> = overlap.arms.iter().enumerate().map(row).collect();
        let widest = rows.iter().map(|row| text_width(&row.label)).fold(0.0, f64::max);
        let left = (widest + 8.0).min(WIDTH * 0.6).round();

        // The smallest regions are left out where their numbers would run into each other.
        let largest = overlap.regions.first().map_or(1, |region| region.count);
        let narrowest = (text_width(&largest.to_string()) - 2.0).max(16.0);
        let fits = |count: &usize| real(*count) * narrowest <= WIDTH - left;
        let shown = (1..=overlap.regions.len()).take_while(fits).count();
        let pitch = ((WIDTH - left) / real(shown)).min(36.0).floor();
        let column = |(index, region): (usize, &Region)| {
            let members =
                overlap.arms.iter().zip(&rows).filter(|(it, _)| region.arms.contains(&it.arm));
            Column {
                x: left + (real(index) + 0.5) * pitch,
                count: region.count,
                top: BASE - (TALLEST_BAR * real(region.count) / real(largest)).max(1.0).round(),
                colour: match region.arms.as_slice() {
                    [alone] => Pen::of(alone, results).colour,
                    _ => "#8a8f98",
                },
                dots: members.map(|(_, row)| row.y).collect(),
            }
        };
        let columns = overlap.regions.iter().take(shown).enumerate().map(column).collect();
        let cut = match overlap.regions.len() {
            all if all > shown => format!(", {shown} largest of {all} groups"),
            _ => String::new(),
        };
        Self {
            title: format!("{} ({} reached{cut})", measure.title(), overlap.reached),
            height: BASE + 8.0 + real(rows.len()) * ROW,
            bar_width: (pitch * 0.66).round(),
            left,
            rows,
            columns,
        }
    }
}
