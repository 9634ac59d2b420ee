//! The client against scripted servers. They show what it sends and survives, not a model's skill.

mod answers;
mod limits;
mod script;
mod server_errors;
