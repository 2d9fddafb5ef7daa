// An image whose behaviour is known exactly. `log_n` picks what it does, and `limbs` how much.
#include "firmware.h"

enum { LOOP, FILL_STACK, WRITE_FLASH, OVERRUN, SHOW_POINTER_SIZE };

// A turn is five instructions in Thumb code, of both widths, and four in ARM code, which needs no
// `it`. The condition skips every second addition.
static void loop(uint32_t turns) {
#ifdef __arm__
    uint32_t sum = 0;
    __asm__ volatile(
        "1: tst %0, #1\n"
        "   it ne\n"
        "   addne %1, %1, #1\n"
        "   subs %0, %0, #1\n"
        "   bne 1b\n"
        : "+l"(turns), "+l"(sum)
        :
        : "cc");
#else
    (void)turns;
#endif
}

static void fill_stack(uint32_t bytes) {
    volatile uint8_t area[bytes];
    for (uint32_t i = 0; i < bytes; i++) {
        area[i] = 0;
    }
    (void)area;
}

bd_status firmware(const buffer buffers[BUFFERS], operation wanted, bool preparing) {
    (void)wanted;
    const settings* given = buffers[SETTINGS].data;
    uint8_t* out = buffers[OUTPUT].data;
    switch (preparing ? ~0u : given->log_n) {
        case LOOP:
            loop(given->limbs);
            break;
        case FILL_STACK:
            fill_stack(given->limbs);
            break;
        case WRITE_FLASH:
            *(uint8_t*)buffers[KEY].data = 1;
            break;
        case OVERRUN:
            out[4096] = 1;
            break;
        case SHOW_POINTER_SIZE:
            *out = sizeof(void*);
            break;
    }
    return BD_OK;
}
