//! Boards in pictures that are drawn here: each is read rightly, or refused.

use std::{collections::BTreeMap, ops::Range};

use dropsolve::bubble::{
    formats::picture::{self, Area, Doubt, Framing, PictureError, Screenshot, Size},
    game::{Colour, Place, Slide},
};
use oorandom::Rand32;
use rayon::prelude::*;

use crate::drawn::{Picture, Rectangle, Scene, Style, canonical, mix, sample};

const ROWS: &str = "01120312 23001123 11232200 30213031 02311220";

fn read(file: &[u8]) -> Result<Screenshot, PictureError> {
    picture::read(file, Framing::default())
}

fn framed(file: &[u8], size: &str, crop: &str) -> Result<Screenshot, PictureError> {
    let mut framing = Framing::default();
    framing.size = size.parse().ok();
    framing.crop = crop.parse().ok();
    picture::read(file, framing)
}

#[track_caller]
fn assert_reads(found: Result<Screenshot, PictureError>, rows: &str) {
    assert_eq!(canonical(&found.unwrap().board.to_string()), canonical(rows));
}

#[track_caller]
fn doubt_in(picture: &Picture) -> (Doubt, Vec<Place>) {
    match read(&picture.png()) {
        Err(PictureError::InDoubt { doubt, places, .. }) => (doubt, places),
        other => panic!("{other:?}"),
    }
}

/// The picture of [`Scene::of`], with `change` given each pixel of some cells, and its place in its cell.
fn retouched(
    rows: &str,
    cells: &[Place],
    change: impl Fn([f32; 3], usize, usize) -> [f32; 3],
) -> Picture {
    let picture = Scene::of(rows).draw();
    Picture::of(picture.width, picture.height, |x, y| {
        let own = picture.at(x, y);
        let (Some(across), Some(down)) = (x.checked_sub(30), y.checked_sub(50)) else { return own };
        let is_chosen = cells.contains(&Place::new(down / 24 + 1, across / 24 + 1));
        if is_chosen { change(own, across % 24, down % 24) } else { own }
    })
}

/// How many pictures of these seeds are read rightly, refused and misread, by what disturbs them.
fn tally(seeds: Range<u64>) -> BTreeMap<String, [usize; 3]> {
    let verdict = |seed| {
        let (file, scene, disturbance) = sample(seed);
        let is_right =
            |it: Screenshot| canonical(&it.board.to_string()) == canonical(&scene.rows());
        let verdict = read(&file).map_or(1, |found| if is_right(found) { 0 } else { 2 });
        (disturbance.map_or("Clean".to_owned(), |it| format!("{it:?}")), verdict)
    };
    let mut tally = BTreeMap::<_, [usize; 3]>::new();
    for (kind, verdict) in seeds.into_par_iter().map(verdict).collect::<Vec<_>>() {
        tally.entry(kind).or_default()[verdict] += 1;
    }
    tally
}

#[test]
fn boards_of_every_style_are_read_or_refused_whatever_lies_over_them() {
    let tally = tally(100..180);
    // A banner that ends exactly between two rows can leave the picture of a smaller board.
    let most_misread = |kind: &str| usize::from(kind == "Banner");
    assert!(tally.iter().all(|(kind, counts)| counts[2] <= most_misread(kind)), "{tally:?}");
    assert!(tally["Clean"][0] >= 35, "{tally:?}");
}

/// The figures in docs/performance.md.
#[test]
#[ignore = "takes minutes"]
fn two_thousand_pictures() {
    let tally = tally(10_000..12_000);
    println!("Right, refused and misread: {tally:?}");
    let [right, _, misread] = tally["Clean"];
    assert!(right >= 900 && misread == 0);
}

#[test]
fn every_format_gives_the_same_board_and_its_place() {
    let picture = Scene::of(ROWS).draw();
    let pixels = || picture.samples.chunks(3);
    let with_alpha: Vec<u8> = pixels().flat_map(|it| [it[0], it[1], it[2], 250]).collect();
    let deep: Vec<u8> = picture.samples.iter().flat_map(|&it| [it, 0]).collect();
    for file in [
        picture.png(),
        picture.png_as(png::ColorType::Rgba, png::BitDepth::Eight, &with_alpha),
        picture.png_as(png::ColorType::Rgb, png::BitDepth::Sixteen, &deep),
        picture.jpeg(70, None),
        picture.webp(),
    ] {
        #[cfg(feature = "record")]
        assert_eq!(
            dropsolve::content::Content::of(&file[..12]),
            dropsolve::content::Content::Picture
        );
        let found = read(&file).unwrap();
        let Area { width, height, left, top } = found.area;
        let errors =
            [width.abs_diff(192), height.abs_diff(120), left.abs_diff(30), top.abs_diff(50)];
        assert!(errors.iter().all(|&error| error <= 2), "{}", found.area);
        assert_reads(Ok(found), ROWS);
    }
}

#[test]
fn a_picture_is_turned_as_its_tag_says() {
    let upright = Scene::of(ROWS).draw();
    let right = upright.width - 1;
    let bottom = upright.height - 1;
    let stored = |orientation| {
        let sides = [upright.width, upright.height];
        let way = usize::from(orientation >= 5);
        Picture::of(sides[way], sides[1 - way], |x, y| match orientation {
            2 => upright.at(right - x, y),
            3 => upright.at(right - x, bottom - y),
            4 => upright.at(x, bottom - y),
            5 => upright.at(y, x),
            6 => upright.at(right - y, x),
            7 => upright.at(right - y, bottom - x),
            _ => upright.at(y, bottom - x),
        })
    };
    for orientation in 2..=8 {
        let exif =
            [&b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"[..], &[orientation], &[0; 6]];
        assert_reads(read(&stored(orientation).jpeg(90, Some(&exif.concat()))), ROWS);
    }
}

#[test]
fn colours_get_everyday_names_and_five_keep_to_the_contests() {
    let names = |rows: &str| {
        let board = read(&Scene { style: Style::OutlinedGroups, ..Scene::of(rows) }.draw().png())
            .unwrap()
            .board;
        let colour = |column| board.get(Place::new(1, column)).unwrap();
        let labels = board.labels().unwrap();
        let colours: Vec<Colour> = (1..=board.columns()).map(colour).collect();
        let symbols: String = colours.iter().map(|&it| labels.symbol(it)).collect();
        let names: Vec<_> = colours.iter().map(|&it| labels.name(it)).collect();
        (names.join(" "), symbols, colours.into_iter().max().unwrap())
    };
    let (ten, symbols, _) = names("0123456789 3456789012 6789012345 9012345678");
    assert_eq!(ten, "red green blue yellow purple orange cyan pink grey brown");
    assert!(symbols.chars().all(|symbol| symbols.matches(symbol).count() == 1), "{symbols}");
    let (five, _, last) = names("56702 70256 25670 67025");
    assert_eq!((&five[..], last), ("orange cyan pink red blue", Colour::Purple));
}

#[test]
fn pale_colours_are_told_apart_by_their_rims() {
    let paints = vec![
        [255.0, 179.0, 186.0],
        [186.0, 255.0, 201.0],
        [170.0, 215.0, 255.0],
        [255.0, 255.0, 170.0],
    ];
    let tiles = Scene { style: Style::ShadedTiles, paints, ..Scene::of(ROWS) }.draw();
    let is_middle = |at: usize, margin: usize, cells: usize| {
        (margin..margin + 24 * cells).contains(&at) && (7..17).contains(&((at - margin) % 24))
    };
    let starred =
        |x, y| if is_middle(x, 30, 8) && is_middle(y, 50, 5) { [255.0; 3] } else { tiles.at(x, y) };
    assert_reads(read(&Picture::of(tiles.width, tiles.height, starred).png()), ROWS);
}

#[test]
fn columns_that_stand_apart_keep_their_gap() {
    let rows = "0......2 12...0.1 01..12.0 21..0112";
    let file = Scene::of(rows).draw().png();
    assert_reads(read(&file), rows);

    let mut framing = Framing::default();
    framing.slide = Some(Slide::Left);
    let found = picture::read(&file[..], framing);
    assert!(
        matches!(found, Err(PictureError::InDoubt { doubt: Doubt::OpenColumn, .. })),
        "{found:?}"
    );
}

#[test]
fn a_pointer_over_a_bubble_does_not_hide_it() {
    let arrow = |own, x, y| if x >= 12 && y > x && y < 22 { [255.0; 3] } else { own };
    assert_reads(read(&retouched(ROWS, &[Place::new(3, 4)], arrow).png()), ROWS);
}

#[test]
fn what_is_uncertain_is_refused_with_its_place() {
    let group = vec![Place::new(2, 3), Place::new(2, 4)];
    let lit = retouched(ROWS, &group, |own, _, _| mix(own, [255.0; 3], 0.25));
    assert_eq!(doubt_in(&lit), (Doubt::Shade, group));

    let falling = Scene::of("01120312 23001123 112.2200 30213031 02311220").draw();
    assert_eq!(doubt_in(&falling), (Doubt::Gap, vec![Place::new(3, 4)]));

    let whole = Scene::of(ROWS).draw();
    let cut = Picture::of(whole.width - 42, whole.height, |x, y| whole.at(x, y));
    assert_eq!(doubt_in(&cut), (Doubt::Cut, (1..=5).map(|row| Place::new(row, 7)).collect()));

    let under_banner = |x, y| if y < 62 { [70.0; 3] } else { whole.at(x, y) };
    assert_eq!(doubt_in(&Picture::of(whole.width, whole.height, under_banner)).0, Doubt::Cut);

    let eleven = Scene::of("0123456789A 3456789A012 6789A012345 9A012345678");
    assert_eq!(doubt_in(&Scene { style: Style::Buttons, ..eleven }.draw()).0, Doubt::ManyColours);
}

#[test]
fn a_panel_that_hides_whole_rows_is_seen_and_only_the_size_settles_it() {
    let scene = Scene::of(&format!("{ROWS} 10322013 21003121"));
    let behind_panel = |first_row: usize, rows: f32| {
        let mut picture = scene.draw();
        let top = scene.cell((first_row, 0)).top;
        let panel = Rectangle { left: 0.0, top, width: 999.0, height: 24.0 * rows };
        picture.retouch(panel, |_, _, _| [250.0, 225.0, 150.0]);
        picture.png()
    };
    for file in [behind_panel(0, 2.0), behind_panel(1, 1.0)] {
        let found = read(&file);
        let is_hidden = matches!(
            found,
            Err(PictureError::InDoubt { doubt: Doubt::Hidden, is_outside: true, .. })
        );
        assert!(is_hidden, "{found:?}");
        assert_reads(framed(&file, "5x8", ""), "11232200 30213031 02311220 10322013 21003121");
    }
}

#[test]
fn a_tinted_cell_is_no_new_colour() {
    for tint in [[255.0; 3], [0.0; 3], [255.0, 240.0, 0.0]] {
        let place = Place::new(3, 3);
        let tinted = retouched(ROWS, &[place], |own, _, _| mix(own, tint, 0.4));
        assert_eq!(doubt_in(&tinted).1, [place]);
    }
}

#[test]
fn an_oversized_board_is_told_its_true_size() {
    let mut random = Rand32::new(1);
    let mut row = || (0..70).map(|_| Some(random.rand_range(0..4) as usize)).collect();
    let cells = (0..50).map(|_| row()).collect();
    let found = read(&Scene { cells, pitch: [12.0; 2], ..Scene::of(ROWS) }.draw().png());
    let size = Size { rows: 50, columns: 70 };
    assert!(matches!(found, Err(PictureError::LargeBoard { found, .. }) if found == size));
}

#[test]
fn small_faults_in_a_jpeg_file_lose_nothing() {
    let upright = Scene::of(ROWS).draw();
    let file = upright.jpeg(90, None);
    assert_reads(read(&file[..file.len() - 2]), ROWS);
    assert_reads(read(&[&file[..20], &[0; 6], &file[20..]].concat()), ROWS);

    let orientation = b"\x01\x12\0\x03\0\0\0\x01\0\x06\0\0";
    let lost_position = b"\x88\x25\0\x04\0\0\0\x01\0\xff\xff\xff";
    let exif = [&b"MM\0*\0\0\0\x08\0\x02"[..], orientation, lost_position, &[0; 4]].concat();
    let right = upright.width - 1;
    let stored = Picture::of(upright.height, upright.width, |x, y| upright.at(right - y, x));
    assert_reads(read(&stored.jpeg(90, Some(&exif))), ROWS);
}

#[test]
fn a_size_and_a_crop_settle_which_board_is_meant() {
    let other = "1001 0110 1010 0011";
    let first = Scene::of(ROWS).draw();
    let second =
        Scene { pitch: [17.0; 2], margins: [20.0, 20.0, 20.0, 92.0], ..Scene::of(other) }.draw();
    let both = Picture::of(first.width + second.width, first.height, |x, y| {
        if x < first.width { first.at(x, y) } else { second.at(x - first.width, y) }
    });
    let file = both.png();
    assert_reads(read(&file), ROWS);
    assert_reads(framed(&file, "5x8", ""), ROWS);
    assert_reads(framed(&file, "", "100x150+256+22"), other);
    assert_reads(framed(&file, "5x8", "192x120+30+50"), ROWS);
    assert!(matches!(framed(&file, "8x5", ""), Err(PictureError::OtherSize { .. })));
    assert!(matches!(framed(&file, "", "300x100+100+0"), Err(PictureError::CropOutside { .. })));

    let mut nothing = Framing::default();
    nothing.size = Some(Size { rows: 0, columns: 0 });
    assert!(matches!(picture::read(&file[..], nothing), Err(PictureError::OtherSize { .. })));
    nothing.crop = Some(Area { width: 0, height: 0, left: 0, top: 0 });
    assert!(matches!(picture::read(&file[..], nothing), Err(PictureError::CropOutside { .. })));

    let last_few = Scene::of("........ ........ 1....... 111.....").draw().png();
    assert!(matches!(read(&last_few), Err(PictureError::NoBoard)));
    assert_reads(framed(&last_few, "4x8", "192x96+30+50"), "1.. 111");
}

#[test]
fn pictures_of_other_things_have_no_board() {
    let mut random = Rand32::new(1);
    let empty = |seed| {
        let mut scene = Scene::dealt(seed);
        scene.cells.iter_mut().for_each(|row| row.fill(None));
        Scene { backdrop: crate::drawn::Backdrop::Landscape, ..scene }.draw()
    };
    for picture in [
        Picture::of(1, 1, |_, _| [0.0; 3]),
        Picture::of(900, 3, |x, _| [(x % 9 * 30) as f32; 3]),
        Picture::of(200, 150, |_, _| [90.0; 3]),
        Picture::of(200, 150, |_, _| [(); 3].map(|()| 255.0 * random.rand_float())),
        Picture::of(
            200,
            150,
            |x, y| if x % 20 == 0 || y % 20 == 0 { [0.0; 3] } else { [255.0; 3] },
        ),
        Picture::of(200, 150, |x, _| [(x / 20 % 3 * 120) as f32, 60.0, 200.0]),
        empty(1),
        empty(2),
    ] {
        let found = read(&picture.png());
        assert!(matches!(found, Err(PictureError::NoBoard)), "{found:?}");
    }
}

#[test]
fn a_cut_file_is_refused_and_a_garbled_one_never_panics() {
    let picture = Scene { margins: [2.0; 4], bar: 0.0, pitch: [12.0; 2], ..Scene::of(ROWS) }.draw();
    let mut random = Rand32::new(1);
    for file in [picture.png(), picture.jpeg(80, None), picture.webp()] {
        for tenths in 1..10 {
            let found = read(&file[..file.len() * tenths / 10]);
            assert!(matches!(found, Err(PictureError::Damaged { .. })), "{tenths}: {found:?}");
        }
        let mut garble = || {
            let mut file = file.clone();
            file[random.rand_range(12..400) as usize] ^= 1 << random.rand_range(0..8);
            read(&file)
        };
        assert!((0..20).filter(|_| garble().is_err()).count() > 0);
    }
}

#[test]
fn a_huge_picture_is_refused_by_its_header() {
    let mut file = Vec::new();
    drop(png::Encoder::new(&mut file, 8000, 5001).write_header().unwrap());
    assert!(matches!(read(&file), Err(PictureError::TooManyPixels { width: 8000, height: 5001 })));
    assert!(matches!(read(b"GIF89a"), Err(PictureError::OtherFormat)));
}

#[test]
fn sizes_and_areas_are_parsed() {
    assert_eq!("10x15".parse(), Ok(Size { rows: 10, columns: 15 }));
    assert_eq!("6x4+2+0".parse(), Ok(Area { width: 6, height: 4, left: 2, top: 0 }));
    assert!("33x1".parse::<Size>().is_err() && "0x4+1+1".parse::<Area>().is_err());
}
