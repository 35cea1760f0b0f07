//! Recording, and playing back.

use keyloom::script::{Replay, Script};
use keyloom::{Mapper, Time};
use std::{error::Error, fs::File, io::Write, path::PathBuf};

/// The last recording, and its replay while one runs.
pub struct Tape {
    text: String,
    path: Option<PathBuf>,
    file: Option<File>,
    /// With how far it has got.
    pub replay: Option<(Replay, Time)>,
    pub length: Time,
}

impl Tape {
    /// Recordings also go to `path`, as they are made.
    pub fn new(text: String, path: Option<PathBuf>) -> Tape {
        Tape { text, path, file: None, replay: None, length: Time::ZERO }
    }

    pub fn is_blank(&self) -> bool {
        self.text.is_empty()
    }

    pub fn record(&mut self, input: &mut Mapper) -> Result<(), Box<dyn Error>> {
        let create = |path: &PathBuf| {
            File::create(path).map_err(|error| format!("{}: {error}", path.display()))
        };
        self.file = self.path.as_ref().map(create).transpose()?;
        self.text.clear();
        input.start_recording();
        Ok(())
    }

    /// Keeps a piece of the recording. With one each frame, a crash loses nothing.
    pub fn append(&mut self, piece: &str) -> Result<(), Box<dyn Error>> {
        self.text += piece;
        Ok(self.file.iter_mut().try_for_each(|file| file.write_all(piece.as_bytes()))?)
    }

    pub fn play(&mut self, input: &Mapper) -> keyloom::Result<()> {
        let script = Script::parse(&self.text, input.map())?;
        self.length = script.duration();
        self.replay = Some((Replay::new(input.map().clone(), script), Time::ZERO));
        Ok(())
    }

    /// The mapper that the game is following: the replay's, or else the player's.
    pub fn shown<'a>(&'a mut self, live: &'a mut Mapper) -> &'a mut Mapper {
        self.replay.as_mut().map_or(live, |(replay, _)| replay.mapper_mut())
    }
}
