//! Map files as assets.

use crate::{DefaultMap, KeyloomSystems};
use bevy_app::prelude::*;
use bevy_asset::{AssetLoader, AssetPath, AsyncReadExt, LoadContext, io::Reader, prelude::*};
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;
use keyloom::Map;

/// A map file, loaded.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct MapAsset(pub Map);

/// The asset that the [`DefaultMap`] follows. [`load_map`](crate::KeyloomAppExt::load_map) inserts
/// it. Wait on the handle in a loading screen, or replace it to go over to another file.
#[derive(Resource, Clone, Debug)]
pub struct MapFile(pub Handle<MapAsset>);

#[derive(TypePath)]
struct Loader;

impl AssetLoader for Loader {
    type Asset = MapAsset;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        file: &mut dyn Reader,
        _: &(),
        _: &mut LoadContext<'_>,
    ) -> Result<MapAsset> {
        let mut bytes = Vec::new();
        file.take(Map::MAX_BYTES as u64 + 1).read_to_end(&mut bytes).await?;
        Ok(MapAsset(Map::from_bytes(&bytes)?))
    }

    fn extensions(&self) -> &[&str] {
        &["map.toml"]
    }
}

pub(crate) fn load(app: &mut App, path: AssetPath) {
    if !app.world().contains_resource::<Assets<MapAsset>>() {
        app.init_asset::<MapAsset>()
            .register_asset_loader(Loader)
            .add_systems(PreUpdate, follow.before(KeyloomSystems));
    }
    let handle = app.world().resource::<AssetServer>().load(path);
    app.insert_resource(MapFile(handle));
}

fn follow(
    file: If<Res<MapFile>>,
    assets: Res<Assets<MapAsset>>,
    mut events: MessageReader<AssetEvent<MapAsset>>,
    mut defaults: ResMut<DefaultMap>,
) {
    let MapFile(handle) = &**file;
    let changes = events.read().filter(|event| event.is_added(handle) || event.is_modified(handle));
    if (changes.count() > 0 || file.is_changed())
        && let Some(MapAsset(map)) = assets.get(handle)
        && let Err(error) = defaults.set(map.clone())
    {
        log::error!("{}", error.in_file(handle.path().map_or("map".into(), AssetPath::to_string)));
    }
}
