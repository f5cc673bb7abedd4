//! Decodes the PNG files of the packs.

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashMap;
use png::{ColorType, Decoder, DecodingError, OutputInfo, Transformations};

use crate::content::model::art::Picture;
use crate::document::{SourceFile, read_file_with_limit};
use crate::pack::resolve_relative_path;

const MAX_FILE_BYTES: u64 = 4 << 20;
/// The limit on the pixels of all files together.
const MAX_TOTAL_PIXELS: usize = 1 << 24;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct PngOptions {
    pub max_side_length: usize,
    /// The index of the palette entry to make transparent.
    pub transparent_index: Option<u8>,
}

/// Decodes each file once, however many pictures refer to it.
pub(super) struct PngCache<'a> {
    sources: &'a [SourceFile],
    pictures: HashMap<(PathBuf, PngOptions), Result<Arc<Picture>, String>>,
    total_pixel_count: usize,
}

impl<'a> PngCache<'a> {
    pub fn new(sources: &'a [SourceFile]) -> Self {
        Self { sources, pictures: HashMap::default(), total_pixel_count: 0 }
    }

    /// Loads `relative_path`, which is written in the source at `file_index`.
    pub fn load_picture(
        &mut self,
        file_index: usize,
        relative_path: &str,
        options: PngOptions,
    ) -> Result<Arc<Picture>, String> {
        let path = resolve_relative_path(&self.sources[file_index], relative_path)?;
        let cache_entry = self.pictures.entry((path, options));
        cache_entry
            .or_insert_with_key(|(path, _)| read_picture(path, options, &mut self.total_pixel_count).map(Arc::new))
            .clone()
    }
}

fn read_picture(path: &Path, options: PngOptions, total_pixel_count: &mut usize) -> Result<Picture, String> {
    let file_bytes = read_file_with_limit(path, MAX_FILE_BYTES).map_err(|error| error.to_string())?;
    let mut decoder = create_decoder(&file_bytes, Transformations::normalize_to_color8() | Transformations::ALPHA);
    let (width, height) = decoder.read_header_info().map_err(describe_error)?.size();
    if width.max(height) as usize > options.max_side_length {
        return Err(format!("it is {width} by {height}; each side must be 1 to {}", options.max_side_length));
    }
    *total_pixel_count += (width * height) as usize;
    if *total_pixel_count > MAX_TOTAL_PIXELS {
        return Err(format!("the PNG files together may have at most {MAX_TOTAL_PIXELS} pixels"));
    }
    let (frame, samples) = decode_frame(decoder)?;
    let pixels = samples.chunks_exact(frame.color_type.samples()).map(|pixel| match *pixel {
        [red, green, blue, alpha] => [red, green, blue, alpha],
        [gray, alpha] => [gray, gray, gray, alpha],
        _ => unreachable!("the ALPHA transformation gives 2 or 4 samples"),
    });
    let picture = Picture::from_rgba(frame.width as i32, frame.height as i32, &Vec::from_iter(pixels));
    match options.transparent_index {
        Some(index) => clear_palette_entry(&picture, &file_bytes, index),
        None => Ok(picture),
    }
}

fn create_decoder(file_bytes: &[u8], transformations: Transformations) -> Decoder<Cursor<&[u8]>> {
    let mut decoder = Decoder::new(Cursor::new(file_bytes));
    decoder.set_transformations(transformations);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    decoder
}

fn describe_error(error: DecodingError) -> String {
    format!("it is not a valid PNG file ({error})")
}

fn decode_frame(decoder: Decoder<Cursor<&[u8]>>) -> Result<(OutputInfo, Vec<u8>), String> {
    let mut reader = decoder.read_info().map_err(describe_error)?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut samples).map_err(describe_error)?;
    samples.truncate(frame.buffer_size());
    Ok((frame, samples))
}

/// Compares palette indexes and not colors, since an outline may use the same color in another entry.
fn clear_palette_entry(picture: &Picture, file_bytes: &[u8], transparent_index: u8) -> Result<Picture, String> {
    let (frame, samples) = decode_frame(create_decoder(file_bytes, Transformations::IDENTITY))?;
    if frame.color_type != ColorType::Indexed {
        return Err("it has no palette, so `transparent` must be a colour such as \"#ff00ff\"".to_owned());
    }
    let bit_depth = frame.bit_depth as usize;
    Ok(Picture::from_fn(picture.width, picture.height, |x, y| {
        let bit_offset = x as usize * bit_depth;
        let byte = samples[y as usize * frame.line_size + bit_offset / 8];
        let palette_index = (byte << (bit_offset % 8)) >> (8 - bit_depth);
        if palette_index == transparent_index { None } else { picture.get_pixel(x, y) }
    }))
}
