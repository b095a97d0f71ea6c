#include "analysis/study/piece_store.hpp"

#include <bit>
#include <cmath>
#include <cstring>
#include <format>
#include <fstream>
#include <nlohmann/json.hpp>
#include <set>

#include "analysis/export/atomic_file.hpp"
#include "analysis/study/place_list.hpp"
#include "core/history/compression.hpp"
#include "core/scenario/levels.hpp"

namespace throng::study {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

// docs/compatibility.md describes the file.
constexpr const char* kPieceEnding = ".piece";
constexpr const char* kHistoryEnding = ".throng";
constexpr int kColumns = 15;
using Table = Eigen::Array<float, Eigen::Dynamic, kColumns>;
static_assert(std::endian::native == std::endian::little);

void addThoseInside(const RunResult& result, json& root) {
    root["sheltered"] = result.sheltered;
    root["trapped"] = json::array();
    for (const StuckPlace& place : result.trapped)
        root["trapped"].push_back({place.level, place.position.x(), place.position.y(), place.people});
}

void readThoseInside(const json& root, RunResult& result) {
    // Earlier releases stored neither on a single level.
    if (!root.contains("sheltered")) {
        if (result.time) result.sheltered = result.people - result.evacuated;
        return;
    }
    result.sheltered = root.at("sheltered");
    for (const json& place : root.at("trapped")) {
        result.trapped.push_back({.position = {place.at(1).get<double>(), place.at(2).get<double>()},
                                  .people = place.at(3),
                                  .trapped = true,
                                  .level = place.at(0)});
    }
}

void addBuilding(const Piece& piece, json& root) {
    root["surfaces"] = root["cleared"] = json::array();
    for (const Piece::Cell& cell : piece.cells) root["surfaces"].push_back(cell.surface);
    for (const auto& time : piece.result.cleared) root["cleared"].push_back(time ? json(*time) : json());
}

void readBuilding(const json& root, const Scenario& scenario, Piece& piece) {
    for (std::size_t i = 0; i < piece.cells.size(); ++i) {
        piece.cells[i].surface = root.at("surfaces").at(i);
        if (piece.cells[i].surface >= detail::surfaceOfLift(scenario, 0))
            throw InputError("", "it has a level that its layout lacks");
    }
    for (std::size_t level = 0; level < scenario.levels.size(); ++level) {
        const json& time = root.at("cleared").at(level);
        piece.result.cleared.push_back(time.is_null() ? std::nullopt : std::optional(time.get<double>()));
    }
}

void addPlaces(const RunResult& result, json& root) {
    root["figures"] = result.figures;
    root["warnings"] = result.warnings;
    root["least_delay"] = result.leastDelay;
    if (const auto& dose = result.worstDose)
        root["dose"] = {{"gases", dose->gases}, {"heat", dose->heat}, {"over", result.overDose}};
    if (const auto& last = result.lastOut) {
        root["last"] = {{"id", last->person},
                        {"crowd", last->crowd},
                        {"level", last->level},
                        {"exit", last->exit},
                        {"sheltered", last->sheltered},
                        {"delay", last->delay},
                        {"queuing", last->queuing},
                        {"moving", last->moving},
                        {"cause", static_cast<int>(last->cause)},
                        {"place", last->place},
                        {"stood", last->stood},
                        {"spot", {last->spot.x(), last->spot.y()}},
                        {"spot_level", last->spotLevel}};
    }
}

void readPlaces(const json& root, const Scenario& scenario, RunResult& result) {
    root.at("figures").get_to(result.figures);
    if (result.figures.size() != figureCountOf(scenario))
        throw InputError("", "its places are not its layout's");
    root.at("warnings").get_to(result.warnings);
    result.leastDelay = root.at("least_delay");
    if (const auto dose = root.find("dose"); dose != root.end()) {
        result.worstDose = Dose{dose->at("gases"), dose->at("heat")};
        result.overDose = dose->at("over");
    }
    const auto last = root.find("last");
    if (last == root.end()) return;
    const int cause = last->at("cause");
    const std::size_t place = last->at("place");
    if (cause < 0 || cause > static_cast<int>(Cause::Walk) || place >= placesOf(scenario).size())
        throw InputError("", "its time has a cause that its layout lacks");
    const auto spot = last->at("spot").get<std::array<double, 2>>();
    result.lastOut = LastOut{.person = last->at("id"),
                             .crowd = last->at("crowd"),
                             .level = last->at("level"),
                             .exit = last->at("exit"),
                             .sheltered = last->at("sheltered"),
                             .delay = last->at("delay"),
                             .queuing = last->at("queuing"),
                             .moving = last->at("moving"),
                             .cause = static_cast<Cause>(cause),
                             .place = place,
                             .stood = last->at("stood"),
                             .spot = {spot[0], spot[1]},
                             .spotLevel = last->at("spot_level")};
}

detail::Bytes encode(const Piece& piece, const Scenario& scenario) {
    const Grid::Cell corner = piece.cells.empty() ? Grid::Cell::Zero() : piece.cells.front().cell;
    Table table(piece.cells.size(), kColumns);
    for (Eigen::Index i = 0; i < table.rows(); ++i) {
        const auto& [cell, s, stayers, surface] = piece.cells[i];
        const Eigen::Array<std::int64_t, 1, 9> counts{cell.x() - corner.x(),
                                                      cell.y() - corner.y(),
                                                      s.samples,
                                                      s.withVelocity,
                                                      s.moving,
                                                      s.withExitTime,
                                                      s.censored,
                                                      stayers,
                                                      std::llround(s.lastOccupied / piece.frameInterval)};
        const Eigen::Array<double, 1, 6> sums{s.velocity.x(), s.velocity.y(), s.heading.x(),
                                              s.heading.y(),  s.speed,        s.timeToExit};
        table.row(i) << counts.cast<float>(), sums.cast<float>();
    }
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(table.data());
    const RunResult& result = piece.result;
    json root{{"seed", result.seed},
              {"status", static_cast<int>(result.status)},
              {"people", result.people},
              {"evacuated", result.evacuated},
              {"frame_interval", piece.frameInterval},
              {"inside", piece.inside},
              {"corner", {corner.x(), corner.y()}},
              {"cells", json::binary({bytes, bytes + table.size() * sizeof(float)})}};
    if (result.time) root["time"] = *result.time;
    if (countsThoseInside(scenario)) addThoseInside(result, root);
    if (!result.cleared.empty()) addBuilding(piece, root);
    addPlaces(result, root);
    return detail::compress(json::to_cbor(root));
}

Piece decode(const detail::Bytes& packed, const Scenario& scenario) {
    detail::Bytes bytes;
    detail::decompress(packed, bytes);
    const json root = json::from_cbor(bytes);
    Piece piece{{root.at("seed"), static_cast<Status>(root.at("status").get<int>()), root.at("people"),
                 root.at("evacuated")},
                root.at("frame_interval"),
                root.at("inside")};
    if (root.contains("time")) piece.result.time = root["time"].get<double>();
    const auto corner = root.at("corner").get<std::array<std::int64_t, 2>>();
    const detail::Bytes& cells = root.at("cells").get_binary();
    Table table(cells.size() / (kColumns * sizeof(float)), kColumns);
    if (table.size() > 0) std::memcpy(table.data(), cells.data(), table.size() * sizeof(float));
    if (piece.inside.empty() || piece.frameInterval < 0.01 || !table.allFinite())
        throw InputError("", "it is incomplete");
    piece.cells.reserve(table.rows());
    for (Eigen::Index i = 0; i < table.rows(); ++i) {
        const auto whole = [&](int column) { return static_cast<std::int64_t>(table(i, column)); };
        piece.cells.push_back({{corner[0] + whole(0), corner[1] + whole(1)},
                               {.velocity = {table(i, 9), table(i, 10)},
                                .heading = {table(i, 11), table(i, 12)},
                                .speed = table(i, 13),
                                .timeToExit = table(i, 14),
                                .lastOccupied = table(i, 8) * piece.frameInterval,
                                .samples = whole(2),
                                .withVelocity = whole(3),
                                .moving = whole(4),
                                .withExitTime = whole(5),
                                .censored = whole(6)},
                               whole(7)});
    }
    if (countsThoseInside(scenario)) readThoseInside(root, piece.result);
    if (!scenario.levels.empty()) readBuilding(root, scenario, piece);
    if (root.contains("figures")) readPlaces(root, scenario, piece.result);
    return piece;
}

}  // namespace

fs::path PieceStore::fileOf(const Layout& layout, std::uint64_t seed, const char* ending) const {
    return folder_ / std::format("{}-{}{}", layout.key, seed, ending);
}

std::string PieceStore::historyName(const Layout& layout, std::uint64_t seed) {
    return PieceStore("").fileOf(layout, seed, kHistoryEnding).generic_string();
}

bool PieceStore::has(const Layout& layout, std::uint64_t seed, bool history) const {
    if (!fs::exists(fileOf(layout, seed, kPieceEnding)) ||
        (history && !fs::exists(fileOf(layout, seed, kHistoryEnding))))
        return false;
    try {
        const RunResult result = read(layout, seed).result;
        return result.seed == seed && !result.figures.empty();
    } catch (const InputError&) {
        return false;  // as after a power cut; it is simulated again
    }
}

bool PieceStore::make(const Layout& layout, const World& world, const Site& site, std::uint64_t seed,
                      const Settings& settings, const std::function<bool()>& stopped) const {
    fs::create_directories(folder_);
    std::optional<detail::AtomicFile> history;
    if (settings.histories) fs::remove(history.emplace(fileOf(layout, seed, kHistoryEnding)).draft());
    const auto piece =
        simulatePiece(world, site, seed, settings, history ? history->draft() : fs::path(), stopped);
    if (!piece) return false;
    if (history) history->commit();
    const detail::Bytes bytes = encode(*piece, layout.scenario);
    detail::AtomicFile file(fileOf(layout, seed, kPieceEnding));
    file.write([&](std::ostream& out) {
        out.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
    });
    file.commit();
    return true;
}

Piece PieceStore::read(const Layout& layout, std::uint64_t seed) const {
    const fs::path file = fileOf(layout, seed, kPieceEnding);
    try {
        detail::Bytes packed(fs::file_size(file));
        std::ifstream(file, std::ios::binary)
            .read(reinterpret_cast<char*>(packed.data()), std::ssize(packed));
        return decode(packed, layout.scenario);
    } catch (const std::exception& error) {
        throw InputError(
            file.string(),
            std::format("this run of \"{}\" is missing or damaged ({}); run the study again to restore it",
                        layout.name, error.what()));
    }
}

void PieceStore::prune(const Design& design) const {
    std::set<fs::path> used;
    const auto use = [&](const Layout& layout, bool fresh) {
        for (int run = 0; run < design.settings.runs; ++run)
            used.insert(fileOf(layout, design.seedOf(run, fresh), ""));
    };
    for (const Layout& layout : design.layouts) use(layout, false);
    for (const std::size_t finalist : design.finalists) use(design.layouts[finalist], true);
    std::vector<fs::path> unused;
    for (const fs::path& file : fs::directory_iterator(folder_)) {
        const std::string stem = file.stem().string();
        const bool ours = (file.extension() == kPieceEnding || file.extension() == kHistoryEnding) &&
                          stem.find('-') == design.layouts.front().key.size() &&
                          stem.find_first_not_of("0123456789abcdef-") == std::string::npos;
        if (stem.starts_with(".throng-") || (ours && !used.contains(folder_ / stem))) unused.push_back(file);
    }
    for (const fs::path& file : unused) fs::remove(file);
}

}  // namespace throng::study
