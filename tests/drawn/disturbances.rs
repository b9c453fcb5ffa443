//! What gets between a player and the board.

use oorandom::Rand32;

use super::{BLACK, Paint, Picture, Rectangle, Scene, WHITE, is_ink, mix};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Disturbance {
    /// A strip of text from one side of the window to the other.
    Banner,
    Dialog,
    /// A short message, which lets the board show through.
    Toast,
    /// A cell is lighter, darker or yellower.
    Tint,
    /// Points that float over a cell.
    Label,
    Pointer,
    /// Some bubbles have broken, and those above have not landed yet.
    Fall,
    /// A group is lit up.
    Selection,
}

impl Disturbance {
    pub const ALL: [Self; 8] = [
        Self::Banner,
        Self::Dialog,
        Self::Toast,
        Self::Tint,
        Self::Label,
        Self::Pointer,
        Self::Fall,
        Self::Selection,
    ];

    /// The picture of `scene` with this over it. The scene's board is still the one to read.
    pub fn draw(self, scene: &Scene) -> Picture {
        let mut random = Rand32::new(scene.seed + 2);
        let mut between = |least: f32, most: f32| least + (most - least) * random.rand_float();
        let bubbles = scene.bubbles();
        let chosen = bubbles[between(0.0, bubbles.len() as f32) as usize];
        let cell = scene.cell(chosen);
        let x = cell.left + cell.width * between(0.0, 1.0);
        let y = cell.top + cell.height * between(0.0, 1.0);
        let about = |columns: f32, rows: f32| {
            Rectangle::about(x, y, columns * cell.width, rows * cell.height)
        };
        let panels = [WHITE, [45.0; 3], [20.0, 30.0, 110.0], [250.0, 225.0, 150.0]];
        let panel = panels[between(0.0, 4.0) as usize];
        let mut picture = scene.draw();
        match self {
            Self::Banner => write(&mut picture, about(99.0, between(0.8, 2.6)), panel, 1.0),
            Self::Dialog => {
                write(&mut picture, about(between(3.0, 7.0), between(2.0, 4.0)), panel, 1.0);
            }
            Self::Toast => {
                let toast = about(between(3.0, 6.0), between(0.9, 1.6));
                write(&mut picture, toast, panel, between(0.5, 0.9));
            }
            Self::Tint => {
                let tint = [WHITE, BLACK, [255.0, 240.0, 0.0]][between(0.0, 3.0) as usize];
                let share = between(0.15, 0.55);
                picture.retouch(cell, |own, _, _| mix(own, tint, share));
            }
            Self::Label => {
                let label = about(between(1.0, 2.0), between(0.6, 1.1));
                let ink = |x: f32, y: f32| is_ink(scene.seed, x / label.height, y / label.height);
                picture.retouch(label, |own, x, y| if ink(x, y) { panel } else { own });
            }
            Self::Pointer => {
                let arrow = Rectangle { left: x, top: y, width: 13.0, height: 19.0 };
                picture.retouch(arrow, pointer);
            }
            Self::Fall => {
                // Most of the bubble stays inside the frame, or no picture could tell of it.
                let cells = [1.0, 2.0, between(0.3, 2.0)][between(0.0, 3.0) as usize];
                picture = scene.falling(chosen, cells.min(chosen.0 as f32).max(0.3)).draw();
            }
            Self::Selection => {
                let share = between(0.2, 0.7);
                for place in scene.group(chosen) {
                    picture.retouch(scene.cell(place), |own, _, _| mix(own, WHITE, share));
                }
            }
        }
        picture
    }
}

/// Lays a `panel` with a line of text over the picture.
fn write(picture: &mut Picture, area: Rectangle, panel: Paint, opacity: f32) {
    const LINE: f32 = 18.0;
    let ink = if panel[1] > 128.0 { BLACK } else { WHITE };
    picture.retouch(area, |own, x, y| {
        let is_text = (x / area.width - 0.5).abs() < 0.3
            && is_ink(0, x / LINE, 0.5 + (y - area.height / 2.0) / LINE);
        mix(own, if is_text { ink } else { panel }, opacity)
    });
}

/// A white arrow with a black outline, whose tip is at the origin.
fn pointer(own: Paint, x: f32, y: f32) -> Paint {
    let depth = x.min(y - x).min(19.0 - y - x / 2.0);
    match depth {
        1.5.. => WHITE,
        0.0.. => BLACK,
        _ => own,
    }
}
