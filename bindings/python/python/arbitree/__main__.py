"""`python -m arbitree`."""

from ._cli import script

script()
