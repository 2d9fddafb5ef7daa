#define LOG_LANES 3
#include "../kernel/algorithms.h"

const struct bd_kernel bd_avx512_kernel = KERNEL("avx512");
