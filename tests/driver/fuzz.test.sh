# A short seeded run of fuzz.c under ASan and UBSan. FUZZ_SECONDS=600 makes it a long one.
cd "$SOURCE"
sources=(tests/driver/fuzz.c driver/{option*,architecture,plan*,steps,survey_inputs,report,text}.c
    support/{arena,capability_map,diag,fatbin,file,gpu,host_file,toolkit}.c)
"$LLVM_BIN/clang" -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -D_GNU_SOURCE \
    -I. -I"$BUILD/generated" "${sources[@]}" -lelf -o "$OLDPWD/fuzz"
cd "$OLDPWD"

mkdir seeds
printf '%s\n' o a.cu b.cpp c.ptx d.o -rdc=true -MD '-DA="1,2"' -Xptxas -v,-fmad=false >seeds/link
printf '%s\n' o a.cu -c -gencode 'arch=compute_86,code=[sm_86,gfx942:xnack-]' -arch=all >seeds/compile
printf 'm# two\r\ngfx1030 75\ngfx942:xnack+:sramecc-\n' >seeds/map
echo code >code
"$LLVM_BIN/clang-offload-bundler" --type=o --output=bundle --input={/dev/null,code} \
    --targets=host-x86_64-unknown-linux-gnu,hipv4-amdgcn-amd-amdhsa--gfx942
echo 'int _x;' | gcc -c -x c - -o plain.o
objcopy --add-section .nv_fatbin=bundle plain.o an-object-with-a-long-name.o
ar cr host.a an-object-with-a-long-name.o
{ printf f && cat bundle; } >seeds/fatbin
{ printf h && cat host.a; } >seeds/archive
nvcc --help | grep '^  -' | grep -oP '(?<= )-[^ ,]+' | sed 's/.*/"\\x0a&\\x0a"/' >words

limit=-runs=20000
[[ -z ${FUZZ_SECONDS-} ]] || limit=-max_total_time=$FUZZ_SECONDS
./fuzz -seed=1 "$limit" -max_len=2048 -dict=words seeds 2>log || { tail -n 40 log; false; }
tail -n 2 log
