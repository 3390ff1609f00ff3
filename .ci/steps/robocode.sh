#!/bin/bash
# The served bot must take 60% of the score from two of Robocode's own robots. Its sources compile with all lints on.
.ci/need robocode default-jdk-headless libandroid-json-java
source .ci/serving
serve bindings/robocode/duelist.json

for opponent in sample.Crazy sample.Fire; do
    results=$(timeout 120 bindings/robocode/battle --url "$url" --rounds 20 "$opponent" 2>target/robocode.log) ||
        { cat target/robocode.log; exit 1; }
    echo "$results"
    share=$(sed -n 's/.*arbitree\.Bot.*(\([0-9]*\)%).*/\1/p' <<<"$results")
    test "$share" -ge 60
done
