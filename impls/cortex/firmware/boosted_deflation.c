// The C client, unchanged, as a firmware image.
#include "firmware.h"

static bd_context context;
static bd_generator generator;
static bd_object key;

static bd_status reorder_if_asked(const settings* given, buffer values) {
    return given->reorder ? bd_reorder(&context, values.data, values.size / sizeof(int64_t))
                          : BD_OK;
}

static bd_status encrypt(const settings* given, buffer in, buffer out, uint64_t* work) {
    const bd_status status = reorder_if_asked(given, in);
    return status != BD_OK
               ? status
               : bd_encrypt(&context, &generator, &key, in.data, in.size / sizeof(int64_t),
                            given->fraction_bits, out.data, out.size, work);
}

static bd_status decrypt(const settings* given, buffer in, buffer out, uint64_t* work) {
    bd_object message;
    bd_status status = bd_read(&message, BD_CIPHERTEXT, in.data, in.size);
    if (status == BD_OK) {
        status = bd_decrypt(&context, &key, &message, given->fraction_bits, out.data,
                            out.size / sizeof(int64_t), work);
    }
    return status != BD_OK ? status : reorder_if_asked(given, out);
}

bd_status firmware(const buffer buffers[BUFFERS], operation wanted, bool preparing) {
    const settings* given = buffers[SETTINGS].data;
    if (preparing) {
        bd_seed(&generator, given->seed);
        const bd_kind kind = wanted == ENCRYPT ? BD_PUBLIC_KEY : BD_SECRET_KEY;
        const bd_status status = bd_read(&key, kind, buffers[KEY].data, buffers[KEY].size);
        return status != BD_OK ? status : bd_init(&context, parameters_of(given));
    }
    const buffer in = buffers[INPUT], out = buffers[OUTPUT];
    return (wanted == ENCRYPT ? encrypt : decrypt)(given, in, out, buffers[WORK].data);
}
