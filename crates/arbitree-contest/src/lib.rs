//! Tournaments, comparisons, tuning and evolution of arbitree brains.
