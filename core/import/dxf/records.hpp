#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// GDAL's driver for DXF hides widths, visibility, the names of blocks and all that it cannot read.

namespace throng::imports::dxf {

/// A group code with its value.
struct Group {
    int code = 0;
    std::uint32_t line = 0;  ///< of the value
    std::string_view value;

    /// Throws InputError unless it is one.
    [[nodiscard]] double number() const;
    [[nodiscard]] int integer() const;
};

/// The groups from one code 0 to the next: an entity, an entry of a table, or the start of a section.
struct Record {
    std::string type;  ///< in capitals
    std::span<const Group> groups;

    [[nodiscard]] const Group* find(int code) const;
    [[nodiscard]] std::string_view text(int code) const;
    [[nodiscard]] double number(int code, double otherwise = 0) const;
    [[nodiscard]] int integer(int code, int otherwise = 0) const;
    [[nodiscard]] bool flag(int code, int bits) const { return (integer(code) & bits) != 0; }

    /// From `code` and those 10 and 20 above it.
    [[nodiscard]] Eigen::Vector3d point(int code, const Eigen::Vector3d& otherwise = {0, 0, 0}) const;

    /// Of a code that repeats.
    [[nodiscard]] std::vector<Eigen::Vector3d> points(int code) const;
    [[nodiscard]] std::vector<double> numbers(int code) const;

    /// Its parts, each of which starts with `code`.
    [[nodiscard]] std::vector<Record> split(int code) const;

    /// What comes before the first `code`.
    [[nodiscard]] Record before(int code) const;
};

/// A DXF file, as text or binary, taken apart.
class File {
public:
    /// Throws InputError.
    explicit File(std::string content);
    File(const File&) = delete;
    File& operator=(const File&) = delete;
    ~File() = default;

    /// With the section's own record first. Empty if there is none.
    [[nodiscard]] std::span<const Record> section(std::string_view name) const;

    /// The value of a variable of the header, or null.
    [[nodiscard]] const Group* variable(std::string_view name) const;

    /// In UTF-8.
    [[nodiscard]] std::string decoded(std::string_view text) const;

private:
    void readGroups();

    std::string content_;
    std::vector<Group> groups_;
    std::vector<Record> records_;
    std::string codePage_ = "CP1252";
};

}  // namespace throng::imports::dxf
