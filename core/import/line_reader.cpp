#include "core/import/line_reader.hpp"

#include <zlib.h>

#include <algorithm>
#include <memory>
#include <string>

#include "core/input_error.hpp"

namespace throng::imports {

bool isGzipped(const std::filesystem::path& file) {
    const std::unique_ptr<gzFile_s, decltype(&gzclose)> in(gzopen(file.string().c_str(), "rb"), gzclose);
    return in && gzdirect(in.get()) == 0;
}

void forEachLine(const std::filesystem::path& file,
                 const std::function<void(std::string_view, std::size_t)>& take) {
    constexpr unsigned kBlock = 1U << 20U;
    const std::unique_ptr<gzFile_s, decltype(&gzclose)> in(gzopen(file.string().c_str(), "rb"), gzclose);
    if (!in) throw InputError("", "cannot be opened for reading");
    std::string text;
    std::size_t number = 0;
    for (bool more = true; more;) {
        const std::size_t kept = text.size();
        text.resize(kept + kBlock);
        const int read = gzread(in.get(), &text[kept], kBlock);
        int status = Z_OK;
        gzerror(in.get(), &status);
        if (status != Z_OK) throw InputError("", "cannot be read to its end: it is damaged or cut short");
        text.resize(kept + read);
        more = read > 0;
        if (kept > kBlock || text.find('\0') != std::string::npos)
            throw InputError("", "is not text in UTF-8 with a row on each line; save it as CSV in UTF-8");
        if (!more) text += '\n';

        auto start = text.cbegin() + (number == 0 && text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
        while (true) {
            const auto end = std::find_if(start, text.cend(),
                                          [](char letter) { return letter == '\n' || letter == '\r'; });
            if (end == text.cend() || (more && end + 1 == text.cend()))
                break;  // a \n may follow in the next block
            take({start, end}, ++number);
            start = end + (*end == '\r' && end[1] == '\n' ? 2 : 1);
        }
        text.erase(text.cbegin(), start);
    }
}

}  // namespace throng::imports
