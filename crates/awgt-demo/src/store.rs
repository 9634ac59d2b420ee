//! The app's data, in the shape that the API sends.

use serde::{Deserialize, Serialize};

#[derive(Debug)]
pub(crate) struct Store {
    pub(crate) items: Vec<Item>,
    pub(crate) orders: Vec<Order>,
    pub(crate) settings: Settings,
    /// Only grows, so that a deleted item's address never leads to another item.
    pub(crate) last_item_id: u32,
}

#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Item {
    pub(crate) id: u32,
    pub(crate) name: String,
    pub(crate) category: String,
    pub(crate) supplier: String,
    pub(crate) stock: u32,
    pub(crate) price: f64,
    pub(crate) weekly_use: u32,
    /// What the stock was before the last count, while that count can be undone.
    pub(crate) stock_before_count: Option<u32>,
    pub(crate) notes: Vec<Note>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Note {
    pub(crate) author: &'static str,
    pub(crate) text: String,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Order {
    pub(crate) id: u32,
    pub(crate) supplier: String,
    pub(crate) item: String,
    pub(crate) quantity: u32,
    pub(crate) total: f64,
    pub(crate) status: OrderStatus,
}

impl Order {
    /// An order from the item's usual supplier.
    pub(crate) fn new(id: u32, item: &Item, quantity: u32, status: OrderStatus) -> Self {
        let total = item.price * f64::from(quantity);
        Self {
            id,
            supplier: item.supplier.clone(),
            item: item.name.clone(),
            quantity,
            total,
            status,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum OrderStatus {
    Draft,
    Placed,
    Received,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Settings {
    pub(crate) warehouse: String,
    pub(crate) low_stock: u32,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Supplier {
    pub(crate) name: &'static str,
    pub(crate) city: &'static str,
    pub(crate) lead_days: u32,
    pub(crate) last_delivery: &'static str,
}

#[derive(Debug)]
pub(crate) struct Member {
    pub(crate) name: &'static str,
    pub(crate) email: &'static str,
}
