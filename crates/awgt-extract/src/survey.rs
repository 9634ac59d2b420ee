//! Visits every page in the evaluator.

use std::rc::Rc;

use awgt_graph::{Diagnostic, Graph, Router};

use crate::edges::{self, Follower};
use crate::eval::{Machine, Move, Target, Value};
use crate::render::{Renderer, Trigger};
use crate::routes::Routes;
use crate::sources::Site;

/// The triggers of each page.
type Triggers<'p> = Vec<Vec<Rc<Trigger<'p>>>>;

pub(crate) fn survey(machine: &mut Machine, settings: &Router) -> Graph {
    let mut routes = Routes::read(machine, settings.clone());
    let tables = machine.routing.tables.len();
    let mut renderer = Renderer::new(machine, settings.clone());
    let mut triggers = visit_pages(&mut renderer, &routes);

    // Handlers, such as the one that signs in, may have added routes or filled a store's menus.
    let mut is_stale = false;
    let mut grown = None;
    if renderer.machine.routing.tables.len() > tables {
        grown = Some(Routes::read(renderer.machine, settings.clone()))
            .filter(|it| it.records.len() > routes.records.len());
    }
    if let Some(grown) = grown {
        (routes, is_stale) = (grown, true);
    }
    if carry_writes(renderer.machine, &routes, &triggers) {
        renderer.forget();
        is_stale = true;
    }
    if is_stale {
        triggers = visit_pages(&mut renderer, &routes);
    }

    let unfinished = std::mem::take(&mut renderer.unfinished);
    add_guards(machine, &routes, &mut triggers);
    let mut graph = edges::graph(machine, &routes, &triggers);
    graph.diagnostics.extend([machine.sources.diagnostics(), routes.diagnostics].concat());
    graph.diagnostics.extend(skipped_work(machine));
    graph.diagnostics.extend(unfinished.into_iter().map(|file| Diagnostic {
        message:
            "renders too much to follow in full, so some of its edges may be missing".to_owned(),
        source: machine.sources.source(Site { file, line: 1 }),
    }));
    graph.diagnostics.sort();
    graph.diagnostics.dedup();
    graph
}

fn skipped_work(machine: &Machine) -> Option<Diagnostic> {
    let file = *machine.skipped.first()?;
    let place = match machine.skipped.len() {
        1 => "this file".to_owned(),
        count => format!("{count} files, of which this is the first"),
    };
    Some(Diagnostic {
        message: format!(
            "some edges may be missing: the app is large, so code that kept leading nowhere was \
             skipped in {place}"
        ),
        source: machine.sources.source(Site { file, line: 1 }),
    })
}

fn visit_pages<'p>(renderer: &mut Renderer<'_, 'p>, routes: &Routes<'p>) -> Triggers<'p> {
    let roots = Value::any(renderer.machine.app.roots.clone());
    let roots = renderer.machine.compute(|machine| machine.definitions(&roots));
    let visit = |page| {
        renderer.machine.page = Some(routes.current(page, renderer.machine));
        let mut found = Vec::new();
        let views = routes.chain(page).into_iter().flat_map(|record| &record.components);
        for view in roots.iter().chain(views) {
            renderer.triggers(*view, &mut found);
        }
        renderer.machine.page = None;
        found
    };
    (0..routes.pages.len()).map(visit).collect()
}

/// Makes known what handlers store before they leave a page, if it may hold a link.
fn carry_writes<'p>(
    machine: &mut Machine<'p>,
    routes: &Routes<'p>,
    triggers: &Triggers<'p>,
) -> bool {
    let (mut follower, mut has_carried) = (Follower::new(routes), false);
    let mut seen = rustc_hash::FxHashSet::default();
    for trigger in
        triggers.iter().flatten().filter(|it| !it.writes.is_empty() && seen.insert(Rc::as_ptr(it)))
    {
        let absolute = trigger.ways.iter().filter(|way| Routes::is_absolute(&way.target));
        let pages: Vec<_> =
            absolute.flat_map(|way| follower.follow(&way.target, 0).pages()).collect();
        for (object, key, value) in &trigger.writes {
            if holds_path(machine, value, 3) {
                machine.carry(*object, key.clone(), value.clone(), pages.clone());
                has_carried = true;
            }
        }
    }
    has_carried
}

fn holds_path(machine: &Machine, value: &Value, depth: usize) -> bool {
    value.strings().any(|text| text.starts_with('/'))
        || depth > 0
            && value.objects().any(|id| {
                let object = &machine.heap[id];
                object
                    .items
                    .iter()
                    .chain(object.properties.values())
                    .any(|it| holds_path(machine, it, depth - 1))
            })
}

/// Adds to each page the moves that guards make on the way in, and those of HTTP clients.
fn add_guards<'p>(machine: &mut Machine<'p>, routes: &Routes<'p>, triggers: &mut Triggers<'p>) {
    let as_triggers = |moves: &[Move<'p>], event: &str| -> Vec<_> {
        let forward = moves
            .iter()
            .filter(|it| it.target != Target::Back && it.is_intercepted == (event == "response"));
        forward.map(|it| Rc::new(Trigger::without_element(it, event))).collect()
    };
    let global = machine.routing.guards.clone();
    for (page, triggers) in triggers.iter_mut().enumerate() {
        machine.page = Some(routes.current(page, machine));
        for guard in global.iter().chain(routes.chain(page).into_iter().flat_map(|it| &it.guards)) {
            let outcome = machine.try_out(|machine| machine.run_guard(guard));
            triggers.extend(as_triggers(&outcome.moves, "guard"));
        }
    }
    machine.page = None;
    let intercepted = as_triggers(&machine.routing.intercepted, "response");
    for triggers in triggers {
        triggers.extend(intercepted.iter().cloned());
    }
}
