/* What lanes meet for. The device library says it, and the progress pass reads it. */
#pragma once

enum meeting_kind {
    MEETING_ALIGNED, /* the whole warp must come to this very instruction */
    /* These pair with their like at any other place. */
    MEETING_SYNC,
    MEETING_SHUFFLE,
    MEETING_VOTE,
};
