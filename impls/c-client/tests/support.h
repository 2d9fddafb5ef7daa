// What the tests share: a check, seeded numbers, and a client with its keys.
#ifndef BD_TESTS_SUPPORT_H
#define BD_TESTS_SUPPORT_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bd_client.h"

#define CHECK(condition)                                                        \
    do {                                                                        \
        if (!(condition)) {                                                     \
            fprintf(stderr, "%s:%d: not %s\n", __FILE__, __LINE__, #condition); \
            exit(1);                                                            \
        }                                                                       \
    } while (0)

// SplitMix64.
static inline uint64_t draw(void) {
    static uint64_t state;
    uint64_t x = state += UINT64_C(0x9e3779b97f4a7c15);
    x = (x ^ x >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    x = (x ^ x >> 27) * UINT64_C(0x94d049bb133111eb);
    return x ^ x >> 31;
}

// Every buffer has its exact size, so that the address sanitiser sees any overrun.
typedef struct {
    bd_context context;
    bd_generator generator;
    bd_object secret, public;
    uint8_t *secret_bytes, *public_bytes;
    size_t secret_size, public_size;
    uint64_t* work;
} client;

static inline void make_keys(client* c) {
    CHECK(bd_keygen(&c->context, &c->generator, NULL, c->secret_bytes, c->secret_size,
                    c->public_bytes, c->public_size, c->work) == BD_OK);
    CHECK(bd_read(&c->secret, BD_SECRET_KEY, c->secret_bytes, c->secret_size) == BD_OK);
    CHECK(bd_read(&c->public, BD_PUBLIC_KEY, c->public_bytes, c->public_size) == BD_OK);
}

// False if this processor lacks the path.
static inline bool open_client(client* c, unsigned log_n, bd_path path, uint8_t seed) {
    CHECK(bd_init(&c->context, (bd_parameters){log_n, 54, bd_default_psi(log_n)}) == BD_OK);
    if (bd_use_path(&c->context, path) != BD_OK) {
        return false;
    }
    bd_seed(&c->generator, (const uint8_t[BD_SEED_BYTES]){seed});
    c->secret_bytes = malloc(c->secret_size = bd_size(BD_SECRET_KEY, log_n, 0));
    c->public_bytes = malloc(c->public_size = bd_size(BD_PUBLIC_KEY, log_n, 0));
    c->work = malloc(BD_WORK_WORDS(log_n) * sizeof *c->work);
    make_keys(c);
    return true;
}

static inline void close_client(client* c) {
    free(c->secret_bytes);
    free(c->public_bytes);
    free(c->work);
}

#endif
