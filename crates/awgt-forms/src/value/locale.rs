//! The page's language, and names and places in it.

use awgt_dom::Outline;
use fake::Fake;
use fake::faker::address::raw::{CityName, StateName, StreetName};
use fake::faker::company::raw::CompanyName;
use fake::faker::impls::address::CityNameGenFn;
use fake::faker::name::raw::{FirstName, LastName};
use fake::locales::{AR_SA, DE_DE, EN, FR_FR, IT_IT, JA_JP, NL_NL, PT_BR, TR_TR, ZH_CN};
use rand::Rng;

use crate::Field;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Locale {
    English,
    Arabic,
    Chinese,
    Dutch,
    French,
    German,
    Italian,
    Japanese,
    Portuguese,
    Turkish,
}

#[derive(Clone, Copy)]
pub(super) enum Noun {
    FirstName,
    LastName,
    Company,
    Street,
    City,
    State,
}

impl Locale {
    /// By `html[lang]`, or else by the script of the labels.
    pub(super) fn of(page: &Outline, fields: &[Field]) -> Self {
        let html =
            page.root().and_then(|root| root.subtree().take(3).find(|it| it.tag() == "html"));
        let tag = html.map(|html| html.attr("lang").to_lowercase()).unwrap_or_default();
        let has = |range: std::ops::RangeInclusive<char>| {
            fields.iter().any(|field| field.label.contains(|letter| range.contains(&letter)))
        };
        match tag.split(['-', '_']).next().unwrap_or_default() {
            "ar" => Self::Arabic,
            "de" => Self::German,
            "fr" => Self::French,
            "it" => Self::Italian,
            "ja" => Self::Japanese,
            "nl" => Self::Dutch,
            "pt" => Self::Portuguese,
            "tr" => Self::Turkish,
            "zh" => Self::Chinese,
            // Project templates say "en", and many apps leave it at that.
            _ if has('ぁ'..='ヿ') => Self::Japanese,
            _ if has('一'..='鿿') => Self::Chinese,
            _ if has('ء'..='ي') => Self::Arabic,
            _ => Self::English,
        }
    }

    /// Such a noun, in letters and spaces alone.
    pub(super) fn noun(self, noun: Noun, rng: &mut impl Rng) -> String {
        let text = match self {
            Self::English => noun.fake_in(EN, rng),
            Self::Arabic => noun.fake_in(AR_SA, rng),
            Self::Chinese => noun.fake_in(ZH_CN, rng),
            Self::Dutch => noun.fake_in(NL_NL, rng),
            Self::French => noun.fake_in(FR_FR, rng),
            Self::German => noun.fake_in(DE_DE, rng),
            Self::Italian => noun.fake_in(IT_IT, rng),
            Self::Japanese => noun.fake_in(JA_JP, rng),
            Self::Portuguese => noun.fake_in(PT_BR, rng),
            Self::Turkish => noun.fake_in(TR_TR, rng),
        };
        let text = text.replace(|letter: char| !letter.is_alphabetic() && letter != ' ', "");
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// A postal code that exists, since shops check them, and the country's name.
    pub(super) fn place(self) -> (&'static str, &'static str) {
        match self {
            Self::English => ("20500", "United States"),
            Self::Arabic => ("11564", "السعودية"),
            Self::Chinese => ("100000", "中国"),
            Self::Dutch => ("1012 JS", "Nederland"),
            Self::French => ("75001", "France"),
            Self::German => ("10115", "Deutschland"),
            Self::Italian => ("00184", "Italia"),
            Self::Japanese => ("100-0001", "日本"),
            Self::Portuguese => ("01310-100", "Brasil"),
            Self::Turkish => ("34000", "Türkiye"),
        }
    }
}

impl Noun {
    fn fake_in(self, locale: impl CityNameGenFn, rng: &mut impl Rng) -> String {
        match self {
            Self::FirstName => FirstName(locale).fake_with_rng(rng),
            Self::LastName => LastName(locale).fake_with_rng(rng),
            Self::Company => CompanyName(locale).fake_with_rng(rng),
            Self::Street => StreetName(locale).fake_with_rng(rng),
            Self::City => CityName(locale).fake_with_rng(rng),
            Self::State => StateName(locale).fake_with_rng(rng),
        }
    }
}
