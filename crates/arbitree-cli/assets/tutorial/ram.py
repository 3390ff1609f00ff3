"""One more tank leaf. Use it with `python -m arbitree COMMAND ... --leaves ram.py`."""

import math

from arbitree import Leaf, Status, Tick


class Ram(Leaf):
    """Drives at the enemy. Fails if none is near."""

    def tick(self, tick: Tick, within: float = 15.0) -> Status:
        if not tick["enemy.visible"] or tick["enemy.distance"] >= within:
            return Status.FAILURE
        (x, y), (enemy_x, enemy_y) = tick["position"], tick["enemy.position"]
        off_course = math.remainder(math.atan2(enemy_y - y, enemy_x - x) - tick["heading"], math.tau)
        tick.vote(drive=1, turn=10 * off_course, priority=0.9)
        return Status.RUNNING
