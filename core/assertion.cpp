#include "core/assertion.hpp"

#include <cstdlib>
#include <filesystem>
#include <format>
#include <stdexcept>

namespace throng::detail {

void failAssertion(const char* claim, std::source_location place) {
    throw std::logic_error(std::format("{}:{}: this should hold, but does not: {}",
                                       std::filesystem::path(place.file_name()).filename().string(),
                                       place.line(), claim));
}

bool isValidating() {
    static const bool wanted = std::getenv("THRONG_VALIDATE") != nullptr;  // NOLINT(concurrency-mt-unsafe)
    return wanted;
}

}  // namespace throng::detail
