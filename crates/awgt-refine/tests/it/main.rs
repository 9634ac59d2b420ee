//! Stage II against scripted servers. They show what a model may do to a graph, not its skill.

mod answers;
mod fixture;
mod prompts;
