#include "driver/scheduler.h"

#include "driver/child.h"
#include "driver/report.h"
#include "support/clock.h"
#include "support/path.h"
#include "support/text.h"
#include "support/words.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

/* Enough for both sides of a source and its GPUs, without swamping a parallel Make. */
enum { DEFAULT_MAX_THREADS = 4 };

enum task_state { TASK_WAITING, TASK_RUNNING, TASK_ENDED };

struct task {
    const struct job *job;
    enum task_state state;
    pid_t child;
    int errors; /* a file in memory that takes a relayed job's messages, or -1 */
    const char *messages;
    int status, fatal_signal;
    uint64_t started, nanoseconds;
};

struct scheduler {
    struct arena *arena;
    struct diag *diag;
    const struct options *options;
    struct task *tasks;
    /* A failure moves `end` to just after the failed task. Those before `unreported` are done. */
    struct task *end, *unreported;
    size_t running, threads;
    string_list shown_warnings;
};

static size_t thread_count(const struct options *options) {
    cpu_set_t usable;
    size_t cores = sched_getaffinity(0, sizeof usable, &usable) == 0 ? CPU_COUNT(&usable) : 1;
    if (!options->threads) return cores < DEFAULT_MAX_THREADS ? cores : DEFAULT_MAX_THREADS;
    size_t given = strtoul(options->threads, NULL, 10);
    return given ? given : cores;
}

void scheduler_show(struct arena *arena, string_list command) {
    fprintf(stderr, "#$ %s\n", words_quote(arena, command));
}

static bool is_ready(const struct scheduler *scheduler, const struct task *task) {
    string_list inputs = task->job->inputs;
    for (const struct task *earlier = scheduler->unreported; earlier < task; earlier++)
        if (earlier->state != TASK_ENDED)
            LIST_EACH (input, inputs)
                if (words_contain(earlier->job->outputs, *input)) return false;
    return true;
}

static void take_messages(struct scheduler *scheduler, struct task *task) {
    if (task->errors < 0) return;
    off_t size = lseek(task->errors, 0, SEEK_END);
    char *text = arena_alloc(scheduler->arena, size + 1);
    if (pread(task->errors, text, size, 0) == size) task->messages = text;
    close(task->errors);
    task->errors = -1;
}

/* Stops the tasks from `first` on, and forgets them. */
static void cut_off(struct scheduler *scheduler, struct task *first) {
    for (struct task *task = first; task < scheduler->end; task++) {
        if (task->state != TASK_RUNNING) continue;
        child_stop(task->child);
        take_messages(scheduler, task);
        scheduler->running--;
    }
    scheduler->end = first;
}

static void finish(struct scheduler *scheduler, struct task *task, int status) {
    take_messages(scheduler, task);
    task->state = TASK_ENDED;
    task->status = status;
    task->nanoseconds = clock_now() - task->started;
    if (status) cut_off(scheduler, task + 1);
}

static void start(struct scheduler *scheduler, struct task *task) {
    const struct job *job = task->job;
    if (scheduler->options->verbose) scheduler_show(scheduler->arena, job->command);
    task->started = clock_now();
    if (job->step) {
        finish(scheduler, task, !job->step(scheduler->arena, scheduler->diag, job));
        return;
    }
    if (job->relayed) task->errors = memfd_create("messages", MFD_CLOEXEC);
    task->child = child_start(scheduler->arena, job->command, task->errors);
    if (task->child < 0) {
        report_failure(scheduler->diag, "run", job->command.items[0]);
        finish(scheduler, task, 1);
        return;
    }
    task->state = TASK_RUNNING;
    scheduler->running++;
}

static void start_ready(struct scheduler *scheduler) {
    for (struct task *task = scheduler->unreported;
         task < scheduler->end && scheduler->running < scheduler->threads; task++)
        if (task->state == TASK_WAITING && is_ready(scheduler, task)) start(scheduler, task);
}

/* A compiler that is asked a question, as by -Xcompiler --version, succeeds and writes nothing. */
static bool left_its_outputs(struct scheduler *scheduler, const struct task *task) {
    LIST_EACH (output, task->job->outputs)
        for (const struct task *later = task + 1; later < scheduler->end; later++)
            if (words_contain(later->job->inputs, *output) && access(*output, F_OK) != 0)
                return report_fatal(scheduler->diag, "'%s' wrote no output",
                                    task->job->command.items[0]);
    return true;
}

static void reap(struct scheduler *scheduler) {
    for (struct task *task = scheduler->unreported; task < scheduler->end; task++) {
        int status;
        if (task->state != TASK_RUNNING || waitpid(task->child, &status, WNOHANG) <= 0) continue;
        scheduler->running--;
        if (WIFSIGNALED(status)) {
            task->fatal_signal = WTERMSIG(status);
            child_stop(task->child);
        }
        status = WIFEXITED(status) ? WEXITSTATUS(status) : 1;
        finish(scheduler, task, status ? status : !left_its_outputs(scheduler, task));
    }
}

static void report_ended(struct scheduler *scheduler) {
    for (; scheduler->unreported < scheduler->end; scheduler->unreported++) {
        const struct task *task = scheduler->unreported;
        if (task->state != TASK_ENDED) return;
        if (task->messages)
            report_relay(scheduler->arena, scheduler->diag, task->messages,
                         &scheduler->shown_warnings);
        if (task->fatal_signal)
            report_fatal(scheduler->diag, "'%s' died of signal %d (%s)",
                         task->job->command.items[0], task->fatal_signal,
                         strsignal(task->fatal_signal));
    }
}

static bool write_times(struct scheduler *scheduler, const char *path) {
    FILE *table = text_equal(path, "-") ? stdout : fopen(path, "ae");
    if (!table) return report_failure(scheduler->diag, "write", path);
    if (ftell(table) <= 0) fputs("tool, output, milliseconds\n", table);
    for (const struct task *task = scheduler->tasks; task < scheduler->end; task++) {
        const struct job *job = task->job;
        fprintf(table, "%s, %s, %.1f\n", path_base(job->command.items[job->step != NULL]),
                path_base(job->outputs.items[0]), (double)task->nanoseconds / 1e6);
    }
    return (table == stdout ? fflush(table) : fclose(table)) == 0 ||
           report_failure(scheduler->diag, "write", path);
}

int scheduler_run(struct arena *arena, struct diag *diag, const struct options *options,
                  const struct plan *plan, const sigset_t *interrupts) {
    struct task *tasks = arena_alloc(arena, plan->jobs.count * sizeof *tasks);
    for (size_t i = 0; i < plan->jobs.count; i++)
        tasks[i] = (struct task){.job = &plan->jobs.items[i], .errors = -1};
    struct scheduler scheduler = {.arena = arena,
                                  .diag = diag,
                                  .options = options,
                                  .tasks = tasks,
                                  .end = tasks + plan->jobs.count,
                                  .unreported = tasks,
                                  .threads = thread_count(options)};
    sigset_t awaited = *interrupts;
    sigaddset(&awaited, SIGCHLD);
    for (start_ready(&scheduler); scheduler.running; start_ready(&scheduler)) {
        report_ended(&scheduler);
        int received = sigwaitinfo(&awaited, NULL);
        if (received > 0 && received != SIGCHLD) {
            cut_off(&scheduler, tasks);
            raise(received);
            return 128 + received;
        }
        reap(&scheduler);
    }
    report_ended(&scheduler);
    if (scheduler.end > tasks && scheduler.end[-1].status) return scheduler.end[-1].status;
    return options->time_file && !write_times(&scheduler, options->time_file);
}
