//! Exceptions, rejections and console errors, worded as a console would.

use awgt_dom::{Event, ScriptError, StackFrame};
use serde_json::Value;
use serde_json::value::RawValue;

use super::State;
use crate::cdp::events::{
    CallFrame, ConsoleCalled, ExceptionRevoked, ExceptionThrown, RemoteObject, StackTrace, parse,
};
use crate::probe;

const MOST_FRAMES: usize = 20;

impl State {
    pub(super) fn on_script(&mut self, method: &str, params: &RawValue) -> Option<()> {
        match method {
            "Runtime.exceptionThrown" => {
                let details = parse::<ExceptionThrown>(method, params)?.exception_details;
                let in_promise = details.text.starts_with("Uncaught (in promise)");
                let message = details.exception.as_ref().map_or_else(
                    || details.text.trim_start_matches("Uncaught ").to_owned(),
                    describe,
                );
                let mut trace = details.stack_trace;
                // A syntax error has a place and no stack.
                if trace.call_frames.is_empty() {
                    trace.call_frames.push(CallFrame {
                        url: details.url,
                        line_number: details.line_number.into(),
                        column_number: details.column_number.into(),
                        ..CallFrame::default()
                    });
                }
                let error = ScriptError { message, stack: stack(trace) };
                let event =
                    if in_promise { Event::Rejection(error) } else { Event::Exception(error) };
                self.record(event, Some(exception_id(details.exception_id)));
            }
            // The rejection got its handler late.
            "Runtime.exceptionRevoked" => {
                let revoked = exception_id(parse::<ExceptionRevoked>(method, params)?.exception_id);
                self.events.retain(|(_, id)| id.as_ref() != Some(&revoked));
            }
            "Runtime.consoleAPICalled" => {
                let ConsoleCalled { r#type: kind, args, stack_trace } = parse(method, params)?;
                if kind == "error" || kind == "assert" {
                    let error =
                        ScriptError { message: format_console(&args), stack: stack(stack_trace) };
                    self.record(Event::ConsoleError(error), None);
                }
            }
            _ => {}
        }
        None
    }
}

fn exception_id(number: i64) -> String {
    format!("exception {number}")
}

fn stack(trace: StackTrace) -> Vec<StackFrame> {
    let from_one = |position: i64| u32::try_from(position + 1).unwrap_or(1);
    let frames = trace.call_frames.into_iter();
    frames
        .filter(|frame| !frame.url.is_empty() && frame.url != probe::SOURCE_NAME)
        .take(MOST_FRAMES)
        .map(|frame| StackFrame {
            function: frame.function_name,
            file: frame.url,
            line: from_one(frame.line_number),
            column: from_one(frame.column_number),
        })
        .collect()
}

fn describe(object: &RemoteObject) -> String {
    let properties = &object.preview.properties;
    match &object.value {
        Some(Value::String(text)) => without_stack(text).to_owned(),
        Some(value) => value.to_string(),
        None if object.subtype == "error" => {
            let headline = without_stack(&object.description);
            // A subclass that sets its message after `super()` has none in its description.
            match properties.iter().find(|property| property.name == "message") {
                Some(message) if !headline.contains(':') => {
                    format!("{headline}: {}", message.value)
                }
                _ => headline.to_owned(),
            }
        }
        None if !properties.is_empty() && object.subtype != "node" => {
            let fields: Vec<_> =
                properties.iter().map(|field| format!("{}: {}", field.name, field.value)).collect();
            format!("{{{}}}", fields.join(", "))
        }
        None if object.subtype == "null" => "null".to_owned(),
        None if object.description.is_empty() => object.r#type.clone(),
        None => object.description.clone(),
    }
}

fn without_stack(text: &str) -> &str {
    text.split("\n    at ").next().unwrap_or(text)
}

/// Fills the first argument's `%s` and the like from the others, and appends the rest.
fn format_console(arguments: &[RemoteObject]) -> String {
    let mut values = arguments.iter().map(describe);
    let template = values.next().unwrap_or_default();
    let mut pieces = template.split('%');
    let mut message = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let takes_value = piece.starts_with(['s', 'd', 'i', 'f', 'o', 'O', 'c']);
        match takes_value.then(|| values.next()).flatten() {
            Some(_style) if piece.starts_with('c') => message.push_str(&piece[1..]),
            Some(value) => message.extend([value.as_str(), &piece[1..]]),
            None => message.extend(["%", piece]),
        }
    }
    values.for_each(|value| message.extend([" ", value.as_str()]));
    message.trim().to_owned()
}
