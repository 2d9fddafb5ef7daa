#include <seal/util/config.h>

#include "assay/backend.hpp"

#ifdef SEAL_DEBUG
constexpr bool debug_library = true;
#else
constexpr bool debug_library = false;
#endif

int main() {
#ifdef SEAL_USE_INTEL_HEXL
    return assay::serve("SEAL " SEAL_VERSION " with Intel HEXL", debug_library);
#else
    return assay::serve("SEAL " SEAL_VERSION, debug_library);
#endif
}
