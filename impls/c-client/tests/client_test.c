// The public operations: round trips, equal bytes on every path, and each refusal.
#include "support.h"

enum { FRACTION_BITS = 32 };
#define LIMIT (INT64_C(1) << (FRACTION_BITS + 4))

// Returns the message, for the caller to free.
static uint8_t* round_trip(client* c, const int64_t* values, size_t count) {
    const unsigned log_n = c->context.parameters.log_n;
    const size_t size = bd_size(BD_CIPHERTEXT, log_n, (uint32_t)count);
    uint8_t* bytes = malloc(size);
    int64_t* found = malloc(count * sizeof *found);
    bd_object message;
    CHECK(bd_encrypt(&c->context, &c->generator, &c->public, values, count, FRACTION_BITS, bytes,
                     size, c->work) == BD_OK);
    for (size_t i = 0; i < BD_WORK_WORDS(log_n); i++) {
        CHECK(c->work[i] == 0);
    }
    CHECK(bd_read(&message, BD_CIPHERTEXT, bytes, size) == BD_OK && message.values == count);
    CHECK(bd_decrypt(&c->context, &c->secret, &message, FRACTION_BITS, found, count, c->work) ==
          BD_OK);
    for (size_t i = 0; i < BD_WORK_WORDS(log_n); i++) {
        CHECK(c->work[i] == 0);
    }
    CHECK(memcmp(found, values, count * sizeof *found) == 0);
    free(found);
    return bytes;
}

static void every_path_gives_the_portable_bytes(unsigned log_n, size_t count) {
    int64_t* values = malloc(count * sizeof *values);
    for (size_t i = 0; i < count; i++) {
        values[i] = (int64_t[]){(int64_t)draw() % LIMIT, -LIMIT, LIMIT - 1}[draw() % 3];
    }
    client portable, other;
    CHECK(open_client(&portable, log_n, BD_PORTABLE, 1));
    uint8_t *expected = round_trip(&portable, values, count), *again;
    const size_t size = bd_size(BD_CIPHERTEXT, log_n, (uint32_t)count);
    for (bd_path path = BD_AVX2; path <= BD_AVX512; path++) {
        if (!open_client(&other, log_n, path, 1)) {
            continue;
        }
        CHECK(memcmp(other.secret_bytes, portable.secret_bytes, other.secret_size) == 0);
        CHECK(memcmp(other.public_bytes, portable.public_bytes, other.public_size) == 0);
        CHECK(memcmp(again = round_trip(&other, values, count), expected, size) == 0);
        free(again);
        close_client(&other);
    }
    CHECK(memcmp(again = round_trip(&portable, values, count), expected, size) != 0);
    free(again);
    free(expected);
    free(values);
    close_client(&portable);
}

static void bad_arguments_are_refused_and_write_nothing(bd_path path) {
    client c, wider;
    if (!open_client(&c, 8, path, 1) || !open_client(&wider, 9, path, 1)) {
        printf("this processor lacks path %d, which is not tested\n", path);
        return;
    }
    enum { COUNT = 21, SIZE = BD_HEADER_BYTES + 2 * BD_POLYNOMIAL_BYTES(8) };
    int64_t values[COUNT] = {0};
    uint8_t out[SIZE] = {0};
#define ENCRYPT(generator, key, bits, room) \
    bd_encrypt(&c.context, generator, key, values, COUNT, bits, out, room, c.work)
    for (size_t i = 0; i < 4 * COUNT; i++) {
        values[i / 4] = (int64_t[]){LIMIT, -LIMIT - 1, INT64_MAX, INT64_MIN}[i % 4];
        CHECK(ENCRYPT(&c.generator, &c.public, FRACTION_BITS, SIZE) == BD_BAD_VALUE);
        values[i / 4] = 0;
    }
    CHECK(ENCRYPT(&(bd_generator){0}, &c.public, 0, SIZE) == BD_UNSEEDED);
    CHECK(ENCRYPT(&c.generator, &c.secret, 0, SIZE) == BD_WRONG_KIND);
    CHECK(ENCRYPT(&c.generator, &wider.public, 0, SIZE) == BD_MISMATCH);
    CHECK(ENCRYPT(&c.generator, &c.public, 55, SIZE) == BD_BAD_SCALE);
    CHECK(ENCRYPT(&c.generator, &c.public, 0, SIZE - 1) == BD_NO_ROOM);
    CHECK(memcmp(out, (const uint8_t[SIZE]){0}, SIZE) == 0);

    bd_object message;
    CHECK(ENCRYPT(&c.generator, &c.public, 0, SIZE) == BD_OK);
    CHECK(bd_read(&message, BD_CIPHERTEXT, out, SIZE) == BD_OK);
    CHECK(bd_decrypt(&c.context, &c.secret, &message, 0, values, COUNT - 1, c.work) == BD_NO_ROOM);
    CHECK(bd_decrypt(&c.context, &c.public, &message, 0, values, COUNT, c.work) == BD_WRONG_KIND);
    CHECK(bd_decrypt(&wider.context, &wider.secret, &message, 0, values, COUNT, wider.work) ==
          BD_MISMATCH);
    CHECK(bd_reorder(&c.context, values, COUNT) == BD_BAD_COUNT);

    const uint64_t psi = bd_default_psi(8);
    CHECK(bd_init(&c.context, (bd_parameters){7, 54, bd_default_psi(7)}) == BD_BAD_DEGREE);
    CHECK(bd_init(&c.context, (bd_parameters){8, 59, psi}) == BD_BAD_SCALE);
    CHECK(bd_init(&c.context, (bd_parameters){9, 54, psi}) == BD_BAD_ROOT);
    CHECK(bd_init(&c.context, (bd_parameters){8, 54, psi + BD_MODULUS}) == BD_BAD_ROOT);
    close_client(&c);
    close_client(&wider);
}

static void a_given_pk1_is_kept(void) {
    client c;
    CHECK(open_client(&c, 8, BD_PORTABLE, 1));
    uint64_t pk1[256];
    for (size_t i = 0; i < 256; i++) {
        pk1[i] = draw() % BD_MODULUS;
    }
#define KEYGEN                                                                              \
    bd_keygen(&c.context, &c.generator, pk1, c.secret_bytes, c.secret_size, c.public_bytes, \
              c.public_size, c.work)
    CHECK(KEYGEN == BD_OK);
    CHECK(memcmp(c.public_bytes + c.secret_size, pk1, 7) == 0);
    free(round_trip(&c, (const int64_t[]){-5, 7}, 2));
    pk1[255] = BD_MODULUS;
    CHECK(KEYGEN == BD_BAD_COEFFICIENT);
    close_client(&c);
}

// The harness decrypts these; here they must be alike on every path, and new each time.
static void seeded_messages_agree_and_never_repeat(unsigned log_n) {
    const size_t count = ((size_t)1 << log_n) + 1, size = bd_seeded_size(log_n, (uint32_t)count);
    int64_t* values = calloc(count, sizeof *values);
    uint8_t *portable = malloc(size), *bytes = malloc(size);
    client c;
    for (bd_path path = BD_PORTABLE; path <= BD_AVX512 && open_client(&c, log_n, path, 1); path++) {
        CHECK(bd_encrypt_seeded(&c.context, &c.generator, &c.public, values, count, 0, bytes, size,
                                c.work) == BD_WRONG_KIND);
        CHECK(bd_encrypt_seeded(&c.context, &c.generator, &c.secret, values, count, 0, bytes,
                                size - 1, c.work) == BD_NO_ROOM);
        for (int again = 0; again < 2; again++) {
            uint8_t* out = path == BD_PORTABLE && !again ? portable : bytes;
            CHECK(!bd_encrypt_seeded(&c.context, &c.generator, &c.secret, values, count, 0, out,
                                     size, c.work));
            const uint8_t* seed = out + BD_HEADER_BYTES;
            CHECK(again ? memcmp(seed, portable + BD_HEADER_BYTES, BD_SEED_BYTES) != 0
                        : memcmp(out, portable, size) == 0);
            CHECK(memcmp(seed, seed + size / 2, BD_SEED_BYTES) != 0);
            CHECK(memcmp(seed, c.generator.key, BD_SEED_BYTES) != 0);
        }
        for (size_t i = 0; i < BD_WORK_WORDS(log_n); i++) {
            CHECK(c.work[i] == 0);
        }
        close_client(&c);
    }
    free(values);
    free(portable);
    free(bytes);
}

int main(void) {
    for (unsigned log_n = BD_MIN_LOG_N; log_n <= BD_MAX_LOG_N; log_n++) {
        every_path_gives_the_portable_bytes(log_n, (size_t)1 << log_n);
    }
    for (size_t i = 0; i < 5; i++) {
        every_path_gives_the_portable_bytes(8, (size_t[]){0, 1, 255, 257, 1000}[i]);
    }
    for (bd_path path = BD_PORTABLE; path <= BD_AVX512; path++) {
        bad_arguments_are_refused_and_write_nothing(path);
    }
    a_given_pk1_is_kept();
    seeded_messages_agree_and_never_repeat(8);
    seeded_messages_agree_and_never_repeat(13);
}
