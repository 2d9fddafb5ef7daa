#include "assay/backend.hpp"

int main() {
    return assay::serve(LIBRARY_LABEL);
}
