// What the library's files share.
#ifndef BD_INTERNAL_H
#define BD_INTERNAL_H

#include "bd_client.h"

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "the client needs a little-endian processor"
#endif

#define INLINE static inline __attribute__((always_inline))
#define LOW_60_BITS ((UINT64_C(1) << 60) - 1)

// The unit of work: small enough that three blocks and their twiddles stay in the first cache.
enum { LOG_BLOCK = 8, BLOCK = 1 << LOG_BLOCK, BLOCK_BYTES = BLOCK * 60 / 8 };

enum { FULL_VERSION = 1, SEEDED_VERSION };

typedef void bd_encryption(const bd_context* context, bd_generator* generator, const uint8_t* key,
                           const int64_t* values, size_t count, unsigned shift, uint8_t* ciphertext,
                           uint64_t* work);

// One path's routines on one ciphertext or key. Pointers to bytes are past the header.
struct bd_kernel {
    const char* name;
    void (*keystream)(uint32_t state[16], uint32_t out[BLOCK]);
    bool (*in_range)(const int64_t* values, size_t count, unsigned bits);
    void (*keygen)(const bd_context* context, bd_generator* generator, const uint64_t* pk1,
                   uint8_t* secret_key, uint8_t* public_key, uint64_t* work);
    bd_encryption *encrypt, *encrypt_seeded;
    void (*decrypt)(const bd_context* context, const uint8_t* secret_key, const uint8_t* ciphertext,
                    unsigned shift, int64_t* values, size_t count, uint64_t* work);
};

extern const struct bd_kernel bd_portable_kernel, bd_avx2_kernel, bd_avx512_kernel;

bd_status bd_check_parameters(bd_parameters parameters);
void bd_write_header(uint8_t* bytes, uint8_t version, bd_kind kind, bd_parameters parameters,
                     uint32_t values);

INLINE bool same_parameters(bd_parameters a, bd_parameters b) {
    return a.log_n == b.log_n && a.log_scale == b.log_scale && a.psi == b.psi;
}

INLINE size_t reverse_bits(size_t index, unsigned bits) {
    uint32_t x = (uint32_t)index;
    x = (x & 0x5555) << 1 | (x >> 1 & 0x5555);
    x = (x & 0x3333) << 2 | (x >> 2 & 0x3333);
    x = (x & 0x0f0f) << 4 | (x >> 4 & 0x0f0f);
    x = (x & 0x00ff) << 8 | x >> 8;
    return x >> (16 - bits);
}

INLINE uint64_t load_word(const uint8_t* bytes) {
    uint64_t word;
    __builtin_memcpy(&word, bytes, sizeof word);
    return word;
}

INLINE void store_word(uint8_t* bytes, uint64_t word) {
    __builtin_memcpy(bytes, &word, sizeof word);
}

// Two coefficients fill 15 bytes, which two words cover with one byte in common.
INLINE void unpack_pair(const uint8_t* bytes, uint64_t pair[2]) {
    pair[0] = load_word(bytes) & LOW_60_BITS;
    pair[1] = load_word(bytes + 7) >> 4;
}

INLINE void pack_pair(const uint64_t pair[2], uint8_t* bytes) {
    const uint64_t first = pair[0], second = pair[1];
    store_word(bytes, first);
    store_word(bytes + 7, second << 4 | first >> 56);
}

// The barrier keeps the compiler from dropping stores that nothing reads.
INLINE void wipe(void* memory, size_t size) {
    __builtin_memset(memory, 0, size);
    __asm__ volatile("" : : "r"(memory) : "memory");
}

#endif
