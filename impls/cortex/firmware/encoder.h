// CKKS encoding in double precision: the work that Deflate removes.
//
// Coefficients i and N/2 + i are the parts of one complex coefficient modulo X^(N/2) - sqrt(-1),
// and the slots are that polynomial's values. So one complex FFT of N/2 points does it.
#ifndef ENCODER_H
#define ENCODER_H

#include "tables.h"

// Gentleman-Sande, from values to N/2 times the coefficients.
static void interpolate(complex_number* z, size_t slots, const complex_number* roots) {
    for (size_t groups = slots / 2, gap = 1; groups > 0; groups /= 2, gap *= 2) {
        for (size_t g = 0; g < groups; g++) {
            const complex_number w = roots[groups + g];
            for (complex_number *a = z + 2 * g * gap, *end = a + gap; a < end; a++) {
                const complex_number d = {a->re - a[gap].re, a->im - a[gap].im};
                *a = (complex_number){a->re + a[gap].re, a->im + a[gap].im};
                a[gap] = (complex_number){d.re * w.re + d.im * w.im, d.im * w.re - d.re * w.im};
            }
        }
    }
}

// Cooley-Tukey, from coefficients to values.
static void evaluate(complex_number* z, size_t slots, const complex_number* roots) {
    for (size_t groups = 1, gap = slots / 2; gap > 0; groups *= 2, gap /= 2) {
        for (size_t g = 0; g < groups; g++) {
            const complex_number w = roots[groups + g];
            for (complex_number *a = z + 2 * g * gap, *end = a + gap; a < end; a++) {
                const complex_number b = a[gap];
                const complex_number t = {b.re * w.re - b.im * w.im, b.re * w.im + b.im * w.re};
                a[gap] = (complex_number){a->re - t.re, a->im - t.im};
                *a = (complex_number){a->re + t.re, a->im + t.im};
            }
        }
    }
}

// m = round(Δ IDFT(values)), using `z` as scratch.
static void encode(const double* values, int64_t* m, complex_number* z, const settings* given,
                   const tables* t) {
    const size_t slots = (size_t)1 << (given->log_n - 1);
    const double scale = (double)(INT64_C(1) << given->log_scale) / (double)slots;
    for (size_t j = 0; j < slots; j++) {
        z[t->slot_places[j]] = (complex_number){values[j], values[slots + j]};
    }
    interpolate(z, slots, t->fft_roots);
    for (size_t i = 0; i < slots; i++) {
        m[i] = (int64_t)(z[i].re * scale + __builtin_copysign(0.5, z[i].re));
        m[slots + i] = (int64_t)(z[i].im * scale + __builtin_copysign(0.5, z[i].im));
    }
}

// values = DFT(m / Δ), using `z` as scratch.
static void decode(const int64_t* m, double* values, complex_number* z, const settings* given,
                   const tables* t) {
    const size_t slots = (size_t)1 << (given->log_n - 1);
    const double scale = 1 / (double)(INT64_C(1) << given->log_scale);
    for (size_t i = 0; i < slots; i++) {
        z[i] = (complex_number){(double)m[i] * scale, (double)m[slots + i] * scale};
    }
    evaluate(z, slots, t->fft_roots);
    for (size_t j = 0; j < slots; j++) {
        values[j] = z[t->slot_places[j]].re;
        values[slots + j] = z[t->slot_places[j]].im;
    }
}

#endif
