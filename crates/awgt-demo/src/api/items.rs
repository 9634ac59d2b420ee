//! Items, their stock counts and their notes. Both of the server's seeded bugs are here.

use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use serde::Serialize;

use super::fields::Fields;
use super::{Answer, Refusal};
use crate::app::{AppState, Health};
use crate::store::{Item, Note, Store};
use crate::{USER, seed};

const MOST_STOCK: u32 = 99_999;

pub(super) async fn list(State(app): AppState) -> Json<Vec<Item>> {
    Json(app.store().items.clone())
}

pub(super) async fn show(State(app): AppState, Path(id): Path<u32>) -> Answer<Item> {
    Ok(Json(find(&mut app.store(), id)?.clone()))
}

pub(super) async fn create(State(app): AppState, Json(form): Json<Fields>) -> Answer<Item> {
    let mut store = app.store();
    let item = edited(Item { id: store.last_item_id + 1, ..Item::default() }, form, &store)?;
    store.last_item_id = item.id;
    store.items.push(item.clone());
    Ok(Json(item))
}

pub(super) async fn update(
    State(app): AppState,
    Path(id): Path<u32>,
    Json(form): Json<Fields>,
) -> Answer<Item> {
    let mut store = app.store();
    let item = edited(find(&mut store, id)?.clone(), form, &store)?;
    find(&mut store, id)?.clone_from(&item);
    Ok(Json(item))
}

pub(super) async fn delete(State(app): AppState, Path(id): Path<u32>) -> StatusCode {
    app.store().items.retain(|item| item.id != id);
    StatusCode::NO_CONTENT
}

pub(super) async fn count(
    State(app): AppState,
    Path(id): Path<u32>,
    Json(mut form): Json<Fields>,
) -> Answer<Item> {
    let counted = form.number("quantity", 0..=MOST_STOCK);
    form.finish()?;
    let mut store = app.store();
    let item = find(&mut store, id)?;
    item.stock_before_count = Some(item.stock);
    item.stock = counted;
    Ok(Json(item.clone()))
}

pub(super) async fn undo_count(
    State(app): AppState,
    Path(id): Path<u32>,
) -> Result<StatusCode, Refusal> {
    let mut store = app.store();
    let item = find(&mut store, id)?;
    item.stock = item.stock_before_count.take().unwrap_or(item.stock);
    Ok(StatusCode::NO_CONTENT)
}

pub(super) async fn add_note(
    State(app): AppState,
    Path(id): Path<u32>,
    Json(mut form): Json<Fields>,
) -> Answer<Item> {
    let text = form.text("text");
    form.finish()?;
    let mut store = app.store();
    let item = find(&mut store, id)?;
    let author = seed::TEAM.iter().find(|member| match app.health {
        Health::Healthy => member.email == USER,
        // Seeded bug: looks for the session's e-mail address among the names.
        Health::Buggy => member.name == USER,
    });
    let author = author.ok_or(Refusal::Internal("a note's author must not be null"))?.name;
    item.notes.push(Note { author, text });
    Ok(Json(item.clone()))
}

#[derive(Serialize)]
pub(super) struct Forecast {
    name: String,
    weeks: u32,
}

pub(super) async fn forecast(State(app): AppState) -> Answer<Vec<Forecast>> {
    let store = app.store();
    // Seeded bug: forgets to leave out the items that are never used up.
    let items =
        store.items.iter().filter(|item| item.weekly_use > 0 || app.health == Health::Buggy);
    let forecasts = items.map(|item| {
        Some(Forecast { name: item.name.clone(), weeks: item.stock.checked_div(item.weekly_use)? })
    });
    forecasts.collect::<Option<_>>().map(Json).ok_or(Refusal::Internal("division by zero"))
}

fn find(store: &mut Store, id: u32) -> Result<&mut Item, Refusal> {
    store.items.iter_mut().find(|item| item.id == id).ok_or(Refusal::NotFound)
}

fn edited(item: Item, mut form: Fields, store: &Store) -> Result<Item, Refusal> {
    let item = Item {
        name: form.text("name"),
        category: form.text("category"),
        supplier: form.text("supplier"),
        price: form.number("price", 0.0..=99_999.0),
        ..item
    };
    if store.items.iter().any(|other| other.id != item.id && other.name == item.name) {
        form.refuse("name", "Another item has this name.");
    }
    form.finish()?;
    Ok(item)
}
