# The coverage page is current.
"$SOURCE/runtime/coverage" "$TOOLKIT" | diff "$SOURCE/docs/runtime-coverage.md" -
