//! Just enough of PNG to embed a large grid at one byte a cell, uncompressed.

use crate::world::grid::Grid;

pub(super) struct IndexedPng(Vec<u8>);

impl IndexedPng {
    /// Each pixel is a place in `palette`, whose colours are `0xRRGGBB`.
    pub fn new(pixels: &Grid<u8>, palette: &[u32]) -> Self {
        let [width, height] = [pixels.width(), pixels.height()].map(|it| (it as u32).to_be_bytes());
        let colours = palette.iter().flat_map(|colour| colour.to_be_bytes().into_iter().skip(1));
        // A row starts with the number of its filter, and 0 is none.
        let rows: Vec<u8> = pixels.rows().flat_map(|row| [0].iter().chain(row)).copied().collect();

        let mut png = Self(b"\x89PNG\r\n\x1a\n".to_vec());
        // Eight bits a pixel, indexed, and not interlaced.
        png.chunk(*b"IHDR", &[&width[..], &height, &[8, 3, 0, 0, 0]].concat());
        png.chunk(*b"PLTE", &colours.collect::<Vec<_>>());
        png.chunk(*b"IDAT", &Self::zlib_stored(&rows));
        png.chunk(*b"IEND", &[]);
        png
    }

    pub fn base64(&self) -> String {
        let digits = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        let quads = self.0.chunks(3).flat_map(|bytes| {
            let bits = bytes
                .iter()
                .zip([16, 8, 0])
                .map(|(&byte, by)| usize::from(byte) << by)
                .sum::<usize>();
            let digit = move |place: usize| char::from(digits[bits >> (18 - 6 * place) & 63]);
            (0..4).map(move |place| if place <= bytes.len() { digit(place) } else { '=' })
        });
        quads.collect()
    }

    fn chunk(&mut self, kind: [u8; 4], data: &[u8]) {
        let body = [&kind, data].concat();
        self.0.extend((data.len() as u32).to_be_bytes());
        self.0.extend(&body);
        self.0.extend(Self::crc32(&body).to_be_bytes());
    }

    fn zlib_stored(data: &[u8]) -> Vec<u8> {
        let mut stream = vec![0x78, 0x01];
        let mut blocks = data.chunks(u16::MAX.into());
        while let Some(block) = blocks.next() {
            let (is_last, length) = (blocks.len() == 0, block.len() as u16);
            stream.push(is_last.into());
            stream.extend([length, !length].into_iter().flat_map(u16::to_le_bytes));
            stream.extend(block);
        }
        stream.extend(Self::adler32(data).to_be_bytes());
        stream
    }

    fn adler32(data: &[u8]) -> u32 {
        let (low, high) = data.iter().fold((1, 0), |(low, high), &byte| {
            let low = (low + u32::from(byte)) % 65_521;
            (low, (high + low) % 65_521)
        });
        high << 16 | low
    }

    pub fn crc32(data: &[u8]) -> u32 {
        let shift = |crc: u32, _| (crc >> 1) ^ ((crc & 1) * 0xEDB8_8320);
        !data.iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), shift))
    }
}
