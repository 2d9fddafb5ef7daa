// Little-endian, C-order .npy files: the form in which arrays cross the protocol.
#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <functional>
#include <numeric>
#include <sstream>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "arrays are copied as they lie in memory");

namespace assay {

using Shape = std::vector<std::size_t>;

template <typename T>
struct Array {
    Shape shape;
    std::vector<T> data;
};

namespace detail {

inline const std::string npy_magic = "\x93NUMPY";

template <typename T>
std::string npy_type() {
    static_assert(std::is_arithmetic_v<T> && !std::is_same_v<T, bool>, "use uint8_t for bits");
    const char kind = std::is_floating_point_v<T> ? 'f' : std::is_signed_v<T> ? 'i' : 'u';
    return std::string{sizeof(T) == 1 ? '|' : '<', kind} + std::to_string(sizeof(T));
}

inline std::size_t element_count(const Shape& shape) {
    return std::accumulate(shape.begin(), shape.end(), std::size_t{1}, std::multiplies<>());
}

// The text between `open` and `close` that follows a key of the header's dictionary.
inline std::string header_field(const std::string& header, const std::string& key, char open,
                                char close) {
    const auto start = header.find(open, header.find(':', header.find("'" + key + "'")));
    const auto end = start == std::string::npos ? start : header.find(close, start + 1);
    if (end == std::string::npos) {
        throw std::runtime_error("its header has no " + key);
    }
    return header.substr(start + 1, end - start - 1);
}

inline std::string read_header(std::istream& file) {
    std::string lead(npy_magic.size() + 2, '\0');
    if (!file.read(lead.data(), 8) || lead.compare(0, npy_magic.size(), npy_magic) != 0) {
        throw std::runtime_error("it is not a .npy file");
    }
    std::uint32_t length = 0;
    const bool version_one = lead[npy_magic.size()] == 1;
    file.read(reinterpret_cast<char*>(&length), version_one ? 2 : 4);
    std::string header(length, '\0');
    if (!file.read(header.data(), length)) {
        throw std::runtime_error("its header is cut short");
    }
    return header;
}

template <typename T>
Array<T> read_array(const std::filesystem::path& path) {
    std::ifstream file(path, std::ios::binary);
    if (!file) {
        throw std::runtime_error("it does not open");
    }
    const std::string header = read_header(file);
    const std::string type = header_field(header, "descr", '\'', '\'');
    if (type != npy_type<T>() && !(type == "|b1" && std::is_same_v<T, std::uint8_t>)) {
        throw std::runtime_error("it holds " + type + ", not " + npy_type<T>());
    }
    if (header.find("'fortran_order': False") == std::string::npos) {
        throw std::runtime_error("it is not in C order");
    }
    Array<T> array;
    std::istringstream extents(header_field(header, "shape", '(', ')'));
    for (std::size_t extent = 0; extents >> extent; extents.ignore(1)) {
        array.shape.push_back(extent);
    }
    const std::size_t bytes = std::filesystem::file_size(path) - std::size_t(file.tellg());
    if (bytes != element_count(array.shape) * sizeof(T)) {
        throw std::runtime_error("its " + std::to_string(bytes) + " bytes do not fit its shape");
    }
    array.data.resize(bytes / sizeof(T));
    if (!file.read(reinterpret_cast<char*>(array.data.data()), std::streamsize(bytes))) {
        throw std::runtime_error("reading failed");
    }
    return array;
}

}  // namespace detail

// Reads an array whose elements are exactly of type T; nothing is converted.
template <typename T>
Array<T> read_npy(const std::filesystem::path& path) {
    try {
        return detail::read_array<T>(path);
    } catch (const std::runtime_error& error) {
        throw std::runtime_error("cannot read " + path.string() + ": " + error.what());
    }
}

template <typename T>
void write_npy(const std::filesystem::path& path, const std::vector<T>& data, const Shape& shape) {
    if (detail::element_count(shape) != data.size()) {
        throw std::invalid_argument("cannot write " + path.string() + ": its " +
                                    std::to_string(data.size()) + " elements do not fit its shape");
    }
    std::string header = "{'descr': '" + detail::npy_type<T>() + "', 'fortran_order': False, ";
    header += "'shape': (";
    for (const std::size_t extent : shape) {
        header += std::to_string(extent) + ",";
    }
    header += ")}";
    constexpr std::size_t alignment = 64, lead_bytes = 10;
    header.append(alignment - 1 - (lead_bytes + header.size()) % alignment, ' ');
    header += '\n';

    std::ofstream file(path, std::ios::binary);
    file << detail::npy_magic << char{1} << char{0} << char(header.size() & 0xff)
         << char(header.size() >> 8) << header;
    file.write(reinterpret_cast<const char*>(data.data()),
               std::streamsize(data.size() * sizeof(T)));
    if (!file.flush()) {
        throw std::runtime_error("cannot write " + path.string());
    }
}

}  // namespace assay
