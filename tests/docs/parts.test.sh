# No part includes a file that the table in architecture.md does not allow it.
cd "$SOURCE"
set +x
table=$(grep -P '^\| `\w+/` \|' docs/architecture.md)
parts=$(cut -d'`' -f2 <<<"$table")
[[ $parts == *runtime/* ]]

while IFS='|' read -r _ part _ _ allowed _; do
    part=${part//[\` ]/}
    for other in $parts tests/; do
        [[ $other == "$part" || $other == support/ || $allowed == *"\`$other\`"* ]] && continue
        if grep -rnE "# *include *[\"<](\.\./)*$other" "$part"; then
            echo "$part may not include $other" >&2
            exit 1
        fi
    done
done <<<"$table"
