//! What the build's configuration says about aliases and the app's address.

use awgt_graph::Mode;

use crate::eval::{Machine, Value};
use crate::project::{Project, without_extension};
use crate::sources::{Sources, normalize};

const BUILD_FILES: [&str; 6] =
    ["vite.config", "vue.config", "nuxt.config", "quasar.config", "quasar.conf", "webpack.config"];

#[derive(Default)]
pub(crate) struct Config {
    /// Each with a folder relative to the project's root.
    pub aliases: Vec<(String, String)>,
    pub base: Option<String>,
    pub mode: Option<Mode>,
}

impl Config {
    pub(crate) fn read(project: &Project) -> Self {
        let sources = Sources::new(project, Vec::new());
        let mut machine = Machine::new(&sources);
        let mut config = Self::default();
        for (file, path) in sources.all().filter(|(_, path)| !path.contains('/')) {
            let is_types = path.starts_with("tsconfig") || path.starts_with("jsconfig");
            if !is_types && !BUILD_FILES.contains(&without_extension(path)) {
                continue;
            }
            machine.compute(|machine| {
                let mut options = machine.export(file, "default").unwrap_or_default();
                if options.is_function() {
                    options = machine.call(&options, &Value::Unknown, &[Value::Unknown]);
                }
                if is_types {
                    config.add_paths(machine, &options);
                } else {
                    config.add_build(machine, &options);
                }
            });
        }
        config
    }

    fn add_paths<'p>(&mut self, machine: &mut Machine<'p>, options: &Value<'p>) {
        let base = dig(machine, options, "compilerOptions.baseUrl");
        let paths = dig(machine, options, "compilerOptions.paths");
        for (alias, targets) in machine.slots(&paths) {
            for target in machine.items(&targets).0.iter().filter_map(Value::as_str) {
                let folder =
                    format!("{}/{}", base.as_str().unwrap_or("."), target.trim_end_matches('*'));
                self.add_alias(alias.trim_end_matches('*'), &folder);
            }
        }
    }

    fn add_build<'p>(&mut self, machine: &mut Machine<'p>, options: &Value<'p>) {
        for place in ["alias", "resolve.alias", "configureWebpack.resolve.alias", "build.alias"] {
            let aliases = dig(machine, options, place);
            for (key, value) in machine.entries(&aliases).0 {
                let alias = machine.get(&value, "find").or(key);
                let folder = machine.get(&value, "replacement").or(value);
                if let (Some(alias), Some(folder)) =
                    (alias.strings().next(), folder.strings().next())
                {
                    self.add_alias(alias, folder);
                }
            }
        }
        for place in ["base", "publicPath", "app.baseURL", "router.base", "build.publicPath"] {
            let base = dig(machine, options, place);
            self.base =
                base.as_str().filter(|it| it.starts_with('/')).map(Into::into).or(self.base.take());
        }
        for place in ["build.vueRouterMode", "router.mode"] {
            match dig(machine, options, place).as_str() {
                Some("history") => self.mode = Some(Mode::History),
                Some("hash") => self.mode = Some(Mode::Hash),
                _ => {}
            }
        }
    }

    fn add_alias(&mut self, alias: &str, folder: &str) {
        let alias = alias.trim_end_matches('/');
        if !alias.is_empty() && !folder.contains("..") && !folder.contains("node_modules") {
            self.aliases.push((alias.to_owned(), normalize(folder).split_off(1)));
        }
    }
}

fn dig<'p>(machine: &mut Machine<'p>, value: &Value<'p>, path: &str) -> Value<'p> {
    path.split('.').fold(value.clone(), |value, key| machine.get(&value, key))
}
