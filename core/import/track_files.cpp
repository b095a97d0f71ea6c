#include <SQLiteCpp/SQLiteCpp.h>

#include <algorithm>
#include <cmath>
#include <format>
#include <fstream>
#include <highfive/highfive.hpp>
#include <mutex>
#include <nlohmann/json.hpp>
#include <regex>

#include "core/import/tracks.hpp"
#include "core/import/units.hpp"
#include "core/input_error.hpp"
#include "core/phrase.hpp"
#include "core/scenario/limits.hpp"
#include "core/scenario/names.hpp"

namespace throng::imports {
namespace {

namespace fs = std::filesystem;

std::string startOf(const fs::path& file) {
    std::string start(64, '\0');
    std::ifstream in(file, std::ios::binary);
    start.resize(in.read(start.data(), std::ssize(start)).gcount());
    return start;
}

/// Versions 1 and 2. Where the floor changes during a run, all its states are united.
Tracks readJuPedSim(const fs::path& file) {
    const SQLite::Database database(fs::absolute(file).string());
    if (!database.tableExists("trajectory_data"))
        throw InputError("", "is an SQLite file without JuPedSim's table trajectory_data");
    Tracks tracks;
    tracks.metresPerUnit = 1;
    if (database.tableExists("metadata")) {
        SQLite::Statement rate(database, "SELECT value FROM metadata WHERE key = 'fps'");
        if (rate.executeStep()) tracks.frameRate = rate.getColumn(0).getDouble();
    }
    if (database.tableExists("geometry")) {
        SQLite::Statement geometry(database, "SELECT wkt FROM geometry");
        while (geometry.executeStep())
            std::ranges::move(regionFromWkt(geometry.getColumn(0).getString()),
                              std::back_inserter(tracks.floor));
    }
    SQLite::Statement count(database, "SELECT count(*) FROM trajectory_data");
    count.executeStep();
    checkRowCount(count.getColumn(0).getInt64());
    SQLite::Statement row(database, "SELECT id, frame, pos_x, pos_y FROM trajectory_data");
    const auto number = [&](int column) {
        return row.isColumnNull(column) ? std::nan("") : row.getColumn(column).getDouble();
    };
    while (row.executeStep()) tracks.add(row.getColumn(0).getText(), number(1), number(2), number(3));
    return tracks;
}

Tracks readArchiveHdf5(const fs::path& path) {
    static std::mutex oneAtATime;  // as HDF5 needs
    const std::scoped_lock lock(oneAtATime);
    const HighFive::SilenceHDF5 quiet;
    const HighFive::File file(path.string());
    if (!file.exist("trajectory"))
        throw InputError("", "is an HDF5 file without the archive's dataset \"trajectory\"");
    const HighFive::DataSet data = file.getDataSet("trajectory");
    Tracks tracks;
    tracks.metresPerUnit = tracks.metresPerUnitOfZ = 1;
    if (data.hasAttribute("fps")) tracks.frameRate = data.getAttribute("fps").read<double>();
    if (file.hasAttribute("wkt_geometry"))
        tracks.floor = regionFromWkt(file.getAttribute("wkt_geometry").read<std::string>());

    // HDF5 picks these members by name, and converts them.
    const HighFive::CompoundType stored(data.getDataType());
    std::vector<HighFive::CompoundType::member_def> members;
    for (const char* name : {"id", "frame", "x", "y", "z"}) {
        if (std::ranges::count(stored.getMembers(), name, &HighFive::CompoundType::member_def::name) > 0) {
            members.emplace_back(name, HighFive::create_datatype<double>());
        } else if (name != std::string_view("z")) {
            throw InputError("", std::format(R"(its dataset "trajectory" has no column "{}")", name));
        }
    }
    const std::size_t width = members.size();
    const HighFive::CompoundType wanted(members);
    checkRowCount(data.getElementCount());
    constexpr std::size_t kBlock = 100'000;
    std::vector<double> values(width * kBlock);
    for (std::size_t first = 0, total = data.getElementCount(); first < total; first += kBlock) {
        const std::size_t count = std::min(kBlock, total - first);
        data.select({first}, {count}).read_raw(values.data(), wanted);
        for (std::size_t i = 0; i < width * count; i += width)
            tracks.add(std::format("{:.0f}", values[i]), values[i + 1], values[i + 2], values[i + 3],
                       width > 4 ? values[i + 4] : NAN);
    }
    return tracks;
}

void addJsonTrack(const std::string& id, const nlohmann::json& track, Tracks& tracks) {
    using nlohmann::json;
    tracks.people.try_emplace(id, tracks.people.size());
    for (const auto& [time, sample] : track.items()) {
        const auto coordinate = [&sample = sample](const char* pointer) {
            const json number =
                sample.is_object() ? sample.value(json::json_pointer(pointer), json()) : json();
            return number.is_null()
                       ? std::nan("")
                       : (number.is_string() ? json::parse(number.get<std::string>()) : number).get<double>();
        };
        tracks.add(id, json::parse(time).get<double>(), coordinate("/position/x"), coordinate("/position/y"),
                   coordinate("/position/z"));
    }
}

/// {"id": {"time": {"position": {"x": …, "y": …, "z": …}}}}. Each person is dropped from the document once
/// read.
Tracks readPathfinderJson(const fs::path& file) {
    using nlohmann::json;
    Tracks tracks;
    tracks.byFrame = false;
    tracks.metresPerUnit = tracks.metresPerUnitOfZ = 1;
    std::string id;
    std::size_t times = 0;
    const auto take = [&](int depth, json::parse_event_t event, json& value) {
        if (depth > detail::kDeepestNesting) throw InputError("", "nests too deep");
        if (depth == 1 && event == json::parse_event_t::key) id = value;
        if (depth == 2 && event == json::parse_event_t::key) ++times;
        if (depth == 1 && (event == json::parse_event_t::value || event == json::parse_event_t::array_start))
            throw InputError("", std::format("\"{}\" holds no times with positions", id));
        if (depth != 1 || event != json::parse_event_t::object_end) return true;
        addJsonTrack(id, value, tracks);
        return false;
    };
    std::ignore = json::parse(std::ifstream(file, std::ios::binary), take);
    if (const std::size_t repeats = times - tracks.rows.size() - tracks.rowsWithoutPosition; repeats > 0)
        tracks.warnings.push_back(
            std::format("{} left out, since a later one of the person has the same time",
                        detail::countOf(repeats, "sample is", "samples are")));
    return tracks;
}

}  // namespace

void checkRowCount(std::size_t rows) {
    if (rows > kMostRows) throw InputError("", std::format("has more than the limit of {} rows", kMostRows));
}

void Tracks::add(std::string_view id, double when, double x, double y, double z, std::string_view level) {
    if (!std::isfinite(when))
        throw InputError("", std::format("a row of person {} has no frame or time", id));
    checkRowCount(rows.size() + 1);
    if (std::ssize(people) > detail::kMostPeople)
        throw InputError("", std::format("has more than the limit of {} people", detail::kMostPeople));
    if (people.empty() || id != lastId_) {
        lastId_ = id;
        lastPerson_ = people.try_emplace(lastId_, people.size()).first->second;
    }
    if (std::isnan(x) || std::isnan(y)) {
        ++rowsWithoutPosition;
        return;
    }
    Row& row = rows.emplace_back(when, x, y, lastPerson_);
    if (std::isfinite(z)) {
        row.z = static_cast<float>(std::clamp(z, -detail::kLargestCoordinate, detail::kLargestCoordinate));
        heights.extend(Eigen::Matrix<double, 1, 1>(row.z));
    }
    if (level.empty()) return;
    auto known = levelNames.find(level);
    if (known == levelNames.end()) known = levelNames.emplace(level, levelNames.size() + 1).first;
    row.level = known->second;
    if (constexpr std::size_t kMost = detail::kMostLevels + detail::kMostFlights + detail::kMostLifts;
        levelNames.size() > kMost)
        throw InputError("", std::format("names more than the limit of {} levels, stairs and lifts", kMost));
}

bool isTrackJson(const fs::path& file) {
    return std::regex_search(startOf(file), std::regex(R"(^[^{"]{0,20}\{\s*"\d+"\s*:)"));
}

Tracks readTracks(const fs::path& file, const std::string& columns) {
    if (!fs::is_regular_file(file)) throw InputError("", "there is no such file");
    const std::string start = startOf(file);
    Tracks (*reader)(const fs::path&) = isTrackJson(file) ? readPathfinderJson : nullptr;
    if (start.starts_with("SQLite format")) reader = readJuPedSim;
    if (start.starts_with("\x89HDF")) reader = readArchiveHdf5;
    if (reader == nullptr) return readTable(file, columns);
    if (!columns.empty())
        throw detail::errorAt(Setting::TrackColumns, "this file is no table of text, and names its own");
    try {
        return reader(file);
    } catch (const SQLite::Exception& error) {
        throw InputError("", std::string("is no readable JuPedSim file: ") + error.what());
    } catch (const HighFive::Exception& error) {
        throw InputError("", std::string("is no readable HDF5 file of the archive: ") + error.what());
    } catch (const nlohmann::json::exception& error) {
        throw InputError("", std::string("is no readable JSON from Pathfinder: ") + error.what());
    }
}

}  // namespace throng::imports
