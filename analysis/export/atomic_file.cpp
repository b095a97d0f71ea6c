#include "analysis/export/atomic_file.hpp"

#include <cerrno>
#include <format>
#include <fstream>
#include <random>
#include <system_error>
#include <utility>

#include "core/input_error.hpp"

namespace throng::detail {

namespace fs = std::filesystem;

AtomicFile::AtomicFile(fs::path target)
    : target_(std::move(target)),
      draft_(fs::absolute(target_).replace_filename(std::format(".throng-{:x}", std::random_device()()))) {
    if (fs::is_directory(target_)) throw InputError(target_.string(), "is a folder");
    if (!std::ofstream(draft_)) {
        throw InputError(target_.string(), "cannot be written: " + std::generic_category().message(errno));
    }
}

AtomicFile::~AtomicFile() {
    std::error_code ignored;
    fs::remove(draft_, ignored);
}

void AtomicFile::write(const std::function<void(std::ostream&)>& content) const {
    writeFile(draft_, target_, content);
}

void AtomicFile::commit() {
    fs::rename(draft_, target_);
}

void writeFile(const fs::path& file, const fs::path& shownAs,
               const std::function<void(std::ostream&)>& content) {
    std::ofstream out(file, std::ios::binary);
    content(out);
    out.close();
    if (!out) throw std::system_error(errno, std::generic_category(), "cannot write " + shownAs.string());
}

}  // namespace throng::detail
