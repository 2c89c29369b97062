/* The passes of codegen, one file each; pipeline.c has their order. A pass reports to ir->diag, or
 * plants an ir_refuse for what matters only if a kernel reaches it. */
#pragma once

#include "support/ir.h"

/* LLVM's vectorisers pass over a function that has this attribute. */
#define NO_VECTORS "noimplicitfloat"

/* Of a kernel whose lanes the progress pass has given a scheduler. */
#define SCHEDULER_ATTRIBUTE "carmine-scheduler"
#define DETOUR_ATTRIBUTE "carmine-detour"

/* On request, before all others and after them, when only real calls through pointers are left.
 * They fail for a kernel that cannot stand alone. */
bool codegen_isolate_kernel(struct ir *ir, const char *name);
bool codegen_check_isolation(struct ir *ir, const char *name);
/* Makes the program a variant of that kernel, which uses the variables of its loaded module and
 * has its shared memory in global memory. The three passes do nothing without the flag it sets. */
#define CODEGEN_FLAG_OVERFLOWS "carmine.overflows"
bool codegen_choose_variant(struct ir *ir, const char *name);
void codegen_isolate_variant(struct ir *ir);
void codegen_overflow_shared(struct ir *ir);
void codegen_import_variables(struct ir *ir);

/* On one module of portable bitcode. */
void codegen_expand_variadics(struct ir *ir);
void codegen_freeze_layout(struct ir *ir);
void codegen_retarget(struct ir *ir);
void codegen_move_stack(struct ir *ir);
void codegen_lower_nvvm(struct ir *ir);
void codegen_bind_math(struct ir *ir);
void codegen_flush_signs(struct ir *ir);
void codegen_limit_contraction(struct ir *ir);
void codegen_saturate_casts(struct ir *ir);
void codegen_clamp_shifts(struct ir *ir);
void codegen_tolerate_habits(struct ir *ir);

/* On the linked program. */
void codegen_internalize(struct ir *ir);
/* Sets this flag where library/barrier.c must count in dynamic shared memory. */
#define CODEGEN_FLAG_BORROWS_WORD "carmine.borrows-word"
void codegen_place_variables(struct ir *ir);
void codegen_copy_by_value(struct ir *ir);
void codegen_convert_kernels(struct ir *ir);
void codegen_lower_exits(struct ir *ir);
void codegen_link_library(struct ir *ir);
void codegen_match_call_types(struct ir *ir);
void codegen_refuse_undefined(struct ir *ir);
void codegen_set_attributes(struct ir *ir);
void codegen_trim_debug_information(struct ir *ir);
void codegen_mark_products(struct ir *ir);
void codegen_keep_sums_scalar(struct ir *ir);
void codegen_keep_lockstep(struct ir *ir);
void codegen_optimise(struct ir *ir);
void codegen_allow_vectors(struct ir *ir);
void codegen_bound_matrix_blocks(struct ir *ir);
void codegen_ensure_progress(struct ir *ir);
void codegen_remove_offers(struct ir *ir);
void codegen_lower_dynamic_stack(struct ir *ir);
void codegen_use_matrix_unit(struct ir *ir);
void codegen_share_matrix_addresses(struct ir *ir);
void codegen_select_conversions(struct ir *ir);
void codegen_select_shuffles(struct ir *ir);
void codegen_clean_up(struct ir *ir);
void codegen_avoid_scalar_cache(struct ir *ir);
void codegen_guard_division(struct ir *ir);
/* Does nothing unless the module has this flag. */
#define CODEGEN_FLAG_CHECK_ALIGNMENT "carmine.check-alignment"
void codegen_check_alignment(struct ir *ir);
void codegen_describe_module(struct ir *ir);

/* In tune/. They only make the code faster, and -G leaves them out. */
void codegen_limit_unrolling(struct ir *ir);
void codegen_postpone_packing(struct ir *ir);
void codegen_drop_flushes(struct ir *ir);
void codegen_fold_comparisons(struct ir *ir);
void codegen_pack(struct ir *ir);
void codegen_select_bit_masks(struct ir *ir);
void codegen_join_products(struct ir *ir);
void codegen_narrow_fences(struct ir *ir);
void codegen_select_addresses(struct ir *ir);
void codegen_keep_lone_atomics(struct ir *ir);
void codegen_limit_regions(struct ir *ir);
void codegen_gather_arguments(struct ir *ir);
