/* The worker threads. They start as they are needed and sleep when there is nothing to do. Each
 * advances the queues, runs copies, and gives time slices to the resident blocks of all running
 * dispatches in turn. A GPU holds only so many resident blocks, admitted in the grid's order. */
#pragma once

struct dispatch;

void scheduler_add(struct dispatch *dispatch);
/* Has a worker look for work. */
void scheduler_wake(void);
void scheduler_wake_for_copies(void);
/* Memory has changed, so waves that spin deserve another look. */
void scheduler_note_change(void);

/* Sleeps until no dispatch of a stopped queue is left. */
void scheduler_drain(void);
/* Sleeps until no wave runs. None does until the matching scheduler_resume. */
void scheduler_pause(void);
void scheduler_resume(void);
