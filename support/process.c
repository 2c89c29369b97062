#include "support/process.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static void redirect(posix_spawn_file_actions_t *actions, int stream, const char *path) {
    int flags = stream == STDIN_FILENO ? O_RDONLY : O_WRONLY | O_CREAT | O_TRUNC;
    if (path) posix_spawn_file_actions_addopen(actions, stream, path, flags, 0666);
}

pid_t process_start(string_list command, struct redirection streams) {
    struct arena arena = {0};
    char **words = arena_alloc(&arena, (command.count + 1) * sizeof *words);
    memcpy(words, command.items, command.count * sizeof *words);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    redirect(&actions, STDIN_FILENO, streams.input);
    redirect(&actions, STDOUT_FILENO, streams.output);
    redirect(&actions, STDERR_FILENO, streams.errors);
    pid_t child;
    int error = posix_spawnp(&child, words[0], &actions, NULL, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    arena_release(&arena);
    errno = error;
    return error ? -1 : child;
}

int process_wait(pid_t child) {
    int status;
    while (waitpid(child, &status, 0) < 0)
        if (errno != EINTR) return -1;
    return WIFEXITED(status) ? WEXITSTATUS(status) : PROCESS_KILLED + WTERMSIG(status);
}

int process_run(string_list command, struct redirection streams) {
    pid_t child = process_start(command, streams);
    return child < 0 ? -1 : process_wait(child);
}
