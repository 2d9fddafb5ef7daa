#define LOG_LANES 0
#define TRANSFORM transform_portable
#include "transform.h"
