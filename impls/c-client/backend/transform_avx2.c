#define LOG_LANES 2
#define TRANSFORM transform_avx2
#include "transform.h"
