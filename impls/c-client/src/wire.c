// The header, and the checks on reading. docs/wire-format.md is the specification.
#include "internal.h"

typedef struct {
    char magic[4];
    uint8_t version, kind, log_n, log_scale;
    uint8_t limbs, encoding, reserved[2];
    uint32_t values;
    uint64_t modulus, psi;
} header;

_Static_assert(sizeof(header) == BD_HEADER_BYTES, "the header has no padding");

void bd_write_header(uint8_t* bytes, uint8_t version, bd_kind kind, bd_parameters parameters,
                     uint32_t values) {
    const header h = {.magic = {'B', 'D', 'F', 'L'},
                      .version = version,
                      .kind = (uint8_t)kind,
                      .log_n = (uint8_t)parameters.log_n,
                      .log_scale = (uint8_t)parameters.log_scale,
                      .limbs = 1,
                      .values = values,
                      .modulus = BD_MODULUS,
                      .psi = parameters.psi};
    __builtin_memcpy(bytes, &h, sizeof h);
}

static bd_status read_header(bd_object* object, bd_kind kind, const uint8_t* bytes) {
    header h;
    __builtin_memcpy(&h, bytes, sizeof h);
    if (h.magic[0] != 'B' || h.magic[1] != 'D' || h.magic[2] != 'F' || h.magic[3] != 'L') {
        return BD_BAD_MAGIC;
    }
    if (h.version != FULL_VERSION) {
        return BD_BAD_VERSION;
    }
    if (h.kind != kind) {
        return BD_WRONG_KIND;
    }
    if (h.limbs != 1 || h.modulus != BD_MODULUS) {
        return BD_BAD_MODULUS;
    }
    if (h.encoding == 1) {
        return BD_NEEDS_ENCODER;
    }
    if (h.encoding || h.reserved[0] || h.reserved[1]) {
        return BD_BAD_HEADER;
    }
    if (kind != BD_CIPHERTEXT && h.values) {
        return BD_BAD_HEADER;
    }
    *object = (bd_object){kind, {h.log_n, h.log_scale, h.psi}, h.values, bytes};
    return bd_check_parameters(object->parameters);
}

static size_t size_of(unsigned log_n, uint32_t values, size_t seed_bytes, size_t polynomials) {
    if (log_n < BD_MIN_LOG_N || log_n > BD_MAX_LOG_N) {
        return 0;
    }
    const size_t parts = values ? ((values - 1) >> log_n) + 1 : 1;
    const size_t each = BD_HEADER_BYTES + seed_bytes + polynomials * BD_POLYNOMIAL_BYTES(log_n);
    return parts > SIZE_MAX / each ? 0 : parts * each;
}

size_t bd_size(bd_kind kind, unsigned log_n, uint32_t values) {
    return size_of(log_n, values, 0, kind == BD_SECRET_KEY ? 1 : 2);
}

size_t bd_seeded_size(unsigned log_n, uint32_t values) {
    return size_of(log_n, values, BD_SEED_BYTES, 1);
}

// Without a branch on any one coefficient, since a secret key passes through here too.
static bool all_reduced(const uint8_t* bytes, size_t size) {
    const uint64_t gap = (UINT64_C(1) << 60) - BD_MODULUS;
    uint64_t seen = 0, pair[2];
    for (size_t at = 0; at < size; at += 15) {
        unpack_pair(bytes + at, pair);
        seen |= (pair[0] + gap) | (pair[1] + gap);
    }
    return seen >> 60 == 0;
}

bd_status bd_read(bd_object* object, bd_kind kind, const uint8_t* bytes, size_t size) {
    bd_object first, part;
    if (size < BD_HEADER_BYTES) {
        return BD_TRUNCATED;
    }
    bd_status status = read_header(&first, kind, bytes);
    if (status != BD_OK) {
        return status;
    }
    const unsigned log_n = first.parameters.log_n;
    const size_t whole = bd_size(kind, log_n, first.values), each = bd_size(kind, log_n, 0);
    if (whole == 0 || size < whole) {
        return BD_TRUNCATED;
    }
    if (size > whole) {
        return BD_OVERSIZED;
    }
    uint32_t values = first.values;
    for (size_t at = 0; at < size; at += each, values -= UINT32_C(1) << log_n) {
        status = read_header(&part, kind, bytes + at);
        if (status != BD_OK) {
            return status;
        }
        if (!same_parameters(part.parameters, first.parameters)) {
            return BD_MISMATCH;
        }
        if (part.values != values) {
            return BD_BAD_HEADER;
        }
        if (!all_reduced(bytes + at + BD_HEADER_BYTES, each - BD_HEADER_BYTES)) {
            return BD_BAD_COEFFICIENT;
        }
    }
    *object = first;
    return BD_OK;
}
