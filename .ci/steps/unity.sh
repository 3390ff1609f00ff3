#!/bin/bash
# Compiles the Unity package and its samples against a stand-in for UnityEngine, and runs them against the real server.
.ci/need mono-mcs libmono-system-net-http4.0-cil libnewtonsoft-json5.0-cil
source .ci/serving
package=bindings/unity

# Unity ignores a file of an installed package that has no .meta beside it.
find "$package" -mindepth 1 -name '*~' -prune -o ! -name '*.meta' -print | while read -r file; do
    test -f "$file.meta" || { echo "$file has no .meta"; exit 1; }
done

serve --token test hunter "$package"/Tests~/*.json "$package/Samples~/Guard/guard.json" bindings/parity/*.json bindings/examples/*.json
cd "$package"
# Without its two files for Unity, the package is a client for any .NET program.
mcs @Tests~/mcs.rsp -target:library -out:../../target/plain-client.dll $(grep -L 'using UnityEngine' Runtime/*.cs)
mcs @Tests~/mcs.rsp -define:UNITY_5_3_OR_NEWER -recurse:'*.cs' -main:Arbitree.Tests.HttpTests -out:../../target/unity-http-tests.exe
timeout 120 mono ../../target/unity-http-tests.exe "$url" test
