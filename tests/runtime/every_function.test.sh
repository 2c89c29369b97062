# Some test calls every function that the coverage page counts.
grep -rhoE '\bcu(da)?[A-Z][A-Za-z0-9]*' --include='*.cu' --include='*.[ch]' "$SOURCE/tests" | LC_ALL=C sort -u >tested
"$SOURCE/runtime/coverage" "$TOOLKIT" defined | LC_ALL=C comm -23 - tested | diff /dev/null -
