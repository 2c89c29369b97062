# Gives the bundle the name by which a --cuda-host-only object finds it.
    .section .nv_fatbin, "a"
    .balign 4096
    .globl __carmine_fatbin
    .hidden __carmine_fatbin
__carmine_fatbin:
    .incbin "mix.fatbin"

    .section .note.GNU-stack, ""
