#include "ui/render/companions.hpp"

#include <cairo.h>
#include <dlfcn.h>

namespace throng::render {

std::filesystem::path companionFile(const char* fromLibraries) {
    Dl_info library{};
    dladdr(cairo_version_string(), &library);
    return weakly_canonical(std::filesystem::path(library.dli_fname).parent_path() / fromLibraries);
}

}  // namespace throng::render
