/* Puts the fat binary into a finished host object. So the host's code is optimised while the
 * device's is, and not after it. */
#pragma once

#include "frontend/job.h"
#include "support/file.h"

/* `object` has an empty fat binary section, or none if it has no device code. With empty `fatbin`
 * it is made to use the symbol HOST_EXTERNAL_FATBIN of another object. */
bool embed_fatbin(struct job *job, struct bytes *object, struct bytes fatbin);
