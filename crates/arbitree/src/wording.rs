//! Small pieces of the messages that people read.

/// The candidate that `word` is most likely a slip for, if any is close.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Comparing is quadratic, and nobody mistypes a name this long.
    const LONGEST: usize = 100;
    let fold = |text: &str| text.to_lowercase().replace(['_', '-', ' '], "");
    let word = Some(word).filter(|word| word.len() <= LONGEST).map(fold)?;
    let allowed = word.chars().count().div_ceil(3);
    let distance = |candidate: &str| {
        let candidate = fold(candidate);
        let shares_start =
            word.len().min(candidate.len()) >= 3 && (candidate.starts_with(&word) || word.starts_with(&candidate));
        strsim::osa_distance(&word, &candidate).min(if shares_start { allowed } else { usize::MAX })
    };
    candidates
        .into_iter()
        .filter(|candidate| candidate.len() <= LONGEST)
        .map(|candidate| (distance(candidate), candidate))
        .filter(|(distance, _)| *distance <= allowed)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, candidate)| candidate)
}

/// Suggests the nearest candidate, or else lists them.
pub(crate) fn suggestion<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<String> {
    const LISTED: usize = 16;
    let candidates: Vec<&str> = candidates.into_iter().collect();
    if let Some(near) = nearest(word, candidates.iter().copied()) {
        return Some(format!("did you mean `{near}`?"));
    }
    let listed: Vec<String> = candidates.iter().take(LISTED).map(|name| format!("`{}`", brief(name))).collect();
    let more = if candidates.len() > LISTED { ", …" } else { "" };
    (!listed.is_empty()).then(|| format!("choose from {}{more}", listed.join(", ")))
}

/// The start of a text that may be long.
pub(crate) fn brief(text: &str) -> String {
    match text.char_indices().nth(80) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

pub(crate) fn number(value: f64) -> String {
    match value.abs() {
        0.0 => "0".to_owned(),
        0.001..1e12 => ((value * 1e4).round() / 1e4).to_string(),
        _ => format!("{value:.3e}"),
    }
}
