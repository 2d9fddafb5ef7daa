// ChaCha20 (RFC 8439), sixteen blocks at a time.
#ifndef BD_CHACHA20_H
#define BD_CHACHA20_H

#include "lanes.h"

enum { COUNTER = 12 };

INLINE void quarter_round(words* x, int a, int b, int c, int d) {
    x[a] += x[b];
    x[d] = rotate(x[d] ^ x[a], 16);
    x[c] += x[d];
    x[b] = rotate(x[b] ^ x[c], 12);
    x[a] += x[b];
    x[d] = rotate(x[d] ^ x[a], 8);
    x[c] += x[d];
    x[b] = rotate(x[b] ^ x[c], 7);
}

// Word w of block b goes to out[16 w + b], the order in which vectors of any width produce it.
static void keystream(uint32_t state[16], uint32_t out[BLOCK]) {
    static const uint32_t offset[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    for (size_t b = 0; b < 16; b += WORD_LANES) {
        words x[16];
        for (int w = 0; w < 16; w++) {
            x[w] = (words){0} + state[w];
        }
        x[COUNTER] += load_words(offset + b);
        for (int round = 0; round < 20; round += 2) {
            for (int i = 0; i < 4; i++) {
                quarter_round(x, i, 4 + i, 8 + i, 12 + i);
            }
            for (int i = 0; i < 4; i++) {
                quarter_round(x, i, 4 + (i + 1) % 4, 8 + (i + 2) % 4, 12 + (i + 3) % 4);
            }
        }
        x[COUNTER] += load_words(offset + b);
        for (int w = 0; w < 16; w++) {
            store_words(out + 16 * w + b, x[w] + state[w]);
        }
    }
    state[COUNTER] += 16;
}

static void start_stream(const uint32_t key[8], uint32_t state[16]) {
    static const uint32_t constant[4] = {0x61707865, 0x3320646e, 0x79622d32, 0x6b206574};
    for (int w = 0; w < 4; w++) {
        state[w] = constant[w];
    }
    for (int w = 0; w < 8; w++) {
        state[4 + w] = key[w];
    }
    for (int w = COUNTER; w < 16; w++) {
        state[w] = 0;
    }
}

// Spends sixteen blocks, of which the first gives a key.
static void draw_key(uint32_t state[16], uint32_t key[8]) {
    uint32_t first[BLOCK];
    keystream(state, first);
    for (int w = 0; w < 8; w++) {
        key[w] = first[16 * w];
    }
    wipe(first, sizeof first);
}

// Starts the stream of one operation. Its first block replaces the generator's key, so a device
// that is captured later does not give away the noise of earlier ciphertexts.
static void open_stream(bd_generator* generator, uint32_t state[16]) {
    start_stream(generator->key, state);
    draw_key(state, generator->key);
}

#endif
