//! Finding a form again on a page that has changed.

use std::collections::BTreeSet;

use awgt_dom::Outline;

use super::Submission;
use super::captcha::has_captcha;
use crate::{BuiltInClassifier, Category, Form, find_forms};

impl Submission {
    pub(super) fn find(&self, page: &Outline) -> Option<Form> {
        find_again(page, &self.keys).map(|form| classified(page, form))
    }

    pub(super) fn find_by_button(&self, page: &Outline) -> Option<Form> {
        let button = self.button.as_ref()?.resolve(page.snapshot())?;
        let form = find_forms(page).into_iter().find(|form| form.submits.contains(&button))?;
        Some(classified(page, form))
    }
}

fn classified(page: &Outline, mut form: Form) -> Form {
    form.classify(page, &BuiltInClassifier);
    if !has_captcha(page, &form) {
        let codes = form.fields.iter_mut().filter(|field| field.category == Category::Captcha);
        codes.for_each(|field| field.category = Category::Code);
    }
    form
}

pub(crate) fn keys_of(form: &Form) -> BTreeSet<String> {
    form.fields.iter().map(|field| field.key.clone()).collect()
}

/// The page's form that is most like one with these fields.
pub(crate) fn find_again(page: &Outline, keys: &BTreeSet<String>) -> Option<Form> {
    let likeness = |form: &Form| {
        let own = keys_of(form);
        (own.intersection(keys).count(), std::cmp::Reverse((own.len(), form.node)))
    };
    find_forms(page).into_iter().max_by_key(likeness).filter(|form| likeness(form).0 > 0)
}
