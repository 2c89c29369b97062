# The manual's links lead somewhere, the README lists every page, and variables.md and the code
# name the same variables.
cd "$SOURCE"
set +x
complain() { echo "$*" >&2 && false; }
anchors() { sed -n 's/^#\+ //p' "$1" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-'; }

for page in README.md docs/*.md; do
    [[ $page == README.md ]] || grep -qF "($page)" README.md || complain "the README lacks $page"
    for link in $(grep -oP '\]\(\K[\w./#-]+(?=\))' "$page" || true); do
        file=${link%#*}
        [[ $file ]] && file=$(dirname "$page")/$file || file=$page
        [[ -e $file ]] || complain "$page: $link does not exist"
        [[ $link != *#* ]] || grep -qx -- "${link#*#}" <(anchors "$file") || complain "$page: no heading for $link"
    done
done

variable='(CARMINE|CUDA|NVCC|ROCM)_(?!SANITIZER_)[A-Z_]+'
diff <(grep -rohP --include='*.[ch]' "\"\\K$variable(?=\")" \
    codegen driver emulator frontend libraries runtime support tools | sort -u) \
    <(grep -oP "\`\\K$variable" docs/variables.md | sort -u)
