use keyloom_adventure::Claimant::{
    Dialog, HeroScript, PseudoMouse, Region, Registered, WalkHandler,
};
use keyloom_adventure::Direction::*;

use crate::*;

/// A room with a box between the hero and the cursor, and handlers that note what they are offered.
struct Game {
    stage: Stage,
    seen: Vec<(&'static str, Event)>,
    claims: &'static str,
}

impl AsMut<Stage> for Game {
    fn as_mut(&mut self) -> &mut Stage {
        &mut self.stage
    }
}

impl Game {
    fn new(style: Style) -> Self {
        let floor = floor_of(&[(Access::Barred, [100, 80, 140, 140])]);
        Self { stage: Stage::new(style, floor, at(20, 100)), seen: Vec::new(), claims: "" }
    }

    fn send(&mut self, event: Event) -> Option<Claimant> {
        let mut all = Handlers::default();
        for (name, chain) in [
            ("dialog", &mut all.dialogs),
            ("direction", &mut all.directions),
            ("key", &mut all.keys),
            ("click", &mut all.clicks),
            ("walk", &mut all.walks),
            ("script", &mut all.hero_script),
            ("object", &mut all.objects),
            ("region", &mut all.regions),
            ("game", &mut all.game),
        ] {
            chain.push(move |game: &mut Game, event: &Event| {
                game.seen.push((name, *event));
                game.claims == name
            });
        }
        self.seen.clear();
        all.dispatch(self, event)
    }

    /// Checks who is asked, that each of them can claim the event, and who gets it if none does.
    #[track_caller]
    fn expect(&mut self, event: Event, order: &[&'static str], last: Option<Claimant>) {
        for (count, claims) in (1..).zip(order.iter().copied().chain([""])) {
            self.claims = claims;
            let claimant = self.send(event);
            let asked: Vec<_> = self.seen.iter().map(|&(name, _)| name).collect();
            assert_eq!(asked, order[..order.len().min(count)]);
            let expected = match claims {
                "" => last,
                "dialog" => Some(Dialog),
                "walk" => Some(WalkHandler),
                "script" => Some(HeroScript),
                "object" => Some(Claimant::Object),
                "region" => Some(Region),
                "game" => Some(Claimant::Game),
                _ => Some(Registered),
            };
            assert_eq!(claimant, expected);
        }
    }

    fn settle(&mut self) -> (i16, i16) {
        (0..200).for_each(|_| self.stage.cycle());
        pixel(self.stage.hero.position())
    }
}

#[test]
fn sci0_has_no_modes_and_walks_straight_until_blocked() {
    let mut game = Game::new(Style::SCI0);
    game.expect(click(Click::Right), &["dialog", "click", "region", "game"], None);
    game.expect(key(Key::ENTER), &["dialog", "key", "region", "game"], None);
    game.expect(press(Stop), &["dialog", "direction", "script", "region", "game"], None);
    game.stage.icon_bar.select(Verb::LOOK);
    assert_eq!(game.send(click(Click::Left)), Some(Claimant::Hero));
    assert_eq!(game.settle(), (100, 100));
    assert_eq!(game.send(press(UpLeft)), Some(Claimant::Hero));
    assert_eq!(game.settle(), (0, 0));
}

#[test]
fn sci1_gives_a_direction_to_the_hero_with_walk_and_to_the_cursor_without() {
    let mut game = Game::new(Style::SCI1);
    game.expect(press(Right), &["dialog", "direction", "script"], Some(Claimant::Hero));
    assert_eq!(game.settle(), (100, 100), "a key takes no detours");
    game.stage.icon_bar.select(Verb::LOOK);
    game.expect(press(Up), &["dialog", "direction"], Some(PseudoMouse));
    assert_eq!((game.settle(), game.stage.cursor.position()), ((100, 100), at(160, 80)));
}

#[test]
fn kings_quest_6_declines_directions_and_space_quest_5_shows_them_to_the_script() {
    for (style, order) in [
        (Style::KINGS_QUEST_6, &["dialog", "direction"][..]),
        (Style::SPACE_QUEST_5, &["dialog", "direction", "script"]),
    ] {
        let mut game = Game::new(style);
        game.expect(press(Right), order, Some(PseudoMouse));
        assert_eq!(game.settle(), (20, 100));
        assert_eq!(game.send(key(Key::ENTER)), Some(Claimant::Hero));
        assert_eq!(game.settle(), (180, 100));
    }
}

#[test]
fn a_walk_click_goes_to_walk_handlers_and_then_the_hero_by_each_route() {
    for (route, end) in [(Route::Around, 160), (Route::Straight, 100), (Route::Unoptimised, 60)] {
        let mut game = Game::new(Style { route, ..Style::SCI1 });
        let pond = Rect::new(60.0, 90.0, 70.0, 110.0).corners();
        game.stage.floor.add(Polygon::new(Access::Nearest, pond).unwrap()).unwrap();
        game.expect(
            click(Click::Left),
            &["dialog", "click", "walk", "script"],
            Some(Claimant::Hero),
        );
        assert_eq!(game.settle(), (end, 100));
    }
}

#[test]
fn a_click_or_enter_uses_the_verb_on_the_object_with_the_largest_y() {
    let mut game = Game::new(Style::SCI1);
    game.stage.icon_bar.select(Verb::TALK);
    game.expect(click(Click::Left), &["dialog", "click", "region", "game"], None);

    let object = |area, y| Object { area, y };
    let elsewhere = Rect::new(0.0, 0.0, 9.0, 9.0);
    game.stage.objects = vec![
        object(SCREEN, 50.0),
        object(SCREEN, 120.0),
        object(SCREEN, 90.0),
        object(elsewhere, 190.0),
    ];
    for (event, registered) in [(click(Click::Left), "click"), (key(Key::ENTER), "key")] {
        game.expect(event, &["dialog", registered, "object", "region", "game"], None);
        let verb = Event::Verb { verb: Verb::TALK, at: at(160, 100), object: Some(1) };
        assert_eq!(game.seen[1..3], [(registered, event), ("object", verb)]);
    }
}

#[test]
fn the_centre_key_passes_a_walking_hero_and_changes_the_verb() {
    let mut game = Game::new(Style::SCI1);
    game.send(press(Up));
    game.expect(press(Stop), &["dialog", "direction", "script"], Some(Claimant::IconBar));
    assert_eq!((game.stage.verb(), game.stage.hero.heading()), (Some(Verb::LOOK), Up));
}

#[test]
fn a_joystick_button_is_enter_or_with_shift_esc() {
    let mut game = Game::new(Style::SCI1);
    for (modifiers, becomes) in [(Modifiers::NONE, Key::ENTER), (Modifiers::SHIFT, Key::ESC)] {
        game.send(Event::Key(Key::JOYSTICK_1, modifiers));
        assert_eq!(game.seen[0], ("dialog", Event::Key(becomes, modifiers)));
    }
}

#[test]
fn a_walk_click_forgets_the_last_direction() {
    let mut game = Game::new(Style::SCI1);
    game.send(press(Up));
    game.send(click(Click::Left));
    game.send(repeat(Up));
    assert_eq!(game.stage.hero.path().last(), Some(&at(160, 100)), "a held key must not undo it");
    game.send(press(Up));
    assert_eq!(game.stage.hero.heading(), Up);
    game.send(press(Up));
    assert_eq!(game.stage.hero.heading(), Stop);
}

#[test]
fn letting_go_under_a_dialog_still_stops_the_hero_and_the_cursor() {
    for (style, start, end) in [
        (Style::SCI1, press(Up), Event::Release(Up)),
        (Style::SCI1, tilt(Up), tilt(Stop)),
        (Style::KINGS_QUEST_6, tilt(Up), tilt(Stop)),
    ] {
        let mut game = Game::new(style);
        let places = |game: &Game| (game.stage.hero.position(), game.stage.cursor.position());
        let before = places(&game);
        game.stage.walking.hold = true;
        game.send(start);
        game.stage.cycle();
        let moved = places(&game);
        game.claims = "dialog";
        assert_eq!(game.send(end), Some(Dialog));
        game.settle();
        assert!(moved != before && moved == places(&game));
    }
}

#[test]
fn with_every_icon_disabled_the_hero_takes_no_orders() {
    let mut game = Game::new(Style::SCI1);
    game.stage.icon_bar = IconBar::new([]);
    assert_eq!(game.send(click(Click::Left)), None);
    assert_eq!(game.send(press(Up)), Some(PseudoMouse));
}
