#pragma once

#include <cstdint>
#include <string>

#include "core/history/compression.hpp"
#include "core/input_error.hpp"

namespace throng::detail {

inline constexpr std::size_t kLongestVarint = 10;

[[noreturn]] inline void refuseFrames(const std::string& reason) {
    throw InputError("", "its frames are damaged: " + reason);
}

/// LEB128.
inline void writeVarint(std::uint8_t*& out, std::uint64_t number) {
    for (; number >= 0x80; number >>= 7U) *out++ = static_cast<std::uint8_t>(number | 0x80U);
    *out++ = static_cast<std::uint8_t>(number);
}

/// Takes numbers of up to 35 bits, which is ample. Throws InputError at the end of the bytes.
inline std::uint64_t readVarint(std::span<const std::uint8_t> bytes, std::size_t& cursor) {
    if (cursor < bytes.size() && bytes[cursor] < 0x80) return bytes[cursor++];
    std::uint64_t number = 0;
    for (unsigned shift = 0; shift < 35 && cursor < bytes.size(); shift += 7) {
        const std::uint64_t byte = bytes[cursor++];
        number |= (byte & 0x7FU) << shift;
        if (byte < 0x80) return number;
    }
    refuseFrames("a chunk ends in the middle of a frame");
}

/// 0, -1, 1, -2, ... become 0, 1, 2, 3, ... Signed numbers are held unsigned, so that sums of damaged ones
/// wrap round and do not overflow.
inline std::uint64_t zigzag(std::uint64_t value) {
    return (value << 1U) ^ (0 - (value >> 63U));
}

inline std::uint64_t unzigzag(std::uint64_t number) {
    return (number >> 1U) ^ (0 - (number & 1U));
}

/// Throws InputError.
inline void unpackFrames(std::span<const std::uint8_t> compressed, Bytes& bytes) {
    try {
        decompress(compressed, bytes);
    } catch (const InputError& error) {
        refuseFrames(error.what());
    }
}

}  // namespace throng::detail
