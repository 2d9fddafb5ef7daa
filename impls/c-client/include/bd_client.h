// A Boosted-Deflation client: CKKS encryption and decryption at the one prime q0, with no
// encoding (Algorithms 4 and 5 of the paper). Freestanding C11 with no heap and no floating point.
// Keys and ciphertexts stay in their wire form throughout: see docs/wire-format.md.
#ifndef BD_CLIENT_H
#define BD_CLIENT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BD_MODULUS ((UINT64_C(1) << 60) - (UINT64_C(1) << 18) + 1)
#define BD_MIN_LOG_N 8
#define BD_MAX_LOG_N 16
#define BD_MAX_LOG_SCALE 58
#define BD_SEED_BYTES 32
#define BD_HEADER_BYTES 32
#define BD_POLYNOMIAL_BYTES(log_n) ((size_t)15 << ((log_n) - 1))
// Three polynomials of working memory, best aligned to 64 bytes. Every call leaves them zero.
#define BD_WORK_WORDS(log_n) ((size_t)3 << (log_n))

typedef enum {
    BD_OK,
    BD_TRUNCATED,
    BD_OVERSIZED,
    BD_BAD_MAGIC,
    BD_BAD_VERSION,
    BD_WRONG_KIND,
    BD_BAD_DEGREE,
    BD_BAD_MODULUS,
    BD_BAD_ROOT,
    BD_BAD_SCALE,
    BD_BAD_HEADER,
    BD_NEEDS_ENCODER,
    BD_BAD_COEFFICIENT,
    BD_MISMATCH,
    BD_BAD_VALUE,
    BD_BAD_COUNT,
    BD_NO_ROOM,
    BD_UNSEEDED,
    BD_NO_SUCH_PATH,
} bd_status;

typedef enum { BD_CIPHERTEXT = 1, BD_PUBLIC_KEY, BD_SECRET_KEY } bd_kind;
typedef enum { BD_PORTABLE, BD_AVX2, BD_AVX512 } bd_path;

typedef struct {
    unsigned log_n;
    unsigned log_scale;  // Δ = 2^log_scale
    uint64_t psi;        // a primitive 2N-th root of unity: the one that the server's NTT uses
} bd_parameters;

// A checked view of wire bytes, which must outlive it. Only bd_read makes one.
typedef struct {
    bd_kind kind;
    bd_parameters parameters;
    uint32_t values;  // the length of an encrypted message; 0 in a key
    const uint8_t* bytes;
} bd_object;

// The few powers of ψ from which the twiddle factors are generated on the fly.
typedef struct {
    uint64_t leading[256];
    uint64_t block[256];
} bd_roots;

// Read-only once set up, so threads may share it.
typedef struct {
    bd_parameters parameters;
    const struct bd_kernel* kernel;
    bd_roots forward, inverse;
} bd_context;

// ChaCha20, whose key is replaced after each use. Never copy one: both would give the same noise.
typedef struct {
    uint32_t key[8];
    bool seeded;
} bd_generator;

const char* bd_explain(bd_status status);

// The root that Lattigo's NTT uses at this degree.
uint64_t bd_default_psi(unsigned log_n);

// Checks the parameters and chooses the fastest path that this build and CPU have.
bd_status bd_init(bd_context* context, bd_parameters parameters);

// Every path gives the same bytes. Fails, changing nothing, if the build or the CPU lacks `path`.
bd_status bd_use_path(bd_context* context, bd_path path);
const char* bd_path_name(const bd_context* context);

// `seed` must come from a true random source, and be used once.
void bd_seed(bd_generator* generator, const uint8_t seed[BD_SEED_BYTES]);

// The bytes of a key, or of a message of `values` values; 0 if they exceed size_t.
size_t bd_size(bd_kind kind, unsigned log_n, uint32_t values);

// Accepts exactly one whole key or message of this kind, with every coefficient below q0.
bd_status bd_read(bd_object* object, bd_kind kind, const uint8_t* bytes, size_t size);

// Writes a uniform ternary secret and its public key. `pk1` is N residues in the NTT domain, for
// a device that expands that half from a seed, or NULL to have it drawn here.
bd_status bd_keygen(const bd_context* context, bd_generator* generator, const uint64_t* pk1,
                    uint8_t* secret_key, size_t secret_room, uint8_t* public_key,
                    size_t public_room, uint64_t* work);

// Algorithm 4, on the fixed-point numbers values[i] / 2^fraction_bits, split into ciphertexts of N
// and padded with zeros. Each must lie in ±2^(58 − log_scale); a server bootstraps only ±1.
// Writes bd_size(BD_CIPHERTEXT, log_n, count) bytes, or nothing if it fails.
bd_status bd_encrypt(const bd_context* context, bd_generator* generator,
                     const bd_object* public_key, const int64_t* values, size_t count,
                     unsigned fraction_bits, uint8_t* message, size_t room, uint64_t* work);

// The bytes of a seeded message; 0 if they exceed size_t.
size_t bd_seeded_size(unsigned log_n, uint32_t values);

// As bd_encrypt, but under the secret key: one NTT, and a new seed in place of each c1. It writes
// bd_seeded_size(log_n, count) bytes of version 2, which a server reads and bd_read does not.
bd_status bd_encrypt_seeded(const bd_context* context, bd_generator* generator,
                            const bd_object* secret_key, const int64_t* values, size_t count,
                            unsigned fraction_bits, uint8_t* message, size_t room, uint64_t* work);

// Algorithm 5. Writes message->values numbers, rounded to `fraction_bits` binary places.
bd_status bd_decrypt(const bd_context* context, const bd_object* secret_key,
                     const bd_object* message, unsigned fraction_bits, int64_t* values, size_t room,
                     uint64_t* work);

// Permutes each N values so that the server's slots hold them in order, as rotations need; a second
// call undoes it. `count` must be a multiple of N.
bd_status bd_reorder(const bd_context* context, int64_t* values, size_t count);

#ifdef __cplusplus
}
#endif

#endif
