// Random bytes seldom leave a scenario well-formed, or get past SQLite and the checksums of a history. So
// most mutations change one value and keep what holds it sound. A finding is then a file that the program
// takes.

#include <SQLiteCpp/SQLiteCpp.h>
#include <sqlite3.h>

#include <algorithm>
#include <cstring>
#include <format>
#include <nlohmann/json.hpp>
#include <random>

#include "core/history/compression.hpp"
#include "core/input_error.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t mostBytes);

namespace {

using Json = nlohmann::ordered_json;
using throng::detail::Bytes;

constexpr std::string_view kDigits = "0123456789";

class Mutation {
public:
    explicit Mutation(unsigned seed) : random_(seed) {}

    std::string of(const std::string& input) {
        if (below(8) == 0) return ofBytes(input);
        if (!input.starts_with("SQLite")) return ofText(input);
        try {
            return ofHistory(input);
        } catch (const SQLite::Exception&) {
            return ofBytes(input);
        } catch (const throng::InputError&) {
            return ofBytes(input);
        }
    }

private:
    std::size_t below(std::size_t count) { return count == 0 ? 0 : random_() % count; }

    static std::string ofBytes(const std::string& text) {
        Bytes bytes(text.begin(), text.end());
        bytes.resize(text.size() + 64);
        bytes.resize(LLVMFuzzerMutate(bytes.data(), std::max<std::size_t>(text.size(), 1), bytes.size()));
        return {bytes.begin(), bytes.end()};
    }

    std::string ofNumber(double number) {
        static constexpr auto kEdges = std::to_array<const char*>(
            {"0",      "1",      "2",     "-1",         "0.05",        "1e-7",       "1e-300",
             "5e-324", "1000",   "86400", "100000",     "1e8",         "1e15",       "1e39",
             "1e308",  "-1e308", "1e999", "2147483647", "-2147483648", "4294967296", "9223372036854775807"});
        static constexpr std::array kSteps{-1.0, 1.0, -0.1, 0.1, -1e-9, 1e-9, -5.0, 5.0};
        if (below(2) == 0) return kEdges.at(below(kEdges.size()));
        return std::format("{}", number + kSteps.at(below(kSteps.size())));
    }

    /// Before any zero byte, after which the slices of an FDS case come.
    std::string ofNumberIn(std::string text) {
        const std::size_t digit = text.find_first_of(kDigits, below(std::strlen(text.c_str())));
        if (digit == std::string::npos) return ofBytes(text);
        const std::size_t start = text.find_last_not_of("-.0123456789", digit) + 1;
        char* end = nullptr;
        const double number = std::strtod(&text[start], &end);
        return text.replace(start, end - &text[start], ofNumber(number));
    }

    /// Drops a value, or puts another part of the document in its place or beside it.
    std::string ofJson(Json document) {
        std::vector<std::pair<Json*, Json::iterator>> members;
        for (std::vector<Json*> open{&document}; !open.empty();) {
            Json* parent = open.back();
            open.pop_back();
            for (auto member = parent->begin(); member != parent->end(); ++member) {
                members.emplace_back(parent, member);
                if (member->is_structured()) open.push_back(&*member);
            }
        }
        const auto [parent, member] = members[below(members.size())];
        const auto [otherParent, other] = members[below(members.size())];
        Json copy = *other;
        const std::size_t kind = below(4);
        if (kind == 0) {
            parent->erase(member);
        } else if (kind == 1 && parent->is_array()) {
            parent->push_back(Json(*member));
        } else if (kind == 1 && otherParent->is_object()) {
            (*parent)[std::string(other.key())] = std::move(copy);
        } else {
            // Mostly a value of the same kind, such as the name of another level.
            const std::string_view wanted = member->type_name();
            const auto alike = std::ranges::find_if(
                members.begin() + static_cast<std::ptrdiff_t>(below(members.size())), members.end(),
                [&](const auto& one) { return one.second->type_name() == wanted; });
            *member = kind == 2 && alike != members.end() ? Json(*alike->second) : std::move(copy);
        }
        return document.dump();
    }

    std::string ofText(const std::string& text) {
        if (below(2) == 0) return ofNumberIn(text);
        Json document = Json::parse(text, nullptr, false);
        return document.is_object() && !document.empty() ? ofJson(std::move(document)) : ofBytes(text);
    }

    static Bytes ofBlock(const std::string& packed) {
        Bytes bytes;
        throng::detail::decompress(Bytes(packed.begin(), packed.end()), bytes);
        const std::string changed = ofBytes({bytes.begin(), bytes.end()});
        return throng::detail::compress(Bytes(changed.begin(), changed.end()));
    }

    std::string oneOf(SQLite::Database& database, const std::string& query) {
        std::vector<std::string> values;
        for (SQLite::Statement row(database, query); row.executeStep();)
            values.push_back(row.getColumn(0).getString());
        return values.empty() ? "" : values[below(values.size())];
    }

    void changeCell(SQLite::Database& database, const std::string& table, const std::string& row) {
        const std::string column =
            table == "blocks" && below(4) > 0
                ? "data"
                : oneOf(database, std::format("SELECT name FROM pragma_table_info('{}')", table));
        SQLite::Statement query(database,
                                std::format("SELECT {} FROM {} WHERE rowid = {}", column, table, row));
        query.executeStep();
        const SQLite::Column old = query.getColumn(0);
        SQLite::Statement update(database,
                                 std::format("UPDATE {} SET {} = ? WHERE rowid = {}", table, column, row));
        if (below(16) == 0) {
            update.bind(1);
        } else if (old.isBlob()) {
            const Bytes block = ofBlock(old.getString());
            update.bind(1, block.data(), static_cast<int>(block.size()));
        } else {
            update.bind(1, old.isText() ? ofText(old.getString()) : ofNumber(old.getDouble()));
        }
        update.exec();
    }

    std::string ofHistory(const std::string& file) {
        Bytes bytes(file.begin(), file.end());
        bytes.resize(2 * file.size());
        SQLite::Database database(":memory:", SQLite::OPEN_READWRITE);
        sqlite3_deserialize(database.getHandle(), "main", bytes.data(), std::ssize(file), std::ssize(bytes),
                            0);
        const std::string table =
            oneOf(database,
                  "SELECT name FROM sqlite_schema WHERE type = 'table' UNION ALL "
                  "VALUES ('run'), ('run'), ('run'), ('blocks'), ('blocks'), ('people')");
        const std::string row = oneOf(database, "SELECT rowid FROM " + table);
        const std::size_t kind = below(24);
        if (kind == 0) {
            database.exec("DROP TABLE " + table);
        } else if (kind == 1) {
            database.exec(std::format("DELETE FROM {} WHERE rowid >= {}", table, row));
        } else {
            changeCell(database, table, row);
        }
        sqlite3_int64 size = 0;
        sqlite3_serialize(database.getHandle(), "main", &size, SQLITE_SERIALIZE_NOCOPY);
        return {bytes.begin(), bytes.begin() + size};
    }

    std::mt19937 random_;
};

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t mostBytes,
                                               unsigned seed) {
    const std::string changed = Mutation(seed).of({data, data + size}).substr(0, mostBytes);
    std::ranges::copy(changed, data);
    return changed.size();
}
