//! Tuning in a game of one's own.

use std::ops::Range;

use arbitree::{Document, Json, Source};
use arbitree_worlds::Worlds;

use super::{TuneOptions, TunedParam, Tuning, choose, own_files, search, with_values};
use crate::error::Result;
use crate::field::TRAINING_OFFSET;
use crate::measure::Pairs;
use crate::score::{self, Standalone};
use crate::stats::Moments;
use crate::{Measure, Progress, Scorer};

/// Like [`tune`](crate::tune()), with the episodes of a [`Scorer`] in place of matches. `worlds` only finds and reads
/// the brain, which needs no world. `options.field` must be left as it is.
pub fn tune_by_score(
    worlds: &Worlds,
    brain: &str,
    options: &TuneOptions,
    scorer: &dyn Scorer,
    progress: &mut dyn FnMut(Progress),
) -> Result<Tuning> {
    options.check()?;
    score::check_no_field(&options.field)?;
    let document = worlds.document(brain)?;
    let original = Standalone::new(&document)?;
    let params = choose(brain, ranged_params(&document, &original.source)?, &options.params)?;
    let source = original.source.clone();
    let variant = |params: &[TunedParam]| {
        let values: Vec<String> = params.iter().map(|param| format!("{} = {}", param.name, param.new)).collect();
        Ok(Standalone {
            source: Source::new(source.name(), with_values(source.text().to_owned(), params)?),
            label: format!("{} with {}", source.name(), values.join(", ")).into(),
        })
    };
    let train = |brains: &[Standalone], numbers: Range<usize>| {
        let mut means = vec![Moments::default(); brains.len()];
        score::play(scorer, brains, options.seed.wrapping_add(TRAINING_OFFSET), numbers, |_, scores| {
            means.iter_mut().zip(scores).for_each(|(mean, score)| mean.add(*score));
        })?;
        Ok(means.iter().map(|moments| moments.mean).collect())
    };
    let check = |tuned: Standalone| {
        let mut pairs = Pairs::default();
        let add = |_, scores: &[f64]| pairs.add([scores[0], scores[1]]);
        score::play(scorer, &[original, tuned], options.seed, 0..options.check, add)?;
        Ok(pairs.gain(Measure::Score))
    };
    search(&document, params, options, variant, train, check, progress)
}

/// They are read from the text, since a brain may use leaves that only its game can compile.
fn ranged_params(document: &Document, merged: &Source) -> Result<Vec<TunedParam>> {
    let own = document.sources().iter().zip(own_files(document)).filter(|(_, is_own)| *is_own);
    let own = own.map(|(source, _)| Ok(source.json()?)).collect::<Result<Vec<Json>>>()?;
    let is_own = |name: &str| own.iter().any(|file| file.get("params").and_then(|params| params.get(name)).is_some());
    let merged = merged.json()?.to_value();
    let declared = merged["params"].as_object().into_iter().flatten().filter(|(name, _)| is_own(name));
    let ranged = declared.filter_map(|(name, param)| {
        TunedParam::new(name, param["value"].as_f64()?, param["min"].as_f64()?, param["max"].as_f64()?)
    });
    Ok(ranged.collect())
}
