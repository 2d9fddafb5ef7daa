#define LOG_LANES 3
#define TRANSFORM transform_avx512
#include "transform.h"
