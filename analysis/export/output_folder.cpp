#include "analysis/export/output_folder.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <sqlite3.h>

#include <fstream>
#include <ranges>
#include <system_error>
#include <utility>

#include "analysis/export/atomic_file.hpp"
#include "core/input_error.hpp"

namespace throng::detail {

namespace fs = std::filesystem;

namespace {

/// While files are being exchanged, this lists their names, each after a '+' if it is new to the folder.
constexpr const char* kJournal = "journal";
constexpr const char* kEarlier = "earlier";

void moveFile(const fs::path& from, const fs::path& to) {
    fs::create_directories(to.parent_path());
    fs::rename(from, to);
}

}  // namespace

OutputFolder::OutputFolder(fs::path folder) : folder_(std::move(folder)), work_(folder_ / ".throng-work") {
    try {
        fs::create_directories(work_);
        // A file lock that works on every system, and that the system drops when the program dies.
        lock_ = std::make_unique<SQLite::Database>(fs::absolute(work_ / "lock").string(),
                                                   SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE);
        lock_->exec("BEGIN EXCLUSIVE");
        undoPublishing();
        fs::remove_all(scratch(""));
        fs::create_directory(scratch(""));
    } catch (const fs::filesystem_error& error) {
        throw InputError(folder_.string(), "cannot be used as the output folder: " + error.code().message());
    } catch (const SQLite::Exception& error) {
        throw InputError(folder_.string(), error.getErrorCode() == SQLITE_BUSY
                                               ? "another run is writing to this folder"
                                               : std::string("cannot be written to: ") + error.what());
    }
}

OutputFolder::~OutputFolder() {
    std::error_code ignored;
    if (fs::exists(work_ / kJournal, ignored)) return;
    // The lock goes last: from then on, what appears here is the next program's.
    for (const char* name : {"files", kEarlier, "lock-journal", "lock"})
        fs::remove_all(work_ / name, ignored);
    fs::remove(work_, ignored);
}

fs::path OutputFolder::scratch(const std::string& name) const {
    return work_ / "files" / name;
}

std::vector<std::string> OutputFolder::stagedNames() const {
    const auto names = staged_ | std::views::values;
    return {names.begin(), names.end()};
}

fs::path OutputFolder::stage(const std::string& name) {
    const std::scoped_lock lock(staging_);
    fs::create_directories(scratch(name).parent_path());
    return staged_.emplace_back(scratch(name), name).first;
}

void OutputFolder::write(const std::string& name, const std::function<void(std::ostream&)>& content) {
    writeFile(stage(name), folder_ / name, content);
}

fs::path OutputFolder::stageInSight(const std::string& name) {
    fs::path path = folder_ / name;
    const fs::path partial = fs::path(path).replace_extension(".partial" + path.extension().string());
    fs::remove(partial);
    if (fs::exists(path)) path = partial;
    return staged_.emplace_back(path, name).first;
}

void OutputFolder::retire(const std::string& name) {
    retired_.push_back(name);
}

void OutputFolder::exchangeFiles() {
    std::vector<std::string> names = retired_;
    for (const auto& [path, name] : staged_) {
        if (path != folder_ / name) names.push_back(name);
    }
    const auto isThere = [&](const std::string& name) { return fs::is_regular_file(folder_ / name); };
    fs::remove_all(work_ / kEarlier);
    writeFile(scratch(kJournal), folder_, [&](std::ostream& out) {
        for (const std::string& name : names) out << (isThere(name) ? ' ' : '+') << name << '\n';
    });
    fs::rename(scratch(kJournal), work_ / kJournal);
    for (const std::string& name : names | std::views::reverse) {
        if (isThere(name)) moveFile(folder_ / name, work_ / kEarlier / name);
    }
    for (const auto& [path, name] : staged_) moveFile(path, folder_ / name);
    fs::remove(work_ / kJournal);
}

/// May itself be cut off, and done again.
void OutputFolder::undoPublishing() {
    std::ifstream journal(work_ / kJournal);
    std::vector<std::string> lines;
    for (std::string line; std::getline(journal, line);) {
        // The folder may have come from anywhere, so no name may lead out of it.
        if (line.size() > 1 && line[1] != '/' && line.find("..") == std::string::npos) lines.push_back(line);
    }
    for (const std::string& line : lines | std::views::reverse) {
        const std::string name = line.substr(1);
        if ((line.starts_with('+') || fs::exists(work_ / kEarlier / name)) &&
            fs::is_regular_file(folder_ / name))
            fs::remove(folder_ / name);
    }
    for (const std::string& line : lines) {
        const std::string name = line.substr(1);
        if (fs::is_regular_file(work_ / kEarlier / name)) moveFile(work_ / kEarlier / name, folder_ / name);
    }
    fs::remove(work_ / kJournal);
}

void OutputFolder::publish() {
    if (staged_.empty()) return;
    try {
        exchangeFiles();
    } catch (const fs::filesystem_error&) {
        undoPublishing();
        throw;
    }
    for (const fs::path name : retired_) {
        std::error_code notEmpty;
        if (name.has_parent_path()) fs::remove(folder_ / name.parent_path(), notEmpty);
    }
    staged_.clear();
}

}  // namespace throng::detail
