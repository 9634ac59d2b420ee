//! What the wording of a script's error gives away.

/// One line of at most `limit` characters, without control characters.
pub(crate) fn one_line(text: &str, limit: usize) -> String {
    let words = text.split(|letter: char| letter.is_whitespace() || letter.is_control());
    let line = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    match line.char_indices().nth(limit) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line,
    }
}

/// The error itself, without what a console or a logger put around it.
pub(crate) fn core(message: &str) -> &str {
    let wrapped = regex!(r"\b(?:[A-Z][A-Za-z]*)?Error: \S.*").find(message);
    let first_line = || message.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
    let line = wrapped.map_or_else(first_line, |error| error.as_str());
    let line = line.trim_start_matches("Uncaught ").trim_start_matches("(in promise) ");
    line.trim_start_matches("Error: ").trim()
}

/// Whether a healthy app gives this too, or gives it only in an automated browser.
pub(crate) fn is_harmless(message: &str) -> bool {
    regex!(
        // The browser's own notices.
        r"ResizeObserver loop|^(?:Uncaught )?Script error\.?$|^Failed to load resource",
        r"|[Tt]ransition was (?:skipped|aborted)|play\(\) (?:request was interrupted|failed)",
        // Work that the page called off itself.
        r"|\bAbortError\b|\bCancell?edError\b|\bERR_CANCELED\b|[Rr]equest aborted",
        r"|(?:operation|request|signal) (?:was|is) aborted|user aborted",
        r"|^(?:Uncaught )?(?:\(in promise\) )?(?:\w+: )?(?:[Cc]ancel(?:l?ed)?|close)$",
        // Routers that report a replaced navigation by throwing.
        r"|NavigationDuplicated|Avoided redundant navigation|Navigation (?:cancelled|aborted) from",
        r"|Redirected when going from|Abort fetching component for route|Route Cancelled",
        r"|NEXT_REDIRECT|NEXT_NOT_FOUND|NEXT_HTTP_ERROR_FALLBACK|Failed to fetch RSC payload",
        // Permissions and devices that the browser does not give.
        r"|\bNotAllowedError\b|Document is not focused|Permissions check failed",
        r"|User denied Geolocation|GeolocationPositionError|Requested device not found",
        r"|creat\w+ (?:a )?WebGL context|WebGL context could not be created",
        // A development server's own connection.
        r"|^\[(?:vite|HMR|WDS|webpack-dev-server)\]|WebSocket closed without opened",
    )
    .is_match(message)
}

/// Whether this is advice to the developer that a library sends by `console.error`.
pub(crate) fn is_warning(message: &str) -> bool {
    regex!(
        r"^\W*(?i:warn(?:ing)?)\b|^\[[\w -]*(?i:warn(?:ing)?)\]|(?i:deprecat)|^MUI: |^Material-UI: ",
        // React 19 no longer starts its warnings with "Warning:".
        r"|^(?:Each child in a list|Encountered two children with the same key|In HTML, ",
        r"|<\S+> cannot contain a nested|React does not recognize the|Invalid DOM property",
        r"|Invalid (?:ARIA attribute|event handler property|values? for prop)",
        r"|Unknown event handler property|Received .* for (?:a non-boolean|the .*) attribute",
        r"|A component is changing an? (?:un)?controlled|You provided a `\w+` prop to a form",
        r"|`value` prop on .* should not be null|Accessing element\.ref|Using UNSAFE_",
        r"|A props object containing a .key. prop|Cannot update a component|The tag <",
        r"|Use the `defaultValue` or `value` props|Unsupported style property",
        r"|An empty string .* was passed to the|A tree hydrated but some attributes",
        r"|Invalid prop .* supplied to|flushSync was called|`\w+` requires a `\w+`)",
    )
    .is_match(message)
}

/// Whether this is a framework's remark on an error that it has reported already.
pub(crate) fn is_echo(message: &str) -> bool {
    regex!(
        r"^(?:The above error occurred in|An error occurred in the <|Consider adding an error",
        r"|React will try to recreate)",
    )
    .is_match(message)
}

/// Whether this is how browsers and HTTP libraries say that a request got no answer.
pub(crate) fn is_no_answer(message: &str) -> bool {
    regex!(
        r"TypeError: (?:Failed to fetch|network error)|^Failed to fetch$|Network ?Error|ERR_NETWORK",
        r"|Network request failed|net::ERR_|0 Unknown Error|<no response>|xhr poll error",
        r"|(?i:websocket (?:connection )?(?:error|failed|closed))|\[object (?:Progress)?Event\]",
    )
    .is_match(message)
        || is_failed_import(message)
}

fn is_failed_import(message: &str) -> bool {
    regex!(
        r"ChunkLoadError|Loading (?:CSS )?chunk \S+ failed|dynamically imported module",
        r"|Unable to preload CSS|Importing a module script failed",
    )
    .is_match(message)
}

/// Whether this is what a page says when one of its scripts did not load.
pub(crate) fn is_missing_code(message: &str) -> bool {
    missing_name(message).is_some() || is_failed_import(message)
}

/// The `x` of `x is not defined` or `a.x is not a function`.
pub(crate) fn missing_name(message: &str) -> Option<&str> {
    let missing = regex!(r"([\w$]+) is not (?:defined|a function|a constructor)");
    Some(missing.captures(message)?.get(1)?.as_str())
}

/// Whether the app's own words are about a request.
pub(crate) fn is_about_loading(message: &str) -> bool {
    regex!(r"(?i)\b(?:load|fetch|request|network|connect|http|status|xhr|ajax|json)|^\W*$")
        .is_match(message)
}

/// Whether an HTTP library passes on a 5xx. The answer itself is judged, perhaps a step earlier.
pub(crate) fn tells_of_server_error(message: &str) -> bool {
    regex!(r"Request failed with status code 5\d\d|Http failure response for \S+ 5\d\d")
        .is_match(message)
}

/// Whether this passes on a refusal with this status, or is an answer thrown as it came.
pub(crate) fn tells_of_refusal(message: &str, status: u16) -> bool {
    let refusal = regex!(
        r"(?i)unauthori[sz]ed|unauthenticated|not (?:authenticated|authori[sz]ed|(?:logged|signed) in)",
        r"|forbidden|permission|unprocessable|validation|bad request|too many requests|conflict",
        r"|^(?:Uncaught )?(?:\(in promise\) )?(?:\{|\[object |#<|Object\b|Response\b)",
    );
    message.contains(&status.to_string()) || refusal.is_match(message)
}
