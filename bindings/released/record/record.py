"""Records a release's API as programs that use all of it: record.py CHECKOUT NAME, as in `record.py ../.. v0_2`.

Run it once for each release, and add NAME to src/lib.rs. It reads rustdoc's JSON, which is unstable, as Rust 1.95
writes it. What it writes needs only a stable compiler.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from c_program import c_program
from rust_program import rust_program
from rust_syntax import Json

HEADING = "// What a release offered, written by record/record.py. Do not edit.\n"


def documented(checkout: Path) -> list[Json]:
    """rustdoc's description of each published crate."""
    crates = [*sorted(folder.name for folder in (checkout / "crates").iterdir()), "arbitree-bevy"]
    target = Path(os.environ.get("CARGO_TARGET_DIR", checkout / "bindings/target")).resolve()
    # Cargo documents a crate of another workspace only if it is also given a member that depends on it.
    packages = [f"-p{name}" for name in [*crates, "arbitree-python"]]
    with TemporaryDirectory() as folder:
        # Cargo itself must not see RUSTC_BOOTSTRAP, or it would build every dependency again.
        rustdoc = Path(folder, "rustdoc")
        rustdoc.write_text('#!/bin/sh\nRUSTC_BOOTSTRAP=1 exec rustdoc "$@"\n')
        rustdoc.chmod(0o755)
        flags = "-Zunstable-options --output-format=json --document-hidden-items"
        settings = os.environ | {"RUSTDOC": str(rustdoc), "RUSTDOCFLAGS": flags, "ARBITREE_LAB_PAGE": "skip"}
        command = ["cargo", "doc", "--no-deps", "--lib", "--features=arbitree/parallel", *packages]
        subprocess.run(command, cwd=checkout / "bindings", env=settings, check=True)
    return [json.loads((target / "doc" / f"{name.replace('-', '_')}.json").read_bytes()) for name in crates]


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    checkout, stem = Path(sys.argv[1]), Path(__file__).parents[1] / "src" / sys.argv[2]
    header = (checkout / "bindings/c/include/arbitree.h").read_text("utf-8")
    for suffix, lines in [(".c", c_program(header)), (".rs", rust_program(documented(checkout)))]:
        stem.with_suffix(suffix).write_text(HEADING + "".join(f"{line}\n" for line in lines), "utf-8")
