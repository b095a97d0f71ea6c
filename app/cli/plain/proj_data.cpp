#include <dlfcn.h>
#include <ogr_srs_api.h>

#include <array>
#include <filesystem>

namespace {

/// A wheel has its own PROJ, which must read the database that came with it. PROJ_DATA may name another
/// version's, and is left alone for the other packages of the process.
[[gnu::constructor]] void useOwnProjData() {
    Dl_info library{};
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-reinterpret-cast): dladdr takes a function's address so
    dladdr(reinterpret_cast<void*>(&OSRSetPROJSearchPaths), &library);
    const auto folder = std::filesystem::canonical(library.dli_fname).parent_path() / "../share/proj";
    const std::array<const char*, 2> folders{folder.c_str(), nullptr};
    OSRSetPROJSearchPaths(folders.data());
}

}  // namespace
