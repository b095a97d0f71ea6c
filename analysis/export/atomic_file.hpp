#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>

namespace throng::detail {

/// A file that appears whole or not at all. Until `commit`, an earlier file of its name is untouched.
class AtomicFile {
public:
    /// Throws InputError if the file cannot be written there.
    explicit AtomicFile(std::filesystem::path target);
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;
    ~AtomicFile();

    /// Where the content goes: a hidden file beside the target.
    [[nodiscard]] const std::filesystem::path& draft() const { return draft_; }

    void write(const std::function<void(std::ostream&)>& content) const;
    void commit();

private:
    std::filesystem::path target_;
    std::filesystem::path draft_;
};

/// Throws an error that names `shownAs` if the content does not all reach the file.
void writeFile(const std::filesystem::path& file, const std::filesystem::path& shownAs,
               const std::function<void(std::ostream&)>& content);

}  // namespace throng::detail
