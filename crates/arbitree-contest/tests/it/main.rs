//! Contests through the library. The command line's tests cover folders, files and exit statuses.

mod champion;
mod compare;
mod jobs;
mod own_score;
mod search;
mod support;
mod tournament;
