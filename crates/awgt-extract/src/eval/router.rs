//! Stands in for vue-router and for the browser's `location` and `history`.

use awgt_graph::{Flavor, Mode, UNKNOWN};

use super::{Assumptions, Machine, Native, Value, argument};
use crate::sources::Site;
use crate::syntax::ir::Name;

const HTTP_CLIENTS: [&str; 5] = ["axios", "ky", "ofetch", "alova", "superagent"];
const STORE_PACKAGES: [&str; 3] = ["pinia", "vuex", "vue"];

/// What the app told its router.
#[derive(Default)]
pub(crate) struct Routing<'p> {
    pub flavor: Option<Flavor>,
    pub mode: Option<Mode>,
    pub base: Option<String>,
    /// Lists of route records, each with the name of the route that they go under.
    pub tables: Vec<(Option<Name>, Value<'p>)>,
    pub guards: Vec<Value<'p>>,
    /// Moves that an HTTP client makes on any page.
    pub intercepted: Vec<Move<'p>>,
    /// What `getRoutes` gives, once the table is known.
    pub records: Value<'p>,
    pub record_count: usize,
    /// What `options.routes` starts as.
    pub options: Option<Value<'p>>,
}

/// What code can tell about the page that it runs on.
#[derive(Clone)]
pub(crate) struct CurrentPage<'p> {
    pub index: usize,
    /// Its `path`, `name`, `meta` and `matched`.
    pub route: Value<'p>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Target {
    /// For the router. It may be relative, and may have unknown parts.
    Path(Name),
    Named(Name),
    /// For the browser.
    Address(Name),
    Back,
}

#[derive(Clone, Debug)]
pub(crate) struct Move<'p> {
    pub target: Target,
    pub site: Site,
    pub assumptions: Assumptions<'p>,
    /// An HTTP client makes it, whichever handler sent the request.
    pub is_intercepted: bool,
}

impl<'p> Machine<'p> {
    pub(super) fn router_function(
        &mut self,
        name: &str,
        arguments: &[Value<'p>],
    ) -> Option<Value<'p>> {
        let first = argument(arguments, 0);
        match name {
            "createRouter" => return Some(self.create_router(Flavor::V4, first)),
            "VueRouter" => return Some(self.create_router(Flavor::V3, first)),
            "useRouter" | "useIonRouter" => return Some(Value::Native(Native::Router)),
            "useRoute" => return Some(Value::Native(Native::Route)),
            "setupLayouts" | "localePath" | "localeRoute" => return Some(first.clone()),
            "useLocalePath" | "useLocaleRoute" => return Some(self.external("localePath")),
            "createWebHistory" | "createWebHashHistory" => {
                let mode = if name == "createWebHistory" { "history" } else { "hash" };
                return Some(self.object([("mode", Value::text(mode)), ("base", first.clone())]));
            }
            "navigateTo" => self.navigate(first),
            "open" | "location.assign" | "location.replace" => self.open(first),
            "history.back" => self.record(Target::Back),
            "history.go" => self.go(first),
            _ => return None,
        }
        Some(Value::Unknown)
    }

    fn create_router(&mut self, flavor: Flavor, options: &Value<'p>) -> Value<'p> {
        let history =
            if flavor == Flavor::V4 { self.get(options, "history") } else { options.clone() };
        let declared = self.get(&history, "mode");
        let kind = match declared.strings().collect::<Vec<_>>()[..] {
            ["history"] => Some(Mode::History),
            ["hash"] => Some(Mode::Hash),
            _ => (declared == Value::Nullish).then_some(Mode::Hash),
        };
        let base = self.get(&history, "base").strings().next().map(str::to_owned);
        let routes = self.get(options, "routes");
        // A second router is usually made only to reset the first.
        if self.routing.flavor.is_none() {
            (self.routing.flavor, self.routing.mode, self.routing.base) =
                (Some(flavor), kind, base);
            self.routing.options = Some(self.partial_object([("routes", routes.clone())]));
            self.routing.tables.insert(0, (None, routes));
        }
        Value::Native(Native::Router)
    }

    pub(super) fn router_property(&mut self, key: &str) -> Value<'p> {
        match key {
            "currentRoute" => Value::Native(Native::Route),
            "options" => self.routing.options.clone().unwrap_or_default(),
            "push" | "replace" => Value::Native(Native::Navigate),
            "back" => self.external("history.back"),
            "go" => self.external("history.go"),
            _ => Value::Unknown,
        }
    }

    pub(super) fn route_property(&mut self, key: &str) -> Value<'p> {
        match key {
            "value" => Value::Native(Native::Route),
            "path" | "fullPath" | "name" | "meta" | "matched" => {
                self.read_page = true;
                let route = self.page.as_ref().map(|page| page.route.clone()).unwrap_or_default();
                self.get(&route, key)
            }
            _ => Value::Unknown,
        }
    }

    pub(super) fn router_method(
        &mut self,
        name: &str,
        arguments: &[Value<'p>],
    ) -> Option<Value<'p>> {
        let (first, last) = (argument(arguments, 0), arguments.last().cloned().unwrap_or_default());
        match name {
            "addRoutes" => self.routing.tables.push((None, last)),
            "addRoute" => {
                let table = self.array(vec![last], false);
                self.routing.tables.push((first.as_str().map(Name::from), table));
            }
            "beforeEach" | "beforeResolve" => self.routing.guards.push(last),
            "afterEach" | "onError" => {}
            "getRoutes" => return Some(self.routing.records.clone()),
            "resolve" => {
                // The location stands for its own address, wherever that is used.
                let location = self.for_any(first, |machine, it| match it {
                    Value::Text(_) => machine.object([("path", it.clone())]),
                    _ => it.clone(),
                });
                let (path, name) = (self.get(&location, "path"), self.get(&location, "name"));
                let whole =
                    ["href", "fullPath", "route", "location"].map(|key| (key, location.clone()));
                let path = if path == Value::Nullish { location.clone() } else { path };
                return Some(self.partial_object(
                    whole.into_iter().chain([("path", path), ("name", name.or(Value::Unknown))]),
                ));
            }
            _ => return None,
        }
        Some(Value::Unknown)
    }

    /// Runs a guard for the current page. It redirects through `next`, or by what it returns.
    pub(crate) fn run_guard(&mut self, guard: &Value<'p>) {
        let arguments =
            [Value::Native(Native::Route), Value::Unknown, Value::Native(Native::Navigate)];
        self.run.guard = Some(guard.clone());
        let location = self.call(guard, &Value::Unknown, &arguments);
        // What the guard itself returns is recorded where it does so, with the tests on the way.
        if !matches!(guard, Value::Closure(..)) {
            self.navigate(&location);
        }
    }

    /// Where a location given to the router may lead.
    pub(crate) fn targets(&mut self, location: &Value<'p>) -> Vec<Target> {
        let mut targets = Vec::new();
        for location in location.alternatives() {
            match location {
                Value::Text(path) if !path.is_empty() => targets.push(Target::Path(path.clone())),
                Value::Object(_) => {
                    let (path, name) = (self.get(location, "path"), self.get(location, "name"));
                    // Of the two, vue-router 3 takes the name, and 4 the path.
                    let prefers_name = self.routing.flavor == Some(Flavor::V3)
                        && name.as_str().is_some_and(|it| !it.is_empty());
                    let path = if prefers_name { Value::Nullish } else { path };
                    let by_path = self.step(|machine| machine.targets(&path));
                    if by_path.is_empty() {
                        targets.extend(
                            name.strings()
                                .filter(|it| !it.is_empty())
                                .map(|it| Target::Named(it.into())),
                        );
                    }
                    targets.extend(by_path);
                }
                _ => {}
            }
        }
        targets
    }

    pub(crate) fn navigate(&mut self, location: &Value<'p>) {
        let site = self.run.site;
        let targets = self.targets(location);
        self.run.site = site;
        for target in targets {
            self.record(target);
        }
    }

    /// Sends the browser itself to an address.
    pub(crate) fn open(&mut self, address: &Value<'p>) {
        for address in address.alternatives() {
            match address {
                // What comes before a `/#/` is the app's own address, known or not.
                Value::Text(text) if text.starts_with(UNKNOWN) && !text.contains("#/") => {}
                Value::Text(text) => self.record(Target::Address(text.clone())),
                resolved => self.navigate(resolved),
            }
        }
    }

    fn go(&mut self, steps: &Value<'p>) {
        if matches!(steps, Value::Number(steps) if *steps < 0.0) {
            self.record(Target::Back);
        }
    }

    fn record(&mut self, target: Target) {
        let is_intercepted = self.run.in_interceptor || self.is_in_http_client();
        let (site, assumptions) = (self.run.site, self.run.assumptions.clone());
        self.run.findings += 1;
        self.run.moves.push(Move { target, site, assumptions, is_intercepted });
    }

    /// Whether the move comes from a module that wraps requests, and tests their status.
    fn is_in_http_client(&self) -> bool {
        let is_client = |frame| {
            let module = &self.file_of(frame).module;
            let imports =
                |names: &[&str]| module.requests.iter().any(|it| names.contains(&it.as_str()));
            (imports(&HTTP_CLIENTS) || module.globals.contains("fetch"))
                && module.template.is_empty()
                && !imports(&STORE_PACKAGES)
        };
        let mut tests =
            std::iter::successors(self.run.assumptions.as_deref(), |it| it.outer.as_deref());
        let is_refusal =
            tests.any(|it| it.holds && it.case.unwrap_or(it.test).text.contains("401"));
        let mut frames = self.run.calls.iter().map(|(_, frame)| *frame);
        frames.clone().any(is_client)
            || is_refusal
                && frames.next_back().is_some_and(|it| self.file_of(it).module.template.is_empty())
    }
}
