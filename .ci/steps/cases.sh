# The format's case files, where a shared folder lies beside the checkout. The engine's tests hold a copy.
if [ -d ../shared/cases ]; then
  target/debug/arbitree test ../shared/cases
else
  echo "skipped: there is no ../shared/cases"
fi
