use awgt_dom::Action;
use awgt_forms::{Fill, field_step, find_forms, is_made_up};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use regex::Regex;

use crate::{page, rng};

fn steps(html: &str, fill: Fill, seed: u64) -> Vec<Action> {
    let page = page(&format!("<form>{html}</form>"));
    let steps = find_forms(&page)[0].steps(&page, fill, None, &mut rng(seed));
    steps.into_iter().map(|step| step.action).collect()
}

fn texts(html: &str, seed: u64) -> Vec<String> {
    let text = |action| if let Action::Fill { text, .. } = action { Some(text) } else { None };
    steps(html, Fill::All, seed).into_iter().filter_map(text).collect()
}

fn value(attributes: &str, seed: u64) -> String {
    texts(&format!("<input {attributes}>"), seed).remove(0)
}

#[test]
fn values_follow_type_wording_and_constraints() {
    for (attributes, form) in [
        (r#"type="email""#, r"awgt\d+@example\.com"),
        (r#"name="contactEmail" maxlength="16""#, r"\w{4}@example\.com"),
        (r#"type="email" pattern=".+@corp\.com""#, r"\w+@example\.com"),
        (r#"placeholder="Website""#, r"https://example\.com/\w+"),
        (r#"type="tel" pattern="\d{10}""#, r"20255501\d\d"),
        (r#"aria-label="Preis""#, r"\d+"),
        (r#"inputmode="numeric" minlength="6""#, r"\d{6}"),
        (r#"name="slug" pattern="^[a-z-]+$""#, "awgt[a-z]+"),
        (r#"pattern="[A-Z]{3}-\d{4}""#, r"[A-Z]{3}-[0-9]{4}"),
        (r#"name="first_name""#, "Awgt[a-z]+"),
        (r#"placeholder="DD.MM.YYYY""#, r"\d\d\.\d\d\.2025"),
        (r#"type="date" min="2040-02-03""#, "2040-02-03"),
        (r#"type="datetime-local" name="due""#, r"2035-\d\d-\d\dT16:00"),
        (r#"type="color""#, "#[0-9a-f]{6}"),
        (r#"pattern="(?=x)(" minlength="-1" maxlength="x""#, r"awgt\d+"),
    ] {
        let whole = Regex::new(&format!("^{form}$")).unwrap();
        for seed in 0..3 {
            let value = value(attributes, seed);
            assert!(whole.is_match(&value), "{attributes} got {value:?}");
        }
    }
}

#[test]
fn confirmations_match_and_other_fields_differ() {
    let html = r#"<input name="email"><input name="confirm_email"><input name="other_email">
        <input type="password" name="password1"><input type="password" name="password2">"#;
    let texts = texts(html, 0);
    assert_eq!((&texts[0], &texts[3]), (&texts[1], &texts[4]));
    assert_ne!(texts[0], texts[2]);
}

#[test]
fn a_required_fill_touches_only_what_is_missing() {
    let html = r#"<input name="a" required value="kept"><input name="b"><label>C *<input></label>
        <select name="d" required><option value="">Choose<option disabled>No<option>Yes</select>
        <label><input type="checkbox">I agree</label>
        <label><input type="radio" name="e" required>One</label>"#;
    let steps: Vec<_> = steps(html, Fill::Required, 0).iter().map(ToString::to_string).collect();
    insta::with_settings!({ filters => vec![(r"\d{5}", "#")] }, {
        insta::assert_snapshot!(steps.join("\n"), @r#"
        fill textbox "C *" with "awgt#"
        select "Yes" in select[name="d"]
        click checkbox "I agree"
        click radio "One"
        press Enter in textbox "C *"
        "#);
    });
}

#[test]
fn an_empty_fill_only_sends_and_no_fill_ticks_delete() {
    let html = r#"<input name="a" value="1"><input type="checkbox" name="form-0-DELETE">"#;
    assert!(matches!(steps(html, Fill::Nothing, 0)[..], [Action::Press { .. }]));
    let mut actions = (0..20).flat_map(|seed| steps(html, Fill::All, seed));
    assert!(!actions.any(|action| matches!(action, Action::Click { .. })));
}

#[test]
fn a_select_alone_gets_another_option() {
    let page = page("<form><select><option selected>Old<option>New</select></form>");
    let step = field_step(&page, &find_forms(&page)[0].fields[0], &mut rng(0)).unwrap();
    assert!(matches!(step.action, Action::Select { option, .. } if option == "New"));
}

#[test]
fn made_up_text_is_recognised() {
    for attributes in ["", r#"type="email""#, r#"name="surname""#] {
        assert!(is_made_up(&format!("Edit {}", value(attributes, 0).to_uppercase())));
    }
    assert!(!is_made_up("The awgt demo"));
}

proptest! {
    #![proptest_config(Config { cases: 128, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn numbers_are_in_range_and_on_a_step(
        min in -50_000..50_000_i32, span in 0..50_000_i32, step in 1..700_i32, seed: u64,
    ) {
        let [low, high, by] = [min, min + span, step].map(|cents| f64::from(cents) / 100.0);
        let attributes = format!(r#"type="number" min="{low}" max="{high}" step="{by}""#);
        let number: f64 = value(&attributes, seed).parse().unwrap();
        let steps = (number - low) / by;
        prop_assert!((low..=high).contains(&number), "{number}");
        prop_assert!((steps - steps.round()).abs() < 1e-6, "{number}");
    }

    #[test]
    fn text_has_an_allowed_length(min in 0..40_usize, span in 1..40_usize, seed: u64) {
        let text = value(&format!(r#"minlength="{min}" maxlength="{}""#, min + span), seed);
        prop_assert!((min.max(1)..=min + span).contains(&text.len()), "{text}");
    }

    #[test]
    fn nonsense_constraints_still_give_one_value(
        kind in "text|number|range|date|email",
        [pattern, min, max, step] in prop::array::uniform4(r"[-0-9e.{}()\[\]a*+|\\^$é]{0,8}"),
    ) {
        let html = format!(
            r#"<input type="{kind}" pattern="{pattern}" min="{min}" max="{max}" step="{step}"
               minlength="{min}" maxlength="{max}">"#
        );
        prop_assert_eq!(texts(&html, 0).len(), 1);
    }
}

#[test]
fn a_pin_is_no_confirmation_of_the_password() {
    let hidden = |label| format!(r#"<label>{label} <input type="password" required></label>"#);
    let html = ["Password", "Repeat password", "PIN", "Repeat PIN"].map(hidden).concat();
    let page = page(&format!("<form>{html}</form>"));
    let form = find_forms(&page).remove(0);
    let original = |field| form.original_of(field).map(|original| original.label.as_str());
    let originals: Vec<_> = form.fields.iter().map(original).collect();
    assert_eq!(originals, [None, Some("Password"), None, Some("PIN")]);
}
