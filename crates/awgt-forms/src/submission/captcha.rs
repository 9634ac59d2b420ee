//! Telling a form that a person has to send.

use awgt_dom::Outline;

use crate::{Category, Field, Form};

pub(super) fn has_captcha(page: &Outline, form: &Form) -> bool {
    let is_widget = |part: awgt_dom::NodeRef<'_>| {
        let marks = [part.attr("class"), part.attr("src")];
        part.bounds.height > 0
            && marks.iter().any(|mark| mark.contains("captcha") || mark.contains("cf-turnstile"))
    };
    // A field for a "verification code" alone is no CAPTCHA, but with a picture or a sum it is.
    let holder = page.node(form.node);
    let has_picture = holder
        .is_some_and(|node| node.subtree().any(|part| matches!(part.tag(), "img" | "canvas")));
    let is_challenge = |field: &Field| {
        let wording = format!("{} {}", field.name, field.label).to_lowercase();
        wording.contains("captcha")
            || (field.category == Category::Captcha
                && (has_picture || wording.contains(['+', '='])))
    };
    form.fields.iter().any(is_challenge) || holder.is_some_and(|node| node.subtree().any(is_widget))
}
