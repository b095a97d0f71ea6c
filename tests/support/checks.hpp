#pragma once

#include <QTemporaryDir>
#include <QTest>
#include <cmath>
#include <format>
#include <fstream>
#include <sstream>
#include <string>

#include "tests/support/audit.hpp"
#include "tests/support/scenes.hpp"

namespace throng::test {

inline std::string contentOf(const std::filesystem::path& file) {
    std::ostringstream text;
    text << std::ifstream(file, std::ios::binary).rdbuf();
    return text.str();
}

/// A folder that is deleted with this object.
class Scratch {
public:
    std::filesystem::path operator/(const std::string& name) const {
        return std::filesystem::path(folder_.path().toStdString()) / name;
    }

    /// Returns the file's path.
    // NOLINTNEXTLINE(readability-make-member-function-const): it changes the folder
    std::filesystem::path write(const std::string& name, const std::string& content) {
        std::ofstream(*this / name, std::ios::binary) << content;
        return *this / name;
    }

private:
    QTemporaryDir folder_;
};

}  // namespace throng::test

#define CHECK_NEAR(actual, expected, tolerance)                                              \
    do {                                                                                     \
        const double found = (actual);                                                       \
        const double wanted = (expected);                                                    \
        QVERIFY2(std::abs(found - wanted) <= (tolerance),                                    \
                 std::format("{} is {}, and should be {}", #actual, found, wanted).c_str()); \
    } while (false)

#define CHECK_CONTAINS(text, part)                                      \
    do {                                                                \
        const std::string& whole = (text);                              \
        QVERIFY2(whole.find(part) != std::string::npos, whole.c_str()); \
    } while (false)

/// Everyone gets out, and no body enters another or a wall.
#define CHECK_SOUND(audited)                           \
    do {                                               \
        const std::string faults = (audited).faults(); \
        QVERIFY2(faults.empty(), faults.c_str());      \
    } while (false)

/// CTest takes the status 77 for "skipped".
#define SKIP_WITHOUT_THIRD_PARTY_DATA_MAIN(Test)                                     \
    int main(int argc, char** argv) {                                                \
        if (!exists(throng::test::thirdPartyData())) {                               \
            qInfo("skipped: the third-party data are absent; set THRONG_TEST_DATA"); \
            return 77;                                                               \
        }                                                                            \
        Test test; /* NOLINT(bugprone-macro-parentheses) */                          \
        return QTest::qExec(&test, argc, argv);                                      \
    }
