#include "ui/export/exports.hpp"

#include <algorithm>
#include <format>
#include <fstream>
#include <set>

#include "analysis/export/atomic_file.hpp"
#include "analysis/export/tables.hpp"
#include "analysis/export/trajectories.hpp"
#include "analysis/fields/accumulator.hpp"
#include "analysis/fields/difference.hpp"
#include "analysis/grid/surfaces.hpp"
#include "analysis/measures/curves.hpp"
#include "analysis/replay/replay.hpp"
#include "analysis/replay/wish_trace.hpp"
#include "core/geometry/planar.hpp"
#include "core/phrase.hpp"
#include "core/scenario/limits.hpp"
#include "core/scenario/names.hpp"
#include "ui/export/pair_export.hpp"
#include "ui/export/vti.hpp"
#include "ui/render/chart.hpp"
#include "ui/render/clearing_chart.hpp"
#include "ui/render/measure_plots.hpp"
#include "ui/render/storey_figures.hpp"
#include "ui/scene/shoot.hpp"

namespace throng::exports {
namespace {

namespace fs = std::filesystem;

bool wantsJuPedSim(const Request& request) {
    const auto file = request.files.find(Product::Trajectories);
    return file != request.files.end() && formatOf(Product::Trajectories, file->second) > 0;
}

/// In plan, of all levels.
Box extentOf(const Scenario& scenario, const Region& firstFloor) {
    Box extent = bounds(firstFloor);
    for (const Level& level : scenario.levels) extent.extend(bounds(level.walkable));
    return extent;
}

void checkSubtraction(const Scenario& own, const Scenario& other, const std::string& level) {
    const auto refuse = [](const detail::Phrase& why) { throw detail::errorAt(Setting::SubtractedRun, why); };
    if (!extentOf(own, floorOf(own)).intersects(extentOf(other, floorOf(other))))
        refuse("the two floors do not overlap; give both runs the same coordinates");
    if (own.levels.empty() && !other.levels.empty())
        refuse("that run has levels and this one has none; subtract this one from it instead");
    if (!own.levels.empty() && other.levels.empty() && level.empty())
        refuse("that run has no levels; say with " + detail::mention(Setting::ShownLevel) +
               " which one it is of");
    const auto isShared = [&](const Level& one) { return detail::findLevel(other, one.name).has_value(); };
    if (!other.levels.empty() && std::ranges::none_of(own.levels, isShared))
        refuse("levels are matched by name, and the two runs have none in common");
}

class Exporter {
public:
    Exporter(const fs::path& history, const Request& request)
        : source_(history),
          history_(history),
          request_(request),
          record_(recordWith(history_, request.gauges.value_or(history_.record().scenario.gauges))) {
        check(request, record(), floorOf(record().scenario));
        if (request.perspective) scene::requireOpenGl();
        std::set<fs::path> taken{fs::weakly_canonical(history)};
        if (!request.minus.empty()) {
            other_.emplace(request.minus);
            taken.insert(fs::weakly_canonical(request.minus));
            checkSubtraction(record().scenario, other_->record().scenario, request.level);
        }
        for (const auto& [product, file] : request.files) {
            if (!taken.insert(fs::weakly_canonical(fs::absolute(file))).second)
                throw InputError(file.string(), "is named twice");
            files_.try_emplace(product, file);
        }
    }

    bool run(const Watcher& watcher) {
        for (const auto& entry : files_) {
            const Product product = entry.first;
            const detail::AtomicFile& file = entry.second;
            if (!watcher(0)) return false;
            if (product == Product::Trajectories && wantsJuPedSim(request_)) {
                detail::writeJuPedSim(
                    file.draft(), history_,
                    request_.level.empty() ? 0 : render::surfaceNamed(record().scenario, request_.level));
            } else if (product != Product::Video) {
                file.write([&](std::ostream& out) { write(product, out); });
            } else if (!writeVideo(file.draft(), figure(), history_, live(), videoOptions(request_, record()),
                                   watcher)) {
                return false;
            }
        }
        if (!watcher(1)) return false;
        for (auto& [product, file] : files_) file.commit();
        return true;
    }

private:
    [[nodiscard]] const RunRecord& record() const { return record_; }

    const std::shared_ptr<const Fields>& fields() {
        if (fields_) return fields_;
        const FieldOptions options = render::optionsToShow(request_.view.field.name, request_.fields);
        Analysis analysis = analyse(history_, options, record_.scenario.gauges).value_or(Analysis());
        measures_ = std::move(analysis.measures);
        if (other_) {
            Fields second = computeFields(*other_, options);
            if (second.grid.surfaceNames.empty() && !request_.level.empty())
                second = detail::stacked({second}, {request_.level});
            otherWindow_ = {second.from, second.to};
            analysis.fields = detail::differenceOf(std::move(analysis.fields), second);
        }
        return fields_ = std::make_shared<Fields>(std::move(analysis.fields));
    }

    const Measures& measures() {
        fields();
        return measures_;
    }

    render::LiveLayers& live() {
        if (live_) return *live_;
        return live_.emplace(liveHistory_.emplace(source_),
                             render::isLive(request_.view.field.name) ? fields() : nullptr,
                             request_.fields.serviceScale);
    }

    render::Figure figure() {
        const render::ViewSpec& view = request_.view;
        render::Figure figure = render::figureOf(std::make_shared<RunRecord>(record()), request_.level);
        figure.spec = view;
        figure.chosen = request_.person;
        if (!render::isLive(view.field.name) &&
            (view.field.name != render::kNoField || view.arrows || view.field.streamlines))
            showField(figure, fields(), view.field, render::styleOf(view.field.name));
        if (request_.person) {
            detail::Track track = detail::trackOf(history_, *request_.person);
            figure.path = std::move(track.positions);
            figure.pathSurfaces = std::move(track.surfaces);
        }
        if (request_.time)
            figure.moment =
                std::make_shared<detail::Moment>(detail::Replay(history_).at(*request_.time, view.trails));
        return figure;
    }

    render::Figure still() {
        render::Figure image = figure();
        if (request_.time) live().show(image, *request_.time);
        if (!request_.wishes || !request_.person || !request_.time) return image;
        const double time = *request_.time + 1e-6;
        if (!std::ranges::binary_search(image.moment->ids, *request_.person)) return image;
        detail::traceWishes(record(), *request_.person, image.path, [&](const Steering& steering) {
            image.steering = steering;
            return steering.time + record().frameInterval <= time;
        });
        return image;
    }

    void writeDifference(std::ostream& out, render::ImageFormat format, const RunRecord& other) {
        render::FieldStyle style = *render::styleOf(request_.view.field.name);
        const std::string label = std::string("Difference in ") + style.title;
        style = {"", style.field, style.title, label.c_str(), render::ColourMap::BlueRed, "Not in both"};
        render::Figure image = still();
        showField(image, fields(), request_.view.field, &style);
        render::PageText text = textOf(image);
        text.topic = std::string("difference in ") + style.title + render::storeyInTitle(image);
        text.outcome = std::format("Red is more, and blue less, than in “{}” from {:.1f} to {:.1f} s.",
                                   other.scenario.name, otherWindow_.first, otherWindow_.second);
        scene::Shoot(image, request_.perspective, request_.pixels).write(out, format, image, text);
    }

    void write(Product product, std::ostream& out) {
        const auto format = static_cast<render::ImageFormat>(formatOf(product, request_.files.at(product)));
        if (product == Product::Image && other_) writeDifference(out, format, other_->record());
        if (product == Product::Image && !other_) {
            const render::Figure image = still();
            scene::Shoot(image, request_.perspective, request_.pixels)
                .write(out, format, image, textOf(image));
        }
        if (product == Product::Charts) writeCharts(out, format, record(), request_.pixels);
        if (product == Product::Vti)
            writeVti(out, *fields(), record().scenario,
                     render::storeysShown(record().scenario, request_.level));
        if (product == Product::FieldsCsv) writeFieldsCsv(out, *fields());
        if (product == Product::PeopleCsv) writePeopleCsv(out, record());
        if (product == Product::CurvesCsv) writeCurvesCsv(out, record());
        if (product == Product::History) out << std::ifstream(source_, std::ios::binary).rdbuf();
        if (product == Product::Summary)
            writeSummaryJson(out, record(), *fields(),
                             {.frames = history_.frameCount(), .measures = &measures()});
        if (product == Product::Trajectories) detail::writeArchiveText(out, history_);
        if (product == Product::Measures) writeMeasures(out, format, record(), measures());
        if (product == Product::Clearing) writeClearing(out, format, record(), measures(), request_.pixels);
        if (product == Product::LinesCsv) writeLinesCsv(out, record(), measures());
        if (product == Product::AreasCsv) writeAreasCsv(out, measures());
        if (product == Product::DoorsCsv) writeDoorsCsv(out, measures());
        if (product == Product::RoomsCsv) writeRoomsCsv(out, measures());
    }

    fs::path source_;
    HistoryReader history_;
    const Request& request_;
    RunRecord record_;
    std::optional<HistoryReader> liveHistory_;
    std::optional<render::LiveLayers> live_;
    std::optional<HistoryReader> other_;
    std::pair<double, double> otherWindow_;
    Measures measures_;
    std::map<Product, detail::AtomicFile> files_;
    std::shared_ptr<const Fields> fields_;
};

void checkDifference(const Request& request) {
    for (const auto& [product, file] : request.files) {
        if (product != Product::Image && product != Product::FieldsCsv && product != Product::Vti)
            throw detail::errorAt(Setting::SubtractedRun, "applies only to " +
                                                              detail::mention(Setting::ImageFile) + ", " +
                                                              detail::mention(Setting::FieldsTable) +
                                                              " and " + detail::mention(Setting::VtiFile));
    }
    const render::ViewSpec& view = request.view;
    const std::array<std::string, 5> others{"none", "direction", "samples", "walkable_fraction",
                                            "level_of_service"};
    if (view.arrows || view.field.streamlines || std::ranges::count(others, view.field.name) > 0 ||
        render::isLive(view.field.name))
        throw detail::errorAt(Setting::SubtractedRun,
                              "needs a field that is a quantity over the time window, such as density or "
                              "speed, without arrows or streamlines");
}

void checkLevels(const Request& request, const Scenario& scenario) {
    if (!request.level.empty()) render::storeysShown(scenario, request.level);
    if (const auto chart = request.files.find(Product::Clearing);
        chart != request.files.end() && scenario.levels.empty())
        throw InputError(chart->second.string(), "this run has no levels to clear");
    if (wantsJuPedSim(request) && scenario.levels.size() > 1 && request.level.empty()) {
        throw detail::errorAt(request.files.at(Product::Trajectories).string(),
                              "JuPedSim's format holds one floor; pick a level or stair with " +
                                  detail::mention(Setting::ShownLevel) +
                                  ", or write .txt, which holds everyone with their elevation");
    }
}

void checkPerspective(const Request& request, const Scenario& scenario) {
    if (!request.perspective) return;
    const auto image = request.files.find(Product::Image);
    if (image == request.files.end() && !request.files.contains(Product::Video))
        throw detail::errorAt(Setting::Perspective, "applies only to an image or a video");
    if (image != request.files.end() && formatOf(Product::Image, image->second) > 0)
        throw InputError(image->second.string(),
                         "a 3D picture is made of pixels, so its name must end in .png");
    if (request.view.shown)
        throw detail::errorAt(Setting::ShownArea,
                              "applies to a plan; in 3D, zoom in with " + detail::mention(Setting::Camera));
    if (request.wishes) throw detail::errorAt(Setting::Wishes, "are drawn only on a plan");
    scene::checkPerspective(*request.perspective, scenario);
    const Box extent = extentOf(scenario, floorOf(scenario));
    if (const auto& target = request.perspective->target;
        target && extent.exteriorDistance(Point(target->head<2>())) > extent.diagonal().norm() / 2 + 20)
        throw detail::errorAt(Setting::Camera, "aims at " + detail::describe(Point(target->head<2>())) +
                                                   ", far from the floor round " +
                                                   detail::describe(extent.center()));
    const auto isHidden = [&](const detail::Storey& storey) {
        return request.perspective->hidden.contains(scenario.levels[storey.level].name);
    };
    if (!scenario.levels.empty() &&
        std::ranges::all_of(render::storeysShown(scenario, request.level), isHidden))
        throw detail::errorAt(Setting::HiddenLevels, "leaves no storey to show");
}

}  // namespace

VideoOptions videoOptions(const Request& request, const RunRecord& record) {
    const double speed = request.speed.value_or(speedToFit(detail::endOf(record), request.fields));
    return {request.pixels.value_or(VideoOptions().pixels),
            speed,
            request.fields.from,
            request.fields.to,
            request.perspective,
            request.orbit};
}

bool picksLevel(const Request& request) {
    const auto has = [&](Product product) { return request.files.contains(product); };
    return has(Product::Image) || has(Product::Video) || has(Product::Vti) || wantsJuPedSim(request) ||
           !request.minus.empty();
}

std::vector<std::string> extensionsOf(Product product) {
    if (product == Product::Image || product == Product::Charts || product == Product::Measures ||
        product == Product::Clearing)
        return {".png", ".svg", ".pdf"};
    if (product == Product::Trajectories) return {".txt", ".sqlite", ".db"};
    if (product == Product::Video) return {".mp4"};
    if (product == Product::History) return {".throng"};
    if (product == Product::Vti) return {".vti"};
    return {product == Product::Summary ? ".json" : ".csv"};
}

std::size_t formatOf(Product product, const fs::path& file) {
    const std::vector<std::string> allowed = extensionsOf(product);
    const auto found = std::ranges::find(allowed, detail::lowerCase(file.extension().string()));
    if (found != allowed.end()) return found - allowed.begin();
    std::string choices;
    for (const std::string& ending : allowed) choices += (choices.empty() ? "" : " or ") + ending;
    throw InputError(file.string(), "the name must end in " + choices);
}

void check(const Request& request, const RunRecord& record, const Region& floor) {
    for (const auto& [product, file] : request.files) {
        formatOf(product, file);
        if (!fs::is_directory(fs::absolute(file).parent_path()))
            throw InputError(file.string(), "its folder does not exist");
    }
    const Gauges gauges = request.gauges.value_or(record.scenario.gauges);
    const auto lacks = [&](Product product, bool empty) { return request.files.contains(product) && empty; };
    if (lacks(Product::Measures, gauges == Gauges()) || lacks(Product::LinesCsv, gauges.lines.empty()) ||
        lacks(Product::AreasCsv, gauges.areas.empty()))
        throw detail::errorAt(detail::Phrase(Setting::CountingLine) + ", " + Setting::MeasurementArea,
                              "this needs a counting line or a measurement area");
    if (lacks(Product::DoorsCsv, record.source.has_value()))
        throw detail::errorAt(Setting::DoorsTable, "only a simulated run has doors and exits");
    if (lacks(Product::RoomsCsv, record.scenario.rooms.empty()))
        throw detail::errorAt(Setting::RoomsTable, "the scenario of this run has no rooms");
    checkLevels(request, record.scenario);
    checkPerspective(request, record.scenario);
    if (!request.minus.empty()) checkDifference(request);
    if (request.wishes && record.source)
        throw detail::errorAt(Setting::Wishes, "only simulated people have any");
    checkFieldOptions(render::optionsToShow(request.view.field.name, request.fields), floor);
    render::checkFieldSpec(request.view.field);
    if (render::isOfSmoke(request.view.field.name) && record.scenario.smoke.empty())
        throw detail::errorAt(Setting::Field, "the scenario of this run has no smoke");
    if (render::isLive(request.view.field.name) && request.files.contains(Product::Image) && !request.time)
        throw detail::errorAt(Setting::Field, "a live field is that of a moment; give it with " +
                                                  detail::mention(Setting::ShownTime));
    if (!detail::kLiveWindows.contains(request.view.liveWindow))
        throw detail::errorAt(Setting::LiveWindow, detail::kLiveWindows.refusal(request.view.liveWindow));
    if (request.pixels) render::checkImageSize(*request.pixels);
    const detail::Range times{0, std::ceil(record.outcome.endTime * 10) / 10, "s"};
    if (request.time && !times.contains(*request.time))
        throw detail::errorAt(Setting::ShownTime, times.refusal(*request.time));
    if (request.fields.from > times.max)
        throw detail::errorAt(Setting::WindowStart, "the time window starts after the end of the run");
    if (request.files.contains(Product::Video)) checkVideoOptions(videoOptions(request, record), record);
    if (request.person && *request.person >= record.people.size())
        throw detail::errorAt(Setting::ShownPerson,
                              std::format("the ids of this run go from 0 to {}", record.people.size() - 1));
    const detail::Range sides{0.1, 1e6, "m"};
    if (const auto& box = request.view.shown;
        box && !(sides.contains(box->sizes().x()) && sides.contains(box->sizes().y()) &&
                 box->intersects(extentOf(record.scenario, floor))))
        throw detail::errorAt(Setting::ShownArea,
                              "the view must show some of the floor, and measure 0.1 m to 1000 km each way");
}

bool write(const fs::path& history, const Request& request, const Watcher& watcher) {
    if (!request.beside.empty()) return writePair(history, request, watcher);
    return Exporter(history, request).run(watcher);
}

}  // namespace throng::exports
