//! The data that the app starts with.

use crate::USER;
use crate::store::{Item, Member, Note, Order, OrderStatus, Settings, Store, Supplier};

pub(crate) const TEAM: &[Member] = &[
    Member { name: "Mara Lindqvist", email: USER },
    Member { name: "Tunde Okafor", email: "tunde@example.com" },
];

pub(crate) const SUPPLIERS: &[Supplier] = &[
    Supplier { name: "Alder & Finch", city: "Bristol", lead_days: 4, last_delivery: "2026-03-02" },
    Supplier { name: "Borealis Tools", city: "Tampere", lead_days: 9, last_delivery: "2026-02-17" },
    Supplier { name: "Cobalt Works", city: "Lyon", lead_days: 6, last_delivery: "2026-03-09" },
    Supplier { name: "Dunmore Paper", city: "Cork", lead_days: 3, last_delivery: "2026-03-11" },
    Supplier { name: "Estrela Safety", city: "Porto", lead_days: 7, last_delivery: "2026-02-24" },
    Supplier { name: "Funke Elektro", city: "Kassel", lead_days: 5, last_delivery: "2026-03-05" },
];

/// Name, category, stock, price and weekly use.
const ITEMS: &[(&str, &str, u32, f64, u32)] = &[
    ("Packing tape", "Packaging", 140, 2.4, 35),
    ("Torque wrench", "Tools", 6, 64.0, 1),
    ("Cable ties", "Electrical", 420, 0.1, 90),
    ("Shipping box, small", "Packaging", 310, 0.8, 120),
    ("Nitrile gloves", "Safety", 8, 9.5, 6),
    ("Extension lead", "Electrical", 17, 14.9, 2),
    ("Bubble wrap", "Packaging", 22, 18.0, 5),
    ("Cordless drill", "Tools", 4, 129.0, 0),
    ("Hex key set", "Tools", 19, 11.2, 1),
    ("Shipping box, large", "Packaging", 185, 1.9, 60),
    ("Safety goggles", "Safety", 31, 7.3, 3),
    ("LED work lamp", "Electrical", 12, 27.5, 1),
    ("Pallet wrap", "Packaging", 9, 12.6, 4),
    ("Utility knife", "Tools", 44, 4.8, 5),
    ("Spirit level", "Tools", 11, 16.4, 0),
    ("Address labels", "Packaging", 76, 6.1, 14),
    ("Ear defenders", "Safety", 15, 13.0, 1),
    ("Barcode scanner", "Electrical", 3, 89.0, 0),
    ("Kraft paper", "Packaging", 28, 21.0, 6),
    ("Tape measure", "Tools", 26, 8.7, 2),
    ("Heat gun", "Electrical", 7, 42.0, 0),
    ("Padded envelopes", "Packaging", 530, 0.4, 150),
    ("First aid kit", "Safety", 13, 24.0, 1),
    ("AA batteries", "Electrical", 240, 0.6, 40),
];

pub(crate) fn store() -> Store {
    let items: Vec<_> = (1..)
        .zip(ITEMS)
        .zip(SUPPLIERS.iter().cycle())
        .map(|((id, &(name, category, stock, price, weekly_use)), supplier)| Item {
            id,
            name: name.into(),
            category: category.into(),
            supplier: supplier.name.into(),
            stock,
            price,
            weekly_use,
            stock_before_count: None,
            notes: vec![Note { author: TEAM[1].name, text: format!("Kept on shelf {id}.") }],
        })
        .collect();
    let statuses = [OrderStatus::Placed, OrderStatus::Received, OrderStatus::Received];
    let orders = (1001..=1020)
        .zip(&items)
        .zip(statuses.into_iter().cycle())
        .map(|((id, item), status)| Order::new(id, item, item.weekly_use * 4 + 2, status))
        .collect();
    Store {
        last_item_id: items.last().map_or(0, |item| item.id),
        items,
        orders,
        settings: Settings { warehouse: "Harbour Street".into(), low_stock: 10 },
    }
}
