# What the fuzz tests share. Each fills seeds/, and perhaps the dictionary `words`, then calls fuzz.
mkdir seeds
echo '"\x00"' >words

# fuzz RUNS LONGEST-INPUT SOURCE-OR-FLAG...: builds the test's target under ASan and UBSan, and
# gives it a short seeded run, or one of FUZZ_SECONDS.
fuzz() {
    local limit=-runs=$1 longest=$2 build=()
    shift 2
    [[ $(ls seeds) && -z $(find seeds -empty) ]]
    [[ -z ${FUZZ_SECONDS-} ]] || limit=-max_total_time=$FUZZ_SECONDS build=(-O1)
    "$LLVM_BIN/clang" -g1 "${build[@]}" -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
        -D_GNU_SOURCE -I"$SOURCE" -I"$BUILD/generated" "$HERE/entry.c" "${0%.test.sh}.c" \
        "$SOURCE"/support/{arena,diag,file}.c "$@" -o fuzzer
    time ./fuzzer -seed=1 "$limit" -max_len="$longest" -timeout=120 -dict=words \
        -artifact_prefix="$BUILD/fuzz-" seeds 2>log || { tail -n 60 log && false; }
    tail -n 2 log
}
