//! Brains as assets.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use arbitree::{Brain, Diagnostic, Diagnostics, Document, Registry, Source, limits};
use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetLoader, AssetPath, AsyncReadExt, LoadContext};
use bevy_reflect::TypePath;

/// A brain. When it or a file that it includes changes, its agents go on with the new one.
///
/// An edit with errors is logged, and the last good brain stays.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct BrainAsset(pub Brain);

#[derive(TypePath)]
pub(crate) struct BrainLoader {
    pub registry: Registry,
}

impl AssetLoader for BrainLoader {
    type Asset = BrainAsset;
    type Settings = ();
    type Error = Diagnostics;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<BrainAsset, Diagnostics> {
        let name = context.path().path().display().to_string();
        let mut bytes = Vec::new();
        let read = reader.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes).await;
        read.map_err(|error| Diagnostic::about(&name, error.to_string()))?;
        let document = self.document(Source::from_bytes(&name, bytes)?, context).await?;
        let brain = Brain::compile(&document, &self.registry)?;
        if !brain.warnings().is_empty() {
            log::warn!("{}", brain.warnings());
        }
        Ok(BrainAsset(brain))
    }

    fn extensions(&self) -> &[&str] {
        &["brain.json"]
    }
}

impl BrainLoader {
    /// The engine asks for includes without waiting, so it is run again after each one that had yet to be read.
    async fn document(&self, main: Source, context: &mut LoadContext<'_>) -> Result<Document, Diagnostics> {
        let mut files = HashMap::new();
        loop {
            let mut wanted: Option<PathBuf> = None;
            let document = Document::with_includes(main.clone(), &self.registry, &mut |path| {
                files.get(path).cloned().unwrap_or_else(|| {
                    wanted = Some(path.to_owned());
                    Err(Diagnostics::default())
                })
            });
            let Some(path) = wanted else { return document };
            let included = read(&path, context).await;
            files.insert(path, included);
        }
    }
}

async fn read(path: &Path, context: &mut LoadContext<'_>) -> Result<Source, Diagnostics> {
    let name = path.display().to_string();
    let asset = AssetPath::from_path_buf(path.to_owned()).with_source(context.path().source().clone_owned());
    if asset.is_unapproved() {
        return Err(Diagnostic::about(name, "it lies outside the assets").into());
    }
    let bytes = context.read_asset_bytes(asset).await.map_err(|error| Diagnostic::about(&name, error.to_string()))?;
    Source::from_bytes(&name, bytes)
}
