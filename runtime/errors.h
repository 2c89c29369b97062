/* The names and texts of error codes. These need no core, so the forwarding libraries hold them
 * too, and a program can print why it found none. */
#pragma once

/* Each gives NULL for a code that the driver API lacks. */
const char *error_driver_name(int code);
const char *error_driver_text(int code);
int error_for_driver(int runtime_code);
