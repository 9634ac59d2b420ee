//! What the model sees of a form. Any change here, or to `cues.txt`, needs the model retrained.

mod bag;
mod context;
mod cues;
mod field;
mod form;
mod options;
mod sight;

use awgt_dom::{NodeId, Outline};

use super::model::Example;
use form::Setting;
use sight::Sight;

/// The features of a form and of its fields.
#[derive(Clone, Debug)]
pub struct Evidence {
    form: Example,
    fields: Vec<Example>,
    /// Each field's family of widgets.
    families: Vec<&'static str>,
}

impl Evidence {
    /// Reads a form. A node that the page does not have has no features.
    pub fn of(page: &Outline, form: NodeId, fields: &[NodeId]) -> Self {
        let look = |id: &NodeId| page.node(*id).map(|node| Sight::of(page, form, node));
        let sights: Vec<Sight<'_>> = fields.iter().map(|id| look(id).unwrap_or_default()).collect();
        let setting = Setting::of(page, form, &sights);
        Self {
            fields: (0..sights.len()).map(|at| field::example(&sights, at, &setting)).collect(),
            families: sights.iter().map(|sight| sight.family).collect(),
            form: setting.example,
        }
    }

    /// What the first layer is given for each field.
    pub fn fields(&self) -> &[Example] {
        &self.fields
    }
}
