#![doc = include_str!("../README.md")]

mod advice;
mod caption;
mod classify;
mod field;
mod fill;
mod form;
mod group;
mod rules;
mod sign_in;
mod submission;
mod submit;
mod survey;
mod value;
mod vocabulary;
mod widget;

pub use advice::{AdviceError, Advisor, ButtonDoubt, PageChange, Refusal, RefusedField};
pub use classify::{
    BuiltInClassifier, Category, Classification, FieldClassifier, FieldDescription,
    FormDescription, FormPurpose, describe_forms, model,
};
pub use field::{Field, FieldKind};
pub use fill::{Fill, field_step};
pub use form::{Form, FormKind, find_forms};
pub use rules::{Class, Format, Rule};
pub use sign_in::{SignInForm, find_sign_in};
pub use submission::{Move, Plan, Report, Submission, Verdict};
pub use survey::{
    FieldSurvey, FormSurvey, FormsError, Interactions, StateSurvey, SurveyOptions, survey,
};
pub use value::{Entered, Values, is_made_up};
pub use widget::{Operation, Wish};
