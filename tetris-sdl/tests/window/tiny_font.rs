//! A TrueType font with one glyph, a solid square.

fn words(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as u16).to_be_bytes()).collect()
}

/// The font draws `character`, and nothing else.
pub fn drawing(character: char) -> Vec<u8> {
    let code = character as i32;
    // Its bounds, one contour of four points on the curve, and the steps between them in x and in y.
    let square = words(&[1, 0, 0, 900, 800, 3, 0, 0x0101, 0x0101, 0, 0, 900, 0, 0, 800, 0, -800]);
    let head = [1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 0, 1000];
    let tables = [
        (b"cmap", words(&[0, 1, 3, 10, 0, 12, 12, 0, 0, 28, 0, 0, 0, 1, 0, code, 0, code, 0, 1])),
        (b"glyf", square.clone()),
        (b"head", words(&[&head[..], &[0; 8], &[0, 0, 900, 800, 0, 8, 2, 0, 0]].concat())),
        (b"hhea", words(&[&[1, 0, 800, -200][..], &[0; 13], &[2]].concat())),
        (b"hmtx", words(&[1000, 0, 1000, 0])),
        (b"loca", words(&[0, 0, square.len() as i32 / 2])),
        (b"maxp", words(&[0, 0x5000, 2])),
        // Its family and its PostScript name are both "T".
        (b"name", words(&[0, 2, 30, 3, 1, 0x409, 1, 2, 0, 3, 1, 0x409, 6, 2, 0, 'T' as i32])),
    ];
    let (mut directory, mut contents) = (words(&[1, 0, tables.len() as i32, 0, 0, 0]), Vec::new());
    for (tag, table) in &tables {
        let offset = 12 + 16 * tables.len() + contents.len();
        directory.extend(*tag);
        directory.extend(words(&[0, 0, 0, offset as i32, 0, table.len() as i32]));
        contents.extend(table);
        contents.resize(contents.len().next_multiple_of(4), 0);
    }
    [directory, contents].concat()
}
