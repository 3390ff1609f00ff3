//! The brains and scenes that the lab can reach, by the names that the page uses for them.

use std::path::Path;

use arbitree::{Brain, Document, Registry, Source};
use arbitree_worlds::{Bundled, Worlds};

use crate::Refusal;
use crate::folder::{self, Folder};

/// A name is a path in the folder or, if no such file is there, a bundled name.
pub(crate) struct Shelf {
    pub folder: Folder,
    pub worlds: Worlds,
    pub bundled_brains: Vec<Bundled>,
    pub bundled_scenes: Vec<Bundled>,
}

impl Shelf {
    pub(crate) fn new(mut worlds: Worlds, path: &Path) -> Result<Self, Refusal> {
        let folder = Folder::open(path)?;
        worlds.confine(folder.root());
        let (bundled_brains, bundled_scenes) = (with_unique_names(worlds.brains()), with_unique_names(worlds.scenes()));
        Ok(Self { folder, worlds, bundled_brains, bundled_scenes })
    }

    pub(crate) fn registry(&self) -> &Registry {
        self.worlds.registry()
    }

    pub(crate) fn document(&self, name: &str) -> Result<Document, Refusal> {
        self.document_for(None, name)
    }

    fn document_for(&self, world: Option<&str>, name: &str) -> Result<Document, Refusal> {
        self.folder.resolve(name)?;
        match world {
            _ if self.folder.has(name) => self.draft(name, self.folder.read(name)?.text()),
            Some(world) => Ok(self.worlds.document_for(world, name)?),
            None => Ok(self.worlds.document(name)?),
        }
    }

    /// Text that has not been saved, read as if it lay at `name`.
    pub(crate) fn draft(&self, name: &str, text: &str) -> Result<Document, Refusal> {
        let mut read = |path: &Path| self.folder.read(&folder::name_of(path));
        Ok(Document::with_includes(Source::new(name, text), self.registry(), &mut read)?)
    }

    /// Compiles for a match in this world, or with none for whatever the brain itself names.
    pub(crate) fn compile(&self, world: Option<&str>, document: &Document) -> Result<Brain, Refusal> {
        Ok(match world {
            Some(world) => self.worlds.compile_for(world, document)?,
            None => Brain::compile(document, self.registry())?,
        })
    }

    pub(crate) fn brain_for(&self, world: Option<&str>, name: &str) -> Result<Brain, Refusal> {
        self.compile(world, &self.document_for(world, name)?)
    }

    /// The name that finds this file again.
    pub(crate) fn name_of(&self, source: &Source) -> String {
        let mut bundled = self.bundled_brains.iter().chain(&self.bundled_scenes);
        if let Some(found) = bundled.find(|bundled| bundled.source == *source) {
            return found.name.clone();
        }
        let path = Path::new(source.name());
        path.strip_prefix(self.folder.root()).map_or_else(|_| source.name().to_owned(), folder::name_of)
    }

    pub(crate) fn name_of_brain(&self, brain: &Brain) -> String {
        self.name_of(&brain.document().sources()[0])
    }
}

fn with_unique_names(all: Vec<Bundled>) -> Vec<Bundled> {
    let names: Vec<String> = all.iter().map(|one| one.name.clone()).collect();
    let qualify = |mut one: Bundled| {
        if names.iter().filter(|name| **name == one.name).count() > 1 {
            one.name = format!("{}/{}", one.world, one.name);
        }
        one
    };
    all.into_iter().map(qualify).collect()
}
