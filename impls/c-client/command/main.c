// bd-client: makes keys, and encrypts and decrypts files. It exits without freeing its buffers.
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

#include "command.h"

static bd_context context;
static bd_generator generator;
static uint64_t* work;

static void require(bd_status status, const char* subject) {
    if (status != BD_OK) {
        fail("%s: %s", subject, bd_explain(status));
    }
}

static void start(const options* o, bd_parameters parameters) {
    require(bd_init(&context, parameters), "the parameters");
    if (o->path_given) {
        require(bd_use_path(&context, o->path), "--path");
    }
    uint8_t seed[BD_SEED_BYTES];
    if (getentropy(seed, sizeof seed) != 0) {
        fail("the system gives no randomness: %s", strerror(errno));
    }
    bd_seed(&generator, seed);
    explicit_bzero(seed, sizeof seed);
    work = allocate(BD_WORK_WORDS(parameters.log_n) * sizeof *work);
}

static bd_object load(const char* path, bd_kind kind) {
    const buffer content = read_file(path);
    bd_object object;
    require(bd_read(&object, kind, content.bytes, content.size), path);
    return object;
}

static buffer room_for(bd_kind kind, size_t count) {
    const size_t size = bd_size(kind, context.parameters.log_n, (uint32_t)count);
    return (buffer){allocate(size), size};
}

static void keygen(const options* o) {
    if (strcmp(o->files[0], o->files[1]) == 0) {
        fail("the two keys need two files");
    }
    for (size_t i = 0; i < 2; i++) {
        if (access(o->files[i], F_OK) == 0) {
            fail("%s exists, and is left as it is", o->files[i]);
        }
    }
    start(o, o->parameters);
    const buffer secret = room_for(BD_SECRET_KEY, 0), public = room_for(BD_PUBLIC_KEY, 0);
    require(bd_keygen(&context, &generator, NULL, secret.bytes, secret.size, public.bytes,
                      public.size, work),
            "keygen");
    // In this order a failure never leaves a public key whose secret is lost.
    write_file(o->files[0], secret, true);
    write_file(o->files[1], public, false);
}

static int64_t* widen(buffer plain, const value_type* type) {
    if (type->bytes == sizeof(int64_t)) {
        return (int64_t*)plain.bytes;
    }
    const size_t count = plain.size / type->bytes;
    int64_t* values = allocate(count * sizeof *values);
    for (size_t i = 0; i < count; i++) {
        values[i] = type->bytes == 1   ? plain.bytes[i]
                    : type->bytes == 2 ? ((const int16_t*)plain.bytes)[i]
                                       : ((const int32_t*)plain.bytes)[i];
    }
    return values;
}

static void encrypt_file(const options* o) {
    const bd_object key = load(o->files[0], BD_PUBLIC_KEY);
    start(o, key.parameters);
    const buffer plain = read_file(o->files[1]);
    const size_t count = plain.size / o->type->bytes;
    if (plain.size % o->type->bytes) {
        fail("%s: its %zu bytes are not whole %s values", o->files[1], plain.size, o->type->name);
    }
    require(count > UINT32_MAX ? BD_BAD_COUNT : BD_OK, o->files[1]);
    int64_t* values = widen(plain, o->type);
    require(o->reorder ? bd_reorder(&context, values, count) : BD_OK, o->files[1]);
    const buffer message = room_for(BD_CIPHERTEXT, count);
    require(bd_encrypt(&context, &generator, &key, values, count, o->fraction_bits, message.bytes,
                       message.size, work),
            o->files[1]);
    write_file(o->files[2], message, false);
}

static void decrypt_file(const options* o) {
    const bd_object key = load(o->files[0], BD_SECRET_KEY);
    start(o, key.parameters);
    const bd_object message = load(o->files[1], BD_CIPHERTEXT);
    const size_t count = message.values, width = o->type->bytes;
    int64_t* values = allocate(count * sizeof *values);
    require(bd_decrypt(&context, &key, &message, o->fraction_bits, values, count, work),
            o->files[1]);
    require(o->reorder ? bd_reorder(&context, values, count) : BD_OK, o->files[1]);
    const buffer plain = {(uint8_t*)values, count * width};
    for (size_t i = 0; i < count && width < sizeof *values; i++) {
        const int64_t value = values[i];
        if (value < o->type->least || value > o->type->most) {
            fail("%s: value %zu does not fit %s; is this its key, --type and --fraction-bits?",
                 o->files[1], i, o->type->name);
        }
        memcpy(plain.bytes + i * width, &value, width);
    }
    write_file(o->files[2], plain, true);
}

int main(int count, char** words) {
    const options o = parse_options(count, words);
    if (o.action == KEYGEN) {
        keygen(&o);
    } else if (same_file(o.files[1], o.files[2])) {
        fail("%s is both input and output", o.files[2]);
    } else {
        (o.action == ENCRYPT ? encrypt_file : decrypt_file)(&o);
    }
    return 0;
}
