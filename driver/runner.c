#include "driver/runner.h"

#include "driver/report.h"
#include "driver/scheduler.h"

#include "support/folder.h"
#include "support/path.h"
#include "support/text.h"
#include "support/words.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { COPY_BUFFER_SIZE = 1 << 16 };

/* A product on its last steps. */
struct delivery {
    struct product product;
    const char *beside; /* its name in the destination's folder, from which a rename is atomic */
    int stream_source;  /* the open staged file, when the destination cannot be replaced */
};

static bool is_in_place(struct product product) {
    return text_equal(product.staged, product.destination);
}

/* Standard output, a device, a pipe, or a link that may lead to one. */
static bool is_stream(const char *path) {
    struct stat status;
    return text_equal(path, "-") || (lstat(path, &status) == 0 && !S_ISREG(status.st_mode));
}

static bool same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && S_ISREG(first.st_mode) &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

static bool check_destination(struct arena *arena, struct diag *diag, const struct survey *survey,
                              const char *path) {
    LIST_EACH (input, survey->inputs)
        if (same_file(input->path, path))
            return report_fatal(diag, "The output '%s' would overwrite an input", path);
    return is_stream(path) || access(path_folder(arena, path), W_OK) == 0 ||
           report_failure(diag, "write", path);
}

static bool check_destinations(struct arena *arena, struct diag *diag, const struct survey *survey,
                               struct plan plan) {
    string_list seen = {0};
    LIST_EACH (product, plan.products) {
        const char *path = product->destination;
        if (!is_stream(path) && words_contain(seen, path))
            return report_fatal(diag, "Two outputs are both named '%s'", path);
        LIST_PUSH(arena, seen, path);
    }
    words_append(arena, &seen, plan.kept);
    LIST_EACH (path, seen)
        if (!check_destination(arena, diag, survey, *path)) return false;
    return true;
}

static bool copy_contents(int from, int to) {
    static char buffer[COPY_BUFFER_SIZE];
    ssize_t size;
    while ((size = read(from, buffer, sizeof buffer)) > 0)
        for (ssize_t done = 0, more; done < size; done += more)
            if ((more = write(to, buffer + done, size - done)) < 0) return false;
    return size == 0;
}

/* A new file gets the permissions of the open file `from`. */
static bool copy_to_path(int from, const char *path, int flags) {
    if (text_equal(path, "-")) return copy_contents(from, STDOUT_FILENO);
    struct stat status;
    if (fstat(from, &status) != 0) return false;
    int to = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | flags, status.st_mode & ACCESSPERMS);
    if (to < 0) return false;
    bool copied = copy_contents(from, to);
    int error = errno;
    if (close(to) != 0) return false;
    errno = error;
    return copied;
}

/* A link to a file stays, and the file is replaced. /dev/stdout may lead to one that is open. */
static struct product follow_link(struct arena *arena, struct product product) {
    const char *path = product.destination;
    char file[PATH_MAX];
    bool may_be_link =
        is_stream(path) && !is_in_place(product) && !text_matches(path, "-|/dev/*|/proc/*");
    if (may_be_link && realpath(path, file) && !is_stream(file) &&
        access(path_folder(arena, file), W_OK) == 0)
        product.destination = arena_format(arena, "%s", file);
    return product;
}

static bool bring_beside(struct arena *arena, const char *scratch, struct delivery *delivery) {
    struct product product = delivery->product;
    if (is_in_place(product)) return true;
    if (is_stream(product.destination))
        return (delivery->stream_source = open(product.staged, O_RDONLY | O_CLOEXEC)) >= 0;
    delivery->beside = arena_format(arena, "%s/.%s-%s", path_folder(arena, product.destination),
                                    path_base(scratch), path_base(product.staged));
    /* Jobs end in any order, but no product may look older than the one before it. */
    utimensat(AT_FDCWD, product.staged, NULL, 0);
    if (rename(product.staged, delivery->beside) == 0) return true;
    int from = errno == EXDEV ? open(product.staged, O_RDONLY | O_CLOEXEC) : -1;
    if (from < 0) return false;
    bool copied = copy_to_path(from, delivery->beside, O_EXCL);
    close(from);
    return copied;
}

/* All that can run out of space happens before the first old output is replaced. */
static bool deliver_files(struct arena *arena, struct diag *diag, const char *scratch,
                          struct delivery *deliveries, size_t count) {
    bool delivered = true;
    for (struct delivery *each = deliveries; delivered && each < deliveries + count; each++)
        delivered = bring_beside(arena, scratch, each) ||
                    report_failure(diag, "write", each->product.destination);
    for (struct delivery *each = deliveries; each < deliveries + count; each++) {
        if (!each->beside) continue;
        delivered = delivered && (rename(each->beside, each->product.destination) == 0 ||
                                  report_failure(diag, "write", each->product.destination));
        if (!delivered) unlink(each->beside);
    }
    return delivered;
}

static bool deliver_streams(struct diag *diag, const struct delivery *deliveries, size_t count) {
    for (const struct delivery *each = deliveries; each < deliveries + count; each++) {
        if (each->stream_source < 0) continue;
        if (!copy_to_path(each->stream_source, each->product.destination, O_TRUNC))
            return report_failure(diag, "write", each->product.destination);
        close(each->stream_source);
    }
    return true;
}

/* Blocks the signals that end a build, except those that the caller ignores, as nohup does. */
static sigset_t hold_interrupts(sigset_t *before) {
    static const int signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE};
    sigset_t interrupts;
    sigemptyset(&interrupts);
    for (size_t i = 0; i < ARRAY_COUNT(signals); i++) {
        struct sigaction action;
        sigaction(signals[i], NULL, &action);
        if (action.sa_handler != SIG_IGN) sigaddset(&interrupts, signals[i]);
    }
    sigset_t held = interrupts;
    sigaddset(&held, SIGCHLD);
    signal(SIGCHLD, SIG_DFL);
    signal(SIGXFSZ, SIG_IGN);
    sigprocmask(SIG_BLOCK, &held, before);
    return interrupts;
}

/* The jobs' own temporary files go into the scratch folder too. */
static int run_jobs(struct arena *arena, struct diag *diag, const struct options *options,
                    const char *scratch, struct plan plan, const sigset_t *interrupts) {
    const char *outer = getenv("TMPDIR");
    if (outer) outer = arena_format(arena, "%s", outer);
    setenv("TMPDIR", scratch, true);
    int status = scheduler_run(arena, diag, options, &plan, interrupts);
    if (outer)
        setenv("TMPDIR", outer, true);
    else
        unsetenv("TMPDIR");
    LIST_EACH (product, plan.products)
        if (status && is_in_place(*product) && !is_stream(product->staged)) unlink(product->staged);
    return status;
}

int runner_run(struct arena *arena, struct diag *diag, const struct options *options,
               const struct survey *survey, struct plan plan) {
    if (!check_destinations(arena, diag, survey, plan)) return 1;
    size_t count = plan.products.count;
    struct delivery *deliveries = arena_alloc(arena, count * sizeof *deliveries);
    for (size_t i = 0; i < count; i++)
        deliveries[i] = (struct delivery){.product = follow_link(arena, plan.products.items[i]),
                                          .stream_source = -1};

    sigset_t before, interrupts = hold_interrupts(&before);
    int status = 1;
    if (mkdir(survey->scratch, S_IRWXU) == 0) {
        status = run_jobs(arena, diag, options, survey->scratch, plan, &interrupts);
        if (!status) status = !deliver_files(arena, diag, survey->scratch, deliveries, count);
        folder_remove(survey->scratch);
    } else {
        report_failure(diag, "make temporary files in", path_folder(arena, survey->scratch));
    }
    /* A reader may keep a stream waiting, so by then a signal must be able to end the driver. */
    sigprocmask(SIG_SETMASK, &before, NULL);
    return status ? status : !deliver_streams(diag, deliveries, count);
}

void runner_show(struct arena *arena, struct plan plan) {
    LIST_EACH (job, plan.jobs) scheduler_show(arena, job->command);
    LIST_EACH (product, plan.products)
        if (!is_in_place(*product))
            scheduler_show(arena, WORDS("--", "move", product->staged, product->destination));
}

static bool remove_output(struct diag *diag, const char *path) {
    return is_stream(path) || unlink(path) == 0 || errno == ENOENT ||
           report_failure(diag, "remove", path);
}

bool runner_clean(struct diag *diag, struct plan plan) {
    bool cleaned = true;
    LIST_EACH (path, plan.kept) cleaned &= remove_output(diag, *path);
    LIST_EACH (product, plan.products) cleaned &= remove_output(diag, product->destination);
    return cleaned;
}
