#include "core/import/ifc/helper_process.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#include <zlib.h>

#include <cerrno>
#include <format>
#include <fstream>
#include <map>
#include <optional>
#include <system_error>
#include <vector>

#include "core/input_error.hpp"
#include "core/scenario/text_file.hpp"

namespace throng::imports::ifc {
namespace {

namespace fs = std::filesystem;

// As in helper/__main__.py.
constexpr int kRefused = 2;
constexpr int kNotInstalled = 3;
constexpr int kNoSpace = 4;

constexpr const char* kPythonVariable = "THRONG_IFC_PYTHON";

/// They are built in, so that the program and its helper are always of one version.
const std::map<std::string, std::string>& helperFiles() {
    static const std::map<std::string, std::string> files{
#include "ifc_helper.inc"
    };
    return files;
}

class WorkFolder {
public:
    WorkFolder() {
        std::string name = (fs::temp_directory_path() / "throng-ifc-XXXXXX").string();
        if (mkdtemp(name.data()) == nullptr) throw std::system_error(errno, std::generic_category(), name);
        path_ = name;
    }
    WorkFolder(const WorkFolder&) = delete;
    WorkFolder(WorkFolder&&) = delete;
    WorkFolder& operator=(const WorkFolder&) = delete;
    WorkFolder& operator=(WorkFolder&&) = delete;
    ~WorkFolder() {
        std::error_code ignored;
        remove_all(path_, ignored);
    }

    [[nodiscard]] const fs::path& path() const { return path_; }

private:
    fs::path path_;
};

/// The folder that holds the libraries which this program runs with, and its Python.
fs::path environmentFolder() {
    Dl_info library{};
    dladdr(zlibVersion(), &library);
    return weakly_canonical(fs::path(library.dli_fname)).parent_path().parent_path();
}

fs::path ownInstallation() {
    return environmentFolder() / "libexec/throng-ifc";
}

std::vector<std::string> pythonsToTry() {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing sets a variable
    if (const char* chosen = std::getenv(kPythonVariable); chosen != nullptr && *chosen != '\0')
        return {chosen};
    return {ownInstallation() / "bin/python", environmentFolder() / "bin/python", "python3"};
}

/// The status as waitpid gives it; nothing if there is no such program.
std::optional<int> runProgram(std::vector<std::string> words, const fs::path& log) {
    std::vector<char*> arguments;
    arguments.reserve(words.size() + 1);
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, log.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child = 0;
    const int failure = posix_spawnp(&child, arguments[0], &files, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&files);
    if (failure != 0) return {};
    int status = 0;
    while (waitpid(child, &status, 0) < 0) {
        if (errno != EINTR) throw std::system_error(errno, std::generic_category(), words[0]);
    }
    return status;
}

std::string lastLineOf(const fs::path& log) {
    std::ifstream in(log);
    std::string last;
    for (std::string line; std::getline(in, line);) {
        if (!line.empty()) last = line;
    }
    return last;
}

std::string howToInstall() {
    const bool isPythonPackage = exists(environmentFolder() / "__init__.py");
    if (isPythonPackage)
        return "The package's extra \"ifc\" brings it. With the pip that installed the package, run\n"
               "  pip install \"throng[ifc]\"";
    const fs::path python = environmentFolder() / "bin/python";
    return std::format("Install it with\n  \"{0}\" -m venv \"{1}\"\n  \"{1}/bin/pip\" install \"{2}\"",
                       exists(python) ? python.string() : "python3", ownInstallation().string(),
                       THRONG_IFC_REQUIREMENT);
}

[[noreturn]] void askToInstall(const std::vector<std::string>& tried) {
    throw InputError(
        "", std::format("reading IFC needs IfcOpenShell, which {}. {}\nor set {} to a Python that has it",
                        tried.size() == 1 ? std::format("{} ({}) lacks", tried[0], kPythonVariable)
                                          : "is missing or too old",
                        howToInstall(), kPythonVariable));
}

}  // namespace

std::string runHelper(const fs::path& file) {
    const WorkFolder folder;
    for (const auto& [name, text] : helperFiles()) {
        if (!(std::ofstream(folder.path() / name) << text << std::flush))
            throw std::system_error(errno, std::generic_category(), folder.path().string());
    }
    const fs::path result = folder.path() / "result.json";
    const fs::path log = folder.path() / "log.txt";
    const std::vector<std::string> pythons = pythonsToTry();
    for (const std::string& python : pythons) {
        const auto status = runProgram({python, "-E", "-B", folder.path(), absolute(file), result}, log);
        if (!status) continue;
        if (!WIFEXITED(*status))
            throw InputError("", std::format("ended IfcOpenShell with signal {}; it is damaged, or too large "
                                             "for the memory",
                                             WTERMSIG(*status)));
        const int code = WEXITSTATUS(*status);
        if (code == kNotInstalled) continue;
        if (code == kNoSpace)
            throw std::system_error(ENOSPC, std::generic_category(), folder.path().string());
        if (code == kRefused) throw InputError("", lastLineOf(log));
        if (code != 0 || !exists(result)) throw InputError("", "could not be understood: " + lastLineOf(log));
        return detail::readText(result);
    }
    askToInstall(pythons);
}

}  // namespace throng::imports::ifc
