//! Screenshots of made-up games, drawn from a seed. They use nothing of the crate.
#![allow(dead_code, unused_imports)]

mod bubbles;
mod disturbances;
mod scene;
mod window;

pub use self::{
    bubbles::Style,
    disturbances::Disturbance,
    scene::Scene,
    window::{Backdrop, Surroundings},
};

/// Red, green and blue, from 0 to 255.
pub type Paint = [f32; 3];

const WHITE: Paint = [245.0; 3];
const BLACK: Paint = [0.0; 3];

/// In pixels. It may stick out of a picture.
#[derive(Clone, Copy, Debug)]
pub struct Rectangle {
    pub left: f32,
    pub top: f32,
    pub width: f32,
    pub height: f32,
}

impl Rectangle {
    pub fn about(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { left: x - width / 2.0, top: y - height / 2.0, width, height }
    }
}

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

    /// Gives `change` each pixel of `area`, with its place there.
    pub fn retouch(&mut self, area: Rectangle, change: impl Fn(Paint, f32, f32) -> Paint) {
        let span = |start: f32, length: f32, limit: usize| {
            start.round() as usize..limit.min((start + length).round() as usize)
        };
        for y in span(area.top, area.height, self.height) {
            for x in span(area.left, area.width, self.width) {
                let paint = change(self.at(x, y), x as f32 - area.left, y as f32 - area.top);
                self.samples.as_chunks_mut().0[y * self.width + x] = paint.map(|part| part as u8);
            }
        }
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

/// The picture that a seed stands for, as a file, and its scene. Over half are part-played, a third are JPEG,
/// and those of odd seeds are disturbed.
pub fn sample(seed: u64) -> (Vec<u8>, Scene, Option<Disturbance>) {
    let dealt = Scene::dealt(seed);
    let scene = match seed / 2 % 9 {
        0..4 => dealt,
        4..8 => dealt.part_played(),
        _ => dealt.nearly_cleared(),
    };
    let disturbance = (seed % 2 == 1).then(|| Disturbance::ALL[seed as usize / 2 % 8]);
    let picture = disturbance.map_or_else(|| scene.draw(), |it| it.draw(&scene));
    let file = if seed.is_multiple_of(3) { picture.jpeg(70, None) } else { picture.png() };
    (file, scene, disturbance)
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

/// Whether a line of blocky letters has ink at a point. The line is 1 high.
fn is_ink(seed: u64, x: f32, y: f32) -> bool {
    let column = (12.0 * x) as u64;
    let dot = (seed + column * 7 + (12.0 * y) as u64 * 1009).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let is_space = (column / 5).is_multiple_of(6) || column.is_multiple_of(5);
    !is_space && (0.25..0.75).contains(&y) && dot >> 63 == 1
}

pub fn mix(one: Paint, other: Paint, share: f32) -> Paint {
    let part = |at: usize| one[at] + (other[at] - one[at]) * share;
    [part(0), part(1), part(2)]
}
