//! The order in which SCI1.1 offers an event.

use crate::{Chain, Click, Direction, Event, Handler, Key, Source, Stage, Steering, Verb};

/// Who claimed an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Claimant {
    /// One of [`Handlers::dialogs`].
    Dialog,
    /// One of [`Handlers::directions`], [`Handlers::keys`] or [`Handlers::clicks`].
    Registered,
    /// One of [`Handlers::walks`].
    WalkHandler,
    /// One of [`Handlers::hero_script`].
    HeroScript,
    /// The hero, who walked or stopped.
    Hero,
    /// The cursor, which moved.
    PseudoMouse,
    /// The icon bar, which changed the verb.
    IconBar,
    /// One of [`Handlers::objects`].
    Object,
    /// One of [`Handlers::regions`].
    Region,
    /// One of [`Handlers::game`].
    Game,
}

/// A game's handlers, each chain at its place in SCI1.1's order. `G` is the game's state, which
/// holds the [`Stage`] and is lent to each handler in turn.
#[derive(Debug)]
pub struct Handlers<'a, G> {
    /// Open dialogs, which see every event first.
    pub dialogs: Chain<'a, G, Event>,
    /// Registered for directions and their releases, ahead of the hero.
    pub directions: Chain<'a, G, Event>,
    /// Registered for keys, ahead of the icon bar.
    pub keys: Chain<'a, G, Event>,
    /// Registered for clicks, ahead of the icon bar.
    pub clicks: Chain<'a, G, Event>,
    /// See the Walk verb before the hero does.
    pub walks: Chain<'a, G, Event>,
    /// Sees what the hero is offered, before he does.
    pub hero_script: Chain<'a, G, Event>,
    /// See any other verb, when it is used on an object.
    pub objects: Chain<'a, G, Event>,
    /// The room and the regions that it lies in, which see what is left.
    pub regions: Chain<'a, G, Event>,
    /// The last resort.
    pub game: Chain<'a, G, Event>,
}

impl<G> Default for Handlers<'_, G> {
    fn default() -> Self {
        Self {
            dialogs: Chain::new(),
            directions: Chain::new(),
            keys: Chain::new(),
            clicks: Chain::new(),
            walks: Chain::new(),
            hero_script: Chain::new(),
            objects: Chain::new(),
            regions: Chain::new(),
            game: Chain::new(),
        }
    }
}

/// Offering goes on while this is `Ok`, so that `?` ends it at the first claim.
type Unclaimed<T = ()> = Result<T, Claimant>;

fn claim(claimant: Claimant, claimed: bool) -> Unclaimed {
    if claimed { Err(claimant) } else { Ok(()) }
}

impl<G: AsMut<Stage>> Handlers<'_, G> {
    /// Offers an event to everyone in turn, and says who claimed it.
    ///
    /// Letting go of a key or the joystick stops what it moved, whoever claims the event: a
    /// dialog that opens in mid-stride cannot leave the hero or the cursor running.
    pub fn dispatch(&mut self, game: &mut G, event: Event) -> Option<Claimant> {
        let event = match event {
            Event::Key(key, modifiers) if key.is_joystick() => {
                Event::Key(if modifiers.shift { Key::ESC } else { Key::ENTER }, modifiers)
            }
            other => other,
        };
        let stage = game.as_mut();
        if let Event::Direction(_, Source::Joystick, modifiers) = event {
            // The cursor keeps to the joystick only if it is offered this turn of it as well.
            let centred = Event::Direction(Direction::Stop, Source::Joystick, modifiers);
            stage.cursor.handle(&centred);
        }
        let stopped = event.is_letting_go() && stage.steer(&event);
        self.offer(game, event, stopped).err()
    }

    fn offer(&mut self, game: &mut G, event: Event, stopped: bool) -> Unclaimed {
        claim(Claimant::Dialog, self.dialogs.handle(game, &event))?;
        match event {
            Event::Direction(..) | Event::Release(_) => {
                claim(Claimant::Registered, self.directions.handle(game, &event))?;
                claim(Claimant::Hero, stopped)?;
                self.offer_direction(game, &event)?;
            }
            Event::Key(..) => claim(Claimant::Registered, self.keys.handle(game, &event))?,
            Event::Click(..) => claim(Claimant::Registered, self.clicks.handle(game, &event))?,
            Event::Gesture(_) | Event::Verb { .. } => {}
        }
        let event = through_icon_bar(game.as_mut(), event)?;
        match event {
            Event::Verb { verb: Verb::WALK, at, .. } => {
                claim(Claimant::WalkHandler, self.walks.handle(game, &event))?;
                claim(Claimant::HeroScript, self.hero_script.handle(game, &event))?;
                game.as_mut().walk_to(at);
                return Err(Claimant::Hero);
            }
            Event::Verb { object: Some(_), .. } => {
                claim(Claimant::Object, self.objects.handle(game, &event))?;
            }
            _ => {}
        }
        claim(Claimant::Region, self.regions.handle(game, &event))?;
        claim(Claimant::Game, self.game.handle(game, &event))
    }

    fn offer_direction(&mut self, game: &mut G, event: &Event) -> Unclaimed {
        let style = game.as_mut().style;
        if game.as_mut().verb() == Some(Verb::WALK) && style.steering != Steering::Cursor {
            claim(Claimant::HeroScript, self.hero_script.handle(game, event))?;
            claim(Claimant::Hero, style.steering == Steering::Hero && game.as_mut().steer(event))?;
        }
        claim(Claimant::PseudoMouse, style.icon_bar && game.as_mut().cursor.handle(event))
    }
}

/// Lets the icon bar change its verb, or turn a click or Enter into a use of it.
fn through_icon_bar(stage: &mut Stage, event: Event) -> Unclaimed<Event> {
    claim(Claimant::IconBar, stage.style.icon_bar && stage.icon_bar.handle(&event))?;
    let uses_verb = match event {
        Event::Click(click, _) => click == Click::Left,
        Event::Key(key, _) => key == Key::ENTER && stage.style.icon_bar,
        _ => false,
    };
    let at = stage.cursor.position();
    let verb = stage.verb().filter(|_| uses_verb);
    Ok(verb.map_or(event, |verb| Event::Verb { verb, at, object: stage.object_at(at) }))
}
