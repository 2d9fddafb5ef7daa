#define LOG_LANES 0
#include "kernel/algorithms.h"

const struct bd_kernel bd_portable_kernel = KERNEL("portable");
