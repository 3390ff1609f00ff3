#!/bin/bash
# The served bot must beat Robocode's own robots, and a mistyped name must fail. Its sources compile with all lints on.
.ci/need robocode default-jdk-headless libandroid-json-java
source .ci/serving
serve bindings/robocode/duelist.json

battle() {
    timeout 120 bindings/robocode/battle --url "$url" "$@" 2>target/robocode.log
}

for goal in sample.Crazy:60 sample.TrackFire:85 sample.Tracker:85; do
    results=$(battle --rounds 20 "${goal%:*}") || { cat target/robocode.log; exit 1; }
    echo "$results"
    share=$(sed -n 's/.*arbitree\.Bot.*(\([0-9]*\)%).*/\1/p' <<<"$results")
    test "$share" -ge "${goal#*:}"
done

for mistake in "sample.Crazy sample.Typo" "--brain Typo sample.Crazy"; do
    if battle $mistake; then echo "battle $mistake did not fail"; exit 1; fi
    grep '^error: .*Typo' target/robocode.log
done
