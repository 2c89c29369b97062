# What options do to the commands of the plan.
source "$HERE/plan.sh"
device_options() {
    plan -c a.cu "${@:2}"
    same "$(sed -n 's/.*frontend device.*--host-compiler=gcc *\(.*\) *-- .*/\1/p' plan | xargs)" "$1"
}

device_options ""
device_options "--ftz --approximate-divide --approximate-root --fast-math" --use_fast_math
device_options "--approximate-root --fast-math" -ftz=false -prec-div=true --use_fast_math
device_options "--approximate-divide --no-fma" -prec-div=false -fmad=false
device_options "--debug" -G -lineinfo
device_options "--lineinfo" -G -dopt on
device_options "--max-registers=32" -maxrregcount 32
device_options "--no-fma --max-registers=40" -Xptxas -O3,--maxrregcount=40,--fmad,false
device_options "--native-warp" --warp-size=64
plan -c a.cu -Xptxas -v
has 'compile .*--resource-usage'
plan -c a.cu -dlto --default-stream per-thread
has 'device .*--rdc .*-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1 .*-D__CUDACC_RDC__'

# Every option that --help lists is read, and is refused exactly when --help says so.
nvcc --help | awk '/^  -/ {names = $0; getline; print names "\t" $1}' >rows
(($(wc -l <rows) > 150))
set +x
while IFS=$'\t' read -r names verdict; do
    echo "$names"
    read -ra words <<<"${names//, / }"
    value=()
    [[ ${words[-1]} == -* ]] || value=("${words[-1]%%[|,]*}")
    for name in "${words[@]}"; do
        [[ $name == -* ]] || continue
        nvcc --dryrun a.cu "$name" "${value[@]}" >/dev/null 2>plan || same $? 1
        lacks 'Unknown option|argument expected'
        if [[ $verdict == Refused. ]]; then has 'is not supported'; else lacks 'is not supported'; fi
    done
done <rows
set -x

# Clang's flags need no -Xcompiler, and those that GCC lacks do not reach it.
plan a.cu b.cpp -fPIC -Wall -Os -ferror-limit=0 -Wl,-z,now
has 'frontend host .* -fPIC -Wall -ferror-limit=0 -Os '
has '\$ gcc -c .* -fPIC -Wall -Os '
has '\$ g\+\+ -fPIC -Wall -Os -Wl,-z,now '
plan a.cpp -forward-unknown-to-host-linker --odd
has '\$ g\+\+ --odd'
lacks 'gcc -c.*--odd'

# The linker is the C++ twin of the host compiler. A wrapper stays as it is.
mkdir tools
touch tools/{gcc,g++,x-gcc-9,x-g++-9,mpicxx,lone-gcc}
chmod +x tools/*
links_with() { plan a.cpp -ccbin "$1" && has "^#\\$ \"?$2\"? .*$3.*--end-group"; }
links_with "$PWD/tools" "$PWD/tools/g\+\+" ""
links_with tools/x-gcc-9 'tools/x-g\+\+-9' ""
links_with tools/mpicxx tools/mpicxx ""
links_with tools/lone-gcc tools/lone-gcc '-lstdc\+\+'

# NVIDIA's folders, where a Makefile names them, come after the toolkit's.
mkdir -p cuda/include/crt
touch cuda/include/{crt/host_runtime.h,fatbinary_section.h}
plan a.cpp -Icuda/include -Imine -Lcuda/lib64 -lcudart
has " -Imine -I$TOOLKIT/include .*-idirafter cuda/include "
has " -L$TOOLKIT/lib64 -Lcuda/lib64 -lcudart .*-rpath -Xlinker $TOOLKIT/lib64 "

plan -ptx a.cu b.cpp --relaxed-constexpr --cudafe-options=--display_error_number
has 'device a.cu .*-D__CUDACC_RELAXED_CONSTEXPR__'
lacks b.cpp

touch k.ptx
plan k.ptx -arch=gfx942
has 'compile k.ptx --gpu=gfx942'
has 'move .* k.fatbin$'

touch a.cu
echo '--options-file two' >one
echo '-optf ./one' >two
rejects "'./one' includes itself" -optf one a.cu
rejects "Unknown option '--bogus'" --bogus a.cu
rejects "Cannot read 'missing.cu': No such file" missing.cu
rejects "wrote no output" .c -Xcompiler --version
[[ $(not nvcc .c -Xcompiler "-dumpfullversion -dumpversion") == "$(gcc -dumpfullversion)" ]]
not nvcc -c missing.cpp 2>plan
has 'missing.cpp: No such file'
rejects "expected a number" -maxrregcount=many a.cu
rejects "Value '32' is not defined" -m32 a.cu
rejects "'-ptx' cannot take 'one'" -ptx -x c++ one
rejects "would overwrite an input" -c a.cu -o ./a.cu
