# No app executes over 2% more instructions than instruction-counts.tsv says. The counts are for
# Debian's ocml; a newer one gives lower ones.
"$HERE/count-instructions" "$TOOLKIT" | paste - "$HERE/instruction-counts.tsv" |
    awk '$1 != $4 || $2 != $5 || !($3 > 0 && $3 <= 1.02 * $6) { print; failed = 1 } END { exit failed }'
