// One forward NTT in place, for Table 4: the conventional client's if there are tables, else the C
// client's. An image of its own keeps it out of their code sizes.
#define LOG_LANES 0
#include "kernel/ntt.h"
#include "tables.h"

static bd_context context;

bd_status firmware(const buffer buffers[BUFFERS], operation wanted, bool preparing) {
    (void)wanted;
    const settings* given = buffers[SETTINGS].data;
    const size_t n = (size_t)1 << given->log_n;
    uint64_t* x = buffers[OUTPUT].data;
    if (preparing) {
        __builtin_memcpy(x, buffers[INPUT].data, buffers[INPUT].size);
        return bd_init(&context, parameters_of(given));
    }
    if (buffers[TABLES].size) {
        rns_forward(x, n, lay_out_tables(buffers[TABLES].data, given).roots, BD_MODULUS);
        return BD_OK;
    }
    twiddles t;
    for (size_t block = 0; block < n / BLOCK; block++) {
        forward_step(&context, &t, x, 1, block);
    }
    return BD_OK;
}
