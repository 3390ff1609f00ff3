#!/bin/bash
# Installs the Python package as a user would, but in the dev profile, and lints and tests it.
export CARGO_TARGET_DIR="$PWD/target"
python3 -m venv "$CARGO_TARGET_DIR/python"
source "$CARGO_TARGET_DIR/python/bin/activate"
cd bindings/python

pip install --quiet --upgrade pip
MATURIN_PEP517_ARGS="--profile dev" pip install --quiet --group dev ".[rl,dask]"
sources=(. ../released/record ../../crates/arbitree-cli/assets/tutorial ../../fuzz/seed.py)
ruff format --config pyproject.toml --check "${sources[@]}"
ruff check --config pyproject.toml "${sources[@]}"
mypy python examples/hunter_loop.py examples/colony ../released/record
python -m mypy.stubtest --mypy-config-file pyproject.toml arbitree._native
pytest --quiet
python benchmarks/guard.py --quick
