//! Serves arbitree brains over HTTP.
