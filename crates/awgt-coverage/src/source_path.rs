//! The paths that bundlers write into source maps, as a developer would write them.

/// How the paths of a bundler's runtime and virtual modules start.
const BUNDLERS_OWN: [&str; 6] =
    ["webpack/bootstrap", "webpack/runtime/", "@vite/", "@id/", "@react-refresh", "\0"];

/// Joins a map's root and one of its sources, and drops what the bundler added.
pub(crate) fn tidy(root: &str, source: &str) -> String {
    let stands_alone = root.is_empty() || source.contains("://") || source.starts_with('/');
    let joined = if stands_alone { source.to_owned() } else { format!("{root}/{source}") };
    let path = joined.split('?').next().unwrap_or_default().replace('\\', "/");
    let (is_absolute, path) = match path.split_once("://") {
        Some(("file", path)) => (true, path),
        // After the scheme comes a host, or webpack's name for the project.
        Some((_, rest)) => (false, rest.split_once('/').map_or(rest, |(_, path)| path)),
        None => (path.starts_with('/'), path.as_str()),
    };
    // webpack starts the path with `./`, after a package's name or a layer such as `(ssr)`.
    let is_webpack = joined.starts_with("webpack");
    let path = path.split_once("/./").filter(|_| is_webpack).map_or(path, |(_, path)| path);
    let mut segments = Vec::new();
    for segment in path.split('/') {
        match segment {
            "" | "." | "[project]" => {}
            ".." => drop(segments.pop()),
            name => segments.push(name),
        }
    }
    format!("{}{}", if is_absolute { "/" } else { "" }, segments.join("/"))
}

/// Vite serves each module under its own path, with a map that has the bare file name.
pub(crate) fn complete(file: String, script_path: &str) -> String {
    let is_same_file = script_path.strip_suffix(&file).is_some_and(|folder| folder.ends_with('/'));
    if is_same_file { script_path.trim_start_matches('/').to_owned() } else { file }
}

/// Whether a tidy path is a dependency's or the bundler's own.
pub(crate) fn is_library(file: &str) -> bool {
    file.split('/').any(|folder| folder == "node_modules")
        || BUNDLERS_OWN.iter().any(|start| file.starts_with(start))
}
