//! Putting a fit into a player's profiles.

use crate::{Fit, Fitter, Hardware};
use keyloom::profile::{Layer, Profile, Target};
use keyloom::{Layout, Profiles, Result};

impl<'a> Fitter<'a> {
    /// A fit that keeps the player's layer, follows the global one, and takes the device's layer
    /// as the previous fit.
    pub fn for_profiles(profiles: &'a Profiles, hardware: &'a Hardware) -> Fitter<'a> {
        (Fitter::new(profiles.defaults(), hardware).previous(&profiles[Layer::Device]))
            .player(&profiles[Layer::Global])
            .player(&profiles[Layer::Player])
    }
}

/// Fits a game to a device, and makes that the player's layout. Call it at launch, and when a
/// device appears; then [apply](Profiles::apply) and [save](Profiles::save) the profiles.
///
/// The fit becomes the [`Layer::Device`]. If the player's profile has a file, that layer is kept in
/// one beside it, named for the device, so a later call moves only what an update forces it to.
/// The player's own bindings stay, and are only added to where this device lacks their controls.
///
/// # Errors
/// As for [`Fit::install`].
pub fn fit_profiles(profiles: &mut Profiles, hardware: &Hardware, layout: &Layout) -> Result<Fit> {
    let mut fitted = profiles.clone();
    attach_device(&mut fitted, hardware);
    let fit = Fitter::for_profiles(&fitted, hardware).layout(layout).run();
    fit.install(&mut fitted, layout)?;
    *profiles = fitted;
    Ok(fit)
}

fn attach_device(profiles: &mut Profiles, hardware: &Hardware) {
    // The device's usual file serves every game, and a fit serves one.
    let plain = |c: char| if c.is_alphanumeric() { c.to_ascii_lowercase() } else { '-' };
    let name = String::from_iter(hardware.name().chars().take(50).map(plain));
    let path = profiles.path(Layer::Player).map(|own| {
        own.with_file_name(format!("{}.{name}.toml", own.file_stem().unwrap_or_default().display()))
    });
    if let Some(path) = path.filter(|path| profiles.path(Layer::Device) != Some(path)) {
        let mut porter = std::mem::take(&mut profiles[Layer::Device]);
        for (target, class, _) in porter.clone().bindings() {
            if matches!(target, Target::Action(_)) {
                porter.reset(target.clone(), class);
            }
        }
        profiles.attach(Layer::Device, path);
        profiles[Layer::Device].merge(&porter);
    }
}

impl Fit {
    /// Makes this the [`Layer::Device`] of the profiles that it was fitted for.
    ///
    /// Where a higher layer would hide a fitted binding, the player's layer gets it too.
    ///
    /// # Errors
    /// If the game [does not fit](Fit::verdict). Nothing changes then.
    pub fn install(&self, profiles: &mut Profiles, layout: &Layout) -> Result<()> {
        self.verdict(profiles.defaults())?;
        let classes = Vec::from_iter(self.hardware().classes());
        for (target, class, _) in profiles[Layer::Device].clone().bindings() {
            if matches!(target, Target::Action(_)) && classes.contains(&class) {
                profiles[Layer::Device].reset(target.clone(), class);
            }
        }
        profiles[Layer::Device].merge(self.profile());

        let (map, _) = profiles.resolve(layout);
        let mut above = Profile::new();
        for (target, class, fitted) in self.profile().bindings() {
            let Some(id) = map.lookup(&target.to_string()) else { continue };
            let (here, elsewhere): (Vec<_>, Vec<_>) = (map[id].bindings_on(class).cloned())
                .partition(|binding| self.hardware().can_work(binding, layout));
            let placed = if self.bindings(id).is_empty() { &[] } else { fitted };
            if here != placed {
                above.bind(target.clone(), class, [fitted, &elsewhere].concat());
            }
        }
        profiles[Layer::Player].merge(&above);
        Ok(())
    }
}
