//! The list of screens.

use std::ops::{Deref, DerefMut};

use super::handler::ScreenHandler;
use super::journey::JourneyScreen;
use super::preview::Preview;
use super::replay::ReplayScreen;
use super::run::RunScreen;
use super::title::TitleScreen;

/// A screen with all of its state. It dereferences to its [`ScreenHandler`].
pub enum Screen<'c> {
    Title(Box<TitleScreen<'c>>),
    Run(Box<RunScreen<'c>>),
    Journey(Box<JourneyScreen<'c>>),
    Replay(Box<ReplayScreen<'c>>),
    Preview(Box<Preview>),
}

/// The one match on [`Screen`], for both shared and mutable access.
macro_rules! borrow_handler {
    ($screen:expr, $borrow:ident) => {
        match $screen {
            Screen::Title(screen) => screen.$borrow(),
            Screen::Run(screen) => screen.$borrow(),
            Screen::Journey(screen) => screen.$borrow(),
            Screen::Replay(screen) => screen.$borrow(),
            Screen::Preview(screen) => screen.$borrow(),
        }
    };
}

impl<'c> Deref for Screen<'c> {
    type Target = dyn ScreenHandler<'c> + 'c;

    fn deref(&self) -> &Self::Target {
        borrow_handler!(self, as_ref)
    }
}

impl DerefMut for Screen<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        borrow_handler!(self, as_mut)
    }
}
