/* Runs a command, and prints its wall seconds, CPU seconds and peak MiB. The peak is that of all
 * its processes together, sampled: their private pages, and the most that any one maps of files. */
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

struct pages {
    long own, of_files;
};

static FILE *open_about(int process, const char *name) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/task/%d/%s", process, process, name);
    return fopen(path, "re");
}

/* NOLINTBEGIN(bugprone-unchecked-string-to-number-conversion): the kernel writes these */
static void add_pages(int process, struct pages *pages) {
    long resident, of_files;
    FILE *file = open_about(process, "statm");
    if (!file) return;
    if (fscanf(file, "%*d %ld %ld", &resident, &of_files) == 2) {
        pages->own += resident - of_files;
        if (of_files > pages->of_files) pages->of_files = of_files;
    }
    fclose(file);
    if (!(file = open_about(process, "children"))) return;
    for (int child; fscanf(file, "%d", &child) == 1;) add_pages(child, pages);
    fclose(file);
}
/* NOLINTEND(bugprone-unchecked-string-to-number-conversion) */

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static double seconds(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

int main(int count, char **words) {
    FILE *children = open_about(getpid(), "children");
    if (count < 2 || !children) {
        fputs(children ? "usage: cost COMMAND...\n" : "cost: /proc does not list children\n",
              stderr);
        return 2;
    }
    sigset_t ended, before;
    sigemptyset(&ended);
    sigaddset(&ended, SIGCHLD);
    sigprocmask(SIG_BLOCK, &ended, &before);
    double start = now();
    pid_t child = fork();
    if (child == 0) {
        sigprocmask(SIG_SETMASK, &before, NULL);
        dup2(STDERR_FILENO, STDOUT_FILENO);
        execvp(words[1], words + 1);
        perror(words[1]);
        _exit(127);
    }
    int status = 1;
    long peak = 0;
    struct rusage usage = {0};
    while (child > 0 && wait4(child, &status, WNOHANG, &usage) == 0) {
        struct pages pages = {0};
        add_pages(child, &pages);
        if (pages.own + pages.of_files > peak) peak = pages.own + pages.of_files;
        sigtimedwait(&ended, NULL, &(struct timespec){.tv_nsec = 10000000});
    }
    printf("%.3f %.3f %ld\n", now() - start, seconds(usage.ru_utime) + seconds(usage.ru_stime),
           peak * getpagesize() >> 20);
    return status != 0;
}
