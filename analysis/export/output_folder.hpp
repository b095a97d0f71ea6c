#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

namespace SQLite {
class Database;
}

namespace throng::detail {

/// Collects a result's files out of sight, and puts them in place only when all are whole.
/// Until then an earlier result in the folder is untouched, as are files of other names at all times.
class OutputFolder {
public:
    /// Creates the folder. Throws InputError if it cannot be written, or another program is writing to it.
    explicit OutputFolder(std::filesystem::path folder);
    ~OutputFolder();

    [[nodiscard]] const std::filesystem::path& path() const { return folder_; }

    /// Of the files so far.
    [[nodiscard]] std::vector<std::string> stagedNames() const;

    /// A path to write to. `publish` moves the file to `name`, which may begin with a folder. This and
    /// `write` may be called by several threads at once.
    std::filesystem::path stage(const std::string& name);

    void write(const std::string& name, const std::function<void(std::ostream&)>& content);

    /// Like `stage`, for a file that is of use even if the program dies. It is written under its own name
    /// or, if an earlier result has that, with ".partial" before the extension.
    std::filesystem::path stageInSight(const std::string& name);

    /// A path for a file that is deleted at the end.
    [[nodiscard]] std::filesystem::path scratch(const std::string& name) const;

    /// Has `publish` delete an earlier result's file, whether or not this result replaces it, and its
    /// folder if that is then empty.
    void retire(const std::string& name);

    /// The file staged last vouches for the others: its old version goes first, and the new one comes last.
    /// If that fails, the earlier result is put back; after a kill, by the next program to use the folder.
    void publish();

private:
    void exchangeFiles();
    void undoPublishing();

    std::filesystem::path folder_;
    std::filesystem::path work_;
    std::unique_ptr<SQLite::Database> lock_;
    std::vector<std::pair<std::filesystem::path, std::string>> staged_;
    std::vector<std::string> retired_;
    std::mutex staging_;
};

}  // namespace throng::detail
