#include "analysis/export/output_folder.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <sqlite3.h>

#include <system_error>
#include <utility>

#include "analysis/export/atomic_file.hpp"
#include "core/input_error.hpp"

namespace throng::detail {

namespace fs = std::filesystem;

OutputFolder::OutputFolder(fs::path folder) : folder_(std::move(folder)), work_(folder_ / ".throng-work") {
    try {
        fs::create_directories(work_);
        // A file lock that works on every system, and that the system drops when the program dies.
        lock_ = std::make_unique<SQLite::Database>(fs::absolute(work_ / "lock").string(),
                                                   SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE);
        lock_->exec("BEGIN EXCLUSIVE");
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
    fs::remove_all(work_, ignored);
}

fs::path OutputFolder::scratch(const std::string& name) const {
    return work_ / "files" / name;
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

void OutputFolder::publish() {
    if (staged_.empty()) return;
    fs::remove(folder_ / staged_.back().second);
    for (const fs::path name : retired_) {
        fs::remove(folder_ / name);
        std::error_code notEmpty;
        if (name.has_parent_path()) fs::remove(folder_ / name.parent_path(), notEmpty);
    }
    for (const auto& [path, name] : staged_) {
        fs::create_directories((folder_ / name).parent_path());
        fs::rename(path, folder_ / name);
    }
    staged_.clear();
}

}  // namespace throng::detail
