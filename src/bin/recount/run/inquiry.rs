//! Cargo is asked once in a command, and may be asked while the book is still being read.

use std::panic;
use std::sync::{Mutex, OnceLock};
use std::thread::{self, JoinHandle};

use anyhow::Result;
use mdbook_driver::book::Book as Contents;

use super::cargo::{CargoQuestion, Crate};
use crate::settings::Settings;
use crate::shared::fence::Fence;

#[derive(Default)]
pub(crate) struct Inquiry {
    under_way: Mutex<Option<JoinHandle<Result<Crate>>>>,
    answer: OnceLock<Crate>,
}

impl Inquiry {
    /// Asks at once if a glance finds a cell. If it misses one, the question is only asked later.
    pub(crate) fn start(settings: &Settings, contents: &Contents) -> Self {
        let mut lines = contents.chapters().flat_map(|it| it.content.lines());
        let opens_cell = |line: &str| line.strip_prefix("```").and_then(Fence::read).is_some();
        if !lines.any(opens_cell) {
            return Self::default();
        }
        let question = CargoQuestion::new(settings);
        Self {
            under_way: Mutex::new(Some(thread::spawn(move || question.ask()))),
            answer: OnceLock::new(),
        }
    }

    pub(super) fn answer(&self, settings: &Settings) -> Result<&Crate> {
        if let Some(krate) = self.answer.get() {
            return Ok(krate);
        }
        let under_way = self.under_way.lock().ok().and_then(|mut it| it.take());
        let krate = match under_way.map(JoinHandle::join) {
            Some(Ok(answer)) => answer?,
            Some(Err(panic)) => panic::resume_unwind(panic),
            None => CargoQuestion::new(settings).ask()?,
        };
        Ok(self.answer.get_or_init(|| krate))
    }
}
