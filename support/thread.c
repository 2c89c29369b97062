#include "support/thread.h"

#include <pthread.h>
#include <signal.h>

bool thread_start(const char *name, void *(*body)(void *), void *data) {
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS};
    sigset_t blocked, before;
    sigfillset(&blocked);
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) sigdelset(&blocked, faults[i]);
    pthread_sigmask(SIG_SETMASK, &blocked, &before);
    pthread_t thread;
    bool has_started = pthread_create(&thread, NULL, body, data) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (!has_started) return false;
    pthread_setname_np(thread, name);
    pthread_detach(thread);
    return true;
}
