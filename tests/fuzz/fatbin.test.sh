source "$HERE/fuzz.sh"
echo code >code
"$LLVM_BIN/clang-offload-bundler" --type=o --output=seeds/bundle --input={/dev/null,code} \
    --targets=host-x86_64-unknown-linux-gnu,hipv4-amdgcn-amd-amdhsa--gfx942
echo 'int _x;' | gcc -c -x c - -o plain.o
objcopy --add-section .nv_fatbin=seeds/bundle plain.o seeds/an-object-with-a-long-name.o
ar cr seeds/host.a seeds/an-object-with-a-long-name.o
printf '"%s"\n' 'carmine\x00\x01\x00\x00\x00' hipv4-nvptx64-nvidia-cuda--{compute,ptx}_86 >>words
fuzz 10000 2048 "$SOURCE"/support/{fatbin,gpu,host_file}.c -lelf
