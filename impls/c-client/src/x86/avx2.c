#define LOG_LANES 2
#include "../kernel/algorithms.h"

const struct bd_kernel bd_avx2_kernel = KERNEL("avx2");
