// Mutates valid files, and compares bd_read with a second reading of docs/wire-format.md.
// Whatever is accepted is then decrypted. usage: reader_fuzz [TRIALS]
#include "support.h"

static uint64_t bits_at(const uint8_t* bytes, size_t first, unsigned count) {
    uint64_t value = 0;
    for (size_t bit = first + count; bit-- > first;) {
        value = value << 1 | (bytes[bit / 8] >> bit % 8 & 1);
    }
    return value;
}

static bool is_valid(const uint8_t* file, size_t size, bd_kind kind) {
    if (size < 32 || memcmp(file, "BDFL\1", 5) || file[5] != kind || file[6] < 8 || file[6] > 16 ||
        file[7] > 58 || bits_at(file, 64, 32) != 1 || bits_at(file, 128, 64) != BD_MODULUS) {
        return false;
    }
    const uint64_t n = UINT64_C(1) << file[6], values = bits_at(file, 96, 32);
    const uint64_t coefficients = kind == BD_SECRET_KEY ? n : 2 * n;
    const uint64_t each = 32 + coefficients * 60 / 8, parts = values ? (values + n - 1) / n : 1;
    unsigned __int128 root = bits_at(file, 192, 64);
    bool valid = root < BD_MODULUS && size == parts * each && (kind == BD_CIPHERTEXT || !values);
    for (unsigned i = 0; i < file[6]; i++) {
        root = root * root % BD_MODULUS;
    }
    for (uint64_t i = 0; valid && i < parts; i++) {
        const uint8_t* part = file + i * each;
        valid = !memcmp(part, file, 12) && !memcmp(part + 16, file + 16, 16) &&
                bits_at(part, 96, 32) == values - i * n;
        for (uint64_t j = 0; valid && j < coefficients; j++) {
            valid = bits_at(part + 32, 60 * j, 60) < BD_MODULUS;
        }
    }
    return valid && root == BD_MODULUS - 1;
}

enum { EACH = BD_HEADER_BYTES + 2 * BD_POLYNOMIAL_BYTES(8), ROOM = 4 * EACH };

static void set_coefficient(uint8_t* file, uint64_t value) {
    const size_t first = 8 * (draw() % 3 * EACH + 32) + 60 * (draw() % 2 ? 511 : draw() % 512);
    for (size_t bit = 0; bit < 60; bit++) {
        uint8_t* byte = file + (first + bit) / 8;
        const unsigned place = (first + bit) % 8;
        *byte = (uint8_t)((*byte & ~(1u << place)) | (value >> bit & 1) << place);
    }
}

static size_t mutate(uint8_t file[ROOM], size_t size) {
    uint8_t* header_byte = file + draw() % 3 * EACH * (draw() % 2) + draw() % 32;
    switch (draw() % 7) {
        case 0:
            return draw() % 2 ? draw() % ROOM : draw() % 40;
        case 1:
            return (draw() % 4 * EACH + draw() % 3 + ROOM - 1) % ROOM;
        case 2:
            *header_byte ^= (uint8_t)(1 << draw() % 8);
            return size;
        case 3:
            *header_byte = (uint8_t[]){0, 1, 2, 8, 16, 17, 58, 59, 64, 255}[draw() % 10];
            return size;
        case 4:
            memset(header_byte, draw() % 2 ? 0xff : 0, 1 + draw() % 8);
            return size;
        case 5:
            set_coefficient(file, BD_MODULUS - 1 + draw() % 2);
            return size;
        default:
            file[draw() % ROOM] = (uint8_t)draw();
            return size;
    }
}

int main(int count, char** words) {
    static uint8_t valid[3][ROOM], mutant[ROOM];
    static int64_t values[ROOM];
    client c;
    CHECK(open_client(&c, 8, BD_PORTABLE, 1));
    CHECK(bd_encrypt(&c.context, &c.generator, &c.public, values, 600, 0, valid[0], ROOM, c.work) ==
          BD_OK);
    memcpy(valid[1], c.public_bytes, c.public_size);
    memcpy(valid[2], c.secret_bytes, c.secret_size);
    const size_t sizes[3] = {3 * EACH, c.public_size, c.secret_size};

    size_t seen[BD_NO_SUCH_PATH + 1] = {0};
    for (long trials = count > 1 ? atol(words[1]) : 30000; trials > 0; trials--) {
        const size_t origin = draw() % 3;
        size_t size = sizes[origin];
        memcpy(mutant, valid[origin], ROOM);
        for (uint64_t changes = 1 + draw() % 3; changes > 0; changes--) {
            size = mutate(mutant, size);
        }
        uint8_t* exact = memcpy(malloc(size), mutant, size);
        const bd_kind kind = (bd_kind)(1 + origin);
        bd_object object;
        const bd_status status = bd_read(&object, kind, exact, size);
        CHECK((status == BD_OK) == is_valid(exact, size, kind));
        if (status == BD_OK && kind == BD_CIPHERTEXT) {
            const bd_status used =
                bd_decrypt(&c.context, &c.secret, &object, 0, values, ROOM, c.work);
            CHECK(used == BD_OK || used == BD_MISMATCH);
        }
        seen[status]++;
        free(exact);
    }
    // The mutations must have reached every verdict that the reader has.
    for (bd_status status = BD_OK; status <= BD_MISMATCH; status++) {
        CHECK(seen[status] > 0);
    }
    close_client(&c);
}
