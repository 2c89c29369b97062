# Every form that NVIDIA's assembler accepts lowers, but for the few that PTX gives no meaning.
forms=$HERE/forms
grep -vEf "$forms/meaningless.txt" "$forms/sm_86.txt" >meaningful.txt
"$BUILD/tests/ptx/ptx-forms" "$forms/prologue.ptx" "$TOOLKIT/nvvm/libdevice/carmine.bc" \
    meaningful.txt "$forms/other-targets.txt"
