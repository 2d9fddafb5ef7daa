// Runs a firmware image in Unicorn, counting the instructions it issues and the memory it needs.
#include <elf.h>
#include <stdlib.h>
#include <string.h>
#include <unicorn/unicorn.h>

#include "firmware.h"

enum {
    FLASH = 0x10000,
    FLASH_BYTES = 1 << 20,
    RETURN = FLASH + FLASH_BYTES - 4,
    RAM = 0x20000000,
    RAM_BYTES = 1 << 20,  // variables, then the buffers' addresses, then the stack
    STACK_BYTES = 1 << 18,
    ARGUMENTS = RAM + RAM_BYTES - STACK_BYTES - 256,
    FIRST_BUFFER = 0x60000000,
    PAGE = 4096,
    PAINT = 0xa5,
};

typedef struct {
    uint64_t prepare_instructions, instructions, code_bytes, static_bytes, stack_bytes, status;
} report;

typedef struct {
    uint8_t flash[FLASH_BYTES], ram[RAM_BYTES];
    // The bytes and instructions of the basic block last seen at each half-word.
    uint32_t block_bytes[FLASH_BYTES / 2], block_instructions[FLASH_BYTES / 2];
    uc_engine* engine;
    bool thumb;
    uint64_t instructions;
} machine;

#define TRY(call)                      \
    do {                               \
        const uc_err failure = (call); \
        if (failure != UC_ERR_OK) {    \
            return failure;            \
        }                              \
    } while (0)

// An instruction that its condition skips counts too, as it takes a cycle.
static void count_block(uc_engine* engine, uint64_t address, uint32_t size, void* context) {
    (void)engine;
    machine* m = context;
    const size_t start = address - FLASH, entry = start / 2;
    if (m->block_bytes[entry] != size) {
        m->block_bytes[entry] = size;
        m->block_instructions[entry] = 0;
        for (size_t at = start; at < start + size; m->block_instructions[entry]++) {
            at += m->thumb && m->flash[at + 1] < 0xe8 ? 2 : 4;
        }
    }
    m->instructions += m->block_instructions[entry];
}

static uc_err load(machine* m, const uint8_t* image, report* out) {
    const Elf32_Ehdr* header = (const Elf32_Ehdr*)image;
    const Elf32_Phdr* segments = (const Elf32_Phdr*)(image + header->e_phoff);
    TRY(uc_mem_map_ptr(m->engine, FLASH, FLASH_BYTES, UC_PROT_READ | UC_PROT_EXEC, m->flash));
    TRY(uc_mem_map_ptr(m->engine, RAM, RAM_BYTES, UC_PROT_READ | UC_PROT_WRITE, m->ram));
    for (const Elf32_Phdr* s = segments; s < segments + header->e_phnum; s++) {
        if (s->p_type == PT_LOAD) {
            TRY(uc_mem_write(m->engine, s->p_vaddr, image + s->p_offset, s->p_filesz));
            out->code_bytes += s->p_filesz;
            out->static_bytes += s->p_vaddr >= RAM ? s->p_memsz : 0;
        }
    }
    return UC_ERR_OK;
}

// An unmapped page follows each buffer, and those that stand for flash cannot be written.
static uc_err place(machine* m, const buffer buffers[BUFFERS], uint32_t placed[BUFFERS][2]) {
    uint32_t address = FIRST_BUFFER;
    for (int i = 0; i < BUFFERS; i++) {
        const uint32_t size = (uint32_t)buffers[i].size, room = (size / PAGE + 1) * PAGE;
        TRY(uc_mem_map(m->engine, address, room, UC_PROT_READ | (i < INPUT ? 0 : UC_PROT_WRITE)));
        TRY(uc_mem_write(m->engine, address, buffers[i].data, size));
        placed[i][0] = address;
        placed[i][1] = size;
        address += room + PAGE;
    }
    return uc_mem_write(m->engine, ARGUMENTS, placed, BUFFERS * sizeof *placed);
}

static uc_err set(machine* m, int name, uint32_t value) {
    return uc_reg_write(m->engine, name, &value);
}

static uc_err call(machine* m, uint32_t entry, operation wanted, bool preparing, report* out) {
    TRY(set(m, UC_ARM_REG_R0, ARGUMENTS));
    TRY(set(m, UC_ARM_REG_R1, wanted));
    TRY(set(m, UC_ARM_REG_R2, preparing));
    TRY(set(m, UC_ARM_REG_SP, RAM + RAM_BYTES));
    TRY(set(m, UC_ARM_REG_LR, RETURN | m->thumb));
    m->instructions = 0;
    TRY(uc_emu_start(m->engine, entry, RETURN, 0, 0));
    *(preparing ? &out->prepare_instructions : &out->instructions) = m->instructions;
    uint32_t status;
    TRY(uc_reg_read(m->engine, UC_ARM_REG_R0, &status));
    out->status = status;
    return UC_ERR_OK;
}

static uc_err run(machine* m, const uint8_t* image, const buffer buffers[BUFFERS], operation wanted,
                  report* out) {
    // The Cortex-M4 runs Thumb code only; the Cortex-A7's images are ARM code throughout.
    const uint32_t entry = ((const Elf32_Ehdr*)image)->e_entry;
    m->thumb = entry & 1;
    TRY(uc_open(UC_ARCH_ARM, m->thumb ? UC_MODE_THUMB | UC_MODE_MCLASS : UC_MODE_ARM, &m->engine));
    TRY(uc_ctl_set_cpu_model(m->engine, m->thumb ? UC_CPU_ARM_CORTEX_M4 : UC_CPU_ARM_CORTEX_A7));
    if (!m->thumb) {
        TRY(set(m, UC_ARM_REG_C1_C0_2, 0xf << 20));  // grant access to the FPU
        TRY(set(m, UC_ARM_REG_FPEXC, 1 << 30));      // and turn it on
    }
    uint32_t placed[BUFFERS][2];
    uc_hook hook;
    TRY(load(m, image, out));
    TRY(place(m, buffers, placed));
    TRY(uc_hook_add(m->engine, &hook, UC_HOOK_BLOCK, count_block, m, FLASH, RETURN - 1));

    uint8_t* stack = m->ram + RAM_BYTES - STACK_BYTES;
    memset(stack, PAINT, STACK_BYTES);
    TRY(call(m, entry, wanted, true, out));
    if (out->status == BD_OK) {
        TRY(call(m, entry, wanted, false, out));
    }
    for (out->stack_bytes = STACK_BYTES; out->stack_bytes && *stack == PAINT; stack++) {
        out->stack_bytes--;
    }
    return uc_mem_read(m->engine, placed[OUTPUT][0], buffers[OUTPUT].data, buffers[OUTPUT].size);
}

// Returns NULL, or what went wrong in the emulator. `out` must start as zeros.
const char* emulate(const uint8_t* image, const buffer buffers[BUFFERS], operation wanted,
                    report* out) {
    machine* m = aligned_alloc(PAGE, (sizeof *m / PAGE + 1) * PAGE);
    if (!m) {
        return uc_strerror(UC_ERR_NOMEM);
    }
    memset(m, 0, sizeof *m);
    const uc_err failure = run(m, image, buffers, wanted, out);
    if (m->engine) {
        uc_close(m->engine);
    }
    free(m);
    return failure == UC_ERR_OK ? NULL : uc_strerror(failure);
}
