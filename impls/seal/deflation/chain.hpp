// SEAL's objects on a chain that starts at q0, and their way to and from the wire.
#pragma once

#include <complex>

#include "common/context.hpp"
#include "formats/deflation_wire.hpp"

namespace deflation {

using Slots = std::vector<std::complex<double>>;

// q0, then other primes of these sizes.
wire::Words primes(std::size_t degree, const std::vector<int>& bits);

// SEAL takes the last of several primes for key switching. A client stays at one level, and the
// tables of all the others would take gigabytes.
enum class Levels { top, all };
seal::SEALContext make_context(std::size_t degree, const wire::Words& moduli,
                               Levels levels = Levels::top);
wire::Ring describe(const seal::SEALContext& context, unsigned log_scale);

// At the level that has as many limbs as the part.
seal::Ciphertext to_ciphertext(const seal::SEALContext& context, const wire::Part& part);

// SEAL's slot j is the value at ζ^(3^j), where X^(N/2) is i or −i by turns. Conjugating every other
// slot gives the values at ζ^((−3)^j), where it is always i, as the FFT and the wire format need.
inline void conjugate_odd_slots(Slots& slots) {
    for (std::size_t j = 1; j < slots.size(); j += 2) {
        slots[j] = std::conj(slots[j]);
    }
}

// The automorphism that rotates those slots to the left.
std::uint32_t rotation_element(std::size_t degree, std::size_t steps);

}  // namespace deflation
