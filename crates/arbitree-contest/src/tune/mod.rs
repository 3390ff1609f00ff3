//! Searches a brain's `params` for the values that play best.

mod by_score;
mod cma;

use std::ops::Range;
use std::path::{Path, PathBuf};

use arbitree::{Document, Param, files};
use arbitree_worlds::Worlds;
use serde::{Deserialize, Serialize};

pub use self::by_score::tune_by_score;
use self::cma::Search;
use crate::entrant::{Player, Submission};
use crate::error::{Error, Result, check_range};
use crate::field::Field;
use crate::stats::{generator, round_within};
use crate::stored::ReportFormat;
use crate::{FieldOptions, Gain, Progress, Runner, limits};

/// The search's first step, as a share of each param's range.
const FIRST_STEP: f64 = 0.25;

/// How to [`tune`].
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TuneOptions {
    /// Where and against whom.
    pub field: FieldOptions,
    /// The params to search. With none: each number in the brain's own file that has a `min` and a `max`.
    pub params: Vec<String>,
    /// Rounds of the search.
    pub generations: usize,
    /// Candidates in each generation.
    pub population: usize,
    /// Matches for each candidate. Each generation has new seeds.
    pub matches: usize,
    /// Matches, on seeds that it did not train on, for each of the old and the new brain.
    pub check: usize,
    /// Decides the search's chance and all its matches.
    pub seed: u64,
}

impl Default for TuneOptions {
    fn default() -> Self {
        let field = FieldOptions::default();
        Self { field, params: Vec::new(), generations: 25, population: 16, matches: 48, check: 1200, seed: 0 }
    }
}

impl TuneOptions {
    fn check(&self) -> Result<()> {
        check_range("generations", self.generations, 1..=limits::GENERATIONS)?;
        check_range("population", self.population, 4..=limits::POPULATION)?;
        check_range("matches", self.matches, 1..=limits::SEEDS)?;
        check_range("check", self.check, 30..=limits::SEEDS)
    }
}

/// What [`tune`] found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Tuning {
    format: ReportFormat,
    /// The params that were searched.
    pub params: Vec<TunedParam>,
    /// The new values beside the old, on seeds that it did not train on, with a 95% interval.
    pub check: Gain,
    /// Whether that whole interval lies above zero.
    pub improved: bool,
    /// The matches played in all.
    pub matches: usize,
    #[serde(skip)]
    document: Document,
    /// The brain's file, if it has one in our format.
    #[serde(skip)]
    file: Option<PathBuf>,
}

/// One param that was searched.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TunedParam {
    /// Its name.
    pub name: String,
    /// Its value before.
    pub old: f64,
    /// The value found.
    pub new: f64,
    /// The low end of its range.
    pub min: f64,
    /// The high end.
    pub max: f64,
}

impl TunedParam {
    fn of(param: &Param) -> Option<Self> {
        let (arbitree::Value::Number(old), Some(min), Some(max)) = (&param.value, param.min, param.max) else {
            return None;
        };
        Self::new(&param.name, *old, min, max)
    }

    fn new(name: &str, old: f64, min: f64, max: f64) -> Option<Self> {
        (min < max && (max - min).is_finite()).then(|| Self { name: name.to_owned(), old, new: old, min, max })
    }

    /// The search runs over all numbers, where 0 to 1 is the range and beyond it lie mirror images of it.
    fn at(&self, place: f64) -> f64 {
        let share = 1.0 - (1.0 - place.rem_euclid(2.0)).abs();
        round_within(self.min + share * (self.max - self.min), self.min, self.max)
    }
}

impl Tuning {
    /// Writes the brain with the new values, in place of any file at `path`.
    ///
    /// In the brain's own folder that is its file as it is now, of which every other byte stays. Anywhere else, and for
    /// a bundled or imported brain, what it includes is written into it.
    pub fn write(&self, path: &Path) -> Result<()> {
        let folder_of = |file: &Path| std::path::absolute(file).ok()?.parent()?.canonicalize().ok();
        let text = match self.file.as_deref().filter(|file| folder_of(file) == folder_of(path)) {
            Some(file) => String::from_utf8(files::read_limited(file, arbitree::limits::FILE_BYTES)?)
                .map_err(|error| Error::Refused(format!("{}: {error}", file.display())))?,
            None => arbitree_edit::merge_includes(&self.document).map_err(|error| Error::Refused(error.to_string()))?,
        };
        files::write_atomic(path, with_values(text, &self.params)?.as_bytes()).map_err(Error::at(path))
    }
}

fn with_values(text: String, params: &[TunedParam]) -> Result<String> {
    params.iter().try_fold(text, |text, param| {
        arbitree_edit::set_param(&text, &param.name, &arbitree::Value::Number(param.new).to_json())
            .map_err(|error| Error::Refused(format!("cannot set `{}` to {}: {error}", param.name, param.new)))
    })
}

/// Searches the params of a brain, given by path or name, within their ranges. It writes no file.
pub fn tune(
    worlds: &Worlds,
    brain: &str,
    options: &TuneOptions,
    runner: &dyn Runner,
    progress: &mut dyn FnMut(Progress),
) -> Result<Tuning> {
    options.check()?;
    let submission = Submission::named(worlds, brain);
    let field = Field::new(worlds, &options.field, submission.world())?;
    let Ok([original]) = <[Player; 1]>::try_from(field.admit(worlds, submission)?.players) else {
        return Err(Error::Options("one brain is tuned at a time, and not a team".into()));
    };
    let document = original.brain.document();
    let own = own_files(document);
    let ranged = original.brain.params().iter().filter(|param| own[param.file]).filter_map(TunedParam::of);
    let params = choose(original.brain.name(), ranged.collect(), &options.params)?;
    let variant = |params: &[TunedParam]| {
        let document =
            params.iter().fold(document.clone(), |document, param| document.with_param(&param.name, param.new));
        Ok(Player { spec: original.spec.clone(), brain: worlds.compile_for(field.world(), &document)? })
    };
    let train = |brains: &[Player], numbers: Range<usize>| {
        Ok(field.train(runner, brains, options.seed, numbers)?.iter().map(|fitness| fitness.merit).collect())
    };
    let check = |tuned: Player| field.check(runner, &[original.clone(), tuned], options.seed, options.check);
    search(document, params, options, variant, train, check, progress)
}

/// `variant` makes a brain with the params' new values, `train` gives the merits of such brains on the training seeds
/// of these numbers, and `check` measures one against the original.
fn search<B>(
    document: &Document,
    params: Vec<TunedParam>,
    options: &TuneOptions,
    variant: impl Fn(&[TunedParam]) -> Result<B>,
    train: impl Fn(&[B], Range<usize>) -> Result<Vec<f64>>,
    check: impl FnOnce(B) -> Result<Gain>,
    progress: &mut dyn FnMut(Progress),
) -> Result<Tuning> {
    let at = |point: &[f64]| -> Vec<TunedParam> {
        params.iter().zip(point).map(|(param, place)| TunedParam { new: param.at(*place), ..param.clone() }).collect()
    };
    let start = params.iter().map(|param| (param.old - param.min) / (param.max - param.min)).collect();
    let mut search = Search::new(start, FIRST_STEP, options.population);
    for generation in 0..options.generations {
        let candidates = search.ask(&mut generator(options.seed, generation));
        let brains = candidates.iter().map(|candidate| variant(&at(&candidate.point))).collect::<Result<Vec<_>>>()?;
        let first = generation * options.matches;
        search.tell(&candidates, &train(&brains, first..first + options.matches)?);
        progress(Progress { done: generation + 1, total: options.generations });
    }

    // The mean has averaged out the luck that makes any one candidate look best.
    let params = at(&search.mean);
    let check = check(variant(&params)?)?;
    let file = PathBuf::from(document.sources()[0].name());
    Ok(Tuning {
        format: ReportFormat,
        file: (file.is_file() && !document.imported()).then_some(file),
        document: document.clone(),
        params,
        check,
        improved: check.low > 0.0,
        matches: options.generations * options.population * options.matches + 2 * options.check,
    })
}

/// For each of a brain's files, whether its params are tuned: those of included files are shared, and stay.
fn own_files(document: &Document) -> Vec<bool> {
    (0..document.sources().len()).map(|file| file == 0 || arbitree_edit::is_inherited(document, file)).collect()
}

/// Those of a brain's params that are named, or else all.
fn choose(brain: &str, mut params: Vec<TunedParam>, names: &[String]) -> Result<Vec<TunedParam>> {
    const NEEDED: &str = r#"a number with a range in the brain's own file or one that it extends, such as "range": { "value": 12, "min": 4, "max": 30 }"#;
    if let Some(name) = names.iter().find(|name| !params.iter().any(|param| param.name == **name)) {
        let nearest = arbitree::nearest(name, params.iter().map(|param| param.name.as_str()));
        let help = nearest.map_or(format!("it must be {NEEDED}"), |nearest| format!("did you mean `{nearest}`?"));
        return Err(Error::Refused(format!("`{name}` is no param that can be tuned: {help}")));
    }
    params.retain(|param| names.is_empty() || names.contains(&param.name));
    match params.len() {
        0 => Err(Error::Refused(format!("`{brain}` has nothing to tune: its `params` need {NEEDED}"))),
        count if count > limits::PARAMS => {
            Err(Error::Refused(format!("at most {} params are tuned at once", limits::PARAMS)))
        }
        _ => Ok(params),
    }
}
