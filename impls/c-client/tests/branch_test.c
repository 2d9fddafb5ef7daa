// Single-steps the optimised library, on x86-64: other keys, noise and values must take it through
// exactly the same instructions.
#define _GNU_SOURCE
#include <signal.h>
#include <ucontext.h>

#include "support.h"

enum { N = 256, TRAP_FLAG = 0x100 };
static volatile uint64_t trace;
static volatile sig_atomic_t stepping;
static client c;
static int64_t values[N];

static void on_step(int signal, siginfo_t* info, void* state) {
    (void)signal, (void)info;
    greg_t* registers = ((ucontext_t*)state)->uc_mcontext.gregs;
    trace = (trace ^ (uint64_t)registers[REG_RIP]) * UINT64_C(0x100000001b3);
    registers[REG_EFL] = (registers[REG_EFL] & ~TRAP_FLAG) | (stepping ? TRAP_FLAG : 0);
}

static __attribute__((noipa)) uint64_t trace_of(void (*work)(void)) {
    trace = 0;
    stepping = 1;
    __asm__ volatile("int3" : : : "memory");
    work();
    stepping = 0;
    return trace;
}

static void use_secrets(void) {
    static uint8_t bytes[BD_HEADER_BYTES + 2 * BD_POLYNOMIAL_BYTES(8)];
    bd_object message;
    make_keys(&c);
    CHECK(!bd_encrypt_seeded(&c.context, &c.generator, &c.secret, values, N, 40, bytes,
                             sizeof bytes, c.work));
    CHECK(!bd_encrypt(&c.context, &c.generator, &c.public, values, N, 40, bytes, sizeof bytes,
                      c.work));
    CHECK(!bd_read(&message, BD_CIPHERTEXT, bytes, sizeof bytes));
    CHECK(!bd_decrypt(&c.context, &c.secret, &message, 40, values, N, c.work));
}

static void branch_on_a_secret(void) {
    for (volatile int64_t left = values[0]; left > 0; left--) {
    }
}

int main(void) {
    const struct sigaction action = {.sa_sigaction = on_step, .sa_flags = SA_SIGINFO};
    CHECK(sigaction(SIGTRAP, &action, NULL) == 0);
    const uint64_t on_zero = trace_of(branch_on_a_secret);
    values[0] = 1;
    CHECK(trace_of(branch_on_a_secret) != on_zero);

    for (bd_path path = BD_PORTABLE; path <= BD_AVX512 && open_client(&c, 8, path, 1); path++) {
        use_secrets();  // The first call also links memcpy and memset.
        memset(values, 0, sizeof values);
        const uint64_t first = trace_of(use_secrets);
        for (size_t i = 0; i < N; i++) {
            values[i] = (int64_t)draw() >> 23;
        }
        CHECK(trace_of(use_secrets) == first);
        close_client(&c);
    }
}
