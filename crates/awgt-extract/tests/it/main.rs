//! Small apps, written out from strings, and the graphs that they give.

mod bad_input;
mod conditions;
mod dead_links;
mod fixture;
mod libraries;
mod routes;
mod scripts;
mod templates;
