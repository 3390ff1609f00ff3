//! Edits the text of arbitree brain files, keeping comments and layout.
