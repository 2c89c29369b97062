/* Every kernel is checked before the first can run, so this reads each byte once. */
#include "support/code_metadata.h"

#include "support/message_pack.h"

#include <string.h>

/* A kernel's `.args`. */
struct signature {
    struct bytes encoded;
    code_argument_list arguments, hidden;
    uint64_t explicit_end, end;
};

struct reader {
    struct arena *arena;
    struct message_pack pack;
    struct signature last; /* the instances of a template mostly share one */
};

#define KEY(text) {text, sizeof text - 1}
#define IS_KEY(key, text) is_key(key, (struct bytes)KEY(text))
#define FIELD(name) offsetof(struct code_kernel, name)

static const struct kernel_number {
    struct bytes key;
    size_t offset;
} kernel_numbers[] = {
    {KEY(".kernarg_segment_size"), FIELD(kernarg_size)},
    {KEY(".kernarg_segment_align"), FIELD(kernarg_alignment)},
    {KEY(".group_segment_fixed_size"), FIELD(group_size)},
    {KEY(".private_segment_fixed_size"), FIELD(private_size)},
    {KEY(".max_flat_workgroup_size"), FIELD(max_threads)},
    {KEY(".wavefront_size"), FIELD(wave_size)},
    {KEY(".vgpr_count"), FIELD(vgprs)},
    {KEY(".agpr_count"), FIELD(agprs)},
    {KEY(".sgpr_count"), FIELD(sgprs)},
    {KEY(".vgpr_spill_count"), FIELD(vgpr_spills)},
    {KEY(".sgpr_spill_count"), FIELD(sgpr_spills)},
    {KEY(".uses_dynamic_stack"), FIELD(uses_dynamic_stack)},
};

static bool is_key(struct bytes key, struct bytes wanted) {
    return key.size == wanted.size && memcmp(key.data, wanted.data, wanted.size) == 0;
}

/* `left` counts down the members of an array or map. */
static bool has_next(const struct reader *reader, uint32_t *left) {
    return !reader->pack.is_damaged && (*left)--;
}

static uint32_t read_number(struct reader *reader) {
    uint64_t number = message_pack_number(&reader->pack);
    return number > UINT32_MAX ? UINT32_MAX : number;
}

static const char *read_text(struct reader *reader) {
    struct bytes text = message_pack_text(&reader->pack);
    return arena_copy(reader->arena, text.data, text.size);
}

static struct code_argument read_argument(struct reader *reader) {
    struct code_argument argument = {.kind = ""};
    for (uint32_t left = message_pack_map(&reader->pack); has_next(reader, &left);) {
        struct bytes key = message_pack_text(&reader->pack);
        if (IS_KEY(key, ".offset"))
            argument.offset = read_number(reader);
        else if (IS_KEY(key, ".size"))
            argument.size = read_number(reader);
        else if (IS_KEY(key, ".value_kind"))
            argument.kind = read_text(reader);
        else
            message_pack_skip(&reader->pack);
    }
    return argument;
}

static bool skip_repeated_signature(struct reader *reader) {
    struct bytes *rest = &reader->pack.rest, last = reader->last.encoded;
    if (!last.size || last.size > rest->size || memcmp(last.data, rest->data, last.size) != 0)
        return false;
    *rest = (struct bytes){rest->data + last.size, rest->size - last.size};
    return true;
}

static struct signature read_signature(struct reader *reader) {
    if (skip_repeated_signature(reader)) return reader->last;
    struct signature signature = {.encoded = reader->pack.rest};
    for (uint32_t left = message_pack_array(&reader->pack); has_next(reader, &left);) {
        struct code_argument argument = read_argument(reader);
        uint64_t end = (uint64_t)argument.offset + argument.size;
        if (end > signature.end) signature.end = end;
        if (strncmp(argument.kind, "hidden_", strlen("hidden_")) == 0) {
            LIST_PUSH(reader->arena, signature.hidden, argument);
            continue;
        }
        LIST_PUSH(reader->arena, signature.arguments, argument);
        if (end > signature.explicit_end) signature.explicit_end = end;
    }
    signature.encoded.size -= reader->pack.rest.size;
    return reader->last = signature;
}

/* NULL when the key names none. */
static uint32_t *number_field(struct code_kernel *kernel, struct bytes key) {
    for (size_t i = 0; i < ARRAY_COUNT(kernel_numbers); i++)
        if (is_key(key, kernel_numbers[i].key))
            return (uint32_t *)((char *)kernel + kernel_numbers[i].offset);
    return NULL;
}

static const char *read_kernel(struct reader *reader, struct code_kernel *kernel) {
    *kernel = (struct code_kernel){.name = "", .symbol = ""};
    struct signature signature = {0};
    for (uint32_t left = message_pack_map(&reader->pack); has_next(reader, &left);) {
        struct bytes key = message_pack_text(&reader->pack);
        uint32_t *number = number_field(kernel, key);
        if (number)
            *number = read_number(reader);
        else if (IS_KEY(key, ".name"))
            kernel->name = read_text(reader);
        else if (IS_KEY(key, ".symbol"))
            kernel->symbol = read_text(reader);
        else if (IS_KEY(key, ".args"))
            signature = read_signature(reader);
        else
            message_pack_skip(&reader->pack);
    }
    if (!*kernel->name || !*kernel->symbol || !kernel->max_threads ||
        (kernel->wave_size != 32 && kernel->wave_size != 64))
        return "the metadata of a kernel is incomplete";
    if (signature.end > kernel->kernarg_size) return "a kernel argument lies outside its segment";
    kernel->arguments = signature.arguments;
    kernel->hidden = signature.hidden;
    kernel->explicit_size = signature.explicit_end;
    return NULL;
}

static const char *read_kernels(struct reader *reader, struct code_object *object) {
    for (uint32_t left = message_pack_array(&reader->pack); has_next(reader, &left);) {
        struct code_kernel kernel;
        const char *problem = read_kernel(reader, &kernel);
        if (problem) return problem;
        LIST_PUSH(reader->arena, object->kernels, kernel);
    }
    return NULL;
}

const char *code_metadata_read(struct arena *arena, struct bytes note, struct code_object *object) {
    struct reader reader = {.arena = arena, .pack.rest = note};
    const char *problem = NULL, *triple = "";
    for (uint32_t left = message_pack_map(&reader.pack); !problem && has_next(&reader, &left);) {
        struct bytes key = message_pack_text(&reader.pack);
        if (IS_KEY(key, "amdhsa.target"))
            triple = read_text(&reader);
        else if (IS_KEY(key, "amdhsa.kernels"))
            problem = read_kernels(&reader, object);
        else
            message_pack_skip(&reader.pack);
    }
    const char *dashes = strstr(triple, "--");
    object->target = dashes ? dashes + 2 : "";
    return reader.pack.is_damaged ? "its metadata is not MessagePack" : problem;
}
