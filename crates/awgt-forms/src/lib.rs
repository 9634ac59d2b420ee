#![doc = include_str!("../README.md")]

mod field;
mod fill;
mod form;
mod group;
mod sign_in;
mod submit;
mod value;
mod vocabulary;

pub use field::{Field, FieldKind};
pub use fill::{Fill, field_step};
pub use form::{Form, FormKind, find_forms};
pub use sign_in::{SignInForm, find_sign_in};
pub use value::is_made_up;
