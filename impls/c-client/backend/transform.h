// One NTT on its own, twiddle generation included, for Table 4. The library never needs that.
#pragma GCC diagnostic ignored "-Wunused-function"
#include "../src/kernel/ntt.h"
#include "../src/kernel/tiles.h"

void TRANSFORM(const bd_context* context, uint64_t* polynomial) {
    _Alignas(64) twiddles t;
    for (size_t block = 0; block < ((size_t)1 << context->parameters.log_n) / BLOCK; block++) {
        forward_step(context, &t, polynomial, 1, block);
        transpose_tiles(polynomial + block * BLOCK);
    }
}
