# Every form that NVIDIA's assembler accepts lowers.
forms=$HERE/forms
"$BUILD/tests/ptx/ptx-forms" "$forms/prologue.ptx" "$TOOLKIT/nvvm/libdevice/carmine.bc" \
    "$forms/sm_86.txt" "$forms/other-targets.txt"
