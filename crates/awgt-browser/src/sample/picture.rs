//! Squares of one colour.

use super::length;

/// In pixels. Servers that make thumbnails refuse or mishandle a picture of one pixel.
const SIDE: u8 = 48;

pub(super) fn png(colour: [u8; 3]) -> Vec<u8> {
    // One byte a pixel, which is its place in the palette, after each row's filter byte.
    let pixels = vec![0; usize::from(SIDE) * (usize::from(SIDE) + 1)];
    let size = length(&pixels);
    // A zlib stream of one stored block. The Adler-32 of zeros is their number, then 1.
    let stream: [&[u8]; 6] = [
        &[0x78, 1, 1],
        &size.to_le_bytes(),
        &(!size).to_le_bytes(),
        &pixels,
        &size.to_be_bytes(),
        &[0, 1],
    ];
    let chunks: [(&[u8], &[u8]); 4] = [
        (b"IHDR", &[0, 0, 0, SIDE, 0, 0, 0, SIDE, 8, 3, 0, 0, 0]),
        (b"PLTE", &colour),
        (b"IDAT", &stream.concat()),
        (b"IEND", &[]),
    ];
    let mut file = b"\x89PNG\r\n\x1a\n".to_vec();
    for (kind, data) in chunks {
        let checked = [kind, data].concat();
        file.extend(u32::from(length(data)).to_be_bytes());
        file.extend(&checked);
        file.extend(crc32fast::hash(&checked).to_be_bytes());
    }
    file
}

/// It is grey, so the mark goes into a comment.
pub(super) fn jpeg(mark: u32) -> Vec<u8> {
    // One code, the bit 0, for the symbol 0: "as the last block" or "end of block".
    let huffman_table = |class: u8| [&[class, 1][..], &[0; 16]].concat();
    let segments: [(u8, &[u8]); 7] = [
        (0xe0, b"JFIF\0\x01\x01\0\0\x01\0\x01\0\0"),
        (0xfe, &format!("{mark:08x}").into_bytes()),
        (0xdb, &[&[0][..], &[1; 64]].concat()),
        (0xc0, &[8, 0, SIDE, 0, SIDE, 1, 1, 0x11, 0]),
        (0xc4, &huffman_table(0x00)),
        (0xc4, &huffman_table(0x10)),
        (0xda, &[1, 1, 0, 0, 63, 0]),
    ];
    let mut file = vec![0xff, 0xd8];
    for (marker, data) in segments {
        file.extend([0xff, marker]);
        file.extend((length(data) + 2).to_be_bytes());
        file.extend(data);
    }
    let blocks = usize::from(SIDE / 8).pow(2);
    file.extend(vec![0; blocks * 2 / 8]);
    file.extend([0xff, 0xd9]);
    file
}

pub(super) fn gif(colour: [u8; 3]) -> Vec<u8> {
    // With 128 colours a code is one byte, and stays so if the table is cleared before each row.
    const CLEAR: u8 = 128;
    const END: u8 = 129;
    let row = [&[SIDE + 1, CLEAR][..], &[0; SIDE as usize]].concat();
    let parts: [&[u8]; 6] = [
        b"GIF89a",
        &[SIDE, 0, SIDE, 0, 0xf6, 0, 0],
        &colour.repeat(128),
        &[b',', 0, 0, 0, 0, SIDE, 0, SIDE, 0, 0, 7],
        &row.repeat(SIDE.into()),
        &[1, END, 0, b';'],
    ];
    parts.concat()
}

pub(super) fn svg([red, green, blue]: [u8; 3]) -> String {
    let size = format!(r#"width="{SIDE}" height="{SIDE}""#);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" {size}><rect {size} fill="rgb({red},{green},{blue})"/></svg>"#
    )
}
