//! Small valid files to upload, made in memory. A name always gives the same bytes.

mod document;
mod picture;

/// A file's content.
pub(crate) struct Sample {
    pub(crate) media_type: &'static str,
    pub(crate) bytes: Vec<u8>,
}

impl Sample {
    /// A file of the type that the name's extension says, or else plain text.
    pub(crate) fn named(name: &str) -> Self {
        // Some servers refuse a file whose content they already have.
        let mark = crc32fast::hash(name.as_bytes());
        let [red, green, blue, _] = mark.to_be_bytes();
        let colour = [red, green, blue];
        let text = format!("Sample {mark:08x}");
        let extension = name.rsplit('.').next().unwrap_or_default().to_ascii_lowercase();
        let (media_type, bytes) = match extension.as_str() {
            "png" => ("image/png", picture::png(colour)),
            "jpg" | "jpeg" => ("image/jpeg", picture::jpeg(mark)),
            "gif" => ("image/gif", picture::gif(colour)),
            "svg" => ("image/svg+xml", picture::svg(colour).into()),
            "pdf" => ("application/pdf", document::pdf(&text).into()),
            "zip" => ("application/zip", document::zip(&text)),
            "csv" => ("text/csv", format!("name,amount\r\n{text},1\r\n").into()),
            "json" => ("application/json", format!("{{\"name\": \"{text}\"}}\n").into()),
            "xml" => ("text/xml", format!("<?xml version=\"1.0\"?>\n<name>{text}</name>\n").into()),
            _ => ("text/plain", format!("{text}\n").into()),
        };
        Self { media_type, bytes }
    }
}

/// A length as a field of a binary format. No sample comes near its limit.
fn length(bytes: &[u8]) -> u16 {
    u16::try_from(bytes.len()).unwrap_or(u16::MAX)
}
