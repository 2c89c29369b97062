// Linked into a program, prints at exit the CPU seconds of all threads but the main one. On the
// emulator those run the kernels and the copies.
#include <cstdio>
#include <ctime>

static double seconds(clockid_t clock) {
    timespec time;
    clock_gettime(clock, &time);
    return time.tv_sec + time.tv_nsec / 1e9;
}

__attribute__((destructor)) static void print_time() {
    double own = seconds(CLOCK_THREAD_CPUTIME_ID);
    fprintf(stderr, "%f\n", seconds(CLOCK_PROCESS_CPUTIME_ID) - own);
}
