// What the files of `bd-client` share. Any fault ends the program with a message and status 2.
#ifndef BD_COMMAND_H
#define BD_COMMAND_H

#include "bd_client.h"

// How a plain file holds its values: little-endian integers, one after another.
typedef struct {
    const char* name;
    size_t bytes;
    int64_t least, most;
    unsigned fraction_bits;  // the default
} value_type;

typedef enum { KEYGEN, ENCRYPT, DECRYPT } action;

typedef struct {
    action action;
    const char* files[3];
    bd_parameters parameters;
    const value_type* type;
    unsigned fraction_bits;
    bool reorder, path_given;
    bd_path path;
} options;

typedef struct {
    uint8_t* bytes;
    size_t size;
} buffer;

_Noreturn void fail(const char* format, ...) __attribute__((format(printf, 1, 2)));
options parse_options(int count, char** words);

void* allocate(size_t size);
buffer read_file(const char* path);
bool same_file(const char* first, const char* second);
// The file is whole or as it was. A key file is never replaced.
void write_file(const char* path, buffer content, bool private);

#endif
