//! Screenshots of made-up games, drawn from a seed. They use nothing of the crate.
#![allow(dead_code, unused_imports)]

mod bubbles;
mod scene;

pub use self::{
    bubbles::Style,
    scene::{Backdrop, Scene},
};

/// Red, green and blue, from 0 to 255.
pub type Paint = [f32; 3];

pub struct Picture {
    pub width: usize,
    pub height: usize,
    pub samples: Vec<u8>,
}

impl Picture {
    pub fn of(width: usize, height: usize, mut paint: impl FnMut(usize, usize) -> Paint) -> Self {
        let pixel = |index| paint(index % width, index / width).map(|part| part as u8);
        Self { width, height, samples: (0..width * height).flat_map(pixel).collect() }
    }

    pub fn at(&self, x: usize, y: usize) -> Paint {
        self.samples.as_chunks::<3>().0[y * self.width + x].map(f32::from)
    }

    pub fn png(&self) -> Vec<u8> {
        self.png_as(png::ColorType::Rgb, png::BitDepth::Eight, &self.samples)
    }

    pub fn png_as(&self, colours: png::ColorType, depth: png::BitDepth, samples: &[u8]) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width as u32, self.height as u32);
        encoder.set_color(colours);
        encoder.set_depth(depth);
        encoder.set_compression(png::Compression::NoCompression);
        encoder.write_header().unwrap().write_image_data(samples).unwrap();
        file
    }

    pub fn jpeg(&self, quality: u8, exif: Option<&[u8]>) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = jpeg_encoder::Encoder::new(&mut file, quality);
        if let Some(exif) = exif {
            encoder.add_exif_metadata(exif).unwrap();
        }
        let colours = jpeg_encoder::ColorType::Rgb;
        encoder.encode(&self.samples, self.width as u16, self.height as u16, colours).unwrap();
        file
    }

    pub fn webp(&self) -> Vec<u8> {
        let mut file = Vec::new();
        let encoder = image_webp::WebPEncoder::new(&mut file);
        let colours = image_webp::ColorType::Rgb8;
        encoder.encode(&self.samples, self.width as u32, self.height as u32, colours).unwrap();
        file
    }
}

/// `rows` with no empty row or column at an edge, and the colours numbered as they come.
pub fn canonical(rows: &str) -> String {
    let has_bubble = |row: &&str| row.contains(|cell| cell != '.');
    let rows: Vec<&str> = rows.split_whitespace().filter(has_bubble).collect();
    let floor = rows.last().unwrap();
    let columns = floor.find(|cell| cell != '.').unwrap()..floor.trim_end_matches('.').len();
    let mut seen = vec!['.'];
    let mut number = |cell| {
        if !seen.contains(&cell) {
            seen.push(cell);
        }
        b".0123456789A"[seen.iter().position(|&it| it == cell).unwrap()] as char
    };
    let row = |row: &&str| row[columns.clone()].chars().map(&mut number).collect::<String>();
    rows.iter().map(row).collect::<Vec<_>>().join("\n")
}

pub fn mix(one: Paint, other: Paint, share: f32) -> Paint {
    let part = |at: usize| one[at] + (other[at] - one[at]) * share;
    [part(0), part(1), part(2)]
}
