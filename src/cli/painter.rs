//! Draws what `--show` and `--svg` ask for.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use dropsolve::draw::{Filmstrip, Screen};

use super::{
    console,
    failure::{Failure, Result},
    options::PictureOptions,
};

pub struct Painter {
    screen: Option<Screen>,
    folder: Option<PathBuf>,
}

impl Painter {
    pub fn new(options: &PictureOptions) -> Result<Self> {
        if let Some(folder) = &options.svg {
            fs::create_dir_all(folder).map_err(|error| Failure::writing(folder, &error))?;
        }
        Ok(Self { screen: options.show.then(screen), folder: options.svg.clone() })
    }

    /// Adds the drawing for the terminal to `text`, and writes the picture's file.
    pub fn paint<'a>(
        &self,
        game: &str,
        case: u64,
        strip: impl Fn() -> Filmstrip<'a>,
        text: &mut Vec<u8>,
    ) -> Result {
        if let Some(screen) = self.screen {
            text.extend(strip().to_text(screen).bytes().chain(*b"\n"));
        }
        let Some(folder) = &self.folder else { return Ok(()) };
        let path = folder.join(format!("{game}-{case}.svg"));
        save(&strip().with_case(case), &path).map_err(|error| Failure::writing(&path, &error))
    }
}

pub fn screen() -> Screen {
    Screen::new(console::width()).with_colour(console::has_colour())
}

fn save(strip: &Filmstrip<'_>, path: &Path) -> io::Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    let written = strip.write_svg(&mut file).and_then(|()| file.flush());
    // Part of a picture is of no use, and the first error is the one to report.
    written.inspect_err(|_| drop(fs::remove_file(path)))
}
