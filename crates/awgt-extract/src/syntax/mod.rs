//! From the text of a file to a [`Module`], which owns its data and can cross threads.

mod data;
mod expression;
mod html;
pub(crate) mod ir;
mod jsx;
mod pug;
mod script;
mod statement;
mod template;

use std::ops::Range;

use oxc_span::SourceType;

use self::ir::Module;

/// Syntax nested deeper than this is treated as unknown.
const MAX_NESTING: usize = 200;
const MOVE_WORDS: [&str; 6] = ["outer", "to=", "href", "avigate", "menu-item", "MenuItem"];

/// Parses a file of the kind that its extension names. What fails is in [`Module::problems`].
pub(crate) fn parse(text: &str, extension: &str) -> Module {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let mentions_moves = MOVE_WORDS.iter().any(|word| text.contains(word));
    let mut module = Module { mentions_moves, ..Module::default() };
    match extension {
        "vue" => single_file_component(&text, &mut module),
        "json" | "yaml" | "yml" => {
            data::export(data::parse(&text, extension, 1, &mut module), &mut module);
        }
        _ => script::parse(&text, source_type(extension), None, &mut module),
    }
    module
}

/// The `src` of each `<script>` in an HTML page.
pub(crate) fn script_sources(page: &str) -> Vec<String> {
    let tags = html::Scanner::new(page).filter_map(html::Token::into_tag);
    tags.filter(|tag| tag.name == "script")
        .filter_map(|tag| tag.attribute("src").map(str::to_owned))
        .collect()
}

fn source_type(language: &str) -> SourceType {
    match language {
        "ts" | "mts" | "cts" => SourceType::ts(),
        "tsx" => SourceType::tsx(),
        _ => SourceType::jsx(),
    }
    .with_module(true)
}

fn single_file_component(text: &str, module: &mut Module) {
    // Both scripts make one program. Blanks stand for the rest, so that lines stay the same.
    let mut program = String::new();
    let mut language = "js".to_owned();
    let mut setup: Option<Range<usize>> = None;
    let lines = Lines::of(text);
    for block in html::blocks(text) {
        let content = &text[block.content.clone()];
        let line = lines.at(block.content.start);
        let lang = block.tag.attribute("lang");
        if !block.is_closed {
            module.problems.push((line, format!("<{}> is never closed", block.tag.name)));
        }
        match (block.tag.name.as_str(), lang) {
            ("template", _) if block.tag.attribute("src").is_some() => {
                module.problems.push((line, "its template is in another file".to_owned()));
            }
            ("route", _) => {
                module.route = Some(data::parse(content, lang.unwrap_or("json5"), line, module));
            }
            ("template", Some("pug" | "jade")) => {
                template::lower(pug::parse(content, line), module);
            }
            ("template", _) => template::lower(html::parse(content, line), module),
            ("script", _) => {
                let gap = text[program.len()..block.content.start].bytes();
                program.extend(gap.map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
                match block.tag.attribute("src") {
                    Some(source) => script::forward(source, module),
                    None => program.push_str(content),
                }
                if let Some(lang) = lang {
                    lang.clone_into(&mut language);
                }
                if block.tag.attribute("setup").is_some() {
                    setup = Some(block.content);
                }
            }
            _ => {}
        }
    }
    script::parse(&program, source_type(&language), setup.as_ref(), module);
}

/// Turns byte offsets into line numbers.
struct Lines {
    first: u32,
    breaks: Vec<usize>,
}

impl Lines {
    fn of(text: &str) -> Self {
        Self::starting_at(1, text)
    }

    fn starting_at(first: u32, text: &str) -> Self {
        Self { first, breaks: text.match_indices('\n').map(|(offset, _)| offset).collect() }
    }

    fn at(&self, offset: usize) -> u32 {
        let before = self.breaks.partition_point(|&line_break| line_break < offset);
        self.first.saturating_add(u32::try_from(before).unwrap_or(u32::MAX))
    }
}
