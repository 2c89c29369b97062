#include "driver/child.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* How long a child may take to clean up after itself. */
enum { GRACE_MILLISECONDS = 2000 };

void child_become(struct arena *arena, string_list command) {
    char **words = arena_alloc(arena, (command.count + 1) * sizeof *words);
    memcpy(words, command.items, command.count * sizeof *words);
    execvp(words[0], words);
}

static void prepare(pid_t parent, int errors) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) _exit(1);
    if (errors >= 0) dup2(errors, STDERR_FILENO);
    /* Outside the foreground group, writing to the terminal could stop it. */
    signal(SIGTTOU, SIG_IGN);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

pid_t child_start(struct arena *arena, string_list command, int errors) {
    /* Orphans come to the driver, which can then wait for them. */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    int failure[2], error = 0;
    if (pipe2(failure, O_CLOEXEC) != 0) return -1;
    pid_t parent = getpid(), child = fork();
    if (child == 0) {
        prepare(parent, errors);
        child_become(arena, command);
        error = errno;
        _exit(write(failure[1], &error, sizeof error) < 0 ? 126 : 127);
    }
    if (child < 0) error = errno;
    close(failure[1]);
    if (read(failure[0], &error, sizeof error) > 0) waitpid(child, NULL, 0);
    close(failure[0]);
    errno = error;
    return error ? -1 : child;
}

void child_stop(pid_t group) {
    kill(-group, SIGTERM);
    for (int waited = 0; waited < GRACE_MILLISECONDS; waited++) {
        pid_t ended = waitpid(-group, NULL, WNOHANG);
        if (ended < 0) return;
        if (ended == 0) nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
    kill(-group, SIGKILL);
    while (waitpid(-group, NULL, 0) > 0) continue;
}
