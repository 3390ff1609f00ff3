//! Watch, debug and edit arbitree brains in a browser.
