//! What the built-in model makes of ordinary forms, and what marks a field as required.

use awgt_dom::{NodeId, Outline};
use awgt_forms::model::Model;
use awgt_forms::{
    BuiltInClassifier, Category, Classification, FieldClassifier, FormPurpose, describe_forms,
    find_forms,
};

use crate::page;

fn read(html: &str) -> String {
    let form = describe_forms(&page(html), &BuiltInClassifier).remove(0);
    let categories: Vec<_> = form.fields.iter().map(|field| field.category.as_str()).collect();
    format!("{}: {}", form.purpose, categories.join(" "))
}

/// The categories of text fields that have nothing but these labels.
fn read_labels(labels: &str) -> String {
    let field = |label| format!("<p><label>{label} <input></label></p>");
    let fields: Vec<_> = labels.split(", ").map(field).collect();
    let answer = read(&format!("<form method=post>{}</form>", fields.concat()));
    answer.split_once(": ").expect("a purpose").1.to_owned()
}

#[test]
fn common_forms_are_told_apart() {
    let cases = [
        ("<form><input name=q><button>Search</button></form>", "search: search_query"),
        (
            "<form method=post>Username <input name=u> Password <input type=password name=p>
             <label><input type=checkbox> Remember me</label> <button>Log in</button></form>",
            "login: username password checkbox",
        ),
        (
            "<form method=post>E-mail <input> Password <input type=password>
             Repeat password <input type=password>
             <label><input type=checkbox> I accept the terms</label> <button>Sign up</button></form>",
            "registration: email password password_confirmation terms",
        ),
        (
            "<form method=post>Your name <input> E-mail <input> Subject <input>
             Message <textarea></textarea> <button>Send</button></form>",
            "contact: full_name email subject message",
        ),
    ];
    for (html, wanted) in cases {
        assert_eq!(read(html), wanted);
    }
}

#[test]
fn labels_are_read_in_several_languages() {
    for labels in [
        "Full name, Company, E-mail, Phone, Address, City, Postcode",
        "Vor- und Nachname, Firma, E-Mail, Telefon, Anschrift, Ort, PLZ",
        "ФИО, Компания, Почта, Телефон, Адрес, Город, Индекс",
        "姓名, 公司名称, 邮箱, 手机号码, 详细地址, 城市, 邮政编码",
    ] {
        let wanted = "full_name organization email phone street_address city postal_code";
        assert_eq!(read_labels(labels), wanted, "{labels}");
    }
}

#[test]
fn fields_that_cannot_be_filled_are_described_too() {
    let page = page(
        "<form><input name=a> <input name=b disabled> <input name=c readonly> <input name=honeypot>
         <input type=radio name=d><input type=radio name=d></form> <form><button>Go</button></form>",
    );
    let forms = describe_forms(&page, &BuiltInClassifier);
    let names: Vec<_> = forms[0].fields.iter().map(|field| field.name.as_str()).collect();
    assert_eq!(names, ["a", "b", "c", "honeypot", "d"]);
    assert!(forms[1].fields.is_empty());
}

#[test]
fn a_marker_makes_a_field_required() {
    for (row, required) in [
        ("<label>Town * <input></label>", true),
        ("<label>Town (required): <input></label>", true),
        ("<label>＊城市 <input></label>", true),
        ("Town <b>*</b> <input>", true),
        ("Town <input> <b>*</b>", true),
        ("Town <i class=required></i> <input>", true),
        ("<label>Town (not required) <input></label>", false),
        ("<label>Town <input placeholder=****></label>", false),
    ] {
        let page = page(&format!("<form><div>{row}</div> <div>Note <input></div></form>"));
        let fields = &find_forms(&page)[0].fields;
        assert_eq!([fields[0].required, fields[1].required], [required, false], "{row}");
    }
}

#[test]
fn another_classifier_can_be_used() {
    struct AllCities;
    impl FieldClassifier for AllCities {
        fn classify(&self, _: &Outline, _: NodeId, fields: &[NodeId]) -> Classification {
            let categories = vec![Category::City; fields.len()];
            Classification { purpose: FormPurpose::Order, categories }
        }
    }
    let page = page("<form><input type=email></form>");
    let mut form = find_forms(&page).remove(0);
    assert_eq!(form.fields[0].category, Category::Email);
    form.classify(&page, &AllCities);
    assert_eq!((form.purpose, form.fields[0].category), (FormPurpose::Order, Category::City));
}

#[test]
fn the_weights_are_small_and_read_back_exactly() {
    let bytes = include_bytes!("../../src/classify/weights.bin");
    assert!(bytes.len() < 1_000_000);
    assert_eq!(Model::from_bytes(bytes).expect("whole weights").to_bytes(), bytes);
    assert_eq!(Model::from_bytes(&bytes[..bytes.len() - 1]), None);
}
