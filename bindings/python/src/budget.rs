//! Budgets of work and memory.

use arbitree::Budget;
use arbitree_worlds::Worlds;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// For a game's own agent, which may live for ever. What is left out is generous.
pub(crate) fn of_parts(tick_work: Option<u64>, total_work: Option<u64>, memory: Option<u64>) -> Budget {
    let mut budget = Budget::GENEROUS.endless();
    budget.tick_work = tick_work.unwrap_or(budget.tick_work);
    budget.total_work = total_work.unwrap_or(budget.total_work);
    budget.memory = memory.unwrap_or(budget.memory);
    budget
}

/// Multiplies the budget of the agents in matches, as `--budget` does. Infinity takes it away.
pub(crate) fn scaled(mut worlds: Worlds, factor: f64) -> PyResult<Worlds> {
    if factor.is_nan() || factor <= 0.0 {
        return Err(PyValueError::new_err(format!("`budget` must be above zero, not {factor}")));
    }
    worlds.set_budget(worlds.budget().filter(|_| factor.is_finite()).map(|budget| budget.times(factor)));
    Ok(worlds)
}
