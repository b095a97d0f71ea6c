#include "core/scenario/text_file.hpp"

#include <algorithm>
#include <format>
#include <fstream>
#include <sstream>

#include "core/input_error.hpp"
#include "core/scenario/limits.hpp"
#include "core/scenario/names.hpp"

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

Region readWkt(const std::string& wkt, std::size_t* verticesSoFar) {
    // Each ring repeats a vertex, so only twice as many commas are sure to be too many.
    const std::size_t commas = std::ranges::count(wkt, ',') + (verticesSoFar != nullptr ? *verticesSoFar : 0);
    if (verticesSoFar != nullptr) *verticesSoFar = commas;
    if (commas > 2 * kMostVertices)
        throw InputError("",
                         std::format("the polygons have more than the limit of {} vertices", kMostVertices));
    // PostGIS puts the coordinate system in front, as "SRID=25832;".
    const std::size_t start = wkt.find_first_not_of(" \t\r\n");
    const bool system = start != std::string::npos && lowerCase(wkt.substr(start, 4)) == "srid";
    return regionFromWkt(system ? wkt.substr(wkt.find(';') + 1) : wkt);
}

Region loadWkt(const fs::path& file, std::size_t* verticesSoFar) {
    const std::string wkt = readText(file);
    const std::string byteOrderMark = "\xEF\xBB\xBF";
    return readWkt(wkt.starts_with(byteOrderMark) ? wkt.substr(byteOrderMark.size()) : wkt, verticesSoFar);
}

}  // namespace throng::detail
