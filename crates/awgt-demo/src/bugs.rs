//! The seeded bugs.
//!
//! The files in `web/` are correct and type-checked. A bug in the front end is one mistaken edit
//! that is made as a file is served, so the browser gets no trace of a switch.

/// A mistake that was put into the app on purpose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bug {
    /// What it is called in a [`Score`](crate::Score).
    pub name: &'static str,
    /// The `kind` of its failure in `summary.json`.
    pub kind: &'static str,
    /// A part of its failure's message or URL that no other bug of its kind has.
    pub marker: &'static str,
    /// The fewest steps that show it when signed in and on fresh data, the first `open` included.
    pub shortest: usize,
    /// `None` for a bug of the server.
    edit: Option<Edit>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Edit {
    file: &'static str,
    right: &'static str,
    wrong: &'static str,
}

/// Every seeded bug, the shallowest first. The crate's README gives the steps to each.
pub const BUGS: &[Bug] = &[
    Bug {
        name: "misspelt picture",
        kind: "broken_resource",
        marker: "floorplan.svg",
        shortest: 1,
        edit: Some(Edit { file: "pages/help.js", right: "floor-plan.svg", wrong: "floorplan.svg" }),
    },
    Bug {
        name: "unknown chart palette",
        kind: "console_error",
        marker: "no palette named",
        shortest: 1,
        edit: Some(Edit {
            file: "pages/reports.js",
            right: r#"chart(rows, "ocean")"#,
            wrong: r#"chart(rows, "Ocean")"#,
        }),
    },
    Bug {
        name: "invisible print view",
        kind: "blank_page",
        marker: "/print",
        shortest: 1,
        edit: Some(Edit {
            file: "pages/orders.js",
            right: r#""main.sheet""#,
            wrong: r#""main.sheet.print-only""#,
        }),
    },
    Bug {
        name: "renamed help article",
        kind: "broken_link",
        marker: "/help/return-policy",
        shortest: 2,
        edit: Some(Edit {
            file: "pages/help.js",
            right: r#"link("/help/returns-policy""#,
            wrong: r#"link("/help/return-policy""#,
        }),
    },
    Bug {
        name: "forecast divides by zero",
        kind: "server_error",
        marker: "/api/forecast",
        shortest: 2,
        edit: None,
    },
    Bug {
        name: "prices sorted as text",
        kind: "exception",
        marker: "localeCompare is not a function",
        shortest: 2,
        edit: Some(Edit {
            file: "pages/items.js",
            right: "a.price - b.price",
            wrong: "a.price.localeCompare(b.price)",
        }),
    },
    Bug {
        name: "missing translation",
        kind: "console_error",
        marker: "Missing translation",
        shortest: 2,
        edit: Some(Edit {
            file: "pages/settings.js",
            right: r#"translate("settings.saved")"#,
            wrong: r#"translate("setting.saved")"#,
        }),
    },
    Bug {
        name: "search with no match",
        kind: "exception",
        marker: "reading 'name'",
        shortest: 3,
        edit: Some(Edit {
            file: "pages/items.js",
            right: "matches.length > 0 ?",
            wrong: "matches.length >= 0 ?",
        }),
    },
    Bug {
        name: "forgotten await",
        kind: "rejection",
        marker: "all is not iterable",
        shortest: 3,
        edit: Some(Edit {
            file: "pages/orders.js",
            right: "const all = await api.orders();",
            wrong: "const all = api.orders();",
        }),
    },
    Bug {
        name: "invalid delivery date",
        kind: "exception",
        marker: "Invalid time value",
        shortest: 4,
        edit: Some(Edit {
            file: "pages/suppliers.js",
            right: "supplier.leadDays * DAY",
            wrong: "supplier.lead_days * DAY",
        }),
    },
    Bug {
        name: "note without an author",
        kind: "server_error",
        marker: "/notes",
        shortest: 4,
        edit: None,
    },
    Bug {
        name: "undo reads an empty answer",
        kind: "rejection",
        marker: "Unexpected end of JSON input",
        shortest: 5,
        edit: Some(Edit {
            file: "api.js",
            right: r#"request("DELETE", `/items/${id}/count`)"#,
            wrong: r#"fetch(`/api/items/${id}/count`, { method: "DELETE" })
    .then(async (response) => JSON.parse(await response.text()))"#,
        }),
    },
    Bug {
        name: "draft uses a renamed variable",
        kind: "rejection",
        marker: "draftOrder is not defined",
        shortest: 6,
        edit: Some(Edit {
            file: "pages/orders.js",
            right: "navigate(`/orders/${draft.id}`)",
            wrong: "navigate(`/orders/${draftOrder.id}`)",
        }),
    },
];

/// The text of a file from `web/`, with its bugs put in.
pub(crate) fn seed_into(file: &str, source: &str) -> String {
    let edits = BUGS.iter().filter_map(|bug| bug.edit).filter(|edit| edit.file == file);
    edits.fold(source.to_owned(), |source, edit| source.replace(edit.right, edit.wrong))
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::BUGS;

    /// Otherwise a change to the front end could remove a bug, or double it, unnoticed.
    #[test]
    fn each_edit_applies_in_exactly_one_place() {
        let web = Path::new(env!("CARGO_MANIFEST_DIR")).join("web");
        for edit in BUGS.iter().filter_map(|bug| bug.edit) {
            let source = std::fs::read_to_string(web.join(edit.file)).unwrap();
            assert_eq!(source.matches(edit.right).count(), 1, "{edit:?}");
        }
    }
}
