use crate::rig::*;
use bevy::asset::io::memory::{Dir, MemoryAssetReader};
use bevy::asset::io::{AssetSourceBuilder, AssetSourceId};
use bevy::{asset::AssetLoadFailedEvent, prelude::*};
use keyloom_bevy::keyloom::Map;
use keyloom_bevy::keyloom::profile::{Layer, Profile};
use keyloom_bevy::{DefaultMap, MapAsset, prelude::*};
use std::{path::Path, time::Instant};

const PATH: &str = "controls.map.toml";

/// The declared `game` context with other keys, after a context of the file's own.
fn file(jump: &str, pause: &str) -> String {
    let mut map = Map::from_toml("[context.extra.actions]\nwave = 'V'").unwrap();
    let game: Game = map.declare().unwrap();
    map.bind(game.jump, vec![jump.parse().unwrap()]).unwrap();
    map.bind(game.pause, vec![pause.parse().unwrap()]).unwrap();
    format!("\u{feff}{}", map.to_toml().replace('\n', "\r\n"))
}

fn loaded(text: &str) -> (Rig, Dir) {
    let (mut app, folder) = (App::new(), Dir::default());
    folder.insert_asset_text(Path::new(PATH), text);
    let root = folder.clone();
    let source =
        AssetSourceBuilder::new(move || Box::new(MemoryAssetReader { root: root.clone() }));
    app.register_asset_source(AssetSourceId::Default, source);
    let mut rig = Rig::with(app);
    rig.load_map(PATH);
    assert_eq!(settle(&mut rig), None);
    (rig, folder)
}

/// Does what Bevy's file watcher does when the file is saved, and gives the error if there is one.
fn save(rig: &mut Rig, folder: &Dir, text: &str) -> Option<String> {
    folder.insert_asset_text(Path::new(PATH), text);
    rig.world().resource::<AssetServer>().reload(PATH);
    settle(rig)
}

fn settle(rig: &mut Rig) -> Option<String> {
    let mut loads = rig.world().resource::<Messages<AssetEvent<MapAsset>>>().get_cursor_current();
    let start = Instant::now();
    while start.elapsed().as_secs() < 60 {
        rig.frame(10);
        let mut failures =
            rig.world_mut().resource_mut::<Messages<AssetLoadFailedEvent<MapAsset>>>();
        if let Some(failure) = failures.drain().next() {
            return Some(failure.error.to_string());
        }
        let new =
            |e: &AssetEvent<_>| matches!(e, AssetEvent::Added { .. } | AssetEvent::Modified { .. });
        if loads.read(rig.world().resource()).any(new) {
            rig.frame(10);
            return None;
        }
    }
    panic!("the map neither loaded nor failed");
}

#[test]
fn a_file_replaces_the_defaults_and_handles_stay_valid() {
    let (mut rig, _) = loaded(&file("J", "P"));
    rig.key(KeyCode::Space, true).key(KeyCode::KeyJ, true).key(KeyCode::KeyV, true);
    assert_eq!(rig.frame(16), ["game.jump start", "extra.wave start"]);

    let (jump, menu) = (rig.game.jump, **rig.world().resource::<Actions<Menu>>());
    assert!(rig.controls().just_pressed(jump));
    assert_eq!(rig.controls().map()[menu.accept].bindings.len(), 2, "the file has no menu");
}

#[test]
fn a_reload_keeps_the_players_profile_and_what_they_hold() {
    let (mut rig, folder) = loaded(&file("J", "P"));
    let own = Profile::from_toml("[keyboard.game]\njump = 'K'");
    rig.controls().edit_profiles(|profiles| profiles[Layer::Player] = own);
    assert_eq!(rig.key(KeyCode::KeyK, true).frame(16), ["game.jump start"]);

    assert_eq!(save(&mut rig, &folder, &file("L", "O")), None);
    rig.key(KeyCode::KeyK, false).tap(KeyCode::KeyL).tap(KeyCode::KeyP).key(KeyCode::KeyO, true);
    assert_eq!(rig.frame(16), ["game.jump end", "game.pause start"]);
}

#[test]
fn a_bad_file_says_where_and_changes_nothing() {
    let (mut rig, folder) = loaded(&file("J", "P"));
    let error = save(&mut rig, &folder, "[context.game.actions]\njump = 'Spcae'").unwrap();
    assert!([PATH, "Spcae", "line 2, column 9"].iter().all(|part| error.contains(part)), "{error}");
    assert_eq!(rig.key(KeyCode::KeyJ, true).frame(16), ["game.jump start"]);
}

#[test]
fn a_map_that_lacks_a_declared_action_is_refused() {
    let mut rig = Rig::new();
    let map = Map::from_toml("[context.game.actions]\njump = 'J'").unwrap();
    let error = rig.world_mut().resource_mut::<DefaultMap>().set(map).unwrap_err();
    assert!(error.to_string().contains("fire"), "{error}");
    assert_eq!(rig.key(KeyCode::Space, true).frame(16), ["game.jump start"]);
}
