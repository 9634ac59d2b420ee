//! Finding the sign-in form, filling it in, and telling whether that worked.

use awgt_dom::{Action, Driver, Intent, NodeId, Outline, Step, Traits};
use awgt_forms::{SignInForm, find_sign_in};

use super::view::{BRIEFLY, PATIENTLY, View, is_sign_in_address};
use super::{Credentials, SessionError};
use crate::{events, messages};

/// The page with the form, which is this one or lies behind a link or a banner. Failing that, the
/// last page seen.
pub(super) async fn reach_form(driver: &mut dyn Driver, view: View) -> Result<View, SessionError> {
    let is_decided = |view: &View| {
        view.has_form()
            || view.offers_sign_out()
            || view.way_in().is_some()
            || banner(view).is_some()
    };
    let looks = if view.page.controls().is_empty() { PATIENTLY } else { BRIEFLY / 4 };
    let mut view = view.until(driver, looks, is_decided).await?;
    // At most: a banner, the link, and a banner or a choice of method behind it.
    for _ in 0..3 {
        if view.has_form() || view.offers_sign_out() {
            break;
        }
        let Some(step) = banner(&view).or_else(|| view.way_in()) else { break };
        view = View::after(driver, &[step]).await?;
        view.check_scope()?;
        view = view.until(driver, BRIEFLY, is_decided).await?;
    }
    Ok(view)
}

/// The step that closes whatever covers the page.
fn banner(view: &View) -> Option<Step> {
    view.seen.snapshot.nodes.iter().find(|node| node.traits.contains(Traits::COVERED))?;
    let close = view.page.controls().iter().find(|control| control.intent == Intent::Dismiss)?;
    Some(Action::Click { target: view.page.locator(close.node) }.into())
}

/// Submits the form that the view shows, in one step or two, and returns where that led.
pub(super) async fn submit(
    driver: &mut dyn Driver,
    mut view: View,
    credentials: &Credentials,
) -> Result<View, SessionError> {
    let no_form = |view: &View| SessionError::NoForm(view.url().to_string());
    let mut form = find_sign_in(&view.page).ok_or_else(|| no_form(&view))?;
    if form.password.is_none() {
        let next = send(driver, &view, &form, credentials, asks_for_password).await?;
        let second = find_sign_in(&next.page).filter(|form| form.password.is_some());
        match second {
            Some(second) => (view, form) = (next, second),
            // Some apps let an account in by its name alone.
            None if next.offers_sign_out() => return Ok(next),
            None => return Err(rejection(&view, &next, credentials)),
        }
    }
    let is_through = |view: &View| !asks_for_password(view) && !view.page.is_blank();
    let next = send(driver, &view, &form, credentials, is_through).await?;
    if asks_for_code(&next) {
        return Err(SessionError::SecondFactor);
    }
    let is_error_page = matches!(next.status(), 400..=403 | 405..)
        || (is_sign_in_address(next.url()) && complains(&next.news(&view)));
    if !next.offers_sign_out() && (asks_for_password(&next) || is_error_page) {
        return Err(rejection(&view, &next, credentials));
    }
    Ok(next)
}

/// Fills in and submits one form, and waits until it has worked or the page has said no.
async fn send(
    driver: &mut dyn Driver,
    view: &View,
    form: &SignInForm,
    credentials: &Credentials,
    has_worked: fn(&View) -> bool,
) -> Result<View, SessionError> {
    let fill = |page: &Outline, field: Option<NodeId>, text: &str| {
        field.map(|node| Action::Fill { target: page.locator(node), text: text.to_owned() }.into())
    };
    let user = fill(&view.page, form.user, &credentials.user);
    let password = fill(&view.page, form.password, &credentials.password);
    let filled = View::after(driver, &user.into_iter().chain(password).collect::<Vec<_>>()).await?;

    // The button may have been disabled until now.
    let (page, form) = match find_sign_in(&filled.page) {
        Some(form) => (&filled.page, (form.submit, form.password.or(form.user))),
        None => (&view.page, (form.submit, form.password.or(form.user))),
    };
    let action = match form {
        (Some(button), _) => Action::Click { target: page.locator(button) },
        (None, Some(field)) => {
            Action::Press { target: page.locator(field), key: "Enter".to_owned() }
        }
        (None, None) => return Err(SessionError::NoForm(view.url().to_string())),
    };
    let is_over =
        |next: &View| has_worked(next) || complains(&next.news(view)) || next.status() >= 400;
    let next = View::after(driver, &[action.into()]).await?.until(driver, BRIEFLY, is_over).await?;
    if !has_worked(&next) {
        next.check_scope()?;
    }
    Ok(next)
}

fn asks_for_password(view: &View) -> bool {
    find_sign_in(&view.page).is_some_and(|form| form.password.is_some())
}

fn asks_for_code(view: &View) -> bool {
    let code = regex!(r"(?i)^one-time-code$|(?:^|[-_])(?:t?otp|2fa|mfa)(?:$|[-_])");
    let fields = view.seen.snapshot.nodes.iter().filter(|node| node.tag == "input");
    let mut hints =
        fields.flat_map(|field| ["autocomplete", "name"].map(|name| field.attribute(name)));
    hints.any(|hint| hint.is_some_and(|hint| code.is_match(hint)))
}

fn complains(text: &str) -> bool {
    regex!(r"(?i)invalid|incorrect|wrong|failed|denied|locked|not (?:match|valid|found)|try again")
        .is_match(text)
}

/// Quotes what is new on the page; else the answer that refused; else the page as it stands.
fn rejection(before: &View, after: &View, credentials: &Credentials) -> SessionError {
    let refusal = events::responses(&after.seen.events)
        .rfind(|answer| answer.status >= 400 && answer.request.method != "GET");
    let said = Some(after.news(before))
        .filter(|news| !news.is_empty())
        .or_else(|| refusal.map(events::describe))
        .unwrap_or_else(|| messages::one_line(&after.texts().collect::<Vec<_>>().join(" "), 200));
    SessionError::Rejected { user: credentials.user.clone(), said }
}
