//! The arbitree command line.
