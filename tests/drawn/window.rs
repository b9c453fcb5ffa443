//! What is behind a board, and round it.

use super::{BLACK, Paint, Picture, Rectangle, Scene, WHITE, is_ink, mix};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Backdrop {
    Plain,
    Gradient,
    /// Soft blotches of colour.
    Landscape,
    /// Another flat colour, exactly behind the cells.
    Pit,
    /// Faint squares, one behind each cell.
    Chequers,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Surroundings {
    /// The window alone, with grey bars.
    Sober,
    /// Its bars are gaudy, with a row of round buttons.
    Vivid,
    /// It lies on a wallpaper, over a window of text.
    Desktop,
}

impl Scene {
    /// `in_cell` says, for a point in the frame, whether its cell is an odd one.
    pub(super) fn behind(&self, x: f32, down: f32, in_cell: Option<bool>) -> Paint {
        let ground = if self.is_dark { [22.0, 20.0, 34.0] } else { [238.0, 232.0, 220.0] };
        let tint = if self.is_dark { [40.0, 60.0, 95.0] } else { [175.0, 205.0, 215.0] };
        let phase = self.seed as f32;
        let share = match (self.backdrop, in_cell) {
            (Backdrop::Gradient, _) => down,
            (Backdrop::Landscape, _) => {
                let ridge = (x / 47.0 + phase).sin() + (9.0 * down + x / 83.0 + 2.0 * phase).sin();
                0.3 + 0.15 * ridge + if ridge > 0.8 { 0.4 } else { 0.0 }
            }
            (Backdrop::Pit, Some(_)) | (Backdrop::Chequers, Some(true)) => 0.7,
            (Backdrop::Chequers, Some(false)) => 0.3,
            _ => 0.0,
        };
        mix(ground, tint, share)
    }

    /// Words and a button, or else many buttons. `depth` runs from 0 to 1.
    pub(super) fn in_bar(&self, x: f32, depth: f32) -> Paint {
        let along = x / self.bar;
        if self.surroundings == Surroundings::Vivid {
            let button = (along / 1.7) as usize;
            let from_middle = (along % 1.7 - 0.8).hypot(depth - 0.5);
            let wood = mix([250.0, 170.0, 20.0], [170.0, 90.0, 10.0], (3.0 * depth).fract());
            return match from_middle {
                ..0.25 if is_ink(self.seed, along, depth) => WHITE,
                ..0.4 => mix(self.paints[button % self.paints.len()], BLACK, 0.6 * depth),
                _ => wood,
            };
        }
        match along {
            ..8.0 if is_ink(self.seed, along, depth) => [30.0; 3],
            10.0..12.0 if (0.15..0.85).contains(&depth) => [70.0, 140.0, 230.0],
            _ => [205.0; 3],
        }
    }

    /// The left and top of the window.
    pub(super) fn corner(&self) -> [f32; 2] {
        match self.surroundings {
            Surroundings::Desktop => [(40 + self.seed % 300) as f32, (30 + self.seed % 110) as f32],
            _ => [0.0; 2],
        }
    }

    pub(super) fn surround(&self, window: Picture) -> Picture {
        if self.surroundings != Surroundings::Desktop {
            return window;
        }
        let width = window.width + 400;
        let height = window.height + 200;
        let mut desktop = Picture::of(width, height, |x, y| {
            let wave = (x as f32 / 90.0 + (y as f32 / 70.0).sin() + self.seed as f32).sin();
            mix([230.0, 90.0, 40.0], [60.0, 40.0, 150.0], 0.5 + wave / 2.0)
        });
        let text = Rectangle { left: 10.0, top: 60.0, width: 380.0, height: 200.0 };
        desktop.retouch(text, |_, x, y| {
            let is_ink = is_ink((y / 17.0) as u64 * 99, x / 17.0, (y / 17.0).fract());
            if is_ink { [20.0; 3] } else { [250.0; 3] }
        });
        let [left, top] = self.corner();
        let area =
            Rectangle { left, top, width: window.width as f32, height: window.height as f32 };
        desktop.retouch(area, |_, x, y| window.at(x as usize, y as usize));
        desktop
    }
}
