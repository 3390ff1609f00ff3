#!/bin/bash
# Compiles the Unity package and its sample against a stand-in for UnityEngine, and runs them against the real server.
.ci/need mono-mcs libmono-system-net-http4.0-cil libnewtonsoft-json5.0-cil
source .ci/serving
package=bindings/unity

# Unity ignores a file of an installed package that has no .meta beside it.
find "$package" -mindepth 1 -name '*~' -prune -o ! -name '*.meta' -print | while read -r file; do
    test -f "$file.meta" || { echo "$file has no .meta"; exit 1; }
done

mcs -warn:4 -warnaserror -main:Arbitree.Tests.HttpTests -out:target/unity-http-tests.exe \
    -r:System.Net.Http -r:/usr/lib/cli/Newtonsoft.Json-5.0/Newtonsoft.Json.dll \
    "$package"/Runtime/*.cs "$package"/Samples~/Guard/*.cs "$package"/Tests~/*.cs
serve "$package/Tests~/courier.json" "$package/Samples~/Guard/guard.json" bindings/parity/brain.json
cd "$package"
timeout 120 mono ../../target/unity-http-tests.exe "$url"
