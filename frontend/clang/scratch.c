#include "frontend/clang/scratch.h"

#include "support/process.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

struct scratch scratch_adopt(struct job *job, int descriptor) {
    return (struct scratch){descriptor, arena_format(job->arena, "/proc/self/fd/%d", descriptor)};
}

bool scratch_create(struct job *job, struct scratch *scratch) {
    *scratch = scratch_adopt(job, memfd_create("carmine", 0));
    return scratch->descriptor >= 0 ||
           diag_error(job->diag, NOWHERE, "cannot make a file in memory: %s", strerror(errno));
}

struct bytes scratch_take(struct job *job, struct scratch *scratch) {
    off_t end = lseek(scratch->descriptor, 0, SEEK_END);
    char *data = arena_alloc(job->arena, end + 1);
    off_t size = 0;
    for (ssize_t got = 1; got > 0 && size < end; size += got > 0 ? got : 0)
        got = pread(scratch->descriptor, data + size, end - size, size);
    close(scratch->descriptor);
    return (struct bytes){data, size};
}

bool scratch_fill(struct job *job, struct scratch *scratch, struct bytes contents) {
    for (size_t done = 0; done < contents.size;) {
        ssize_t written = write(scratch->descriptor, contents.data + done, contents.size - done);
        if (written < 0)
            return diag_error(job->diag, NOWHERE, "cannot fill a file in memory: %s",
                              strerror(errno));
        done += written;
    }
    return true;
}

struct outcome scratch_run(struct job *job, string_list command, const struct bytes *input) {
    struct outcome outcome = {.status = -1, .output = {"", 0}, .errors = {"", 0}};
    struct scratch in, out, errors;
    if (!scratch_create(job, &in) || !scratch_create(job, &out) || !scratch_create(job, &errors) ||
        (input && !scratch_fill(job, &in, *input)))
        return outcome;
    outcome.status =
        process_run(command, (struct redirection){input ? in.path : NULL, out.path, errors.path});
    if (outcome.status < 0)
        diag_error(job->diag, NOWHERE, "cannot run '%s': %s", command.items[0], strerror(errno));
    close(in.descriptor);
    outcome.output = scratch_take(job, &out);
    outcome.errors = scratch_take(job, &errors);
    return outcome;
}
