#include "analysis/export/trajectories.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>

#include <algorithm>
#include <cmath>
#include <format>
#include <map>
#include <numeric>
#include <ostream>

#include "analysis/export/csv_row.hpp"
#include "core/geometry/shape.hpp"
#include "core/scenario/names.hpp"

namespace throng::detail {
namespace {

/// Both formats need whole numbers: an imported file's own where it has them, and else ours.
std::vector<std::int64_t> numbersOfPeople(const RunRecord& record) {
    std::vector<std::int64_t> numbers(record.people.size());
    const auto isWhole = [](const std::string& id) {
        return id.size() < 16 && id.find_first_not_of("0123456789") == std::string::npos;
    };
    std::iota(numbers.begin(), numbers.end(), 0);
    if (record.source && std::ranges::all_of(record.source->ids, isWhole))
        std::ranges::transform(record.source->ids, numbers.begin(),
                               [](const std::string& id) { return std::llround(numberIn(id).value_or(0)); });
    return numbers;
}

std::uint32_t surfaceOf(const Frame& frame, std::size_t i) {
    return frame.surfaces.empty() ? 0 : frame.surfaces[i];
}

}  // namespace

double frameRateOf(const RunRecord& record) {
    return record.source ? record.source->frameRate : 1 / record.frameInterval;
}

void forEachFrame(HistoryReader& history, std::optional<std::uint32_t> surface,
                  const std::function<void(const Frame&)>& take) {
    const RunRecord& record = history.record();
    const std::vector<Region> floors = record.source ? std::vector<Region>() : floorsOf(record.scenario);
    std::map<std::uint32_t, Locator> interiors;
    const auto interiorOf = [&](std::uint32_t own) -> const Locator& {
        if (!interiors.contains(own))
            interiors.emplace(own, Locator(Shape(floors[own]).shrunk(record.resolution / 5)));
        return interiors.at(own);
    };
    history.seek(0);
    for (Frame frame; history.next(frame);) {
        for (std::size_t i = 0; i < frame.ids.size(); ++i) {
            const auto& departure = record.people[frame.ids[i]].departure;
            const std::uint32_t own = surfaceOf(frame, i);
            const bool atRisk =
                (departure && departure->time < frame.time + 1) || (floors.size() > 1 && own == surface);
            if (atRisk && own < floors.size())
                frame.positions[i] = interiorOf(own).nearest(frame.positions[i]);
        }
        take(frame);
    }
}

void writeArchiveText(std::ostream& out, HistoryReader& history) {
    const RunRecord& record = history.record();
    const std::vector<std::int64_t> numbers = numbersOfPeople(record);
    const double rate = frameRateOf(record);
    out << std::format("# written by Throng\n# framerate: {:.12g} fps\n# id frame x/m y/m z/m\n", rate);
    forEachFrame(history, std::nullopt, [&](const Frame& frame) {
        for (std::size_t i = 0; i < frame.ids.size(); ++i) {
            out << std::format("{}\t{}\t{:.15g}\t{:.15g}\t{:.15g}\n", numbers[frame.ids[i]],
                               std::llround(frame.time * rate), rounded(frame.positions[i].x()),
                               rounded(frame.positions[i].y()),
                               frame.elevations.empty() ? 0 : rounded(frame.elevations[i]));
        }
    });
}

void writeJuPedSim(const std::filesystem::path& file, HistoryReader& history, std::uint32_t surface) {
    const RunRecord& record = history.record();
    const std::vector<std::int64_t> numbers = numbersOfPeople(record);
    const double rate = frameRateOf(record);
    const Region floor = floorsOf(record.scenario).at(surface);
    const Box extent = bounds(floor);
    SQLite::Database database(file.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE);
    database.exec(R"(
        PRAGMA journal_mode = OFF;
        BEGIN;
        CREATE TABLE trajectory_data (frame INTEGER NOT NULL, id INTEGER NOT NULL, pos_x REAL NOT NULL,
                                      pos_y REAL NOT NULL, ori_x REAL NOT NULL, ori_y REAL NOT NULL);
        CREATE TABLE metadata (key TEXT NOT NULL UNIQUE PRIMARY KEY, value TEXT NOT NULL);
        CREATE TABLE geometry (hash INTEGER NOT NULL, wkt TEXT NOT NULL);
        CREATE TABLE frame_data (frame INTEGER NOT NULL, geometry_hash INTEGER NOT NULL);)");
    const auto insert = [](SQLite::Statement& statement, const auto&... values) {
        SQLite::bind(statement, values...);
        statement.exec();
        statement.reset();
    };
    SQLite::Statement setting(database, "INSERT INTO metadata VALUES (?, ?)");
    for (const auto& [key, value] :
         {std::pair("version", 2.0), std::pair("fps", rate), std::pair("xmin", extent.min().x()),
          std::pair("xmax", extent.max().x()), std::pair("ymin", extent.min().y()),
          std::pair("ymax", extent.max().y())})
        insert(setting, key, std::format("{:.12g}", value));
    if (!record.scenario.levels.empty()) insert(setting, "level", surfaceNamesOf(record.scenario)[surface]);
    SQLite::Statement geometry(database, "INSERT INTO geometry VALUES (1, ?)");
    insert(geometry, toWkt(floor));
    SQLite::Statement frameRow(database, "INSERT INTO frame_data VALUES (?, 1)");
    SQLite::Statement row(database, "INSERT INTO trajectory_data VALUES (?, ?, ?, ?, ?, ?)");
    forEachFrame(history, surface, [&](const Frame& frame) {
        const std::int64_t number = std::llround(frame.time * rate);
        insert(frameRow, number);
        for (std::size_t i = 0; i < frame.ids.size(); ++i) {
            if (surfaceOf(frame, i) != surface) continue;
            const Point facing = frame.facings.empty()
                                     ? Point::Zero()
                                     : Point(std::cos(frame.facings[i]), std::sin(frame.facings[i]));
            insert(row, number, numbers[frame.ids[i]], rounded(frame.positions[i].x()),
                   rounded(frame.positions[i].y()), facing.x(), facing.y());
        }
    });
    database.exec(
        "CREATE UNIQUE INDEX geometry_hash ON geometry (hash); CREATE INDEX frame_id_idx ON trajectory_data "
        "(frame, id); COMMIT");
}

}  // namespace throng::detail
