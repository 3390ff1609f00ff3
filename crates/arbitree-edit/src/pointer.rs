//! JSON pointers (RFC 6901).

use std::fmt;

use crate::error::{EditError, refuse};

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Pointer(Vec<String>);

impl Pointer {
    pub fn parse(text: &str) -> Result<Pointer, EditError> {
        if !text.is_empty() && !text.starts_with('/') {
            return refuse(format!("`{text}` is not a JSON pointer: it must start with `/`"));
        }
        Ok(Pointer(text.split('/').skip(1).map(|step| step.replace("~1", "/").replace("~0", "~")).collect()))
    }

    pub fn steps(&self) -> Vec<&str> {
        self.0.iter().map(String::as_str).collect()
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn join(&self, step: impl ToString) -> Pointer {
        let mut longer = self.clone();
        longer.0.push(step.to_string());
        longer
    }

    pub fn prefix(&self, length: usize) -> Pointer {
        Pointer(self.0.iter().take(length).cloned().collect())
    }

    pub fn parent(&self) -> Pointer {
        self.prefix(self.len().saturating_sub(1))
    }

    /// The key or index that this ends with; empty for the whole file.
    pub fn last(&self) -> &str {
        self.0.last().map_or("", String::as_str)
    }

    pub fn starts_with(&self, other: &Pointer) -> bool {
        self.0.starts_with(&other.0)
    }

    /// The same place once `removed`, an item of an array, has gone and those after it have moved up.
    pub fn after_removing(&self, removed: &Pointer) -> Pointer {
        let mut shifted = self.clone();
        if self.starts_with(&removed.parent())
            && let Some(step) = shifted.0.get_mut(removed.len() - 1)
            && let (Ok(own), Ok(gone)) = (step.parse::<usize>(), removed.last().parse::<usize>())
            && own > gone
        {
            *step = (own - 1).to_string();
        }
        shifted
    }
}

impl fmt::Display for Pointer {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|step| write!(formatter, "/{}", step.replace('~', "~0").replace('/', "~1")))
    }
}
