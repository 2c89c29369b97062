/* AMD's metadata reads past values of every MessagePack format, and damage to it is refused. */
#include "support/code_metadata.h"
#include "tests/harness/check.h"

#include <string.h>

/* clang-format off */
#define EVERY_FORMAT \
    "\xdc\0\x25" "\x7f" "\xff" "\xc0" "\xc2" "\xc3" "\xc4\1x" "\xc5\0\1x" "\xc6\0\0\0\1x" \
    "\xc7\1tx" "\xc8\0\1tx" "\xc9\0\0\0\1tx" "\xca" "1234" "\xcb" "12345678" \
    "\xcc" "1" "\xcd" "12" "\xce" "1234" "\xcf" "12345678" \
    "\xd0" "1" "\xd1" "12" "\xd2" "1234" "\xd3" "12345678" \
    "\xd4t1" "\xd5t12" "\xd6t1234" "\xd7t12345678" "\xd8t1234567812345678" \
    "\xa1x" "\xd9\1x" "\xda\0\1x" "\xdb\0\0\0\1x" \
    "\x91\x90" "\xdc\0\1\1" "\xdd\0\0\0\1\1" "\x80" "\x81\1\x91\2" "\xde\0\1\1\2" "\xdf\0\0\0\1\1\2"
#define ARGUMENTS(size) \
    "\xa5.args" "\x92" \
    "\x83" "\xa7.offset\0" "\xa5.size" size "\xab.value_kind\xa8" "by_value" \
    "\x83" "\xa7.offset\xcd\1\0" "\xa5.size\2" "\xab.value_kind\xb0hidden_grid_dims"
#define KERNEL(name, size, segment_size, wave_size) \
    "\x87" ARGUMENTS(size) "\xa6.other" EVERY_FORMAT "\xa5.name\xa1" name \
    "\xa7.symbol\xa4" name ".kd" "\xb5.kernarg_segment_size" segment_size \
    "\xb8.max_flat_workgroup_size\xcf\1\0\0\0\0\0\0\0" "\xaf.wavefront_size" wave_size
#define NOTE(last_kernel) \
    "\x82" "\xae" "amdhsa.kernels" "\x92" KERNEL("k", "\4", "\xcd\1\2", "\x20") last_kernel \
    "\xad" "amdhsa.target" "\xb9" "amdgcn-amd-amdhsa--gfx942"
/* clang-format on */
#define BYTES(text) ((struct bytes){text, sizeof text - 1})

static struct arena arena;
static struct code_object object;

static const char *read_note(struct bytes note) {
    object = (struct code_object){0};
    const char *problem = code_metadata_read(&arena, note, &object);
    return problem ? problem : "";
}

int main(void) {
    struct bytes note = BYTES(NOTE(KERNEL("l", "\x08", "\xd1\1\2", "\x40")));
    CHECK(!*read_note(note));
    CHECK(strcmp(object.target, "gfx942") == 0 && object.kernels.count == 2);
    const struct code_kernel *first = object.kernels.items, *second = first + 1;
    CHECK(first->explicit_size == 4 && first->wave_size == 32 && first->max_threads == UINT32_MAX);
    CHECK(second->explicit_size == 8 && second->kernarg_size == 258);
    CHECK(strcmp(second->symbol, "l.kd") == 0);
    CHECK(code_kernel_hidden(second, "hidden_grid_dims")->offset == 256);
    while (note.size--) CHECK(strstr(read_note(note), "not MessagePack"));

    /* Arguments that repeat the kernel's before are still held against their own segment. */
    CHECK(!*read_note(BYTES(NOTE(KERNEL("l", "\4", "\xcd\1\2", "\x20")))));
    CHECK(object.kernels.items[1].explicit_size == 4 && object.kernels.items[1].hidden.count == 1);
    CHECK(strstr(read_note(BYTES(NOTE(KERNEL("l", "\4", "\xcd\1\1", "\x20")))), "outside"));

    CHECK(strstr(read_note(BYTES(NOTE(KERNEL("l", "\4", "\xcd\1\2", "\x91\x20")))), "incomplete"));
    CHECK(strstr(read_note(BYTES(NOTE(KERNEL("l", "\4", "\xcd\1\2", "\xc1")))), "not MessagePack"));
    CHECK(strstr(read_note(BYTES("\xdf\xff\xff\xff\xff")), "not MessagePack"));
    arena_release(&arena);
}
