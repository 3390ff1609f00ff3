# Every query of the Moving AI benchmarks must have its optimal length. The files are not part of the project.
maps=../shared/movingai
if [ -d "$maps" ]; then
  for map in "$maps"/*.map; do
    printf '%s: ' "$(basename "$map")"
    target/debug/arbitree path "$map" --scen "$map.scen" --check
  done
else
  echo "skipped: $maps is not there"
fi
