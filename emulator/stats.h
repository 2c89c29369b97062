/* CARMINE_STATS: one tab-separated line for each dispatch that completes. */
#pragma once

#include "emulator/dispatch.h"

void stats_append(const struct dispatch *dispatch);
