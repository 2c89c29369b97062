source "$HERE/fuzz.sh"
printf '%s\n' a.cu b.cpp c.ptx d.o -rdc=true -MD '-DA="1,2"' -Xptxas -v,-fmad=false >seeds/link
printf '%s\n' a.cu -c -gencode 'arch=compute_86,code=[sm_86,gfx942:xnack-]' -arch=all >seeds/compile
printf '%s\n' a.cu -optf words -Xcompiler "-a,'b c'" -o out -odir folder --keep >seeds/words
nvcc --help | grep '^  -' | grep -oP '(?<= )-[^ ,]+' | sed 's/.*/"\\x0a&\\x0a"/' >>words
fuzz 10000 2048 "$SOURCE"/driver/{option*,architecture,plan*,steps,survey_inputs,report}.c \
    "$SOURCE"/support/{capability_map,cuda_arch,fatbin,gpu,host_file,path,table,text,toolkit,words}.c -lelf
