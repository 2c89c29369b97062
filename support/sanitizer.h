/* How compute-sanitizer tells the emulator, in the program that it starts, what to check. */
#pragma once

enum sanitizer_tool {
    SANITIZER_NONE,
    SANITIZER_MEMCHECK,
    SANITIZER_RACECHECK,
    SANITIZER_INITCHECK,
    SANITIZER_TOOL_COUNT
};

/* By enum sanitizer_tool. */
#define SANITIZER_TOOL_NAMES {"", "memcheck", "racecheck", "initcheck"}

#define SANITIZER_TOOL_VARIABLE "CARMINE_SANITIZER_TOOL"
#define SANITIZER_LEAKS_VARIABLE "CARMINE_SANITIZER_LEAKS"
/* A file that takes the reports in place of standard error. */
#define SANITIZER_LOG_VARIABLE "CARMINE_SANITIZER_LOG"
/* A file that grows by one byte for each report. */
#define SANITIZER_TALLY_VARIABLE "CARMINE_SANITIZER_TALLY"
