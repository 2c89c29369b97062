# The progress pass leaves the code of every conformance app exactly as it was.
for app in "$SOURCE"/tests/conformance/apps/*.cu; do
    nvcc -arch=compute_86 -ptx "$app" -o app.ptx
    for gpu in gfx1030 gfx942; do
        carmine-codegen compile app.ptx --gpu=$gpu --emit=ir -o with.ll
        carmine-codegen compile app.ptx --gpu=$gpu --emit=ir --skip=progress -o without.ll
        cmp with.ll without.ll
    done
done
