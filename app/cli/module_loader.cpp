#include <dlfcn.h>

#include <stdexcept>
#include <string>

#include "app/cli/module.hpp"

namespace throng::cli {

const Module& loadModule() {
    void* library = dlopen(THRONG_MODULE, RTLD_LAZY);  // found by the program's run path
    const void* table = library != nullptr ? dlsym(library, "kThrongModule") : nullptr;
    if (table != nullptr) return *static_cast<const Module*>(table);
    // NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread loads libraries
    throw std::runtime_error(std::string("its installation is incomplete: ") + dlerror());
}

}  // namespace throng::cli
