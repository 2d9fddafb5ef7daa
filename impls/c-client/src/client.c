// The public operations: check the arguments, split the message, and call the chosen path.
#include "internal.h"

const char* bd_explain(bd_status status) {
    static const char* const text[] = {
        [BD_OK] = "no error",
        [BD_TRUNCATED] = "it is shorter than its header says",
        [BD_OVERSIZED] = "it is longer than its header says",
        [BD_BAD_MAGIC] = "it is not a Boosted-Deflation key or ciphertext",
        [BD_BAD_VERSION] = "its format version is not 1",
        [BD_WRONG_KIND] = "it holds another kind of key or ciphertext than is needed here",
        [BD_BAD_DEGREE] = "the ring degree must be a power of two from 2^8 to 2^16",
        [BD_BAD_MODULUS] = "the modulus must be the single prime 2^60 - 2^18 + 1",
        [BD_BAD_ROOT] = "psi is not a primitive 2N-th root of unity",
        [BD_BAD_SCALE] = "the scale must be at most 2^58, and no finer a fraction may be asked for",
        [BD_BAD_HEADER] = "a header field has a value that the format forbids",
        [BD_NEEDS_ENCODER] = "it is encoded in slots, and this client has no decoder",
        [BD_BAD_COEFFICIENT] = "a coefficient is not below the modulus",
        [BD_MISMATCH] = "the ring degree, scale or root differs between key and data",
        [BD_BAD_VALUE] = "a value times the scale is outside -2^58 to 2^58",
        [BD_BAD_COUNT] = "the count must be under 2^32, and a multiple of N for reordering",
        [BD_NO_ROOM] = "the output buffer is too small",
        [BD_UNSEEDED] = "the generator has not been seeded",
        [BD_NO_SUCH_PATH] = "this processor or build lacks that instruction set",
    };
    return (size_t)status < sizeof text / sizeof *text ? text[status] : "unknown status";
}

void bd_seed(bd_generator* generator, const uint8_t seed[BD_SEED_BYTES]) {
    __builtin_memcpy(generator->key, seed, BD_SEED_BYTES);
    generator->seeded = true;
}

static bd_status check(const bd_context* context, const bd_object* object, bd_kind kind) {
    if (object->kind != kind) {
        return BD_WRONG_KIND;
    }
    return same_parameters(context->parameters, object->parameters) ? BD_OK : BD_MISMATCH;
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

bd_status bd_keygen(const bd_context* context, bd_generator* generator, const uint64_t* pk1,
                    uint8_t* secret_key, size_t secret_room, uint8_t* public_key,
                    size_t public_room, uint64_t* work) {
    const bd_parameters p = context->parameters;
    for (size_t i = 0; pk1 && i < (size_t)1 << p.log_n; i++) {
        if (pk1[i] >= BD_MODULUS) {
            return BD_BAD_COEFFICIENT;
        }
    }
    if (!generator->seeded) {
        return BD_UNSEEDED;
    }
    if (secret_room < bd_size(BD_SECRET_KEY, p.log_n, 0)) {
        return BD_NO_ROOM;
    }
    if (public_room < bd_size(BD_PUBLIC_KEY, p.log_n, 0)) {
        return BD_NO_ROOM;
    }
    bd_write_header(secret_key, FULL_VERSION, BD_SECRET_KEY, p, 0);
    bd_write_header(public_key, FULL_VERSION, BD_PUBLIC_KEY, p, 0);
    context->kernel->keygen(context, generator, pk1, secret_key + BD_HEADER_BYTES,
                            public_key + BD_HEADER_BYTES, work);
    return BD_OK;
}

static size_t message_size(bool seeded, unsigned log_n, size_t count) {
    return seeded ? bd_seeded_size(log_n, (uint32_t)count)
                  : bd_size(BD_CIPHERTEXT, log_n, (uint32_t)count);
}

static bd_status encrypt(bool seeded, const bd_context* context, bd_generator* generator,
                         const bd_object* key, const int64_t* values, size_t count,
                         unsigned fraction_bits, uint8_t* message, size_t room, uint64_t* work) {
    const bd_parameters p = context->parameters;
    const bd_status status = check(context, key, seeded ? BD_SECRET_KEY : BD_PUBLIC_KEY);
    if (status != BD_OK) {
        return status;
    }
    if (!generator->seeded) {
        return BD_UNSEEDED;
    }
    if (fraction_bits > p.log_scale) {
        return BD_BAD_SCALE;
    }
    if (count != (uint32_t)count) {
        return BD_BAD_COUNT;
    }
    const size_t size = message_size(seeded, p.log_n, count);
    if (size == 0 || room < size) {
        return BD_NO_ROOM;
    }
    const unsigned shift = p.log_scale - fraction_bits;
    if (!context->kernel->in_range(values, count, BD_MAX_LOG_SCALE - shift)) {
        return BD_BAD_VALUE;
    }

    const size_t n = (size_t)1 << p.log_n, each = message_size(seeded, p.log_n, 0);
    bd_encryption* routine = seeded ? context->kernel->encrypt_seeded : context->kernel->encrypt;
    for (size_t at = 0, done = 0; at < size; at += each, done += n) {
        bd_write_header(message + at, seeded ? SEEDED_VERSION : FULL_VERSION, BD_CIPHERTEXT, p,
                        (uint32_t)(count - done));
        routine(context, generator, key->bytes + BD_HEADER_BYTES, count ? values + done : values,
                smaller(n, count - done), shift, message + at + BD_HEADER_BYTES, work);
    }
    return BD_OK;
}

bd_status bd_encrypt(const bd_context* context, bd_generator* generator,
                     const bd_object* public_key, const int64_t* values, size_t count,
                     unsigned fraction_bits, uint8_t* message, size_t room, uint64_t* work) {
    return encrypt(false, context, generator, public_key, values, count, fraction_bits, message,
                   room, work);
}

bd_status bd_encrypt_seeded(const bd_context* context, bd_generator* generator,
                            const bd_object* secret_key, const int64_t* values, size_t count,
                            unsigned fraction_bits, uint8_t* message, size_t room, uint64_t* work) {
    return encrypt(true, context, generator, secret_key, values, count, fraction_bits, message,
                   room, work);
}

bd_status bd_decrypt(const bd_context* context, const bd_object* secret_key,
                     const bd_object* message, unsigned fraction_bits, int64_t* values, size_t room,
                     uint64_t* work) {
    const bd_parameters p = context->parameters;
    bd_status status = check(context, secret_key, BD_SECRET_KEY);
    if (status == BD_OK) {
        status = check(context, message, BD_CIPHERTEXT);
    }
    if (status != BD_OK) {
        return status;
    }
    if (fraction_bits > p.log_scale) {
        return BD_BAD_SCALE;
    }
    if (room < message->values) {
        return BD_NO_ROOM;
    }

    const size_t n = (size_t)1 << p.log_n, each = bd_size(BD_CIPHERTEXT, p.log_n, 0);
    for (size_t at = 0, done = 0; done < message->values; at += each, done += n) {
        context->kernel->decrypt(context, secret_key->bytes + BD_HEADER_BYTES,
                                 message->bytes + at + BD_HEADER_BYTES, p.log_scale - fraction_bits,
                                 values + done, smaller(n, message->values - done), work);
    }
    return BD_OK;
}

bd_status bd_reorder(const bd_context* context, int64_t* values, size_t count) {
    const unsigned bits = context->parameters.log_n - 1;
    const size_t slots = (size_t)1 << bits;
    if (count & (2 * slots - 1)) {
        return BD_BAD_COUNT;
    }
    for (size_t start = 0; start < count; start += slots) {
        for (size_t i = 0; i < slots; i++) {
            const size_t j = reverse_bits(i, bits);
            if (i >= j) {
                continue;
            }
            const int64_t held = values[start + i];
            values[start + i] = values[start + j];
            values[start + j] = held;
        }
    }
    return BD_OK;
}
