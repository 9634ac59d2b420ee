//! Purchase orders.

use axum::Json;
use axum::extract::{Path, State};
use serde::Deserialize;

use super::fields::Fields;
use super::{Answer, Refusal};
use crate::app::AppState;
use crate::store::{Order, OrderStatus, Store};

pub(super) async fn list(State(app): AppState) -> Json<Vec<Order>> {
    Json(app.store().orders.clone())
}

pub(super) async fn show(State(app): AppState, Path(id): Path<u32>) -> Answer<Order> {
    Ok(Json(find(&mut app.store(), id)?.clone()))
}

/// An order starts as a draft.
pub(super) async fn create(State(app): AppState, Json(mut form): Json<Fields>) -> Answer<Order> {
    let (supplier, name) = (form.text("supplier"), form.text("item"));
    let quantity = form.number("quantity", 1..=9999);
    form.finish()?;
    let mut store = app.store();
    let item = store.items.iter().find(|item| item.name == name).ok_or(Refusal::NotFound)?;
    let id = store.orders.last().map_or(1, |order| order.id + 1);
    let order = Order { supplier, ..Order::new(id, item, quantity, OrderStatus::Draft) };
    store.orders.push(order.clone());
    Ok(Json(order))
}

#[derive(Deserialize)]
pub(super) struct Change {
    status: OrderStatus,
}

pub(super) async fn set_status(
    State(app): AppState,
    Path(id): Path<u32>,
    Json(change): Json<Change>,
) -> Answer<Order> {
    let mut store = app.store();
    let order = find(&mut store, id)?;
    order.status = change.status;
    Ok(Json(order.clone()))
}

fn find(store: &mut Store, id: u32) -> Result<&mut Order, Refusal> {
    store.orders.iter_mut().find(|order| order.id == id).ok_or(Refusal::NotFound)
}
