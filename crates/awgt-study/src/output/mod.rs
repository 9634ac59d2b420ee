//! The files that a study leaves. Each is made from [`Results`] alone.

mod curves;
mod page;
mod style;
mod tables;
mod upset;

use askama::Template;

use self::page::Page;
use crate::folder::Folder;
use crate::{Results, StudyError};

/// The name of the HTML page in a study's folder.
pub const REPORT: &str = "report.html";
const FIGURES: &str = "figures";

pub(crate) fn write(results: &Results, folder: &Folder) -> Result<(), StudyError> {
    folder.save_json("study.json", results)?;
    for (name, fill) in tables::ALL {
        folder.save(name, |file| {
            let mut table = tables::Table::new(file);
            fill(results, &mut table)?;
            table.finish()
        })?;
    }
    let page = Page::new(results);
    folder.remove_folder(FIGURES)?;
    for figure in page.figures() {
        folder.save(&figure.file, |file| figure.drawing.write_into(file))?;
    }
    folder.save(REPORT, |file| page.write_into(file))
}
