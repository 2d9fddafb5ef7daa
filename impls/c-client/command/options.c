#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"

static const char usage[] =
    "usage: bd-client keygen SECRET_KEY PUBLIC_KEY [--log-n 16] [--log-scale 54] [--psi ROOT]\n"
    "       bd-client encrypt PUBLIC_KEY PLAIN MESSAGE [options]\n"
    "       bd-client decrypt SECRET_KEY MESSAGE PLAIN [options]\n"
    "options:\n"
    "  --type u8|i16|i32|i64  the little-endian integers of PLAIN (u8, which suits any file)\n"
    "  --fraction-bits F      an integer v stands for v / 2^F (by type: 8, 15, 31, 48)\n"
    "  --reorder              permute values for a server that rotates them\n"
    "  --path portable|avx2|avx512   the instruction set (the fastest there is)\n"
    "Decrypt with the options that you encrypted with.\n";

static const value_type types[] = {
    {"u8", 1, 0, UINT8_MAX, 8},
    {"i16", 2, INT16_MIN, INT16_MAX, 15},
    {"i32", 4, INT32_MIN, INT32_MAX, 31},
    {"i64", 8, INT64_MIN, INT64_MAX, 48},
};

void fail(const char* format, ...) {
    va_list details;
    va_start(details, format);
    fputs("bd-client: ", stderr);
    vfprintf(stderr, format, details);
    fputc('\n', stderr);
    va_end(details);
    exit(2);
}

static uint64_t number(const char* option, const char* text, uint64_t most) {
    char* end;
    errno = 0;
    const unsigned long long value = strtoull(text, &end, 10);
    if (*text < '0' || *text > '9' || *end || errno || value > most) {
        fail("%s needs a whole number from 0 to %llu, not '%s'", option, (unsigned long long)most,
             text);
    }
    return value;
}

static size_t choice(const char* what, const char* text, const char* const* names) {
    for (size_t i = 0; names[i]; i++) {
        if (strcmp(text, names[i]) == 0) {
            return i;
        }
    }
    fail("unknown %s '%s' (see --help)", what, text);
}

#define NAMES(...) ((const char* const[]){__VA_ARGS__, NULL})

static void set_option(options* o, const char* name, const char* value) {
    const bool keygen = o->action == KEYGEN;
    if (keygen && strcmp(name, "--log-n") == 0) {
        o->parameters.log_n = (unsigned)number(name, value, BD_MAX_LOG_N);
    } else if (keygen && strcmp(name, "--log-scale") == 0) {
        o->parameters.log_scale = (unsigned)number(name, value, BD_MAX_LOG_SCALE);
    } else if (keygen && strcmp(name, "--psi") == 0) {
        o->parameters.psi = number(name, value, BD_MODULUS - 1);
    } else if (!keygen && strcmp(name, "--type") == 0) {
        o->type = &types[choice("type", value, NAMES("u8", "i16", "i32", "i64"))];
    } else if (!keygen && strcmp(name, "--fraction-bits") == 0) {
        o->fraction_bits = (unsigned)number(name, value, BD_MAX_LOG_SCALE);
    } else if (strcmp(name, "--path") == 0) {
        o->path = (bd_path)choice("path", value, NAMES("portable", "avx2", "avx512"));
        o->path_given = true;
    } else {
        fail("this action has no option '%s' (see --help)", name);
    }
}

options parse_options(int count, char** words) {
    for (int i = 1; i < count; i++) {
        if (strcmp(words[i], "--help") == 0 || strcmp(words[i], "-h") == 0) {
            fputs(usage, stdout);
            exit(0);
        }
    }
    if (count < 2) {
        fail("name an action\n%s", usage);
    }
    const unsigned unset_bits = BD_MAX_LOG_SCALE + 1;
    options o = {
        .action = (action)choice("action", words[1], NAMES("keygen", "encrypt", "decrypt")),
        .parameters = {.log_n = 16, .log_scale = 54, .psi = BD_MODULUS},
        .type = &types[0],
        .fraction_bits = unset_bits};
    const size_t needed = o.action == KEYGEN ? 2 : 3;
    size_t given = 0;
    for (int i = 2; i < count; i++) {
        if (strncmp(words[i], "--", 2) != 0) {
            o.files[given++ % needed] = words[i];
        } else if (o.action != KEYGEN && strcmp(words[i], "--reorder") == 0) {
            o.reorder = true;
        } else {
            set_option(&o, words[i], i + 1 < count ? words[i + 1] : "");
            i++;
        }
    }
    if (given != needed) {
        fail("%s takes %zu files, not %zu (see --help)", words[1], needed, given);
    }
    if (o.parameters.psi == BD_MODULUS) {
        o.parameters.psi = bd_default_psi(o.parameters.log_n);
    }
    if (o.fraction_bits == unset_bits) {
        o.fraction_bits = o.type->fraction_bits;
    }
    return o;
}
