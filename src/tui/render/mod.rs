//! Drawing primitives: the canvas, colors, pixel buffers and text layout.

pub mod ascii;
pub mod canvas;
pub mod color_reducer;
pub mod colors;
pub mod pixels;
pub mod text_layout;
pub mod viewport;
