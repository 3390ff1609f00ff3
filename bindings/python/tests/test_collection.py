"""Cycles that pass through the engine are freed, and nothing that is in use is."""

import contextlib
import copy
import gc
import weakref

import pytest

import arbitree

KEEPING = {"format": 1, "root": {"type": "keep"}}
BOARDS = {"boards": {"squad": {"memory": {"alarm": False}}}}
IDLE = {"format": 1, "root": {"type": "wait"}}


class Body:
    pass


def ticked(agent):
    agent.tick(0.1)
    return agent


def migrated(agent, brain):
    agent.migrate(brain)
    return agent


def joined(brain, size):
    crowd = brain.crowd(size)
    brain.board("squad").join(crowd)
    return crowd


def stepped(match):
    with contextlib.suppress(arbitree.LeafError):
        match.step()
    return match


HOLDERS = {
    "brain": lambda leaves: arbitree.load(KEEPING, leaves=leaves),
    "agent": lambda leaves: ticked(arbitree.load(KEEPING, leaves=leaves).spawn()),
    "copy": lambda leaves: copy.copy(HOLDERS["agent"](leaves)),
    "migrated": lambda leaves: migrated(HOLDERS["agent"](leaves), arbitree.load(IDLE, leaves=leaves)),
    "crowd": lambda leaves: ticked(arbitree.load(KEEPING, leaves=leaves).crowd(3)),
    "crowd on a board": lambda leaves: ticked(joined(arbitree.load(KEEPING | BOARDS, leaves=leaves), 3)),
    "match": lambda leaves: stepped(arbitree.Match([KEEPING, "target"], leaves=leaves)),
    "match of a brain": lambda leaves: stepped(arbitree.Match([arbitree.load(KEEPING, leaves=leaves), "target"])),
}


def cycle(holder, fails=False):
    """A body that is reached again through the leaf's class, its instance and its exception."""
    body = Body()
    body.calls = 0

    class Keep(arbitree.Leaf):
        def tick(self, tick):
            # A migration stores attributes, and a function cannot be stored.
            self.body = None if holder == "migrated" else lambda: body
            body.calls += 1
            if fails:
                raise ValueError(body)

        def halt(self, context):
            body.calls += 1

    body.holder = HOLDERS[holder]([Keep])
    return body


@pytest.mark.parametrize(("holder", "fails"), [*((holder, False) for holder in HOLDERS), ("match", True)])
def test_a_cycle_is_freed(holder, fails):
    watcher = weakref.ref(cycle(holder, fails))
    gc.collect()
    assert watcher() is None


@pytest.mark.parametrize("holder", [holder for holder in HOLDERS if holder != "brain"])
def test_a_cycle_that_is_in_use_stays_whole(holder):
    body = cycle(holder)
    kept, watcher, calls = body.holder, weakref.ref(body), body.calls
    del body
    gc.collect()
    kept.step() if isinstance(kept, arbitree.Match) else kept.tick(0.1)
    assert watcher().calls > calls


def test_a_leaf_that_keeps_its_context_is_freed():
    class Keep(arbitree.Leaf):
        def tick(self, tick):
            self.body = tick.context

    brain, body = arbitree.load(KEEPING, leaves=[Keep]), Body()
    body.agent = ticked(brain.spawn(context=body))
    watcher = weakref.ref(body)
    del body
    gc.collect()
    assert watcher() is None
