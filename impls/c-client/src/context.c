// Parameters, their roots of unity, and the choice of path.
#define LOG_LANES 0
#include "kernel/field.h"

#define LATTIGO_PSI_AT_2_16 UINT64_C(56809027156372148)

static uint64_t times(uint64_t a, uint64_t b) {
    return multiply_add(a, prepare(b), 0);
}

static uint64_t square_repeatedly(uint64_t x, unsigned count) {
    while (count-- > 0) {
        x = times(x, x);
    }
    return x;
}

uint64_t bd_default_psi(unsigned log_n) {
    return log_n > 16 ? 0 : square_repeatedly(LATTIGO_PSI_AT_2_16, 16 - log_n);
}

bd_status bd_check_parameters(bd_parameters p) {
    if (p.log_n < BD_MIN_LOG_N || p.log_n > BD_MAX_LOG_N) {
        return BD_BAD_DEGREE;
    }
    if (p.log_scale > BD_MAX_LOG_SCALE) {
        return BD_BAD_SCALE;
    }
    if (p.psi >= BD_MODULUS || square_repeatedly(p.psi, p.log_n) != BD_MODULUS - 1) {
        return BD_BAD_ROOT;
    }
    return BD_OK;
}

// table[i] = first × step^(i with its bits reversed)
static void reversed_powers(uint64_t* table, unsigned bits, uint64_t first, uint64_t step) {
    for (size_t i = 0; i < (size_t)1 << bits; i++) {
        table[reverse_bits(i, bits)] = first;
        first = times(first, step);
    }
}

// Of Algorithm 3's table g: `leading` is its start, and `block` is where each block's last layer
// begins. Every other entry is a product of these and their squares.
static void fill_roots(bd_roots* roots, uint64_t psi, unsigned log_n) {
    reversed_powers(roots->leading, LOG_BLOCK, 1, square_repeatedly(psi, log_n - LOG_BLOCK));
    reversed_powers(roots->block, log_n - LOG_BLOCK, psi, times(psi, psi));
}

// ψ^(2N − 1)
static uint64_t inverse_root(uint64_t psi, unsigned log_n) {
    uint64_t power = psi;
    for (unsigned i = 0; i < log_n; i++) {
        power = times(times(power, power), psi);
    }
    return power;
}

bd_status bd_init(bd_context* context, bd_parameters parameters) {
    const bd_status status = bd_check_parameters(parameters);
    if (status != BD_OK) {
        return status;
    }
    context->parameters = parameters;
    fill_roots(&context->forward, parameters.psi, parameters.log_n);
    fill_roots(&context->inverse, inverse_root(parameters.psi, parameters.log_n), parameters.log_n);
    if (bd_use_path(context, BD_AVX512) == BD_OK) {
        return BD_OK;
    }
    if (bd_use_path(context, BD_AVX2) == BD_OK) {
        return BD_OK;
    }
    return bd_use_path(context, BD_PORTABLE);
}

bd_status bd_use_path(bd_context* context, bd_path path) {
    const struct bd_kernel* kernel = path == BD_PORTABLE ? &bd_portable_kernel : NULL;
#ifdef BD_X86_PATHS
    if (path == BD_AVX2 && __builtin_cpu_supports("avx2")) {
        kernel = &bd_avx2_kernel;
    }
    if (path == BD_AVX512 && __builtin_cpu_supports("avx512f")) {
        kernel = &bd_avx512_kernel;
    }
#endif
    if (!kernel) {
        return BD_NO_SUCH_PATH;
    }
    context->kernel = kernel;
    return BD_OK;
}

const char* bd_path_name(const bd_context* context) {
    return context->kernel->name;
}
