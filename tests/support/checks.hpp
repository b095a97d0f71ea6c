#pragma once

#include <QTest>
#include <cmath>
#include <format>
#include <string>

#include "tests/support/audit.hpp"
#include "tests/support/scenes.hpp"

#define CHECK_NEAR(actual, expected, tolerance)                                                \
    do {                                                                                       \
        const double found = (actual);                                                         \
        const double wanted = (expected);                                                      \
        QVERIFY2(std::abs(found - wanted) <= (tolerance),                                      \
                 std::format("{} is {}, and should be {}", #actual, found, wanted).c_str());   \
    } while (false)

#define CHECK_CONTAINS(text, part)                                  \
    do {                                                            \
        const std::string whole = (text);                           \
        QVERIFY2(whole.find(part) != std::string::npos, whole.c_str()); \
    } while (false)

/// Everyone gets out, and no body enters another or a wall.
#define CHECK_SOUND(audited)                             \
    do {                                                 \
        const std::string faults = (audited).faults();   \
        QVERIFY2(faults.empty(), faults.c_str());        \
    } while (false)
