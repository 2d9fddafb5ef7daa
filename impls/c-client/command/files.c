#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "command.h"

void* allocate(size_t size) {
    void* memory = size < SIZE_MAX - 64 ? aligned_alloc(64, (size + 64) / 64 * 64) : NULL;
    if (!memory) {
        fail("there is no memory for %zu bytes", size);
    }
    return memory;
}

buffer read_file(const char* path) {
    struct stat facts;
    const int file = open(path, O_RDONLY);
    if (file < 0 || fstat(file, &facts) != 0) {
        fail("cannot read %s: %s", path, strerror(errno));
    }
    // A pipe has no size, so the room grows until the input ends.
    size_t room = (size_t)facts.st_size + 4096;
    buffer content = {allocate(room), 0};
    for (ssize_t got; (got = read(file, content.bytes + content.size, room - content.size));) {
        if (got < 0) {
            fail("cannot read %s: %s", path, strerror(errno));
        }
        if ((content.size += (size_t)got) == room) {
            uint8_t* larger = memcpy(allocate(room *= 2), content.bytes, content.size);
            free(content.bytes);
            content.bytes = larger;
        }
    }
    close(file);
    return content;
}

bool same_file(const char* first, const char* second) {
    struct stat a, b;
    return stat(first, &a) == 0 && stat(second, &b) == 0 && S_ISREG(a.st_mode) &&
           a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

static bool holds_a_key(const char* path) {
    uint8_t start[6] = {0};
    const int file = open(path, O_RDONLY);
    const bool read_whole = file >= 0 && read(file, start, sizeof start) == sizeof start;
    close(file);
    return read_whole && memcmp(start, "BDFL", 4) == 0 && start[5] != BD_CIPHERTEXT;
}

static bool write_all(int file, buffer content) {
    for (size_t done = 0; done < content.size;) {
        const ssize_t put = write(file, content.bytes + done, content.size - done);
        if (put < 0) {
            return false;
        }
        done += (size_t)put;
    }
    return close(file) == 0;
}

void write_file(const char* path, buffer content, bool private) {
    struct stat facts;
    const bool exists = stat(path, &facts) == 0;
    if (exists && !S_ISREG(facts.st_mode)) {  // A pipe or a device cannot be renamed over.
        const int file = open(path, O_WRONLY);
        if (file < 0 || !write_all(file, content)) {
            fail("cannot write %s: %s", path, strerror(errno));
        }
        return;
    }
    if (exists && holds_a_key(path)) {
        fail("%s holds a key, and is left as it is", path);
    }
    char* resolved = exists ? realpath(path, NULL) : NULL;  // Write through a link, not over it.
    const char* target = resolved ? resolved : path;
    const size_t room = strlen(target) + 32;
    char* draft = allocate(room);
    snprintf(draft, room, "%s.%ld.part", target, (long)getpid());
    const int file = open(draft, O_WRONLY | O_CREAT | O_EXCL, private ? 0600 : 0666);
    if (file < 0 || !write_all(file, content) || rename(draft, target) != 0) {
        const int cause = errno;
        if (file >= 0) {
            unlink(draft);
        }
        fail("cannot write %s: %s", path, strerror(cause));
    }
    free(draft);
    free(resolved);
}
