#include <seal/util/config.h>

#include "assay/backend.hpp"

int main() {
#ifdef SEAL_USE_INTEL_HEXL
    return assay::serve("SEAL " SEAL_VERSION " with Intel HEXL");
#else
    return assay::serve("SEAL " SEAL_VERSION);
#endif
}
