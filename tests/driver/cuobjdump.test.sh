# cuobjdump lists, shows and extracts the device code of each kind of file.
cp "$SOURCE/examples/assembly/mix.cu" .
nvcc -arch=sm_86 -c mix.cu -Xcompiler -fPIC
nvcc mix.o -o program
nvcc -shared mix.o -o library.so
nvcc -lib mix.o -o archive.a

for file in mix.o program library.so archive.a; do
    diff - <(cuobjdump -lelf -lptx $file) <<END
ELF file    1: ${file%.*}.1.gfx1030.cubin
ELF file    2: ${file%.*}.2.gfx942.cubin
PTX file    1: ${file%.*}.1.sm_86.ptx
END
done

cuobjdump -sass -arch gfx942 -fun _Z3mixPj program >text
grep v_xor_b32 text
not grep gfx1030 text
cuobjdump -ptx program | grep 'define .*ptx_kernel .*@_Z3mixPj'
cuobjdump -res-usage program | grep -c 'REG:[1-9].* SHARED:0 ' | grep -x 2
cuobjdump -elf -symbols program | grep '_Z3mixPj.kd'

# What is extracted is a code object that LLVM's tools read, and portable code that nvcc reads.
cuobjdump -xelf gfx942 -xptx all program
[[ ! -e program.1.gfx1030.cubin ]]
"$LLVM_BIN/llvm-readelf" -h program.2.gfx942.cubin | grep 'Flags:.*gfx942'
nvcc -cubin -arch=gfx942 program.1.sm_86.ptx -o again.cubin
cmp again.cubin program.2.gfx942.cubin

refuses() { not cuobjdump "${@:2}" 2>&1 | grep -F "$1"; }
refuses "nothing in 'program' has such a name" -xelf gfx900 program
refuses "'mix.cu' does not contain device code" -lelf mix.cu
refuses "cannot read 'missing': No such file" -lelf missing
refuses "'--bogus'" --bogus program
nvcc -fatbin mix.cu
truncate -s 5000 mix.fatbin
refuses 'an entry lies beyond its end' -lelf mix.fatbin

# A reader that stops early gets no complaint.
{ env --default-signal=PIPE cuobjdump -sass program 2>errors || true; } | head -n 1
[[ ! -s errors ]]
