#pragma once

#include <source_location>

namespace throng::detail {

/// Throws std::logic_error, which the programs report as a fault of their own.
[[noreturn]] void failAssertion(const char* claim,
                                std::source_location place = std::source_location::current());

/// Whether THRONG_VALIDATE is set, which asks for checks that are too slow for every run.
bool isValidating();

}  // namespace throng::detail

/// Holds in every build, since a wrong number is worse than an error. Not for faults of the input.
#define THRONG_ASSERT(claim) ((claim) ? void() : throng::detail::failAssertion(#claim))
