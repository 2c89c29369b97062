#pragma once

/* Variables that one parallel region can share with the code around it. */
enum { OPENMP_MOST_SHARED = 256 };
