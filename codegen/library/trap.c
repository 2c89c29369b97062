#include "codegen/library/warp.h"

/* On gfx11 a trap expands to several blocks, after which LLVM 22 may leave a pseudo-instruction of
 * the same function unexpanded. So there it has a function of its own. */
__attribute__((noinline)) _Noreturn static void trap_out_of_line(void) { __builtin_trap(); }

_Noreturn void __carmine_trap(void) {
    if (__carmine_isa_version / 1000 == 11) trap_out_of_line();
    __builtin_trap();
}
