//! Giving a field its value, whatever widget it is.
//!
//! Widgets are known by how they behave: by ARIA, by an input that takes no typing, and by what
//! appears after a click or typing. No library is named.

mod find;
mod native;
mod popup;

use awgt_dom::{Action, Locator, NodeId, NodeRef, Outline, Step, Traits};

pub(crate) use self::find::{fields, stands_for_upload};
use self::popup::Popup;
use crate::{Field, FieldKind};

/// What is typed to make a list that waits for input show some options.
const PROBES: [&str; 2] = ["a", "e"];
/// How many levels a cascader may have.
const MOST_CLICKS: usize = 6;
/// After this many, a widget that keeps changing is given up.
const MOST_STEPS: usize = 20;

/// The value that a field is to get.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Wish {
    /// This text. From a list, the option that has it, or else the first.
    Text(String),
    /// The option at this place among those that can be chosen, wrapping around.
    Option(usize),
    /// A box or a switch, on or off.
    Checked(bool),
    /// A file of this name.
    File(String),
}

/// Gives one field a value, however many looks at the page that takes. It does no I/O.
///
/// ```
/// use awgt_forms::{Operation, Wish, find_forms};
///
/// let html = "<form><input aria-label=Town><button>Save</button></form>";
/// let page = awgt_testkit::outline("http://localhost/", html);
/// let field = &find_forms(&page)[0].fields[0];
/// let mut operation = Operation::new(&page, field, Wish::Text("Ely".to_owned()));
/// while let Some(steps) = operation.next(&page) {
///     // A driver would carry these out, and give the page to go on with.
///     assert_eq!(steps[0].to_string(), r#"fill textbox "Town" with "Ely""#);
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Operation {
    stage: Stage,
    /// `None` for a plain field.
    widget: Option<Widget>,
    steps: usize,
}

/// What was last done.
#[derive(Clone, Debug)]
enum Stage {
    /// Nothing, and this is all that there is to do.
    Plain(Action),
    Start,
    Typed,
    /// It was clicked, and this many probes were typed.
    Opened(usize),
    /// This many choices were clicked.
    Chose(usize),
    /// This many ways to close the popup were tried.
    Closing(usize),
    Done,
}

#[derive(Clone, Debug)]
struct Widget {
    wish: Wish,
    /// Whether only an option will do, and no text of its own.
    needs_option: bool,
    /// What takes the clicks and keys.
    handle: Locator,
    /// Where that last was. A widget's name may change with its value, and its locator then fail.
    last_seen: (NodeId, String),
    popup: Popup,
    /// Text that was typed and that no option has replaced.
    typed: Option<String>,
    /// Whether a calendar came up for typed text, and has not been used instead.
    has_calendar: bool,
    has_waited: bool,
    /// The text that it had at the start.
    original: String,
}

impl Operation {
    /// Begins on a field of this page.
    pub fn new(page: &Outline, field: &Field, wish: Wish) -> Self {
        let handle = page.node(field.node).map(find::handle);
        let Some(handle) = handle.filter(|_| !Self::is_plain(page, field)) else {
            let stage = native::action(page, field, wish).map_or(Stage::Done, Stage::Plain);
            return Self { stage, widget: None, steps: 0 };
        };
        let widget = Widget {
            wish,
            needs_option: field.kind == FieldKind::Picker,
            handle: page.locator(handle.id()),
            last_seen: (handle.id(), handle.tag().to_owned()),
            popup: Popup::before(page),
            typed: None,
            has_calendar: false,
            has_waited: false,
            original: handle.text.to_string(),
        };
        Self { stage: Stage::Start, widget: Some(widget), steps: 0 }
    }

    /// Whether the field's steps need no look at the page, so that they can go in one batch with
    /// other fields'.
    pub fn is_plain(page: &Outline, field: &Field) -> bool {
        let reacts = |input| find::reacts_to_typing(input) || find::has_calendar(input, field);
        field.kind != FieldKind::Picker
            && !(field.kind.is_line() && page.node(field.node).is_some_and(reacts))
    }

    /// The next steps, given the page as it is now. `None` when it is done or has given up, with no
    /// popup left open that keys or a click can close.
    pub fn next(&mut self, page: &Outline) -> Option<Vec<Step>> {
        let (action, stage) = match std::mem::replace(&mut self.stage, Stage::Done) {
            Stage::Plain(action) => (action, Stage::Done),
            _ if self.steps == MOST_STEPS => return None,
            stage => self.widget.as_mut()?.advance(page, &stage)?,
        };
        self.stage = stage;
        self.steps += 1;
        Some(vec![action.into()])
    }
}

impl Widget {
    fn advance(&mut self, page: &Outline, stage: &Stage) -> Option<(Action, Stage)> {
        let handle = self.locate(page)?;
        let target = self.handle.clone();
        let text_box = find::text_box(page, handle).map(|input| page.locator(input.id()));
        // A popup that is said to be open may still be sliding in, and take no clicks yet.
        if matches!(stage, Stage::Typed | Stage::Opened(_))
            && find::expanded(handle).is_some()
            && self.popup.look(page, handle).is_empty()
            && !std::mem::replace(&mut self.has_waited, true)
        {
            return Some((Action::Hover { target }, stage.clone()));
        }
        match *stage {
            Stage::Start => Some(match (self.wish.clone(), text_box) {
                (Wish::Text(text), Some(input)) => (self.type_text(input, text), Stage::Typed),
                _ => (Action::Click { target }, Stage::Opened(0)),
            }),
            Stage::Typed => {
                let text = self.typed.clone().unwrap_or_default();
                let offer = self.popup.look(page, handle);
                // A calendar has read the date from the text, and marks it.
                let is_calendar = offer.is_calendar();
                match offer.with_text(&text) {
                    // A suggestion must not change text that the field takes as it is.
                    Some(option)
                        if !is_calendar && (self.needs_option || option.name() == text) =>
                    {
                        self.choose(page, option, 0)
                    }
                    _ if is_calendar || !self.needs_option => self.close(page, handle, 0),
                    _ if offer.is_empty() => {
                        Some((self.type_text(text_box?, String::new()), Stage::Opened(0)))
                    }
                    _ => self.choose(page, offer.pick(&self.wish)?, 0),
                }
            }
            Stage::Opened(probes) => {
                if let (Wish::Text(text), Some(input), None, 0) =
                    (&self.wish, &text_box, &self.typed, probes)
                    && *input != target
                {
                    // The click has brought a search box.
                    return Some((self.type_text(input.clone(), text.clone()), Stage::Typed));
                }
                let probe = PROBES.get(probes).zip(text_box.clone());
                match (self.popup.look(page, handle).pick(&self.wish), probe, &self.wish) {
                    (Some(option), ..) if find::shows(handle, option) => {
                        self.close(page, handle, 0)
                    }
                    (Some(option), ..) => self.choose(page, option, 0),
                    (None, Some((probe, input)), _) => Some((
                        self.type_text(input, (*probe).to_owned()),
                        Stage::Opened(probes + 1),
                    )),
                    // With nothing on offer, it may yet take any text.
                    (None, None, Wish::Text(text)) if text_box.as_ref() == Some(&target) => {
                        Some((self.type_text(target, text.clone()), Stage::Closing(0)))
                    }
                    _ => self.close(page, handle, 0),
                }
            }
            Stage::Chose(clicks) => {
                let further = self.popup.look(page, handle).further(&self.wish, clicks);
                match further.filter(|_| clicks < MOST_CLICKS) {
                    Some(option) => self.choose(page, option, clicks),
                    None => self.close(page, handle, 0),
                }
            }
            Stage::Closing(tries) => self.close(page, handle, tries),
            Stage::Plain(_) | Stage::Done => None,
        }
    }

    fn locate<'a>(&mut self, page: &'a Outline) -> Option<NodeRef<'a>> {
        let (place, tag) = &self.last_seen;
        let handle = match self.handle.resolve(page.snapshot()) {
            Some(id) => page.node(id)?,
            None => find::nearest(page, *place, tag)?,
        };
        self.handle = page.locator(handle.id());
        self.last_seen.0 = handle.id();
        Some(handle)
    }

    fn type_text(&mut self, target: Locator, text: String) -> Action {
        self.typed = Some(text.clone());
        Action::Fill { target, text }
    }

    #[expect(clippy::unnecessary_wraps, reason = "it ends the same matches as `close`")]
    fn choose(
        &mut self,
        page: &Outline,
        option: NodeRef<'_>,
        clicks: usize,
    ) -> Option<(Action, Stage)> {
        self.typed = None;
        self.popup.note_chosen(option);
        Some((Action::Click { target: page.locator(option.id()) }, Stage::Chose(clicks + 1)))
    }

    /// Commits what was typed and closes the popup. Leaving the field comes first, since Enter may
    /// send the form and Escape may close the dialog that it is in.
    fn close(
        &mut self,
        page: &Outline,
        handle: NodeRef<'_>,
        tries: usize,
    ) -> Option<(Action, Stage)> {
        let target = self.handle.clone();
        let press = |key: &str| Action::Press { target: target.clone(), key: key.to_owned() };
        let offer = self.popup.look(page, handle);
        let is_open = offer.is_open();
        self.has_calendar |= offer.is_calendar()
            && self.typed.as_ref().is_some_and(|text| !text.is_empty() && *text != self.original);
        let is_pending = self.typed.is_some() && handle.has(Traits::FILLED);
        // A date in a form that it cannot read is thrown away as the field is left.
        let is_lost = handle.text.is_empty() || handle.text == self.original;
        if tries > 0 && is_lost && self.has_calendar && (!is_open || tries > 2) {
            (self.has_calendar, self.typed) = (false, None);
            return Some((Action::Click { target }, Stage::Opened(PROBES.len())));
        }
        let action = match tries {
            0 if is_open || is_pending => press("Tab"),
            1 if is_pending && find::takes_tags(handle) => press("Enter"),
            1 | 2 if is_open => {
                // A widget that says nothing of its popup may not keep Escape from its dialog.
                let is_risky = !handle.opens_something()
                    && find::expanded(handle).is_none()
                    && handle.ancestors().any(NodeRef::is_dialog);
                return Some((press(if is_risky { "Tab" } else { "Escape" }), Stage::Closing(3)));
            }
            3 if is_open && !handle.has(Traits::COVERED) => Action::Click { target },
            _ => return None,
        };
        Some((action, Stage::Closing(tries + 1)))
    }
}
