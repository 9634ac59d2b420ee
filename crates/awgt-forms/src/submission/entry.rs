//! The steps that fill a form and send it.

use awgt_dom::{Action, Outline, Step};
use rand::Rng;

use super::captcha::has_captcha;
use super::verdict::Before;
use super::{Submission, Verdict, detour, keys_of};
use crate::{FieldKind, Form, Operation, Values};

/// How many dialogs that fields open are answered with a choice. As many again are closed.
const MOST_DIALOGS: u32 = 8;

impl Submission {
    /// The steps for as many fields as need no look between them, and then for sending.
    pub(super) fn fill(
        &mut self,
        page: &Outline,
        values: &mut Values,
        rng: &mut impl Rng,
    ) -> Option<Vec<Step>> {
        if let Some(steps) = self.operation.as_mut().and_then(|operation| operation.next(page)) {
            return Some(steps);
        }
        self.operation = None;
        let Some(form) = self.find(page) else {
            self.dialogs += 1;
            let is_hidden = page.is_covered() && self.dialogs <= 2 * MOST_DIALOGS;
            let answer = detour::answer_dialog(page, self.dialogs <= MOST_DIALOGS);
            return answer.filter(|_| is_hidden).map(|step| vec![step]);
        };
        self.keys.extend(keys_of(&form));

        let (mut steps, mut needs_look) = (Vec::new(), false);
        for position in 0..form.fields.len() {
            let field = &form.fields[position];
            let is_plain = Operation::is_plain(page, field);
            if !is_plain && !steps.is_empty() && self.wishes.is_open(&form, position) {
                return Some(steps);
            }
            let Some(wish) = self.wishes.take(page, &form, position, &self.plan, values, rng)
            else {
                continue;
            };
            let mut operation = Operation::new(page, field, wish);
            steps.extend(operation.next(page).into_iter().flatten());
            if !is_plain && !steps.is_empty() {
                self.operation = Some(operation);
                return Some(steps);
            }
            // A choice may bring more fields.
            needs_look |= self.takes_only_files
                || matches!(field.kind, FieldKind::Select | FieldKind::Radio | FieldKind::Checkbox);
        }
        if steps.is_empty() || !needs_look {
            steps.extend(self.send(page, form));
        }
        (!steps.is_empty()).then_some(steps)
    }

    fn send(&mut self, page: &Outline, form: Form) -> Option<Step> {
        if has_captcha(page, &form) {
            self.report.verdict = Verdict::Captcha;
            return None;
        }
        let enter = |target| Action::Press { target, key: "Enter".to_owned() };
        let press =
            |target| if self.is_button_covered { enter(target) } else { Action::Click { target } };
        let line = || form.fields.iter().rfind(|field| field.kind.is_line());
        let action = (self.button.clone().map(press))
            .or_else(|| line().map(|field| enter(page.locator(field.node))))
            .filter(|_| self.plan.send)?;
        self.report.tries += 1;
        self.before = Some(Before::of(page, form));
        Some(action.into())
    }
}
