// The key and ciphertext files of docs/wire-format.md, for libraries in C++.
#pragma once

#include <algorithm>
#include <bit>
#include <cstring>

#include "assay/messages.hpp"

namespace wire {

using Bytes = std::vector<std::uint8_t>;
using Words = std::vector<std::uint64_t>;

inline constexpr std::uint64_t q0 = (1ULL << 60) - (1ULL << 18) + 1;

enum class Kind : std::uint8_t { ciphertext = 1, public_key, secret_key };

// What a key and all ciphertexts under it have in common, but for the number of limbs.
struct Ring {
    unsigned log_n = 0, log_scale = 0;
    std::uint64_t psi = 0;
    Words moduli;

    std::size_t degree() const { return std::size_t{1} << log_n; }
    bool operator==(const Ring&) const = default;
    Ring first(std::size_t limbs) const {
        return {log_n, log_scale, psi, Words(moduli.begin(), moduli.begin() + long(limbs))};
    }
};

// A key, or one ciphertext of a message. Each polynomial holds its limbs one after another.
struct Part {
    Ring ring;
    bool in_slots = false;
    std::size_t values = 0;
    std::vector<Words> polynomials;
};

namespace detail {

struct Header {
    char magic[4];
    std::uint8_t version, kind, log_n, log_scale, limbs, encoding;
    std::uint16_t reserved;
    std::uint32_t values;
    std::uint64_t modulus, psi;
};
static_assert(sizeof(Header) == 32);

inline void refuse_unless(bool sound, const std::string& fault) {
    if (!sound) {
        throw std::invalid_argument("the file is refused: " + fault);
    }
}

// Returns the next `size` bytes, and moves past them.
inline const std::uint8_t* take(const Bytes& file, std::size_t& at, std::size_t size) {
    refuse_unless(size <= file.size() - at, "it is shorter than its header says");
    return file.data() + std::exchange(at, at + size);
}

inline void put(Bytes& file, const void* data, std::size_t size) {
    file.resize(file.size() + size);
    std::memcpy(file.data() + file.size() - size, data, size);
}

// N is a multiple of 64, so a limb always fills whole words.
inline void pack(Bytes& file, const std::uint64_t* limb, std::size_t degree, unsigned width) {
    file.resize(file.size() + degree * width / 8);
    std::uint8_t* out = file.data() + file.size() - degree * width / 8;
    std::uint64_t word = 0;
    for (std::size_t i = 0, filled = 0; i < degree; i++) {
        word |= limb[i] << filled;
        if ((filled += width) >= 64) {
            std::memcpy(std::exchange(out, out + 8), &word, 8);
            word = limb[i] >> (width - (filled -= 64));
        }
    }
}

inline void unpack(const std::uint8_t* in, std::size_t degree, std::uint64_t modulus, Words& out) {
    const unsigned width = unsigned(std::bit_width(modulus));
    out.resize(out.size() + degree);
    std::uint64_t *limb = out.data() + out.size() - degree, word = 0, largest = 0;
    for (std::size_t i = 0, left = 0; i < degree; i++, left -= width) {
        std::uint64_t value = word;
        if (left < width) {
            std::memcpy(&word, std::exchange(in, in + 8), 8);
            value |= word << left;
            word >>= width - left;
            left += 64;
        } else {
            word >>= width;
        }
        largest = std::max(largest, limb[i] = value & ((1ULL << width) - 1));
    }
    refuse_unless(largest < modulus, "a coefficient is not below the modulus");
}

inline Part read_part(const Bytes& file, std::size_t& at, Kind kind) {
    Header h;
    std::memcpy(&h, take(file, at, sizeof h), sizeof h);
    refuse_unless(std::memcmp(h.magic, "BDFL", 4) == 0 && h.version == 1,
                  "it does not start with BDFL and version 1");
    refuse_unless(Kind{h.kind} == kind, "it holds another kind of key or ciphertext");
    refuse_unless(h.log_n >= 8 && h.log_n <= 16 && h.log_scale <= 58 && h.modulus == q0,
                  "its degree, scale or modulus is not allowed");
    refuse_unless(h.limbs && h.encoding <= 1 && !h.reserved &&
                      (kind == Kind::ciphertext || (!h.values && !h.encoding)),
                  "a header field has a value that the format forbids");
    std::uint64_t power = h.psi;
    for (unsigned i = 0; i < h.log_n; i++) {
        power = std::uint64_t(__uint128_t{power} * power % q0);
    }
    refuse_unless(h.psi < q0 && power == q0 - 1, "psi is not a primitive 2N-th root of unity");

    Part part{{h.log_n, h.log_scale, h.psi, Words(h.limbs, q0)}, h.encoding == 1, h.values, {}};
    part.polynomials.resize(kind == Kind::secret_key ? 1 : 2);
    const std::size_t degree = part.ring.degree(), others = 8 * (h.limbs - 1u);
    std::memcpy(part.ring.moduli.data() + 1, take(file, at, others), others);
    for (const std::uint64_t modulus : part.ring.moduli) {
        refuse_unless(modulus > 1 && modulus % (2 * degree) == 1 && modulus >> 61 == 0,
                      std::to_string(modulus) + " cannot be the modulus of this NTT");
        for (Words& polynomial : part.polynomials) {
            const std::size_t size = degree * std::size_t(std::bit_width(modulus)) / 8;
            unpack(take(file, at, size), degree, modulus, polynomial);
        }
    }
    return part;
}

}  // namespace detail

// Adds a key or ciphertext to a file's bytes. Only the limbs that `ring` has are read.
inline void append(Bytes& file, Kind kind, const Ring& ring,
                   const std::vector<const std::uint64_t*>& polynomials, std::size_t values = 0,
                   bool in_slots = false) {
    const auto byte = [](auto number) { return std::uint8_t(number); };
    const detail::Header h{{'B', 'D', 'F', 'L'},
                           1,
                           byte(kind),
                           byte(ring.log_n),
                           byte(ring.log_scale),
                           byte(ring.moduli.size()),
                           in_slots,
                           0,
                           std::uint32_t(values),
                           q0,
                           ring.psi};
    detail::put(file, &h, sizeof h);
    detail::put(file, ring.moduli.data() + 1, 8 * (ring.moduli.size() - 1));
    for (std::size_t limb = 0; limb < ring.moduli.size(); limb++) {
        for (const std::uint64_t* polynomial : polynomials) {
            detail::pack(file, polynomial + limb * ring.degree(), ring.degree(),
                         unsigned(std::bit_width(ring.moduli[limb])));
        }
    }
}

// Accepts exactly one whole key or message of this kind.
inline std::vector<Part> read(const Bytes& file, Kind kind) {
    std::size_t at = 0;
    std::vector<Part> parts;
    parts.push_back(detail::read_part(file, at, kind));
    for (const std::size_t degree = parts[0].ring.degree(); parts.back().values > degree;) {
        Part next = detail::read_part(file, at, kind);
        detail::refuse_unless(next.ring == parts[0].ring && next.in_slots == parts[0].in_slots &&
                                  next.values == parts.back().values - degree,
                              "a ciphertext's header does not follow from the first");
        parts.push_back(std::move(next));
    }
    detail::refuse_unless(at == file.size(), "it is longer than its header says");
    return parts;
}

// The same, for a message that must have this ring and encoding.
inline std::vector<Part> read_message(const Bytes& file, const Ring& ring, bool in_slots) {
    std::vector<Part> parts = read(file, Kind::ciphertext);
    detail::refuse_unless(parts[0].ring == ring,
                          "its degree, scale, root or primes are not the key's");
    detail::refuse_unless(parts[0].in_slots == in_slots, "its encoding is not this variant's");
    return parts;
}

inline Bytes load(const assay::Request& request, const std::string& input) {
    const std::string path = request.input_path(input);
    Bytes bytes(std::filesystem::file_size(path));
    std::ifstream file(path, std::ios::binary);
    if (!file.read(reinterpret_cast<char*>(bytes.data()), std::streamsize(bytes.size()))) {
        throw std::runtime_error("cannot read " + path);
    }
    return bytes;
}

inline void save(assay::Reply& reply, const std::string& output, const Bytes& bytes) {
    std::ofstream file(reply.output_path(output, ".bd"), std::ios::binary);
    if (!file.write(reinterpret_cast<const char*>(bytes.data()), long(bytes.size())).flush()) {
        throw std::runtime_error("cannot write the output '" + output + "'");
    }
}

inline void save_key(assay::Reply& reply, const std::string& output, const Ring& ring,
                     const std::vector<const std::uint64_t*>& polynomials) {
    Bytes bytes;
    append(bytes, polynomials.size() == 1 ? Kind::secret_key : Kind::public_key, ring, polynomials);
    save(reply, output, bytes);
}

}  // namespace wire
