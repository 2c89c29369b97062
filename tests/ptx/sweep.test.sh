# Each arithmetic, conversion and memory form gives the results that were recorded on an H200.
for gpu in $GPUS; do
    CUDA_CACHE_DISABLE=1 CARMINE_EMULATE=$gpu "$BUILD/tests/ptx/ptx-sweep" <"$HERE/forms/results.txt" |
        diff "$HERE/forms/results.txt" -
done
