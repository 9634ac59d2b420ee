//! What a form is for, and what each of its fields asks for.

mod describe;
mod features;
mod labels;
pub mod model;
mod weights;

use std::sync::LazyLock;

use awgt_dom::{NodeId, Outline};

pub use describe::{FieldDescription, FormDescription, describe_forms};
pub use labels::{Category, FormPurpose};

use crate::Form;
use model::{Evidence, Model};

/// Tells what a form and its fields are for.
pub trait FieldClassifier: Send + Sync {
    /// Classifies a form. The fields come in document order, a radio group as its first button.
    fn classify(&self, page: &Outline, form: NodeId, fields: &[NodeId]) -> Classification;
}

/// A [`FieldClassifier`]'s answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Classification {
    /// What the form is for.
    pub purpose: FormPurpose,
    /// One category for each field, in the order in which they were given.
    pub categories: Vec<Category>,
}

/// The linear model whose weights ship in this crate.
#[derive(Clone, Copy, Debug, Default)]
pub struct BuiltInClassifier;

impl FieldClassifier for BuiltInClassifier {
    fn classify(&self, page: &Outline, form: NodeId, fields: &[NodeId]) -> Classification {
        static MODEL: LazyLock<Model> = LazyLock::new(|| {
            Model::from_bytes(include_bytes!("weights.bin")).expect("the trainer wrote the weights")
        });
        MODEL.classify(page, form, fields)
    }
}

impl FieldClassifier for Model {
    fn classify(&self, page: &Outline, form: NodeId, fields: &[NodeId]) -> Classification {
        self.predict(&Evidence::of(page, form, fields))
    }
}

impl Form {
    /// Sets the form's purpose and each field's category.
    ///
    /// [`find_forms`](crate::find_forms) leaves this out, since most forms that are seen are not
    /// about to be filled.
    pub fn classify(&mut self, page: &Outline, classifier: &dyn FieldClassifier) {
        let nodes: Vec<NodeId> = self.fields.iter().map(|field| field.node).collect();
        let Classification { purpose, categories } = classifier.classify(page, self.node, &nodes);
        self.purpose = purpose;
        for (field, category) in self.fields.iter_mut().zip(categories) {
            field.category = category;
        }
    }
}
