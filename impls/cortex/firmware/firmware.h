// What every firmware image offers. The same sources are built for the device and for the host.
#ifndef FIRMWARE_H
#define FIRMWARE_H

#include "bd_client.h"

typedef struct {
    uint64_t psi;
    uint32_t log_n, log_scale, fraction_bits, limbs, reorder;
    uint8_t seed[BD_SEED_BYTES];
} settings;

typedef struct {
    void* data;
    size_t size;
} buffer;

// The first three can stay in flash.
enum { SETTINGS, KEY, TABLES, INPUT, OUTPUT, WORK, BUFFERS };

typedef enum { ENCRYPT, DECRYPT } operation;

// Called twice: to prepare for the operation, as once after power-on, and then to do it.
bd_status firmware(const buffer buffers[BUFFERS], operation wanted, bool preparing);

static inline bd_parameters parameters_of(const settings* given) {
    return (bd_parameters){given->log_n, given->log_scale, given->psi};
}

#endif
