//! The state that the validation functions share.

use super::png_cache::PngCache;
use crate::content::data::Content;
use crate::document::SourceFile;
use crate::pack::Loader;

pub struct ValidationContext<'c, 'a> {
    pub(super) content: &'c Content,
    pub(super) loader: &'c mut Loader<'a>,
    pub(super) png_cache: PngCache<'c>,
}

impl<'c, 'a> ValidationContext<'c, 'a> {
    /// `content` must have been loaded by `loader` from `sources`.
    pub fn new(content: &'c Content, loader: &'c mut Loader<'a>, sources: &'c [SourceFile]) -> Self {
        Self { content, loader, png_cache: PngCache::new(sources) }
    }
}
