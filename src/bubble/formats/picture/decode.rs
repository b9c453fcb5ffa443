//! From a file's bytes to upright pixels.

use std::{
    fmt::Display,
    io::{self, Cursor},
};

use zune_jpeg::{errors::DecodeErrors, zune_core::options::DecoderOptions};

use super::{
    bitmap::Bitmap,
    error::{MAX_PIXELS, MAX_SIDE, PictureError},
};
use crate::memory;

#[derive(Clone, Copy)]
enum Format {
    Png,
    Jpeg,
    WebP,
    /// GIF, TIFF, BMP, HEIC or AVIF, which are known only to be refused as pictures.
    Other,
}

/// Whether a file that starts with `head` is a picture. Twelve bytes are enough to tell.
#[cfg(feature = "record")]
pub fn is_picture(head: &[u8]) -> bool {
    Format::of(head).is_some()
}

pub fn decode(file: &[u8]) -> Result<Bitmap, PictureError> {
    match Format::of(file) {
        Some(Format::Png) => png(file),
        Some(Format::Jpeg) => jpeg(file),
        Some(Format::WebP) => webp(file),
        Some(Format::Other) | None => Err(PictureError::OtherFormat),
    }
}

impl Format {
    fn of(head: &[u8]) -> Option<Self> {
        match head {
            [0x89, b'P', b'N', b'G', ..] => Some(Self::Png),
            [0xff, 0xd8, 0xff, ..] => Some(Self::Jpeg),
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some(Self::WebP),
            [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..]
            | [b'I', b'I', b'*', 0, ..]
            | [b'M', b'M', 0, b'*', ..]
            | [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..]
            | [0, 0, 0, _, b'f', b't', b'y', b'p', ..] => Some(Self::Other),
            _ => None,
        }
    }
}

fn png(file: &[u8]) -> Result<Bitmap, PictureError> {
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let (width, height) = decoder.read_header_info().map_err(damaged("PNG"))?.size();
    let [width, height] = within_limits(width as usize, height as usize)?;
    let mut reader = decoder.read_info().map_err(damaged("PNG"))?;
    let channels = reader.output_color_type().0.samples();
    let mut samples = zeroed(width * height * channels)?;
    let frame = reader.next_frame(&mut samples).map_err(damaged("PNG"))?;
    if [frame.width as usize, frame.height as usize] != [width, height] {
        return Err(damaged("PNG")("its first frame does not fill it"));
    }
    let exif = reader.info().exif_metadata.as_deref();
    Ok(Bitmap::of_samples(width, channels, samples).turned(orientation(exif)))
}

fn jpeg(file: &[u8]) -> Result<Bitmap, PictureError> {
    const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
    let lenient = DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX);
    // Some programs leave the end marker out, and a second one does no harm.
    let file = Cursor::new([file, &END_OF_IMAGE].concat());
    let mut decoder = zune_jpeg::JpegDecoder::new_with_options(file, lenient);
    decoder.decode_headers().map_err(jpeg_error)?;
    // In the pixels, a lenient decoder would fill the rest of a cut file with grey.
    decoder.set_options(lenient.set_strict_mode(true));
    let (width, height) = decoder.output_dimensions().unwrap_or_default();
    let [width, height] = within_limits(width, height)?;
    let channels = decoder.output_colorspace().map_or(3, |space| space.num_components());
    let mut samples = zeroed(width * height * channels)?;
    decoder.decode_into(&mut samples).map_err(jpeg_error)?;
    let exif = decoder.exif().map(Vec::as_slice);
    Ok(Bitmap::of_samples(width, channels, samples).turned(orientation(exif)))
}

/// The decoder has no kind of error for a lack of memory, only these words.
fn jpeg_error(error: DecodeErrors) -> PictureError {
    match error {
        DecodeErrors::FormatStatic(cause) if cause.starts_with("Could not allocate") => {
            io::Error::from(io::ErrorKind::OutOfMemory).into()
        }
        _ => damaged("JPEG")(error),
    }
}

fn webp(file: &[u8]) -> Result<Bitmap, PictureError> {
    let mut decoder = image_webp::WebPDecoder::new(Cursor::new(file)).map_err(damaged("WebP"))?;
    decoder.set_memory_limit(file.len());
    let (width, height) = decoder.dimensions();
    let [width, height] = within_limits(width as usize, height as usize)?;
    let channels = if decoder.has_alpha() { 4 } else { 3 };
    let mut samples = zeroed(width * height * channels)?;
    decoder.read_image(&mut samples).map_err(damaged("WebP"))?;
    let exif = decoder.exif_metadata().map_err(damaged("WebP"))?;
    Ok(Bitmap::of_samples(width, channels, samples).turned(orientation(exif.as_deref())))
}

fn within_limits(width: usize, height: usize) -> Result<[usize; 2], PictureError> {
    if width.max(height) > MAX_SIDE || width * height > MAX_PIXELS {
        Err(PictureError::TooManyPixels { width, height })
    } else if width * height == 0 {
        Err(PictureError::NoBoard)
    } else {
        Ok([width, height])
    }
}

fn zeroed(bytes: usize) -> io::Result<Vec<u8>> {
    Ok(memory::filled(0, bytes)?)
}

fn damaged<E: Display>(format: &'static str) -> impl Fn(E) -> PictureError {
    // A decoder's message may quote the file, or span lines.
    move |cause| {
        let cause = cause.to_string().trim().replace(char::is_control, " ");
        PictureError::Damaged { format, cause }
    }
}

/// How the pixels are stored, from 1 for upright to 8. Viewers skip each field that they can't read.
fn orientation(exif: Option<&[u8]>) -> u32 {
    let read = || {
        let fields = exif::Reader::new().continue_on_error(true).read_raw(exif?.to_vec());
        let fields = fields.or_else(|error| error.distill_partial_result(drop)).ok()?;
        fields.get_field(exif::Tag::Orientation, exif::In::PRIMARY)?.value.get_uint(0)
    };
    read().unwrap_or(1)
}
