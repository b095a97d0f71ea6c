#include "core/scenario/text_file.hpp"

#include <format>
#include <fstream>
#include <sstream>

#include "core/input_error.hpp"
#include "core/scenario/limits.hpp"

namespace throng::detail {

namespace fs = std::filesystem;

std::string readText(const fs::path& file) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(file, error);
    if (error) throw InputError("", "cannot be read: " + error.message());
    if (size > kLargestFile) {
        throw InputError("", std::format("has {} bytes, more than the limit of {}", size, kLargestFile));
    }
    const std::ifstream stream(file, std::ios::binary);
    if (!stream) throw InputError("", "cannot be opened for reading");
    std::ostringstream text;
    text << stream.rdbuf();
    return std::move(text).str();
}

Region loadWkt(const fs::path& file) {
    const std::string wkt = readText(file);
    const std::string byteOrderMark = "\xEF\xBB\xBF";
    return regionFromWkt(wkt.starts_with(byteOrderMark) ? wkt.substr(byteOrderMark.size()) : wkt);
}

}  // namespace throng::detail
