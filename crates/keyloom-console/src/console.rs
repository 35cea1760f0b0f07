//! The console as the game drives it: commands, bindings, events and ticks.

use crate::bound::{Bound, Out};
use crate::command::Commands;
use crate::keybind::Keybind;
use crate::{Call, Command, Keybindings, Mode, names, prompt::Prompt};
use keyloom::{ActionEvent, Binding, Error, Mapper, Result, Time, Warning};

/// A game's commands, the controls that are bound to them, and a prompt to type them at.
///
/// `T` is the game's own type for a parsed command, usually an enum. A console serves one
/// [`Mapper`], to which it adds hidden actions in the context [`Console::CONTEXT`].
#[derive(Debug)]
pub struct Console<T> {
    pub(crate) commands: Commands<T>,
    pub(crate) file: Keybindings,
    pub(crate) bound: Bound<T>,
    pub(crate) prompt: Prompt,
    pub(crate) keybind: Keybind,
    mouse_sensitivity: f32,
}

impl<T> Console<T> {
    /// The context of its bindings. Declare it in the game's map to give it a priority.
    pub const CONTEXT: &'static str = "commands";

    /// A closed console with these commands and no bindings.
    ///
    /// # Errors
    /// As for [`Console::add`].
    pub fn new(commands: impl IntoIterator<Item = Command<T>>) -> Result<Console<T>> {
        let mut console = Console {
            commands: Commands(Vec::new()),
            file: Keybindings::new(),
            bound: Bound::new(),
            prompt: Prompt::default(),
            keybind: Keybind::Idle,
            mouse_sensitivity: 3.0,
        };
        commands.into_iter().try_for_each(|command| console.add(command))?;
        Ok(console)
    }

    /// Registers one more command. Loaded lines that need it take effect at the next change of
    /// bindings.
    ///
    /// # Errors
    /// If its name is taken, or its usage does not name each argument.
    pub fn add(&mut self, command: Command<T>) -> Result<()> {
        self.commands.add(command)
    }

    /// Changes a command's default mode. A binding that names a mode keeps its own.
    ///
    /// # Errors
    /// If there is no such command.
    pub fn set_mode(&mut self, input: &mut Mapper, command: &str, mode: Mode) -> Result<()> {
        let words: Vec<_> = command.split_whitespace().map(String::from).collect();
        let at = self.commands.find(&words)?;
        self.commands.0[at].mode = mode;
        self.install(input).map(drop)
    }

    /// Sets the movement that 1024 counts of the mouse make. Default: 3.
    ///
    /// # Errors
    /// If it is not from 0.001 to 1000.
    pub fn set_mouse_sensitivity(&mut self, input: &mut Mapper, sensitivity: f32) -> Result<()> {
        if !(0.001..=1000.0).contains(&sensitivity) {
            return Err(Error::new("the mouse's sensitivity must be from 0.001 to 1000"));
        }
        self.mouse_sensitivity = sensitivity;
        self.install(input).map(drop)
    }

    /// Binds a control, by its Keyloom or Orxonox name, to command text, in place of what it had.
    ///
    /// # Errors
    /// If the control, a command or an argument is bad, with a suggestion. Nothing changes then.
    pub fn bind(&mut self, input: &mut Mapper, control: &str, text: &str) -> Result<()> {
        self.bind_control(input, &names::typed(control)?, text)
    }

    /// Takes a control's binding away.
    ///
    /// # Errors
    /// If there is no such control.
    pub fn unbind(&mut self, input: &mut Mapper, control: &str) -> Result<()> {
        self.bind(input, control, "")
    }

    pub(crate) fn bind_control(
        &mut self,
        input: &mut Mapper,
        control: &Binding,
        text: &str,
    ) -> Result<()> {
        self.bound.compile(&self.commands, text)?;
        let mut file = self.file.clone();
        file.set(control, text.trim());
        // What is saved must load again.
        Keybindings::parse(&file.to_string())?;
        self.load(input, file).map(drop)
    }

    /// Replaces every binding with a file's, and gives a warning for each line that has no effect.
    ///
    /// # Errors
    /// If the mapper's map has no room for them. Nothing changes then.
    pub fn load(&mut self, input: &mut Mapper, file: Keybindings) -> Result<Vec<Warning>> {
        let old = std::mem::replace(&mut self.file, file);
        self.install(input).inspect_err(|_| self.file = old)
    }

    /// The loaded file with every change since, to list or [save](Keybindings::save).
    pub fn keybindings(&self) -> &Keybindings {
        &self.file
    }

    fn install(&mut self, input: &mut Mapper) -> Result<Vec<Warning>> {
        let (mut programs, mut warnings) = (Vec::new(), Vec::new());
        for entry in self.file.entries() {
            let compile = |control| Ok((control, self.bound.compile(&self.commands, entry.text)?));
            match entry.control.and_then(compile) {
                Ok(program) => programs.push(program),
                Err(error) => warnings.push(self.file.blame(entry.line, error)),
            }
        }
        self.bound.install(input, Self::CONTEXT, self.mouse_sensitivity / 1024.0, programs)?;
        Ok(warnings)
    }

    /// Runs a whole frame, for a game that only polls its own actions: this takes the place of
    /// [`Mapper::update`], and is one tick.
    #[inline]
    pub fn update(&mut self, input: &mut Mapper, now: Time, mut handler: impl FnMut(Call<T>)) {
        while let Some(event) = input.next_event(now) {
            self.handle(input, event, &mut handler);
        }
        input.update(now);
        self.tick(input, handler);
    }

    /// Runs the commands of a press or release. Give it every event from [`Mapper::next_event`].
    #[inline]
    pub fn handle(&mut self, input: &mut Mapper, event: ActionEvent, handler: impl FnMut(Call<T>)) {
        self.prompt.keep_typing(input);
        self.bound.handle(event, &mut Out { input, prompt: &mut self.prompt, handler });
    }

    /// Runs the held and the continuous commands, once each. Call it after the tick's events.
    #[inline]
    pub fn tick(&mut self, input: &mut Mapper, handler: impl FnMut(Call<T>)) {
        if self.bound.was_replaced(input) {
            self.restore(input);
        }
        if !matches!(self.keybind, Keybind::Idle) {
            self.listen(input);
        }
        self.prompt.keep_typing(input);
        self.bound.tick(&mut Out { input, prompt: &mut self.prompt, handler });
    }

    /// Applying a profile gives the mapper a map that knows nothing of the console.
    #[cold]
    fn restore(&mut self, input: &mut Mapper) {
        if let Err(error) = self.install(input) {
            self.prompt.print(error);
        }
    }
}
