#pragma once

// Compiles a loop once for each generation of x86-64; the loader picks the best that the CPU runs.
// Clang allows it on no template.
#ifdef __x86_64__
#define VECTORISED __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define VECTORISED
#endif
