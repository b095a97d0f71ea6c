#include "core/import/dxf/records.hpp"

#include <cpl_string.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstring>
#include <format>
#include <memory>

#include "core/input_error.hpp"
#include "core/scenario/names.hpp"

namespace throng::imports::dxf {
namespace {

using GdalText = std::unique_ptr<char, VSIFreeReleaser>;

constexpr std::string_view kBinaryStart{"AutoCAD Binary DXF\r\n\x1a\0", 22};

std::string_view trimmed(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t");
    return first == std::string_view::npos ? ""
                                           : text.substr(first, text.find_last_not_of(" \t") - first + 1);
}

std::string inCapitals(std::string_view text) {
    return CPLString(std::string(text)).toupper();
}

[[noreturn]] void refuseCut() {
    throw InputError("", "is damaged or cut short: it ends in the middle of a section");
}

template <typename Number>
Number take(std::string_view& bytes) {
    if (bytes.size() < sizeof(Number)) refuseCut();
    Number number{};
    bytes.copy(reinterpret_cast<char*>(&number), sizeof number);
    bytes.remove_prefix(sizeof number);
    return number;
}

std::string takeValue(int code, std::string_view& bytes) {
    const auto within = [code](std::initializer_list<std::array<int, 2>> ranges) {
        return std::ranges::any_of(ranges,
                                   [code](auto range) { return code >= range[0] && code <= range[1]; });
    };
    if (within({{10, 59}, {110, 149}, {210, 239}, {460, 469}, {1010, 1059}}))
        return std::format("{}", take<double>(bytes));
    if (within({{60, 79}, {170, 179}, {270, 289}, {370, 389}, {400, 409}, {1060, 1070}}))
        return std::to_string(take<std::int16_t>(bytes));
    if (within({{90, 99}, {420, 429}, {440, 459}, {1071, 1071}}))
        return std::to_string(take<std::int32_t>(bytes));
    if (within({{160, 169}})) return std::to_string(take<std::int64_t>(bytes));
    if (within({{290, 299}})) return std::to_string(take<std::uint8_t>(bytes));
    const bool chunk = within({{310, 319}, {1004, 1004}});
    const std::size_t size = chunk ? take<std::uint8_t>(bytes) : bytes.find('\0');
    if (size >= bytes.size()) refuseCut();
    std::string text(bytes.substr(0, chunk ? 0 : size));
    bytes.remove_prefix(chunk ? size : size + 1);
    std::ranges::replace_if(text, [](char letter) { return letter == '\n' || letter == '\r'; }, ' ');
    return text;
}

std::string textOfBinary(std::string_view bytes) {
    const bool shortCodes = bytes.size() > 1 && bytes[1] != '\0';  // up to release 12
    std::string text;
    while (!bytes.empty() && !text.ends_with("0\nEOF\n")) {
        int code = shortCodes ? take<std::uint8_t>(bytes) : take<std::uint16_t>(bytes);
        if (shortCodes && code == 255) code = take<std::uint16_t>(bytes);
        text += std::format("{}\n{}\n", code, takeValue(code, bytes));
    }
    return text;
}

std::string_view takeLine(std::string_view& rest) {
    const auto* end =
        std::ranges::find_if(rest, [](char letter) { return letter == '\n' || letter == '\r'; });
    const std::string_view line(rest.begin(), end);
    rest.remove_prefix(line.size());
    while (rest.starts_with("\r\r\n")) rest.remove_prefix(1);
    rest.remove_prefix(rest.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, rest.size()));
    return line;
}

std::string recoded(const std::string& text, const char* from) {
    const CPLErrorStateBackuper quiet(CPLQuietErrorHandler);
    const GdalText result(CPLRecode(text.c_str(), from, CPL_ENC_UTF8));
    return result.get();
}

}  // namespace

double Group::number() const {
    std::string_view digits = trimmed(value);
    if (digits.starts_with('+')) digits.remove_prefix(1);
    const auto found = detail::numberIn(digits);
    if (!found || !(std::abs(*found) < 1e100))
        throw InputError(
            "", std::format("is damaged: line {} should hold a number, for the group code {}", line, code));
    return *found;
}

int Group::integer() const {
    return static_cast<int>(std::clamp(number(), -2e9, 2e9));
}

const Group* Record::find(int code) const {
    const auto found = std::ranges::find(groups, code, &Group::code);
    return found != groups.end() ? &*found : nullptr;
}

std::string_view Record::text(int code) const {
    const Group* group = find(code);
    return group != nullptr ? trimmed(group->value) : "";
}

double Record::number(int code, double otherwise) const {
    const Group* group = find(code);
    return group != nullptr ? group->number() : otherwise;
}

int Record::integer(int code, int otherwise) const {
    const Group* group = find(code);
    return group != nullptr ? group->integer() : otherwise;
}

Eigen::Vector3d Record::point(int code, const Eigen::Vector3d& otherwise) const {
    return {number(code, otherwise.x()), number(code + 10, otherwise.y()), number(code + 20, otherwise.z())};
}

std::vector<Eigen::Vector3d> Record::points(int code) const {
    std::vector<Eigen::Vector3d> all;
    for (const Record& part : split(code)) all.push_back(part.point(code));
    return all;
}

std::vector<double> Record::numbers(int code) const {
    std::vector<double> all;
    for (const Group& group : groups) {
        if (group.code == code) all.push_back(group.number());
    }
    return all;
}

std::vector<Record> Record::split(int code) const {
    std::vector<Record> parts;
    for (auto start = std::ranges::find(groups, code, &Group::code); start != groups.end();) {
        const auto end = std::ranges::find(start + 1, groups.end(), code, &Group::code);
        parts.push_back({"", {start, end}});
        start = end;
    }
    return parts;
}

Record Record::before(int code) const {
    return {type, {groups.begin(), std::ranges::find(groups, code, &Group::code)}};
}

File::File(std::string content) : content_(std::move(content)) {
    if (content_.starts_with("AC10")) throw InputError("", "is a DWG file; save it as DXF");
    if (content_.starts_with(kBinaryStart))
        content_ = textOfBinary(std::string_view(content_).substr(kBinaryStart.size()));
    readGroups();
    records_ = Record{"", groups_}.split(0);
    bool open = false;
    for (Record& record : records_) {
        record.type = inCapitals(record.text(0));
        record = record.before(1001).before(101);  // other programs' data, and embedded objects, reuse codes
        open = record.type == "SECTION" || (open && record.type != "ENDSEC");
    }
    if (open) refuseCut();
    if (section("ENTITIES").empty())
        throw InputError("", "is no readable DXF file: it has no section of entities");
    if (const Group* page = variable("$DWGCODEPAGE");
        page != nullptr && inCapitals(page->value).starts_with("ANSI_"))
        codePage_ = "CP" + std::string(trimmed(page->value.substr(5)));
}

void File::readGroups() {
    constexpr int kComment = 999;
    std::string_view rest = content_;
    if (rest.starts_with("\xEF\xBB\xBF")) rest.remove_prefix(3);
    for (std::uint32_t line = 1; !rest.empty(); ++line) {
        const std::string_view digits = trimmed(takeLine(rest));
        if (digits.empty()) continue;
        Group group{.line = line + 1};
        const auto [end, error] = std::from_chars(digits.begin(), digits.end(), group.code);
        if (error != std::errc() || end != digits.end())
            throw InputError("", std::format("is {}: line {} should hold a group code",
                                             groups_.empty() ? "no readable DXF file" : "damaged", line));
        group.value = takeLine(rest);
        ++line;
        if (group.code == 0 && trimmed(group.value) == "EOF") return;
        if (group.code != kComment) groups_.push_back(group);
    }
}

std::span<const Record> File::section(std::string_view name) const {
    const auto start = std::ranges::find_if(records_, [&](const Record& record) {
        return record.type == "SECTION" && inCapitals(record.text(2)) == name;
    });
    return {start, std::ranges::find(start, records_.end(), "ENDSEC", &Record::type)};
}

const Group* File::variable(std::string_view name) const {
    const std::span<const Record> header = section("HEADER");
    if (header.empty()) return nullptr;
    for (const Record& entry : header.front().split(9)) {
        if (inCapitals(entry.text(9)) == name && entry.groups.size() > 1) return &entry.groups[1];
    }
    return nullptr;
}

std::string File::decoded(std::string_view text) const {
    // Since release 2007 all is UTF-8, whatever code page the header names.
    std::string result(text);
    if (CPLIsUTF8(result.c_str(), -1) == 0) result = recoded(result, codePage_.c_str());
    if (CPLIsUTF8(result.c_str(), -1) == 0) result = recoded(result, CPL_ENC_ISO8859_1);
    for (std::size_t at = 0; (at = result.find("\\U+", at)) != std::string::npos && at + 7 <= result.size();
         ++at) {
        unsigned code = 0;
        std::from_chars(&result[at + 3], &result[at + 7], code, 16);
        if (code == 0 || (code >= 0xD800 && code < 0xE000)) code = '?';
        const std::array<wchar_t, 2> letter{static_cast<wchar_t>(code), 0};
        result.replace(at, 7, GdalText(CPLRecodeFromWChar(letter.data(), CPL_ENC_UCS2, CPL_ENC_UTF8)).get());
    }
    return result;
}

}  // namespace throng::imports::dxf
