//! Grid pathfinding and steering for game agents.
