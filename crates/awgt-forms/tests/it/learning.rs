use std::collections::BTreeMap;

use awgt_dom::Outline;
use awgt_forms::{Category, Entered, Form, Rule, Values, find_forms, is_made_up};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rand::rngs::StdRng;
use regex::Regex;

use crate::{page, rng};

/// One form, and a memory that fills it.
struct Desk {
    page: Outline,
    form: Form,
    values: Values,
    rng: StdRng,
}

impl Desk {
    fn new(html: &str, seed: u64) -> Self {
        let page = page(&format!("<form>{html}</form>"));
        let form = find_forms(&page).remove(0);
        Self { page, form, values: Values::default(), rng: rng(seed) }
    }

    fn fill(&mut self) -> Vec<String> {
        let mut entered = Entered::new();
        let fill = |field| {
            let text = self.values.text(&self.page, &self.form, field, &entered, &mut self.rng);
            entered.insert(field.key.clone(), text.clone());
            text
        };
        self.form.fields.iter().map(fill).collect()
    }

    fn first(&mut self) -> String {
        self.fill().remove(0)
    }

    /// Fills the form and has its last field refused.
    fn refuse(&mut self, message: &str) -> bool {
        let value = self.fill().pop().expect("the form has a field");
        self.values.refuse(
            &self.form,
            &self.form.fields[self.form.fields.len() - 1],
            &value,
            message,
        )
    }
}

fn is_like(text: &str, form: &str) -> bool {
    Regex::new(&format!("^(?:{form})$")).expect("the test's pattern is valid").is_match(text)
}

#[test]
fn messages_state_their_rules() {
    let rows = include_str!("messages.tsv").lines().filter_map(|line| line.split_once('\t'));
    let misread = rows.filter_map(|(message, rules)| {
        let read = format!("{:?}", Rule::read(message));
        (read != format!("[{rules}]")).then(|| format!("{message} gave {read}"))
    });
    let misread: Vec<_> = misread.collect();
    assert!(misread.is_empty(), "{}", misread.join("\n"));
}

#[test]
fn the_next_value_follows_the_messages() {
    let cases: &[(&str, &[&str], &str)] = &[
        ("name=a", &["At most 6 characters"], r"awgt\d\d"),
        ("name=a", &["Must be between 10 and 20"], r"1\d|20"),
        ("name=a", &["Must be between 0.2 and 0.4"], r"0\.[234]"),
        ("name=a", &["Enter a valid date/time."], r"2025-\d\d-\d\d 10:00"),
        ("name=a", &["Enter a valid date.", "Enter a valid date."], r"\d\d/\d\d/2025"),
        ("name=a", &["Enter valid JSON"], r#"\{"name": "awgt\d+"\}"#),
        ("name=a", &["Letters only", "At least 12 characters"], "awgt[a-z]{8}"),
        ("name=a", &["Must be 6 digits"], r"\d{6}"),
        ("name=a", &["Must start with 'PRJ-'"], r"PRJ-awgt\d+"),
        ("name=a", &["Use the form ABC-1234"], r"ABC-\d{4}"),
        ("name=a", &["Too short"], r"awgt\w{15}"),
        ("name=phone", &["No good", "Must be an integer"], r"202-555-01\d\d"),
        ("name=a", &["No good"], r"\d"),
        ("name=a", &["No good", "No good"], "awgt[a-z]+"),
        ("name=a type=date", &["Must be in the future"], r"2035-\d\d-\d\d"),
        ("name=a type=date", &["Must be after 2040-05-06"], "2040-05-07"),
        ("name=a type=number", &["Must be a multiple of 50", "Must be at least 120"], "150"),
        ("name=a type=password", &["At most 8 characters", "Needs a capital letter"], ".{7}Q"),
        ("name=a type=email", &["Must end with @corp.com"], r"awgt\d+@example\.com"),
        ("name=phone", &["Must be 10 digits"], r"20255501\d\d"),
        (r#"name=phone placeholder="(555) 123-4567""#, &[], r"\(202\) 555-01\d\d"),
        (r#"name=a title="At least 15 characters""#, &[], r"awgt\w{11}"),
    ];
    for (attributes, messages, form) in cases {
        let mut desk = Desk::new(&format!("<input {attributes}>"), 1);
        assert!(messages.iter().all(|message| desk.refuse(message)), "{messages:?}");
        let value = desk.first();
        assert!(is_like(&value, form), "{attributes} after {messages:?} got {value:?}");
    }
}

#[test]
fn a_field_that_takes_nothing_runs_out_of_values() {
    for message in ["No good", "Already taken", "At least 3 characters"] {
        let mut desk = Desk::new("<input name=a>", 0);
        let tries = (0..100).take_while(|_| desk.refuse(message)).count();
        assert!((5..20).contains(&tries), "{message}: {tries}");
    }
}

#[test]
fn a_confirmation_teaches_its_original() {
    let mut desk = Desk::new("<input type=password name=p1><input type=password name=p2>", 0);
    desk.refuse("It must contain at least 30 characters.");
    let texts = desk.fill();
    assert_eq!((texts[0].len(), &texts[0]), (30, &texts[1]));
}

#[test]
fn what_worked_is_used_in_another_form() {
    let mut desk = Desk::new("<input name=a>", 0);
    desk.refuse("No good");
    let value = desk.first();
    desk.values.accept(&desk.form, &Entered::from([("a".to_owned(), value.clone())]));
    let mut other = Desk { values: desk.values, ..Desk::new("<input name=a><input name=b>", 7) };
    assert_eq!(other.first(), value);
}

#[test]
fn fixed_values_stay_and_suggestions_reach_nobody() {
    let mut desk = Desk::new("<label>Tax ID *<input name=a></label><input name=mail>", 0);
    desk.values = Values::new(BTreeMap::from([("tax id".to_owned(), "X1".to_owned())]));
    assert!(!desk.values.refuse(&desk.form, &desk.form.fields[0], "X1", "No good"));
    for (suggestion, is_used) in [("ann@corp.com", false), ("ann@example.org", true)] {
        desk.values.suggest(&desk.form, &desk.form.fields[1], suggestion.to_owned());
        let texts = desk.fill();
        assert_eq!((texts[0].as_str(), texts[1] == suggestion), ("X1", is_used));
    }
}

#[test]
fn names_are_marked_and_in_the_script_of_the_labels() {
    let mut desk = Desk::new("<label>姓名<input></label>", 0);
    desk.form.fields[0].category = Category::FullName;
    let name = desk.first();
    assert!(is_made_up(&name) && is_like(&name, r"Awgt[a-z]{3}[\p{Han} ]+"), "{name}");
}

#[test]
fn a_file_is_of_an_accepted_type() {
    for (attributes, extension) in
        [("", ".png"), ("accept=.csv,.xls", ".csv"), ("accept=application/pdf", ".pdf")]
    {
        let mut desk = Desk::new(&format!("<input type=file {attributes}>"), 0);
        let name = desk.values.file(&desk.page, &desk.form.fields[0], &mut desk.rng);
        assert!(name.ends_with(extension), "{name}");
    }
}

#[test]
fn edge_cases_stay_within_the_markup() {
    let cases = |attributes| {
        let desk = Desk::new(&format!("<input {attributes}>"), 0);
        desk.values.edge_cases(&desk.page, &desk.form.fields[0])
    };
    assert_eq!(cases("type=number min=-3 max=7"), ["", "-3", "7", "0"]);
    assert_eq!(cases("type=date required min=2030-01-01"), ["2030-01-01", "9999-12-31"]);
    let texts = cases("required maxlength=40");
    assert!(texts.iter().all(|text| is_made_up(text) && text.chars().count() <= 40));
    assert!(texts.iter().any(|text| !text.is_ascii()) && texts.iter().any(|text| text.len() == 40));
}

proptest! {
    #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn ends_follow_starts(seed: u64) {
        let html = "<input type=date name=start><input type=date name=end>
            <input type=number name=min_size max=50><input type=number name=max_size max=50>";
        let texts = Desk::new(html, seed).fill();
        prop_assert!(texts[0] < texts[1], "{texts:?}");
        prop_assert!(texts[2].parse::<u8>()? < texts[3].parse()?, "{texts:?}");
    }

    #[test]
    fn passwords_meet_look_aheads(shortest in 6..20_usize, span in 0..6_usize, seed: u64) {
        let body = format!(r"[A-Za-z\d@$%]{{{shortest},{}}}", shortest + span);
        let pattern = format!(r"^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)(?=.*[@$%]){body}$");
        let text = Desk::new(&format!(r#"<input type=password pattern="{pattern}">"#), seed).first();
        let parts = [".*[a-z].*", ".*[A-Z].*", r".*\d.*", ".*[@$%].*", &body];
        prop_assert!(parts.iter().all(|part| is_like(&text, part)), "{text}");
    }

    #[test]
    fn stated_lengths_are_met(shortest in 1..60_usize, span in 0..9_usize, seed: u64) {
        let mut desk = Desk::new("<textarea name=a></textarea>", seed);
        desk.refuse(&format!("Must be between {shortest} and {} characters", shortest + span));
        let text = desk.first();
        prop_assert!((shortest..=shortest + span).contains(&text.trim().len()), "{text:?}");
    }

    #[test]
    fn no_message_breaks_a_value(
        kind in "text|number|date|time|tel|password",
        message in r"((at least|most|between|and|after|digits|days|years|like|-|9{1,25}|0|1:00|9999-12-31|é) ){0,9}",
    ) {
        let mut desk = Desk::new(&format!("<input name=a type={kind}>"), 0);
        desk.refuse(&message);
        prop_assert!(desk.first().len() <= 2000);
    }
}
