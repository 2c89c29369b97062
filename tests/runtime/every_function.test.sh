# Some test calls every function that the coverage page counts. A `//` comment is no call.
find "$SOURCE/tests" \( -name '*.cu' -o -name '*.[ch]' \) -exec sed 's|//.*||' {} + |
    grep -oE '\bcu(da)?[A-Z][A-Za-z0-9]*' | LC_ALL=C sort -u >tested
"$SOURCE/runtime/coverage" "$TOOLKIT" defined | LC_ALL=C comm -23 - tested | diff /dev/null -
