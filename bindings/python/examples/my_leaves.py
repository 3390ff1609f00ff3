from arbitree import Arbiter, Ballot, Leaf, Tick


class Zigzag(Leaf):
    """Drives on, and turns the other way every `seconds`."""

    def __init__(self) -> None:
        self.side = 1.0
        self.elapsed = 0.0

    def tick(self, tick: Tick, seconds: float = 1.0) -> None:
        self.elapsed += tick.dt
        if self.elapsed >= seconds or tick["bumped"]:
            self.side, self.elapsed = -self.side, 0.0
        tick.vote(drive=1, turn=0.5 * self.side, turret=1, priority=0.3)


class Loudest(Arbiter):
    """Takes each motor from the child with the highest priority that sets it."""

    def choose(self, tick: Tick, ballots: list[Ballot]) -> None:
        for ballot in sorted(ballots, key=lambda ballot: ballot.priority):
            tick.take(ballot)
