//! A generated form as HTML.

use crate::generate::{Errors, Field, Form, Part, Reply, Shown};
use crate::pool::Input;
use crate::validate::{Refusals, Sent};

const STYLE: &str = "body { font: 15px sans-serif; margin: 2em } .row { margin: .7em 0 }
.row > label:first-of-type { display: inline-block; min-width: 14em } fieldset { border: 0; padding: 0 }
.errorlist, .invalid-feedback, .hint, #explanation, .star { color: #b00020 }";

/// A form with what was last sent, and why that was refused.
pub(crate) struct View<'a> {
    pub form: &'a Form,
    pub sent: &'a Sent,
    pub refusals: &'a Refusals,
}

/// A whole document around this content.
pub(crate) fn page(title: &str, content: &str) -> String {
    format!(
        r#"<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title>
<link rel="icon" href="data:,"><style>{STYLE}</style><h1>{title}</h1><main>{content}</main>
<script type="module">{}</script></html>"#,
        include_str!("page.js")
    )
}

impl View<'_> {
    pub(crate) fn html(&self) -> String {
        let Form { parts, style, submit, .. } = self.form;
        let is_wizard = parts.iter().any(|part| part.shown == Shown::AsStep);
        let submit = format!(r#"<button type="submit">{submit}</button>"#);
        let parts = parts.iter().enumerate();
        let content = if is_wizard {
            parts.map(|(index, part)| self.step(index, part, &submit)).collect()
        } else {
            parts.map(|(index, part)| self.part(index, part)).collect::<String>() + &submit
        };
        let script = flag(style.reply == Reply::Script, " data-fetch");
        format!(r#"<form method="post"{script}>{}{content}</form>"#, self.summary())
    }

    fn summary(&self) -> String {
        if self.form.style.errors != Errors::Summary || self.refusals.is_empty() {
            return String::new();
        }
        let messages = self.form.fields().filter_map(|field| self.refusals.get(field.input.name));
        let items = joined(messages, |message| format!("<li>{}</li>", escaped(message)));
        format!(r#"<div id="explanation"><h2>This could not be saved:</h2><ul>{items}</ul></div>"#)
    }

    /// A wizard opens at the first step that has a refused field, or one that was not sent back.
    fn step(&self, index: usize, part: &Part, submit: &str) -> String {
        let is_due = |Field { input, .. }: &Field| {
            let is_lost = !input.is_sent_back() && !self.sent.get(input.name).is_empty();
            is_lost || self.refusals.contains_key(input.name)
        };
        let open = self.form.parts.iter().position(|part| part.fields.iter().any(is_due));
        let hidden = flag(index != open.unwrap_or(0), r#" style="display: none""#);
        let back = flag(index > 0, r#"<button type="button" data-back>Back</button> "#);
        let (number, count) = (index + 1, self.form.parts.len());
        let next = r#"<button type="button" data-next>Next</button>"#;
        let (rows, onward) = (self.rows(part), if number == count { submit } else { next });
        format!("<section{hidden}><h2>Step {number} of {count}</h2>{rows}{back}{onward}</section>")
    }

    /// A closed sub-form is disabled too, so that its required fields do not stop the browser.
    fn part(&self, index: usize, part: &Part) -> String {
        let (rows, is_open) = (self.rows(part), self.sent.shows(index, part.shown));
        let closed = flag(!is_open, r#" disabled style="display: none""#);
        match part.shown {
            Shown::Always | Shown::AsStep => rows,
            Shown::When { name, value } => format!(
                r#"<fieldset data-when="{name}" data-is="{value}"{closed}>{rows}</fieldset>"#
            ),
            Shown::ByButton(text) => format!(
                r#"<div class="row"><button type="button" data-open>{text}</button><fieldset{closed}>
<input type="hidden" name="opened{index}" value="1">{rows}</fieldset></div>"#
            ),
        }
    }

    fn rows(&self, part: &Part) -> String {
        joined(&part.fields, |field| self.row(field))
    }

    fn row(&self, Field { input, is_required }: &Field) -> String {
        let (style, Input { name, label, .. }) = (self.form.style, input);
        let message = self.refusals.get(name).map(|message| escaped(message));
        let (before, marks, after) = match (message, style.errors) {
            (None, _) | (_, Errors::Summary) => Default::default(),
            (Some(it), Errors::ListBefore) => {
                (format!(r#"<ul class="errorlist"><li>{it}</li></ul>"#), String::new(), None)
            }
            (Some(it), Errors::TextAfter) => (
                String::new(),
                r#" class="is-invalid""#.to_owned(),
                Some(format!(r#"<div class="invalid-feedback">{it}</div>"#)),
            ),
            (Some(it), Errors::Described) => (
                String::new(),
                format!(r#" aria-invalid="true" aria-describedby="{name}-hint""#),
                Some(format!(r#" <span class="hint" id="{name}-hint">{it}</span>"#)),
            ),
        };
        let required = flag(*is_required && style.states_required, " required");
        let star = flag(*is_required && !style.states_required, r#" <span class="star">*</span>"#);
        let stated = joined(&input.rules, crate::rule::Rule::attributes);
        let control = self.control(input, &format!(r#"name="{name}"{required}{stated}{marks}"#));
        let labelled = match input.control {
            "checkbox" => format!("<label>{control} {label}{star}</label>"),
            "radio" => format!("<fieldset><legend>{label}{star}</legend>{control}</fieldset>"),
            _ => format!(r#"<label for="{name}">{label}{star}</label> {control}"#),
        };
        format!("<div class=\"row\">{before}{labelled}{}</div>\n", after.unwrap_or_default())
    }

    fn control(&self, input: &Input, attributes: &str) -> String {
        let Input { name, control, options, placeholder, .. } = input;
        let if_sent = |value, attribute| flag(self.sent.has(name, value), attribute);
        let list =
            joined(options, |it| format!("<option{}>{it}</option>", if_sent(it, " selected")));
        let kept = Some(self.sent.get(name)).filter(|it| !it.is_empty() && input.is_sent_back());
        let value = escaped(kept.unwrap_or(input.untouched()));
        let own = format!(r#"id="{name}" {attributes}"#);
        match *control {
            "textarea" => format!("<textarea {own}>{value}</textarea>"),
            "select" => {
                format!(r#"<select {own}><option value="">Choose…</option>{list}</select>"#)
            }
            "multiple" => format!("<select multiple {own}>{list}</select>"),
            "checkbox" => format!(r#"<input type="checkbox" {own}{}>"#, if_sent("on", " checked")),
            "radio" => joined(options, |it| {
                let on = if_sent(it, " checked");
                format!(
                    r#"<label><input type="radio" {attributes} value="{it}"{on}> {it}</label> "#
                )
            }),
            "datalist" => format!(
                r#"<input {own} list="{name}s" value="{value}"><datalist id="{name}s">{list}</datalist>"#
            ),
            _ if placeholder.is_empty() => {
                format!(r#"<input type="{control}" {own} value="{value}">"#)
            }
            _ => format!(
                r#"<input type="{control}" {own} value="{value}" placeholder="{placeholder}">"#
            ),
        }
    }
}

fn flag(is_on: bool, markup: &'static str) -> &'static str {
    if is_on { markup } else { "" }
}

fn joined<T>(items: impl IntoIterator<Item = T>, markup: impl FnMut(T) -> String) -> String {
    items.into_iter().map(markup).collect()
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}
