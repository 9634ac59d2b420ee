//! Containers for one line of text.

use super::length;

/// One page. The text must need no escaping.
pub(super) fn pdf(text: &str) -> String {
    let drawing = format!("BT /F1 18 Tf 72 720 Td ({text}) Tj ET");
    let objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
        "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents 4 0 R \
         /Resources << /Font << /F1 5 0 R >> >> >>",
        &format!("<< /Length {} >>\nstream\n{drawing}\nendstream", drawing.len()),
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
    ];
    let mut body = "%PDF-1.4\n".to_owned();
    let mut offsets = vec!["0000000000 65535 f \n".to_owned()];
    for (number, object) in (1..).zip(objects) {
        offsets.push(format!("{:010} 00000 n \n", body.len()));
        body.extend([format!("{number} 0 obj\n{object}\nendobj\n")]);
    }
    let (count, start, table) = (offsets.len(), body.len(), offsets.concat());
    format!(
        "{body}xref\n0 {count}\n{table}trailer\n<< /Size {count} /Root 1 0 R >>\n\
         startxref\n{start}\n%%EOF\n"
    )
}

/// An archive with one text file, not compressed.
pub(super) fn zip(text: &str) -> Vec<u8> {
    const NAME: &[u8] = b"sample.txt";
    let content = text.as_bytes();
    let size = |bytes: &[u8]| u32::from(length(bytes)).to_le_bytes();
    let description: [&[u8]; 6] = [
        // Version 1.0, no flags, stored, midnight of 1 January 1980.
        &[10, 0, 0, 0, 0, 0, 0, 0, 0x21, 0],
        &crc32fast::hash(content).to_le_bytes(),
        &size(content),
        &size(content),
        &length(NAME).to_le_bytes(),
        &[0, 0],
    ];
    let description = description.concat();
    let entry = [&b"PK\x03\x04"[..], &description, NAME, content].concat();
    let directory = [&b"PK\x01\x02\x0a\0"[..], &description, &[0; 14], NAME].concat();
    let end = [&b"PK\x05\x06\0\0\0\0\x01\0\x01\0"[..], &size(&directory), &size(&entry), &[0, 0]];
    [entry, directory, end.concat()].concat()
}
