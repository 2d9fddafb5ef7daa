// The C client, unchanged, as a firmware image.
#include "firmware.h"

static bd_context context;
static bd_generator generator;
static bd_object key;

bd_status firmware(const buffer buffers[BUFFERS], operation wanted, bool preparing) {
    const settings* given = buffers[SETTINGS].data;
    const buffer in = buffers[INPUT], out = buffers[OUTPUT];
    uint64_t* work = buffers[WORK].data;
    if (preparing) {
        bd_seed(&generator, given->seed);
        const bd_kind kind = wanted == ENCRYPT ? BD_PUBLIC_KEY : BD_SECRET_KEY;
        const bd_status status = bd_read(&key, kind, buffers[KEY].data, buffers[KEY].size);
        return status != BD_OK ? status : bd_init(&context, parameters_of(given));
    }
    if (wanted == ENCRYPT) {
        return bd_encrypt(&context, &generator, &key, in.data, in.size / sizeof(int64_t),
                          given->fraction_bits, out.data, out.size, work);
    }
    bd_object message;
    const bd_status status = bd_read(&message, BD_CIPHERTEXT, in.data, in.size);
    return status != BD_OK ? status
                           : bd_decrypt(&context, &key, &message, given->fraction_bits, out.data,
                                        out.size / sizeof(int64_t), work);
}
