// The constants of the conventional client, which the host works out and the device only reads.
#ifndef TABLES_H
#define TABLES_H

#include "firmware.h"
#include "rns.h"

typedef struct {
    double re, im;
} complex_number;

typedef struct {
    modulus* moduli;            // one for each limb
    multiplier* roots;          // N for each limb: Algorithm 3's table g, with 1/N in entry 0
    complex_number* fft_roots;  // N/2, numbered like g
    uint16_t* slot_places;      // N/2: where the FFT holds each slot
    size_t bytes;
} tables;

static inline tables lay_out_tables(void* memory, const settings* given) {
    const size_t n = (size_t)1 << given->log_n;
    const size_t roots = given->limbs * sizeof(modulus);
    const size_t fft_roots = roots + given->limbs * n * sizeof(multiplier);
    const size_t places = fft_roots + n / 2 * sizeof(complex_number);
    const uintptr_t base = (uintptr_t)memory;
    return (tables){memory, (multiplier*)(base + roots), (complex_number*)(base + fft_roots),
                    (uint16_t*)(base + places), places + n / 2 * sizeof(uint16_t)};
}

#endif
