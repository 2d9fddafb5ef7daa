#include <malloc.h>

#include "assay/backend.hpp"

int main() {
    // OpenFHE frees its temporaries after every call. Keeping that memory in the process spares it
    // page faults, as SEAL's pool does.
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 1 << 30);
    return assay::serve(LIBRARY_LABEL);
}
