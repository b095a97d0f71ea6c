#include "core/version.hpp"

namespace throng {

std::string version() {
    return THRONG_VERSION;
}

}  // namespace throng
