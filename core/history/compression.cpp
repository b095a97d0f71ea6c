#include "core/history/compression.hpp"

#include <zstd.h>

#include <memory>
#include <stdexcept>

#include "core/input_error.hpp"

namespace throng::detail {

Bytes compress(std::span<const std::uint8_t> bytes) {
    thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                                    ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_minMatch,
                           7);  // shorter matches in noise are slow and save nothing
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_hashLog, 8);
    Bytes packed(ZSTD_compressBound(bytes.size()));
    const std::size_t size =
        ZSTD_compress2(context.get(), packed.data(), packed.size(), bytes.data(), bytes.size());
    if (ZSTD_isError(size) != 0) throw std::runtime_error(ZSTD_getErrorName(size));
    packed.resize(size);
    return packed;
}

void decompress(std::span<const std::uint8_t> compressed, Bytes& bytes) {
    constexpr unsigned long long kLargest = 1'000'000'000;
    constexpr unsigned long long kMostPerByte = ZSTD_BLOCKSIZE_MAX / 4;  // a block takes four bytes or more
    const unsigned long long size = ZSTD_getFrameContentSize(compressed.data(), compressed.size());
    if (size > kLargest || size > kMostPerByte * compressed.size())
        throw InputError("", "a chunk has no valid size");
    bytes.resize(size);
    const std::size_t result =
        ZSTD_decompress(bytes.data(), bytes.size(), compressed.data(), compressed.size());
    if (ZSTD_isError(result) != 0) throw InputError("", ZSTD_getErrorName(result));
}

}  // namespace throng::detail
