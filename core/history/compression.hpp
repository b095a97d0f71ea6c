#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace throng::detail {

using Bytes = std::vector<std::uint8_t>;

/// One zstd frame with a checksum.
Bytes compress(std::span<const std::uint8_t> bytes);

/// Throws InputError if the data are damaged, or would take more than a gigabyte.
void decompress(std::span<const std::uint8_t> compressed, Bytes& bytes);

}  // namespace throng::detail
