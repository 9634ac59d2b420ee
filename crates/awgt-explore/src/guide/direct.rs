//! Opening a route by its address, where no click has led to it.

use rustc_hash::FxHashSet;
use url::Url;

use super::routes::Routes;
use super::{Lead, RouteId};
use crate::Choice;

pub(super) fn choices(
    routes: &Routes,
    joined: &FxHashSet<(RouteId, RouteId)>,
    app: &Url,
) -> Vec<Choice> {
    let clickable: FxHashSet<_> = joined.iter().map(|(_, to)| *to).collect();
    let wanted = routes
        .iter()
        .filter(|(id, route)| !route.is_reached && !route.has_children && routes.may_exist(*id));
    let choice = |(id, _)| {
        let choice = Choice::of_route(routes.address(id, app)?);
        // A click shows that the edge holds, and brings the state that the page expects.
        Some(Choice {
            lead: Some(Lead::by_address(id)),
            guessed: clickable.contains(&id),
            ..choice
        })
    };
    wanted.filter_map(choice).collect()
}
