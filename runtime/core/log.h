/* Messages for the user. CARMINE_LOG=1 prints why each call failed, and =2 every call. */
#pragma once

#include <stdbool.h>

bool log_traces(void);
/* Always prints a line on standard error. Needs no lock. */
void log_tell(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Goes to the log that cudaLogs* read. Gives up the lock while their callbacks run. */
void log_error(const char *format, ...) __attribute__((format(printf, 1, 2)));
